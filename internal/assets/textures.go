package assets

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/checksum"
	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A kitTexture is a kit's texture or lightmap that the module needs.
type kitTexture struct {
	kit      *kit.Kit
	name     string
	lightmap bool
	bakedFor *level.Model // nil unless it is one of that model's Lightmaps
	alias    res.Source   // nil unless a look has made it
	file     string       // its path in the project, if a look took it from there
	pinned   bool         // it is in always/, and keeps its name

	// Reading it gives these.
	texture    *texture.Texture // nil for one that the engine computes from its text
	text       []byte
	content    checksum.Sum // of the image
	inGame     bool         // the game has the same image and text under this name
	err        error
	references map[string]*kitTexture // by the text; those that a kit has

	stored string // its name in the module, or "" if it is left to the game
}

func (t *kitTexture) String() string {
	if t.file != "" {
		return t.file
	}
	if t.bakedFor != nil {
		return t.bakedFor.Path + "/" + t.name
	}
	return t.kit.ID + "/" + t.name
}

// LookFileName returns the ResRef that a module gives an image of the project which a look names.
func LookFileName(module, file string) string {
	return NewNamer(AreaName(module)).Name(textureLetter, file)
}

// storedName returns what TXI files are to call the texture, or "" for
// its own name.
func (t *kitTexture) storedName() string {
	if t == nil {
		return ""
	}
	return t.stored
}

type textureKey struct {
	kit  *kit.Kit
	name string
}

// A textureSet gathers the textures of one module, and stores equal ones once.
type textureSet struct {
	game   res.Source // nil unless the target game is at hand
	retail *retail    // nil unless a game is at hand

	byName     map[textureKey]*kitTexture // by the kit that asks, and by the kit that has it
	all        []*kitTexture              // in the order they were met
	unread     int                        // where in all the unread ones start
	pinned     map[string]bool            // the names that always/ folders take
	borrowings []borrowing
	findings   diag.List
}

// find returns the texture that a kit's models and TXI files mean by a name, or nil
// if it is left to the game.
func (s *textureSet) find(asker *kit.Kit, name string) *kitTexture {
	t, asked := s.byName[textureKey{asker, name}]
	if asked {
		return t
	}
	if alias, ok := kitparts.AliasesOf(asker).Get(name); ok {
		if holder, isKit := alias.From.(*kit.Kit); isKit {
			t = s.find(holder, alias.Name)
		} else {
			t = &kitTexture{kit: asker, name: name, alias: alias.From, file: alias.File}
			s.all = append(s.all, t)
		}
	} else if holder := s.holderOf(asker, name); holder == asker {
		t = &kitTexture{kit: asker, name: name}
		s.all = append(s.all, t)
	} else if holder != nil {
		t = s.find(holder, name)
	}
	s.byName[textureKey{asker, name}] = t
	return t
}

// holderOf returns the kit to take a texture from, or nil to leave it to the game.
// A kit's own textures come first, then the game's, and last those of other kits,
// which may be another author's work under the same name.
func (s *textureSet) holderOf(asker *kit.Kit, name string) *kit.Kit {
	_, own := locate(asker, name)
	if !own && s.game != nil {
		if _, inGame := locate(s.game, name); inGame {
			return nil
		}
	}
	for _, source := range asker.Sources() {
		// Image and text come from one kit: another's text was written for another image.
		k := source.(*kit.Kit)
		if file, ok := locate(k, name); ok && file.Origin == k.ID {
			if !own {
				s.noteBorrowed(asker, k, name)
			}
			return k
		}
	}
	return nil
}

// locate returns a texture's image, or the TXI of one that needs no image.
func locate(src res.Source, name string) (res.Entry, bool) {
	if image, ok := src.Find(name, texture.Types...); ok {
		return image, true
	}
	return texture.Procedural(src, name)
}

// A borrowing is the textures that one kit takes from another.
type borrowing struct {
	from, to *kit.Kit
	names    []string
}

func (s *textureSet) noteBorrowed(to, from *kit.Kit, name string) {
	i := slices.IndexFunc(s.borrowings, func(l borrowing) bool { return l.from == from && l.to == to })
	if i < 0 {
		i, s.borrowings = len(s.borrowings), append(s.borrowings, borrowing{from: from, to: to})
	}
	s.borrowings[i].names = append(s.borrowings[i].names, name)
}

func (s *textureSet) borrowingFindings() (findings diag.List) {
	for _, l := range s.borrowings {
		names := diag.Some(slices.Sorted(slices.Values(l.names)))
		if s.game == nil {
			findings.Add(borrowedTexture.New(l.to.ID, "it lacks %s, so the module has the kit %s's, though the game may have its own", names, l.from.ID))
		} else {
			findings.Add(borrowedTexture.New(l.to.ID, "it and the game lack %s, so the module has the kit %s's", names, l.from.ID).
				WithSeverity(diag.Note).WithRemedy("Before you publish the module, make sure that you may use that kit's textures."))
		}
	}
	return findings
}

// read looks into the textures that were found since last time, and into those
// that their TXI files name in turn.
func (s *textureSet) read(ctx context.Context) error {
	for s.unread < len(s.all) {
		batch := s.all[s.unread:]
		s.unread = len(s.all)
		if err := parallel.For(ctx, len(batch), func(i int) error {
			batch[i].err = batch[i].read(s.retail)
			return nil
		}); err != nil {
			return err
		}
		for _, t := range batch {
			if t.err != nil {
				s.findings.Add(damagedTexture.Wrap(t.String(), t.err))
				continue
			}
			for _, name := range txi.References(t.text) {
				if named := s.find(t.kit, name); named != nil {
					if t.references == nil {
						t.references = map[string]*kitTexture{}
					}
					t.references[name] = named
				}
			}
		}
	}
	return nil
}

func (t *kitTexture) read(retail *retail) (err error) {
	src := res.Source(t.kit)
	if t.bakedFor != nil {
		src = t.bakedFor.Lightmaps
	} else if t.alias != nil {
		src = t.alias
	}
	found, ok := texture.Find(src, t.name)
	if !ok {
		text, _ := texture.Procedural(t.kit, t.name)
		t.text, err = text.Bytes()
		return err
	}
	info, err := found.Info()
	if err != nil {
		return err
	}
	t.text = info.TXI
	t.texture, t.inGame = retail.match(found)
	t.content, err = checksum.Of(t.texture.Image)
	return err
}

package assets

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/checksum"
	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// A contentKey is what equal textures have in common.
type contentKey struct {
	content checksum.Sum
	text    string // with the names that it has in the module
}

// A deduper decides for each texture whether it is stored, and under which name.
type deduper struct {
	names  *Namer
	pinned map[string]bool

	visited map[*kitTexture]bool // false while those that it names are being visited
	alike   map[contentKey][]*kitTexture
	stored  []*kitTexture
}

// dedupe gives each texture its name in the module, and returns those that are
// to be stored: one of each set of equals.
func (s *textureSet) dedupe(names *Namer) []*kitTexture {
	d := deduper{names: names, pinned: s.pinned, visited: map[*kitTexture]bool{}, alike: map[contentKey][]*kitTexture{}}
	for _, t := range s.all {
		d.visit(t)
	}
	return d.stored
}

// visit first names the textures that t's TXI refers to, since t equals another
// only if those do.
func (d *deduper) visit(t *kitTexture) {
	if done, begun := d.visited[t]; begun || t.err != nil {
		if begun && !done { // TXIs name each other in a cycle
			d.store(t)
		}
		return
	}
	d.visited[t] = false
	defer func() { d.visited[t] = true }()
	namesOurs := false
	for _, name := range txi.References(t.text) {
		if named := t.references[name]; named != nil {
			d.visit(named)
			namesOurs = namesOurs || named.stored != ""
		}
	}
	if t.inGame && !namesOurs && t.pinned == d.pinned[t.name] {
		return
	}
	key := contentKey{t.content, normalTXI(txi.Rename(t.text, t.rename))}
	if i := slices.IndexFunc(d.alike[key], t.hasImageOf); i >= 0 && !t.pinned && t.stored == "" {
		equal := d.alike[key][i]
		t.stored, equal.lightmap = equal.stored, equal.lightmap || t.lightmap
		return
	}
	d.store(t)
	d.alike[key] = append(d.alike[key], t)
}

func (d *deduper) store(t *kitTexture) {
	switch {
	case t.stored != "":
		return
	case t.pinned:
		t.stored = t.name
	case t.lightmap:
		t.stored = d.names.Name(lightmapLetter, t.String())
	default:
		t.stored = d.names.Name(textureLetter, t.String())
	}
	d.stored = append(d.stored, t)
}

func (t *kitTexture) rename(name string) string { return t.references[name].storedName() }

func (t *kitTexture) hasImageOf(other *kitTexture) bool {
	if t.texture == nil || other.texture == nil {
		return t.texture == other.texture
	}
	return res.SameBytes(t.texture.Image, other.texture.Image)
}

// textureFiles returns the images and TXI files of named textures.
func textureFiles(ctx context.Context, textures []*kitTexture, options Options) ([]res.Entry, error) {
	var progress diag.Progress
	if options.Compress { // it takes no time otherwise
		progress = options.Progress
	}
	step := progress.Stage("Compressing textures", len(textures))
	files, err := parallel.Map(ctx, textures, func(t *kitTexture) ([]res.Entry, error) {
		defer step()
		return t.files(options.Compress)
	})
	return slices.Concat(files...), err
}

func (t *kitTexture) files(compress bool) ([]res.Entry, error) {
	if t.texture == nil {
		return []res.Entry{{ID: res.NewID(t.stored, res.TXI), Data: res.Memory(txi.Rename(t.text, t.rename))}}, nil
	}
	entries, err := t.texture.ModuleFiles(texture.Changes{Name: t.stored, Rename: t.rename, Compress: compress && !t.lightmap && !t.pinned})
	if err != nil {
		return nil, damagedTexture.Wrap(t.String(), err).WithSeverity(diag.Error)
	}
	// An image that had to change is in memory. Any other was read once already.
	if _, changed := entries[0].Data.(res.Memory); !changed {
		entries[0].Data = checksum.Known(entries[0].Data, t.content)
	}
	return entries, nil
}

package build

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/format/txi"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// A likeness is what equal pictures have in common.
type likeness struct {
	content fingerprint
	text    string // with the names that it has in the module
}

// A sorter decides for each picture whether it is stored, and under which name.
type sorter struct {
	names  *namer
	pinned map[string]bool

	settled map[*picture]bool // false while those that it names are being settled
	alike   map[likeness][]*picture
	stored  []*picture
}

// settle gives each picture its name in the module, and returns those that are
// to be stored: one of each set of equals.
func (g *gallery) settle(names *namer) []*picture {
	s := sorter{names: names, pinned: g.pinned, settled: map[*picture]bool{}, alike: map[likeness][]*picture{}}
	for _, p := range g.all {
		s.settle(p)
	}
	return s.stored
}

// settle does the pictures that p's text names first, since p equals another
// only if those do.
func (s *sorter) settle(p *picture) {
	if done, begun := s.settled[p]; begun || p.err != nil {
		if begun && !done { // texts name each other in a circle
			s.store(p)
		}
		return
	}
	s.settled[p] = false
	defer func() { s.settled[p] = true }()
	namesOurs := false
	for _, name := range txi.References(p.text) {
		if named := p.references[name]; named != nil {
			s.settle(named)
			namesOurs = namesOurs || named.stored != ""
		}
	}
	if p.inGame && !namesOurs && p.pinned == s.pinned[p.name] {
		return
	}
	key := likeness{p.content, plainText(txi.Rename(p.text, p.rename))}
	if i := slices.IndexFunc(s.alike[key], p.hasImageOf); i >= 0 && !p.pinned && p.stored == "" {
		twin := s.alike[key][i]
		p.stored, twin.lightmap = twin.stored, twin.lightmap || p.lightmap
		return
	}
	s.store(p)
	s.alike[key] = append(s.alike[key], p)
}

func (s *sorter) store(p *picture) {
	switch {
	case p.stored != "":
		return
	case p.pinned:
		p.stored = p.name
	case p.lightmap:
		p.stored = s.names.name(lightmapLetter, p.String())
	default:
		p.stored = s.names.name(textureLetter, p.String())
	}
	s.stored = append(s.stored, p)
}

func (p *picture) rename(name string) string { return p.references[name].storedName() }

func (p *picture) hasImageOf(other *picture) bool {
	if p.texture == nil || other.texture == nil {
		return p.texture == other.texture
	}
	return res.SameBytes(p.texture.Image, other.texture.Image)
}

// pictureFiles returns the images and texts of settled pictures.
func (c *compiler) pictureFiles(ctx context.Context, pictures []*picture) ([]*resource, error) {
	var progress diag.Progress
	if c.options.Compress { // it takes no time otherwise
		progress = c.options.Progress
	}
	step := progress.Stage("Compressing textures", len(pictures))
	files, err := parallel.Map(ctx, pictures, func(p *picture) ([]*resource, error) {
		defer step()
		return p.files(c.options.Compress && !c.repainted[p.stored])
	})
	return slices.Concat(files...), err
}

func (p *picture) files(compress bool) ([]*resource, error) {
	if p.texture == nil {
		return []*resource{neededResource(p.stored, res.TXI, res.Memory(txi.Rename(p.text, p.rename)))}, nil
	}
	entries, err := p.texture.ModuleFiles(texture.Changes{Name: p.stored, Rename: p.rename, Compress: compress && !p.lightmap && !p.pinned})
	if err != nil {
		return nil, damagedPicture.Wrap(p.String(), err).WithSeverity(diag.Error)
	}
	image := neededResource(p.stored, entries[0].Type, entries[0].Data)
	// An image that had to change is in memory. Any other was read once already.
	if _, changed := image.Data.(res.Memory); !changed {
		image.known.Store(&p.content)
	}
	files := []*resource{image}
	for _, text := range entries[1:] {
		files = append(files, newResource(text.Name, text.Type, text.Data))
	}
	return files, nil
}

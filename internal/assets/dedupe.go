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
	for _, p := range s.all {
		d.visit(p)
	}
	return d.stored
}

// visit first names the textures that p's TXI refers to, since p equals another
// only if those do.
func (d *deduper) visit(p *kitTexture) {
	if done, begun := d.visited[p]; begun || p.err != nil {
		if begun && !done { // TXIs name each other in a cycle
			d.store(p)
		}
		return
	}
	d.visited[p] = false
	defer func() { d.visited[p] = true }()
	namesOurs := false
	for _, name := range txi.References(p.text) {
		if named := p.references[name]; named != nil {
			d.visit(named)
			namesOurs = namesOurs || named.stored != ""
		}
	}
	if p.inGame && !namesOurs && p.pinned == d.pinned[p.name] {
		return
	}
	key := contentKey{p.content, plainText(txi.Rename(p.text, p.rename))}
	if i := slices.IndexFunc(d.alike[key], p.hasImageOf); i >= 0 && !p.pinned && p.stored == "" {
		equal := d.alike[key][i]
		p.stored, equal.lightmap = equal.stored, equal.lightmap || p.lightmap
		return
	}
	d.store(p)
	d.alike[key] = append(d.alike[key], p)
}

func (d *deduper) store(p *kitTexture) {
	switch {
	case p.stored != "":
		return
	case p.pinned:
		p.stored = p.name
	case p.lightmap:
		p.stored = d.names.Name(lightmapLetter, p.String())
	default:
		p.stored = d.names.Name(textureLetter, p.String())
	}
	d.stored = append(d.stored, p)
}

func (p *kitTexture) rename(name string) string { return p.references[name].storedName() }

func (p *kitTexture) hasImageOf(other *kitTexture) bool {
	if p.texture == nil || other.texture == nil {
		return p.texture == other.texture
	}
	return res.SameBytes(p.texture.Image, other.texture.Image)
}

// textureFiles returns the images and TXI files of named textures.
func textureFiles(ctx context.Context, textures []*kitTexture, options Options) ([]res.Entry, error) {
	var progress diag.Progress
	if options.Compress { // it takes no time otherwise
		progress = options.Progress
	}
	step := progress.Stage("Compressing textures", len(textures))
	files, err := parallel.Map(ctx, textures, func(p *kitTexture) ([]res.Entry, error) {
		defer step()
		return p.files(options.Compress)
	})
	return slices.Concat(files...), err
}

func (p *kitTexture) files(compress bool) ([]res.Entry, error) {
	if p.texture == nil {
		return []res.Entry{{ID: res.NewID(p.stored, res.TXI), Data: res.Memory(txi.Rename(p.text, p.rename))}}, nil
	}
	entries, err := p.texture.ModuleFiles(texture.Changes{Name: p.stored, Rename: p.rename, Compress: compress && !p.lightmap && !p.pinned})
	if err != nil {
		return nil, damagedTexture.Wrap(p.String(), err).WithSeverity(diag.Error)
	}
	// An image that had to change is in memory. Any other was read once already.
	if _, changed := entries[0].Data.(res.Memory); !changed {
		entries[0].Data = checksum.Known(entries[0].Data, p.content)
	}
	return entries, nil
}

package scene

import (
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// Textures finds the textures and lightmaps of shapes, giving one Texture for
// each file however many shapes name it. It is safe for concurrent use.
type Textures struct {
	game res.Source

	mutex    sync.Mutex
	known    map[textureKey]*texture.Texture // nil for one that is absent or damaged
	findings diag.List
}

type textureKey struct {
	origin string
	id     res.ID
}

// NewTextures returns textures that are sought in game where a shape's own
// source lacks them. game may be nil.
func NewTextures(game res.Source) *Textures {
	return &Textures{game: game, known: map[textureKey]*texture.Texture{}}
}

// Find returns the texture that a shape names, or nil if the name is empty or
// the texture is absent or damaged.
func (p *Textures) Find(shape *Shape, name string) *texture.Texture {
	if name == "" {
		return nil
	}
	var found *texture.Texture
	key := textureKey{id: res.ID{Name: name}}
	sources := []res.Source{shape.Textures, p.game}
	if shape.owner != nil {
		if _, own := shape.owner.Find(name, texture.Types...); !own {
			slices.Reverse(sources) // as in a build, the game's texture beats another kit's
		}
	}
	for _, src := range sources {
		if src != nil && found == nil {
			found, _ = texture.Find(src, name)
		}
	}
	if found != nil {
		key = textureKey{found.Image.Origin, found.Image.ID}
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if known, ok := p.known[key]; ok {
		return known
	}
	if found == nil {
		p.findings.Add(LeftOut.New(name, "the texture is absent, so its surfaces are plain"))
	} else if _, err := found.Info(); err != nil {
		p.findings.Add(leftOut(key.id.String(), err))
		found = nil
	}
	p.known[key] = found
	return found
}

// Look is [texture.Texture.Look] for a texture that Find gave. A failure becomes
// a finding.
func (p *Textures) Look(t *texture.Texture, maxSide int) (texture.Look, bool) {
	look, err := t.Look(maxSide)
	if err != nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.findings.Add(leftOut(t.Image.String(), err))
	}
	return look, err == nil
}

// Findings returns a warning for each texture so far that was absent or damaged.
func (p *Textures) Findings() diag.List {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.findings.Sorted()
}

package view3d

import (
	"context"
	"hash/maphash"
	"io"
	"strconv"
	"sync"

	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
)

// assets are the distinct shapes and textures of a world.
type assets struct {
	byShape  map[shapeKey]*model
	models   map[string]*model
	textures map[string]*textureAsset
	// side is the longest side with which textures are sent.
	side int
}

// A shapeKey tells a door's shape from the same one as scenery, since only a
// door has leaves.
type shapeKey struct {
	shape *scene.Shape
	door  bool
}

func keyOf(in *scene.Instance) shapeKey { return shapeKey{in.Shape, in.Kind == scene.Door} }

// A model is a shape with the textures that its names stand for.
type model struct {
	id       string
	geometry *geometry
	textures map[string]*textureAsset // nil for one that is absent
}

// A textureAsset is a texture or a lightmap.
type textureAsset struct {
	id      string
	texture *texture.Texture
	pixels  int
	side    int
}

// seed lasts as long as the process, and so does a page's cache: the next
// process has another address.
var seed = maphash.MakeSeed()

// identify returns the name of the content that write gives.
func identify(write func(io.Writer)) string {
	var hash maphash.Hash
	hash.SetSeed(seed)
	write(&hash)
	return strconv.FormatUint(hash.Sum64(), 36)
}

// loadAssets identifies the shapes and textures of a scene.
func loadAssets(ctx context.Context, s *scene.Scene, textures *scene.Textures, earlier []*world) (*assets, error) {
	a := &assets{byShape: map[shapeKey]*model{}, models: map[string]*model{}, textures: map[string]*textureAsset{}}
	var keys []shapeKey
	for i := range s.Instances {
		key := keyOf(&s.Instances[i])
		if _, listed := a.byShape[key]; !listed && len(key.shape.Meshes) > 0 {
			a.byShape[key], keys = nil, append(keys, key)
		}
	}
	g := assetLoader{textures: textures, earlier: earlier}
	models, err := parallel.Map(ctx, keys, func(key shapeKey) (*model, error) { return g.model(key), nil })
	if err != nil {
		return nil, err
	}
	for i, m := range models {
		a.byShape[keys[i]], a.models[m.id] = m, m
		for _, p := range m.textures {
			if p != nil {
				a.textures[p.id] = p
			}
		}
	}
	a.side = sideWithin(textureBudget, a.textures)
	return a, nil
}

type assetLoader struct {
	textures   *scene.Textures
	earlier    []*world
	identified sync.Map // a *texture.Texture to its func() *textureAsset
}

func (g *assetLoader) model(key shapeKey) *model {
	before := &model{}
	for _, w := range g.earlier {
		if known := w.assets.byShape[key]; known != nil {
			before = known
		}
	}
	m := &model{geometry: before.geometry, textures: map[string]*textureAsset{}}
	if m.geometry == nil {
		m.geometry = newGeometry(key.shape, key.door)
	}
	m.id = identify(func(w io.Writer) {
		_, _ = io.WriteString(w, m.geometry.id) // a hash takes all
		for _, name := range m.geometry.textures {
			// A kit never changes, but the game's files may have since the last look.
			p := before.textures[name]
			if p == nil || !hasTexture(key.shape, name) {
				p = g.texture(key.shape, name)
			}
			m.textures[name] = p
			_, _ = io.WriteString(w, " "+p.name())
		}
	})
	return m
}

func hasTexture(shape *scene.Shape, name string) (found bool) {
	if shape.Textures != nil {
		_, found = texture.Find(shape.Textures, name)
	}
	return found
}

func (g *assetLoader) texture(shape *scene.Shape, name string) *textureAsset {
	t := g.textures.Find(shape, name)
	if t == nil {
		return nil
	}
	once, _ := g.identified.LoadOrStore(t, sync.OnceValue(func() *textureAsset {
		info, _ := t.Info() // Find has read it
		return &textureAsset{texture: t, pixels: info.Width * info.Height, side: max(info.Width, info.Height), id: identify(func(w io.Writer) {
			_, _ = w.Write(info.TXI)
			_, _ = t.Image.WriteTo(w) // a failure shows when the pixels are asked for
		})}
	}))
	return once.(func() *textureAsset)()
}

// name returns the texture's id, and nothing for one that is absent.
func (p *textureAsset) name() string {
	if p == nil {
		return ""
	}
	return p.id
}

const (
	// textureBudget is in pixels. With mipmaps it comes to 340 MB, which even a
	// laptop's shared graphics memory holds.
	textureBudget = 64 << 20
	longestSide   = 2048 // every WebGL2 device takes this
	shortestSide  = 64
)

// sideWithin returns the longest side with which the textures keep to a budget.
func sideWithin(budget int, textures map[string]*textureAsset) int {
	side := longestSide
	for ; side > shortestSide; side /= 2 {
		total := 0
		for _, p := range textures {
			pixels := p.pixels
			for own := p.side; own > side; own /= 2 {
				pixels /= 4
			}
			total += pixels
		}
		if total <= budget {
			break
		}
	}
	return side
}

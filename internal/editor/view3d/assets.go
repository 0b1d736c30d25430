package view3d

import (
	"cmp"
	"context"
	"hash/maphash"
	"io"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
)

// assets are the distinct shapes and textures of a world.
type assets struct {
	byShape map[shapeKey]*model
	// byOriginal has, for a row's model without a look, one with whatever look it has.
	byOriginal map[*level.Model]*model
	models     map[string]*model
	buffers    map[string]*geometry
	textures   map[string]*textureAsset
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
	ShapeHeader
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

// contentHash returns the hash of what write writes, which serves as an id.
func contentHash(write func(io.Writer)) string {
	var hash maphash.Hash
	hash.SetSeed(seed)
	write(&hash)
	return strconv.FormatUint(hash.Sum64(), 36)
}

// loadAssets identifies the shapes and textures of a scene.
func loadAssets(ctx context.Context, l *level.Level, s *scene.Scene, textures *scene.Textures, earlier []*world) (*assets, error) {
	a := &assets{byShape: map[shapeKey]*model{}, byOriginal: map[*level.Model]*model{}, models: map[string]*model{}, buffers: map[string]*geometry{}, textures: map[string]*textureAsset{}}
	var keys []shapeKey
	for i := range s.Instances {
		key := keyOf(&s.Instances[i])
		if _, listed := a.byShape[key]; !listed && len(key.shape.Meshes) > 0 {
			a.byShape[key], keys = nil, append(keys, key)
		}
	}
	g := assetLoader{textures: textures, earlier: earlier, models: map[*scene.Shape]*level.Model{}}
	for row, room := range l.Rooms {
		if room.Geometry != nil {
			g.models[s.Instances[row].Shape] = l.Drawn(room)
		}
	}
	models, err := parallel.Map(ctx, keys, func(key shapeKey) (*model, error) { return g.model(key), nil })
	if err != nil {
		return nil, err
	}
	for i, m := range models {
		a.byShape[keys[i]], a.models[m.ID], a.buffers[m.geometry.id] = m, m, m.geometry
		if original := g.originalOf(keys[i]); original != nil {
			a.byOriginal[original] = m
		}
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
	models     map[*scene.Shape]*level.Model // of the rows
	identified sync.Map                      // a *texture.Texture to its func() *textureAsset
}

func (g *assetLoader) model(key shapeKey) *model {
	before := &model{}
	for _, w := range slices.Backward(g.earlier) {
		before = cmp.Or(w.assets.byShape[key], before)
	}
	m := &model{geometry: before.geometry, textures: map[string]*textureAsset{}}
	if m.geometry == nil {
		m.geometry = newGeometry(key.shape, g.models[key.shape], key.door)
	}
	original := &model{} // the same model before its look, which has read most of the textures
	for _, w := range g.earlier {
		original = cmp.Or(w.assets.byOriginal[g.originalOf(key)], original)
	}
	for _, name := range m.geometry.textures {
		// A kit never changes, but the game's files may have since they were last read.
		p := cmp.Or(before.textures[name], original.textures[name])
		if p == nil || !hasTexture(key.shape, name) {
			p = g.texture(key.shape, name)
		}
		m.textures[name] = p
	}
	if before.geometry != nil && maps.Equal(m.textures, before.textures) {
		return before
	}
	m.Buffers = m.geometry.id
	for _, p := range m.geometry.parts {
		m.Parts = append(m.Parts, partHeader{
			Indices: p.indexCount(), Texture: m.textures[p.Texture].name(), Lightmap: m.textures[p.Lightmap].name(),
			Colour: p.Diffuse, Glow: p.Glow, Alpha: p.Alpha, Leaf: p.leaf, Middle: rounded(p.box().Center()),
		})
	}
	m.ID = contentHash(func(w io.Writer) { _ = json.MarshalWrite(w, m.ShapeHeader) }) // its numbers are finite, and writing to a hash cannot fail
	return m
}

func (g *assetLoader) originalOf(key shapeKey) *level.Model {
	if m := g.models[key.shape]; m != nil {
		return cmp.Or(m.Original, m)
	}
	return nil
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
		return &textureAsset{texture: t, pixels: info.Width * info.Height, side: max(info.Width, info.Height), id: contentHash(func(w io.Writer) {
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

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

// assets are the distinct shapes and pictures of a world.
type assets struct {
	byShape  map[shapeKey]*model
	models   map[string]*model
	pictures map[string]*picture
	// side is the longest side with which pictures are sent.
	side int
}

// A shapeKey tells a door's shape from the same one as scenery, since only a
// door has leaves.
type shapeKey struct {
	shape *scene.Shape
	door  bool
}

func keyOf(in *scene.Instance) shapeKey { return shapeKey{in.Shape, in.Kind == scene.Door} }

// A model is a shape with the pictures that its names stand for.
type model struct {
	id       string
	geometry *geometry
	pictures map[string]*picture // nil for one that is absent
}

// A picture is a texture or a lightmap.
type picture struct {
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

// gather identifies the shapes and pictures of a scene.
func gather(ctx context.Context, s *scene.Scene, pictures *scene.Textures, earlier []*world) (*assets, error) {
	a := &assets{byShape: map[shapeKey]*model{}, models: map[string]*model{}, pictures: map[string]*picture{}}
	var keys []shapeKey
	for i := range s.Instances {
		key := keyOf(&s.Instances[i])
		if _, listed := a.byShape[key]; !listed && len(key.shape.Meshes) > 0 {
			a.byShape[key], keys = nil, append(keys, key)
		}
	}
	g := gatherer{pictures: pictures, earlier: earlier}
	models, err := parallel.Map(ctx, keys, func(key shapeKey) (*model, error) { return g.model(key), nil })
	if err != nil {
		return nil, err
	}
	for i, m := range models {
		a.byShape[keys[i]], a.models[m.id] = m, m
		for _, p := range m.pictures {
			if p != nil {
				a.pictures[p.id] = p
			}
		}
	}
	a.side = sideWithin(pictureBudget, a.pictures)
	return a, nil
}

type gatherer struct {
	pictures   *scene.Textures
	earlier    []*world
	identified sync.Map // a *texture.Texture to its func() *picture
}

func (g *gatherer) model(key shapeKey) *model {
	before := &model{}
	for _, w := range g.earlier {
		if known := w.assets.byShape[key]; known != nil {
			before = known
		}
	}
	m := &model{geometry: before.geometry, pictures: map[string]*picture{}}
	if m.geometry == nil {
		m.geometry = newGeometry(key.shape, key.door)
	}
	m.id = identify(func(w io.Writer) {
		_, _ = io.WriteString(w, m.geometry.id) // a hash takes all
		for _, name := range m.geometry.pictures {
			// A kit never changes, but the game's files may have since the last look.
			p := before.pictures[name]
			if p == nil || !hasPicture(key.shape, name) {
				p = g.picture(key.shape, name)
			}
			m.pictures[name] = p
			_, _ = io.WriteString(w, " "+p.name())
		}
	})
	return m
}

func hasPicture(shape *scene.Shape, name string) (found bool) {
	if shape.Textures != nil {
		_, found = texture.Find(shape.Textures, name)
	}
	return found
}

func (g *gatherer) picture(shape *scene.Shape, name string) *picture {
	t := g.pictures.Find(shape, name)
	if t == nil {
		return nil
	}
	once, _ := g.identified.LoadOrStore(t, sync.OnceValue(func() *picture {
		info, _ := t.Info() // Find has read it
		return &picture{texture: t, pixels: info.Width * info.Height, side: max(info.Width, info.Height), id: identify(func(w io.Writer) {
			_, _ = w.Write(info.TXI)
			_, _ = t.Image.WriteTo(w) // a failure shows when the pixels are asked for
		})}
	}))
	return once.(func() *picture)()
}

// name returns the picture's id, and nothing for one that is absent.
func (p *picture) name() string {
	if p == nil {
		return ""
	}
	return p.id
}

const (
	// pictureBudget is in pixels. With mipmaps it comes to 340 MB, which even a
	// laptop's shared graphics memory holds.
	pictureBudget = 64 << 20
	longestSide   = 2048 // every WebGL2 device takes this
	shortestSide  = 64
)

// sideWithin returns the longest side with which the pictures keep to a budget.
func sideWithin(budget int, pictures map[string]*picture) int {
	side := longestSide
	for ; side > shortestSide; side /= 2 {
		total := 0
		for _, p := range pictures {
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

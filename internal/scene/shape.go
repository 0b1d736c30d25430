package scene

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// A Shape is what the game draws of a model at rest, in the model's own frame.
// It never changes, and is safe for concurrent use.
type Shape struct {
	Name   string
	Meshes []*Mesh
	Box    geom.Box
	// Textures is where the meshes' textures and lightmaps are. It may be nil.
	Textures res.Source
	// owner, if set, is the part of Textures that beats the game.
	owner res.Source

	faceTree func() *FaceTree
	blends   *sync.Map // a texture's name to its func() texture.Blend
}

// A Mesh is triangles that share a material.
type Mesh struct {
	Name string
	Material
	Box geom.Box

	shape  *Shape
	source *mdl.Mesh
	place  mdl.Transform // from the node's space to the shape's
	points [][3]float32
	runs   func() []bounds // see Near
}

// A Material is how a mesh looks.
type Material struct {
	// Texture and Lightmap are in lower case, and empty if the mesh has none or
	// lacks the coordinates for it.
	Texture, Lightmap string
	Diffuse           geom.Vec3 // the colour where there is no texture
	Glow              geom.Vec3 // light of its own
	Alpha             float64   // 1 is opaque
}

var shapeOf = level.Derive(func(m *level.Model) (*Shape, error) {
	model, err := m.Load()
	if err != nil {
		return nil, err
	}
	src := m.Source.Source
	if m.Lightmaps != nil {
		src = res.Chain{m.Lightmaps, src}
	}
	shape := NewShape(model, src)
	shape.owner = m.Source.Owner
	shape.Name = m.Name
	shape.blends, err = blendsOf(m.Source)
	return shape, err
})

// blendsOf lets the shapes of a kit or a module share what is known about its textures.
var blendsOf = level.Derive(func(*level.Source) (*sync.Map, error) { return new(sync.Map), nil })

// ShapeOf returns the shape of a model, which is flattened only once.
func ShapeOf(m *level.Model) (*Shape, error) { return shapeOf(m) }

// NewShape flattens a model, together with those that it refers to. src holds
// these and the pictures, and may be nil. A model that it lacks shows nothing,
// as in the game.
func NewShape(model *mdl.Model, src res.Source) *Shape {
	s := &Shape{Name: model.Name, Box: geom.BoxOf(), Textures: src, blends: new(sync.Map)}
	s.faceTree = sync.OnceValue(s.wholeTree)
	f := flattener{shape: s, models: map[string]*mdl.Model{}}
	f.add(model, mdl.Transform{Axes: mgl64.Ident3()}, nil)
	return s
}

// A model can refer to others many times over, so what they add is bounded.
const (
	maxReferences      = 1024
	maxReferencedFaces = 1 << 20
)

type flattener struct {
	shape             *Shape
	models            map[string]*mdl.Model // nil for one that cannot be read
	references, faces int
}

// add flattens model, which the models named in within refer to.
func (f *flattener) add(model *mdl.Model, outer mdl.Transform, within []string) {
	for i := range model.Nodes {
		node := &model.Nodes[i]
		if node.Reference == "" && !isSeen(node.Mesh) {
			continue
		}
		place := mdl.Transform{Axes: outer.Axes.Mul3(node.Transform.Axes), Origin: outer.Point(node.Transform.Origin)}
		if node.Reference == "" {
			f.shape.addMesh(node.Mesh, place)
			if len(within) > 0 {
				f.faces += node.Mesh.FaceCount + node.Mesh.VertexCount
			}
		} else if other := f.referenced(node.Reference); other != nil && !slices.Contains(within, node.Reference) {
			f.add(other, place, append(slices.Clip(within), node.Reference))
		}
	}
}

// isSeen leaves out, besides meshes that are not drawn, the sheet in a door that
// shows only while the door leads to another area.
func isSeen(m *mdl.Mesh) bool {
	return m != nil && m.Drawn && m.FaceCount > 0 && m.Alpha > 0 && !m.Node.IsPortal()
}

func (f *flattener) referenced(name string) *mdl.Model {
	if f.references++; f.shape.Textures == nil || f.references > maxReferences || f.faces > maxReferencedFaces {
		return nil
	}
	model, known := f.models[name]
	if !known {
		model, _ = gamefile.ReadModel(f.shape.Textures, name) // package check reports what is absent
		f.models[name] = model
	}
	return model
}

func (s *Shape) addMesh(source *mdl.Mesh, place mdl.Transform) {
	m := &Mesh{
		Name:     source.Node.Name,
		Material: Material{Diffuse: source.Diffuse, Glow: source.Glow, Alpha: min(1, source.Alpha)},
		shape:    s, source: source, place: place,
		points: source.AppendPoints(nil, &place),
	}
	if source.HasUVs() {
		m.Texture = source.Texture
	}
	if source.HasLightmapUVs() {
		m.Lightmap = source.Lightmap
	}
	m.Box, m.runs = geom.BoxOf32(m.points), sync.OnceValue(m.measureRuns)
	if geom.InReach(m.Box.Min) && geom.InReach(m.Box.Max) {
		s.Meshes = append(s.Meshes, m)
		s.Box.Join(m.Box)
	}
}

// Cast returns the first face that the ray meets within limit and that filter
// takes. The first call builds a tree over the whole shape.
func (s *Shape) Cast(ray geom.Ray, limit float64, filter Filter) (Hit, bool) {
	if len(s.Meshes) == 0 {
		return Hit{}, false
	}
	return s.faceTree().Cast(ray, limit, filter)
}

// Source returns the mesh of a model that this one was made from.
func (m *Mesh) Source() *mdl.Mesh { return m.source }

// VertexCount returns how many vertices the mesh has.
func (m *Mesh) VertexCount() int { return len(m.points) }

// FaceCount returns how many triangles the mesh has.
func (m *Mesh) FaceCount() int { return m.source.FaceCount }

// Corners returns the vertices of face i, counter-clockwise from the front.
func (m *Mesh) Corners(i int) [3]int {
	a, b, c := m.source.Corners(i)
	return [3]int{a, b, c}
}

// Face returns face i, in the shape's frame.
func (m *Mesh) Face(i int) (f Face) {
	m.readFace(i, &f)
	return f
}

func (m *Mesh) readFace(i int, f *Face) {
	f.Mesh = m
	f.Corners[0], f.Corners[1], f.Corners[2] = m.source.Corners(i)
	for k := range 3 {
		p, corner := &m.points[f.Corners[k]], &f.Triangle[k]
		corner[0], corner[1], corner[2] = float64(p[0]), float64(p[1]), float64(p[2])
	}
}

// Point returns where vertex i lies in the shape's frame.
func (m *Mesh) Point(i int) geom.Vec3 {
	p := &m.points[i]
	return geom.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}
}

// Normal returns the unit normal of vertex i in the shape's frame, or zero.
func (m *Mesh) Normal(i int) geom.Vec3 { return m.place.Direction(m.source.Normal(i)) }

// UV returns where vertex i lies on the texture. V = 0 is the bottom row.
func (m *Mesh) UV(i int) geom.Vec2 { return m.source.UV(i) }

// LightmapUV returns where vertex i lies on the lightmap.
func (m *Mesh) LightmapUV(i int) geom.Vec2 { return m.source.LightmapUV(i) }

// Opaque reports whether the mesh hides what is behind it. The first call for a
// texture may have to read its pixels. One that is absent or damaged is opaque.
func (m *Mesh) Opaque() bool {
	return m.Alpha == 1 && (m.Texture == "" || m.shape.Textures == nil || m.shape.blend(m.Texture) == texture.Opaque)
}

func (s *Shape) blend(name string) texture.Blend {
	once, ok := s.blends.Load(name)
	if !ok {
		once, _ = s.blends.LoadOrStore(name, sync.OnceValue(func() texture.Blend {
			t, found := texture.Find(s.Textures, name)
			if !found {
				return texture.Opaque
			}
			blend, _ := t.Blend()
			return blend
		}))
	}
	return once.(func() texture.Blend)()
}

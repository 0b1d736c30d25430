package mdl

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/res"
)

// MaxVertices is the most vertices, and the most faces, that one mesh can have.
const MaxVertices = 0xFFFF

// A Spec describes a model for [New]. All places are in the model's space.
// Parts without a name are numbered.
type Spec struct {
	Name  string
	Game  res.Game
	Class Class

	Meshes []MeshSpec
	// Collision is a room's walkmesh, which the game wants in the model too. It may be nil.
	Collision  *bwm.Mesh
	Lights     []LightSpec
	Emitters   []EmitterSpec
	References []ReferenceSpec
	Animations []AnimationSpec
}

// A MeshSpec is triangles that share their textures. One without faces is left out.
type MeshSpec struct {
	Name              string
	Texture, Lightmap string // either may be empty
	Vertices          []Vertex
	Faces             []Face
	Pivot             geom.Vec3 // the point about which animations turn the mesh

	Glow             geom.Vec3 // light of its own
	Transparency     float64   // 0 is opaque; the texture's alpha counts as well
	TransparencyHint int       // higher ones are drawn later
	Background       bool      // drawn behind all else, as skies are
	Hidden           bool      // never drawn
}

// A Vertex is a corner of some faces.
type Vertex struct {
	Position   geom.Vec3
	Normal     geom.Vec3 // if zero, the mean of its faces' normals
	UV         geom.Vec2 // V = 0 is the bottom row
	LightmapUV geom.Vec2
}

// AddPolygon adds a flat, convex polygon whose corners go counter-clockwise as
// seen from the front.
func (m *MeshSpec) AddPolygon(corners ...Vertex) {
	first := len(m.Vertices)
	m.Vertices = append(m.Vertices, corners...)
	for i := first + 2; i < len(m.Vertices); i++ {
		m.Faces = append(m.Faces, Face{Vertices: [3]int{first, i - 1, i}, Material: 1})
	}
}

// A LightSpec is a light at a place.
type LightSpec struct {
	Name     string
	Position geom.Vec3
	Light
}

// An EmitterSpec is a steady, glowing fountain of particles that fade out.
type EmitterSpec struct {
	Name        string
	Position    geom.Vec3
	Orientation mgl64.Quat // particles leave along +Z; the zero value is upright
	Texture     string
	Color       geom.Vec3
	Rate        float64 // particles a second
	Life        float64 // seconds
	Speed       float64 // metres a second
	Spread      float64 // degrees
	Size        float64 // metres
}

// A ReferenceSpec shows another model at a place.
type ReferenceSpec struct {
	Name     string
	Position geom.Vec3
	Model    string
}

// An AnimationSpec moves meshes. A room plays animloop1 to animloop3 by itself.
type AnimationSpec struct {
	Name   string
	Length float64 // seconds
	Tracks []Track

	keyed map[*part][]property // the tracks of a text model
}

// A Track moves one mesh from key to key.
type Track struct {
	Mesh string // the Name of a MeshSpec
	Keys []Key  // in order of time
}

// A Key is where a mesh is at a moment.
type Key struct {
	Time        float64    // seconds
	Offset      geom.Vec3  // from the place at rest
	Orientation mgl64.Quat // about the pivot; the zero value is as at rest
}

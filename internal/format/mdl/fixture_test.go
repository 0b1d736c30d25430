package mdl_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/res"
)

// Where the parts of the tiny model lie, counted from byte 12.
const (
	tinyNames     = 196
	tinyRoot      = 220
	tinyMesh      = 304
	tinyFace      = 716
	tinyPositions = 748
	tinyKeys      = 800
	tinySize      = 832
)

func floats(w *binio.Writer, values ...float32) {
	for _, v := range values {
		w.F32(v)
	}
}

func ints(w *binio.Writer, values ...int) {
	for _, v := range values {
		w.Int(v)
	}
}

func shorts(w *binio.Writer, values ...uint16) {
	for _, v := range values {
		w.U16(v)
	}
}

// tiny spells out a K1 model of a root and one triangle, which stands at
// (10, 0, 0) and is turned a quarter about Z.
func tiny() (mdlFile, mdxFile []byte) {
	var w binio.Writer
	ints(&w, 0, tinySize, 4*32)
	ints(&w, 4273776, 4216096) // K1
	w.Name("Tiny\x00junk", 32)
	ints(&w, tinyRoot, 2) // root, node count
	w.Zeros(28)
	ints(&w, 2, 1, 0)                            // a model; class 1
	ints(&w, 0, 0, 0, 0)                         // no animations
	floats(&w, -5, -5, -1, 5, 5, 10, 7, 1)       // box, radius, scale
	w.Name("NULL", 32)                           // supermodel
	ints(&w, tinyRoot, 0, 4*32, 0)               // root again, MDX size
	ints(&w, tinyNames, 2, 2)                    // names
	ints(&w, tinyNames+8, tinyNames+13)          // their offsets
	w.Name("Tiny\x00Floor\x00", 16)              // and the names themselves
	shorts(&w, 1, 0, 0, 0)                       // the root: a dummy
	ints(&w, 0, 0)                               // owner, parent
	floats(&w, 0, 0, 0, 1, 0, 0, 0)              // position, orientation
	ints(&w, tinyRoot+80, 1, 1)                  // children
	ints(&w, 0, 0, 0, 0, 0, 0, tinyMesh)         // no controllers; the child
	shorts(&w, 0x21, 1, 1, 0)                    // a mesh
	ints(&w, 0, tinyRoot)                        // owner, parent
	floats(&w, 10, 0, 0)                         // position
	floats(&w, math.Sqrt2/2, 0, 0, math.Sqrt2/2) // orientation, w first
	ints(&w, 0, 0, 0)                            // no children
	ints(&w, tinyKeys, 1, 1, tinyKeys+16, 4, 4)  // controllers, their data
	ints(&w, 4216656, 4216672, tinyFace, 1, 1)   // a K1 mesh; faces
	floats(&w, 0, 0, 0, 2, 1, 0, 3, 1, 0.5, 0)   // box, radius, centre
	floats(&w, 1, 1, 1, 0.5, 0.5, 0.5, 0)        // diffuse, ambient, hint
	w.Name("Stone01\x00junk", 32)
	w.Name("NULL", 32+24)                   // no lightmap
	ints(&w, 784, 1, 1, 788, 1, 1, 0, 0, 0) // index count, index list, counter
	w.Name("unknown bytes", 40)
	ints(&w, 32, 0x23, 0, 12, -1, 24) // rows of position, normal and UV
	ints(&w, -1, -1, -1, -1, -1, -1, -1)
	shorts(&w, 3, 1, 0, 0, 0x100, 0)      // vertices, textures, flags: drawn
	ints(&w, 0, 0, 0, tinyPositions)      // area, unknown, place in the MDX, the copy
	floats(&w, 0, 0, 1, 0)                // the face: its plane
	ints(&w, 4)                           // material
	shorts(&w, 7, 8, 9, 0, 1, 2)          // neighbours, vertices
	floats(&w, 0, 0, 0, 2, 0, 0, 0, 1, 0) // the copy of the positions
	ints(&w, 3, 792)                      // index count, index list
	shorts(&w, 0, 1, 2, 0)
	ints(&w, 8)                       // a position controller
	shorts(&w, 0xFFFF, 1, 0, 1, 3, 0) // rows, first time, first value, columns
	floats(&w, 0, 10, 0, 0)

	var x binio.Writer
	floats(&x, 0, 0, 0, 0.6, 0, 0.8, 0, 0)
	floats(&x, 2, 0, 0, 0, 0, 1, 1, 0)
	floats(&x, 0, 1, 0, 0, 0, 1, 0, 1)
	floats(&x, 1e7, 1e7, 1e7, 0, 0, 0, 0, 0)
	return w, x
}

type fataler interface {
	Helper()
	Fatal(...any)
}

// must returns a function that ends the test if a model could not be made.
func must(t fataler) func(*mdl.Model, error) *mdl.Model {
	return func(m *mdl.Model, err error) *mdl.Model {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
}

func quad(name string, x0, y0, x1, y1, z float64) mdl.MeshSpec {
	m := mdl.MeshSpec{Name: name, Texture: "stone", Lightmap: "room_lm0"}
	m.AddPolygon(
		mdl.Vertex{Position: geom.Vec3{x0, y0, z}}, mdl.Vertex{Position: geom.Vec3{x1, y0, z}, UV: geom.Vec2{1, 0}},
		mdl.Vertex{Position: geom.Vec3{x1, y1, z}, LightmapUV: geom.Vec2{0.5, 0.25}}, mdl.Vertex{Position: geom.Vec3{x0, y1, z}})
	return m
}

// roomSpec is an L-shaped room with one of everything.
func roomSpec(game res.Game) mdl.Spec {
	tilt := mgl64.QuatRotate(0.7, geom.Vec3{1, 2, 3}.Normalize())
	spec := mdl.Spec{
		Name: "room", Game: game,
		Meshes:     []mdl.MeshSpec{quad("long", 0, 0, 8, 2, 0), quad("short", 0, 2, 2, 5, 0), quad("fan", 5, 0, 6, 1, 2)},
		Lights:     []mdl.LightSpec{{Name: "lamp", Position: geom.Vec3{7, 1, 2.5}, Light: mdl.Light{Color: geom.Vec3{1, 0.5, 0}, Radius: 6}}},
		Emitters:   []mdl.EmitterSpec{{Name: "steam", Position: geom.Vec3{1, 4, 0}, Orientation: tilt, Texture: "fx_smoke"}},
		References: []mdl.ReferenceSpec{{Name: "bird", Position: geom.Vec3{3, 1, 9}, Model: "c_bird"}},
		Animations: []mdl.AnimationSpec{{Name: "animloop1", Length: 2, Tracks: []mdl.Track{
			{Mesh: "fan", Keys: []mdl.Key{{}, {Time: 2, Offset: geom.Vec3{1, 2, 0}, Orientation: tilt}}},
		}}},
	}
	spec.Meshes[2].Pivot = geom.Vec3{5.5, 0.5, 2}
	var ground []geom.Triangle
	for _, floor := range spec.Meshes[:2] {
		for _, face := range floor.Faces {
			var corners geom.Triangle
			for k, v := range face.Vertices {
				corners[k] = floor.Vertices[v].Position
			}
			ground = append(ground, corners)
		}
	}
	spec.Collision = bwm.New(ground, slices.Repeat([]bwm.Material{bwm.Metal}, len(ground)))
	return spec
}

func room(t testing.TB) *mdl.Model { return must(t)(mdl.New(roomSpec(res.K1))) }

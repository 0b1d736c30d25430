package style_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/style"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// hall returns a turned room of 10 by 6 m. Its walls have skirting that stands
// 10 cm out, panels, and coving; but one of the short ones is all of brick.
func hall(t *testing.T) *level.Geometry {
	var b mesh.Builder
	var floor mesh.Walkmesh
	frame := geom.Placement{Rotation: 30}.Frame()
	quad := func(texture string, tile float64, corners ...geom.Vec3) {
		p := mesh.PolygonOf(corners...)
		for i, c := range corners {
			p[i].Position, p[i].UV = frame.Point(c), geom.Vec2{c[0] + c[1], c[2]}.Mul(1/tile)
			if corners[0][2] == corners[2][2] {
				p[i].UV = c.Vec2().Mul(1 / tile)
			}
		}
		b.Add(mesh.Material{Texture: texture}, p)
	}
	outline := mesh.Outline{{0, 0}, {10, 0}, {10, 6}, {0, 6}}
	for i := range outline {
		band := func(texture string, lowDepth, low, highDepth, high float64) {
			bottom, top, up := outline.Inset(lowDepth).Edge(i), outline.Inset(highDepth).Edge(i), geom.Vec3{0, 0, 1}
			quad(texture, 2, bottom.B.Add(up.Mul(low)), bottom.A.Add(up.Mul(low)), top.A.Add(up.Mul(high)), top.B.Add(up.Mul(high)))
		}
		if i == 1 {
			band("brick", 0, 0, 0, 4)
			continue
		}
		band("skirting", 0.1, 0, 0.1, 0.4)
		band("panel", 0, 0.4, 0, 3.4)
		band("coving", 0, 3.4, 0.6, 4)
	}
	quad("tiles", 4, outline...)
	quad("plaster", 5, geom.Vec3{0, 0, 4}, geom.Vec3{0, 6, 4}, geom.Vec3{10, 6, 4}, geom.Vec3{10, 0, 4})
	floor.Add(bwm.Carpet, outline.Inset(0.2)...)
	model, err := mdl.New(mdl.Spec{Name: "hall", Game: res.K1, Meshes: b.Meshes()})
	if err != nil {
		t.Fatal(err)
	}
	source := &level.Source{Source: res.Chain{}}
	return &level.Geometry{Model: source.Generated(model), Floor: floor.Mesh().Placed(geom.Placement{Rotation: 30})}
}

func describe(wall style.Profile) (text string) {
	for _, b := range wall {
		text += fmt.Sprintf("%s %.2f %.2f %.2f; ", b.Texture, b.Bottom, b.Top, 1/b.V[1])
	}
	return text
}

func TestStyleOfAHall(t *testing.T) {
	s, err := style.Of(hall(t))
	if err != nil {
		t.Fatal(err)
	}
	if s.Floor.Texture != "tiles" || math.Abs(s.Floor.U.Len()-0.25) > 1e-4 || s.Ceiling.Texture != "plaster" || s.Ground != bwm.Carpet || s.Lamp != nil {
		t.Errorf("got %+v", s)
	}
	// Each band is its depth and height at the bottom and the top, and the metres that its texture spans.
	for height, want := range map[float64]string{
		4:   "skirting {0.10 0.00} {0.10 0.40} 2.00; panel {0.00 0.40} {0.00 3.40} 2.00; coving {0.00 3.40} {0.60 4.00} 2.00; ",
		7:   "skirting {0.10 0.00} {0.10 0.40} 2.00; panel {0.00 0.40} {0.00 3.40} 2.00; panel {0.00 3.40} {0.00 6.40} 2.00; coving {0.00 6.40} {0.60 7.00} 2.00; ",
		3.4: "skirting {0.10 0.00} {0.10 0.40} 2.00; panel {0.00 0.40} {0.00 2.80} 1.60; coving {0.00 2.80} {0.60 3.40} 2.00; ",
		2.5: "skirting {0.10 0.00} {0.10 0.40} 2.00; panel {0.00 0.40} {0.00 2.50} 2.00; ",
	} {
		if got := describe(s.Wall.WithHeight(height)); got != want {
			t.Errorf("%g m high:\ngot  %s\nwant %s", height, got, want)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestStylesOfRealRooms(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	for _, c := range []struct {
		kit, id, floor string
		doorLamp       bool
	}{
		{"endarspire", "room_1", "lhr_flr01", true}, // its alpha is for reflections
		{"blackvulkar", "room_6", "lts_loflr01", true},
		{"enclavesurface", "hall_1", "lda_flr12", false},
	} {
		s := must(style.Of(must(kitparts.Geometry(must(must(kits.Kit(c.kit)).Component(c.id))))))
		if s.Floor.Texture != c.floor || (s.DoorLamp != nil) != c.doorLamp {
			t.Errorf("%s has the floor %s and the door lamp %v", c.id, s.Floor.Texture, s.DoorLamp)
		}
	}
}

func TestFrameFacesItsViewer(t *testing.T) {
	frame := style.Frame{Width: 3, Height: 2.5, Depth: 1.5}
	var faces []geom.Triangle
	canvas := func(_ mesh.Material, p mesh.Polygon) {
		c := p.Corners()
		faces = append(faces, geom.Triangle{c[0], c[1], c[2]}, geom.Triangle{c[0], c[2], c[3]})
	}
	style.Plain.DrawFrame(canvas, frame)
	style.Plain.DrawThreshold(canvas, frame)
	for _, eye := range []geom.Vec3{{0, -0.7, 1}, {0.3, -3, 1}, {4, -2, 1}, {0, -2, 4}} {
		for _, target := range faces {
			ray, nearest := geom.Ray{Origin: eye, Direction: target.Center().Sub(eye)}, geom.Crossing{Distance: 2}
			for _, face := range faces {
				if c, ok := face.Cross(&ray); ok && c.Distance < nearest.Distance {
					nearest = c
				}
			}
			if at := ray.At(nearest.Distance); !nearest.Front && at[2] > 0 {
				t.Fatalf("from %v the back of a face shows at %v", eye, at)
			}
		}
	}
}

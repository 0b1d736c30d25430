package mesh_test

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/res"
)

func square(x, y, side float64) mesh.Outline {
	return mesh.Outline{{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}}
}

func TestTrianglesCoverTheOutline(t *testing.T) {
	corpus.Property(t, func(t *rapid.T) {
		outline := make(mesh.Outline, rapid.IntRange(5, 40).Draw(t, "corners"))
		for i := range outline {
			outline[i] = geom.Toward(360 * float64(i) / float64(len(outline))).Mul(float64(rapid.IntRange(3, 30).Draw(t, "radius")))
		}
		hole, vertex := mesh.Outline{{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}, mesh.Outline{{1.5, 0.1}}
		triangles, err := mesh.Triangulate(outline, hole, vertex)
		if err != nil {
			t.Fatal(err)
		}
		area := 0.0
		for _, triangle := range triangles {
			area += triangle.Area()
			if c := triangle.Center(); triangle.Normal()[2] < 0.99 || !outline.Contains(c) || hole.Contains(c) {
				t.Fatalf("%v faces down or lies outside", triangle)
			}
		}
		// Euler's formula, for one hole and one vertex inside.
		if want := len(outline) + 4 + 2; len(triangles) != want || math.Abs(area-outline.Area()+4) > 1e-6 {
			t.Fatalf("%d triangles cover %g, want %d and %g", len(triangles), area, want, outline.Area()-4)
		}
	})
}

func TestTangledOutline(t *testing.T) {
	bowTie := mesh.Outline{{0, 0}, {4, 4}, {4, 0}, {0, 4}}
	if _, err := mesh.Triangulate(bowTie); !errors.Is(err, mesh.ErrTangled) {
		t.Errorf("got %v", err)
	}
	if distance, at := bowTie.Narrowest(); distance != 0 || at != (geom.Vec3{2, 2}) {
		t.Errorf("narrowest: %g at %v", distance, at)
	}
}

func TestSubtractKeepsCoordinates(t *testing.T) {
	wall := mesh.PolygonOf(square(0, 0, 4)...)
	for i := range wall {
		wall[i].UV, wall[i].LightmapUV = wall[i].Position.Vec2().Mul(2), wall[i].Position.Vec2().Mul(0.25)
	}
	hole := mesh.BoxVolume(geom.Box{Min: geom.Vec3{-0.5, -1, -1}, Max: geom.Vec3{0.5, 1, 1}}, geom.Placement{Position: geom.Vec3{2, 2}, Rotation: 30})
	area := 0.0
	for _, part := range mesh.Subtract(wall, hole) {
		area += part.Area()
		for _, v := range part {
			if at := v.Position.Vec2(); v.UV.Sub(at.Mul(2)).Len() > 1e-9 || v.LightmapUV.Sub(at.Mul(0.25)).Len() > 1e-9 {
				t.Errorf("%+v has slipped", v)
			}
		}
	}
	if math.Abs(area-14) > 1e-9 {
		t.Errorf("%g square metres are left, want 14", area)
	}
	if parts := mesh.Subtract(mesh.PolygonOf(square(2.9, 2.9, 4)...), hole); len(parts) != 1 {
		t.Errorf("a polygon beside the volume became %d", len(parts))
	}
}

func TestLargeMeshIsSplit(t *testing.T) {
	var b mesh.Builder
	const squares = 17000
	for i := range squares {
		b.Add(mesh.Material{Texture: "tile"}, mesh.PolygonOf(square(float64(i%200), float64(i/200), 1)...))
	}
	model, err := mdl.New(mdl.Spec{Name: "large", Game: res.K1, Meshes: b.Meshes()})
	if err != nil {
		t.Fatal(err)
	}
	meshes, area := 0, 0.0
	for m := range model.Meshes() {
		meshes++
		for i := range m.FaceCount {
			area += m.Triangle(i).Area()
		}
	}
	if meshes != 2 || area != squares {
		t.Errorf("%d meshes cover %g", meshes, area)
	}
}

func TestStitchAndLink(t *testing.T) {
	var w mesh.Walkmesh
	w.Add(bwm.Stone, square(0, 0, 4)...)
	w.Add(bwm.Stone, square(4, 1, 1)...)
	w.Add(bwm.Stone, square(4, 2.5, 1)...)
	m := w.Mesh()
	mesh.Stitch(m)
	if loops := m.Perimeter(); len(loops) != 1 || m.Length(loops[0]) != 20 {
		t.Fatalf("the perimeter is %v", loops)
	}
	want := geom.Segment{A: geom.Vec3{1, 0}, B: geom.Vec3{3, 0}}
	length := mesh.Link(m, geom.Segment{A: geom.Vec3{3, 0.05}, B: geom.Vec3{1, 0.05}}, 0.1, 20)
	if runs := m.Runs(); length != 2 || len(runs) != 1 || runs[0].Link != 20 || m.Span(runs[0].Edges) != want {
		t.Errorf("linked %g m: %v", length, runs)
	}
}

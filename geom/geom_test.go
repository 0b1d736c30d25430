package geom_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
)

var (
	points = rapid.Custom(func(t *rapid.T) geom.Vec3 {
		number := rapid.Float64Range(-100, 100)
		return geom.Vec3{number.Draw(t, "x"), number.Draw(t, "y"), number.Draw(t, "z")}
	})
	placements = rapid.Custom(func(t *rapid.T) geom.Placement {
		return geom.Placement{
			Position: points.Draw(t, "position"), Rotation: rapid.Float64Range(-1200, 1200).Draw(t, "rotation"),
			FlipX: rapid.Bool().Draw(t, "x"), FlipY: rapid.Bool().Draw(t, "y"),
		}
	})
)

func TestPlacementMirrorsThenTurnsThenMoves(t *testing.T) {
	for _, test := range []struct {
		placement geom.Placement
		point     geom.Vec3
		heading   float64
	}{
		{geom.Placement{}, geom.Vec3{1, 2, 3}, 30},
		{geom.Placement{Rotation: 90}, geom.Vec3{-2, 1, 3}, 120},
		{geom.Placement{Rotation: -450}, geom.Vec3{2, -1, 3}, 300},
		{geom.Placement{FlipX: true}, geom.Vec3{-1, 2, 3}, 150},
		{geom.Placement{FlipY: true}, geom.Vec3{1, -2, 3}, 330},
		{geom.Placement{FlipX: true, FlipY: true}, geom.Vec3{-1, -2, 3}, 210},
		{geom.Placement{FlipX: true, Rotation: 90, Position: geom.Vec3{10, 20, 30}}, geom.Vec3{8, 19, 33}, 240},
	} {
		if got := test.placement.Point(geom.Vec3{1, 2, 3}); got != test.point {
			t.Errorf("%+v puts the point at %v, want %v", test.placement, got, test.point)
		}
		if got := test.placement.Heading(30); got != test.heading {
			t.Errorf("%+v gives heading %v, want %v", test.placement, got, test.heading)
		}
	}
}

func TestPlacementsComposeAndInvert(t *testing.T) {
	corpus.Property(t, func(t *rapid.T) {
		a, b, v := placements.Draw(t, "a"), placements.Draw(t, "b"), points.Draw(t, "v")
		if d := geom.Distance(a.Then(b).Point(v), b.Point(a.Point(v))); d > 1e-8 {
			t.Errorf("Then is off by %g", d)
		}
		if d := geom.Distance(a.Inverse().Point(a.Point(v)), v); d > 1e-8 {
			t.Errorf("Inverse is off by %g", d)
		}
		if d := geom.Distance(geom.Toward(a.Heading(25)), a.Frame().Direction(geom.Toward(25))); d > 1e-8 {
			t.Errorf("Heading and Direction differ by %g", d)
		}
	})
}

func TestNoMinusZero(t *testing.T) {
	if math.Signbit(geom.Round(-1e-9, 3)) || math.Signbit(geom.Wrap(-360)) {
		t.Error("a minus zero would be written to files as -0")
	}
}

func TestTriangle(t *testing.T) {
	ramp := geom.Triangle{{0, 0, 0}, {4, 0, 2}, {0, 4, 0}}
	if z, ok := ramp.HeightAt(geom.Vec3{1, 1, 99}); !ok || z != 0.5 {
		t.Errorf("height %v, %v; want 0.5", z, ok)
	}
	if _, ok := ramp.HeightAt(geom.Vec3{3, 3, 0}); ok {
		t.Error("a point outside has a height")
	}
	down := geom.Ray{Origin: geom.Vec3{1, 2, 3}, Direction: geom.Vec3{0, 0, -1}}
	if got, ok := ramp.Cross(&down); !ok || got != (geom.Crossing{Distance: 2.5, U: 0.25, V: 0.5, Front: true}) {
		t.Errorf("crossing %+v, %v", got, ok)
	}
}

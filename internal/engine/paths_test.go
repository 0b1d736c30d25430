package engine_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/engine"
)

func TestIsSafe(t *testing.T) {
	for p, want := range map[geom.Vec3]bool{
		{0, -260.9}: true, {0, -261}: false, {-352.9, 0}: true, {-353, 0}: false,
		{-150.9, -150.9}: true, {-151, -150}: false, {-2000, 1300}: true,
		{0, -260.999999999}: false, // the file holds a float32
	} {
		if engine.IsSafe(p) != want {
			t.Errorf("IsSafe(%v) is not %v", p, want)
		}
	}
}

func TestShift(t *testing.T) {
	for name, c := range map[string]struct {
		points         []geom.Vec3
		previous, want geom.Vec2
	}{
		"no points":            {},
		"safe":                 {points: []geom.Vec3{{-300, 0}, {0, -250}}},
		"too far south":        {points: []geom.Vec3{{20, -280}, {30, 0}}, want: geom.Vec2{0, 300}},
		"too far south-west":   {points: []geom.Vec3{{-410, -80}, {0, 0}}, want: geom.Vec2{500, 100}},
		"the last suffices":    {points: []geom.Vec3{{-610, -180}}, previous: geom.Vec2{500, 100}, want: geom.Vec2{500, 100}},
		"the last is kept":     {points: []geom.Vec3{{0, 0}}, previous: geom.Vec2{500, 100}, want: geom.Vec2{500, 100}},
		"the last falls short": {points: []geom.Vec3{{-710, -280}}, previous: geom.Vec2{500, 100}, want: geom.Vec2{800, 300}},
	} {
		if got := engine.Shift(c.points, c.previous); got != c.want {
			t.Errorf("%s: the shift is %v, not %v", name, got, c.want)
		}
	}
}

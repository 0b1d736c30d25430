package object

import (
	"cmp"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
)

// The radius of a lamp, in metres.
const (
	MinRadius   = 0.5
	UsualRadius = 8
	MaxRadius   = 100
)

// Light returns a lamp's colour in sRGB and its radius, within their limits.
func (o Object) Light() (color geom.Vec3, radius float64) {
	for k, c := range cmp.Or(o.Color, &gamefile.Color{1, 1, 1}) {
		color[k] = max(0, min(c, 1))
	}
	return color, max(MinRadius, min(cmp.Or(o.Radius, UsualRadius), MaxRadius))
}

// LampPower returns what a white lamp gives to a surface that faces it from 1 m,
// where 1 is full brightness.
func LampPower(radius float64) float64 {
	const core = 0.28 // the share of its radius at which it gives just 1
	return core * radius * core * radius
}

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

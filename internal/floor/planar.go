package floor

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// Walking is geometry in plan: the functions here ignore height. Those that the
// inner loops call take pointers, as arrays are not passed in registers.

// epsilon is a length too small to matter, yet far above rounding errors.
const epsilon = 1e-4

// rounding is a length above the rounding errors of float64 in the largest area.
const rounding = 1e-7

// side is [geom.Side] for the inner loops.
func side(a, b, p *geom.Vec3) float64 {
	return float64((b[0]-a[0])*(p[1]-a[1])) - float64((b[1]-a[1])*(p[0]-a[0]))
}

func distance(a, b geom.Vec3) float64 {
	x, y := a[0]-b[0], a[1]-b[1]
	return math.Sqrt(x*x + y*y)
}

func length(s geom.Segment) float64 { return distance(s.A, s.B) }

// direction returns the level unit vector from a to b.
func direction(a, b geom.Vec3) geom.Vec3 {
	x, y := b[0]-a[0], b[1]-a[1]
	if length := math.Sqrt(x*x + y*y); length > 0 {
		return geom.Vec3{x / length, y / length, 0}
	}
	return geom.Vec3{}
}

// lengthened returns a segment that reaches farther by some metres at each end.
func lengthened(s geom.Segment, by float64) geom.Segment {
	step := direction(s.A, s.B).Mul(by)
	return geom.Segment{A: s.A.Sub(step), B: s.B.Add(step)}
}

// inward returns the level unit vector from an edge into its face.
func inward(edge geom.Segment) geom.Vec3 {
	d := direction(edge.A, edge.B)
	return geom.Vec3{-d[1], d[0], 0}
}

// nearestShare returns how far from a to b, as 0 to 1, the point nearest to p is.
func nearestShare(a, b, p *geom.Vec3) float64 {
	x, y := b[0]-a[0], b[1]-a[1]
	along := (p[0]-a[0])*x + (p[1]-a[1])*y
	if along <= 0 {
		return 0
	}
	if whole := x*x + y*y; along < whole {
		return along / whole
	}
	return 1
}

// nearest returns the point of s that is nearest to p.
func nearest(s geom.Segment, p geom.Vec3) geom.Vec3 { return s.At(nearestShare(&s.A, &s.B, &p)) }

// squaredTo returns the square of the distance from p to the segment from a to b.
func squaredTo(a, b, p *geom.Vec3) float64 {
	t := nearestShare(a, b, p)
	x, y := a[0]+t*(b[0]-a[0])-p[0], a[1]+t*(b[1]-a[1])-p[1]
	return x*x + y*y
}

// within reports whether the segments from a to b and from c to d come nearer than limit.
func within(a, b, c, d *geom.Vec3, limit float64) bool {
	for k := range 2 {
		low, high := c[k], d[k]
		if low > high {
			low, high = high, low
		}
		if a[k] > high+limit && b[k] > high+limit || a[k] < low-limit && b[k] < low-limit {
			return false
		}
	}
	limit *= limit
	if squaredTo(a, b, c) < limit {
		return true
	}
	if c[0] == d[0] && c[1] == d[1] {
		return false
	}
	return side(a, b, c)*side(a, b, d) < 0 && side(c, d, a)*side(c, d, b) < 0 ||
		squaredTo(a, b, d) < limit || squaredTo(c, d, a) < limit || squaredTo(c, d, b) < limit
}

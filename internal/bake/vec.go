package bake

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// A vec is a point, a direction or a linear colour. Unlike a [geom.Vec3], which
// is an array, the compiler keeps it in registers.
type vec struct{ x, y, z float32 }

func toVec(v geom.Vec3) vec   { return vec{float32(v[0]), float32(v[1]), float32(v[2])} }
func (a vec) vec3() geom.Vec3 { return geom.Vec3{float64(a.x), float64(a.y), float64(a.z)} }

func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) mul(b vec) vec       { return vec{a.x * b.x, a.y * b.y, a.z * b.z} }
func (a vec) scale(s float32) vec { return vec{a.x * s, a.y * s, a.z * s} }
func (a vec) dot(b vec) float32   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length() float32     { return sqrt(a.dot(a)) }

// cross multiplies with 64 bits, which keeps the normal of a sliver right.
func (a vec) cross(b vec) vec {
	minor := func(p, q, r, s float32) float32 { return float32(float64(p)*float64(q) - float64(r)*float64(s)) }
	return vec{minor(a.y, b.z, a.z, b.y), minor(a.z, b.x, a.x, b.z), minor(a.x, b.y, a.y, b.x)}
}

// brightness weighs the channels alike, so that a blue lamp gets its share of rays.
func (a vec) brightness() float32 { return (a.x + a.y + a.z) * (1.0 / 3) }

// unit returns a at length 1, or the zero vector.
func (a vec) unit() vec { return a.scale(1 / sqrt(a.dot(a)+1e-30)) }

// clamped keeps each channel within what a lightmap can show.
func (a vec) clamped() vec {
	return vec{smaller(positive(a.x), 1), smaller(positive(a.y), 1), smaller(positive(a.z), 1)}
}

// tangents completes a unit vector to an orthonormal basis (Duff et al., 2017).
func (a vec) tangents() (s, t vec) {
	sign := float32(math.Copysign(1, float64(a.z)))
	k := -1 / (sign + a.z)
	xy := a.x * a.y * k
	return vec{1 + sign*a.x*a.x*k, sign * xy, -sign * a.x}, vec{xy, sign + a.y*a.y*k, -a.y}
}

// blend returns the point of a triangle that has the weights u and v on b and c.
func blend(a, b, c vec, u, v float32) vec {
	return a.scale(1 - u - v).add(b.scale(u)).add(c.scale(v))
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// ordered returns an integer that sorts as x does among numbers that are not
// negative, and is negative for the rest. The min and max of floats must look
// out for NaN, and are slower than those of integers.
func ordered(x float32) int32 { return int32(math.Float32bits(x)) }

// larger and smaller are max and min for numbers of which at most one is negative.
func larger(a, b float32) float32  { return math.Float32frombits(uint32(max(ordered(a), ordered(b)))) }
func smaller(a, b float32) float32 { return math.Float32frombits(uint32(min(ordered(a), ordered(b)))) }

func positive(x float32) float32 { return math.Float32frombits(uint32(max(ordered(x), 0))) }
func square(x float32) float32   { return x * x }

// circle has points evenly round the unit circle.
var circle = func() (points [1024]struct{ x, y float32 }) {
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / float64(len(points)))
		points[i].x, points[i].y = float32(cos), float32(sin)
	}
	return points
}()

// onDisc maps the unit square evenly onto the unit disc that s and t span.
func onDisc(s, t vec, u, v float32) vec {
	c, r := circle[int(v*float32(len(circle)))&(len(circle)-1)], sqrt(u)
	return s.scale(r * c.x).add(t.scale(r * c.y))
}

// A frame is a placement's matrix.
type frame struct {
	xx, xy, yx, yy float32
	origin         vec
}

func frameOf(p geom.Placement) frame {
	f := p.Frame()
	return frame{float32(f.X[0]), float32(f.X[1]), float32(f.Y[0]), float32(f.Y[1]), toVec(f.Origin)}
}

func (f *frame) direction(v vec) vec { return vec{f.xx*v.x + f.yx*v.y, f.xy*v.x + f.yy*v.y, v.z} }
func (f *frame) point(v vec) vec     { return f.direction(v).add(f.origin) }

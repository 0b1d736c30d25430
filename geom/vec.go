// Package geom has the geometry that all other packages share: one placement
// type, boxes, segments, triangles and rays.
//
// Space is the game's: metres, X right, Y forward, Z up. Angles are degrees,
// counter-clockwise from +X as seen from above.
//
// Much here is spelled out by coordinate, since the compiler keeps numbers in
// registers but not arrays. That is several times faster than a chain of methods.
package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Vec3 is a point or a direction in space.
type Vec3 = mgl64.Vec3

// Vec2 is a point or a direction in plan.
type Vec2 = mgl64.Vec2

// Reach is the largest coordinate that is taken as real. Beyond it the game's
// 32-bit numbers cannot tell centimetres apart.
const Reach = 100_000

// InReach reports whether every coordinate of p is a number within [Reach].
func InReach(p Vec3) bool {
	return math.Abs(p[0]) <= Reach && math.Abs(p[1]) <= Reach && math.Abs(p[2]) <= Reach
}

// From32 widens a vector as files store it.
func From32(v [3]float32) Vec3 { return Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// To32 rounds a vector to the form that files store.
func To32(v Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }

// Distance returns how far apart two points are.
func Distance(a, b Vec3) float64 { return length(a[0]-b[0], a[1]-b[1], a[2]-b[2]) }

func length(x, y, z float64) float64 { return math.Sqrt(x*x + y*y + z*z) }

// Flat returns v without its height.
func Flat(v Vec3) Vec3 { return Vec3{v[0], v[1], 0} }

// Unit returns v at length 1, or the zero vector if it has no length.
func Unit(v Vec3) Vec3 { return unit(v[0], v[1], v[2]) }

func unit(x, y, z float64) Vec3 {
	size := length(x, y, z)
	if size == 0 {
		return Vec3{}
	}
	scale := 1 / size
	return Vec3{x * scale, y * scale, z * scale}
}

// Lerp returns the point that lies the fraction t of the way from a to b.
func Lerp(a, b Vec3, t float64) Vec3 { return lerp(&a, &b, t) }

func lerp(a, b *Vec3, t float64) Vec3 {
	return Vec3{a[0] + (b[0]-a[0])*t, a[1] + (b[1]-a[1])*t, a[2] + (b[2]-a[2])*t}
}

// Side returns twice the area of the triangle a, b, p in plan: positive when p
// lies to the left of the line from a to b, negative to the right.
func Side(a, b, p Vec3) float64 {
	return float64((b[0]-a[0])*(p[1]-a[1])) - float64((b[1]-a[1])*(p[0]-a[0]))
}

// Round returns x rounded to a number of decimals, and never minus zero.
func Round(x float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(x*scale)/scale + 0
}

// RoundVec applies [Round] to each coordinate.
func RoundVec(v Vec3, decimals int) Vec3 {
	return Vec3{Round(v[0], decimals), Round(v[1], decimals), Round(v[2], decimals)}
}

// Heading returns the direction of v in plan, from 0 up to 360.
func Heading(v Vec3) float64 { return Wrap(mgl64.RadToDeg(math.Atan2(v[1], v[0]))) }

// Toward returns the level unit vector with this heading. It is exact at right
// angles, and rounded so that processors do not differ in the last bit.
func Toward(heading float64) Vec3 {
	sin, cos := math.Sincos(mgl64.DegToRad(Wrap(heading)))
	return Vec3{Round(cos, 12), Round(sin, 12), 0}
}

// Wrap reduces an angle to the range from 0 up to 360.
func Wrap(degrees float64) float64 {
	if 0 <= degrees && degrees < 360 {
		return degrees + 0
	}
	if degrees = math.Mod(degrees, 360); degrees < 0 {
		degrees = math.Mod(degrees+360, 360)
	}
	return degrees + 0
}

// Turn returns the shorter turn from one heading to another, from -180 up to 180.
func Turn(from, to float64) float64 { return Wrap(to-from+180) - 180 }

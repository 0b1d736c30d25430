// Package engine holds the limits of the games' own code, which a module must
// keep or crash the game. docs/engine.md says where each comes from.
package engine

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// IsSafe reports whether a path point may lie at p. The path search hashes a
// point with a signed remainder, so one that lies far south-west gets a negative
// slot, and the game writes before its table.
func IsSafe(p geom.Vec3) bool {
	x, y := math.Trunc(float64(float32(p[0]))), math.Trunc(float64(float32(p[1])))
	return 17*x+23*y+6000 >= 0
}

// AreSafe reports whether path points may lie at all of these, once shifted.
func AreSafe(points []geom.Vec3, shift geom.Vec2) bool {
	return !slices.ContainsFunc(points, func(p geom.Vec3) bool { return !IsSafe(p.Add(shift.Vec3(0))) })
}

// ShiftUnit is the length, in metres, of which a shift is a multiple.
const ShiftUnit = 100

// Shift returns the step by which an area with these path points has to move.
// That is previous while it suffices. A new one takes every point north-east of
// the origin, so the area can grow by 150 m before it has to move again.
func Shift(points []geom.Vec3, previous geom.Vec2) (shift geom.Vec2) {
	if AreSafe(points, previous) {
		return previous
	}
	for axis, least := range geom.BoxOf(points...).Min.Vec2() {
		if least < 0 {
			shift[axis] = math.Ceil(-least/ShiftUnit) * ShiftUnit
		}
	}
	return shift
}

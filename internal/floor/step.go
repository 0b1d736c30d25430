package floor

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

const (
	// stride is the longest move between two looks at the walls. A body is at
	// least as wide, so none is stepped over.
	stride = 0.1
	// longestStep is where a step is cut short.
	longestStep = 1000
	// pushes is how often a walker is pushed out of walls before it counts as wedged.
	pushes = 4
	// penetration is how far a walker may sink into a wall.
	penetration = 0.005
)

// Step returns where a walker of a radius ends who tries to move by delta, in
// plan. It follows slopes, passes links, slides along walls, and stops at a gap
// that is too narrow. At an edge without a wall it stops dead, as in the engine.
func (f *Floor) Step(from Spot, delta geom.Vec3, radius float64) Spot {
	way := distance(geom.Vec3{}, delta)
	if !(way > 0) || math.IsInf(way, 0) {
		return from
	}
	radius = max(radius, stride+2*penetration)
	strides := math.Ceil(min(way, longestStep) / stride)
	move := geom.Flat(delta).Mul(min(way, longestStep) / way / strides)
	_, clearance := f.rooms[from.Row].contact(from.At, radius)
	for range int(strides) {
		next, _ := f.trace(from, from.At.Add(move))
		// The next room's walls can be upon the walker all at once.
		if _, entering := f.rooms[next.Row].contact(next.At, radius); next.Row != from.Row && entering < min(clearance, radius-penetration)-stride {
			break
		}
		next, nextClearance := f.pushOut(next, radius)
		// One who starts too near a wall may go wherever it gets no worse.
		if nextClearance < min(clearance-epsilon, radius-penetration) {
			break
		}
		from, clearance = next, nextClearance
	}
	return from
}

// pushOut moves a walker out of the walls, and returns the clearance that it then has.
func (f *Floor) pushOut(spot Spot, radius float64) (Spot, float64) {
	wall, clearance := f.rooms[spot.Row].contact(spot.At, radius)
	for i := 0; i < pushes && clearance < radius-epsilon; i++ {
		away := direction(wall, spot.At)
		if clearance < epsilon/2 {
			away = direction(spot.At, f.rooms[spot.Row].middleOf(spot.Face).At)
		}
		spot, _ = f.trace(spot, spot.At.Add(away.Mul(radius-clearance)))
		wall, clearance = f.rooms[spot.Row].contact(spot.At, radius)
	}
	return spot, clearance
}

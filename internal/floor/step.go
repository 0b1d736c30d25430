package floor

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

const (
	// stride is the longest move between two looks at the walls.
	stride = 0.1
	// longestStep is where a step is cut short.
	longestStep = 1000
	// pushes is how often a walker is pushed out of walls before it counts as wedged.
	pushes = 4
	// squeeze is how far a walker may sink into a wall.
	squeeze = 0.005
)

// Step returns where a walker of a radius ends who tries to move by delta, in
// plan. It follows slopes, passes links, slides along walls, and stops at a gap
// that is too narrow.
func (f *Floor) Step(from Spot, delta geom.Vec3, radius float64) Spot {
	way := distance(geom.Vec3{}, delta)
	if !(way > 0) || math.IsInf(way, 0) {
		return from
	}
	p := f.probe()
	defer p.done()
	radius = max(radius, 2*squeeze)
	strides := math.Ceil(min(way, longestStep) / stride)
	move := geom.Flat(delta).Mul(min(way, longestStep) / way / strides)
	_, clearance := p.nearestWall(from, radius)
	for range int(strides) {
		next, nextClearance := p.pushOut(f.slide(from, move), radius)
		// One who starts too near a wall may go wherever it gets no worse.
		if nextClearance < min(clearance-hair, radius-squeeze) {
			break
		}
		from, clearance = next, nextClearance
	}
	return from
}

// slide moves a point, and spends what a wall cuts off on going along that wall.
func (f *Floor) slide(from Spot, move geom.Vec3) Spot {
	goal := from.At.Add(move)
	end, wall := f.trace(from, goal)
	if wall != noWall {
		edge := f.rooms[end.Row].Edge(wall)
		in := inward(edge)
		end, _ = f.trace(end, goal.Add(in.Mul(hair+in.Dot(edge.A.Sub(goal)))))
	}
	return end
}

// pushOut moves a walker out of the walls, and returns the clearance that it then has.
func (p *probe) pushOut(spot Spot, radius float64) (Spot, float64) {
	wall, clearance := p.nearestWall(spot, radius)
	for i := 0; i < pushes && clearance < radius-hair; i++ {
		away := direction(wall, spot.At)
		if clearance < hair/2 {
			away = direction(spot.At, p.rooms[spot.Row].middleOf(spot.Face).At)
		}
		spot, _ = p.trace(spot, spot.At.Add(away.Mul(radius-clearance)))
		wall, clearance = p.nearestWall(spot, radius)
	}
	return spot, clearance
}

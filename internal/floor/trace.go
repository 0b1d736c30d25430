package floor

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// noWall is what a walk returns in place of an edge when nothing stopped it.
const noWall = -1

// mostCrossings bounds the links that one straight walk passes.
const mostCrossings = 64

// trace walks straight from a spot towards a point, through links. It returns
// where it ends and the edge, of that spot's room, that stopped it.
func (f *Floor) trace(from Spot, to geom.Vec3) (end Spot, wall int) {
	for range mostCrossings {
		r := &f.rooms[from.Row]
		if end, wall = r.trace(from, to, nil); wall == noWall {
			break
		}
		next, ok := f.across(r, wall, end.At)
		if !ok {
			break
		}
		if distance(end.At, to) <= distance(end.At, next.At) {
			return next, noWall // the goal lies in the gap between the rooms
		}
		from = next
	}
	return end, wall
}

// trace walks straight within the room, and stops at any outer edge. It adds
// the faces on its way to passed, unless that is nil.
func (r *room) trace(from Spot, to geom.Vec3, passed *[]int) (end Spot, wall int) {
	neighbours := r.neighbours()
	// From strictly inside its face, a line has exactly one edge to leave by.
	start := r.justInside(&from)
	x, y := to[0]-start[0], to[1]-start[1]
	face := from.Face
	for range min(r.Walkable, mostFaces) {
		if passed != nil {
			*passed = append(*passed, face)
		}
		// Going by the side that each vertex is on gives neighbours the same
		// answer, so no line slips through a vertex or sticks in a sliver.
		v := &r.Faces[face].Vertices
		corners := [4]*geom.Vec3{&r.Vertices[v[0]], &r.Vertices[v[1]], &r.Vertices[v[2]], &r.Vertices[v[0]]}
		k, right, left := 0, side(&start, &to, corners[0]), 0.0
		for ; k < 3; k, right = k+1, left {
			if left = side(&start, &to, corners[k+1]); right < 0 && left >= 0 {
				break
			}
		}
		if k == 3 {
			break
		}
		t, a, b := right/(right-left), corners[k], corners[k+1]
		if (a[0]+t*(b[0]-a[0])-to[0])*x+(a[1]+t*(b[1]-a[1])-to[1])*y >= 0 {
			return r.spotIn(face, to), noWall
		}
		edge := 3*face + k
		if neighbours[edge] == bwm.Open {
			return r.spotOn(edge, t), edge
		}
		face = neighbours[edge] / 3
	}
	return from, noWall // there is no way to go, or no end to it
}

// Sees reports whether the straight line from one spot to another stays on the floor.
func (f *Floor) Sees(from, to Spot) bool {
	end, wall := f.trace(from, to.At)
	return wall == noWall && distance(end.At, to.At) <= farthestProbe &&
		math.Abs(end.At[2]-to.At[2]) <= stepHeight
}

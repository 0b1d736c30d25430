package floor

import (
	"iter"
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// The engine sweeps a walker's body, a circle in plan, against the edges of the
// unwalkable faces of the room that its centre is in. It skips a face that lies
// wholly below the feet or above the head. An edge of the floor that has no such
// face along it stops only the centre.

const (
	// Height is how far above the floor an unwalkable face still stops a person:
	// a player's height in appearance.2da, and the engine's margin.
	Height = 1.6 + heightMargin
	// heightMargin is also how far below the floor it does.
	heightMargin = 0.1
	// wallSlack is how far a wall may stand from an edge of the floor and count as on it.
	wallSlack = 0.03
)

// A wall is an edge of an unwalkable face, with the heights that the face spans.
type wall struct {
	geom.Segment
	low, high float64
}

// stops reports whether the wall is in the way of one who stands at some height in a range.
func (w *wall) stops(lowest, highest float64) bool {
	return w.low <= highest+Height && w.high >= lowest-heightMargin
}

// bodyBox returns the box that a body sweeps while its feet stay in a box.
func bodyBox(feet geom.Box, radius float64) geom.Box {
	return geom.Box{Min: feet.Min.Sub(geom.Vec3{radius, radius, heightMargin}), Max: feet.Max.Add(geom.Vec3{radius, radius, Height})}
}

// feetBox returns the box of the places on a floor at which a wall touches a body.
func (w *wall) feetBox(radius float64) geom.Box {
	box := geom.BoxOf(w.A, w.B).Grown(radius)
	box.Min[2], box.Max[2] = w.low-Height, w.high+heightMargin
	return box
}

// wallsOf yields the edges of an unwalkable face that have a length in plan.
func wallsOf(mesh *bwm.Mesh, face int) iter.Seq[wall] {
	return func(yield func(wall) bool) {
		if !mesh.Faces[face].Material.Solid() {
			return
		}
		t := mesh.Triangle(face)
		low, high := min(t[0][2], t[1][2], t[2][2]), max(t[0][2], t[1][2], t[2][2])
		for k := range 3 {
			if edge := t.Edge(k); length(edge) > epsilon && !yield(wall{edge, low, high}) {
				return
			}
		}
	}
}

// wallsIn yields the walls of the faces whose boxes touch a box.
func (r *room) wallsIn(box geom.Box) iter.Seq[wall] {
	r.wallOnce.Do(func() {
		r.wallBoxes = make([]geom.Box, len(r.Faces)-r.Walkable)
		for i := range r.wallBoxes {
			r.wallBoxes[i] = r.Triangle(r.Walkable + i).Box()
		}
		if len(r.wallBoxes) > 4*fewFaces {
			r.wallIndex = bvh.New(r.wallBoxes)
		}
	})
	return func(yield func(wall) bool) {
		try := func(i int) bool {
			for w := range wallsOf(r.Mesh, r.Walkable+i) {
				if !yield(w) {
					return false
				}
			}
			return true
		}
		if r.wallIndex != nil {
			r.wallIndex.Touching(box)(try)
			return
		}
		for i := range r.wallBoxes {
			if r.wallBoxes[i].Touches(&box) && !try(i) {
				return
			}
		}
	}
}

// contact returns the nearest point of a wall that a body at p would touch, and
// its distance, or radius if it touches none.
func (r *room) contact(p geom.Vec3, radius float64) (at geom.Vec3, least float64) {
	least = radius
	for w := range r.wallsIn(bodyBox(geom.BoxOf(p), radius)) {
		if q := nearest(w.Segment, p); distance(q, p) < least {
			at, least = q, distance(q, p)
		}
	}
	return at, least
}

// Fits reports whether a body has room at a spot.
func (f *Floor) Fits(spot Spot, radius float64) bool {
	_, clearance := f.rooms[spot.Row].contact(spot.At, radius)
	return clearance >= radius-penetration
}

// covers reports whether a segment lies along all of another, in plan.
func covers(s, other geom.Segment) bool {
	return max(squaredTo(&s.A, &s.B, &other.A), squaredTo(&s.A, &s.B, &other.B)) <= wallSlack*wallSlack
}

// IsWalled reports whether an edge of a row's floor has an unwalkable face along it.
func (f *Floor) IsWalled(row, edge int) bool { return f.rooms[row].isWalled(f.rooms[row].Edge(edge)) }

// isWalled reports whether an edge of the floor has a wall along it.
func (r *room) isWalled(edge geom.Segment) bool {
	for w := range r.wallsIn(bodyBox(geom.BoxOf(edge.A, edge.B), wallSlack)) {
		if covers(w.Segment, edge) {
			return true
		}
	}
	return false
}

// standsOnFloor reports whether more than an end of a wall is over the floor.
func (r *room) standsOnFloor(w *wall) bool {
	inner := *w
	if inner.Segment = lengthened(w.Segment, -wallSlack); length(w.Segment) > 2*wallSlack {
		for range r.facesUnder(&inner) {
			return true
		}
	}
	return false
}

// facesUnder yields the faces of the floor on which a wall is in the way.
func (r *room) facesUnder(w *wall) iter.Seq[int] {
	return func(yield func(int) bool) {
		for face := range r.faceIndex().Touching(w.feetBox(epsilon)) {
			if part, ok := r.partIn(face, w.Segment, 0, 1); ok {
				a, b := r.spotIn(face, part.A).At[2], r.spotIn(face, part.B).At[2]
				if w.stops(min(a, b), max(a, b)) && !yield(face) {
					return
				}
			}
		}
	}
}

// partIn returns what lies in a face of a line, between two shares of the
// segment that defines it. It is Cyrus-Beck clipping.
func (r *room) partIn(face int, s geom.Segment, from, to float64) (geom.Segment, bool) {
	t := r.Triangle(face)
	for k := range 3 {
		margin := rounding * distance(t[k], t[(k+1)%3])
		start, end := side(&t[k], &t[(k+1)%3], &s.A)+margin, side(&t[k], &t[(k+1)%3], &s.B)+margin
		switch {
		case start < end:
			from = max(from, start/(start-end))
		case start > end:
			to = min(to, start/(start-end))
		case start < 0:
			return geom.Segment{}, false
		}
	}
	return geom.Segment{A: s.At(from), B: s.At(to)}, from < to && !math.IsInf(to-from, 0)
}

package extract

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/format/bwm"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/kit"
)

// seamGap is how far apart the floors of two linked rooms may be.
const seamGap = 0.5

// A doorway is a run of a room's outer edges that lead to one row of the layout.
type doorway struct {
	bwm.Run
	room      *room
	index     int       // among the room's doorways, and so among its hooks
	middle    geom.Vec3 // in the world
	direction geom.Vec3 // from end to end, with the floor on its left
	width     float64
	other     *doorway    // the neighbour's side of the seam, or nil
	door      *placedDoor // that stood in it, or nil
}

func doorwaysOf(r *room) []*doorway {
	var doorways []*doorway
	for _, whole := range r.mesh.Runs() {
		for _, edges := range withEnds(r.mesh, whole.Edges) {
			span := r.mesh.Span(edges)
			doorways = append(doorways, &doorway{
				Run: bwm.Run{Link: whole.Link, Edges: edges}, room: r, index: len(doorways),
				middle: r.mesh.Middle(edges), direction: geom.Unit(geom.Flat(span.B.Sub(span.A))), width: r.mesh.Length(edges),
			})
		}
	}
	return doorways
}

// withEnds returns a run as it is, unless it is a ring because one room lies all
// around the other. That has no way out, so it is cut in two at its outermost
// corners, which are the same from both sides.
func withEnds(mesh *bwm.Mesh, run []int) [][]int {
	if span := mesh.Span(run); span.A != span.B {
		return [][]int{run}
	}
	// Along an odd direction, so that the corners of a straight side do not tie.
	compare := func(a, b int) int { return cmp.Compare(mesh.Edge(a).A.Sub(mesh.Edge(b).A).Dot(geom.Toward(31)), 0) }
	start := slices.Index(run, slices.MinFunc(run, compare))
	run = slices.Concat(run[start:], run[:start])
	if cut := slices.Index(run, slices.MaxFunc(run, compare)); cut > 0 {
		return [][]int{run[:cut], run[cut:]}
	}
	return [][]int{run}
}

// outward returns the direction that leads out of the room.
func (d *doorway) outward() geom.Vec3 { return geom.Vec3{d.direction[1], -d.direction[0], 0} }

// distance returns how far p is from the nearest of the doorway's edges.
func (d *doorway) distance(p geom.Vec3) float64 { return d.room.mesh.Distance(d.Edges, p) }

// pairDoorways finds the two sides of each seam: doorways that name each other's
// rooms, and of which one has its middle on the other.
func (x *extraction) pairDoorways() {
	for _, r := range x.rooms {
		for _, d := range r.doorways {
			if other := x.answer(d); other != nil && x.answer(other) == d {
				d.other = other
			}
		}
	}
}

func (x *extraction) answer(d *doorway) *doorway {
	neighbour := x.roomAt(d.Link)
	if neighbour == nil || neighbour == d.room {
		return nil
	}
	var best *doorway
	for _, other := range neighbour.doorways {
		if other.Link == d.room.row && min(d.distance(other.middle), other.distance(d.middle)) < seamGap &&
			(best == nil || geom.Distance(d.middle, other.middle) < geom.Distance(d.middle, best.middle)) {
			best = other
		}
	}
	return best
}

// hook returns the doorway as a kit has it, but for its door.
func (d *doorway) hook() kit.Hook {
	hook := kit.Hook{
		Rotation: geom.Wrap(geom.Round(geom.Heading(d.direction), 4)),
		Edge:     d.Edges[0],
		Extra:    kit.HookExtra{Width: geom.Round(d.width, 4)},
	}
	hook.SetPosition(d.room.local(d.middle))
	if d.other != nil && d.room.row < d.other.room.row {
		step, skew := d.other.middle.Sub(d.middle), geom.Turn(geom.Heading(d.direction)+180, geom.Heading(d.other.direction))
		// With a margin, since a map's numbers are rounded.
		if step.Len() > 0.9*indoor.JoinDistance || math.Abs(skew) > 0.9*indoor.JoinAngle {
			hook.Extra.Meets = geom.RoundVec(step, decimals)
		}
	}
	return hook
}

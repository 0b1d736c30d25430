// Package floor treats the placed walkmeshes of an area as one walkable world.
//
// [Join] links rooms at their doorways, and gives the other doorways walls. A
// [Floor] then finds the ground under a point, walks as a creature does, tells what
// can be reached, and lays the paths that party members and enemies follow.
//
// All of it goes from face to face, through neighbours and links, as the engine
// does, so rooms that touch without a link stay apart. A body stops only at the
// unwalkable faces of the room that it is in. Floors that cross above
// each other never mix here. They do in the engine; package overlap finds them.
package floor

import (
	"iter"
	"math"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// Radius is half the width of a person, in metres.
const Radius = 0.35

// stepHeight is how far above a point its floor may be, and how far the floors
// on the two sides of a link may differ.
const stepHeight = 1.0

// A Floor is the walkable ground of an area. It is safe for concurrent use.
type Floor struct {
	rooms    []room
	index    bvh.Tree
	rows     []int // of the index's items
	faces    int   // walkable ones, in all rooms
	searches sync.Pool
}

// A Spot is a point on the floor. Get one from [Floor.Under] or [Floor.Standing].
type Spot struct {
	At   geom.Vec3
	Row  int // the room's row in the layout
	Face int // in that room's walkmesh
}

// New returns the floor of walkmeshes in world space, one for each layout row,
// with nil for a row that has none. They must not change afterwards.
func New(meshes []*bwm.Mesh) *Floor {
	f := &Floor{rooms: make([]room, len(meshes))}
	var boxes []geom.Box
	for row, mesh := range meshes {
		if mesh == nil {
			mesh = &bwm.Mesh{}
		}
		r := &f.rooms[row]
		r.Mesh, r.row, r.firstFace = mesh, row, f.faces
		f.faces += mesh.Walkable
		if mesh.Walkable > 0 {
			boxes, f.rows = append(boxes, mesh.Box().Grown(epsilon)), append(f.rows, row)
		}
	}
	f.index = bvh.New(boxes)
	return f
}

// Rows returns the number of layout rows.
func (f *Floor) Rows() int { return len(f.rooms) }

// Mesh returns the walkmesh of a row, which is empty if the row has none.
func (f *Floor) Mesh(row int) *bwm.Mesh { return f.rooms[row].Mesh }

// Ground yields the faces of a row that can be stood on: the walkable ones that
// face up.
func (f *Floor) Ground(row int) iter.Seq2[int, geom.Triangle] { return f.rooms[row].ground }

// Perimeter yields the outer edges of a row's floor, each with whether it has a link.
func (f *Floor) Perimeter(row int) iter.Seq2[geom.Segment, bool] {
	return func(yield func(geom.Segment, bool) bool) {
		r := &f.rooms[row]
		for edge, other := range r.neighbours() {
			if other == bwm.Open && !r.isRoof(edge/3) && !yield(r.Edge(edge), r.Link(edge) != bwm.NoLink) {
				return
			}
		}
	}
}

// Levels yields every spot of the floor straight above or below p.
func (f *Floor) Levels(p geom.Vec3) iter.Seq[Spot] {
	return func(yield func(Spot) bool) {
		for item := range f.index.Touching(geom.BoxOf(p).Column()) {
			for spot := range f.rooms[f.rows[item]].levels(p) {
				if !yield(spot) {
					return
				}
			}
		}
	}
}

// OtherRoomAt returns a row other than own whose floor is within a step of p.
func (f *Floor) OtherRoomAt(p geom.Vec3, own int) (int, bool) {
	for item := range f.index.Touching(geom.BoxOf(p).Column()) {
		if row := f.rows[item]; row != own {
			if _, ok := f.rooms[row].spotNear(p); ok {
				return row, true
			}
		}
	}
	return 0, false
}

// Under returns the spot that something at p stands on: the highest that is at
// most a step above p, or failing that the lowest.
func (f *Floor) Under(p geom.Vec3) (Spot, bool) {
	var best Spot
	least := math.Inf(1)
	for spot := range f.Levels(p) {
		drop := p[2] + stepHeight - spot.At[2]
		if drop < 0 {
			drop = 4*geom.Reach - drop
		}
		if drop < least {
			best, least = spot, drop
		}
	}
	return best, !math.IsInf(least, 1)
}

// linkProbes are the distances behind a linked edge at which the other room's
// floor is sought. They reach farther than the engine's, so that a gap shows
// once, as [Floor.Gap], and not as all the rooms behind it being out of reach.
var linkProbes = [...]float64{closedGap, 0.005, 0.03, 0.1, farthestProbe}

const farthestProbe = 0.2

// across returns the spot in the next room for one who leaves r at p, on one of
// its outer edges. It fails at a wall, and at a link with nothing behind it.
func (f *Floor) across(r *room, edge int, p geom.Vec3) (Spot, bool) {
	row := r.Link(edge)
	if row < 0 || row >= len(f.rooms) || row == r.row {
		return Spot{}, false
	}
	out := inward(r.Edge(edge)).Mul(-1)
	if spot, ok := f.rooms[row].spotAtDoor(p.Add(out.Mul(closedGap))); ok {
		return spot, true
	}
	for _, distance := range linkProbes {
		if spot, ok := f.rooms[row].spotNear(p.Add(out.Mul(distance))); ok {
			return spot, true
		}
	}
	return Spot{}, false
}

package floor

import (
	"iter"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// In a mesh far more tangled than any in the games, the work would grow with
// the square of its size. Past these bounds no more walls are found, so a walker
// counts as a point, which still never leaves the floor.
const (
	mostFaces = 2048    // in one search or one straight walk
	mostWork  = 1 << 21 // faces in all searches of one job
)

// A wallSearch finds the walls near a line by a breadth-first search over the faces. It holds
// the search's scratch space, so each goroutine needs its own.
type wallSearch struct {
	*Floor
	search uint32   // counts searches
	seen   []uint32 // for each face of the floor, the last search that met it
	todo   []faceRef
	work   int // faces searched in this job
	// skipsPlans says that the job asks too little of each room to be worth its wallPlan.
	skipsPlans bool
}

// A faceRef is a face or an edge of a room.
type faceRef struct{ row, index int }

// wallSearch takes one from the pool, to be given back with done.
func (f *Floor) wallSearch() *wallSearch {
	if p, ok := f.searches.Get().(*wallSearch); ok {
		p.work, p.skipsPlans = 0, false
		return p
	}
	return &wallSearch{Floor: f, seen: make([]uint32, f.faces)}
}

func (p *wallSearch) done() { p.searches.Put(p) }

func (p *wallSearch) visit(row, face int) {
	if seen := &p.seen[p.rooms[row].firstFace+face]; *seen != p.search {
		*seen, p.todo = p.search, append(p.todo, faceRef{row, face})
	}
}

// edgesNear yields the outer edges of the rooms that come within limit of the
// line from a spot to a point. The caller can go on into another room with visit.
func (p *wallSearch) edgesNear(from Spot, to geom.Vec3, limit float64) iter.Seq2[*room, int] {
	return func(yield func(*room, int) bool) {
		p.search++
		p.todo = p.todo[:0]
		p.visit(from.Row, from.Face)
		for next := 0; next < min(len(p.todo), mostFaces) && p.work < mostWork; next++ {
			p.work++
			r, face := &p.rooms[p.todo[next].row], p.todo[next].index
			neighbours, v := r.neighbours()[3*face:], &r.Faces[face].Vertices
			for k, end := range [3]int{v[1], v[2], v[0]} {
				other := neighbours[k]
				switch {
				case other != bwm.Open && p.seen[r.firstFace+other/3] == p.search:
				case !within(&r.Vertices[v[k]], &r.Vertices[end], &from.At, &to, limit):
				case other != bwm.Open:
					p.visit(r.row, other/3)
				case !yield(r, 3*face+k):
					return
				}
			}
		}
	}
}

// obstaclesNear yields the room's obstacles that come within limit of a line on its floor.
func (r *room) obstaclesNear(from, to geom.Vec3, limit float64) iter.Seq[geom.Segment] {
	return func(yield func(geom.Segment) bool) {
		plan, box := r.wallPlan(), geom.BoxOf(from, to)
		box.Min, box.Max = box.Min.Sub(geom.Vec3{limit, limit}), box.Max.Add(geom.Vec3{limit, limit})
		for i := range plan.index.Touching(box) {
			if w := &plan.obstacles[i]; within(&w.A, &w.B, &from, &to, limit) && !yield(w.Segment) {
				return
			}
		}
	}
}

// allWallsNear is obstaclesNear with the walls on the perimeter, and needs no wallPlan.
func (r *room) allWallsNear(from, to geom.Vec3, limit float64) iter.Seq[geom.Segment] {
	return func(yield func(geom.Segment) bool) {
		for w := range r.wallsIn(bodyBox(geom.BoxOf(from, to), limit)) {
			if within(&w.A, &w.B, &from, &to, limit) && !yield(w.Segment) {
				return
			}
		}
	}
}

// wallsNear is edgesNear for a path, which keeps clear of bare edges as well as
// of walls and obstacles. It goes on through links.
func (p *wallSearch) wallsNear(from Spot, to geom.Vec3, limit float64) iter.Seq[geom.Segment] {
	return func(yield func(geom.Segment) bool) {
		for r, edge := range p.edgesNear(from, to, limit) {
			s := r.Edge(edge)
			if r.Link(edge) != bwm.NoLink {
				// Its very ends can jut past the other room's.
				margin := min(0.5, 2*snapDistance/length(s))
				t := max(margin, min(1-margin, nearestShare(&s.A, &s.B, &from.At)))
				if next, ok := p.across(r, edge, s.At(t)); ok {
					p.visit(next.Row, next.Face)
					continue
				}
			}
			if !yield(s) {
				return
			}
		}
		if r := &p.rooms[from.Row]; p.skipsPlans {
			r.allWallsNear(from.At, to, limit)(yield)
		} else {
			r.obstaclesNear(from.At, to, limit)(yield)
		}
	}
}

// isClear reports whether a walker of a radius can go straight from one spot to another.
func (p *wallSearch) isClear(from, to Spot, radius float64) bool {
	return p.Sees(from, to) && !p.anyWall(from, to.At, radius)
}

// anyWall reports whether a wall comes within limit of the line from a spot to a point.
func (p *wallSearch) anyWall(from Spot, to geom.Vec3, limit float64) bool {
	for range p.wallsNear(from, to, limit) {
		return true
	}
	return false
}

// clearance returns the distance to the nearest wall, up to limit.
func (p *wallSearch) clearance(spot Spot, limit float64) float64 {
	least := limit
	for wall := range p.wallsNear(spot, spot.At, limit) {
		least = min(least, distance(nearest(wall, spot.At), spot.At))
	}
	return least
}

// Clearance returns how far a spot is from the nearest wall, up to limit.
func (f *Floor) Clearance(spot Spot, limit float64) float64 {
	p := f.wallSearch()
	defer p.done()
	return p.clearance(spot, limit)
}

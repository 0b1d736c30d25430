package floor

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

const (
	// pointSpacing is the least way between the points that are spread over a
	// room. Links in the games' own paths are 3 to 15 m long, mostly about 7.
	pointSpacing = 7.0
	// detour is how many times longer than need be a way over the paths may be.
	detour = 1.6
	// wallClearance is the distance that paths keep from walls where they can.
	wallClearance = 0.6
	// sightRange is how far from any corner its path point may be.
	sightRange = 12.0
	// mostTrials bounds the discs that are tried for a corner or a doorway, and
	// the corners by which a disc is judged.
	mostTrials = 16
)

// RoomPaths are the paths inside one room, in the frame of the walkmesh that they
// were made from. They serve every placement of that room; see [Floor.Paths].
type RoomPaths struct {
	points []geom.Vec3 // the path's own, then spares from which a doorway can be reached
	links  [][2]int
	used   int   // how many points are the path's own
	next   []int // for each spare, the next point on its way to the path
}

// NewRoomPaths lays the paths inside a room. It takes every doorway for a wall.
func NewRoomPaths(mesh *bwm.Mesh) *RoomPaths {
	alone := New([]*bwm.Mesh{mesh})
	p, r := alone.wallSearch(), &alone.rooms[0]
	discs, corners := p.sample(r)
	m := p.roadmap(r, discs)
	t := &pathPicker{roadmap: m, paths: make(graph, len(m.discs)), toPath: newDijkstra(m.graph), picked: make([]bool, len(m.discs))}
	t.spreadPoints()
	t.connect()
	t.coverCorners(corners)
	t.connect() // the points for the corners can make short cuts
	t.prune()
	return t.result()
}

// A pathPicker picks a sparse graph out of a roadmap.
type pathPicker struct {
	*roadmap
	paths  graph
	picked []bool
	toPath *dijkstra // over the roadmap, to the nearest picked disc
}

func (t *pathPicker) pick(d int) {
	if !t.picked[d] {
		t.picked[d] = true
		t.toPath.add(d, math.Inf(1))
	}
}

// spreadPoints picks the widest discs that are not too near each other. A disc
// in a corner must be farther from the others to be worth a point.
func (t *pathPicker) spreadPoints() {
	for i, d := range t.discs {
		cost := t.toPath.cost[i]
		far := cost < tightPenalty && cost > (pointSpacing+2*(widestDisc-d.radius))*t.coarseness
		if d.radius >= Radius && (far || math.IsInf(cost, 1) || cost >= tightPenalty && d.radius > 2*Radius) {
			t.pick(i)
		}
	}
}

// connect links the points whose Voronoi cells on the roadmap touch, shortest way
// first, unless the paths so far make it needless: a greedy spanner.
func (t *pathPicker) connect() {
	type border struct {
		a, b int
		cost float64
	}
	var borders []border
	s := t.toPath
	for a, arcs := range t.graph {
		for _, arc := range arcs {
			if s.source[a] < s.source[arc.to] {
				borders = append(borders, border{a, arc.to, s.cost[a] + arc.cost + s.cost[arc.to]})
			}
		}
	}
	slices.SortStableFunc(borders, func(a, b border) int { return cmp.Compare(a.cost, b.cost) })
	sofar, next, source := newDijkstra(t.paths), slices.Clone(s.next), slices.Clone(s.source)
	tried := map[[2]int]bool{}
	for _, b := range borders {
		ends := [2]int{source[b.a], source[b.b]}
		if tried[ends] {
			continue
		}
		tried[ends] = true
		sofar.clear()
		if sofar.add(ends[0], detour*b.cost); sofar.source[ends[1]] == none {
			way := wayFrom(b.a, next)
			slices.Reverse(way)
			t.lay(append(way, wayFrom(b.b, next)...))
		}
	}
}

// lay adds a way over the roadmap to the paths, with as few points as it needs.
func (t *pathPicker) lay(way []int) {
	t.pick(way[0])
	for len(way) > 1 {
		a, reach := way[0], t.farthest(way)
		b := way[reach]
		t.pick(b)
		t.paths.link(a, b, distance(t.discs[a].At, t.discs[b].At))
		way = way[reach:]
	}
}

// farthest returns how far along a way one can go straight from its start,
// without passing a point that the paths have already.
func (t *pathPicker) farthest(way []int) int {
	last := 1 + slices.IndexFunc(way[1:], func(d int) bool { return t.picked[d] })
	if last == 0 {
		last = len(way) - 1
	}
	for ; last > 1; last-- {
		a, b := t.discs[way[0]], t.discs[way[last]]
		if t.isOpen(a, b, max(Radius, min(wallClearance, a.radius, b.radius))) {
			break
		}
	}
	return last
}

// coverCorners adds points until every corner that a walker can get to sees one.
func (t *pathPicker) coverCorners(corners []Spot) {
	hasPoint := make([]bool, len(t.regions.list))
	for i, region := range t.region {
		hasPoint[region] = hasPoint[region] || t.picked[i]
	}
	last := none // neighbouring corners mostly see the same point
	corners = slices.DeleteFunc(corners, func(corner Spot) bool {
		if last != none && t.sees(last, corner) || !hasPoint[t.regions.of(corner)] {
			return true
		}
		near := t.near(corner.At, sightRange*t.coarseness)
		i := slices.IndexFunc(near, func(d int) bool { return t.picked[d] && t.sees(d, corner) })
		if i >= 0 {
			last = near[i]
		}
		return i >= 0
	})
	for len(corners) > 0 {
		best := t.bestViewpoint(corners[:min(len(corners), mostTrials)])
		if corners = corners[1:]; best != none {
			t.lay(wayFrom(best, t.toPath.next))
			corners = slices.DeleteFunc(corners, func(corner Spot) bool { return t.sees(best, corner) })
		}
	}
}

func (t *pathPicker) sees(d int, corner Spot) bool {
	return distance(corner.At, t.discs[d].At) <= sightRange*t.coarseness && t.Sees(corner, t.discs[d].Spot)
}

// bestViewpoint returns the disc that sees the first of some corners and most of the
// others, and the widest of such. It can be none.
func (t *pathPicker) bestViewpoint(corners []Spot) int {
	best, most, region := none, 0.0, t.regions.of(corners[0])
	near := t.near(corners[0].At, sightRange*t.coarseness)
	for _, d := range near[:min(len(near), mostTrials)] {
		if t.region[d] != region || !t.sees(d, corners[0]) {
			continue
		}
		if t.picked[d] {
			return d
		}
		score := t.discs[d].radius / widestDisc
		for _, corner := range corners[1:] {
			if t.sees(d, corner) {
				score++
			}
		}
		if score > most && t.toPath.source[d] != none {
			best, most = d, score
		}
	}
	return best
}

// prune drops each link that two others run along.
func (t *pathPicker) prune() {
	for a := range t.paths {
		for _, long := range slices.Clone(t.paths[a]) {
			if t.paths.isRedundant(a, long) {
				t.paths.unlink(a, long.to)
			}
		}
	}
}

// result numbers the picked discs first.
func (t *pathPicker) result() *RoomPaths {
	paths, number := &RoomPaths{}, make([]int, len(t.discs))
	var order []int
	for _, picked := range [2]bool{true, false} {
		paths.used = len(order)
		for d := range t.discs {
			if t.picked[d] == picked && t.toPath.source[d] != none {
				number[d], order = len(order), append(order, d)
			}
		}
	}
	for _, d := range order {
		next := t.toPath.next[d]
		if next != none {
			next = number[next]
		}
		paths.points, paths.next = append(paths.points, t.discs[d].At), append(paths.next, next)
		for _, arc := range t.paths[d] {
			if d < arc.to {
				paths.links = append(paths.links, [2]int{number[d], number[arc.to]})
			}
		}
	}
	return paths
}

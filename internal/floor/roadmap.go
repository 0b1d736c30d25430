package floor

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/disjoint"
)

const (
	// mostNeighbours bounds the discs that one disc is tried against.
	mostNeighbours = 24
	// tightPenalty is what it costs to come nearer to a wall than a walker's
	// radius: so much that any detour is better.
	tightPenalty = 1e4
	// mostPortals bounds the portals that are linked to all else in their cell.
	mostPortals = 32
)

// A roadmap is a dense graph of a room's discs, from which paths are picked. It
// hangs together wherever the room's regions do.
type roadmap struct {
	*wallSearch
	regions    *regions
	coarseness float64
	discs      []disc // widest first
	region     []int  // of each disc
	index      bvh.Tree
	graph      graph

	order []int64 // scratch space of near
	found []int
}

func (p *wallSearch) roadmap(r *room, discs []disc) *roadmap {
	m := &roadmap{wallSearch: p, regions: p.regions(r, Radius), coarseness: r.coarseness(), discs: thinned(discs, r.Box().Center())}
	m.index, m.graph = indexOf(m.discs), make(graph, len(m.discs))
	for _, d := range m.discs {
		m.region = append(m.region, m.regions.of(d.Spot))
	}
	for a, d := range m.discs {
		// The next disc along a wall, or across a square of the grid.
		near := m.near(d.At, max(d.radius+wallSpacing, math.Sqrt2*fieldSpacing*d.radius/widestDisc+epsilon)*m.coarseness)
		for _, b := range near[:min(len(near), mostNeighbours)] {
			way := arc{b, distance(d.At, m.discs[b].At)}
			if b > a && m.region[a] == m.region[b] && !m.graph.isRedundant(a, way) && m.isOpen(d, m.discs[b], Radius) {
				m.graph.link(a, b, way.cost)
			}
		}
	}
	if m.isSplit() {
		m.addPortals()
	}
	return m
}

func indexOf(discs []disc) bvh.Tree {
	boxes := make([]geom.Box, len(discs))
	for i, d := range discs {
		boxes[i] = geom.Box{Min: d.At, Max: d.At}
	}
	return bvh.New(boxes)
}

// thinned returns the discs that have no wider one close by, widest first,
// and of equal ones the nearest to the middle.
func thinned(all []disc, middle geom.Vec3) []disc {
	const farthest = 1 << 20 // decimetres
	order := make([]int64, len(all))
	for i, d := range all {
		order[i] = ranked(int64((widestDisc-d.radius)*100)*farthest+min(farthest-1, int64(distance(d.At, middle)*10)), i)
	}
	slices.Sort(order)
	discs := make([]disc, len(all))
	for i, key := range order {
		discs[i] = all[unranked(key)]
	}
	var kept []disc
	index, dropped := indexOf(discs), make([]bool, len(discs))
	for i, d := range discs {
		if dropped[i] {
			continue
		}
		kept = append(kept, d)
		for other := range index.Touching(geom.BoxOf(d.At).Grown(crowding * d.radius)) {
			dropped[other] = dropped[other] || d.crowds(&discs[other].At, discs[other].radius)
		}
	}
	return kept
}

// ranked packs a rank and an index into one number. Those sort several times
// quicker than anything does by a function.
func ranked(rank int64, index int) int64 { return rank<<32 | int64(index) }

func unranked(key int64) int { return int(int32(key)) }

// near returns the discs within limit of a point, nearest first. The result
// holds until the next call.
func (m *roadmap) near(at geom.Vec3, limit float64) []int {
	m.order, m.found = m.order[:0], m.found[:0]
	for i := range m.index.Touching(geom.BoxOf(at).Grown(limit)) {
		if d := distance(at, m.discs[i].At); d <= limit {
			m.order = append(m.order, ranked(int64(d*100), i))
		}
	}
	slices.Sort(m.order)
	for _, key := range m.order {
		m.found = append(m.found, unranked(key))
	}
	return m.found
}

// isOpen is isClear for discs, which need no search where they overlap enough.
func (m *roadmap) isOpen(a, b disc, radius float64) bool {
	leg := func(d disc) float64 { return math.Sqrt(d.radius*d.radius - radius*radius) }
	if leg(a)+leg(b) >= distance(a.At, b.At) {
		return m.Sees(a.Spot, b.Spot)
	}
	return m.isClear(a.Spot, b.Spot, radius-epsilon)
}

// isSplit reports whether two discs of one region have no way between them.
func (m *roadmap) isSplit() bool {
	parts := disjoint.New(len(m.discs))
	for a, arcs := range m.graph {
		for _, b := range arcs {
			parts.Join(a, b.to)
		}
	}
	seen := make([]bool, len(m.regions.list))
	for i, region := range m.region {
		if parts.Find(i) == i {
			if seen[region] {
				return true
			}
			seen[region] = true
		}
	}
	return false
}

// addPortals gets through the necks in which no disc happens to lie well. It adds
// a node wherever two cells touch. Cells are convex, so all nodes of one see each other.
func (m *roadmap) addPortals() {
	g := m.regions
	inCell := make([][]int, len(g.cells))
	for i, d := range m.discs {
		c, _ := g.cellAt(d.Face, d.At)
		inCell[c] = append(inCell[c], i)
	}
	for t := range g.touches {
		portal := len(m.discs)
		m.discs, m.graph = append(m.discs, m.widestOn(t)), append(m.graph, nil)
		m.region = append(m.region, g.cells[t.cells[0]].region)
		for _, c := range t.cells {
			for _, other := range inCell[c][max(0, len(inCell[c])-mostPortals):] {
				m.graph.link(portal, other, m.cost(m.discs[portal], m.discs[other]))
			}
			inCell[c] = append(inCell[c], portal)
		}
	}
}

// widestOn returns the place with the most room on the line where two cells touch.
func (m *roadmap) widestOn(t touch) (best disc) {
	const tries = 5
	for i := range tries {
		d := m.discAt(m.regions.spotIn(t.face, t.line.At((float64(i)+0.5)/tries)))
		if i == 0 || d.radius > best.radius {
			best = d
		}
	}
	return best
}

// cost returns the length of a line, and more the nearer it scrapes along a wall.
func (m *roadmap) cost(a, b disc) float64 {
	cost := distance(a.At, b.At) + epsilon
	for radius, penalty := Radius, tightPenalty; radius > Radius/16 && !m.isOpen(a, b, radius); radius, penalty = radius/2, penalty*4 {
		cost += penalty
	}
	return cost
}

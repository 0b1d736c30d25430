package floor

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

const (
	// crowding is the share of its radius within which a disc makes others needless.
	crowding = 0.6
	// mostNeighbours bounds the discs that one disc is tried against.
	mostNeighbours = 24
	// scrapeCost is what it costs to come nearer to a wall than a walker's
	// radius: so much that any detour is better.
	scrapeCost = 1e4
	// mostPortals bounds the portals that are linked to all else in their cell.
	mostPortals = 32
)

// A roadmap is a dense web of a room's discs, from which paths are picked. It
// hangs together wherever the room's regions do.
type roadmap struct {
	*probe
	regions    *regions
	coarseness float64
	discs      []disc // widest first
	region     []int  // of each disc
	index      geom.Tree
	web        web
}

func (p *probe) roadmap(r *room, discs []disc) *roadmap {
	m := &roadmap{probe: p, regions: p.regions(r, Radius), coarseness: r.coarseness(), discs: thinned(discs)}
	m.index, m.web = indexOf(m.discs), make(web, len(m.discs))
	for _, d := range m.discs {
		m.region = append(m.region, m.regions.of(d.Spot))
	}
	var near []int
	for a, d := range m.discs {
		near = m.near(d.At, max(d.radius+wallSpacing, math.Sqrt2*fieldSpacing*d.radius/widestDisc+hair)*m.coarseness, near)
		for _, b := range near[:min(len(near), mostNeighbours)] {
			if b > a && m.region[a] == m.region[b] && m.isOpen(d, m.discs[b], Radius) {
				m.web.link(a, b, distance(d.At, m.discs[b].At))
			}
		}
	}
	if m.isSplit() {
		m.addPortals()
	}
	return m
}

func indexOf(discs []disc) geom.Tree {
	boxes := make([]geom.Box, len(discs))
	for i, d := range discs {
		boxes[i] = geom.Box{Min: d.At, Max: d.At}
	}
	return geom.NewTree(boxes)
}

// thinned returns the discs that have no wider one close by, widest first.
func thinned(discs []disc) []disc {
	slices.SortStableFunc(discs, func(a, b disc) int { return cmp.Compare(int(b.radius*100), int(a.radius*100)) })
	var kept []disc
	index, dropped := indexOf(discs), make([]bool, len(discs))
	for i, d := range discs {
		if dropped[i] {
			continue
		}
		kept = append(kept, d)
		for other := range index.Touching(geom.BoxOf(d.At).Grown(crowding * d.radius)) {
			if o := &discs[other]; geom.Distance(d.At, o.At) < crowding*o.radius {
				dropped[other] = true
			}
		}
	}
	return kept
}

// near returns the discs within limit of a point, nearest first, in buffer.
func (m *roadmap) near(at geom.Vec3, limit float64, buffer []int) []int {
	// Sorting whole numbers is several times quicker than sorting by a function.
	const indexBits = 24
	near := buffer[:0]
	for i := range m.index.Touching(geom.BoxOf(at).Grown(limit)) {
		if d := distance(at, m.discs[i].At); d <= limit {
			near = append(near, int(d/limit*100)<<indexBits|i)
		}
	}
	slices.Sort(near)
	for i := range near {
		near[i] &= 1<<indexBits - 1
	}
	return near
}

// isOpen is isClear for discs, which need no search where they overlap enough.
func (m *roadmap) isOpen(a, b disc, radius float64) bool {
	leg := func(d disc) float64 { return math.Sqrt(d.radius*d.radius - radius*radius) }
	if leg(a)+leg(b) >= distance(a.At, b.At) {
		return m.Sees(a.Spot, b.Spot)
	}
	return m.isClear(a.Spot, b.Spot, radius-hair)
}

// isSplit reports whether two discs of one region have no way between them.
func (m *roadmap) isSplit() bool {
	parts := newSets(len(m.discs))
	for a, arcs := range m.web {
		for _, b := range arcs {
			parts.join(a, b.to)
		}
	}
	seen := make([]bool, len(m.regions.list))
	for i, region := range m.region {
		if parts.find(i) == i {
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
		m.discs, m.web = append(m.discs, m.widestOn(t)), append(m.web, nil)
		m.region = append(m.region, g.cells[t.cells[0]].region)
		for _, c := range t.cells {
			for _, other := range inCell[c][max(0, len(inCell[c])-mostPortals):] {
				m.web.link(portal, other, m.cost(m.discs[portal], m.discs[other]))
			}
			inCell[c] = append(inCell[c], portal)
		}
	}
}

// widestOn returns the place with the most room on the line where two cells touch.
func (m *roadmap) widestOn(t touch) (best disc) {
	const tries = 5
	for i := range tries {
		d := m.discAt(m.regions.spotOn(t.edge, t.from+(t.to-t.from)*(float64(i)+0.5)/tries))
		if i == 0 || d.radius > best.radius {
			best = d
		}
	}
	return best
}

// cost returns the length of a line, and more the nearer it scrapes along a wall.
func (m *roadmap) cost(a, b disc) float64 {
	cost := distance(a.At, b.At) + hair
	for radius, fine := Radius, scrapeCost; radius > Radius/16 && !m.isOpen(a, b, radius); radius, fine = radius/2, fine*4 {
		cost += fine
	}
	return cost
}

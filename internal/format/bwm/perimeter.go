package bwm

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// Open is the neighbour of an edge that has no floor of its own mesh behind it.
const Open = -1

// NextEdge returns the edge that follows in the same face.
func NextEdge(edge int) int { return edge - edge%3 + (edge+1)%3 }

// Adjacency returns for each edge of the floor the edge that runs back along it
// in the neighbouring face, or [Open]. Faces are joined by vertex number, not by
// place. Where more than two share an edge, they pair up in their order.
func (m *Mesh) Adjacency() []int {
	adjacency := make([]int, 3*m.Walkable)
	// Each edge is filed under its lower vertex, as its higher vertex and its number.
	starts := make([]int32, len(m.Vertices)+1)
	for edge := range adjacency {
		adjacency[edge] = Open
		from, to := m.Ends(edge)
		starts[min(from, to)]++
	}
	for v := range m.Vertices {
		starts[v+1] += starts[v]
	}
	filed := make([]uint64, len(adjacency))
	for edge := range adjacency {
		from, to := m.Ends(edge)
		starts[min(from, to)]--
		key := uint64(max(from, to))<<32 | uint64(edge)
		if from > to {
			key |= backwards
		}
		filed[starts[min(from, to)]] = key
	}
	for v := range m.Vertices {
		pairUp(filed[starts[v]:starts[v+1]], adjacency)
	}
	return adjacency
}

// backwards marks a filed edge that runs from its higher vertex to its lower.
const backwards = 1 << 31

// pairUp joins the edges that are filed under one vertex.
func pairUp(filed []uint64, adjacency []int) {
	slices.Sort(filed)
	for len(filed) > 1 {
		forwards, all := 0, 0
		for ; all < len(filed) && filed[all]>>32 == filed[0]>>32; all++ {
			if filed[all]&backwards == 0 {
				forwards++
			}
		}
		for i := range min(forwards, all-forwards) {
			if a, b := int(filed[i]%backwards), int(filed[forwards+i]%backwards); a/3 != b/3 {
				adjacency[a], adjacency[b] = b, a
			}
		}
		filed = filed[all:]
	}
}

// Perimeter returns the open edges of the floor as closed loops, each head to
// tail with the floor on its left.
func (m *Mesh) Perimeter() [][]int { return Loops(m.Adjacency()) }

// Loops is [Mesh.Perimeter] for those who have the [Mesh.Adjacency] already.
func Loops(adjacency []int) [][]int {
	var loops [][]int
	seen := make([]bool, len(adjacency))
	edges := make([]int, 0, len(adjacency))
	for first := range adjacency {
		if adjacency[first] != Open || seen[first] {
			continue
		}
		start := len(edges)
		for edge := first; !seen[edge]; {
			seen[edge], edges = true, append(edges, edge)
			// Turning about the vertex, unlike matching end points, keeps
			// apart two loops that touch there.
			for edge = NextEdge(edge); adjacency[edge] != Open; {
				edge = NextEdge(adjacency[edge])
			}
		}
		loops = append(loops, slices.Clip(edges[start:]))
	}
	return loops
}

// A Run is a doorway: touching perimeter edges with one transition, head to tail.
type Run struct {
	Link  int
	Edges []int
}

// Runs returns all doorways, in the order of the perimeter.
func (m *Mesh) Runs() []Run {
	var runs []Run
	for _, loop := range m.Perimeter() {
		// Start where the transition changes, so that no run is cut in two.
		last := m.Link(loop[len(loop)-1])
		start := max(0, slices.IndexFunc(loop, func(edge int) bool { return m.Link(edge) != last }))
		previous := NoLink
		for i := range loop {
			edge := loop[(start+i)%len(loop)]
			link := m.Link(edge)
			if link != NoLink {
				if link != previous {
					runs = append(runs, Run{Link: link})
				}
				runs[len(runs)-1].Edges = append(runs[len(runs)-1].Edges, edge)
			}
			previous = link
		}
	}
	return runs
}

// Length returns the length of a row of edges.
func (m *Mesh) Length(edges []int) float64 {
	length := 0.0
	for _, edge := range edges {
		length += m.Edge(edge).Length()
	}
	return length
}

// Span returns the straight line between the ends of a row of at least one edge.
func (m *Mesh) Span(edges []int) geom.Segment {
	return geom.Segment{A: m.Edge(edges[0]).A, B: m.Edge(edges[len(edges)-1]).B}
}

// Distance returns how far p is from the nearest of the edges.
func (m *Mesh) Distance(edges []int, p geom.Vec3) float64 {
	least := math.Inf(1)
	for _, edge := range edges {
		least = min(least, m.Edge(edge).Distance(p))
	}
	return least
}

// Middle returns the point half way between the ends of a row of edges or, if
// the row bends away from there, half way along it.
func (m *Mesh) Middle(edges []int) geom.Vec3 {
	const straight = 0.05 // metres
	along := m.halfWay(edges)
	if len(edges) > 1 {
		if between := m.Span(edges).At(0.5); geom.Distance(along, between) < straight {
			return between
		}
	}
	return along
}

func (m *Mesh) halfWay(edges []int) geom.Vec3 {
	var middle geom.Vec3
	rest := m.Length(edges) / 2
	for _, edge := range edges {
		s := m.Edge(edge)
		if rest < s.Length() {
			return s.At(rest / s.Length())
		}
		middle, rest = s.B, rest-s.Length()
	}
	return middle
}

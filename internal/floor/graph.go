package floor

import (
	"cmp"
	"math"
	"slices"
)

// A graph has the arcs of each node. All are two-way.
type graph [][]arc

type arc struct {
	to   int
	cost float64
}

func (g graph) link(a, b int, cost float64) {
	if a != b && !slices.ContainsFunc(g[a], func(known arc) bool { return known.to == b }) {
		g[a], g[b] = append(g[a], arc{b, cost}), append(g[b], arc{a, cost})
	}
}

func (g graph) unlink(a, b int) {
	g[a] = slices.DeleteFunc(g[a], func(known arc) bool { return known.to == b })
	g[b] = slices.DeleteFunc(g[b], func(known arc) bool { return known.to == a })
}

// redundantRatio is how many times the cost of an arc a way may have that replaces it.
const redundantRatio = 1.15

// isRedundant reports whether two shorter arcs from a node do as well as a long one.
func (g graph) isRedundant(from int, long arc) bool {
	for _, first := range g[from] {
		for _, second := range g[first.to] {
			if second.to == long.to && max(first.cost, second.cost) < long.cost && first.cost+second.cost < redundantRatio*long.cost {
				return true
			}
		}
	}
	return false
}

// none stands for no node.
const none = -1

// A dijkstra holds the cheapest ways over a graph to the nearest of some sources,
// by Dijkstra's algorithm. Sources can be added one by one.
type dijkstra struct {
	graph   graph
	cost    []float64
	next    []int // the first node on the way, or none
	source  []int // where the way ends, or none
	touched []int
	queue   []arc // highest cost first
}

func newDijkstra(g graph) *dijkstra {
	return &dijkstra{graph: g, cost: slices.Repeat([]float64{math.Inf(1)}, len(g)),
		next: slices.Repeat([]int{none}, len(g)), source: slices.Repeat([]int{none}, len(g))}
}

// add makes a node a source, for the nodes from which it costs less than limit.
func (s *dijkstra) add(source int, limit float64) {
	reach := func(node, next int, cost float64) {
		s.cost[node], s.next[node], s.source[node] = cost, next, source
		s.touched = append(s.touched, node)
		at, _ := slices.BinarySearchFunc(s.queue, cost, func(a arc, cost float64) int { return cmp.Compare(cost, a.cost) })
		s.queue = slices.Insert(s.queue, at, arc{node, cost})
	}
	for reach(source, none, 0); len(s.queue) > 0; {
		here := s.queue[len(s.queue)-1]
		s.queue = s.queue[:len(s.queue)-1]
		if here.cost > s.cost[here.to] {
			continue
		}
		for _, a := range s.graph[here.to] {
			if cost := here.cost + a.cost; cost < s.cost[a.to] && cost < limit {
				reach(a.to, here.to, cost)
			}
		}
	}
}

// clear forgets all sources.
func (s *dijkstra) clear() {
	for _, node := range s.touched {
		s.cost[node], s.next[node], s.source[node] = math.Inf(1), none, none
	}
	s.touched = s.touched[:0]
}

// wayFrom returns the nodes from one to its source, given each node's next.
func wayFrom(node int, next []int) []int {
	var way []int
	for ; node != none; node = next[node] {
		way = append(way, node)
	}
	return way
}

package floor

import (
	"cmp"
	"math"
	"slices"
)

// A web is a graph with two-way arcs: those of each node.
type web [][]arc

type arc struct {
	to   int
	cost float64
}

func (w web) link(a, b int, cost float64) {
	if a != b && !slices.ContainsFunc(w[a], func(known arc) bool { return known.to == b }) {
		w[a], w[b] = append(w[a], arc{b, cost}), append(w[b], arc{a, cost})
	}
}

func (w web) unlink(a, b int) {
	w[a] = slices.DeleteFunc(w[a], func(known arc) bool { return known.to == b })
	w[b] = slices.DeleteFunc(w[b], func(known arc) bool { return known.to == a })
}

// alongside is how many times dearer than an arc a way may be that stands in for it.
const alongside = 1.15

// runsAlong reports whether two shorter arcs from a node do as well as a long one.
func (w web) runsAlong(from int, long arc) bool {
	for _, first := range w[from] {
		for _, second := range w[first.to] {
			if second.to == long.to && max(first.cost, second.cost) < long.cost && first.cost+second.cost < alongside*long.cost {
				return true
			}
		}
	}
	return false
}

// none stands for no node.
const none = -1

// A search holds the cheapest ways over a web to the nearest of some sources.
type search struct {
	web     web
	cost    []float64
	next    []int // the first node on the way, or none
	source  []int // where the way ends, or none
	touched []int
	queue   []arc // dearest first
}

func newSearch(w web) *search {
	return &search{web: w, cost: slices.Repeat([]float64{math.Inf(1)}, len(w)),
		next: slices.Repeat([]int{none}, len(w)), source: slices.Repeat([]int{none}, len(w))}
}

// add makes a node a source, for the nodes from which it costs less than limit.
func (s *search) add(source int, limit float64) {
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
		for _, a := range s.web[here.to] {
			if cost := here.cost + a.cost; cost < s.cost[a.to] && cost < limit {
				reach(a.to, here.to, cost)
			}
		}
	}
}

// clear forgets all sources.
func (s *search) clear() {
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

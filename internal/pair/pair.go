// Package pair matches the items of two lists one to one, by ever looser keys.
package pair

import "slices"

// Pairs is a matching between a first list and a second.
type Pairs struct {
	To    []int  // for each item of the first list, its index in the second, or -1
	Taken []bool // for each item of the second list, whether it is matched
	Count int
}

// New returns the empty matching of two lists with these lengths.
func New(first, second int) *Pairs {
	return &Pairs{To: slices.Repeat([]int{-1}, first), Taken: make([]bool, second)}
}

// By matches, in their order, the items that are still free and have equal keys.
func By[T any, K comparable](p *Pairs, first, second []T, key func(T) K) {
	free := map[K][]int{}
	for j, item := range second {
		if !p.Taken[j] {
			free[key(item)] = append(free[key(item)], j)
		}
	}
	for i, item := range first {
		if p.To[i] >= 0 {
			continue
		}
		if k := key(item); len(free[k]) > 0 {
			p.To[i], free[k] = free[k][0], free[k][1:]
			p.Taken[p.To[i]] = true
			p.Count++
		}
	}
}

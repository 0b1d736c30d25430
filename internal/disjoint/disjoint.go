// Package disjoint keeps track of which things hang together.
package disjoint

// Sets divides the numbers from 0 to n-1. A set's lowest member stands for it.
type Sets []int

// New returns n sets of one member each.
func New(n int) Sets {
	s := make(Sets, n)
	for i := range s {
		s[i] = i
	}
	return s
}

// Find returns the lowest member of the set that holds i.
func (s Sets) Find(i int) int {
	for s[i] != i {
		s[i], i = s[s[i]], s[s[i]]
	}
	return i
}

// Join makes one set of those that hold a and b.
func (s Sets) Join(a, b int) {
	a, b = s.Find(a), s.Find(b)
	s[max(a, b)] = min(a, b)
}

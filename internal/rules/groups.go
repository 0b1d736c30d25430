package rules

import (
	"slices"

	"github.com/kotorkit/kotorkit/internal/disjoint"
)

// groups returns for each of n things the lowest one that it is connected with.
func groups(n int, links func(join func(a, b int))) []int {
	sets, lowest := disjoint.New(n), make([]int, n)
	links(sets.Join)
	for i := range lowest {
		lowest[i] = sets.Find(i)
	}
	return lowest
}

// byGroup returns the things for which keep holds, in one list for each group.
func byGroup(group []int, keep func(i int) bool) [][]int {
	members := make([][]int, len(group))
	for i, lowest := range group {
		if keep(i) {
			members[lowest] = append(members[lowest], i)
		}
	}
	return slices.DeleteFunc(members, func(list []int) bool { return list == nil })
}

func everyRow(int) bool { return true }

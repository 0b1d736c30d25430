package check

import "slices"

// groups returns for each of n things the lowest one that it is connected with.
func groups(n int, links func(join func(a, b int))) []int {
	lowest := make([]int, n)
	for i := range lowest {
		lowest[i] = i
	}
	find := func(i int) int {
		for lowest[i] != i {
			lowest[i], i = lowest[lowest[i]], lowest[lowest[i]]
		}
		return i
	}
	links(func(a, b int) {
		a, b = find(a), find(b)
		lowest[max(a, b)] = min(a, b)
	})
	for i := range lowest {
		lowest[i] = lowest[lowest[i]]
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

// Package check tells what is wrong with a kit, a map or a module, before the
// game has to.
//
// Each rule is a function in a file of its own, and a row in the table of [Kit],
// [Layout] or [Module]. A finding is an error only if the game would fail to load
// the module, or a player could not walk where it says. What merely shows is a
// warning, and what cannot be judged is a note.
package check

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/parallel"
)

// A rule returns what is wrong with one side of a subject. Rules run at once, so
// none changes the subject. One that ctx stops may return anything.
type rule[Subject any] func(ctx context.Context, subject Subject) diag.List

// apply runs rules on all cores. The error is only ctx's.
func apply[Subject any](ctx context.Context, subject Subject, rules []rule[Subject]) (diag.List, error) {
	findings := gather(ctx, rules, func(r rule[Subject]) diag.List { return r(ctx, subject) })
	return findings, ctx.Err()
}

// gather returns what judge finds in each item, working on all cores.
func gather[Item any](ctx context.Context, items []Item, judge func(Item) diag.List) diag.List {
	lists, _ := parallel.Map(ctx, items, func(item Item) (diag.List, error) { return judge(item), nil }) // only ctx can fail
	return slices.Concat(lists...)
}

// errorIf returns the finding as an error if fatal, and else as a warning.
func errorIf(fatal bool, f diag.Finding) diag.Finding {
	if fatal {
		return f.WithSeverity(diag.Error)
	}
	return f.WithSeverity(diag.Warning)
}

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

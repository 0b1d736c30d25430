// Package rules has the rules behind package check.
//
// Each rule is a function named check…, and a row in the table of [Kit],
// [Layout] or [Module]. A finding is an error only if the game would fail to load
// the module, or a player could not walk where it says. What merely shows is a
// warning, and what cannot be judged is a note.
package rules

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/parallel"
)

// A rule returns what is wrong with one aspect of a subject. Rules run in parallel, so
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
	return warning(f)
}

// warning returns a milder finding of a kind that is an error as a rule.
func warning(f diag.Finding) diag.Finding { return f.WithSeverity(diag.Warning) }

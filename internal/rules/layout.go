package rules

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
)

var layoutRules = []rule[*indoor.Layout]{checkPlacedOverlap, checkNearMisses, checkJoined}

// Layout checks how a map's rooms stand to each other. What it learns of a
// component it keeps with the kit, so it is quick enough to run after every
// edit. [indoor.Resolve] has reported absent kits. The error is only ctx's.
func Layout(ctx context.Context, layout *indoor.Layout) (diag.List, error) {
	findings, err := apply(ctx, layout, layoutRules)
	// An extended module's own rooms stand as their makers put them.
	findings = slices.DeleteFunc(findings, func(f diag.Finding) bool {
		return len(f.Rooms) > 0 && !slices.ContainsFunc(f.Rooms, func(room int) bool { return !layout.Map.IsOriginal(room) })
	})
	return findings.Sorted(), err
}

package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
)

// checkNearMisses finds doorways that look joined and are not.
func checkNearMisses(_ context.Context, layout *indoor.Layout) (findings diag.List) {
	for _, pair := range layout.NearMisses {
		fault := fmt.Sprintf("%.2f m away from", pair.Gap())
		if pair.Gap() <= indoor.JoinDistance {
			fault = fmt.Sprintf("turned by %.0f degrees from", pair.Skew())
		}
		f := NearMiss.New(pair.B.String(), "it is %s %s, so they are not joined and both get closed", fault, pair.A).
			Near(pair.B.Position).In(pair.A.Room.Index, pair.B.Room.Index).On(pair.B.Target(""))
		// Rooms that are joined another way cannot be moved towards each other.
		if !slices.Contains(layout.Group(pair.A.Room.Index), pair.B.Room.Index) {
			f = f.WithFix(diag.Fix{Label: "Join them", Action: diag.Join, Other: pair.A.Target("")})
		}
		findings.Add(f)
	}
	return findings
}

package rules

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/overlap"
)

func checkPlacedOverlap(ctx context.Context, layout *indoor.Layout) diag.List {
	findings := checkOverlap(ctx, arrange.Rooms(layout))
	for i, f := range findings {
		a, b := layout.Rooms[f.Rooms[0]], layout.Rooms[f.Rooms[1]]
		findings[i].Target = diag.Target{Kind: diag.RoomTarget, Room: b.Index}
		extra := layout.Map.Rooms[b.Index].Extra
		bare := extra.Entry == nil && len(extra.Doorways)+len(extra.Objects) == 0
		if bare && a.Component == b.Component && a.Placement.Canonical() == b.Placement.Canonical() {
			findings[i].Fix = diag.Fix{Label: "Delete the copy", Action: diag.Remove}
		}
	}
	return findings
}

func checkRoomOverlap(ctx context.Context, m *module) diag.List { return checkOverlap(ctx, m.level) }

// checkOverlap finds the rooms that run into each other.
func checkOverlap(ctx context.Context, l *level.Level) (findings diag.List) {
	pairs, _ := overlap.Find(ctx, l) // only ctx can fail
	for _, pair := range pairs {
		a, b := l.Rooms[pair.A].Label, l.Rooms[pair.B].Label
		f := Intrusion.New(b, "it stands so near to %s that a part of one shows inside the other", a)
		if pair.Floors {
			f = Overlap.New(b, "its floor runs into, over or under that of %s", a)
		}
		findings.Add(f.Near(pair.At).In(pair.A, pair.B))
	}
	return findings
}

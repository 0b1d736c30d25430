package rules

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/res"
)

// checkJoined finds the rooms of a map that no chain of joints leads to, from
// the room with the entry point or else from the largest group.
func checkJoined(_ context.Context, layout *indoor.Layout) (findings diag.List) {
	// An absent room hides its joints, and has its own finding.
	if len(layout.Rooms) == 0 || slices.ContainsFunc(layout.Rooms, func(r *indoor.Placed) bool { return r.Component == nil }) {
		return nil
	}
	group := groups(len(layout.Rooms), func(join func(a, b int)) {
		for _, joint := range layout.Joints {
			join(joint.A.Room.Index, joint.B.Room.Index)
		}
		exits, arrivals := layout.Exits(), map[string]int{}
		for _, exit := range exits {
			arrivals[exit.Arrival] = exit.Doorway.Room.Index
		}
		for _, exit := range exits {
			if room, isLift := arrivals[exit.Destination]; isLift && exit.Module == res.Fold(layout.Map.ID) {
				join(exit.Doorway.Room.Index, room)
			}
		}
	})
	lists := byGroup(group, everyRow)
	main, _, hasEntry := layout.Map.Entry()
	from := "the entry point"
	if !hasEntry {
		main, from = slices.MaxFunc(lists, func(a, b []int) int { return len(a) - len(b) })[0], "the rest of the map"
	}
	for _, rooms := range lists {
		first := layout.Rooms[rooms[0]]
		if group[first.Index] == group[main] || first.Box.IsEmpty() {
			continue
		}
		subject := first.String()
		if len(rooms) > 1 {
			subject += " and " + diag.Plural(len(rooms)-1, "other")
		}
		findings.Add(Unjoined.New(subject, "no doorway leads there from %s", from).Near(first.Box.Center()).In(rooms...))
	}
	return findings
}

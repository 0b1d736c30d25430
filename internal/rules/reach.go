package rules

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
)

// checkReach finds the rooms that a walker of a creature's width does not get
// to from the entry point.
func checkReach(ctx context.Context, m *module) (findings diag.List) {
	entry, ok := m.floor.Under(m.IFO.Entry().Position)
	reach := m.reach()
	if !ok || reach == nil || m.isMinigame() {
		return nil
	}
	group := groups(len(m.rooms), m.links(everyRow))
	missed := func(row int) bool { return m.rooms[row].hasFloor() && !reach.Room(row) }
	if f, bad := m.judgeEntryFloor(entry, reach); bad {
		return append(findings, f)
	}
	findings.Add(m.judgeThresholds(reach)...)
	cutOff := byGroup(groups(len(m.rooms), m.links(missed)), func(row int) bool { return missed(row) && group[row] == group[entry.Row] })
	if len(cutOff) == 0 {
		return findings
	}
	return append(findings, m.judgeCutOff(ctx, entry, cutOff)...)
}

// checkLinkedToEntry finds the rooms that no chain of links leads to from the entry point.
func checkLinkedToEntry(_ context.Context, m *module) (findings diag.List) {
	entry := m.level.Entry.Room
	if entry == level.NoRoom || m.isMinigame() {
		return nil
	}
	group := groups(len(m.rooms), func(join func(a, b int)) {
		m.links(everyRow)(join)
		for _, lift := range m.level.Lifts() {
			if spot, ok := standingPlace(m.floor, lift.Door.Position); ok {
				join(spot.Row, lift.To.Room)
			}
		}
	})
	for _, rows := range byGroup(group, func(row int) bool { return m.rooms[row].hasFloor() && group[row] != group[entry] }) {
		findings.Add(m.rooms[rows[0]].place(Unjoined.New(m.names(rows), "no doorway leads there from the entry point")).In(rows...))
	}
	return findings
}

// judgeCutOff tells why groups of rooms that are linked to the entry are not reached.
func (m *module) judgeCutOff(ctx context.Context, entry floor.Spot, cutOff [][]int) (findings diag.List) {
	thin, err := m.floor.Reach(ctx, entry, 0)
	if err != nil {
		return nil
	}
	otherWayIn := m.arrivals()
	for _, rows := range cutOff {
		reason := "the floor on the way is broken, or a doorway has no floor behind it"
		if slices.ContainsFunc(rows, thin.Room) {
			reason = "the way there is too narrow for a person, or a wall of the walkmesh stands across it"
		}
		f := m.rooms[rows[0]].place(unreachable.New(m.names(rows), "doorways lead there from the entry point, but %s", reason))
		findings.Add(errorIf(m.whole && !slices.ContainsFunc(rows, func(row int) bool { return otherWayIn[row] }), f.In(rows...)))
	}
	return findings
}

// judgeThresholds finds the rooms in which the walker hardly gets past the door.
func (m *module) judgeThresholds(reach *floor.Reach) (findings diag.List) {
	const leastShare = 0.15
	for _, r := range m.rooms {
		if !m.ownLayout || !r.hasFloor() || !reach.Room(r.Row) {
			continue
		}
		share, missed := 1.0, reach.Missed(r.Row)
		if missed == nil {
			continue
		}
		total := floor.Area(r.mesh)
		for _, region := range missed {
			share -= region.Area / total
		}
		if share < leastShare {
			findings.Add(warning(unreachable.New(r.Name, "a person gets onto only %.0f%% of its floor", 100*share)).Near(missed[0].At).In(r.Row))
		}
	}
	return findings
}

// judgeEntryFloor finds an entry point on a table top, or wedged in a niche.
func (m *module) judgeEntryFloor(entry floor.Spot, reach *floor.Reach) (diag.Finding, bool) {
	r := m.rooms[entry.Row]
	standing, ok := m.floor.Standing(entry.Row)
	leaves := slices.ContainsFunc(r.runs, func(run bwm.Run) bool { return m.isLinked(run) && reach.Room(run.Link) })
	if !ok || reach.Contains(standing) || leaves {
		return diag.Finding{}, false
	}
	f := entryOffFloor.New(ifoFile, "the entry point is on a piece of floor that is cut off from the rest of %s", r.Name)
	return errorIf(m.whole && len(m.arrivals()) == 0, f.Near(entry.At).In(r.Row)), true
}

// arrivals returns the rooms with a waypoint, to which a script or another
// module may bring the player. The games' own areas have rooms entered only so.
func (m *module) arrivals() map[int]bool {
	rows := map[int]bool{}
	if m.ownLayout {
		return rows
	}
	for _, waypoint := range m.GIT.Objects(gamefile.Waypoint) {
		if spot, ok := m.floor.Under(waypoint.Pose().Position); ok {
			rows[spot.Row] = true
		}
	}
	return rows
}

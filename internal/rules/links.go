package rules

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/derive"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/level"
)

// linkReach is how far apart the two sides of a doorway may lie.
const linkReach = 0.3

// checkLinks finds doorways that lead to no room, or to one that does not lead back.
func checkLinks(_ context.Context, m *module) (findings diag.List) {
	for _, r := range m.rooms {
		for _, run := range r.runs {
			if f, bad := m.judgeLink(r, run); bad {
				// Nobody fits through a sliver, so nobody is stopped by it.
				wide := r.mesh.Length(run.Edges) >= 2*floor.Radius
				findings.Add(errorIf(wide && f.Severity == diag.Error, f.Near(r.mesh.Middle(run.Edges))))
			}
		}
	}
	return findings
}

func (m *module) judgeLink(r *room, run bwm.Run) (diag.Finding, bool) {
	subject := r.Name + ".wok"
	if run.Link < 0 || run.Link >= len(m.rooms) {
		return brokenLink.New(subject, "a doorway leads to row %d, but the layout has %s", run.Link, diag.Plural(len(m.rooms), "row")).In(r.Row), true
	}
	other := m.rooms[run.Link]
	switch {
	case other == r:
		return brokenLink.New(subject, "a doorway leads to its own room").In(r.Row), true
	case other.isPlaceholder():
		return warning(brokenLink.New(subject, "a doorway leads to row %d of the layout, which is empty", run.Link).In(r.Row)), true
	case !other.present && !other.hasFloor():
		return diag.Finding{}, false // its absence is a finding already
	case !other.hasFloor():
		return brokenLink.New(subject, "a doorway leads to %s, which has no floor", other.Name).In(r.Row, other.Row), true
	}
	linksBack := false
	for _, back := range other.runs {
		if back.Link != r.Row {
			continue
		}
		linksBack = true
		if touches(r, run, other, back) || touches(other, back, r, run) {
			return diag.Finding{}, false
		}
	}
	if linksBack {
		return brokenLink.New(subject, "a doorway leads to %s, whose doorway back lies elsewhere", other.Name).In(r.Row, other.Row), true
	}
	return brokenLink.New(subject, "a doorway leads to %s, which has no doorway back", other.Name).In(r.Row, other.Row), true
}

// touches reports whether the middle of one of a run's edges lies on another run.
func touches(r *room, run bwm.Run, other *room, back bwm.Run) bool {
	return slices.ContainsFunc(run.Edges, func(edge int) bool {
		return other.mesh.Distance(back.Edges, r.mesh.Edge(edge).At(0.5)) <= linkReach
	})
}

// checkUnlinked finds floors that touch in an opening, and have no link at all.
func checkUnlinked(ctx context.Context, m *module) (findings diag.List) {
	joints, _ := m.unlinked(ctx) // only ctx can fail
	group := groups(len(m.rooms), m.links(everyRow))
	for _, j := range joints {
		a, b := j.A.Room, j.B.Room
		// checkLinks tells of a link that goes one way.
		if a.Walkmesh.Link(j.A.Edges[0]) == bwm.NoLink && b.Walkmesh.Link(j.B.Edges[0]) == bwm.NoLink {
			f := brokenLink.New(a.Name+".wok", "its floor meets that of %s in an opening, but there is no link, so nobody can cross", b.Name)
			findings.Add(errorIf(group[a.Row] != group[b.Row], f.Near(j.A.Position).In(a.Row, b.Row)))
		}
	}
	return findings
}

// unlinked leaves out the floors that the game came with, which are as they were meant.
func (m *module) unlinked(ctx context.Context) ([]level.Joint, error) {
	joints, err := derive.Unlinked(ctx, m.level)
	return slices.DeleteFunc(joints, func(j level.Joint) bool { return m.rooms[j.A.Room.Row].retail && m.rooms[j.B.Room.Row].retail }), err
}

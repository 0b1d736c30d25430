package rules

import (
	"cmp"
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/res"
)

// A tally counts faults of one sort, and keeps the place of the first.
type tally struct {
	count int
	at    geom.Vec3
}

func (t *tally) add(at geom.Vec3) {
	if t.count++; t.count == 1 {
		t.at = at
	}
}

// checkPaths holds the PTH against the engine's demands and against the floor.
func checkPaths(_ context.Context, m *module) (findings diag.List) {
	subject, points := m.file(res.PTH), m.PTH.Points()
	links, err := m.PTH.Links()
	switch {
	case err != nil:
		return diag.List{unsoundPaths.Wrap(subject, err).WithSeverity(diag.Error)}
	case slices.ContainsFunc(points, func(p geom.Vec3) bool { return !geom.InReach(p) }):
		return diag.List{unsoundPaths.New(subject, "one of its points is not a place in the world")}
	case len(points) == 0 && m.floors > 1 && m.ownLayout:
		return diag.List{pathsIncomplete.New(subject, "the area has no paths, so party members and enemies will stick at corners")}
	}
	if !slices.IsSortedFunc(points, func(a, b geom.Vec3) int { return cmp.Compare(a[0], b[0]) }) {
		findings.Add(unsoundPaths.New(subject, "its points are not sorted by X, so the game does not find the nearest one"))
	}
	both := map[[2]int]bool{}
	for a, others := range links {
		for _, b := range others {
			both[[2]int{a, b}] = true
		}
	}
	spots := make([][]floor.Spot, len(points))
	var oneWay, adrift, blocked tally
	for a, p := range points {
		if spots[a] = slices.Collect(m.floor.Levels(p)); spots[a] == nil {
			adrift.add(p)
		}
	}
	for a, others := range links {
		for _, b := range others {
			back := both[[2]int{b, a}]
			if !back {
				oneWay.add(points[a])
			}
			if (a < b || !back) && spots[a] != nil && spots[b] != nil && !m.anySees(spots[a], spots[b]) {
				blocked.add(geom.Lerp(spots[a][0].At, spots[b][0].At, 0.5))
			}
		}
	}
	report := func(kind diag.Kind, t tally, format, noun string) {
		if t.count > 0 {
			findings.Add(kind.New(subject, format, diag.Plural(t.count, noun)).Near(t.at))
		}
	}
	report(unsoundPaths, oneWay, "it has %s without a way back", "link")
	if m.whole && len(points) > 0 {
		report(pathsOffFloor, adrift, "it has %s off the floor", "point")
		report(pathsOffFloor, blocked, "it has %s through a wall", "link")
		findings.Add(m.judgePathCoverage(spots, links)...)
	}
	return findings
}

// anySees tries every level, since a path's points have no height.
func (m *module) anySees(from, to []floor.Spot) bool {
	for _, a := range from[:min(len(from), mostNearby)] {
		if slices.ContainsFunc(to[:min(len(to), mostNearby)], func(b floor.Spot) bool { return m.floor.Sees(a, b) }) {
			return true
		}
	}
	return false
}

// judgePathCoverage finds the rooms that can be walked to, but that the largest graph of
// paths among them does not enter. The games' own graphs leave out side rooms.
func (m *module) judgePathCoverage(spots [][]floor.Spot, links [][]int) diag.List {
	reach := m.reach()
	if reach == nil || !m.ownLayout {
		return nil
	}
	graphs := byGroup(groups(len(spots), func(join func(a, b int)) {
		for a, others := range links {
			for _, b := range others {
				join(a, b)
			}
		}
	}), func(point int) bool { return slices.ContainsFunc(spots[point], reach.Contains) })
	entered := make([]bool, len(m.rooms))
	if len(graphs) > 0 {
		for _, point := range slices.MaxFunc(graphs, func(a, b []int) int { return len(a) - len(b) }) {
			for _, spot := range spots[point] {
				entered[spot.Row] = true
			}
		}
	}
	var rows []int
	for _, r := range m.rooms {
		// A path may cross a small room without a point in it.
		if !entered[r.Row] && r.hasFloor() && reach.Room(r.Row) && floor.Area(r.mesh) > 10 {
			rows = append(rows, r.Row)
		}
	}
	if rows == nil {
		return nil
	}
	return diag.List{m.rooms[rows[0]].place(pathsIncomplete.New(m.file(res.PTH), "its paths do not lead into %s", m.names(rows))).In(rows...)}
}

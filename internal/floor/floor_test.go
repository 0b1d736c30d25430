package floor_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// bridge returns a road along X that climbs a ramp, turns, and crosses itself 4 m up.
func bridge() *bwm.Mesh {
	up := func(x, y float64) geom.Vec3 { return geom.Vec3{x, y, 4} }
	return meshOf(slab(0, 0, 20, 4, 0), slab(20, 0, 24, 4, 0), fan(at(20, 4), at(24, 4), up(24, 12), up(20, 12)),
		slab(20, 12, 24, 16, 4), slab(12, 12, 20, 16, 4), slab(8, 12, 12, 16, 4), slab(8, -8, 12, 12, 4))
}

func TestUnderPicksTheLevel(t *testing.T) {
	f := floor.New([]*bwm.Mesh{nil, bridge()})
	for from, want := range map[float64]float64{-50: 0, 0: 0, 2.5: 0, 3.5: 4, 50: 4} {
		if spot := spotAt(t, f, geom.Vec3{10, 2, from}); spot.At[2] != want || spot.Row != 1 {
			t.Errorf("from height %v: %+v, want height %v in row 1", from, spot, want)
		}
	}
	if spot := spotAt(t, f, at(22, 8)); spot.At[2] != 2 {
		t.Errorf("half way up the ramp: %+v", spot)
	}
	if spot, ok := f.Under(at(2, 8)); ok {
		t.Errorf("beside the road: %+v", spot)
	}
	if f.Sees(spotAt(t, f, at(2, 2)), spotAt(t, f, geom.Vec3{10, 2, 4})) {
		t.Error("the bridge can be walked to straight from under it")
	}
}

func TestReportRoofTakenForTheFloor(t *testing.T) {
	roof := fan(geom.Vec3{-5, -5, 3}, geom.Vec3{-5, 25, 3}, geom.Vec3{25, 25, 3}, geom.Vec3{25, -5, 3})
	f := alone(meshOf(roof, slab(0, 0, 12, 6, 0)))
	entry, _ := f.Standing(0)
	if high := spotAt(t, f, geom.Vec3{2, 2, 10}); high.At[2] != 0 || entry.At != at(6, 3) {
		t.Errorf("fell to %v and stands at %v", high.At, entry.At)
	}
	if _, ok := f.Under(at(20, 20)); ok || f.Islands() != nil {
		t.Errorf("the roof counts as floor; islands: %v", f.Islands())
	}
	newJudge(f).checkPaths(t, entry, f.Paths(entry, nil))
}

func TestReportCompanionsStuckInsideFurniture(t *testing.T) {
	// The island is roomier than the corridor round it, and in its middle.
	ring := tiles(1.5, "####### #.....# #.###.# #.###.# #.###.# #.....# #######")
	f := pair(meshOf(slab(-4, 0, 0, 3, 0)), ring)
	island := geom.Box{Min: at(3, 3), Max: at(7.5, 7.5)}
	islands := f.Islands()
	if len(islands) != 1 || islands[0].Row != 1 || math.Abs(islands[0].Area-20.25) > 1e-9 || !island.Contains(islands[0].At) {
		t.Errorf("islands: %+v", islands)
	}
	entry, _ := f.Standing(1)
	g := f.Paths(entry, nil)
	for _, p := range append(g.Points, entry.At) {
		if island.Contains(p) {
			t.Errorf("%v is on the island", p)
		}
	}
	newJudge(f).checkPaths(t, entry, g)
}

func TestStandingPrefersTheFloorWithADoorway(t *testing.T) {
	f := pair(meshOf(slab(-4, 0, 0, 3, 0)), meshOf(slab(0, 0, 3, 3, 0), slab(5, 0, 25, 20, 0)))
	if spot, _ := f.Standing(1); geom.Distance(spot.At, at(1.5, 1.5)) > 1e-6 || spot.Row != 1 {
		t.Errorf("stands at %+v", spot)
	}
	if spot, ok := floor.New([]*bwm.Mesh{nil}).Standing(0); ok {
		t.Errorf("stands at %+v in a room without floor", spot)
	}
}

func TestStep(t *testing.T) {
	rooms := func() (*bwm.Mesh, *bwm.Mesh) { return meshOf(slab(-6, 0, 0, 6, 0)), meshOf(slab(0, 2, 8, 4, 0.05)) }
	west, east := rooms()
	joined, touching := pair(rooms()), floor.New([]*bwm.Mesh{west, east})
	slot := pair(meshOf(slab(-6, 0, 0, 6, 0)), meshOf(slab(0, 2.75, 8, 3.25, 0)))
	for name, c := range map[string]struct {
		floor             *floor.Floor
		from, delta, want geom.Vec3
		row               int
	}{
		"in the open":         {joined, at(-5, 1), at(2, 3), at(-3, 4), 0},
		"up to a wall":        {joined, at(-3, 3), at(0, 9), at(-3, 5.65), 0},
		"along a wall":        {joined, at(-5, 5), at(3, 3), at(-2, 5.65), 0},
		"into a corner":       {joined, at(-3, 3), at(-9, -7), at(-5.65, 0.35), 0},
		"through a link":      {joined, at(-3, 3), at(6, 0), geom.Vec3{3, 3, 0.05}, 1},
		"back through it":     {joined, at(3, 3), at(-6, 0), at(-3, 3), 0},
		"beside the doorway":  {joined, at(-3, 1), at(6, 0), at(-0.35, 1), 0},
		"not without a link":  {touching, at(-3, 3), at(6, 0), at(-0.35, 3), 0},
		"not into a slot":     {slot, at(-3, 3), at(6, 0), at(-0.3, 3), 0},
		"away from a corner":  {joined, at(-6, 0), at(2, 2), at(-3.75, 2.25), 0},
		"up a ramp":           {alone(bridge()), at(22, 2), at(0, 8), geom.Vec3{22, 10, 3}, 0},
		"under a bridge":      {alone(bridge()), at(2, 2), at(16, 0), at(18, 2), 0},
		"by no number at all": {joined, at(-3, 3), at(math.NaN(), 0), at(-3, 3), 0},
	} {
		if got := c.floor.Step(spotAt(t, c.floor, c.from), c.delta, floor.Radius); geom.Distance(got.At, c.want) > 0.07 || got.Row != c.row {
			t.Errorf("%s: ends at %+v, want %v in room %d", name, got, c.want, c.row)
		}
	}
}

func TestStepCrossesSmallGaps(t *testing.T) {
	for gap, want := range map[float64]int{0.06: 1, 0.5: 0} {
		west, east := meshOf(slab(-6, 0, 0, 4, 0)), meshOf(slab(gap, 0, 6, 4, 0))
		west.SetLink(doorway(west, 0, onX(0)).Edges[0], 1)
		east.SetLink(doorway(east, 1, onX(gap)).Edges[0], 0)
		f := floor.New([]*bwm.Mesh{west, east})
		from := spotAt(t, f, at(-3, 2))
		if end := f.Step(from, at(6, 0), floor.Radius); end.Row != want || reachFrom(t, f, from, floor.Radius).Room(1) != (want == 1) {
			t.Errorf("gap of %v: ends at %+v, want room %d", gap, end, want)
		}
	}
}

func TestWalkersStayClearOfWallsAndWithinReach(t *testing.T) {
	corpus.Property(t, func(rt *rapid.T) {
		f := alone(maze(rt, 5, 1.2))
		spot, _ := f.Standing(0)
		j, reach := newJudge(f), reachFrom(t, f, spot, floor.Radius-0.02)
		if j.clearance(spot.At, spot.At) < floor.Radius {
			rt.Skip("no room to stand")
		}
		for range 20 {
			spot = f.Step(spot, geom.Toward(float64(rapid.IntRange(0, 23).Draw(rt, "heading")*15)).Mul(2), floor.Radius)
			if !covers(f.Mesh(0), spot.At) || j.clearance(spot.At, spot.At) < floor.Radius-0.01 || !reach.Contains(spot) {
				rt.Fatalf("the walker got to %v, %v m from a wall", spot.At, j.clearance(spot.At, spot.At))
			}
		}
	})
}

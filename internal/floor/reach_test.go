package floor_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/format/bwm"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/floor"
)

// hourglass returns two rooms of 10 m that narrow to a neck at x = 10.
func hourglass(neck float64) *bwm.Mesh {
	low, high := at(10, 5-neck/2), at(10, 5+neck/2)
	return meshOf(fan(at(0, 0), low, high, at(0, 10)), fan(low, at(20, 0), at(20, 10), high))
}

func TestANeckStopsAWalker(t *testing.T) {
	for neck, want := range map[float64]bool{0.1: false, 0.68: false, 0.72: true, 3: true} {
		f := alone(hourglass(neck))
		from, beyond := spotAt(t, f, at(2, 5)), spotAt(t, f, at(18, 5))
		reach := reachFrom(t, f, from, floor.Radius)
		if reach.Contains(beyond) != want || !reachFrom(t, f, from, 0).Contains(beyond) {
			t.Errorf("neck of %v: a person gets through: %v", neck, !want)
		}
		if missed := reach.Missed(0); want != (missed == nil) || !want && (missed[0].At[0] < 10 || math.Abs(missed[0].Area-52) > 2) {
			t.Errorf("neck of %v: missed %+v", neck, missed)
		}
	}
}

func TestANarrowDoorwayStopsAWalker(t *testing.T) {
	for shared, want := range map[float64]bool{0.6: false, 0.8: true} {
		f := pair(meshOf(slab(-5, -4, 0, shared, 0)), meshOf(slab(0, 0, 5, 4, 0)))
		if got := reachFrom(t, f, spotAt(t, f, at(-2, -2)), floor.Radius).Room(1); got != want {
			t.Errorf("rooms that share %v m: entered is %v", shared, got)
		}
	}
}

func TestLinksLeadOneWay(t *testing.T) {
	west, east := meshOf(slab(-5, 0, 0, 4, 0)), meshOf(slab(0, 0, 5, 4, 0))
	west.SetLink(doorway(west, 0, onX(0)).Edges[0], 1)
	east.SetLink(doorway(east, 1, onX(0)).Edges[0], 20) // a kit's marker, left in
	f := floor.New([]*bwm.Mesh{west, east})
	if !reachFrom(t, f, spotAt(t, f, at(-2, 2)), floor.Radius).Room(1) || reachFrom(t, f, spotAt(t, f, at(2, 2)), floor.Radius).Room(0) {
		t.Error("the link does not lead just from west to east")
	}
}

// TestReachAgreesWithAFloodFill holds the reach between two floods over a grid:
// that of a slightly wider walker and that of a slightly narrower.
func TestReachAgreesWithAFloodFill(t *testing.T) {
	const pitch, cells, slack = 0.05, 100, 0.05
	corpus.Property(t, func(rt *rapid.T) {
		f := alone(maze(rt, 4, 1.1))
		j := newJudge(f)
		point := func(i int) geom.Vec3 { return at(float64(i%cells)*pitch-0.3, float64(i/cells)*pitch-0.3) }
		clearance, start := make([]float64, cells*cells), 0
		for i := range clearance {
			if covers(f.Mesh(0), point(i)) {
				clearance[i] = j.clearance(point(i), point(i))
			}
			if clearance[i] > clearance[start] {
				start = i
			}
		}
		flood := func(radius float64) []bool {
			wet := make([]bool, len(clearance))
			for todo := []int{start}; len(todo) > 0; todo = todo[1:] {
				if i := todo[0]; !wet[i] && clearance[i] >= radius {
					wet[i], todo = true, append(todo, i-1, i+1, i-cells, i+cells)
				}
			}
			return wet
		}
		wide, narrow := flood(floor.Radius+slack), flood(floor.Radius-slack)
		reach := reachFrom(t, f, spotAt(rt, f, point(start)), floor.Radius)
		for i := range clearance {
			if clearance[i] < floor.Radius {
				continue
			}
			if got := reach.Contains(spotAt(rt, f, point(i))); got && !narrow[i] || !got && wide[i] {
				rt.Fatalf("from %v, reaching %v is %v", point(start), point(i), got)
			}
		}
	})
}

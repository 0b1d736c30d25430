package floor_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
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
		mesh, bare := obstacleCourse(rt)
		f := alone(mesh)
		point := func(i int) geom.Vec3 { return at(float64(i%cells)*pitch-0.3, float64(i/cells)*pitch-0.3) }
		// The room that is left beside a body, which for a bare edge is its centre.
		// The narrower walker also gets a little past such an edge.
		spare, start := make([]float64, cells*cells), 0
		for i := range spare {
			if spare[i] = spareRoom(mesh, bare, point(i)); spare[i] > spare[start] {
				start = i
			}
		}
		flood := func(least float64) []bool {
			wet := make([]bool, len(spare))
			for todo := []int{start}; len(todo) > 0; todo = todo[1:] {
				if i := todo[0]; 0 <= i && i < len(wet) && !wet[i] && spare[i] >= least {
					wet[i], todo = true, append(todo, i-1, i+1, i-cells, i+cells)
				}
			}
			return wet
		}
		if spare[start] < slack {
			rt.Skip("no room to stand")
		}
		wide, narrow := flood(slack), flood(-slack)
		reach := reachFrom(t, f, spotAt(rt, f, point(start)), floor.Radius)
		for i := range spare {
			if spare[i] < 0.01 {
				continue
			}
			if got := reach.Contains(spotAt(rt, f, point(i))); got && !narrow[i] || !got && wide[i] {
				rt.Fatalf("from %v, reaching %v is %v", point(start), point(i), got)
			}
		}
	})
}

// obstacleCourse draws a maze in which some edges have no wall, which it returns
// too, and some walls stand on the floor or along its inner edges.
func obstacleCourse(rt *rapid.T) (*bwm.Mesh, []geom.Segment) {
	mesh := maze(rt, 4, 1.1)
	rim := slices.Concat(mesh.Perimeter()...)
	mesh.Faces = mesh.Faces[:mesh.Walkable]
	var bare []geom.Segment
	for _, edge := range rim {
		if s := mesh.Edge(edge); rapid.IntRange(0, 3).Draw(rt, "bare") == 3 {
			bare = append(bare, s)
		} else {
			addWall(mesh, s.A, s.B)
		}
	}
	for range rapid.IntRange(0, 4).Draw(rt, "obstacles") {
		s := mesh.Edge(rapid.IntRange(0, 3*mesh.Walkable-1).Draw(rt, "edge"))
		shift := geom.Toward(float64(rapid.IntRange(0, 359).Draw(rt, "way"))).Mul(float64(rapid.IntRange(0, 2).Draw(rt, "off")) * 0.3)
		addWall(mesh, s.A.Add(shift), s.B.Add(shift))
	}
	return mesh, bare
}

// spareRoom returns how far a body at p is from being stopped; negative is past that.
func spareRoom(mesh *bwm.Mesh, bare []geom.Segment, p geom.Vec3) float64 {
	toBare := 1.0
	for _, s := range bare {
		toBare = min(toBare, s.Distance(p))
	}
	if !covers(mesh, p) {
		if toBare = -toBare; toBare < -0.1 {
			return toBare
		}
	}
	return min(toBare, wallDistance(mesh, p)-floor.Radius)
}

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

// hall returns a room west of x = 0, whose doorway there is made of some edges.
func hall(width float64, edges int) floor.Side {
	corners := []geom.Vec3{at(-6, -width/2)}
	for i := range edges + 1 {
		corners = append(corners, at(0, width*(float64(i)/float64(edges)-0.5)))
	}
	return doorway(meshOf(fan(append(corners, at(-6, width/2))...)), 0, onX(0))
}

func placed(s floor.Side, row int, p geom.Placement) floor.Side {
	return floor.Side{Mesh: s.Mesh.Placed(p), Row: row, Edges: bwm.PlacedRun(s.Edges, p)}
}

// checkCrossing walks from one point to another and back.
func checkCrossing(t reporter, meshes []*bwm.Mesh, from, to geom.Vec3) {
	t.Helper()
	checkLinks(t, meshes)
	f := floor.New(meshes)
	for range 2 {
		if end := f.Step(spotAt(t, f, from), to.Sub(from), floor.Radius); end.Row != spotAt(t, f, to).Row || geom.Flat(end.At.Sub(to)).Len() > 0.05 {
			t.Fatalf("a walk from %v to %v ends at %+v", from, to, end)
		}
		from, to = to, from
	}
}

func TestJoinMakesAnyTwoDoorwaysOneFloor(t *testing.T) {
	corpus.Property(t, func(t *rapid.T) {
		world := geom.Placement{Position: geom.Vec3{120, -80, 5}, Rotation: rapid.Float64Range(0, 360).Draw(t, "turn"), FlipX: rapid.Bool().Draw(t, "flip")}
		var sides [2]floor.Side
		narrowest := math.Inf(1)
		for row := range sides {
			width := rapid.Float64Range(3.4, 6.6).Draw(t, "width")
			narrowest = min(narrowest, width)
			p := geom.Placement{
				Position: geom.Vec3{rapid.SampledFrom([]float64{0, 0.0005, -0.003, -0.05, 0.05, -0.5, 0.5, -1.2, 1.2}).Draw(t, "short"),
					rapid.Float64Range(-0.05, 0.05).Draw(t, "aside"), rapid.Float64Range(-0.05, 0.05).Draw(t, "up")},
				Rotation: rapid.SampledFrom([]float64{0, 0.3, -2, 7}).Draw(t, "askew"),
			}
			side := hall(width, rapid.IntRange(1, 3).Draw(t, "edges"))
			sides[row] = placed(side, row, p.Then(geom.Placement{Rotation: 180 * float64(row)}).Then(world))
		}
		seam := floor.Join(floor.Joint{A: sides[0], B: sides[1], At: world.Position})[0]
		if math.Abs(seam.Width-narrowest) > 0.7 || seam.Span.Distance(world.Position) > 0.25 {
			t.Errorf("the seam is %+v, want %v m at the hook", seam, narrowest)
		}
		checkWalls(t, sides[0].Mesh, sides[1].Mesh)
		checkCrossing(t, []*bwm.Mesh{sides[0].Mesh, sides[1].Mesh}, world.Point(at(-3, 0)), world.Point(at(3, 0)))
	})
}

func TestJoinCutsTheWiderDoorwayAndMovesNothing(t *testing.T) {
	wide, narrow := hall(6.6, 1), placed(hall(3.4, 2), 1, geom.Placement{Rotation: 180})
	before := [2]*bwm.Mesh{wide.Mesh.Clone(), narrow.Mesh.Clone()}
	seam := floor.Join(floor.Joint{A: wide, B: narrow})[0]
	if geom.Distance(seam.Span.A, at(0, -1.7)) > 1e-9 || geom.Distance(seam.Span.B, at(0, 1.7)) > 1e-9 || math.Abs(seam.Width-3.4) > 1e-9 {
		t.Errorf("seam: %+v", seam)
	}
	for i, mesh := range []*bwm.Mesh{wide.Mesh, narrow.Mesh} {
		if !slices.Equal(mesh.Vertices[:len(before[i].Vertices)], before[i].Vertices) {
			t.Errorf("vertices: %v, were %v", mesh.Vertices, before[i].Vertices)
		}
	}
	// What is left of the wider doorway is a wall to a body.
	f := floor.New([]*bwm.Mesh{wide.Mesh, narrow.Mesh})
	if end := f.Step(spotAt(t, f, at(-3, 2.5)), at(6, 0), floor.Radius); geom.Distance(end.At, at(-floor.Radius, 2.5)) > 1e-3 {
		t.Errorf("beside the opening a walker gets to %v", end.At)
	}
	checkCrossing(t, []*bwm.Mesh{wide.Mesh, narrow.Mesh}, at(-3, 1), at(3, -1))
}

func TestJoinKeepsToTheSpanAndLeavesJambs(t *testing.T) {
	west, east := meshOf(slab(-5, -5, 0, 5, 0)), meshOf(slab(0, -5, 5, 5, 0))
	a := doorway(west, 0, func(s geom.Segment) bool { return s.A[0] == 0 })
	b := doorway(east, 1, func(s geom.Segment) bool { return s.A[0] == 0 })
	a.Span = geom.Segment{A: at(0, -1), B: at(0, 2)}
	floor.Join(floor.Joint{A: a, B: b})
	for _, mesh := range []*bwm.Mesh{west, east} {
		if runs := mesh.Runs(); len(runs) != 1 || math.Abs(mesh.Length(runs[0].Edges)-3) > 1e-9 || geom.Distance(mesh.Middle(runs[0].Edges), at(0, 0.5)) > 1e-9 {
			t.Errorf("runs: %v", runs)
		}
	}
}

func TestJoinTwoDoorwaysOfOneFace(t *testing.T) {
	meshes := []*bwm.Mesh{meshOf(slab(-6, -6, 0, 0, 0)), meshOf(slab(0.04, -5, 5, -1, 0)), meshOf(slab(-5, -11, -1, -6.04, 0))}
	onY := func(y float64) func(geom.Segment) bool {
		return func(s geom.Segment) bool { return s.A[1] == y && s.B[1] == y }
	}
	floor.Join(floor.Joint{A: doorway(meshes[0], 0, onY(-6)), B: doorway(meshes[2], 2, onY(-6.04)), At: at(-3, -6)},
		floor.Joint{A: doorway(meshes[0], 0, onX(0)), B: doorway(meshes[1], 1, onX(0.04)), At: at(0, -3)})
	checkCrossing(t, meshes, at(-3, -3), at(3, -3))
	checkCrossing(t, meshes, at(-3, -3), at(-3, -9))
}

func TestJoinFollowsALongBentSeam(t *testing.T) {
	bends := []geom.Vec3{at(0, 0), at(6, 8), at(-3, 15), at(-2, 30), at(7, 34), at(0, 45)}
	for _, gap := range []float64{0, 0.04} {
		var west, east []geom.Triangle
		for i, b := range bends[1:] {
			a, shift := bends[i], at(gap, 0)
			middle := geom.Lerp(a, b, 0.4).Add(shift) // a vertex that only one side has
			west = append(west, fan(at(-20, a[1]), a, b, at(-20, b[1]))...)
			east = append(east, fan(at(20, a[1]), at(20, b[1]), b.Add(shift), middle, a.Add(shift))...)
		}
		inner := func(s geom.Segment) bool { return max(math.Abs(s.A[0]), math.Abs(s.B[0])) < 20 }
		a, b := doorway(meshOf(west), 0, inner), doorway(meshOf(east), 1, inner)
		want, beforeA, beforeB := a.Mesh.Length(a.Edges), slices.Clone(a.Mesh.Vertices), slices.Clone(b.Mesh.Vertices)
		if seam := floor.Join(floor.Joint{A: a, B: b, At: a.Mesh.Middle(a.Edges)})[0]; math.Abs(seam.Width-want) > 0.2 {
			t.Errorf("gap of %v: the seam is %v m long, want %v", gap, seam.Width, want)
		}
		if kept := slices.Equal(beforeA, a.Mesh.Vertices[:len(beforeA)]) && slices.Equal(beforeB, b.Mesh.Vertices[:len(beforeB)]); gap == 0 && !kept {
			t.Error("vertices changed where the floors met")
		}
		for y := 2.0; y < 45; y += 3 {
			checkCrossing(t, []*bwm.Mesh{a.Mesh, b.Mesh}, at(-15, y), at(15, y))
		}
		f := floor.New([]*bwm.Mesh{a.Mesh, b.Mesh})
		entry, _ := f.Standing(0)
		newJudge(f).checkPaths(t, entry, f.Paths(entry, nil))
	}
}

func TestJoinPavesUnwalkableGroundInAGap(t *testing.T) {
	west := bwm.New(slices.Concat(slab(-5, 0, 0, 4, 0), slab(0, 0, 1.2, 4, 0), fan(at(0, 0), at(1.2, 0), geom.Vec3{1.2, 0, 3})),
		[]bwm.Material{bwm.Wood, bwm.Wood, bwm.NonWalk, bwm.NonWalk, bwm.NonWalk})
	east := meshOf(slab(1.2, 0, 6, 4, 0.1))
	floor.Join(floor.Joint{A: doorway(west, 0, onX(0)), B: doorway(east, 1, onX(1.2)), At: at(1.2, 2)})
	if west.Walkable != 4 || west.Faces[3].Material != bwm.Wood || !isUpright(west) {
		t.Errorf("want a floor of 4 wooden faces and only upright walls: %+v", west.Faces)
	}
	checkCrossing(t, []*bwm.Mesh{west, east}, at(-3, 2), at(4, 2))
}

func isUpright(mesh *bwm.Mesh) bool {
	for face := mesh.Walkable; face < len(mesh.Faces); face++ {
		if mesh.Triangle(face).Normal()[2] != 0 {
			return false
		}
	}
	return true
}

func TestJoinLeavesDoorwaysThatDoNotMeet(t *testing.T) {
	for name, p := range map[string]geom.Placement{
		"crosswise":    {Rotation: 90},
		"side by side": {Rotation: 180, Position: at(0, 4)},
		"far apart":    {Rotation: 180, Position: at(5, 0)},
		"above":        {Rotation: 180, Position: geom.Vec3{0, 0, 3}},
	} {
		a, b := hall(4, 1), placed(hall(4, 1), 1, p)
		if seam := floor.Join(floor.Joint{A: a, B: b})[0]; seam.Width != 0 || a.Mesh.Runs() != nil || b.Mesh.Runs() != nil {
			t.Errorf("%s: %+v", name, seam)
		}
	}
	if seam := floor.Join(floor.Joint{A: hall(4, 1), B: floor.Side{Mesh: &bwm.Mesh{}, Row: 1}})[0]; seam.Width != 0 {
		t.Errorf("without edges: %+v", seam)
	}
}

func TestReportLinksOnTheWrongFaces(t *testing.T) {
	var sides [2]floor.Side
	for row := range sides {
		// A wall, then the floor, then the face with the doorway once more.
		mesh := &bwm.Mesh{
			Vertices: []geom.Vec3{at(-6, -2), at(0, -2), at(0, 2), at(-6, 2), {-6, 2, 3}},
			Faces:    []bwm.Face{bwm.NewFace(3, 0, 4, bwm.NonWalk), bwm.NewFace(0, 1, 2, bwm.Stone), bwm.NewFace(0, 2, 3, bwm.Stone), bwm.NewFace(0, 1, 2, bwm.Stone)},
			Walkable: 3,
		}
		mesh.SetLink(3*1+1, 20)
		mesh, err := bwm.Decode(mesh.Encode())
		if err != nil {
			t.Fatal(err)
		}
		sides[row] = placed(floor.Side{Mesh: mesh, Edges: mesh.Runs()[0].Edges}, row, geom.Placement{FlipX: row == 1})
	}
	floor.Join(floor.Joint{A: sides[0], B: sides[1]})
	checkCrossing(t, []*bwm.Mesh{sides[0].Mesh, sides[1].Mesh}, at(-5, 1.5), at(5, 1.5))
}

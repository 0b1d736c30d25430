package floor_test

import (
	"math"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

func TestWhatStopsABody(t *testing.T) {
	across := func(low, high float64, material bwm.Material) *bwm.Mesh {
		mesh := meshOf(slab(0, 0, 10, 4, 0))
		mesh.AddWall(geom.Triangle{{5, 0, low}, {5, 4, low}, {5, 4, high}})
		mesh.Faces[len(mesh.Faces)-1].Material = material
		return mesh
	}
	for name, c := range map[string]struct {
		meshes []*bwm.Mesh
		x      float64
	}{
		"a wall across the floor": {[]*bwm.Mesh{across(0, 3, bwm.NonWalk)}, 4.65},
		"a beam at head height":   {[]*bwm.Mesh{across(1.65, 3, bwm.NonWalk)}, 4.65},
		"a lintel":                {[]*bwm.Mesh{across(1.75, 3, bwm.NonWalk)}, 9.65},
		"a face under the floor":  {[]*bwm.Mesh{across(-3, -0.15, bwm.NonWalk)}, 9.65},
		"one that blocks sight":   {[]*bwm.Mesh{across(0, 3, bwm.Obscuring)}, 9.65},
		"a wall of another room":  {[]*bwm.Mesh{meshOf(slab(0, 0, 10, 4, 0)), bwm.New(fan(at(5, 0), at(5, 4), geom.Vec3{5, 4, 3}), []bwm.Material{bwm.NonWalk})}, 9.65},
		"a bare edge":             {[]*bwm.Mesh{bareMesh(slab(0, 0, 10, 4, 0))}, 10},
	} {
		f := floor.New(c.meshes)
		from := spotAt(t, f, at(1, 2))
		if end := f.Step(from, at(20, 0), floor.Radius); math.Abs(end.At[0]-c.x) > 1e-3 {
			t.Errorf("%s: the walker gets to %v, want x = %v", name, end.At, c.x)
		}
		if got := reachFrom(t, f, from, floor.Radius).Contains(spotAt(t, f, at(8, 2))); got != (c.x > 5) {
			t.Errorf("%s: the far end is reached: %v", name, got)
		}
	}
}

func TestABareEdgeGivesNothingToSlideAlong(t *testing.T) {
	f := alone(bareMesh(slab(0, 0, 10, 4, 0)))
	if end := f.Step(spotAt(t, f, at(1, 2)), at(6, 6), floor.Radius); geom.Distance(end.At, at(3, 4)) > 1e-3 {
		t.Errorf("the walker gets to %v", end.At)
	}
}

func TestAWallAlongALinkStopsABody(t *testing.T) {
	west, east := meshOf(slab(-5, 0, 0, 4, 0)), meshOf(slab(0, 0, 5, 4, 0))
	f := pair(west, east)
	addWall(east, at(0, 4), at(0, 0))
	from := spotAt(t, f, at(-2, 2))
	if end := f.Step(from, at(5, 0), floor.Radius); end.Row != 0 || reachFrom(t, f, from, floor.Radius).Room(1) {
		t.Errorf("the walker gets to %+v", end)
	}
}

func TestAnUnusedDoorwayGetsAWall(t *testing.T) {
	for name, c := range map[string]struct {
		joint floor.Joint
		y, x  float64
	}{
		"on its hook":         {floor.Joint{}, 0, -floor.Radius},
		"short of its hook":   {floor.Joint{At: at(1.2, 0)}, 0, 1.2 - floor.Radius},
		"past its hook":       {floor.Joint{At: at(-0.5, 0)}, 0, -0.5 - floor.Radius},
		"an exit":             {floor.Joint{Exit: true}, 0, 0},
		"beside an exit door": {floor.Joint{Exit: true, A: floor.Side{Clear: geom.Segment{A: at(0, -1), B: at(0, 1)}}}, 2, -floor.Radius},
	} {
		side := hall(6, 2)
		c.joint.A.Mesh, c.joint.A.Edges = side.Mesh, side.Edges
		floor.Join(c.joint)
		f := alone(c.joint.A.Mesh)
		if end := f.Step(spotAt(t, f, at(-3, c.y)), at(9, 0), floor.Radius); geom.Distance(end.At, at(c.x, c.y)) > 1e-3 {
			t.Errorf("%s: the walker gets to %v, want x = %v", name, end.At, c.x)
		}
		if !c.joint.Exit {
			checkWalls(t, c.joint.A.Mesh)
		}
	}
}

func TestOnlyTheClearPartIsLinked(t *testing.T) {
	a, b := hall(6.6, 2), placed(hall(6.6, 1), 1, geom.Placement{Rotation: 180})
	b.Clear = geom.Segment{A: at(0, 1.75), B: at(0, -1.75)}
	seam := floor.Join(floor.Joint{A: a, B: b})[0]
	if math.Abs(seam.Width-3.5) > 1e-9 || math.Abs(b.Mesh.Length(b.Mesh.Runs()[0].Edges)-3.5) > 1e-9 {
		t.Errorf("seam: %+v", seam)
	}
	checkWalls(t, a.Mesh, b.Mesh)
	checkCrossing(t, []*bwm.Mesh{a.Mesh, b.Mesh}, at(-3, 1), at(3, -1))
}

func TestJoinOpensAWallOfTheWalkmesh(t *testing.T) {
	west, east := meshOf(slab(-5, -5, 0, 5, 0)), placed(hall(3, 1), 1, geom.Placement{Rotation: 180, Position: at(0.6, 0)})
	floor.Join(floor.Joint{A: floor.Side{Mesh: west, Edges: []int{1}, Span: geom.Segment{A: at(0, -2), B: at(0, 2)}}, B: east, At: at(0.6, 0)})
	checkWalls(t, west, east.Mesh)
	checkCrossing(t, []*bwm.Mesh{west, east.Mesh}, at(-3, 0.5), at(3, -0.5))
}

func TestSeamsStayClosedAfterRoundingFarFromTheOrigin(t *testing.T) {
	world := geom.Placement{Position: geom.Vec3{9000, 7000, 0}, Rotation: 37.5}
	for _, gap := range []float64{-0.05, 0, 0.0009, 0.05} {
		a, b := placed(hall(6.6, 1), 0, world), placed(hall(3.4, 3), 1, geom.Placement{Rotation: 180, Position: at(gap, 0.3)}.Then(world))
		floor.Join(floor.Joint{A: a, B: b, At: world.Position})
		storedA, _ := bwm.Decode(a.Mesh.Encode())
		storedB, _ := bwm.Decode(b.Mesh.Encode())
		for _, edge := range storedA.Runs()[0].Edges {
			if !hasTwin(storedB, 0, storedA.Edge(edge)) {
				t.Errorf("gap of %v: only one room has the edge %v", gap, storedA.Edge(edge))
			}
		}
	}
}

func TestGap(t *testing.T) {
	for apart, want := range map[float64]float64{-0.05: 0, 0: 0, 0.0009: 0.0009, 0.06: 0.06} {
		west, east := meshOf(slab(-6, 0, 0, 4, 0)), meshOf(slab(apart, 1, 6, 3, 0))
		edge := doorway(west, 0, onX(0)).Edges[0]
		west.SetLink(edge, 1)
		east.SetLink(doorway(east, 1, onX(apart)).Edges[0], 0)
		if got, _ := floor.New([]*bwm.Mesh{west, east}).Gap(0, []int{edge}); math.Abs(got-want) > 1e-9 {
			t.Errorf("floors %v m apart have a gap of %v", apart, got)
		}
	}
}

func TestUprightFacesBecomeWallsButRisersStay(t *testing.T) {
	up := func(x, y, z float64) geom.Vec3 { return geom.Vec3{x, y, z} }
	mesh := bareMesh(slab(0, 0, 4, 4, 0), fan(at(4, 4), at(4, 0), up(4, 0, 0.2), up(4, 4, 0.2)), slab(4, 0, 8, 4, 0.2),
		fan(at(4, 0), at(0, 0), up(0, 0, 2.2), up(4, 0, 2.2)), fan(at(0, 0), at(0, 4), up(0, 4, 0.5), up(0, 0, 0.5)))
	floor.WallOffUpright(mesh)
	if f := alone(mesh); mesh.Walkable != 6 || len(mesh.Faces) != 10 || !reachFrom(t, f, spotAt(t, f, at(2, 2)), floor.Radius).Contains(spotAt(t, f, at(6, 2))) {
		t.Errorf("%d of %d faces are walkable, want the two levels and the riser", mesh.Walkable, len(mesh.Faces))
	}
}

func TestUprightFacesOfAPublishedRoomBecomeWalls(t *testing.T) {
	mesh, err := bwm.Decode(corpus.Read(t, corpus.Path(t, "kits", "blackvulkar", "room_1.wok")))
	if err != nil {
		t.Fatal(err)
	}
	walkable := mesh.Walkable
	floor.WallOffUpright(mesh)
	if mesh.Walkable != walkable-4 || slices.ContainsFunc(mesh.Faces[mesh.Walkable:], func(f bwm.Face) bool { return f.Material.Walkable() }) {
		t.Errorf("%d of %d faces stay walkable", mesh.Walkable, walkable)
	}
}

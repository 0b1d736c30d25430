package sight_test

import (
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func TestReportNoVoidRoundTheCorner(t *testing.T) {
	kits, _ := kit.Open(t.Context(), demotest.Kits(t, demotest.Game(t, res.K1)))
	m := indoor.New("row", "")
	at, heading := geom.Vec3{}, 0.0
	for _, id := range []string{"hall_1", "hall_1", "hall_1", "corner_1", "hall_1", "hall_1", "hall_1"} {
		c, err := kits.Kits()[0].Component(id)
		if err != nil {
			t.Fatal(err)
		}
		doorways, _ := c.Doorways()
		p := indoor.Attach(&doorways[0], false, at, heading)
		m.Add(c, p)
		at, heading = p.Point(doorways[1].Position), p.Heading(doorways[1].Heading)
	}
	tr := newTracer(t, arranged(t, m, kits))
	tr.wantNoMiss(t, 5000, nil)
	if seen := tr.seen[0]; !slices.Contains(seen, 2) || !slices.Contains(seen, 3) || slices.Contains(seen, 6) {
		t.Errorf("the first room sees %v: it must see along its row, and not to the end of the other", seen)
	}
}

func TestTheRaysFindARoomThatIsLeftOut(t *testing.T) {
	tr := newTracer(t, boxes(t, window{0, 1.2, 2}, geom.Vec3{20, 0, 0}))
	if tr.seen[0] = nil; len(tr.misses(1000)) == 0 {
		t.Error("no ray goes out of the window")
	}
}

func TestAFarRoomIsSeenOutOfAWindow(t *testing.T) {
	for _, w := range []window{{0, 1, 2}, {1.3, 1.3, 0.6}, {-2.1, 1.5, 0.6}, {0.4, 1.4, 0.7}} {
		for _, at := range []geom.Vec3{{40, 0, 0}, {160, 30, 0}, {900, -250, 0}, {5000, 0, 0}} {
			if seen := newTracer(t, boxes(t, w, at, at.Mul(-1))).seen; !slices.Equal(seen[0], []int{1}) || !slices.Equal(seen[1], []int{0}) {
				t.Errorf("with the window %v and rooms at ±%v, the rooms see %v", w, at, seen)
			}
		}
	}
}

// A window is a square hole in an east wall: its middle, its sill and its side.
type window struct{ y, sill, side float64 }

// boxes returns a room with a window at the origin, and closed rooms at other places.
func boxes(t *testing.T, w window, others ...geom.Vec3) *level.Level {
	l := new(level.Level)
	for i, at := range append([]geom.Vec3{{}}, others...) {
		if i > 0 {
			w = window{}
		}
		g, placement := box(t, w), geom.Placement{Position: at}
		l.AddRoom(&level.Room{Kind: level.Walkable, Geometry: g, Placement: placement, Walkmesh: g.Floor.Placed(placement)})
	}
	l.IndexFloor()
	return l
}

// box returns a room of 8 by 8 by 3 m.
func box(t *testing.T, w window) *level.Geometry {
	var shell mdl.MeshSpec
	quad := func(corner, u, v geom.Vec3) {
		shell.AddPolygon(mdl.Vertex{Position: corner}, mdl.Vertex{Position: corner.Add(u)}, mdl.Vertex{Position: corner.Add(u).Add(v)}, mdl.Vertex{Position: corner.Add(v)})
	}
	x, y, z, corner := geom.Vec3{8, 0, 0}, geom.Vec3{0, 8, 0}, geom.Vec3{0, 0, 3}, geom.Vec3{-4, -4, 0}
	quad(corner, x, y)
	quad(corner.Add(z), y, x)
	quad(corner, y, z)
	quad(corner, z, x)
	quad(corner.Add(y), x, z)
	east := func(y0, y1, z0, z1 float64) {
		quad(geom.Vec3{4, y0, z0}, geom.Vec3{0, 0, z1 - z0}, geom.Vec3{0, y1 - y0, 0})
	}
	left, right := w.y-w.side/2, w.y+w.side/2
	east(-4, left, 0, 3)
	east(right, 4, 0, 3)
	east(left, right, 0, w.sill)
	east(left, right, w.sill+w.side, 3)
	model, err := mdl.New(mdl.Spec{Name: "box", Game: res.K1, Meshes: []mdl.MeshSpec{shell}})
	if err != nil {
		t.Fatal(err)
	}
	floor := bwm.New([]geom.Triangle{{corner, corner.Add(x), corner.Add(x).Add(y)}, {corner, corner.Add(x).Add(y), corner.Add(y)}}, []bwm.Material{bwm.Stone, bwm.Stone})
	return &level.Geometry{Model: (&level.Source{Source: new(res.Set)}).Generated(model), Floor: floor}
}

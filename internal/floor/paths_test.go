package floor_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/gamefile"
)

// pathsOf lays the paths from where one stands in room 0, and requires flawless ones.
func pathsOf(t *testing.T, f *floor.Floor) floor.Graph {
	t.Helper()
	entry, _ := f.Standing(0)
	g := f.Paths(entry, nil)
	if v := newJudge(f).checkPaths(t, entry, g); v.scrapes > 0 || v.blind > 0 || v.places == 0 {
		t.Errorf("%+v", v)
	}
	return g
}

func TestReportNobodyCanWriteAPTHByHand(t *testing.T) {
	g := pathsOf(t, alone(tiles(2, `
		##......##
		##......##
		##......##
		##......##
		##########
		####..####
		##########`)))
	if len(g.Points) > 12 {
		t.Errorf("%d points for 44 m of corridor", len(g.Points))
	}
	pth := gamefile.NewPTH(g.Points, g.Links)
	links, err := pth.Links()
	count := 0
	for i, to := range links {
		count += len(to)
		if i > 0 && pth.Points()[i][0] < pth.Points()[i-1][0] {
			t.Errorf("point %d is out of order", i)
		}
	}
	if err != nil || count != 2*len(g.Links) {
		t.Errorf("the PTH has %d links for %d: %v", count, len(g.Links), err)
	}
}

func TestPathsGoBothWaysRoundABlock(t *testing.T) {
	if g := pathsOf(t, alone(tiles(3, "###### #....# #....# #....# ######"))); len(g.Links) != len(g.Points) {
		t.Errorf("%d points and %d links, want one loop", len(g.Points), len(g.Links))
	}
}

func TestPathsKeepLevelsApart(t *testing.T) {
	g := pathsOf(t, alone(bridge()))
	if len(g.Links) != len(g.Points)-1 {
		t.Errorf("%d points and %d links, but the road has no loop", len(g.Points), len(g.Links))
	}
}

func TestPathsPassEveryNeckThatAWalkerDoes(t *testing.T) {
	for neck, want := range map[float64]bool{0.6: false, 0.71: true, 1: true} {
		f := alone(hourglass(neck))
		entry := spotAt(t, f, at(2, 5))
		g := f.Paths(entry, nil)
		newJudge(f).checkPaths(t, entry, g)
		if got := geom.BoxOf(g.Points...).Max[0] > 10; got != want {
			t.Errorf("neck of %v: passed is %v", neck, got)
		}
	}
}

func TestPathsCrossARoomTooShallowToStandIn(t *testing.T) {
	meshes := []*bwm.Mesh{meshOf(slab(-6, 0, 0, 4, 0)), meshOf(slab(0, 0, 0.5, 4, 0)), meshOf(slab(0.5, 0, 6, 4, 0))}
	floor.Join(floor.Joint{A: doorway(meshes[0], 0, onX(0)), B: doorway(meshes[1], 1, onX(0))},
		floor.Joint{A: doorway(meshes[1], 1, onX(0.5)), B: doorway(meshes[2], 2, onX(0.5)), At: at(0.5, 2)})
	pathsOf(t, floor.New(meshes))
}

func TestPathsLeaveOutRoomsThatAreNotJoined(t *testing.T) {
	pathsOf(t, floor.New([]*bwm.Mesh{meshOf(slab(-9, 0, 0, 4, 0)), nil, meshOf(slab(0, 0, 30, 30, 0))}))
}

func TestPathsOfAnEnormousRoomAreBounded(t *testing.T) {
	for _, mesh := range []*bwm.Mesh{meshOf(slab(-9e4, -9e4, 9e4, 9e4, 0)), meshOf(slab(-9e4, 0, 9e4, 3, 0))} {
		f := alone(mesh)
		entry, _ := f.Standing(0)
		if g := f.Paths(entry, nil); piecesOf(g) != 1 || len(g.Points) > 4000 {
			t.Errorf("%d points in %d pieces", len(g.Points), piecesOf(g))
		}
	}
}

func TestPathsInMazes(t *testing.T) {
	corpus.Property(t, func(t *rapid.T) {
		own := maze(t, 6, rapid.SampledFrom([]float64{1.2, 2, 5}).Draw(t, "size"))
		p := geom.Placement{Position: geom.Vec3{50, -20, 3}, Rotation: 37.5, FlipY: rapid.Bool().Draw(t, "flip")}
		f := alone(own.Placed(p))
		entry, _ := f.Standing(0)
		if f.Clearance(entry, 1) < floor.Radius+0.1 {
			t.Skip("no room to stand")
		}
		v := newJudge(f).checkPaths(t, entry, f.Paths(entry, []floor.PlacedPaths{{RoomPaths: floor.NewRoomPaths(own), Placement: p}}))
		// Corners are only sampled, so a point may be just round one.
		if v.scrapes > 0 || v.lost > 0 {
			t.Errorf("%+v", v)
		}
	})
}

func TestPathsInATangleStayOnTheFloor(t *testing.T) {
	// Every wall of this star is near every other, which exhausts the searches.
	tip := func(i int) geom.Vec3 { return geom.Toward(float64(i) * 0.18).Mul(5 + 5*float64(i%2)) }
	var star []geom.Triangle
	for i := range 2000 {
		star = append(star, geom.Triangle{{}, tip(i), tip(i + 1)})
	}
	f := alone(meshOf(star))
	g := f.Paths(spotAt(t, f, at(1, 1)), nil)
	for _, p := range g.Points {
		spotAt(t, f, p)
	}
	if piecesOf(g) != 1 {
		t.Errorf("the graph is in %d pieces", piecesOf(g))
	}
}

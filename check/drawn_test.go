package check_test

import (
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/leak"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func TestOpenSides(t *testing.T) {
	expect(t, newSite().check(t), "hut_1: the void shows beside 2 edges", "note void-shows")
}

func TestFloorThatNothingDraws(t *testing.T) {
	s := newSite()
	s.putModel("hut_1", res.K1, strip(4, 4), func(spec *mdl.Spec) {
		for i := range spec.Meshes[0].Vertices {
			spec.Meshes[0].Vertices[i].Position[0] /= 2
		}
	})
	// Half, as 48 samples find it.
	expect(t, s.check(t), "hut_1: nothing is drawn under 48% of its walkable floor", "warning floor-undrawn")
}

func TestMissingLinksAreNamed(t *testing.T) {
	s := newSite()
	for _, name := range []string{"hut_0.wok", "hut_1.wok", "hut_2.wok"} {
		s.editWOK(name, (*bwm.Mesh).ClearLinks)
	}
	findings := slices.DeleteFunc(s.check(t), func(f diag.Finding) bool { return f.Severity != diag.Error })
	expect(t, findings, "hut_0.wok: its floor meets that of hut_1 in an opening, but there is no link", "error broken-link")
	if len(findings) != 2 || findings[0].Fix.Value != "links" {
		t.Errorf("got %+v, want both seams with their repair", findings)
	}
}

func TestRoomsThatLeaveTheirFloorToOthers(t *testing.T) {
	for _, name := range []string{"m44aa_17a", "m44ab_28a"} {
		if findings := checkModule(t, nil, corpus.Path(t, "rooms", name+".mod")); !slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.ID == "floor-undrawn" && f.At != nil }) {
			t.Errorf("%s: got %v", name, findings)
		}
	}
}

func TestGapsInPublishedRooms(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	for _, name := range [][2]string{{"blackvulkar", "office_1"}, {"endarspire", "room_4"}} {
		c := must(must(kits.Kit(name[0])).Component(name[1]))
		g := must(kitparts.Geometry(c))
		world := scene.New([]scene.Instance{{Shape: must(scene.ShapeOf(g.Model))}})
		var ground []geom.Vec3
		for face := range g.Floor.Walkable {
			ground = append(ground, g.Floor.Triangle(face).Center())
		}
		// Its doorways are open, so only gaps away from those count.
		if !slices.ContainsFunc(leak.Find(world, &world.Instances[0], ground), func(gap leak.Gap) bool {
			sight := geom.Segment{A: gap.Ray.Origin, B: gap.Ray.At(50)}
			return !slices.ContainsFunc(g.Hooks, func(h level.Hook) bool { return sight.Distance(h.Position) < h.Width() })
		}) {
			t.Errorf("no gap found in %s", c)
		}
	}
}

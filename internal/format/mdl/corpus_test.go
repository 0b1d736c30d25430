package mdl_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/res"
)

func read(t testing.TB, path string) *mdl.Model {
	t.Helper()
	return must(t)(mdl.Decode(corpus.Read(t, path), corpus.Read(t, strings.TrimSuffix(path, "l")+"x")))
}

// flawed are the samples that modders' tools have left with stale values.
var flawed = []string{"k2_door_malff.mdl", "k2_placeable_bed3.mdl", "k2_room_905malh.mdl"}

func TestEveryRealModel(t *testing.T) {
	for _, path := range slices.Concat(corpus.Glob(t, "samples/mdl/*.mdl"), corpus.Glob(t, "kits/*/*.mdl"), corpus.Glob(t, "kits/*/*/*.mdl")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			m := read(t, path)
			flaws := m.Verify()
			if (flaws != nil) != slices.Contains(flawed, filepath.Base(path)) {
				t.Errorf("flaws: %v", flaws)
			}
			comesBack(t, m)
			checkNewCollision(t, m, everyChange)

			changes := everyChange
			changes.Name, changes.Game = "base_room1", res.K1+res.K2-m.Game
			edited := must(t)(m.Edit(changes))
			if part := misplaced(m, edited, changes.Placement); part != "" {
				t.Errorf("left behind: %s", part)
			}
			if got := edited.Verify(); len(got) != len(flaws) {
				t.Errorf("flaws after an edit: %v", got)
			}
			for _, picture := range edited.Textures() {
				if picture.Name != "p" {
					t.Errorf("%+v is not renamed", picture)
				}
			}
			for _, a := range edited.Animations {
				if !slices.ContainsFunc(edited.Nodes, func(n mdl.Node) bool { return strings.EqualFold(n.Name, a.Start) }) {
					t.Errorf("%s starts at %q, which is no node", a.Name, a.Start)
				}
			}
		})
	}
}

func TestMirroredSkinsKeepTheirBindPose(t *testing.T) {
	for _, name := range []string{"k1_creature_dewback", "k1_skin_zaalbar", "k2_skin_pmbmm"} {
		m := read(t, corpus.Path(t, "samples", "mdl", name+".mdl"))
		before, after := mdl.BindError(m), mdl.BindError(placed(t, m, geom.Placement{Rotation: 37, FlipX: true}))
		if before == 0 || max(before, after) > 0.01 {
			t.Errorf("%s: the bind pose is %g m off, and %g m once mirrored", name, before, after)
		}
	}
}

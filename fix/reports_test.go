package fix_test

import (
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/fix"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func TestReportAFarRoomPopsIn(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	hall := must(must(kits.Kit("sithbase")).Component("hall_1"))
	ends, m := must(hall.Doorways()), indoor.New("line", "Line")
	var at geom.Placement
	for range 6 {
		m.Add(hall, at)
		far := ends[1].Placed(at)
		at = indoor.Attach(&ends[0], false, far.Position, far.Heading)
	}
	built, _, err := build.Build(t.Context(), build.Options{Map: m, Kits: kits, Output: t.TempDir()})
	whole := must(game.OpenModule(nil, must(built, err).Path))
	hidesFifth := func(module *game.Module) bool {
		return slices.ContainsFunc(must(check.Module(t.Context(), check.Opened(module), nil)), func(f diag.Finding) bool {
			return f.ID == "room-hidden" && slices.Contains(f.Rooms, 4) && f.At != nil
		})
	}
	damaged := broken(t, whole, func(l *level.Level, _ map[res.ID][]byte) {
		for _, pair := range [][2]int{{0, 4}, {4, 0}} {
			entry := &l.Files.VIS[pair[0]]
			entry.Sees = slices.DeleteFunc(entry.Sees, func(name string) bool { return name == l.Rooms[pair[1]].Name })
		}
	})
	if hidesFifth(whole) || !hidesFifth(damaged) {
		t.Error("check does not tell the damaged VIS from the whole one")
	}
	_, fixed := repair(t, damaged, fix.Options{})
	if l := load(t, fixed); hidesFifth(fixed) || !slices.Contains(l.Files.VIS[0].Sees, l.Rooms[4].Name) {
		t.Errorf("after fix, the first room sees %v", l.Files.VIS[0].Sees)
	}
}

package level_test

import (
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/corpustest"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/derive"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(t *testing.T, src res.Source) *level.Level {
	l, _, err := level.Load(t.Context(), src)
	return must(l, err)
}

func TestSavingChangesNothing(t *testing.T) {
	modules := corpustest.Modules(t)
	for _, path := range slices.Concat(corpus.Glob(t, "mods/*.mod"), corpus.Glob(t, "rooms/*.mod")) {
		modules = append(modules, must(game.OpenModule(nil, path)))
	}
	for _, module := range modules {
		own := module.Own().Entries()
		saved := level.Replace(own, must(load(t, module).Changes()))
		if !slices.EqualFunc(own, saved, func(a, b res.Entry) bool { return a.ID == b.ID && res.SameBytes(a, b) }) {
			t.Errorf("%s changed", module.Name)
		}
	}
}

func TestSavingKeepsWhatWasChanged(t *testing.T) {
	module := demotest.Module(t, demotest.Game(t, res.K1), demo.Outpost)
	l := load(t, module)
	room := l.Rooms[l.Entry.Room]
	room.Walkmesh = room.Walkmesh.Clone()
	room.Walkmesh.ClearLinks()
	l.Files.ARE.Root.Set("OnEnter", gff.ResRef("mine"))
	var changed []string
	for _, entry := range must(l.Changes()) {
		changed = append(changed, entry.String())
	}
	if want := []string{l.Files.Name + ".are", room.Name + ".wok"}; !slices.Equal(changed, want) {
		t.Errorf("changed %v, want %v", changed, want)
	}
	again := load(t, res.Chain{res.NewSet(level.Replace(module.Own().Entries(), must(l.Changes()))), module})
	if len(again.Rooms[room.Row].Doorways) != 0 || again.Files.ARE.Root.ResRef("OnEnter") != "mine" {
		t.Error("the changes were not saved")
	}
}

func TestDerivingNeedsNoKit(t *testing.T) {
	for _, module := range corpustest.Modules(t) {
		l := load(t, module)
		for _, room := range l.Rooms {
			if room.HasFloor() {
				room.Walkmesh = room.Walkmesh.Clone()
				room.Walkmesh.ClearLinks()
			}
		}
		found := must(derive.Unlinked(t.Context(), l))
		if unwalkable := derive.Links(found); len(unwalkable) > 0 || len(found) != len(l.Joints) {
			t.Errorf("%s: %d joints found of %d, and %d cannot be walked", module.Name, len(found), len(l.Joints), len(unwalkable))
		}
		l.IndexFloor()
		sees, paths := must(derive.Visibility(t.Context(), l)), must(derive.Paths(t.Context(), l))
		for _, j := range l.Joints {
			if a, b := j.A.Room, j.B.Room; !slices.Contains(sees[a.Row], b.Row) || !slices.ContainsFunc(a.Walkmesh.Runs(), func(run bwm.Run) bool { return run.Link == b.Row }) {
				t.Errorf("%s: %s does not see or lead to %s", module.Name, a, b)
			}
		}
		if len(paths.Points) == 0 && l.Floors() > 0 {
			t.Errorf("%s has no paths", module.Name)
		}
	}
}

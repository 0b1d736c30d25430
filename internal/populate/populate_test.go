package populate_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/populate"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func must2[T any](value T, _ diag.List, err error) T { return must(value, err) }

// A setting is a game, one of its modules as the kit, and what to fill the rooms with.
type setting struct {
	game *game.Installation
	kits *kit.Library
	populate.Options
}

func newSetting(t testing.TB, inst *game.Installation, module string, enemies ...string) setting {
	k := must2(extract.Kit(t.Context(), must(inst.Module(module)), extract.Options{}))
	return setting{inst, kit.NewLibrary(k), populate.Options{Furnish: true, Enemies: enemies, Loot: []string{demo.Medpac}, Locks: 3}}
}

func demoSetting(t testing.TB) setting {
	return newSetting(t, demotest.Game(t, res.K1), demo.Outpost, demo.Relay+"/"+demo.Sentry, demo.Trader)
}

func (s setting) layout(t testing.TB, rooms, loops int, seed uint64) *indoor.Layout {
	made := must2(generate.Generate(t.Context(), s.kits, generate.Options{Kits: []string{s.kits.Kits()[0].ID}, Rooms: rooms, Loops: loops, Seed: seed}))
	return must2(indoor.Resolve(t.Context(), made.Map, s.kits))
}

func (s setting) fill(t testing.TB, layout *indoor.Layout, seed uint64) *indoor.Map {
	return must2(populate.Map(t.Context(), layout.Map, s.kits, s.Options, seed, s.game, nil))
}

// play builds a map, and holds the module to what a dungeon promises.
func (s setting) play(t *testing.T, m *indoor.Map, locks int) {
	built, findings, err := build.Build(t.Context(), build.Options{Map: m, Kits: s.kits, Game: s.game, Output: t.TempDir()})
	for _, f := range findings {
		if f.Severity == diag.Error || slices.Contains([]string{"key-out-of-reach", "key-nowhere", "way-blocked", "object-adrift", "unsound-paths", "paths-off-floor", "paths-incomplete"}, f.ID) {
			t.Errorf("%v [%s]", f, f.ID)
		}
	}
	solver := newSolver(must(built, err).Path)
	depths := solver.play("")
	if len(depths) != len(m.Rooms) || len(solver.keys()) != locks {
		t.Fatalf("the player gets to %d of %d rooms; the keys are %q", len(depths), len(m.Rooms), solver.keys())
	}
	for _, key := range solver.keys() {
		if len(solver.play(key)) == len(m.Rooms) {
			t.Errorf("the lock of %s cuts nothing off", key)
		}
	}
	deepest := 0
	for _, depth := range depths {
		deepest = max(deepest, depth)
	}
	var rooms, enemies [2]int // in the nearer half and the farther
	for _, depth := range depths {
		rooms[2*depth/(deepest+1)]++
	}
	for _, creature := range solver.git.List("Creature List") {
		at := point(creature, "%Position")
		depth, onFloor := depths[solver.roomAt(at)]
		if enemies[2*depth/(deepest+1)]++; !onFloor || depth < 2 {
			t.Errorf("an enemy at %v, %d rooms from the entry", at, depth)
		}
		for _, other := range slices.Concat(solver.git.List("Door List"), solver.git.List("Placeable List")) {
			if far := geom.Distance(at, point(other, "%")); far < 1.4 {
				t.Errorf("an enemy at %v is %.1f m from %s", at, far, other.ResRef("TemplateResRef"))
			}
		}
	}
	if enemies[1]*rooms[0] <= enemies[0]*rooms[1] {
		t.Errorf("%v enemies in %v rooms, near and far", enemies, rooms)
	}
}

func (s setting) sweep(t *testing.T) {
	seeds := must(strconv.ParseUint(cmp.Or(os.Getenv("KOTORKIT_SEEDS"), "2"), 10, 64))
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { s.play(t, s.fill(t, s.layout(t, 40, 2*int(seed%2), seed), seed), 3) })
	}
}

func TestDemoDungeonsCanBeWon(t *testing.T) { demoSetting(t).sweep(t) }

func TestRealDungeonsCanBeWon(t *testing.T) {
	newSetting(t, must(game.Open(corpus.Path(t, "k1"))), "tar_m09aa", "tar_m09aa/tar09_sith092", "tar_m09aa/tar09_wardrd").sweep(t)
}

func TestDeadEndsHaveLootAndASeedRepeats(t *testing.T) {
	s := demoSetting(t)
	layout := s.layout(t, 25, 0, 1)
	m := s.fill(t, layout, 1)
	if !slices.Equal(must(m.Encode()), must(s.fill(t, layout, 1).Encode())) {
		t.Error("one seed gave two maps")
	}
	for _, room := range layout.Rooms[1:] {
		joints := len(slices.DeleteFunc(slices.Clone(room.Doorways), func(d *indoor.Doorway) bool { return d.Other == nil }))
		hasLoot := slices.ContainsFunc(m.Rooms[room.Index].Extra.Objects, func(o indoor.Object) bool { return slices.Contains(o.Inventory, demo.Medpac) })
		if hasLoot != (joints == 1) {
			t.Errorf("%s has %d joints, and loot: %v", room, joints, hasLoot)
		}
	}
}

func TestAGrownDungeonKeepsItsOldPart(t *testing.T) {
	s := demoSetting(t)
	first := s.fill(t, s.layout(t, 15, 0, 3), 3)
	grown := must2(generate.Grow(t.Context(), must2(indoor.Resolve(t.Context(), first, s.kits)), generate.Options{Rooms: 40, Seed: 4}))
	s.Locks = 2
	second := s.fill(t, must2(indoor.Resolve(t.Context(), grown.Map, s.kits)), 4)
	for i, room := range first.Rooms {
		if was := len(room.Extra.Objects); was > 0 && len(second.Rooms[i].Extra.Objects) != was {
			t.Errorf("room %d was filled again", i)
		}
	}
	s.play(t, second, 5)
}

func TestWhatCannotBeIsRefused(t *testing.T) {
	s := demoSetting(t)
	for want, options := range map[string]populate.Options{
		"too-many-locks":   {Locks: 9},
		"unknown-template": {Enemies: []string{"relay/nobody"}},
	} {
		if _, _, err := populate.Map(t.Context(), s.layout(t, 4, 0, 1).Map, s.kits, options, 1, s.game, nil); err == nil || diag.From(err).ID != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAModuleWithoutANameIsRefused(t *testing.T) {
	s := demoSetting(t)
	_, _, err := populate.Map(t.Context(), s.layout(t, 4, 0, 1).Map, s.kits, populate.Options{Enemies: []string{"relay/"}}, 1, s.game, nil)
	if err == nil || !strings.Contains(err.Error(), "the name of the UTC is missing") {
		t.Errorf("got %v", err)
	}
}

func TestAModdersOwnEnemyKeepsItsScripts(t *testing.T) {
	s := demoSetting(t)
	project := res.NewSet([]res.Entry{{ID: res.NewID("boss", res.UTC), Data: res.Memory(gamefile.NewBlueprint(res.K1, gamefile.Creature, "boss").Encode())}})
	m := must2(populate.Map(t.Context(), s.layout(t, 15, 0, 3).Map, s.kits, populate.Options{Enemies: []string{"Boss", demo.Trader}}, 3, s.game, project))
	stories := map[string]bool{}
	for _, room := range m.Rooms {
		for _, o := range room.Extra.Objects {
			stories[o.Template] = o.HasStory()
		}
	}
	if !maps.Equal(stories, map[string]bool{"boss": true, demo.Trader: false}) {
		t.Errorf("who has a story: %v", stories)
	}
}

func BenchmarkGenerate(b *testing.B) {
	inst := must(game.Open(corpus.Path(b, "k1")))
	for _, filled := range []bool{false, true} {
		b.Run(fmt.Sprint("populated=", filled), func(b *testing.B) {
			s := newSetting(b, inst, "tar_m09aa", "tar_m09aa/tar09_sith092")
			for b.Loop() {
				if layout := s.layout(b, 40, 2, 1); filled {
					s.fill(b, layout, 1)
				}
			}
		})
	}
}

package blueprint_test

import (
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

func TestLibraryListsTheProjectTheGameAndEachModule(t *testing.T) {
	own := []res.Entry{template(gamefile.Creature, "mine", gamefile.Fields{"FirstName": "Juno", "LastName": "Vex"}), file("broken", res.UTC, nil)}
	finder := blueprint.NewFinder(demotest.Game(t, res.K1), res.NewSet(slices.Clone(own)))
	same(t, "creatures", must(finder.Library(t.Context(), gamefile.Creature, own)), []blueprint.LibrarySection{
		{Title: "This project", Planet: "This project", Blueprints: []blueprint.Listing{{ResRef: "mine", Name: "Juno Vex"}}},
		{Title: "The game", Planet: "The game", Blueprints: []blueprint.Listing{{ResRef: demo.Trader, Name: "Trade Droid"}}},
		{Module: "relay", Title: "Relay Station", Planet: "Relay Station", Blueprints: []blueprint.Listing{{ResRef: demo.Sentry, Name: "Sentry Droid"}}},
	})
	same(t, "inventory", must(finder.Summarize(gamefile.Creature, "relay/"+demo.Sentry, true)).Inventory, []string{"relay/" + demo.Cell})
}

func TestRealCreaturesHaveTheirBodiesAndHeads(t *testing.T) {
	module := must(erf.Open(corpus.Path(t, "mods", "tar_m09aa.mod")))
	tables := new(res.Set)
	for _, name := range []string{"appearance", "heads"} {
		tables.Add(res.Entry{ID: res.NewID(name, res.TwoDA), Data: res.File(corpus.Path(t, "samples", "2da", "k1_"+name+".2da"))})
	}
	finder := blueprint.NewFinder(nil, res.Chain{module, tables})
	for name, want := range map[string]blueprint.Appearance{
		"tar09_sith092":    {Model: "n_sithsoldier"},
		"tar09_medical001": {Model: "c_drdwar", Texture: "c_drdwar02"},
		"tar09_recepti001": {Model: "n_twilekf", Texture: "n_twilekfc01", Head: "twilek_f03"},
	} {
		got, _, err := finder.AppearanceOf(creature(name))
		same(t, name, must(got, err), want)
	}
}

func BenchmarkLibrary(b *testing.B) {
	dir := b.TempDir()
	if err := must(demo.NewLarge(b.Context(), res.K1, demo.RetailSize, 1)).Write(b.Context(), dir); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		must(blueprint.NewFinder(must(game.Open(dir)), nil).Library(b.Context(), gamefile.Creature, nil))
	}
}

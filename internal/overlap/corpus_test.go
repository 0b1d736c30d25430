package overlap_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/overlap"
	"github.com/kotorkit/kotorkit/kit"
)

func published(t testing.TB) *kit.Library {
	t.Helper()
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	return kits
}

func sharedMap(t testing.TB, name string) *indoor.Map {
	t.Helper()
	m, err := indoor.Load(corpus.Shared(t, "maps", name+".indoor"))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Find passes over these pairs unseen, so this asks the solids themselves.
func TestNeighboursInTheGameDoNotOverlap(t *testing.T) {
	inst, err := game.Open(corpus.Path(t, "k1"))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"tar_m10aa", "end_m01aa", "tar_m09aa", "danm13"} {
		module, err := inst.Module(name)
		if err != nil {
			t.Fatal(err)
		}
		k, _, err := extract.Kit(t.Context(), module, extract.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var index overlap.Index
		for i, c := range k.Components {
			g, err := kitparts.Geometry(c)
			if err != nil {
				t.Fatal(err)
			}
			solid := overlap.BodyOf(g).At(geom.Placement{Position: c.Extra.Source.Position})
			for hit := range index.Hits(&solid) {
				t.Errorf("%s overlaps %s at %.1f", c, k.Components[hit.ID], hit.At)
			}
			index.Add(i, solid)
		}
	}
}

// The maps were laid out by their floors alone, so in some the walls cross.
func TestSharedMapsHaveNoFloorsThatOverlap(t *testing.T) {
	kits := published(t)
	for name, walls := range map[string]int{
		"small": 0, "loop": 0, "padding": 0, "skybox": 0, "mixed": 0, "kitflaws": 0, "medium": 1, "oddangle": 2, "flips": 3, "large": 13, "huge": 60,
	} {
		pairs := find(t, sharedMap(t, name), kits)
		if len(pairs) != walls {
			t.Errorf("%s has %d pairs, want %d", name, len(pairs), walls)
		}
		for _, pair := range pairs {
			if pair.Floors {
				t.Errorf("%s: the floors of rooms %d and %d overlap", name, pair.A, pair.B)
			}
		}
	}
}

func BenchmarkBodiesOfAllPublishedKits(b *testing.B) {
	kits := published(b)
	for b.Loop() {
		for _, k := range kits.Kits() {
			for _, c := range k.Components {
				model, _ := c.Model.Load()
				floor, _ := c.Walkmesh()
				overlap.NewBody(model, floor, nil)
			}
		}
	}
}

func BenchmarkFind250Rooms(b *testing.B) {
	kits, m := published(b), sharedMap(b, "huge")
	find(b, m, kits)
	for b.Loop() {
		find(b, m, kits)
	}
}

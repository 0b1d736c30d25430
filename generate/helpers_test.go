package generate_test

import (
	"bytes"
	"os"
	"strconv"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// setting returns the number in an environment variable that widens a test.
func setting(name string, usual int) int {
	if n, err := strconv.Atoi(os.Getenv(name)); err == nil {
		return n
	}
	return usual
}

// demoKits returns the demo game, and a library with the kit of its outpost
// under each of these ids.
func demoKits(t testing.TB, ids ...string) (*kit.Library, *game.Installation) {
	t.Helper()
	inst := demotest.Game(t, res.K1)
	var kits []*kit.Kit
	for _, id := range ids {
		k, _, err := extract.Kit(t.Context(), demotest.Module(t, inst, demo.Outpost), extract.Options{ID: id, Name: id})
		must(t, err)
		kits = append(kits, k)
	}
	return kit.NewLibrary(kits...), inst
}

func component(t testing.TB, kits *kit.Library, kitID, id string) *kit.Component {
	t.Helper()
	k, err := kits.Kit(kitID)
	must(t, err)
	c, err := k.Component(id)
	must(t, err)
	return c
}

func encode(t testing.TB, m *indoor.Map) []byte {
	t.Helper()
	data, err := m.Encode()
	must(t, err)
	return data
}

// resolve returns the layout of a map as it is after saving and loading.
func resolve(t testing.TB, m *indoor.Map, kits *kit.Library) *indoor.Layout {
	t.Helper()
	loaded, err := indoor.Decode("test.indoor", encode(t, m))
	must(t, err)
	layout, findings, err := indoor.Resolve(t.Context(), loaded, kits)
	must(t, err)
	must(t, findings.Err())
	return layout
}

// generateLayout generates a map, and fails the test unless it is what was asked for.
func generateLayout(t testing.TB, kits *kit.Library, options generate.Options) *indoor.Layout {
	t.Helper()
	result, _, err := generate.Generate(t.Context(), kits, options)
	must(t, err)
	return wantLayout(t, result.Map, kits, options.Rooms, options.Loops)
}

// wantLayout fails the test unless a map is one piece of so many rooms and
// loops, in which check finds nothing.
func wantLayout(t testing.TB, m *indoor.Map, kits *kit.Library, rooms, loops int) *indoor.Layout {
	t.Helper()
	layout := resolve(t, m, kits)
	neighbours := map[[2]int]bool{}
	for _, joint := range layout.Joints {
		neighbours[[2]int{joint.A.Room.Index, joint.B.Room.Index}] = true
	}
	if len(layout.Rooms) != rooms || len(layout.Group(0)) != rooms || len(neighbours)-rooms+1 != loops {
		t.Fatalf("%d rooms, %d of them joined, and %d loops; want %d and %d", len(layout.Rooms), len(layout.Group(0)), len(neighbours)-rooms+1, rooms, loops)
	}
	findings, err := check.Layout(t.Context(), layout)
	if must(t, err); len(findings) > 0 {
		t.Fatalf("check finds %v", findings)
	}
	return layout
}

// wantPlayable builds a layout, which checks the module, and fails the test for an error.
func wantPlayable(t testing.TB, layout *indoor.Layout, inst *game.Installation) diag.List {
	t.Helper()
	_, findings, err := build.Compile(t.Context(), build.Options{Map: layout.Map, Kits: layout.Kits, Game: inst})
	must(t, err)
	return findings
}

// wantKept fails the test unless after starts with all of before, and that is unchanged.
func wantKept(t testing.TB, before []byte, old, after *indoor.Map) {
	t.Helper()
	start := after.Clone()
	start.Rooms, start.Embedded = start.Rooms[:len(old.Rooms)], start.Embedded[:len(old.Embedded)]
	start.Settings.NextRoom = old.Settings.NextRoom
	if !bytes.Equal(before, encode(t, old)) || !bytes.Equal(before, encode(t, start)) {
		t.Fatal("the map that was given has changed")
	}
}

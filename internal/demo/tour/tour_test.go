package tour_test

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/demo/tour"
	"github.com/kotorkit/kotorkit/kit"
)

func TestMapHasALoopAndOneFreeDoorway(t *testing.T) {
	result, findings, err := tour.Run(t.Context(), t.TempDir(), nil)
	if err != nil || len(findings) > 0 {
		t.Fatal(err, findings)
	}
	m, err := indoor.Load(result.Map)
	if err != nil {
		t.Fatal(err)
	}
	kits, _ := kit.Open(t.Context(), result.Kits)
	layout, _, err := indoor.Resolve(t.Context(), m, kits)
	if err != nil {
		t.Fatal(err)
	}
	if len(m.Rooms) != 14 || len(layout.Joints) != 14 || len(layout.Open()) != 1 || m.Skybox == "" {
		t.Errorf("%d rooms, %d joints, %d free doorways, sky %q", len(m.Rooms), len(layout.Joints), len(layout.Open()), m.Skybox)
	}
}

func TestModulePassesModcheck(t *testing.T) {
	corpus.Path(t)
	r := demotest.Tour(t)
	for _, warning := range corpus.Modcheck(t, r.Module.Path, "--game", r.Game, "--map", r.Map, "--kits", r.Kits) {
		if warning.Code != "door.none" { // the courtyard's seam has no door
			t.Error(warning)
		}
	}
}

func TestSecondRunKeepsChanges(t *testing.T) {
	dir := t.TempDir()
	first, _, err := tour.Prepare(t.Context(), dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	changed := map[string][]byte{}
	for _, path := range []string{first.Kit, first.Map} {
		changed[path] = append(corpus.Read(t, path), "\n\n"...)
		if err := os.WriteFile(path, changed[path], 0o666); err != nil {
			t.Fatal(err)
		}
	}
	second, _, err := tour.Run(t.Context(), dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range changed {
		if !bytes.Equal(corpus.Read(t, path), want) || !slices.Contains(second.Kept, path) {
			t.Errorf("%s was not kept", path)
		}
	}
}

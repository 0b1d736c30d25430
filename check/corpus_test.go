package check_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/rules"
	"github.com/kotorkit/kotorkit/kit"
)

// subjects returns "id subject" for each finding of a severity.
func subjects(findings diag.List, severity diag.Severity) (lines []string) {
	for _, f := range findings {
		if f.Severity == severity {
			lines = append(lines, f.ID+" "+f.Subject)
		}
	}
	return lines
}

func TestCorpusModules(t *testing.T) {
	k1, k2 := must(game.Open(corpus.Path(t, "k1"))), must(game.Open(corpus.Path(t, "k2")))
	for _, test := range []struct {
		inst   *game.Installation
		module string
		errors []string
	}{
		{k1, "tar_m10aa", nil}, {k1, "end_m01aa", nil}, {k1, "tar_m09aa", nil}, {k1, "danm13", nil}, {k1, "STUNT_50a", nil},
		{k2, "151HAR", nil},
		{k1, "tar_m02af", []string{"missing-room-file m02af_02a.mdl"}},
		// Its LYT has Unix line ends, from the Git repository that it was packed from.
		{k2, "904MAL", []string{"missing-room-file 904malb.mdl", "missing-room-file 904malc.mdl", "missing-room-file 902malh.mdl", "unsound-layout 904mal.lyt"}},
	} {
		if got := subjects(checkModule(t, test.inst, test.module), diag.Error); !slices.Equal(got, test.errors) {
			t.Errorf("%s has the errors %q, want %q", test.module, got, test.errors)
		}
	}
}

func TestCommunityPatchModules(t *testing.T) {
	k1 := must(game.Open(corpus.Path(t, "k1")))
	for _, path := range corpus.Glob(t, "mods/*.mod") {
		alone := checkModule(t, nil, path)
		if len(alone) != alone.Count(diag.Note) {
			t.Errorf("without a game, %s has more than notes: %v", path, alone)
		}
		for _, line := range subjects(checkModule(t, k1, path), diag.Error) {
			// The corpus's game has the rooms of only a few.
			if !strings.HasPrefix(line, "no-rooms ") && line != "missing-room-file m02af_02a.mdl" {
				t.Errorf("%s has the error %s", path, line)
			}
		}
	}
}

func TestPublishedKits(t *testing.T) {
	var warnings []string
	for _, path := range corpus.Glob(t, "kits/*.json") {
		findings := must(check.Kit(t.Context(), must(kit.Load(t.Context(), path)), nil))
		if err := findings.Err(); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		warnings = append(warnings, subjects(findings, diag.Warning)...)
	}
	// These are the kits' known flaws, and nothing else.
	want := []string{
		"doubtful-door blackvulkar", "wrong-plan-picture blackvulkar/office_1.png",
		"doubtful-door enclavesurface", "hook-adrift enclavesurface/hangar_01", "hook-adrift enclavesurface/hangar_2",
		"loose-hook enclavesurface/hangar_01", "loose-hook enclavesurface/hangar_2", "loose-hook enclavesurface/junction_1",
		"loose-hook endarspire/bridge_1", "loose-hook endarspire/hallway_1",
		"doubtful-door sithbase", "hook-adrift sithbase/junction_5", "loose-hook sithbase/hall_7", "loose-hook sithbase/junction_5",
	}
	if got := slices.Compact(warnings); !slices.Equal(got, want) {
		t.Errorf("the warnings are\n%s", strings.Join(got, "\n"))
	}
}

func sharedLayout(t testing.TB, kits *kit.Library, path string) *indoor.Layout {
	t.Helper()
	layout, _, err := indoor.Resolve(t.Context(), must(indoor.Load(path)), kits)
	return must(layout, err)
}

func TestSharedMapsAreJoinedAndApart(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	for _, path := range must(filepath.Glob(filepath.Join(corpus.Shared(t, "maps"), "*.indoor"))) {
		for _, f := range must(check.Layout(t.Context(), sharedLayout(t, kits, path))) {
			// They were laid out by their floors alone.
			if f.ID != rules.Intrusion.ID {
				t.Errorf("%s: %v", path, f)
			}
		}
	}
}

func BenchmarkLayout250(b *testing.B) {
	kits, _ := kit.Open(b.Context(), corpus.Path(b, "kits"))
	layout := sharedLayout(b, kits, corpus.Shared(b, "maps", "huge.indoor"))
	must(check.Layout(b.Context(), layout))
	for b.Loop() {
		must(check.Layout(b.Context(), layout))
	}
}

func BenchmarkRetailModule(b *testing.B) {
	dir := corpus.Path(b, "k1")
	for b.Loop() {
		checkModule(b, must(game.Open(dir)), "danm13")
	}
}

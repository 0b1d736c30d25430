package build_test

import (
	"path/filepath"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/rules"
	"github.com/kotorkit/kotorkit/kit"
)

func optionsToCheck(t testing.TB, kits *kit.Library, path string) build.Options {
	t.Helper()
	m, err := indoor.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return build.Options{Map: m, Kits: kits}
}

func TestCheckHasNoFalseAlarmOnWhatIsBuilt(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	paths, _ := filepath.Glob(filepath.Join(corpus.Shared(t, "maps"), "*.indoor"))
	for _, path := range append(paths, corpus.Glob(t, "maps/step*.indoor")...) {
		findings, err := build.Check(t.Context(), optionsToCheck(t, kits, path))
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range findings {
			// These maps were laid out by their floors alone.
			if f.Severity != diag.Note && f.ID != rules.Intrusion.ID {
				t.Errorf("%s: %s: %v", path, f.ID, f)
			}
		}
	}
}

// BenchmarkSelfCheck times what a build spends on checking its own output.
func BenchmarkSelfCheck(b *testing.B) {
	kits, _ := kit.Open(b.Context(), corpus.Path(b, "kits"))
	for _, name := range []string{"medium", "large", "huge"} {
		b.Run(name, func(b *testing.B) {
			module, _, err := build.Compile(b.Context(), optionsToCheck(b, kits, corpus.Shared(b, "maps", name+".indoor")))
			if err != nil {
				b.Fatal(err)
			}
			mounted := check.Mounted{Name: module.Name, Own: module.Resources(), Game: module.Target}
			for b.Loop() {
				if _, err := check.Module(b.Context(), mounted, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestOptionsWithoutMapOrKitsAreRefused(t *testing.T) {
	if _, _, err := build.Build(t.Context(), build.Options{}); err == nil {
		t.Error("no map was built without an error")
	}
	m := indoor.New("base", "The Base")
	m.Rooms = []indoor.Room{{Kit: "absent", Component: "hall"}}
	_, _, withEmpty := build.Compile(t.Context(), build.Options{Map: m, Kits: kit.NewLibrary()})
	if _, _, err := build.Compile(t.Context(), build.Options{Map: m}); err == nil || err.Error() != withEmpty.Error() {
		t.Errorf("without kits the error is %v, want %v", err, withEmpty)
	}
}

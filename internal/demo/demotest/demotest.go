// Package demotest gives tests the demo game, and what is made from it. Each
// call returns files of the test's own, which it may change.
package demotest

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/tour"
	"github.com/kotorkit/kotorkit/res"
)

// A fixture is a folder that is made once a process, and after that copied from memory.
type fixture struct {
	mu    sync.Mutex
	files fstest.MapFS
}

var (
	games = map[res.Game]*fixture{res.K1: {}, res.K2: {}}
	kits  = map[res.Game]*fixture{res.K1: {}, res.K2: {}}
)

// folder returns a temporary folder of this name, with what write puts in one.
func (f *fixture) folder(t testing.TB, name string, write func(dir string)) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), name)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.files != nil {
		must(t, os.CopyFS(dir, f.files))
		return dir
	}
	write(dir)
	files := fstest.MapFS{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil {
			files[path] = &fstest.MapFile{Mode: entry.Type()}
			if !entry.IsDir() {
				files[path].Data, err = os.ReadFile(filepath.Join(dir, path))
			}
		}
		return err
	}))
	f.files = files
	return dir
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Game writes the demo game into a temporary folder, and opens it.
func Game(t testing.TB, which res.Game) *game.Installation {
	t.Helper()
	inst, err := game.Open(games[which].folder(t, "game", func(dir string) {
		generated, err := demo.New(t.Context(), which)
		must(t, err)
		must(t, generated.Write(t.Context(), dir))
	}))
	must(t, err)
	return inst
}

// Module mounts [demo.Outpost] or [demo.Relay].
func Module(t testing.TB, inst *game.Installation, name string) *game.Module {
	t.Helper()
	module, err := inst.Module(name)
	must(t, err)
	return module
}

// Kits extracts the kit of [demo.Outpost], which has the same id, into a
// temporary kits folder, and returns that folder. inst must be as [Game] made it.
func Kits(t testing.TB, inst *game.Installation) string {
	t.Helper()
	return kits[inst.Game].folder(t, "kits", func(dir string) {
		_, _, err := extract.Save(t.Context(), Module(t, inst, demo.Outpost), dir, extract.Options{})
		must(t, err)
	})
}

// Tour runs the whole demo in a temporary folder: game, kit, map and built module.
func Tour(t testing.TB) *tour.Result {
	t.Helper()
	result, _, err := tour.Run(t.Context(), t.TempDir(), nil)
	must(t, err)
	return result
}

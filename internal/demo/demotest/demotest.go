// Package demotest gives tests the demo game, and what is made from it. Each
// call returns files of the test's own, which it may change.
package demotest

import (
	"context"
	"path/filepath"
	"sync"
	"testing"

	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/tour"
	"github.com/kotorkit/kotorkit/res"
)

// games are generated once a process.
var games = map[res.Game]func() (*demo.Game, error){res.K1: once(res.K1), res.K2: once(res.K2)}

func once(which res.Game) func() (*demo.Game, error) {
	return sync.OnceValues(func() (*demo.Game, error) { return demo.New(context.Background(), which) })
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
	generated, err := games[which]()
	must(t, err)
	dir := filepath.Join(t.TempDir(), "game")
	must(t, generated.Write(t.Context(), dir))
	inst, err := game.Open(dir)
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
// temporary kits folder, and returns that folder.
func Kits(t testing.TB, inst *game.Installation) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "kits")
	_, _, err := extract.Save(t.Context(), Module(t, inst, demo.Outpost), dir, extract.Options{})
	must(t, err)
	return dir
}

// Tour runs the whole demo in a temporary folder: game, kit, map and built module.
func Tour(t testing.TB) *tour.Result {
	t.Helper()
	result, _, err := tour.Run(t.Context(), t.TempDir(), nil)
	must(t, err)
	return result
}

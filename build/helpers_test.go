package build_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/kit"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func mustBuild(t testing.TB, options build.Options) *build.Result {
	t.Helper()
	result, findings, err := build.Build(t.Context(), options)
	if err != nil {
		t.Fatalf("%v\nall findings: %v", err, findings)
	}
	return result
}

// corpusOptions builds the map at path from the corpus's kits, in one of its games.
func corpusOptions(t testing.TB, path, gameDir string) build.Options {
	t.Helper()
	inst := must(game.Open(corpus.Path(t, gameDir)))
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	kits.Modules = extract.Modules(func() (*game.Installation, error) { return inst, nil })
	return build.Options{Map: must(indoor.Load(path)), Kits: kits, Game: inst, Output: t.TempDir()}
}

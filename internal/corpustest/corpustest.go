// Package corpustest opens the corpus's two installations for tests.
package corpustest

import (
	"testing"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/corpus"
)

// Modules returns every module of both installations.
func Modules(t testing.TB) (modules []*game.Module) {
	t.Helper()
	for _, folder := range []string{"k1", "k2"} {
		inst, err := game.Open(corpus.Path(t, folder))
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range inst.ModuleNames() {
			module, err := inst.Module(name)
			if err != nil {
				t.Fatal(err)
			}
			modules = append(modules, module)
		}
	}
	return modules
}

package build_test

import (
	"fmt"
	"io"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func TestNearlyFullModuleGivesUpTheWalkmeshesOfWalls(t *testing.T) {
	k := newKit("one", 100)
	p := halls(t, 1, k)
	module := p.build()
	equal(t, "walkmeshes", module.count(res.WOK), 2)
	for i := range erf.MaxEntries + 1 - len(module.own.Entries()) {
		k.Put(kit.Always, fmt.Sprint(i, ".txt"), res.Memory(nil))
	}
	p.Output = t.TempDir()
	module = p.build()
	module.expect("module-nearly-full", 1)
	equal(t, "walkmeshes", module.count(res.WOK), 1)

	k.Put(kit.Always, "straw.txt", res.Memory(nil))
	p.Output = t.TempDir()
	p.refuse("module-too-large")
}

// vast is content that only claims a size.
type vast struct{ res.Data }

func (vast) Size() (int64, error)             { return 1 << 31, nil }
func (vast) WriteTo(io.Writer) (int64, error) { panic("it must be refused before it is written") }

func TestModuleOverTwoGigabytesIsRefusedAtOnce(t *testing.T) {
	k := newKit("one", 100)
	k.Put(kit.Always, "film.bik", vast{})
	p := halls(t, 1, k)
	p.refuse("module-too-large")
	_, _, err := build.Compile(t.Context(), p.Options)
	equal(t, "compiling fails too", err != nil, true)
}

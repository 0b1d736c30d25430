package demo_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func checkModule(t *testing.T, inst *game.Installation, name string) {
	t.Helper()
	findings, err := check.Module(t.Context(), check.Opened(demotest.Module(t, inst, name)), nil)
	must(t, err)
	if findings.Count(diag.Error)+findings.Count(diag.Warning) > 0 {
		t.Errorf("%s of %s: %v", name, inst.Game, findings)
	}
}

func TestModulesPassCheck(t *testing.T) {
	for _, which := range []res.Game{res.K1, res.K2} {
		inst := demotest.Game(t, which)
		if inst.Game != which {
			t.Errorf("the game for %s is taken for %q", which, inst.Game)
		}
		checkModule(t, inst, demo.Outpost)
		checkModule(t, inst, demo.Relay)
	}
}

func TestModulesPassModcheck(t *testing.T) {
	for _, which := range []res.Game{res.K1, res.K2} {
		inst := demotest.Game(t, which)
		for _, name := range []string{demo.Outpost, demo.Relay} {
			if warnings := corpus.Modcheck(t, filepath.Join(inst.ModulesDir(), name+".rim"), "--game", inst.Dir); warnings != nil {
				t.Errorf("%s of %s: %v", name, which, warnings)
			}
		}
	}
}

// Wherever the player stands, there is something to see in every direction.
func TestNoRayLeavesTheOutpost(t *testing.T) {
	a, _, err := level.Load(t.Context(), demotest.Module(t, demotest.Game(t, res.K1), demo.Outpost))
	must(t, err)
	world, _, err := scene.Of(t.Context(), a, nil)
	must(t, err)
	for _, room := range a.Rooms {
		mesh, err := room.Walkmesh, room.WalkmeshErr
		must(t, err)
		for ray := range 40 * mesh.Walkable {
			eye := mesh.Triangle(ray / 40).Center().Add(geom.Vec3{0, 0, 1.6})
			direction := geom.Toward(137.508 * float64(ray)).Add(geom.Vec3{0, 0, math.Sin(float64(ray))})
			hit, ok := world.Cast(geom.Ray{Origin: eye, Direction: direction}, 1000, scene.Filter{FrontOnly: true, OpaqueOnly: true})
			// The sky is rightly seen from the courtyard, and from the lobby beside it.
			if seesSky := room.Row == 1 || room.Row == 2; !ok || hit.Distance > 100 && !(seesSky && direction[2] > 0) {
				t.Fatalf("%s has a hole, seen from %v along %v", room.Name, eye, direction)
			}
		}
	}
}

func digest(t *testing.T, g *demo.Game) string {
	t.Helper()
	dir, sum := t.TempDir(), sha256.New()
	must(t, g.Write(t.Context(), dir))
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			fmt.Fprintf(sum, "%s %x\n", path, sha256.Sum256(corpus.Read(t, filepath.Join(dir, path))))
		}
		return err
	}))
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var digests []string
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		g, err := demo.New(t.Context(), res.K1)
		must(t, err)
		digests = append(digests, digest(t, g))
	}
	if digests[0] != digests[1] {
		t.Errorf("the games differ: %v", digests)
	}
}

func TestLargeGame(t *testing.T) {
	g, err := demo.NewLarge(t.Context(), res.K1, demo.Bulk{Modules: 2, Textures: 50, Scripts: 7, Override: 9}, 1)
	must(t, err)
	dir := t.TempDir()
	must(t, g.Write(t.Context(), dir))
	inst, err := game.Open(dir)
	must(t, err)
	for name, rooms := range map[string]int{"big001": 13, "big002": 7} {
		checkModule(t, inst, name)
		k, findings, err := extract.Kit(t.Context(), demotest.Module(t, inst, name), extract.Options{})
		must(t, err)
		if len(k.Components) != rooms || len(findings) > 0 {
			t.Errorf("%s has %d rooms, want %d; findings: %v", name, len(k.Components), rooms, findings)
		}
	}
	for _, kind := range []res.Type{res.MDL, res.MDX} {
		entry, _ := inst.Find("b001a_05a", kind)
		if size, _ := entry.Size(); size < 250_000 || size > 450_000 {
			t.Errorf("%s has %d bytes, which is not a retail room's weight", entry.ID, size)
		}
	}
	if _, ok := inst.Find("big_loose00008", res.NSS); !ok {
		t.Error("Override lacks its last file")
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		if _, err := demo.New(b.Context(), res.K1); err != nil {
			b.Fatal(err)
		}
	}
}

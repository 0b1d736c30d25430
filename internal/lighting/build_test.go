package lighting_test

import (
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/lighting"
	"github.com/kotorkit/kotorkit/res"
)

// The module shows what was baked, also in a mirrored room and beside a copy of it that has other light.
func TestBuiltModulesHaveTheBakedLight(t *testing.T) {
	p := corridor(t, 4)
	p.Rooms[0].Extra.Relight = new(true)
	p.addLamp(1, geom.Vec3{9, 1, 2}, red, 4)
	p.Path = filepath.Join(t.TempDir(), "lit.indoor")
	p.store = lighting.StoreOf(p.ProjectDir())
	p.bake(lighting.Good)
	want := view(t, p.light().Level)
	for _, target := range []res.Game{res.K1, res.K2} {
		t.Run(target.String(), func(t *testing.T) {
			inst := demotest.Game(t, target)
			built, findings, err := build.Build(t.Context(), build.Options{Map: p.Map, Kits: p.kits, Game: inst, Output: filepath.Join(t.TempDir(), "lit.mod")})
			if err != nil || len(findings) > 0 {
				t.Fatal(err, findings)
			}
			loaded, _, _ := level.Load(t.Context(), must(game.OpenModule(inst, built.Path)))
			got := view(t, loaded)
			for x := -3.1; x < 27; x += 1.5 {
				if got, want := got.floor(x, 1), want.floor(x, 1); want.Len() == 0 || geom.Distance(got, want) > 1e-3 {
					t.Errorf("at x = %v the module has %.3f, want %.3f", x, got, want)
				}
			}
			if warnings := corpus.Modcheck(t, built.Path, "--game", inst.Dir); warnings != nil {
				t.Error(warnings)
			}
		})
	}
}

// The editor checks a map after every edit.
func TestDryRunCastsNoRay(t *testing.T) {
	p := corridor(t, 1)
	p.addLamp(0, geom.Vec3{0, 0, 2}, red, 4)
	var baked atomic.Bool
	options := build.Options{Map: p.Map, Kits: p.kits, DryRun: true, Progress: func(stage string, _, _ int) {
		if stage == "Baking light" {
			baked.Store(true)
		}
	}}
	if _, findings, _ := build.Compile(t.Context(), options); baked.Load() || !slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.ID == "not-baked" }) {
		t.Errorf("baked: %v; findings: %v", baked.Load(), findings)
	}
	options.DryRun = false
	if _, _, err := build.Compile(t.Context(), options); err != nil || !baked.Load() {
		t.Errorf("compiling did not bake: %v", err)
	}
}

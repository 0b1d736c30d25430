package arrange_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A workshop is a game and some kits, of which it builds maps.
type workshop struct {
	game *game.Installation
	kits *kit.Library
	dirs []string
}

// otherProgram, if set, is a kotorkit that builds in place of this one.
var otherProgram = os.Getenv("KOTORKIT_PROGRAM")

func (w workshop) run(t *testing.T, args ...string) {
	args = append(args, "--game", w.game.Dir)
	if out, err := exec.CommandContext(t.Context(), otherProgram, args...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

// corpusWorkshop has the published kits, and one of each of some modules.
func corpusWorkshop(t *testing.T, modules ...string) workshop {
	w := workshop{game: must(game.Open(corpus.Path(t, "k1"))), dirs: []string{t.TempDir(), corpus.Path(t, "kits")}}
	var extracted []*kit.Kit
	for _, name := range modules {
		if otherProgram != "" {
			w.run(t, "extract", name, "-o", w.dirs[0])
			continue
		}
		k, _, err := extract.Kit(t.Context(), must(w.game.Module(name)), extract.Options{ID: name})
		extracted = append(extracted, must(k, err))
	}
	onDisk, _ := kit.Open(t.Context(), w.dirs...)
	w.kits = kit.NewLibrary(append(extracted, onDisk.Kits()...)...)
	return w
}

// build returns the judge of a map's module.
func (w workshop) build(t *testing.T, m *indoor.Map) *judge {
	t.Helper()
	if otherProgram == "" {
		module, findings, err := build.Compile(t.Context(), build.Options{Map: m, Kits: w.kits, Game: w.game})
		if err != nil {
			t.Fatal(findings)
		}
		return newJudge(t, res.Chain{module.Resources(), w.game})
	}
	path := filepath.Join(t.TempDir(), "walls")
	// These maps use nothing that the first format lacks.
	if err := os.WriteFile(path+".indoor", bytes.Replace(must(m.Encode()), []byte(`"format": 2`), []byte(`"format": 1`), 1), 0o666); err != nil {
		t.Fatal(err)
	}
	w.run(t, "build", path+".indoor", "-o", path+".mod", "--kits", w.dirs[0], "--kits", w.dirs[len(w.dirs)-1])
	return newJudge(t, must(game.OpenModule(w.game, path+".mod")))
}

// swapDoors gives each doorway no door, its own, or one of any kit, and locks half of the joints.
func (w workshop) swapDoors(t *testing.T, m *indoor.Map, random *rand.Rand) {
	var kits []*kit.Kit
	for _, k := range w.kits.Kits() {
		if len(k.Doors) > 0 {
			kits = append(kits, k)
		}
	}
	layout, _, _ := indoor.Resolve(t.Context(), m, w.kits)
	for d := range layout.Doorways() {
		setting, k := indoor.DoorwaySetting{Locked: d.Other != nil && random.IntN(2) == 0}, kits[random.IntN(len(kits))]
		switch random.IntN(4) {
		case 0:
			setting = indoor.DoorwaySetting{NoDoor: true}
		case 1, 2:
			setting.Door = &indoor.DoorRef{Kit: k.ID, Index: random.IntN(len(k.Doors))}
		}
		m.SetDoorway(d, setting)
	}
}

func (w workshop) tryMaps(t *testing.T, mixes ...string) {
	seeds := must(strconv.Atoi(cmp.Or(os.Getenv("KOTORKIT_SEEDS"), "1")))
	locked := 0
	for _, mix := range mixes {
		for seed := range uint64(seeds) {
			t.Run(fmt.Sprint(mix, " ", seed), func(t *testing.T) {
				options := generate.Options{Kits: strings.Fields(mix), Rooms: 14, Loops: int(seed % 2), Seed: seed}
				result, _, err := generate.Generate(t.Context(), w.kits, options)
				if options.Loops = 0; err != nil { // some kits cannot close a loop with so few rooms
					result, _, err = generate.Generate(t.Context(), w.kits, options)
				}
				m := must(result, err).Map
				m.ID = "walls"
				w.swapDoors(t, m, rand.New(rand.NewPCG(seed, 1)))
				locked += w.build(t, m).expectSound(t)
			})
		}
	}
	t.Logf("%d locked doors", locked)
	if locked == 0 {
		t.Error("no door was locked")
	}
}

func TestNoWayThroughWallsOrRoundLockedDoors(t *testing.T) {
	corpusWorkshop(t, "danm13", "end_m01aa", "tar_m09aa", "tar_m10aa").tryMaps(t,
		"blackvulkar", "enclavesurface", "endarspire", "sithbase", "blackvulkar enclavesurface endarspire sithbase",
		"danm13", "end_m01aa", "tar_m09aa", "tar_m10aa", "danm13 end_m01aa tar_m10aa sithbase")
}

func TestNoWayThroughWallsInTheDemo(t *testing.T) {
	w := workshop{game: demotest.Game(t, res.K1)}
	w.dirs = []string{demotest.Kits(t, w.game)}
	w.kits, _ = kit.Open(t.Context(), w.dirs...)
	w.tryMaps(t, demo.Outpost)
}

// Package tour does with the demo game all that a modder does with the real one:
// it extracts a kit, lays out a map, and builds and checks a module.
package tour

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// mapID names the map's file and its module.
const mapID = "mybase"

// A Result says where the tour put its files.
type Result struct {
	Game string `json:"game"` // the installation's folder
	Kits string `json:"kits"` // the kits folder
	Kit  string `json:"kit"`  // the JSON file of the kit in it
	Map  string `json:"map"`
	// Kept lists the kit and the map if they were there already.
	Kept []string `json:"kept"`
	// Module is nil until [Run] has built it.
	Module *build.Result `json:"module,omitzero"`
}

// Prepare writes the demo game, its kit and a map into dir. A kit or a map that
// is there already may hold somebody's work, and is left as it is.
func Prepare(ctx context.Context, dir string, progress diag.Progress) (*Result, diag.List, error) {
	r := &Result{
		Game: filepath.Join(dir, "game"),
		Kits: filepath.Join(dir, "kits"),
		Kit:  filepath.Join(dir, "kits", demo.Outpost+".json"),
		Map:  filepath.Join(dir, mapID+".indoor"),
		Kept: []string{},
	}
	if err := r.writeGame(ctx, progress); err != nil {
		return nil, nil, err
	}
	findings, err := r.writeKit(ctx, progress)
	if err == nil {
		err = r.writeMap(ctx)
	}
	if err != nil {
		return nil, findings, err
	}
	return r, findings, nil
}

// Run is [Prepare], and then builds the map, which checks it as well.
func Run(ctx context.Context, dir string, progress diag.Progress) (*Result, diag.List, error) {
	r, findings, err := Prepare(ctx, dir, progress)
	if err != nil {
		return nil, findings, err
	}
	options := build.Options{Slim: true, Progress: progress}
	if options.Game, err = game.Open(r.Game); err != nil {
		return nil, findings, err
	}
	if options.Map, err = indoor.Load(r.Map); err != nil {
		return nil, findings, err
	}
	var more diag.List
	options.Kits, more = kit.Open(ctx, r.Kits)
	options.Kits.Modules = extract.Modules(func() (*game.Installation, error) { return options.Game, nil })
	findings.Add(more...)
	r.Module, more, err = build.Build(ctx, options)
	if findings.Add(more...); err != nil {
		return nil, findings, err
	}
	return r, findings, nil
}

// exists is true in doubt, so that nothing is overwritten on a guess.
func exists(path ...string) bool {
	_, err := os.Lstat(filepath.Join(path...))
	return !errors.Is(err, fs.ErrNotExist)
}

func (r *Result) writeGame(ctx context.Context, progress diag.Progress) error {
	if _, err := game.Locate(r.Game); err == nil && !exists(r.Game, "modules", demo.Outpost+".rim") {
		return inTheWay.New(r.Game, "it holds a game that is not the demo")
	}
	done := progress.Stage("Making the demo game", 1)
	generated, err := demo.New(ctx, res.K1)
	if err != nil {
		return err
	}
	defer done()
	return generated.Write(ctx, r.Game)
}

func (r *Result) writeKit(ctx context.Context, progress diag.Progress) (diag.List, error) {
	if exists(r.Kit) {
		r.Kept = append(r.Kept, r.Kit)
		return nil, nil
	}
	inst, err := game.Open(r.Game)
	if err != nil {
		return nil, err
	}
	module, err := inst.Module(demo.Outpost)
	if err != nil {
		return nil, err
	}
	_, findings, err := extract.Save(ctx, module, r.Kits, extract.Options{Progress: progress})
	return findings, err
}

func (r *Result) writeMap(ctx context.Context) error {
	if exists(r.Map) {
		r.Kept = append(r.Kept, r.Map)
		return nil
	}
	k, err := kit.Load(ctx, r.Kit)
	if err != nil {
		return err
	}
	m := indoor.New(mapID, "My Base")
	m.Settings.Identity = "demo"
	m.Lighting = gamefile.Color{0.4, 0.4, 0.45}
	if skies := k.Models(kit.Skyboxes); len(skies) > 0 {
		m.Skybox = skies[0].Name
	}
	moves, entry := demo.Remix()
	for _, move := range moves {
		i := slices.IndexFunc(k.Components, func(c *kit.Component) bool {
			return c.Extra.Source.Model != "" && c.Extra.Source.Row == move.Row
		})
		if i < 0 {
			return changedKit.New(r.Kit, "it lacks room %d of the module %s", move.Row+1, demo.Outpost)
		}
		m.Add(k.Components[i], geom.Placement{Position: k.Components[i].Extra.Source.Position}.Then(move.By))
	}
	m.SetEntry(0, entry)
	return m.Save(ctx, r.Map)
}

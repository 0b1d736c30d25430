package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/fix"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// callLibrary does a task as another Go program would, from opening its inputs
// to writing its output.
func callLibrary(ctx context.Context, t task) error {
	switch t.Verb {
	case writeGame, writeSmallGame:
		return generateGame(ctx, t)
	case "kits":
		kits, findings := kit.Open(ctx, t.Kits)
		for _, k := range kits.Kits() {
			k.Missing()
		}
		return findings.Err()
	case "generate":
		kits, _ := kit.Open(ctx, t.Kits)
		made, _, err := generate.Generate(ctx, kits, generate.Options{Kits: t.KitIDs, Rooms: t.Rooms, Loops: t.Loops, Seed: t.Seed})
		if err != nil {
			return err
		}
		return made.Map.Save(ctx, t.outMap())
	}
	inst, err := game.Open(t.Game)
	switch {
	case err != nil:
		return err
	case t.Verb == "which":
		if id, _ := res.ParseID(t.Subject); len(inst.Which(id, nil)) == 0 {
			return fmt.Errorf("the game has no %s", t.Subject)
		}
		return nil
	case t.Subject == "":
		_, findings, err := extract.All(ctx, inst, t.outKits(), extract.Options{})
		return cmp.Or(err, findings.Err())
	case t.onMap():
		return callOnMap(ctx, t, inst)
	}
	return callOnModule(ctx, t, inst)
}

func callOnMap(ctx context.Context, t task, inst *game.Installation) error {
	m, err := indoor.Load(t.Subject)
	if err != nil {
		return err
	}
	kits, findings := kit.Open(ctx, t.Kits)
	options := build.Options{Map: m, Kits: kits, Game: inst, Output: t.Out, Slim: true, Compress: t.Compress}
	switch t.Verb {
	case "build":
		_, findings, err = build.Build(ctx, options)
	case "check":
		findings, err = build.Check(ctx, options)
	case "export":
		findings, err = export.Save(ctx, t.outExport(), export.Map(m, kits), export.Options{Game: inst, Slim: true, Compress: t.Compress})
	}
	return cmp.Or(err, findings.Err())
}

func callOnModule(ctx context.Context, t task, inst *game.Installation) error {
	module, err := game.OpenModule(inst, t.Subject)
	if err != nil {
		return err
	}
	switch t.Verb {
	case "check":
		findings, err := check.Module(ctx, check.Opened(module), nil)
		return cmp.Or(err, findings.Err())
	case "fix":
		_, _, err := fix.Module(ctx, module, fix.Options{DryRun: true})
		return err
	case "import":
		imported, _, err := extract.Import(ctx, module, t.outKits(), extract.Options{})
		if err != nil {
			return err
		}
		return imported.Map.Save(ctx, t.outMap())
	}
	_, _, err = extract.Save(ctx, module, t.outKits(), extract.Options{})
	return err
}

// The verbs that make inputs, which the command lacks.
const (
	writeGame      = "write a game of retail size"
	writeSmallGame = "write a small game"
)

func generateGame(ctx context.Context, t task) error {
	bulk := demo.RetailSize
	if t.Verb == writeSmallGame {
		bulk = demo.Bulk{Modules: 1, Textures: 30, Scripts: 10, Override: 10}
	}
	g, err := demo.NewLarge(ctx, res.K1, bulk, t.Seed)
	if err != nil {
		return err
	}
	return g.Write(ctx, t.Out)
}

package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
)

// featureJobs are those that repair, light, cut and add rooms. The map is theirs to
// change, and the module is built from it.
func (b *bench) featureJobs(ctx context.Context, name string, onMap input) []job {
	return []job{
		newJob("fix --dry-run", name, b.builtModule(ctx, name, onMap)),
		newJob("cut", name, b.withWorkingArgs(ctx, "cut", onMap, placesToCut)),
		newJob("room", name, b.withWorkingArgs(ctx, "room", onMap, doorwaysToLeadFrom)),
	}
}

// builtModule is the module of a map.
func (b *bench) builtModule(ctx context.Context, name string, onMap input) input {
	return func() (task, error) {
		t, err := onMap()
		if err != nil {
			return t, err
		}
		t.Verb = "build"
		dir, err := b.madeBy(ctx, "module of "+name, t)
		if err != nil {
			return t, err
		}
		m, err := indoor.Load(t.Subject)
		if err != nil {
			return t, err
		}
		module, err := m.ModuleName()
		return task{Game: t.Game, Subject: filepath.Join(dir, module+".mod")}, err
	}
}

// placesToCut returns arguments of cut for places all round a room.
func placesToCut(number int, room indoor.Room) (args [][]string) {
	for i := range 12 {
		at := room.Position.Add(geom.Toward(float64(90*i + 30*(i/4))).Mul(6))
		args = append(args, []string{strconv.Itoa(number), fmt.Sprintf("--near=%.1f,%.1f", at[0], at[1])})
	}
	return args
}

// doorwaysToLeadFrom returns arguments of room for the first doorways of a room.
func doorwaysToLeadFrom(number int, _ indoor.Room) (args [][]string) {
	for doorway := range 4 {
		args = append(args, []string{fmt.Sprint(number, ":", doorway), "--size", "6x6"})
	}
	return args
}

// withWorkingArgs is a map with the first arguments that a command takes, of those for each room.
func (b *bench) withWorkingArgs(ctx context.Context, verb string, in input, candidates func(int, indoor.Room) [][]string) input {
	return func() (task, error) {
		t, err := in()
		if err != nil {
			return t, err
		}
		m, err := indoor.Load(t.Subject)
		if err != nil {
			return t, err
		}
		if t.Out, err = b.newOutput(); err != nil {
			return t, err
		}
		defer empty(t.Out)
		t.Verb = verb
		for number, room := range m.Rooms {
			for _, t.Args = range candidates(number, room) {
				if _, err = b.runCommand(ctx, t); err == nil {
					return t, nil
				}
			}
		}
		return t, err
	}
}

// firstModel is a room's model among the kits, with no kit to help.
func firstModel(kits input, id string) input {
	return func() (task, error) {
		t, err := kits()
		if err != nil {
			return t, err
		}
		walkmeshes, _ := filepath.Glob(filepath.Join(t.Kits, id, "*.wok")) // the pattern is sound
		if len(walkmeshes) == 0 {
			return t, errors.New("the kit has no room")
		}
		return task{Game: t.Game, Subject: walkmeshes[0][:len(walkmeshes[0])-len("wok")] + "mdl"}, nil
	}
}

// copyToRelight puts the task's map in its output, where a bake writes, with every room to be lit afresh.
func (t task) copyToRelight(ctx context.Context) error {
	m, err := indoor.Load(t.Subject)
	if err != nil {
		return err
	}
	m.Settings.Light.Relight = true
	return m.Save(ctx, t.outMap())
}

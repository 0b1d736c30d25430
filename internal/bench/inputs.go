package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
)

// An input returns a task that names files, and first makes those that are not
// there yet. So a run pays only for the inputs of the jobs that it picks.
type input func() (task, error)

// given is an input that needs no making.
func given(t task) input { return func() (task, error) { return t, nil } }

// with returns the input with a change to its task.
func (in input) with(change func(*task)) input {
	return func() (task, error) {
		t, err := in()
		change(&t)
		return t, err
	}
}

// on returns the input with a subject.
func (in input) on(subject string) input { return in.with(func(t *task) { t.Subject = subject }) }

// made returns the folder of this name among the inputs, which fill makes whole
// if it is not there.
func (b *bench) made(name string, fill func(dir string) error) (string, error) {
	path := filepath.Join(b.dir, fmt.Sprintf("%s-seed%d-quick%t", name, b.seed, b.quick))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	dir, err := b.newOutput()
	if err == nil {
		err = fill(dir)
	}
	if err != nil {
		return "", fmt.Errorf("making %s: %w", name, err)
	}
	return path, os.Rename(dir, path)
}

// madeBy is made for the output of a task, which runs through the library.
func (b *bench) madeBy(ctx context.Context, name string, t task) (string, error) {
	return b.made(name, func(dir string) error {
		t.Out, t.Seed = dir, b.seed
		_, err := runChild(ctx, order{Route: libraryRoute, Task: t})
		return err
	})
}

// generatedGame is the game of retail size, or a small one in a quick run.
func (b *bench) generatedGame(ctx context.Context) input {
	return func() (t task, err error) {
		verb := writeGame
		if b.quick {
			verb = writeSmallGame
		}
		t.Game, err = b.madeBy(ctx, "game", task{Verb: verb})
		return t, err
	}
}

// withAllKits adds to a game the kits of all its modules.
func (b *bench) withAllKits(ctx context.Context, game input) input {
	return func() (task, error) {
		t, err := game()
		if err != nil {
			return t, err
		}
		dir, err := b.madeBy(ctx, "kits", task{Verb: "extract", Game: t.Game})
		t.Kits = task{Out: dir}.outKits()
		return t, err
	}
}

// generatedMap is a map of so many rooms from these of the input's kits.
func (b *bench) generatedMap(ctx context.Context, kits input, ids []string, rooms int) input {
	return func() (task, error) {
		t, err := kits()
		if err != nil {
			return t, err
		}
		dir, err := b.madeBy(ctx, fmt.Sprintf("map-%s-%d", ids[0], rooms), task{Verb: "generate", Kits: t.Kits, KitIDs: ids, Rooms: rooms})
		t.Subject = task{Out: dir}.outMap()
		return t, err
	}
}

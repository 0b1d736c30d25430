package trial_test

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/kit"
)

// A fuse is a context that is cancelled once a job has looked at it often enough.
type fuse struct {
	context.Context
	cancel context.CancelFunc
	looks  atomic.Int64
}

func (f *fuse) Err() error {
	if f.looks.Add(-1) < 0 {
		f.cancel()
	}
	return f.Context.Err()
}

// A signal seldom arrives between two given steps, so this cancels at many of them.
func TestCancelledHalfWay(t *testing.T) {
	corpus.Slow(t)
	tour := demotest.Tour(t)
	inst, m := must(game.Open(tour.Game)), must(indoor.Load(tour.Map))
	kits, _ := kit.Open(t.Context(), tour.Kits)
	options := build.Options{Map: m, Kits: kits, Game: inst, Output: t.TempDir()}
	built, _, err := build.Build(t.Context(), options)
	ok(t, err)
	module := must(game.OpenModule(inst, built.Path))

	errorOf := func(_ any, err error) error { return err }
	for name, job := range map[string]func(context.Context) error{
		"check a kit":    func(ctx context.Context) error { return errorOf(check.Kit(ctx, kits.Kits()[0], inst)) },
		"check a map":    func(ctx context.Context) error { return errorOf(build.Check(ctx, options)) },
		"check a module": func(ctx context.Context) error { return errorOf(check.Module(ctx, check.Opened(module), nil)) },
		"export": func(ctx context.Context) error {
			return errorOf(export.Write(ctx, io.Discard, export.Module(module, kits), export.PNG, export.Options{Size: export.MinSize}))
		},
		"generate": func(ctx context.Context) error {
			_, _, err := generate.Generate(ctx, kits, generate.Options{Kits: []string{demo.Outpost}, Rooms: 12, Loops: 1})
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			for looks := int64(0); ; looks += 1 + looks/10 {
				f := new(fuse)
				f.Context, f.cancel = context.WithCancel(t.Context())
				f.looks.Store(looks)
				err := job(f)
				f.cancel()
				if f.looks.Load() >= 0 { // the job ended first
					ok(t, err)
					return
				}
				if !errors.Is(err, context.Canceled) {
					t.Fatalf("cancelled after %d looks at its context, the job returned %v", looks, err)
				}
			}
		})
	}
}

// Package lighting gives the rooms of a level their lightmaps.
//
// A texel is the sum of two parts. Its base is the room's own lightmap, or for a
// generated face the light beside it, or in a room that is lit afresh the
// ambient light. To that the baker adds the lamps, and the light nodes and
// glowing surfaces of rooms that are lit afresh. Both parts are continuous
// through doorways, so their sum is too, but where two rooms' own lightmaps meet.
// There, in a baked map, the brighter spills onto the darker.
//
// A row's lightmaps follow from the rooms near it alone. A hash of those inputs
// is their key, so a lightmap that is found is never stale.
package lighting

import (
	"cmp"
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
)

// Options say where baked lightmaps are found, and how to make the rest.
type Options struct {
	// Store may be empty.
	Store Store
	// Quality is that at which the rooms that the store lacks are baked. With
	// [None], they go without the light of lamps.
	Quality Quality
	// Cache, which may be nil, keeps light from one call to the next.
	Cache *Cache
	// OneStep bakes just one room, by one quality: the worst that is nearest to
	// First, which may be nil. Others that wait show what the cache last had for them,
	// so it needs a Cache.
	OneStep  bool
	First    *level.Room
	Progress diag.Progress
}

// A Result is a level with its light.
type Result struct {
	// Level shares all but Lit with the level that was given.
	Level *level.Level
	// Unbaked are the rooms that need a bake which the store lacks.
	Unbaked []*level.Room
	// Quality is that of the worst of them.
	Quality  Quality
	Findings diag.List
}

// Light returns a level with its lightmaps and the light nodes of its lamps. It
// writes nothing. The error is only ctx's.
func Light(ctx context.Context, l *level.Level, o Options) (*Result, error) {
	stored := o.Store.list()
	rows, findings := plan(l, stored != nil)
	byRoom := make(map[*level.Room]*litRow, len(rows))
	for _, r := range rows {
		byRoom[r.row] = r
	}
	if err := each(ctx, rows, func(r *litRow) error { return r.find(ctx, stored, o.Cache) }); err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(slices.Clone(rows), func(r *litRow) bool { return !r.needsBake() || r.quality >= o.Quality || r.stored.quality > None })
	if o.OneStep && len(missing) > 0 {
		missing, o.Quality = nextStep(missing, o.First)
	}
	if err := bakeAll(ctx, missing, o.Progress, func(r *litRow) {
		if r.err = r.bake(ctx, o.Quality); r.err == nil {
			o.Cache.put(r.key, entry{lightmaps: r.lightmaps})
		}
	}); err != nil {
		return nil, err
	}
	// Rooms are stitched to each other, and then pieces to the result.
	for _, isPiece := range []bool{false, true} {
		some := slices.DeleteFunc(slices.Clone(rows), func(r *litRow) bool { return (r.row != r.owner) != isPiece })
		if err := each(ctx, some, func(r *litRow) error { return r.finish(byRoom, o.Cache) }); err != nil {
			return nil, err
		}
		for _, r := range some {
			if r.finished.model != nil {
				r.images, r.key = r.finished.images, r.finishedKey
			}
		}
	}
	o.Cache.endCall()
	result := &Result{Level: new(*l), Findings: append(findings, failures(rows)...), Quality: Best}
	result.Level.Lit = make(map[*level.Room]*level.Model, len(rows))
	for _, r := range rows {
		model := r.finished.model
		if o.OneStep && r.traced && r.err == nil {
			model = o.Cache.latest(r)
		}
		if model != nil {
			result.Level.Lit[r.row] = model
		}
		if r.needsBake() && r.stored.quality == None {
			if result.Quality = min(result.Quality, r.quality); !slices.Contains(result.Unbaked, r.owner) {
				result.Unbaked = append(result.Unbaked, r.owner)
			}
		}
	}
	return result, nil
}

// nextStep returns the rows of the room to bake next, and the quality to bake them at.
func nextStep(missing []*litRow, first *level.Room) ([]*litRow, Quality) {
	away := func(r *litRow) float64 {
		if first == nil {
			return 0
		}
		return geom.Distance(r.owner.Placement.Position, first.Placement.Position)
	}
	next := slices.MinFunc(missing, func(a, b *litRow) int {
		return cmp.Or(cmp.Compare(a.quality, b.quality), cmp.Compare(away(a), away(b)))
	})
	quality := next.quality + 1
	return slices.DeleteFunc(missing, func(r *litRow) bool { return r.owner != next.owner || r.quality >= quality }), quality
}

// each runs a step for the rows that have not failed, and notes its error.
func each(ctx context.Context, rows []*litRow, step func(*litRow) error) error {
	return parallel.For(ctx, len(rows), func(i int) error {
		if r := rows[i]; r.err == nil {
			r.err = step(r)
		}
		return nil
	})
}

// A Report says what a bake has done.
type Report struct {
	// Baked and Unchanged count the rooms that were baked now, and that had been before.
	Baked     int `json:"baked"`
	Unchanged int `json:"unchanged"`
	// Lightmaps and Bytes count all that the store now holds.
	Lightmaps int   `json:"lightmaps"`
	Bytes     int64 `json:"bytes"`
}

// Bake stores the lightmaps that a level needs and the store lacks at that
// quality or better, and removes those that it no longer needs. What is finished
// when ctx ends is kept.
func Bake(ctx context.Context, l *level.Level, store Store, quality Quality, progress diag.Progress) (Report, diag.List, error) {
	if store == "" {
		return Report{}, nil, unstored.New("the map", "it has no file, and so no project folder").WithRemedy("Save the map first.")
	}
	stored := store.list()
	rows, findings := plan(l, true)
	rows = slices.DeleteFunc(rows, func(r *litRow) bool { return !r.traced })
	// Surfaces take a while to find, so a row that is in the store is spared that.
	if err := each(ctx, rows, func(r *litRow) (err error) {
		r.key, err = r.job.key()
		if r.stored = stored.best(r.key); r.stored.quality >= quality && r.stored.decode() != nil {
			r.quality = r.stored.quality
		} else if err == nil {
			r.surfaces, err = r.findSurfaces()
		}
		return err
	}); err != nil {
		return Report{}, findings, err
	}
	var keys []key
	var missing []*litRow
	baked := map[*level.Room]bool{}
	for _, r := range rows {
		isMissing := r.quality == None && r.needsBake()
		if keys, baked[r.owner] = append(keys, r.key), baked[r.owner] || isMissing; isMissing {
			missing = append(missing, r)
		}
	}
	baking, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if err := bakeAll(baking, missing, progress, func(r *litRow) {
		if r.err = r.bake(baking, quality); r.err == nil {
			if err := store.write(ctx, r.key, quality, r.stored, r.images); err != nil {
				stop(err)
			}
		}
		r.images = nil
	}); err != nil {
		return Report{}, findings, context.Cause(baking)
	}
	report, err := store.prune(keys)
	for _, now := range baked {
		if now {
			report.Baked++
		} else {
			report.Unchanged++
		}
	}
	return report, append(findings, failures(rows)...), err
}

// maxAtOnce bounds memory. A bake uses all cores, but for the steps before and after its rays.
const maxAtOnce = 3

// bakeAll runs bake for rows that are in the order of their rooms.
func bakeAll(ctx context.Context, rows []*litRow, progress diag.Progress, bake func(*litRow)) error {
	if len(rows) == 0 {
		return nil
	}
	var rooms [][]*litRow
	for i, r := range rows {
		if i == 0 || r.owner != rows[i-1].owner {
			rooms = append(rooms, nil)
		}
		rooms[len(rooms)-1] = append(rooms[len(rooms)-1], r)
	}
	step, turns := progress.Stage("Baking light", len(rooms)), make(chan struct{}, maxAtOnce)
	return parallel.For(ctx, len(rooms), func(i int) error {
		turns <- struct{}{}
		defer func() { <-turns }()
		for _, r := range rooms[i] {
			if err := ctx.Err(); err != nil {
				return err
			}
			bake(r)
		}
		step()
		return nil
	})
}

func failures(rows []*litRow) (findings diag.List) {
	for _, r := range rows {
		if r.err != nil {
			findings.Add(notLit.New(r.owner.String(), "%s keeps the light that it had: %v", r.row.Model, r.err).
				In(r.owner.Row).On(diag.Target{Kind: diag.RoomTarget, Room: r.owner.Row}))
		}
	}
	return findings
}

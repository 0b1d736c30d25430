package bake

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/kotorkit/kotorkit/internal/parallel"
)

// A Quality says how much work a bake does.
type Quality struct {
	// Samples is the usual number a texel. Each is a shadow ray and a ray that gathers bounces.
	Samples int
	Bounces int
}

// A Result is a finished bake.
type Result struct {
	Lightmaps []*Lightmap // one for each atlas of the layout
	Rays      int64
}

const (
	// A pass keeps every hit in memory, so more samples than this take more passes.
	passSamples = 16
	// blockSize is the number of receivers in one step of parallel work. Each
	// block has its own random numbers, so the number of cores does not show.
	blockSize = 256
)

// Bake lights a layout, which lies in the scene's frame. The error is only ctx's.
//
// It is a path tracer whose paths share their later bounces: all rays that hit
// one small patch of surface take the mean light of a few of those hits
// (path space filtering; Keller et al., 2014). So a bounce costs a fraction of
// the one before it, and surfaces that few rays reach cost next to nothing.
//
// Half of the samples are spread evenly. The rest go where those leave noise that shows.
func Bake(ctx context.Context, scene *Scene, layout *Layout, quality Quality) (*Result, error) {
	b := &baker{ctx: ctx, world: newWorld(scene.Instances), sky: toVec(scene.Sky)}
	b.lights = findLights(scene, b.instances, layout.box)

	texels := newBatch(layout.receivers, layout.points, toVec(scene.Ambient))
	samples := max(quality.Samples, 1)
	spend := func(effort []float32, samples float32, least int32) error {
		for left := samples; left > 0; left -= passSamples {
			b.passes++
			if err := b.shade(texels, shareOut(effort, min(left, passSamples), least)); err != nil {
				return err
			}
			if err := b.findBuried(texels, layout.pairs); err != nil {
				return err
			}
			if err := b.bounce(texels, quality.Bounces, nil); err != nil {
				return err
			}
		}
		return nil
	}
	if err := spend(layout.effort, float32(samples)/2, 1); err != nil {
		return nil, err
	}
	if err := spend(layout.effortByNoise(texels), float32(samples)/2, 0); err != nil {
		return nil, err
	}
	return &Result{layout.lightmaps(layout.resolve(texels, samples)), b.totalRays.Load()}, nil
}

type baker struct {
	ctx context.Context
	*world
	lights    []light
	sky       vec
	passes    int    // over the texels
	seed      uint64 // counts the passes over any batch
	totalRays atomic.Int64
}

// A batch is receivers, with what their rays have found so far.
type batch struct {
	receivers []receiver
	points    []point
	ambient   vec
	sums      []sum     // of each point
	squares   []squares // of each receiver

	// In a pass, receiver i has the samples from starts[i] up to starts[i+1], and each of those a hit.
	starts []int32
	hits   []hit
}

func newBatch(receivers []receiver, points []point, ambient vec) *batch {
	return &batch{
		receivers: receivers, points: points, ambient: ambient,
		sums: make([]sum, len(points)), squares: make([]squares, len(receivers)), starts: make([]int32, len(receivers)+1),
	}
}

// shade takes some samples at each receiver of a batch. Their hits have yet to bounce.
func (b *baker) shade(batch *batch, counts []int32) error {
	b.seed++
	for i, count := range counts {
		batch.starts[i+1] = batch.starts[i] + count
	}
	n := len(counts)
	batch.hits = slices.Grow(batch.hits[:0], int(batch.starts[n]))[:batch.starts[n]]
	return b.inBlocks(n, func(from, to int) int64 {
		s := b.newShader(batch, uint64(from))
		s.shade(from, to)
		return s.rays
	})
}

// inBlocks calls step for each block of n receivers, on all cores.
func (b *baker) inBlocks(n int, step func(from, to int) (rays int64)) error {
	return parallel.For(b.ctx, (n+blockSize-1)/blockSize, func(block int) error {
		b.totalRays.Add(step(block*blockSize, min((block+1)*blockSize, n)))
		return nil
	})
}

// scramble is a multiplicative hash.
func scramble(i uint32, seed uint64) uint32 {
	return uint32((uint64(i) + seed<<24) * 0x9E3779B97F4A7C15 >> 32)
}

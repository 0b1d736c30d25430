package bake

import (
	"context"
	"slices"
	"sort"
	"sync/atomic"

	"github.com/kotorkit/kotorkit/internal/parallel"
)

// A Quality says how much work a bake does.
type Quality struct {
	// Samples is the usual number of shadow rays a texel. The rays that gather bounces follow it.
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
	// gatherRatio is the number of rays that gather for each shadow ray.
	gatherRatio = 0.7
	// Of the hits on a patch, one in hitsPerProbe is lit in turn, with one ray of each kind.
	hitsPerProbe = 20
)

// Bake lights a layout, which lies in the scene's frame. The error is only ctx's.
//
// It is a path tracer whose paths share their later bounces: all rays that hit
// one small patch of a triangle take the mean light of a few of those hits
// (path space filtering; Keller et al., 2014). So a bounce costs a fraction of
// the one before it, and surfaces that few rays reach cost next to nothing.
func Bake(ctx context.Context, scene *Scene, layout *Layout, quality Quality) (*Result, error) {
	b := &baker{ctx: ctx, world: newWorld(scene.Instances), sky: toVec(scene.Sky)}
	b.lights = findLights(scene, b.instances, layout.box)

	texels := newBatch(layout.receivers, layout.points, toVec(scene.Ambient))
	samples := max(quality.Samples, 1)
	for left := samples; left > 0; left -= passSamples {
		if err := b.light(texels, min(left, passSamples), quality.Bounces); err != nil {
			return nil, err
		}
	}
	colors, err := layout.resolve(ctx, texels, samples)
	if err != nil {
		return nil, err
	}
	return &Result{layout.lightmaps(colors), b.totalRays.Load()}, nil
}

type baker struct {
	ctx context.Context
	*world
	lights    []light
	sky       vec
	seed      uint64 // counts the batches so far
	totalRays atomic.Int64
}

// A batch is receivers, with what their rays have found so far.
type batch struct {
	receivers []receiver
	points    []point
	ambient   vec
	sums      []sum   // of each point
	noise     []noise // of each receiver
	hits      []hit   // of the latest pass
}

func newBatch(receivers []receiver, points []point, ambient vec) *batch {
	return &batch{
		receivers: receivers, points: points, ambient: ambient,
		sums: make([]sum, len(points)), noise: make([]noise, len(receivers)),
	}
}

// inBlocks calls step for each block of n things, on all cores.
func inBlocks(ctx context.Context, n int, step func(from, to int)) error {
	return parallel.For(ctx, (n+blockSize-1)/blockSize, func(block int) error {
		step(block*blockSize, min((block+1)*blockSize, n))
		return nil
	})
}

// light adds n samples to each receiver of a batch.
func (b *baker) light(batch *batch, n, bounces int) error {
	b.seed++
	seed := b.seed
	// starts[i] is where the hits of receiver i begin.
	starts := make([]int32, len(batch.receivers)+1)
	for i := range batch.receivers {
		starts[i+1] = starts[i] + int32(batch.receivers[i].rays(float32(n)*gatherRatio))
	}
	hits := slices.Grow(batch.hits[:0], int(starts[len(batch.receivers)]))[:starts[len(batch.receivers)]]
	batch.hits = hits
	// turn varies which of a receiver's points gets which ray.
	turn := func(i int) int { return int(scramble(uint32(i), seed) % 12) }
	err := inBlocks(b.ctx, len(batch.receivers), func(from, to int) {
		s := b.newShader(seed, uint64(from))
		for i := from; i < to; i++ {
			r := &batch.receivers[i]
			points, sums := batch.points[r.first:][:r.count], batch.sums[r.first:][:r.count]
			s.weighLights(r)
			batch.noise[i].direct += s.direct(points, sums, r.rays(float32(n)), turn(i))
			batch.noise[i].glow += s.gather(points, sums, hits[starts[i]:starts[i+1]], turn(i), batch.ambient)
		}
		b.totalRays.Add(s.rays)
	})
	if err != nil {
		return err
	}
	var bounced []vec
	if bounces > 0 {
		if bounced, err = b.bounce(hits, bounces-1); err != nil {
			return err
		}
	}
	return inBlocks(b.ctx, len(batch.receivers), func(from, to int) {
		for i := from; i < to; i++ {
			r, first, previous := &batch.receivers[i], turn(i), float32(0)
			for j, h := range hits[starts[i]:starts[i+1]] {
				if h.patch >= 0 && bounced != nil {
					total := &batch.sums[int(r.first)+(j+first)%int(r.count)]
					total.gathered = total.gathered.add(bounced[h.patch])
					h.brightness += bounced[h.patch].brightness()
				}
				if j > 0 {
					batch.noise[i].gathered += successive(h.brightness, previous)
				}
				previous = h.brightness
			}
		}
	})
}

// scramble is a multiplicative hash.
func scramble(i uint32, seed uint64) uint32 {
	return uint32((uint64(i) + seed<<24) * 0x9E3779B97F4A7C15 >> 32)
}

// bounce returns the light that leaves each patch that has been hit.
func (b *baker) bounce(hits []hit, bounces int) ([]vec, error) {
	probes := b.chooseProbes(hits)
	receivers, points, albedos := make([]receiver, len(probes)), make([]point, len(probes)), make([]vec, len(probes))
	for i, h := range probes {
		in := &b.instances[sort.Search(len(b.instances), func(k int) bool { return b.instances[k].firstPatch > h.patch })-1]
		s, u, v := &in.surfaces[h.triangle], float32(h.u)/0xFFFF, float32(h.v)/0xFFFF
		normal := in.toScene.direction(in.triangles[h.triangle].normal)
		// A step towards the middle keeps a hit in a corner from starting behind the next wall.
		position := s.at(u, v)
		position = position.add(s.at(1.0/3, 1.0/3).sub(position).unit().scale(lift))
		points[i] = point{in.toScene.point(position).add(normal.scale(lift)), normal}
		receivers[i], albedos[i] = receiver{point: points[i], first: int32(i), count: 1, effort: 1}, s.color(u, v).mul(s.material.diffuse)
	}
	batch := newBatch(receivers, points, vec{})
	if err := b.light(batch, 1, bounces); err != nil {
		return nil, err
	}
	bounced := make([]vec, b.patches)
	for from, to := 0, 0; from < len(probes); from = to {
		var total vec
		for ; to < len(probes) && probes[to].patch == probes[from].patch; to++ {
			total = total.add(batch.sums[to].direct.add(batch.sums[to].glow).add(batch.sums[to].gathered).mul(albedos[to]))
		}
		bounced[probes[from].patch] = total.scale(1 / float32(to-from))
	}
	return bounced, nil
}

// chooseProbes returns a systematic sample of the hits on each patch, in the
// order of the patches, which is that of the BVH and so of place.
func (b *baker) chooseProbes(hits []hit) []hit {
	type tally struct{ hits, probes, due, next uint32 }
	patches := make([]tally, b.patches)
	for _, h := range hits {
		if h.patch >= 0 {
			patches[h.patch].hits++
		}
	}
	total := uint32(0)
	for i := range patches {
		if p := &patches[i]; p.hits > 0 {
			p.probes, p.due, p.next = (p.hits+hitsPerProbe-1)/hitsPerProbe, scramble(uint32(i), b.seed)%p.hits, total
			total += p.probes
		}
	}
	probes := make([]hit, total)
	for _, h := range hits {
		if h.patch < 0 {
			continue
		}
		p := &patches[h.patch]
		if p.due += p.probes; p.due >= p.hits {
			probes[p.next] = h
			p.due -= p.hits
			p.next++
		}
	}
	return probes
}

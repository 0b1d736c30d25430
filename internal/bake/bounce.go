package bake

import "slices"

const (
	// patchSize is the side of a patch's cell, in metres.
	patchSize = 0.6
	// Faces of up to smallFace square metres share patches. Larger ones would let light through thin walls.
	smallFace = 0.1
	// Of the hits on a patch, one in hitsPerProbe is lit in turn, with one sample.
	hitsPerProbe = 8
)

// A patch bounces light evenly. It is the part of a large face that has one
// [cellKey], or all the small faces that have it.
type patch struct {
	key    uint64
	hits   []keyed
	probes int
	weight float32 // of each probe
	light  vec     // that leaves it
}

// bounce adds the light of a batch's hits to its sums, with some bounces. If the batch is
// probes, from are their patches, with the light that needs no bounce.
func (b *baker) bounce(batch *batch, bounces int, from []patch) error {
	if bounces > 0 {
		patches := batch.patches()
		if bounces == 1 { // the last, for which the patches that have been hit before need no new probes
			takeKnown(patches, from)
		}
		if err := b.lightPatches(patches, batch.hits, bounces-1); err != nil {
			return err
		}
		for _, p := range patches {
			for _, at := range p.hits {
				batch.hits[at.index].light = batch.hits[at.index].light.add(p.light)
			}
		}
	}
	for i := range batch.receivers {
		for k := batch.starts[i]; k < batch.starts[i+1]; k++ {
			h := &batch.hits[k]
			batch.sums[h.point].gathered = batch.sums[h.point].gathered.add(h.light)
			batch.squares[i].gathered += square(h.light.brightness())
		}
	}
	return nil
}

// patches returns the patches that have been hit, in the order of their keys.
func (b *batch) patches() []patch {
	order, faces := make([]keyed, 0, len(b.hits)), make([]uint32, len(b.hits))
	for k := range b.receivers {
		_, open := b.total(&b.receivers[k])
		for i := b.starts[k]; i < b.starts[k+1]; i++ {
			h := &b.hits[i]
			if h.instance == nil {
				continue
			}
			if h.instance.surfaces[h.triangle].area > smallFace {
				faces[i] = 2 * uint32(h.instance.firstTriangle+h.triangle+1)
			}
			// What is hit from under a wall is kept apart, or light would pass through there.
			if open.samples == 0 || b.sums[h.point].isBuried() {
				faces[i]++
			}
			order = append(order, keyed{faces[i], i})
		}
	}
	order = sortByKey(order)
	for i, at := range order {
		order[i].key = b.hits[at.index].cell
	}
	order = sortByKey(order)
	keyOf := func(at keyed) uint64 { return uint64(at.key)<<32 | uint64(faces[at.index]) }
	patches := make([]patch, 0, min(len(order), 1<<13))
	for from, to := 0, 0; from < len(order); from = to {
		key := keyOf(order[from])
		for to < len(order) && keyOf(order[to]) == key {
			to++
		}
		patches = append(patches, patch{key: key, hits: order[from:to], probes: (to - from + hitsPerProbe - 1) / hitsPerProbe})
	}
	return patches
}

// takeKnown gives patches the light of those known ones that have their key, in place of probes.
func takeKnown(patches, known []patch) {
	for i := range patches {
		p := &patches[i]
		for len(known) > 0 && known[0].key < p.key {
			known = known[1:]
		}
		if len(known) > 0 && known[0].key == p.key {
			p.light, p.probes = known[0].light, 0
		}
	}
}

// thin leaves some of the patches that few rays have hit without a probe, and makes
// up for that in the weight of the others (Russian roulette). It counts the probes.
func (b *baker) thin(patches []patch, bounces int) (total int) {
	enough := float32(2) // hits
	if bounces == 0 {
		enough = 6
	}
	luck := float32(scramble(0, b.seed)>>8) / (1 << 24)
	for i := range patches {
		if p := &patches[i]; p.probes > 0 {
			chance := min(1, float32(len(p.hits))/enough)
			if luck += chance; luck < 1 {
				p.probes = 0
				continue
			}
			luck, p.weight, total = luck-1, 1/(chance*float32(p.probes)), total+p.probes
		}
	}
	return total
}

// lightPatches sets the light of the patches that have probes. Those are a systematic sample of their hits.
func (b *baker) lightPatches(patches []patch, hits []hit, bounces int) error {
	total := b.thin(patches, bounces)
	probes, albedos := newBatch(make([]receiver, total), make([]point, total), vec{}), make([]vec, 0, total)
	for _, p := range patches {
		offset := int(scramble(uint32(len(albedos)), b.seed)>>8) % len(p.hits)
		for k := range p.probes {
			at, albedo := hits[p.hits[(k*len(p.hits)+offset)/p.probes].index].probe()
			i := len(albedos)
			probes.points[i], probes.receivers[i], albedos = at, receiver{point: at, first: int32(i), count: 1}, append(albedos, albedo)
		}
	}
	if err := b.shade(probes, slices.Repeat([]int32{1}, total)); err != nil {
		return err
	}
	// A probe has one sample, and so one hit, whose light grows as it bounces.
	average := func() {
		next := 0
		for i := range patches {
			if p := &patches[i]; p.probes > 0 {
				var sum vec
				for range p.probes {
					sum = sum.add(probes.sums[next].direct.add(probes.hits[next].light).mul(albedos[next]))
					next++
				}
				p.light = sum.scale(p.weight)
			}
		}
	}
	if average(); bounces == 0 {
		return nil
	}
	err := b.bounce(probes, bounces, patches)
	average()
	return err
}

// probe returns the point at which a hit's light is measured, and the share of it that bounces.
func (h *hit) probe() (_ point, albedo vec) {
	in := h.instance
	s, normal := &in.surfaces[h.triangle], in.toScene.direction(in.triangles[h.triangle].normal)
	// A step towards the middle keeps a hit in a corner from starting behind the next wall.
	position := s.at(h.u, h.v)
	position = position.add(s.at(1.0/3, 1.0/3).sub(position).unit().scale(lift))
	return point{in.toScene.point(position).add(normal.scale(lift)), normal}, s.color(h.u, h.v).mul(s.material.diffuse)
}

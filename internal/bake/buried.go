package bake

import "slices"

// isBuried reports whether a point lies under a wall or inside a crate: over a third
// of its rays met the back of a face.
func (s *sum) isBuried() bool { return 3*s.backs > s.samples }

// findBuried looks again at the points that seem open among buried ones. Many rays from
// under a wall meet the front of the ceiling, so a few prove nothing, and one mistake
// lets light through. Rays along the surface meet the wall.
func (b *baker) findBuried(texels *batch, pairs []pair) error {
	const (
		reach = 1.5 // metres
		rise  = 0.1
		backs = 6 // that such a ray counts as
	)
	some := make([]bool, len(texels.receivers)) // of its points are buried
	for i := range some {
		all, open := texels.total(&texels.receivers[i])
		some[i] = open.samples < all.samples
	}
	doubtful := slices.Clone(some)
	for _, p := range pairs {
		if some[p[0]] || some[p[1]] {
			doubtful[p[0]], doubtful[p[1]] = true, true
		}
	}
	return b.inBlocks(len(some), func(from, to int) (rays int64) {
		var pending stack
		for i := from; i < to; i++ {
			r := &texels.receivers[i]
			for k := r.first; k < r.first+r.count && doubtful[i]; k++ {
				p, s := &texels.points[k], &texels.sums[k]
				if s.lookedAt || s.samples == 0 || s.isBuried() {
					continue
				}
				s.lookedAt = true
				x, y := p.normal.tangents()
				for _, along := range [...]vec{x, y} {
					rays++
					if b.meetsBack(&ray{origin: p.position, direction: along.add(p.normal.scale(rise)), limit: reach}, &pending) {
						s.backs += backs
						break
					}
				}
			}
		}
		return rays
	})
}

func (w *world) meetsBack(r *ray, pending *stack) bool {
	in := w.trace(r, pending)
	return in != nil && in.toScene.direction(in.triangles[r.triangle].normal).dot(r.direction) > 0
}

// fillBuried gives buried texels the light of those beside them, since filtering in
// the game reads a texel beyond what shows. One that lies between two sides, as
// under a wall, takes the darker. The pairs are those with a buried texel.
func fillBuried(colors []vec, buried []bool, pairs []pair) {
	const rings = 2
	type fill struct {
		sum            vec
		count, darkest float32
	}
	fills := slices.Repeat([]fill{{darkest: huge}}, len(colors))
	eachOpenNeighbour := func(visit func(f *fill, color vec)) {
		for _, p := range pairs {
			for k := range p {
				if buried[p[k]] && !buried[p[1-k]] {
					visit(&fills[p[k]], colors[p[1-k]])
				}
			}
		}
	}
	for range rings {
		eachOpenNeighbour(func(f *fill, color vec) { f.darkest = min(f.darkest, color.brightness()) })
		eachOpenNeighbour(func(f *fill, color vec) {
			if color.brightness() <= 3*f.darkest {
				f.sum, f.count = f.sum.add(color), f.count+1
			}
		})
		for i := range fills {
			if f := &fills[i]; f.count > 0 {
				colors[i], buried[i] = f.sum.scale(1/f.count), false
			}
		}
	}
}

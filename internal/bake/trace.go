package bake

import (
	"math"
	"math/bits"

	"github.com/kotorkit/kotorkit/geom"
)

// A ray is searched from its origin up to limit, which shrinks as it finds hits.
type ray struct {
	origin, direction vec
	limit             float32
	anyHit            bool // a shadow ray, which need not find the nearest

	triangle int32
	u, v     float32
}

// slabs is a ray in the form that is quick to test against boxes.
type slabs struct {
	axes [3]slab
	near [4]int32 // see test
}

type slab struct {
	origin, inverse float32
	first           uint32 // the bound that the ray meets first: 1 where it runs down the axis
}

func (s *slabs) set(r *ray) {
	along := func(origin, direction float32) slab {
		inverse := 1 / (direction + 1e-20) // the nudge keeps a ray along an axis from giving 0 times infinity
		return slab{origin, inverse, math.Float32bits(inverse) >> 31}
	}
	s.axes[0], s.axes[1], s.axes[2] = along(r.origin.x, r.direction.x), along(r.origin.y, r.direction.y), along(r.origin.z, r.direction.z)
}

// test returns a bit for each of four boxes that the ray meets within an
// [ordered] limit, and notes where it enters them.
//
// The compiler makes no conditional move of a value that leads to an address. It
// must not see what the caller does with the result, or all this becomes
// branches, at twice the time.
//
//go:noinline
func (s *slabs) test(b *boxes, limit int32) (met uint32) {
	// Separate variables stay in registers, and an array would not.
	var near0, near1, near2, near3 int32
	far0, far1, far2, far3 := limit, limit, limit, limit
	for axis := range b {
		o, inverse, first := s.axes[axis].origin, s.axes[axis].inverse, s.axes[axis].first
		in, out := &b[axis][first&1], &b[axis][^first&1]
		near0, near1 = max(near0, ordered((in[0]-o)*inverse)), max(near1, ordered((in[1]-o)*inverse))
		near2, near3 = max(near2, ordered((in[2]-o)*inverse)), max(near3, ordered((in[3]-o)*inverse))
		far0, far1 = min(far0, ordered((out[0]-o)*inverse)), min(far1, ordered((out[1]-o)*inverse))
		far2, far3 = min(far2, ordered((out[2]-o)*inverse)), min(far3, ordered((out[3]-o)*inverse))
	}
	s.near[0], s.near[1], s.near[2], s.near[3] = near0, near1, near2, near3
	missed := func(near, far int32) uint32 { return uint32((uint64(far) - uint64(near)) >> 63) }
	return 15 ^ (missed(near0, far0) | missed(near1, far1)<<1 | missed(near2, far2)<<2 | missed(near3, far3)<<3)
}

// A stack holds the children that a ray has yet to visit, each under the
// distance at which it enters them. Callers keep one, to spare clearing it.
type stack [stackSize]int64

// trace reports whether the ray hits the model, and notes where in r.
func (m *Model) trace(r *ray, s *slabs, pending *stack) (hit bool) {
	const mask = stackSize - 1
	limit, top, current := ordered(r.limit), 0, int32(0)
	for {
		if current >= 0 {
			n := &m.nodes[current]
			if met := s.test(&n.boxes, limit); met != 0 {
				i := bits.TrailingZeros32(met) & 3
				nearest := int64(s.near[i])<<32 | int64(uint32(n.children[i]))
				for met &= met - 1; met != 0; met &= met - 1 {
					i = bits.TrailingZeros32(met) & 3
					other := int64(s.near[i])<<32 | int64(uint32(n.children[i]))
					swap := (nearest ^ other) & ((other - nearest) >> 63)
					pending[top&mask], nearest = other^swap, nearest^swap
					top++
				}
				current = int32(nearest)
				continue
			}
		} else if m.traceLeaf(r, ^current) {
			if r.anyHit {
				return true
			}
			hit, limit = true, ordered(r.limit)
		}
		for {
			if top == 0 {
				return hit
			}
			top--
			if next := pending[top&mask]; int32(next>>32) <= limit {
				current = int32(next)
				break
			}
		}
	}
}

func (m *Model) traceLeaf(r *ray, leaf int32) (hit bool) {
	// Neighbours overlap by this share of their size, so that no ray slips between.
	const overlap = 1e-4
	first := leaf >> leafBits
	triangles := m.triangles[first : first+leaf&maxLeaf]
	for i := range triangles {
		tri := &triangles[i]
		t := (tri.offset - tri.normal.dot(r.origin)) / tri.normal.dot(r.direction)
		p := r.origin.add(r.direction.scale(t))
		u, v := tri.u.dot(p)+tri.u0, tri.v.dot(p)+tri.v0
		// One test of the sign bits stands for five branches.
		if ordered(t)|ordered(r.limit-t)|ordered(u+overlap)|ordered(v+overlap)|ordered(1+overlap-u-v) < 0 || !(t < r.limit) {
			continue
		}
		if index := first + int32(i); !m.surfaces[index].isHole(u, v) {
			r.limit, r.triangle, r.u, r.v, hit = t, index, u, v, true
		}
	}
	return hit
}

// An instance is an [Instance] made ready for rays.
type instance struct {
	*Model
	firstTriangle    int32 // among those of the scene
	moved            bool
	glow             vec
	toScene, toModel frame
	lights           []int32 // for each cluster of emitters its light, or -1
}

func newInstance(in Instance, firstTriangle int) instance {
	return instance{
		Model: in.Model, firstTriangle: int32(firstTriangle), moved: in.Placement != geom.Placement{}, glow: toVec(in.Glow),
		toScene: frameOf(in.Placement), toModel: frameOf(in.Placement.Inverse()),
	}
}

// A world is the instances of a scene.
type world struct {
	instances []instance
	bounds    []boxes // of each four instances after the first, which is always traced
}

func newWorld(all []Instance) *world {
	w, triangles := &world{}, 0
	for _, in := range all {
		if len(in.Model.triangles) == 0 {
			continue
		}
		if i := len(w.instances) - 1; i >= 0 {
			if i%4 == 0 {
				w.bounds = append(w.bounds, noBoxes)
			}
			w.bounds[i/4].set(i%4, in.Model.box.placed(in.Placement))
		}
		w.instances = append(w.instances, newInstance(in, triangles))
		triangles += len(in.Model.triangles)
	}
	return w
}

// trace returns the instance that the ray hits, or nil.
func (w *world) trace(r *ray, pending *stack) (hit *instance) {
	var s slabs
	s.set(r)
	if len(w.instances) > 0 && w.instances[0].trace(r, &s, pending) {
		if hit = &w.instances[0]; r.anyHit {
			return hit
		}
	}
	for group := range w.bounds {
		for met := s.test(&w.bounds[group], ordered(r.limit)); met != 0; met &= met - 1 {
			if in := &w.instances[1+4*group+bits.TrailingZeros32(met)]; in.trace(r, &s, pending) {
				if hit = in; r.anyHit {
					return hit
				}
			}
		}
	}
	return hit
}

func (in *instance) trace(r *ray, s *slabs, pending *stack) bool {
	if !in.moved {
		return in.Model.trace(r, s, pending)
	}
	origin, direction := r.origin, r.direction
	r.origin, r.direction = in.toModel.point(origin), in.toModel.direction(direction)
	var local slabs
	local.set(r)
	hit := in.Model.trace(r, &local, pending)
	r.origin, r.direction = origin, direction
	return hit
}

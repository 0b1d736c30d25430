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
	inverse, origin vec
	x, y, z         int      // 1 where the ray runs down the axis
	near            [4]int32 // see test
}

func (r *ray) slabs() slabs {
	// The nudge keeps a ray along an axis from giving 0 times infinity.
	inverse := r.direction.add(vec{1e-20, 1e-20, 1e-20}).reciprocal()
	sign := func(x float32) int { return int(math.Float32bits(x) >> 31) }
	return slabs{inverse: inverse, origin: r.origin, x: sign(inverse.x), y: sign(inverse.y), z: sign(inverse.z)}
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
	ox, oy, oz, ix, iy, iz := s.origin.x, s.origin.y, s.origin.z, s.inverse.x, s.inverse.y, s.inverse.z
	x0, y0, z0 := &b[0][s.x&1], &b[1][s.y&1], &b[2][s.z&1]
	x1, y1, z1 := &b[0][^s.x&1], &b[1][^s.y&1], &b[2][^s.z&1]
	for i := len(x0) - 1; i >= 0; i-- {
		near := max(0, ordered((x0[i]-ox)*ix), ordered((y0[i]-oy)*iy), ordered((z0[i]-oz)*iz))
		far := min(limit, ordered((x1[i]-ox)*ix), ordered((y1[i]-oy)*iy), ordered((z1[i]-oz)*iz))
		s.near[i] = near
		met += met
		if near <= far {
			met++
		}
	}
	return met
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
	moved            bool
	glow             float32
	toScene, toModel frame
	firstPatch       int32
	lights           []int32 // for each cluster of emitters its light, or -1
}

func newInstance(in Instance, firstPatch int32) instance {
	return instance{
		Model: in.Model, firstPatch: firstPatch,
		moved: in.Placement != geom.Placement{}, glow: float32(in.Glow),
		toScene: frameOf(in.Placement), toModel: frameOf(in.Placement.Inverse()),
	}
}

// A world is the instances of a scene.
type world struct {
	instances []instance
	bounds    []boxes // of each four instances after the first, which is always traced
	patches   int32
}

func newWorld(all []Instance) *world {
	w := &world{}
	for _, in := range all {
		if len(in.Model.triangles) == 0 {
			continue
		}
		if i := len(w.instances) - 1; i >= 0 {
			if i%4 == 0 {
				w.bounds = append(w.bounds, noBoxes)
			}
			w.bounds[i/4].set(i%4, toBox(in.Placement.Frame().Box(in.Model.box)))
		}
		w.instances = append(w.instances, newInstance(in, w.patches))
		w.patches += in.Model.patches
	}
	return w
}

// trace returns the instance that the ray hits, or nil.
func (w *world) trace(r *ray, pending *stack) (hit *instance) {
	s := r.slabs()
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
	local := r.slabs()
	hit := in.Model.trace(r, &local, pending)
	r.origin, r.direction = origin, direction
	return hit
}

package bake

import "math/rand/v2"

// A point is a place where light is measured, a little off its surface.
type point struct{ position, normal vec }

// lift, in metres, keeps a ray from hitting the surface that it leaves.
const lift = 0.002

// A receiver is up to four points that lie together and share their samples: a
// texel, or a place where light bounces.
type receiver struct {
	point                  // their mean
	radius, spread float32 // how far a point's position and normal are from the mean at most
	first, count   int32
}

// A sum is what the samples of one point have found.
type sum struct {
	// direct comes straight from lamps and emitters, and gathered is the rest.
	direct, gathered vec
	samples          int32
	// backs counts the rays that met the back of a face.
	backs    int32
	lookedAt bool // see [baker.findBuried]
}

// squares are the sums of the squared brightness of a receiver's samples.
type squares struct{ direct, gathered float32 }

// A hit is where a ray that gathers has ended.
type hit struct {
	instance        *instance // nil unless it met the front of a face
	point, triangle int32
	cell            uint32 // see [cellKey]
	u, v            float32
	light           vec // what it gathers
}

// golden steps through the unit interval so that any run of steps is spread evenly.
const golden = 0.618034

func fraction(x float32) float32 { return x - float32(int32(x)) }

// A sequence gives numbers from 0 up to 1, by steps of an irrational share of that
// range (a Kronecker sequence). Any run of it is spread evenly. It goes on from one
// texel to the next, so their errors cancel in the filter.
type sequence struct{ at, step uint32 }

func (s *sequence) next() float32 {
	s.at += s.step
	return float32(int32(s.at>>8)) / (1 << 24)
}

// A shader casts the rays of receivers, one after another.
type shader struct {
	*baker
	batch   *batch
	pending stack
	rays    int64
	// These choose a light, a place on it, one of the candidates, and a direction.
	light, lightU, lightV, candidate, u, v sequence
	// gridOffset moves the patches from pass to pass, so that they do not show.
	gridOffset vec
	// shares is each light's share of the present shadow rays, and upTo their running sum.
	shares, upTo []float32
	lit          bool // some light has a share
	// reach is how often each light's shadow rays have lately got through. Receivers
	// come in order of place, so few rays go to lights that are behind a wall.
	reach []float32
}

func (b *baker) newShader(batch *batch, block uint64) *shader {
	n, random := len(b.lights), rand.NewPCG(b.seed, block)
	all := make([]float32, 3*n)
	s := &shader{baker: b, batch: batch, shares: all[:n], upTo: all[n : 2*n], reach: all[2*n:]}
	for i := range s.reach {
		s.reach[i] = 1
	}
	steps := func(step float64) sequence { return sequence{uint32(random.Uint64()), uint32(step * (1 << 32))} }
	// The golden ratio, the roots of 2, 3 and 13, and the R2 sequence (Roberts, 2018).
	s.light, s.lightU, s.lightV = steps(0.6180339887), steps(0.4142135624), steps(0.7320508076)
	s.candidate, s.u, s.v = steps(0.3027756377), steps(0.7548776662), steps(0.5698402910)
	pass := float32(b.passes % 1024)
	s.gridOffset = vec{fraction(pass * 0.819173), fraction(pass * 0.671044), fraction(pass * 0.549700)}
	return s
}

// shade takes the samples of the receivers from one index up to another.
func (s *shader) shade(from, to int) {
	b := s.batch
	for i, weighed := from, from; i < to; i++ {
		r, hits := &b.receivers[i], b.hits[b.starts[i]:b.starts[i+1]]
		if len(hits) == 0 {
			continue
		}
		if i >= weighed {
			var all receiver
			all, weighed = b.group(i, to)
			s.weighLights(&all)
		}
		// Each point gets a run of the samples. Which get one more is left to chance.
		n := uint32(len(hits))
		offset := scramble(uint32(i), s.seed) >> 8 % (n * uint32(r.count))
		for j := range n {
			k := r.first + int32((j*uint32(r.count)+offset)/n)
			if k >= r.first+r.count {
				k -= r.count
			}
			total, h := &b.sums[k], &hits[j]
			*h = hit{point: k}
			light := s.direct(&b.points[k]).add(s.gather(&b.points[k], total, h))
			total.direct, total.samples = total.direct.add(light), total.samples+1
			b.squares[i].direct += square(light.brightness())
		}
	}
}

// group returns one receiver that covers those from an index up to end. To weigh the
// lights costs more than a sample does, so neighbours with few samples do it together.
func (b *batch) group(from, limit int) (all receiver, end int) {
	const (
		enough    = 24  // samples
		maxGap    = 1.5 // metres
		minCosine = 0.75
	)
	first := &b.receivers[from]
	sum := first.point
	for end = from + 1; end < limit && b.starts[end]-b.starts[from] < enough; end++ {
		r := &b.receivers[end]
		if gap := r.position.sub(first.position); gap.dot(gap) > maxGap*maxGap || r.normal.dot(first.normal) < minCosine {
			break
		}
		sum = point{sum.position.add(r.position), sum.normal.add(r.normal)}
	}
	if end == from+1 {
		return *first, end
	}
	all.point = point{sum.position.scale(1 / float32(end-from)), sum.normal.unit()}
	for i := from; i < end; i++ {
		r := &b.receivers[i]
		all.radius = larger(all.radius, r.radius+r.position.sub(all.position).length())
		all.spread = larger(all.spread, r.spread+r.normal.sub(all.normal).length())
	}
	return all, end
}

// weighLights sets shares.
func (s *shader) weighLights(r *receiver) {
	total := float32(0)
	for i := range s.lights {
		s.shares[i] = s.lights[i].estimate(r) * s.reach[i]
		total += s.shares[i]
		s.upTo[i] = total
	}
	scale := float32(0)
	if s.lit = total > 1e-12; s.lit {
		scale = 1 / total
	}
	for i := range s.shares {
		s.shares[i] *= scale
		s.upTo[i] *= scale
	}
}

// direct casts a shadow ray, and returns the light that it brings.
//
// A ray costs far more than a place to aim it at, so it is picked from several
// candidates by the light that they would bring (resampled importance sampling;
// Talbot et al., 2005).
func (s *shader) direct(p *point) (color vec) {
	const (
		candidates = 2
		learning   = 0.1 // how far one ray moves reach
		minReach   = 0.05
	)
	if !s.lit {
		return vec{}
	}
	var target vec
	var total float32
	chosen, luck := 0, s.candidate.next()
	for range candidates {
		at, u, v := s.light.next(), s.lightU.next(), s.lightV.next()
		index := search(s.upTo, at)
		l, share := &s.lights[index], s.shares[index]
		if share == 0 {
			continue // rounding has gone past the last
		}
		var offered, place vec
		if l.cluster == nil {
			offered, place = l.sampleLamp(p, u, v)
			offered = offered.scale(1 / share)
		} else {
			offered, place = l.sampleCluster(p, share, positive((s.upTo[index]-at)/share), u, v)
		}
		// One number serves the whole reservoir: it is stretched after each choice.
		weight := offered.brightness()
		if weight <= 0 {
			continue
		}
		total += weight
		if chance := weight / total; luck < chance {
			color, target, chosen, luck = offered, place, index, luck/chance
		} else {
			luck = (luck - chance) / (1 - chance + 1e-9)
		}
	}
	if total == 0 {
		return vec{}
	}
	r := ray{origin: p.position, direction: target.sub(p.position), limit: 1, anyHit: true}
	if s.rays++; s.trace(&r, &s.pending) != nil {
		s.reach[chosen] += (minReach - s.reach[chosen]) * learning
		return vec{}
	}
	s.reach[chosen] += (1 - s.reach[chosen]) * learning
	return color.scale(total / (candidates * color.brightness()))
}

const (
	// ambientReach is how near, in metres, a surface must be to keep ambient light off.
	ambientReach = 0.8
	// The back of a face within nearBack metres counts double.
	nearBack = 0.4
)

// gather casts a cosine-weighted ray, fills in its hit, and returns the light of an emitter there.
func (s *shader) gather(p *point, total *sum, h *hit) (glow vec) {
	u := s.u.next()
	cosine := sqrt(1 - u)
	x, y := p.normal.tangents()
	r := ray{origin: p.position, direction: onDisc(x, y, u, s.v.next()).add(p.normal.scale(cosine)), limit: huge}
	s.rays++
	in := s.trace(&r, &s.pending)
	if h.light = s.batch.ambient.scale(smaller(r.limit*(1/ambientReach), 1)); in == nil {
		h.light = h.light.add(s.sky)
		return vec{}
	}
	normal := in.toScene.direction(in.triangles[r.triangle].normal)
	facing := -normal.dot(r.direction)
	if facing < 0 {
		if total.backs++; r.limit < nearBack {
			total.backs++
		}
		return vec{}
	}
	h.instance, h.triangle, h.u, h.v = in, r.triangle, positive(r.u), positive(r.v)
	h.cell = cellKey(r.origin.add(r.direction.scale(r.limit)).scale(1/patchSize).add(s.gridOffset), normal)
	emitter := in.surfaces[r.triangle].emitter
	if emitter < 0 {
		return vec{}
	}
	e, share := &in.emitters[emitter], float32(1)
	if index := in.lights[e.cluster]; index >= 0 {
		share = gatherWeight * s.lights[index].gatherShare(e, s.shares[index], cosine, facing, r.limit*r.limit+1e-12)
	}
	return e.radiance.mul(in.glow).scale(share)
}

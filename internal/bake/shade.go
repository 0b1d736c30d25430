package bake

import (
	"math"
	"math/rand/v2"
)

// A point is a place where light is measured, a little off its surface.
type point struct{ position, normal vec }

// lift, in metres, keeps a ray from hitting the surface that it leaves.
const lift = 0.002

// A receiver is up to four points that lie together and share their rays: a
// texel, or a place where light bounces.
type receiver struct {
	point                  // their mean
	radius, spread float32 // how far a point's position and normal are from the mean at most
	first, count   int32
	// effort is its share of the usual number of rays.
	effort float32
}

func (r *receiver) rays(usual float32) int { return max(1, int(usual*r.effort+0.5)) }

// A sum is what the rays from one point have found.
type sum struct {
	// direct is by shadow rays. The other rays bring glow straight from emitters, and
	// gather the rest.
	direct, glow, gathered vec
	shadowRays, rays       int32
	// buried is positive where over a third of the rays met the back of a face.
	buried int32
}

// noise is the variance of a receiver's sums of brightness.
type noise struct{ direct, glow, gathered float32 }

// A hit is where a ray that gathers has ended.
type hit struct {
	patch      int32 // -1 unless it met the front of a face
	triangle   int32
	u, v       uint16
	brightness float32 // of what it found there, bounces aside
}

// golden steps through the unit interval so that any run of steps is spread evenly.
const golden = 0.618034

func fraction(x float32) float32 { return x - float32(int32(x)) }

// angle returns the turn of ray j, such that the rays of a receiver go evenly
// all round, and so do those of each of its points.
func angle(first float32, j, points int) float32 {
	round := int32(j) / int32(points)
	return fraction(first + float32(round)*golden + float32(int32(j)-round*int32(points))/float32(points))
}

// A shader casts the rays of receivers, one after another.
type shader struct {
	*baker
	random  rand.PCG
	pending stack
	rays    int64
	// shares is each light's share of the present receiver's shadow rays.
	shares []float32 // with a last 0, for a scene without lights
	// reach is how often each light's shadow rays have lately got through. Receivers
	// come in order of place, so few rays go to lights that are behind a wall.
	reach []float32
}

func (b *baker) newShader(seed, block uint64) *shader {
	s := &shader{baker: b, shares: make([]float32, len(b.lights)+1), reach: make([]float32, len(b.lights))}
	s.random.Seed(seed, block)
	for i := range s.reach {
		s.reach[i] = 1
	}
	return s
}

// uniform returns three numbers from 0 up to 1.
func (s *shader) uniform() (a, b, c float32) {
	const bits = 21
	n := s.random.Uint64()
	part := func(shift int) float32 { return float32(int32(n>>shift&(1<<bits-1))) / (1 << bits) }
	return part(0), part(bits), part(2 * bits)
}

// weighLights sets shares.
func (s *shader) weighLights(r *receiver) {
	total := float32(0)
	for i := range s.lights {
		s.shares[i] = s.lights[i].estimate(r) * s.reach[i]
		total += s.shares[i]
	}
	if total < 1e-12 {
		clear(s.shares)
		return
	}
	for i, scale := 0, 1/total; i < len(s.shares); i++ {
		s.shares[i] *= scale
	}
}

// direct casts n shadow rays, stratified over the lights, and returns the
// variance of their sum. Ray j is that of point (j + turn) % len(points).
//
// A ray costs far more than a place to aim it at, so each ray is picked from
// several candidates by the light that it would bring (resampled importance
// sampling; Talbot et al., 2005).
func (s *shader) direct(points []point, sums []sum, n, turn int) (variance float32) {
	const (
		candidates = 2
		learning   = 0.08 // how far one ray moves reach
		minReach   = 0.08
	)
	offset, u, v := s.uniform()
	index, upTo, previous := 0, s.shares[0], float32(0)
	for j := range n {
		k := (j + turn) % len(points)
		var color, target vec
		var total float32
		chosen := index
		luck, _, _ := s.uniform()
		for c := range candidates {
			at := (float32(j*candidates+c) + offset) / float32(n*candidates)
			for upTo <= at && index+1 < len(s.lights) {
				index++
				upTo += s.shares[index]
			}
			share := s.shares[index]
			if share == 0 {
				break // no light reaches, or rounding has gone past the last
			}
			l := &s.lights[index]
			u, v := fraction(u+float32(j*candidates+c)*(math.Sqrt2-1)), fraction(angle(v, j, len(points))+float32(c)*0.7548777)
			var offered, place vec
			if l.cluster == nil {
				offered, place = l.sampleLamp(&points[k], u, v)
				offered = offered.scale(1 / share)
			} else {
				offered, place = l.sampleCluster(&points[k], share, 1-(upTo-at)/share, u, v)
			}
			// One random number serves the whole reservoir: it is stretched after each choice.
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
		brightness := total / float32(candidates)
		if total > 0 {
			reached := float32(minReach)
			if s.sees(points[k].position, target) {
				sums[k].direct, reached = sums[k].direct.add(color.scale(brightness/color.brightness())), 1
			} else {
				brightness = 0
			}
			s.reach[chosen] += (reached - s.reach[chosen]) * learning
		}
		if sums[k].shadowRays++; j > 0 {
			variance += successive(brightness, previous)
		}
		previous = brightness
	}
	return variance
}

// successive is one term of the variance of a sum of stratified samples, which
// is judged by the differences between neighbouring strata.
func successive(a, b float32) float32 { return (a - b) * (a - b) / 2 }

func (s *shader) sees(from, to vec) bool {
	r := ray{origin: from, direction: to.sub(from), limit: 1, anyHit: true}
	s.rays++
	return s.trace(&r, &s.pending) == nil
}

// ambientReach is how near, in metres, a surface must be to keep ambient light off.
const ambientReach = 0.8

// The back of a face within nearBack metres counts double towards being buried.
const nearBack = 0.4

// gather casts a ray for each of hits, cosine-weighted and stratified. It returns
// the variance of the sum of glow.
func (s *shader) gather(points []point, sums []sum, hits []hit, turn int, ambient vec) (variance float32) {
	offset, v, _ := s.uniform()
	for j := range hits {
		k := (j + turn) % len(points)
		p, total := &points[k], &sums[k]
		u := (float32(j) + offset) / float32(len(hits))
		cosine := sqrt(positive(1 - u))
		x, y := p.normal.tangents()
		r := ray{origin: p.position, direction: onDisc(x, y, u, angle(v, j, len(points))).add(p.normal.scale(cosine)), limit: huge}
		s.rays++
		in := s.trace(&r, &s.pending)
		found, h := ambient.scale(min(r.limit/ambientReach, 1)), hit{patch: -1}
		if in == nil {
			found = found.add(s.sky)
		} else if facing := -in.toScene.direction(in.triangles[r.triangle].normal).dot(r.direction); facing < 0 {
			if total.buried += 3; r.limit < nearBack {
				total.buried += 3
			}
		} else {
			surface := &in.surfaces[r.triangle]
			pack := func(weight float32) uint16 { return uint16(min(positive(weight), 1) * 0xFFFF) }
			h = hit{patch: in.firstPatch + surface.patch(r.u, r.v), triangle: r.triangle, u: pack(r.u), v: pack(r.v)}
			if surface.emitter >= 0 && in.glow > 0 {
				e, share := &in.emitters[surface.emitter], float32(1)
				if index := in.lights[e.cluster]; index >= 0 {
					share = gatherWeight * s.lights[index].gatherShare(e, s.shares[index], cosine, facing, r.limit*r.limit+1e-12)
				}
				light := e.radiance.scale(share * in.glow)
				total.glow, variance = total.glow.add(light), variance+light.brightness()*light.brightness()
			}
		}
		h.brightness = found.brightness()
		hits[j], total.gathered = h, total.gathered.add(found)
		total.rays++
		total.buried--
	}
	return variance
}

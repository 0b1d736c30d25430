package style

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// spots yields points that are spread evenly over the walkmesh.
func (r *reader) spots() iter.Seq[geom.Vec3] {
	const count = 60
	return func(yield func(geom.Vec3) bool) {
		if r.Floor == nil {
			return
		}
		total := 0.0
		for face := range r.Floor.Walkable {
			total += r.Floor.Triangle(face).Area()
		}
		face, passed := 0, 0.0
		for i := 0.0; i < count && total > 0; i++ {
			for face < r.Floor.Walkable-1 && passed+r.Floor.Triangle(face).Area() < (i+0.5)/count*total {
				face, passed = face+1, passed+r.Floor.Triangle(face).Area()
			}
			// The R2 sequence, folded into the triangle.
			t, a, b := r.Floor.Triangle(face), math.Mod(0.5+0.754878*i, 1), math.Mod(0.5+0.56984*i, 1)
			if a+b > 1 {
				a, b = 1-a, 1-b
			}
			if !yield(t[0].Add(t[1].Sub(t[0]).Mul(a)).Add(t[2].Sub(t[0]).Mul(b))) {
				return
			}
		}
	}
}

// floors returns the level faces that are drawn at the spots.
func (r *reader) floors() (hits []scene.Hit) {
	isSolid := func(m *scene.Mesh) bool { return IsSolid(r.Model.Source, m) }
	for spot := range r.spots() {
		if hit, ok := r.castOnce(isSolid, spot.Add(up), up.Mul(-1), 2); ok && hit.Triangle.Normal()[2] > 0.9 {
			hits = append(hits, hit)
		}
	}
	return hits
}

// ceilings returns the level faces over the spots.
func (r *reader) ceilings() (hits []scene.Hit) {
	for spot := range r.spots() {
		if hit, ok := r.castOnce((*scene.Mesh).Opaque, spot.Add(up), up, 20); ok && hit.Triangle.Normal()[2] < -0.8 {
			hits = append(hits, hit)
		}
	}
	return hits
}

// meanLight returns the mean colour of the hits that have a lightmap, or grey.
func (r *reader) meanLight(hits []scene.Hit) geom.Vec3 {
	sum, count := geom.Vec3{}, 0.0
	for i := range hits {
		if light := r.light(&hits[i]); light != (geom.Vec3{}) {
			sum, count = sum.Add(light), count+1
		}
	}
	if count == 0 {
		return geom.Vec3{0.5, 0.5, 0.5}
	}
	return geom.RoundVec(sum.Mul(1/count), 2)
}

// ground returns the material of most of the walkmesh.
func (r *reader) ground() bwm.Material {
	most, areas := bwm.Stone, map[bwm.Material]float64{}
	for face := 0; r.Floor != nil && face < r.Floor.Walkable; face++ {
		material := r.Floor.Faces[face].Material
		if areas[material] += r.Floor.Triangle(face).Area(); areas[material] > areas[most] && material.Walkable() {
			most = material
		}
	}
	return most
}

// commonest returns the level surface that most of the hits show, at its middle scale and light.
func (r *reader) commonest(hits []scene.Hit) Surface {
	type sample struct {
		Surface
		brightness float64
	}
	byTexture, votes, best := map[string][]sample{}, map[string]float64{}, ""
	for i := range hits {
		hit := &hits[i]
		s, ok := surfaceOf(&hit.Face, geom.Vec3{}, geom.Vec3{1, 0, 0}, geom.Vec3{0, 1, 0})
		perMetre := geom.Vec2{math.Hypot(s.U[0], s.V[0]), math.Hypot(s.U[1], s.V[1])}
		if !ok || s.Texture == "" || min(perMetre[0], perMetre[1]) < 0.01 {
			continue
		}
		s.Origin, s.U, s.V, s.Light = geom.Vec2{}, geom.Vec2{perMetre[0], 0}, geom.Vec2{0, perMetre[1]}, hit.LightmapUV()
		// A lamp, or a texture that is drawn out into stripes, would not do for a whole floor.
		vote := min(perMetre[0], perMetre[1]) / max(perMetre[0], perMetre[1])
		if s.Glow != (geom.Vec3{}) {
			vote /= 20
		}
		byTexture[s.Texture] = append(byTexture[s.Texture], sample{s, r.light(hit).Len()})
		if votes[s.Texture] += vote; votes[s.Texture] > votes[best] {
			best = s.Texture
		}
	}
	samples := byTexture[best]
	if len(samples) == 0 {
		return Surface{}
	}
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.U[0]*a.V[1], b.U[0]*b.V[1]) })
	surface := samples[len(samples)/2].Surface
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.brightness, b.brightness) })
	surface.Lightmap, surface.Light = samples[len(samples)*2/3].Lightmap, samples[len(samples)*2/3].Light
	return surface
}

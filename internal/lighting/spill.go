package lighting

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
)

// spillReach is how far, in metres, the light at a seam spills into the darker room.
const spillReach = 2.5

// spill replaces images with ones in which the surfaces that run on from some
// contacts fade from the light there to their own.
func (r *litRow) spill(images []*bitmap.Image, contacts []contact) {
	samples, box := thinned(contacts), geom.BoxOf()
	if len(samples) == 0 {
		return
	}
	for _, s := range samples {
		box.Add(s.position)
	}
	box = box.Grown(spillReach)
	faces := map[string][][3]mdl.Vertex{}
	for face := range r.surfaces.shape().Near(box) {
		var corners [3]mdl.Vertex
		for k, i := range face.Corners {
			corners[k] = mdl.Vertex{Position: face.Triangle[k], LightmapUV: face.Mesh.LightmapUV(i)}
		}
		faces[face.Mesh.Lightmap] = append(faces[face.Mesh.Lightmap], corners)
	}
	for i, a := range r.surfaces.atlases {
		images[i] = bake.Retouched(images[i], faces[a.name], func(position, normal, color geom.Vec3) geom.Vec3 {
			if !box.Contains(position) {
				return color
			}
			light, share := spilled(samples, position, normal)
			return geom.Lerp(color, brighter(color, light), share)
		})
	}
}

// thinned returns the mean light of the contacts that lie together.
func thinned(contacts []contact) (samples []sample) {
next:
	for _, c := range contacts {
		for i := range samples {
			if s := &samples[i]; s.normal.Dot(c.normal) > 0.9 && geom.Distance(s.position, c.position) < sampleCell {
				s.area++
				s.color = geom.Lerp(s.color, c.Color, 1/s.area)
				continue next
			}
		}
		samples = append(samples, sample{c.position, c.normal, c.Color, 1})
	}
	return samples
}

// spilled returns the light that reaches a point from a seam, by inverse distance,
// and its share there. It keeps to surfaces that lie in about the same plane.
func spilled(samples []sample, position, normal geom.Vec3) (light geom.Vec3, share float64) {
	const across = 4 // times as fast as along the plane, it fades
	total := 1e-12
	for i := range samples {
		s := &samples[i]
		facing := s.normal.Dot(normal)
		if facing <= 0 {
			continue
		}
		away := position.Sub(s.position)
		distance := away.Len() + across*math.Abs(away.Dot(s.normal))
		left := facing * max(0, 1-distance/spillReach)
		weight := left * left / (distance*distance + 0.05)
		light, total, share = light.Add(s.color.Mul(weight)), total+weight, max(share, left*left)
	}
	return light.Mul(1 / total), share
}

func brighter(a, b geom.Vec3) geom.Vec3 {
	return geom.Vec3{max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2])}
}

package bake

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// A side is that of a face from corner k to the next.
type side struct {
	face int32
	k    int8
}

// sharedSides calls visit for each pair of faces that meet along a whole side,
// which runs one way in one and back in the other.
func sharedSides(faces []placedFace, visit func(a, b side)) {
	const weld = 2000 // places a metre
	corners := make(map[[3]int32]int32, len(faces))
	open := make(map[[2]int32]side, len(faces))
	for i, f := range faces {
		var ids [3]int32
		for k, vertex := range f.face {
			p := vertex.Position
			key := [3]int32{int32(math.Round(p[0] * weld)), int32(math.Round(p[1] * weld)), int32(math.Round(p[2] * weld))}
			id, known := corners[key]
			if !known {
				id = int32(len(corners))
				corners[key] = id
			}
			ids[k] = id
		}
		if ids[0] == ids[1] || ids[1] == ids[2] || ids[2] == ids[0] {
			continue
		}
		for k := range ids {
			from, to, here := ids[k], ids[(k+1)%3], side{int32(i), int8(k)}
			if other, met := open[[2]int32{to, from}]; met {
				delete(open, [2]int32{to, from})
				visit(other, here)
			} else {
				open[[2]int32{from, to}] = here
			}
		}
	}
}

// smooth reports whether light is continuous across a shared side.
func smooth(shapes []faceShape, a, b side) bool {
	p, q := &shapes[a.face].normals, &shapes[b.face].normals
	return p[a.k].dot(q[(b.k+1)%3]) > 0.98 && p[(a.k+1)%3].dot(q[b.k]) > 0.98
}

// A seam is a point of a smooth surface that has two places in the lightmaps.
// The weights of the second are negative, so the taps sum to the step there.
type seam [8]tap

func (l *Layout) findSeams(faces []placedFace, shapes []faceShape, receiverAt []int32) {
	sharedSides(faces, func(a, b side) {
		f, g := &faces[a.face], &faces[b.face]
		first, second := &l.atlases[f.atlas], &l.atlases[g.atlas]
		f0, f1, g0, g1 := f.face[a.k].LightmapUV, f.face[(a.k+1)%3].LightmapUV, g.face[(b.k+1)%3].LightmapUV, g.face[b.k].LightmapUV
		if !smooth(shapes, a, b) || f.atlas == g.atlas && first.texelsBetween(f0, g0)+first.texelsBetween(f1, g1) < 0.05 {
			return
		}
		steps := int(min(2*max(first.texelsBetween(f0, f1), second.texelsBetween(g0, g1)), 4096)) + 1
		for i := range steps {
			along := func(from, to geom.Vec2) geom.Vec2 {
				return from.Add(to.Sub(from).Mul((float64(i) + 0.5) / float64(steps)))
			}
			var s seam
			for k, t := range bilinear(along(f0, f1), first.Width, first.Height) {
				s[k] = tap{l.offsets[f.atlas] + t.texel, t.weight}
			}
			for k, t := range bilinear(along(g0, g1), second.Width, second.Height) {
				s[4+k] = tap{l.offsets[g.atlas] + t.texel, -t.weight}
			}
			l.seams = append(l.seams, s)
			if i, j := receiverAt[heaviest(s[:4])], receiverAt[heaviest(s[4:])]; i >= 0 && j >= 0 && i != j && l.adjoin(i, j) {
				l.join(i, j)
			}
		}
	})
}

func heaviest(taps []tap) int32 {
	best := taps[0]
	for _, t := range taps[1:] {
		if t.weight*t.weight > best.weight*best.weight {
			best = t
		}
	}
	return best.texel
}

// stitch makes both sides of each seam agree with the least change to the
// pixels, by Kaczmarz's method. More rounds would flatten the light along seams.
func (l *Layout) stitch(pixels []vec) {
	const rounds, damping = 4, 0.6
	for range rounds {
		for i := range l.seams {
			var step vec
			var norm float32
			for _, t := range &l.seams[i] {
				step, norm = step.add(pixels[t.texel].scale(t.weight)), norm+t.weight*t.weight
			}
			for _, t := range &l.seams[i] {
				pixels[t.texel] = pixels[t.texel].sub(step.scale(damping * t.weight / norm)).clamped()
			}
		}
	}
}

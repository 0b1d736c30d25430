package bake

import "slices"

// A side is that of a face from corner k to the next.
type side struct {
	face int32
	k    int8
}

// sharedSides calls visit for each pair of faces that meet along a whole side,
// which runs one way in one and back in the other.
func sharedSides(faces []placedFace, visit func(a, b side)) {
	const weld = 2000 // places a metre
	// A corner is three numbers of 21 bits. Sorting by a hash of both ends brings equal sides together.
	corners, sides := make([][3]uint64, len(faces)), make([]keyed, 0, 3*len(faces))
	for i, f := range faces {
		c := &corners[i]
		for k, vertex := range f.face {
			for _, at := range &vertex.Position {
				c[k] = c[k]<<21 | uint64(int64(at*weld+(1<<30+0.5)))&(1<<21-1)
			}
		}
		for k := 0; k < 3 && c[0] != c[1] && c[1] != c[2] && c[2] != c[0]; k++ {
			low, high := min(c[k], c[(k+1)%3]), max(c[k], c[(k+1)%3])
			sides = append(sides, keyed{uint32((low*0x9E3779B97F4A7C15 ^ high) * 0xD1B54A32D192ED03 >> 34), int32(3*i + k)})
		}
	}
	sides = sortByKey(sides)
	across := slices.Repeat([]side{{face: -1}}, 3*len(faces))
	var open []side // with the present key
	for i, s := range sides {
		if i > 0 && s.key != sides[i-1].key {
			open = open[:0]
		}
		b := side{s.index / 3, int8(s.index % 3)}
		if last := len(open) - 1; last >= 0 {
			if a := open[last]; corners[a.face][a.k] == corners[b.face][(b.k+1)%3] && corners[a.face][(a.k+1)%3] == corners[b.face][b.k] {
				across[3*b.face+int32(b.k)] = a
				open = open[:last]
				continue
			}
		}
		open = append(open, b)
	}
	for i, a := range across {
		if a.face >= 0 {
			visit(a, side{int32(i / 3), int8(i % 3)})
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

// findSeams also pairs the texels across them, and across creases that are too sharp to stitch.
func (l *Layout) findSeams(faces []placedFace, shapes []faceShape, receiverAt []int32) {
	l.seams = make([]seam, 0, len(l.receivers)/2)
	sharedSides(faces, func(a, b side) {
		f, g := &faces[a.face], &faces[b.face]
		first, second := &l.atlases[f.atlas], &l.atlases[g.atlas]
		f0, f1, g0, g1 := f.face[a.k].LightmapUV, f.face[(a.k+1)%3].LightmapUV, g.face[(b.k+1)%3].LightmapUV, g.face[b.k].LightmapUV
		isSmooth := smooth(shapes, a, b)
		if !isSmooth && shapes[a.face].flat.dot(shapes[b.face].flat) < minPairCosine ||
			f.atlas == g.atlas && first.texelsBetween(f0, g0)+first.texelsBetween(f1, g1) < 0.05 {
			return
		}
		steps := int(min(2*max(first.texelsBetween(f0, f1), second.texelsBetween(g0, g1)), 4096)) + 1
		var last pair
		for i := range steps {
			var s seam
			share := (float64(i) + 0.5) / float64(steps)
			here := bilinear(f0[0]+(f1[0]-f0[0])*share, f0[1]+(f1[1]-f0[1])*share, first.Width, first.Height)
			there := bilinear(g0[0]+(g1[0]-g0[0])*share, g0[1]+(g1[1]-g0[1])*share, second.Width, second.Height)
			for k := range here {
				s[k], s[4+k] = tap{l.offsets[f.atlas] + here[k].texel, here[k].weight}, tap{l.offsets[g.atlas] + there[k].texel, -there[k].weight}
			}
			if isSmooth {
				l.seams = append(l.seams, s)
			}
			if p := (pair{receiverAt[heaviest(s[:4])], receiverAt[heaviest(s[4:])]}); p != last && p[0] >= 0 && p[1] >= 0 && p[0] != p[1] && l.adjoin(p[0], p[1]) {
				l.pairs, last = append(l.pairs, p), p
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
			step = step.scale(damping / norm)
			for _, t := range &l.seams[i] {
				pixels[t.texel] = pixels[t.texel].sub(step.scale(t.weight))
			}
		}
	}
	for i := range l.seams {
		for _, t := range &l.seams[i] {
			pixels[t.texel] = pixels[t.texel].clamped()
		}
	}
}

package bake

import (
	"cmp"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// An Atlas is the meshes that share one lightmap, and its size.
type Atlas struct {
	Width, Height int
	Meshes        []*Mesh
}

// A Layout says which surface lies under each texel of some lightmaps. It never
// changes, so it serves any number of bakes.
type Layout struct {
	atlases []Atlas
	offsets []int32 // of each atlas among the pixels of them all, and their number
	box     geom.Box

	// A receiver is a texel that faces touch, with a point in each such quarter of it.
	receivers []receiver
	texels    []texel // of each receiver
	points    []point

	borders []border
	seams   []seam
}

type texel struct {
	pixel  int32
	source source  // of its first point
	size   float32 // the longer side, in metres
	// neighbours are the receivers around it on the surface, or -1.
	neighbours [8]int32
}

// A source is a place on a face.
type source struct {
	face int32 // among those of all atlases
	u, v float32
}

// A border is a pixel that no face touches, but that filtering reads along with
// a receiver's.
type border struct {
	pixel, receiver int32
	weight          float32
}

// A placedFace is a face with the atlas and the mesh that it belongs to.
type placedFace struct {
	face
	atlas, mesh, index int32
}

func facesOf(atlases []Atlas) []placedFace {
	var faces []placedFace
	for a, atlas := range atlases {
		for m, mesh := range atlas.Meshes {
			faces = slices.Grow(faces, len(mesh.Faces))
			for i := range mesh.Faces {
				faces = append(faces, placedFace{mesh.face(i), int32(a), int32(m), int32(i)})
			}
		}
	}
	return faces
}

// A quarter of a texel keeps the largest fragment that falls in it.
type quarter struct {
	source
	area float32
	x, y float32 // from the middle of the texel to its own, in texels
}

// NewLayout returns the layout of some atlases, whose meshes it keeps.
func NewLayout(atlases ...Atlas) *Layout {
	l := &Layout{atlases: atlases, offsets: []int32{0}, box: geom.BoxOf()}
	for i, a := range atlases {
		l.offsets = append(l.offsets, l.offsets[i]+int32(a.Width*a.Height))
	}
	faces := facesOf(atlases)
	shapes := make([]faceShape, len(faces))
	pixels := make([][4]quarter, l.offsets[len(atlases)])
	for i, f := range faces {
		t, a := f.triangle(), &atlases[f.atlas]
		area := float32(t.Area())
		if area <= minArea {
			continue
		}
		l.box.Join(t.Box())
		shapes[i] = shapeOf(f.face, a)
		own := pixels[l.offsets[f.atlas]:]
		rasterize(f.face, 2*a.Width, 2*a.Height, func(part fragment) {
			if q := &own[part.y/2*a.Width+part.x/2][part.y%2*2+part.x%2]; part.share*area > q.area {
				x, y := part.middle[0]/2-float64(part.x/2)-0.5, part.middle[1]/2-float64(part.y/2)-0.5
				*q = quarter{source{int32(i), part.u, part.v}, part.share * area, float32(x), float32(y)}
			}
		})
	}
	l.addReceivers(pixels, shapes)
	l.findSeams(faces, shapes, l.link(pixels))
	l.shareEffort()
	return l
}

// free counts the neighbours that the texel lacks.
func (t *texel) free() (n int) {
	for _, j := range &t.neighbours {
		n += int(uint32(j) >> 31)
	}
	return n
}

// join makes neighbours of two receivers, if they are none yet and both have room.
func (l *Layout) join(i, j int32) {
	a, b := l.texels[i].neighbours[:], l.texels[j].neighbours[:]
	if freeA, freeB := slices.Index(a, -1), slices.Index(b, -1); freeA >= 0 && freeB >= 0 && !slices.Contains(a, j) {
		a[freeA], b[freeB] = j, i
	}
}

// shareEffort gives most rays to the texels that the filter can do least for,
// and fewest to those that faces barely touch.
func (l *Layout) shareEffort() {
	for i := range l.receivers {
		r := &l.receivers[i]
		r.effort = float32(r.count) / 4 * sqrt(9/float32(9-l.texels[i].free()))
	}
}

// A faceShape is what the points on a face are made from.
type faceShape struct {
	corners, normals [3]vec
	flat             vec
	texelSize        float32
}

func shapeOf(f face, a *Atlas) faceShape {
	s := faceShape{flat: toVec(f.triangle().Normal())}
	for k := range f {
		s.corners[k], s.normals[k] = toVec(f[k].Position), f.normal(k, s.flat)
	}
	for k := range f {
		// A side shorter than a texel counts as one, which also covers squeezed faces.
		length := s.corners[(k+1)%3].sub(s.corners[k]).length()
		s.texelSize = max(s.texelSize, length/float32(max(1, a.texelsBetween(f[k].LightmapUV, f[(k+1)%3].LightmapUV))))
	}
	return s
}

func (a *Atlas) texelsBetween(p, q geom.Vec2) float64 {
	return geom.Vec2{(p[0] - q[0]) * float64(a.Width), (p[1] - q[1]) * float64(a.Height)}.Len()
}

func (s *faceShape) point(u, v float32) point {
	return point{
		blend(s.corners[0], s.corners[1], s.corners[2], u, v).add(s.flat.scale(lift)),
		blend(s.normals[0], s.normals[1], s.normals[2], u, v).unit(),
	}
}

// addReceivers makes the receivers in Morton order, so that each lies near the one before.
func (l *Layout) addReceivers(pixels [][4]quarter, shapes []faceShape) {
	const cells = 1 << 10
	size := l.box.Size()
	low, scale := toVec(l.box.Min), float32((cells-1)/max(size[0], size[1], size[2], 1))
	var order []uint64
	for pixel := range pixels {
		q := slices.MaxFunc(pixels[pixel][:], func(a, b quarter) int { return cmp.Compare(a.area, b.area) })
		if q.area > 0 {
			p := shapes[q.face].point(q.u, q.v).position.sub(low).scale(scale)
			order = append(order, (spreadBits(p.x)|spreadBits(p.y)<<1|spreadBits(p.z)<<2)<<32|uint64(pixel))
		}
	}
	slices.Sort(order)
	l.receivers, l.texels = make([]receiver, len(order)), make([]texel, len(order))
	l.points = make([]point, 0, 4*len(order))
	for i, key := range order {
		r, t := &l.receivers[i], &l.texels[i]
		r.first, t.pixel = int32(len(l.points)), int32(key)
		for _, q := range &pixels[t.pixel] {
			if q.area > 0 {
				p := shapes[q.face].point(q.u, q.v)
				if l.points = append(l.points, p); r.count == 0 {
					t.source = q.source
				}
				r.position, r.normal, r.count = r.position.add(p.position), r.normal.add(p.normal), r.count+1
				t.size = max(t.size, shapes[q.face].texelSize)
			}
		}
		r.position, r.normal = r.position.scale(1/float32(r.count)), r.normal.unit()
		for _, p := range l.points[r.first:] {
			r.radius, r.spread = max(r.radius, p.position.sub(r.position).length()), max(r.spread, p.normal.sub(r.normal).length())
		}
	}
}

// spreadBits puts two zeros between the ten bits of a number.
func spreadBits(x float32) uint64 {
	n := uint64(positive(x)) & 0x3FF
	n = (n | n<<16) & 0x030000FF
	n = (n | n<<8) & 0x0300F00F
	n = (n | n<<4) & 0x030C30C3
	return (n | n<<2) & 0x09249249
}

var around = [8][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// link finds the neighbours of each texel, and the borders. It returns the
// receiver of each pixel, or -1.
func (l *Layout) link(pixels [][4]quarter) []int32 {
	receiverAt := slices.Repeat([]int32{-1}, len(pixels))
	for i := range l.texels {
		receiverAt[l.texels[i].pixel] = int32(i)
	}
	for k, a := range l.atlases {
		for own, i := range receiverAt[l.offsets[k]:l.offsets[k+1]] {
			if i < 0 {
				continue
			}
			t, x, y := &l.texels[i], own%a.Width, own/a.Width
			for side, step := range around {
				pixel := l.offsets[k] + int32(wrap(y+step[1], a.Height)*a.Width+wrap(x+step[0], a.Width))
				other := receiverAt[pixel]
				if other < 0 {
					if weight := reads(&pixels[t.pixel], step); weight > 0 {
						l.borders = append(l.borders, border{pixel, i, weight})
					}
				}
				if t.neighbours[side] = -1; other >= 0 && l.adjoin(i, other) {
					t.neighbours[side] = other
				}
			}
		}
	}
	return receiverAt
}

// reads returns how much of the pixel one step away bilinear filtering mixes
// into the faces on a texel.
func reads(quarters *[4]quarter, step [2]int) (weight float32) {
	along := func(offset float32, step int) float32 {
		if step == 0 {
			return 1
		}
		return positive(offset * float32(step))
	}
	for _, q := range quarters {
		if q.area > 0 {
			weight += along(q.x, step[0]) * along(q.y, step[1])
		}
	}
	return weight
}

// adjoin reports whether two texels that are neighbours in the lightmap are so on the surface.
func (l *Layout) adjoin(i, j int32) bool {
	a, b := &l.receivers[i], &l.receivers[j]
	gap, size := b.position.sub(a.position), max(l.texels[i].size, l.texels[j].size)
	rise := gap.dot(a.normal.add(b.normal)) / 2
	return a.normal.dot(b.normal) > 0.85 && gap.dot(gap) < 4*size*size && rise*rise < 0.04*size*size
}

// A Place is a texel of a layout: a point on one of its faces, and its middle.
type Place struct {
	Atlas, Mesh, Face int
	U, V              float64 // the weights of corners 1 and 2
	Position, Normal  geom.Vec3
}

// Paint returns lightmaps with the given light at each texel.
func (l *Layout) Paint(light func(Place) geom.Vec3) []*Lightmap {
	faces := facesOf(l.atlases)
	colors := make([]vec, len(l.receivers))
	for i, r := range l.receivers {
		s := l.texels[i].source
		f := &faces[s.face]
		colors[i] = toVec(light(Place{int(f.atlas), int(f.mesh), int(f.index), float64(s.u), float64(s.v), r.position.vec3(), r.normal.vec3()}))
	}
	return l.lightmaps(colors)
}

// lightmaps spreads the receivers' colours to the borders, and closes the seams.
func (l *Layout) lightmaps(colors []vec) []*Lightmap {
	var mean vec
	for i := range colors {
		colors[i] = colors[i].clamped()
		mean = mean.add(colors[i].scale(1 / float32(len(colors))))
	}
	// The game never reads the other pixels, but a viewer with mipmaps does.
	pixels := slices.Repeat([]vec{mean}, int(l.offsets[len(l.atlases)]))
	for i, color := range colors {
		pixels[l.texels[i].pixel] = color
	}
	weights := make([]float32, len(pixels))
	for _, b := range l.borders {
		weights[b.pixel] += b.weight
		share := b.weight / weights[b.pixel]
		pixels[b.pixel] = pixels[b.pixel].scale(1 - share).add(colors[b.receiver].scale(share))
	}
	l.stitch(pixels)
	lightmaps := make([]*Lightmap, len(l.atlases))
	for i, a := range l.atlases {
		lightmaps[i] = &Lightmap{a.Width, a.Height, pixels[l.offsets[i]:l.offsets[i+1]]}
	}
	return lightmaps
}

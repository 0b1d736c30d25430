package bake

import (
	"math"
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
	box     box

	// A receiver is a texel that faces touch, with a point in each such quarter of it.
	receivers []receiver
	texels    []texel // of each receiver
	points    []point
	// effort is each receiver's share of the usual number of samples.
	effort []float32

	pairs   []pair
	borders []border
	seams   []seam
}

type texel struct {
	pixel  int32
	source source  // of its first point
	size   float32 // the longer side, in metres
}

// A pair is two receivers that are neighbours on the surface.
type pair [2]int32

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

type touchedPixel struct {
	quarters [4]quarter
	pixel    int32
}

// NewLayout returns the layout of some atlases, whose meshes it keeps.
func NewLayout(atlases ...Atlas) *Layout {
	l := &Layout{atlases: atlases, offsets: []int32{0}}
	for i, a := range atlases {
		l.offsets = append(l.offsets, l.offsets[i]+int32(a.Width*a.Height))
	}
	faces := facesOf(atlases)
	shapes := make([]faceShape, len(faces))
	// touched has the pixels that faces touch, and receiverAt at first the place of each in it.
	receiverAt := slices.Repeat([]int32{-1}, int(l.offsets[len(atlases)]))
	touched := make([]touchedPixel, 0, min(len(receiverAt), 1<<15))
	around := emptyBox
	for i := range faces {
		f := &faces[i]
		a, shape := &atlases[f.atlas], &shapes[i]
		if shape.set(f.face, a); !(shape.area > minArea) {
			continue
		}
		own := boxAround(shape.corners[:]...)
		around.join(&own)
		rasterize(f.face, 2*a.Width, 2*a.Height, func(part fragment) {
			pixel := l.offsets[f.atlas] + int32(part.y>>1*a.Width+part.x>>1)
			if receiverAt[pixel] < 0 {
				receiverAt[pixel], touched = int32(len(touched)), append(touched, touchedPixel{pixel: pixel})
			}
			if q := &touched[receiverAt[pixel]].quarters[part.y&1*2+part.x&1]; part.share*shape.area > q.area {
				x, y := part.middleX/2-float32(part.x>>1)-0.5, part.middleY/2-float32(part.y>>1)-0.5
				*q = quarter{source{int32(i), part.u, part.v}, part.share * shape.area, x, y}
			}
		})
	}
	l.box = around
	l.addReceivers(touched, shapes, receiverAt)
	l.link(touched, receiverAt)
	l.findSeams(faces, shapes, receiverAt)
	l.shareEffort()
	return l
}

// A faceShape is what the points on a face are made from.
type faceShape struct {
	corners, normals [3]vec
	flat             vec
	area, texelSize  float32
}

func (s *faceShape) set(f face, a *Atlas) {
	var cross vec
	s.corners, cross = f.corners()
	s.flat, s.area, s.texelSize = cross.unit(), cross.length()/2, 0
	for k := range f {
		// A side shorter than a texel counts as one, which also covers squeezed faces.
		length := s.corners[(k+1)%3].sub(s.corners[k]).length()
		s.texelSize = larger(s.texelSize, length/larger(1, float32(a.texelsBetween(f[k].LightmapUV, f[(k+1)%3].LightmapUV))))
		s.normals[k] = f.normal(k, s.flat)
	}
}

func (a *Atlas) texelsBetween(p, q geom.Vec2) float64 {
	x, y := (p[0]-q[0])*float64(a.Width), (p[1]-q[1])*float64(a.Height)
	return math.Sqrt(x*x + y*y)
}

func (s *faceShape) point(u, v float32) point {
	return point{
		blend(s.corners[0], s.corners[1], s.corners[2], u, v).add(s.flat.scale(lift)),
		blend(s.normals[0], s.normals[1], s.normals[2], u, v).unit(),
	}
}

// addReceivers makes the receivers in the order of [cellKey], so that each is like the one before.
func (l *Layout) addReceivers(touched []touchedPixel, shapes []faceShape, receiverAt []int32) {
	size := l.box.size()
	low, scale := l.box.center().sub(size.scale(0.5)), (gridCells-1)/max(size.x, size.y, size.z, 1)
	order, points := make([]keyed, len(touched)), 0
	for i := range touched {
		var last *quarter
		for k := range touched[i].quarters {
			if q := &touched[i].quarters[k]; q.area > 0 {
				last, points = q, points+1
			}
		}
		s := &shapes[last.face]
		order[i] = keyed{cellKey(blend(s.corners[0], s.corners[1], s.corners[2], last.u, last.v).sub(low).scale(scale), s.flat), int32(i)}
	}
	l.receivers, l.texels, l.points = make([]receiver, len(order)), make([]texel, len(order)), make([]point, 0, points)
	for i, at := range sortByKey(order) {
		r, t, from := &l.receivers[i], &l.texels[i], &touched[at.index]
		r.first, t.pixel, receiverAt[from.pixel] = int32(len(l.points)), from.pixel, int32(i)
		var position, normal vec
		for k := range from.quarters {
			if q := &from.quarters[k]; q.area > 0 {
				p := shapes[q.face].point(q.u, q.v)
				if l.points = append(l.points, p); r.count == 0 {
					t.source = q.source
				}
				position, normal, r.count = position.add(p.position), normal.add(p.normal), r.count+1
				t.size = larger(t.size, shapes[q.face].texelSize)
			}
		}
		position, normal = position.scale(1/float32(r.count)), normal.unit()
		var radius, spread float32
		for _, p := range l.points[r.first:] {
			away, turned := p.position.sub(position), p.normal.sub(normal)
			radius, spread = larger(radius, away.dot(away)), larger(spread, turned.dot(turned))
		}
		r.point, r.radius, r.spread = point{position, normal}, sqrt(radius), sqrt(spread)
	}
}

// The second half of around is the first, reversed.
var around = [8][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {-1, 0}, {0, -1}, {-1, -1}, {1, -1}}

// link finds the pairs, and the borders.
func (l *Layout) link(touched []touchedPixel, receiverAt []int32) {
	l.pairs = make([]pair, 0, 4*len(touched))
	for n := range touched {
		from, k := &touched[n], 0
		for from.pixel >= l.offsets[k+1] {
			k++
		}
		a, own, i := &l.atlases[k], uint32(from.pixel-l.offsets[k]), receiverAt[from.pixel]
		x, y := int(own%uint32(a.Width)), int(own/uint32(a.Width))
		for side, step := range &around {
			pixel := l.offsets[k] + int32(wrap(y+step[1], a.Height)*a.Width+wrap(x+step[0], a.Width))
			if other := receiverAt[pixel]; other < 0 {
				if weight := reads(&from.quarters, step); weight > 0 {
					l.borders = append(l.borders, border{pixel, i, weight})
				}
			} else if side < len(around)/2 && other != i && l.adjoin(i, other) {
				l.pairs = append(l.pairs, pair{i, other})
			}
		}
	}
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
	for k := range quarters {
		if q := &quarters[k]; q.area > 0 {
			weight += along(q.x, step[0]) * along(q.y, step[1])
		}
	}
	return weight
}

// minPairCosine lets texels pair across a bevel, but not round a corner.
const minPairCosine = 0.6

// adjoin reports whether two texels that are neighbours in the lightmap are so on the surface.
func (l *Layout) adjoin(i, j int32) bool {
	a, b := &l.receivers[i], &l.receivers[j]
	gap, size := b.position.sub(a.position), larger(l.texels[i].size, l.texels[j].size)
	rise := gap.dot(a.normal.add(b.normal)) / 2
	return a.normal.dot(b.normal) > minPairCosine && gap.dot(gap) < 4*size*size && rise*rise < 0.04*size*size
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

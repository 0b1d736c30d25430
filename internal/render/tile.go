package render

import (
	"cmp"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
)

const (
	samples  = 2   // along each side of a pixel
	tileSide = 128 // pixels
)

// A tile is the working memory for one square of an image.
type tile struct {
	*job
	clip image.Rectangle // in samples

	// One of each for every sample.
	nearness []float32
	owners   []int32  // an index into faces, or noFace
	colours  []colour // multiplied by alpha

	faces, seeThrough []face
	projected         []geom.Vec3
	outcodes          []uint8
}

const noFace = -1

var tiles = sync.Pool{New: func() any {
	const n = samples * samples * tileSide * tileSide
	return &tile{nearness: make([]float32, n), owners: make([]int32, n), colours: make([]colour, n)}
}}

// index returns where a sample of the image is kept.
func (t *tile) index(x, y int) int { return (y-t.clip.Min.Y)*t.clip.Dx() + x - t.clip.Min.X }

func (t *tile) paint(j *job, out *image.NRGBA, pixels image.Rectangle) {
	t.job, t.clip = j, image.Rectangle{pixels.Min.Mul(samples), pixels.Max.Mul(samples)}
	defer func() { t.job = nil }() // the pool must not keep a scene alive
	if j.filled && !slices.ContainsFunc(j.items, func(it item) bool { return it.reach.Overlaps(t.clip) }) {
		return
	}
	t.faces, t.seeThrough = t.faces[:0], t.seeThrough[:0]
	for i := range t.clip.Dx() * t.clip.Dy() {
		t.nearness[i], t.owners[i] = -math.MaxFloat32, noFace
	}
	for i := range j.items {
		it := &j.items[i]
		if !it.reach.Overlaps(t.clip) {
			continue
		}
		if j.plan && it.Walkmesh != nil {
			t.addBareFloor(it.Walkmesh)
		}
		for _, mesh := range it.Shape.Meshes {
			if mesh.Box.Min[2] < it.cut && it.projection.screenBounds(mesh.Box).Overlaps(t.clip) {
				t.addMesh(it, mesh)
			}
		}
	}
	t.colourOpaque()
	slices.SortStableFunc(t.seeThrough, func(a, b face) int { return cmp.Compare(a.order, b.order) })
	for i := range t.seeThrough {
		t.blend(&t.seeThrough[i])
	}
	t.resolve(out, pixels)
}

// outcode has a bit for each side of the tile that a projected point is beyond, and
// one for the cut. A face whose corners share a bit is out of sight (Cohen and Sutherland).
func (t *tile) outcode(p *geom.Vec3, isCut bool) (code uint8) {
	const margin = 2 * outlineWidth
	for bit, beyond := range [...]bool{
		p[0] < (float64(t.clip.Min.X)-margin)*p[2], p[0] > (float64(t.clip.Max.X)+margin)*p[2],
		p[1] < (float64(t.clip.Min.Y)-margin)*p[2], p[1] > (float64(t.clip.Max.Y)+margin)*p[2], isCut,
	} {
		if beyond {
			code |= 1 << bit
		}
	}
	return code
}

func (t *tile) addMesh(it *item, mesh *scene.Mesh) {
	t.projected, t.outcodes = t.projected[:0], t.outcodes[:0]
	for i := range mesh.VertexCount() {
		p := mesh.Point(i)
		t.projected = append(t.projected, it.projection.project(p))
		t.outcodes = append(t.outcodes, t.outcode(&t.projected[i], p[2] > it.cut))
	}
	isCut, mirrored := mesh.Box.Max[2] > it.cut, it.Placement.Mirrored()
	var s *surface // found late, so that textures out of sight are never read
	var tri triangle
	for i := range mesh.FaceCount() {
		// The image's Y runs down, which reverses the winding, as a mirror does.
		c := mesh.Corners(i)
		if t.outcodes[c[0]]&t.outcodes[c[1]]&t.outcodes[c[2]] != 0 {
			continue
		}
		if !mirrored {
			c[1], c[2] = c[2], c[1]
		}
		corners := [3]geom.Vec3{t.projected[c[0]], t.projected[c[1]], t.projected[c[2]]}
		heights := geom.Vec3{mesh.Point(c[0])[2], mesh.Point(c[1])[2], mesh.Point(c[2])[2]}
		if isCut && t.plan {
			t.addOutline(it, &corners, heights)
		}
		if !tri.setUp(&corners, t.clip) {
			continue
		}
		if isCut {
			tri.keep = tri.interpolate(it.cut-heights[0], it.cut-heights[1], it.cut-heights[2])
		}
		order := -(corners[0][2] + corners[1][2] + corners[2][2])
		if t.plan {
			base := it.frame.Origin[2]
			tri.nearness = tri.interpolate(base+heights[0], base+heights[1], base+heights[2])
			order = 3*base + heights[0] + heights[1] + heights[2]
		}
		if s == nil {
			s = t.surface(it.Shape, mesh)
		}
		if s.blend != texture.Opaque {
			f := it.face(&tri, s, mesh, c)
			f.order = order
			t.seeThrough = append(t.seeThrough, f)
		} else if t.depthTest(&tri) {
			t.faces = append(t.faces, it.face(&tri, s, mesh, c))
		}
	}
}

// depthTest gives the next face each sample at which tri is nearest so far, and
// reports whether there was any.
func (t *tile) depthTest(tri *triangle) (visible bool) {
	owner := int32(len(t.faces))
	for y := tri.reach.Min.Y; y < tri.reach.Max.Y; y++ {
		from, to := tri.span(y)
		if from >= to {
			continue
		}
		nearness, owners := t.nearness[t.index(from, y):][:to-from], t.owners[t.index(from, y):][:to-from]
		n := at(&tri.nearness, float64(from)+0.5, float64(y)+0.5)
		for x := range nearness {
			if float32(n) > nearness[x] {
				nearness[x], owners[x], visible = float32(n), owner, true
			}
			n += tri.nearness[0]
		}
	}
	return visible
}

func (t *tile) colourOpaque() {
	r, g, b, a := t.background.RGBA()
	ground := rgba(r>>8, g>>8, b>>8, a>>8)
	shade := func(owner int32, x, y float64) colour {
		if owner == noFace {
			return ground
		}
		return t.faces[owner].shade(x, y, t.brighten)
	}
	width := t.clip.Dx()
	for y := t.clip.Min.Y; y < t.clip.Max.Y; y += samples {
		first := t.index(t.clip.Min.X, y)
		owners, colours := t.owners[first:][:samples*width], t.colours[first:][:samples*width]
		for i := 0; i < width; i += samples {
			x, owner := t.clip.Min.X+i, owners[i]
			if owners[i+1] == owner && owners[i+width] == owner && owners[i+width+1] == owner {
				c := shade(owner, float64(x+1), float64(y+1))
				colours[i], colours[i+1], colours[i+width], colours[i+width+1] = c, c, c, c
				continue
			}
			// As in multisampling, a face is coloured once, at the first sample that it has.
			pixel := [...]int{i, i + 1, i + width, i + width + 1}
			for k, sample := range pixel {
				earlier := 0
				for owners[pixel[earlier]] != owners[sample] {
					earlier++
				}
				if earlier < k {
					colours[sample] = colours[pixel[earlier]]
				} else {
					colours[sample] = shade(owners[sample], float64(x+k%2)+0.5, float64(y+k/2)+0.5)
				}
			}
		}
	}
}

// sameDepth lets a decal show on the surface in whose plane it lies.
const sameDepth = 1e-5

func (t *tile) blend(f *face) {
	for y := f.reach.Min.Y; y < f.reach.Max.Y; y++ {
		from, to := f.span(y)
		var c colour
		shaded := -1 // the pixel whose colour c is
		for x := from; x < to; x++ {
			i, n := t.index(x, y), at(&f.nearness, float64(x)+0.5, float64(y)+0.5)
			if float32(n+math.Abs(n)*sameDepth) < t.nearness[i] {
				continue
			}
			if shaded != x/samples {
				c, shaded = f.shade(float64(x)+0.5, float64(y)+0.5, t.brighten && f.blend != texture.Additive), x/samples
			}
			weight := c>>48 + c>>55 // of 256
			if f.blend == texture.Additive {
				t.colours[i] = t.colours[i].plus(colour(0).mix(c, weight))
				continue
			}
			t.colours[i] = t.colours[i].mix(c|rgba(0, 0, 0, 255), weight)
			// Faces are sorted by their middles only, so what is solid must still hide.
			if weight > 240 {
				t.nearness[i] = float32(n)
			}
		}
	}
}

// plus adds light to c, whose alpha rises as far as it takes to show that light.
func (c colour) plus(light colour) colour {
	r, g, b, _ := (c + light).rgba()
	r, g, b = min(r, 255), min(g, 255), min(b, 255)
	return rgba(r, g, b, max(uint32(c>>48), r, g, b))
}

// resolve writes the mean of each pixel's samples.
func (t *tile) resolve(out *image.NRGBA, pixels image.Rectangle) {
	width := t.clip.Dx()
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		row := out.Pix[out.PixOffset(pixels.Min.X, y):][:4*pixels.Dx()]
		for i := t.index(t.clip.Min.X, samples*y); len(row) > 0; i, row = i+samples, row[4:] {
			r, g, b, a := (t.colours[i] + t.colours[i+1] + t.colours[i+width] + t.colours[i+width+1]).rgba()
			switch {
			case a == 4*255:
				*(*[4]byte)(row) = [4]byte{byte(r / 4), byte(g / 4), byte(b / 4), 255}
			case a > 0:
				*(*[4]byte)(row) = [4]byte{byte(min(255, r*255/a)), byte(min(255, g*255/a)), byte(min(255, b*255/a)), byte(a / 4)}
			}
		}
	}
}

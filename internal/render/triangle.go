package render

import (
	"image"
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// A plane is a value that changes evenly over the image: a*x + b*y + c.
type plane = geom.Vec3

// A triangle is rasterised in homogeneous coordinates. Its edges, the cut and
// the near limit are all planes over the image, so nothing is ever clipped.
type triangle struct {
	// edges[k] is corner k's weight divided by w, times size. Two triangles
	// that share an edge have exactly opposite planes for it, and so no crack.
	edges    [3]plane
	size     float64
	keep     plane // below zero where the cut takes the triangle away
	inverseW plane
	nearness plane // greater is nearer the eye
	reach    image.Rectangle
}

// setUp readies the triangle with these projected corners, clockwise in the
// image. It fails if no sample within clip can show its front.
func (t *triangle) setUp(corners *[3]geom.Vec3, clip image.Rectangle) bool {
	t.edges[0] = corners[1].Cross(corners[2])
	if t.size = t.edges[0].Dot(corners[0]); t.size < 1e-9 {
		return false
	}
	if t.reach = bounds(corners[:], 0).Intersect(clip); t.reach.Empty() {
		return false
	}
	t.edges[1], t.edges[2] = corners[2].Cross(corners[0]), corners[0].Cross(corners[1])
	t.inverseW = t.interpolate(1, 1, 1)
	t.nearness, t.keep = t.inverseW, plane{0, 0, 1}
	return true
}

// interpolate returns the plane of a value divided by w, given that value at each corner.
func (t *triangle) interpolate(a, b, c float64) plane {
	return t.edges[0].Mul(a / t.size).Add(t.edges[1].Mul(b / t.size)).Add(t.edges[2].Mul(c / t.size))
}

// span returns the samples of row y that the triangle covers.
func (t *triangle) span(y int) (from, to int) {
	left, right, centre := 0.0, float64(far), float64(y)+0.5
	beyondNearest := plane{-t.inverseW[0], -t.inverseW[1], 1/nearest - t.inverseW[2]}
	for _, p := range [...]*plane{&t.edges[0], &t.edges[1], &t.edges[2], &t.keep, &beyondNearest} {
		switch rest := p[1]*centre + p[2]; {
		case p[0] > 0:
			left = maxFloat(left, -rest/p[0])
		case p[0] < 0:
			right = minFloat(right, -rest/p[0])
		case rest < 0 || rest == 0 && p[1] < 0:
			return 0, 0
		}
	}
	return max(t.reach.Min.X, sampleFrom(left)), min(t.reach.Max.X, sampleFrom(right))
}

func at(p *plane, x, y float64) float64 { return p[0]*x + p[1]*y + p[2] }

// A textureMapping lays a texture over a triangle.
type textureMapping struct {
	*sampler
	u, v plane
	// texels is how many of the texture's pixels one of ours covers, at w = 1.
	texels float64
}

func (t *triangle) mapped(s *sampler, a, b, c geom.Vec2) textureMapping {
	b, c = b.Sub(a), c.Sub(a)
	uvArea := math.Abs(b[0]*c[1] - b[1]*c[0])
	return textureMapping{
		sampler: s,
		u:       t.interpolate(a[0], a[0]+b[0], a[0]+c[0]),
		v:       t.interpolate(a[1], a[1]+b[1], a[1]+c[1]),
		texels:  uvArea * float64(s.levels[0].Width*s.levels[0].Height) * samples * samples / t.size,
	}
}

func (m *textureMapping) at(x, y, w float64) colour {
	return m.sample(at(&m.u, x, y)*w, at(&m.v, x, y)*w, m.texels*w*w*w)
}

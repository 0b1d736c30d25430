package bake

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// A fragment is the part of a face that lies in one cell of a grid.
type fragment struct {
	x, y   int
	middle geom.Vec2 // in cells
	u, v   float32   // the weights of corners 1 and 2 at its middle
	share  float32   // of the face
	whole  bool      // it fills the cell
}

// rasterize calls visit for every cell of a grid that a face's lightmap UVs
// touch, however little. What lies outside the grid is left out.
func rasterize(f face, width, height int, visit func(fragment)) {
	var t geom.Triangle
	for k, vertex := range f {
		t[k] = geom.Vec3{vertex.LightmapUV[0] * float64(width), vertex.LightmapUV[1] * float64(height)}
	}
	around, double := t.Box(), geom.Side(t[0], t[1], t[2])
	cell := func(at float64, size int) int { return int(max(0, min(at, float64(size-1)))) }
	if math.Abs(double) < 1e-4 {
		// Exporters squeeze thin faces to a line or a point.
		longest := max(around.Size()[0], around.Size()[1])
		steps, inset := cell(longest, max(width, height))+2, min(0.7, 0.3/longest)
		for k := range 3 * steps {
			weights := geom.Vec3{inset / 3, inset / 3, inset / 3}
			along := float64(k/3) / float64(steps)
			weights[k%3] += (1 - inset) * (1 - along)
			weights[(k+1)%3] += (1 - inset) * along
			p := t[0].Mul(weights[0]).Add(t[1].Mul(weights[1])).Add(t[2].Mul(weights[2]))
			visit(fragment{cell(p[0], width), cell(p[1], height), p.Vec2(), float32(weights[1]), float32(weights[2]), 1 / float32(3*steps), false})
		}
		return
	}
	area := math.Abs(double) / 2
	emit := func(x, y int, middle geom.Vec3, covered float64) {
		// Less is rounding, where a side runs along the rim of the cell.
		if covered > 2e-3*min(1, area) {
			u, v := geom.Side(t[2], t[0], middle)/double, geom.Side(t[0], t[1], middle)/double
			visit(fragment{x, y, middle.Vec2(), float32(u), float32(v), float32(covered / area), covered > 0.999})
		}
	}
	// Cutting off one row after another, and from it one cell after another, clips each side once.
	rest := polygon{n: 3, corners: [8][2]float64{t[0].Vec2(), t[1].Vec2(), t[2].Vec2()}}
	var row, part polygon
	y := cell(around.Min[1], height)
	if around.Min[1] < 0 {
		rest.cut(1, 0, &row)
	}
	for ; y < height && rest.n >= 3; y++ {
		rest.cut(1, float64(y+1), &row)
		left, from, to := row.spans(float64(y))
		x := cell(left, width)
		if left < 0 {
			row.cut(0, 0, &part)
		}
		for ; x < width && row.n >= 3; x++ {
			if from <= float64(x) && float64(x+1) <= to {
				for ; x < width && float64(x+1) <= to; x++ {
					emit(x, y, geom.Vec3{float64(x) + 0.5, float64(y) + 0.5}, 1)
				}
				if row.cut(0, float64(x), &part); x == width {
					break
				}
			}
			row.cut(0, float64(x+1), &part)
			middle, covered := part.centroid()
			emit(x, y, middle, covered)
		}
	}
}

// A polygon is convex. A triangle in a square has seven corners at most.
type polygon struct {
	corners [8][2]float64
	n       int
}

func (p *polygon) add(corner [2]float64) {
	if p.n < len(p.corners) {
		p.corners[p.n] = corner
		p.n++
	}
}

// cut moves the part of p that lies below a place on an axis to below.
func (p *polygon) cut(axis int, at float64, below *polygon) {
	whole := *p
	p.n, below.n = 0, 0
	for i := range whole.n {
		a, b := whole.corners[i], whole.corners[0]
		if i+1 < whole.n {
			b = whole.corners[i+1]
		}
		from, to := a[axis&1]-at, b[axis&1]-at
		if from <= 0 {
			below.add(a)
		}
		if from >= 0 {
			p.add(a)
		}
		if from*to < 0 {
			share := from / (from - to)
			crossing := [2]float64{a[0] + share*(b[0]-a[0]), a[1] + share*(b[1]-a[1])}
			crossing[axis&1] = at
			below.add(crossing)
			p.add(crossing)
		}
	}
}

// spans returns the least X of a polygon in the row from y to y+1, and the range in which it fills the row.
func (p *polygon) spans(y float64) (left, from, to float64) {
	low, high := [2]float64{huge, huge}, [2]float64{-huge, -huge}
	left = huge
	for _, c := range p.corners[:p.n] {
		left = min(left, c[0])
		for rim := range 2 {
			if c[1] == y+float64(rim) {
				low[rim], high[rim] = min(low[rim], c[0]), max(high[rim], c[0])
			}
		}
	}
	return left, max(low[0], low[1]), min(high[0], high[1])
}

func (p *polygon) centroid() (middle geom.Vec3, area float64) {
	var x, y float64
	for i := 2; i < p.n; i++ {
		a, b, c := &p.corners[0], &p.corners[i-1], &p.corners[i]
		part := math.Abs((b[0]-a[0])*(c[1]-a[1])-(b[1]-a[1])*(c[0]-a[0])) / 2
		x, y, area = x+part*(a[0]+b[0]+c[0]), y+part*(a[1]+b[1]+c[1]), area+part
	}
	return geom.Vec3{x / (3 * area), y / (3 * area)}, area
}

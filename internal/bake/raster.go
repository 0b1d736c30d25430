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
	var buffers [3][8]geom.Vec3
	for y := cell(around.Min[1], height); y <= cell(around.Max[1], height); y++ {
		row := clipToStrip(buffers[1][:0], buffers[0][:0], t[:], 1, float64(y))
		if len(row) < 3 {
			continue
		}
		span := geom.BoxOf(row...)
		from, to := wholeSpan(row, float64(y))
		for x := cell(span.Min[0], width); x <= cell(span.Max[0], width); x++ {
			if left := float64(x); from <= left && left+1 <= to {
				emit(x, y, geom.Vec3{left + 0.5, float64(y) + 0.5}, 1)
			} else {
				middle, covered := centroid(clipToStrip(buffers[2][:0], buffers[0][:0], row, 0, left))
				emit(x, y, middle, covered)
			}
		}
	}
}

// clipToStrip appends to out the part of a polygon from low to low+1 on an axis.
func clipToStrip(out, scratch, polygon []geom.Vec3, axis int, low float64) []geom.Vec3 {
	var up, down geom.Vec3
	up[axis], down[axis] = 1, -1
	return geom.Clip(out, geom.Clip(scratch, polygon, up, low), down, -low-1)
}

// wholeSpan returns the range of X in which a convex polygon fills the row from y to y+1.
func wholeSpan(polygon []geom.Vec3, y float64) (from, to float64) {
	from, to = math.Inf(-1), math.Inf(1)
	for _, rim := range [...]float64{y, y + 1} {
		left, right := math.Inf(1), math.Inf(-1)
		for _, p := range polygon {
			if math.Abs(p[1]-rim) < 1e-9 {
				left, right = min(left, p[0]), max(right, p[0])
			}
		}
		from, to = max(from, left), min(to, right)
	}
	return from, to
}

// centroid returns the middle and the area of a convex polygon in the XY plane.
func centroid(polygon []geom.Vec3) (middle geom.Vec3, area float64) {
	var x, y float64
	for i := 2; i < len(polygon); i++ {
		a, b, c := &polygon[0], &polygon[i-1], &polygon[i]
		part := math.Abs(geom.Side(*a, *b, *c)) / 2
		x, y, area = x+part*(a[0]+b[0]+c[0]), y+part*(a[1]+b[1]+c[1]), area+part
	}
	return geom.Vec3{x / (3 * area), y / (3 * area)}, area
}

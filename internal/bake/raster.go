package bake

import "math"

// A fragment is the part of a face that lies in one cell of a grid.
type fragment struct {
	x, y             int
	middleX, middleY float32 // in cells
	u, v             float32 // the weights of corners 1 and 2 at its middle
	share            float32 // of the face
	whole            bool    // it fills the cell
}

// rasterize calls visit for every cell of a grid that a face's lightmap UVs
// touch, however little. What lies outside the grid is left out.
func rasterize(f face, width, height int, visit func(fragment)) {
	var t [3][2]float64
	for k, vertex := range f {
		t[k] = [2]float64{vertex.LightmapUV[0] * float64(width), vertex.LightmapUV[1] * float64(height)}
	}
	ax, ay, bx, by := t[1][0]-t[0][0], t[1][1]-t[0][1], t[2][0]-t[0][0], t[2][1]-t[0][1]
	double := ax*by - ay*bx
	cell := func(at float64, size int) int { return max(0, min(int(at), size-1)) }
	if math.Abs(double) < 1e-4 {
		// Exporters squeeze thin faces to a line or a point.
		longest := max(max(0, ax, bx)-min(0, ax, bx), max(0, ay, by)-min(0, ay, by))
		steps, inset := cell(longest, max(width, height))+2, min(0.7, 0.3/longest)
		for k := range 3 * steps {
			weights := [3]float64{inset / 3, inset / 3, inset / 3}
			along := float64(k/3) / float64(steps)
			weights[k%3] += (1 - inset) * (1 - along)
			weights[(k+1)%3] += (1 - inset) * along
			x, y := t[0][0]+ax*weights[1]+bx*weights[2], t[0][1]+ay*weights[1]+by*weights[2]
			visit(fragment{cell(x, width), cell(y, height), float32(x), float32(y), float32(weights[1]), float32(weights[2]), 1 / float32(3*steps), false})
		}
		return
	}
	// Less than least is rounding, where a side runs along the rim of the cell.
	inverse, least := 1/double, 2e-3*min(1, math.Abs(double)/2)
	emit := func(x, y int, middleX, middleY, covered float64) {
		if covered > least {
			px, py := middleX-t[0][0], middleY-t[0][1]
			u, v := (px*by-py*bx)*inverse, (ax*py-ay*px)*inverse
			visit(fragment{x, y, float32(middleX), float32(middleY), float32(u), float32(v), float32(2 * covered * math.Abs(inverse)), covered > 0.999})
		}
	}
	lowest := min(t[0][1], t[1][1], t[2][1])
	// Cutting off one row after another, and from it one cell after another, clips each side once.
	rest := polygon{n: 3, corners: [8][2]float64{t[0], t[1], t[2]}}
	var row, part polygon
	y := cell(lowest, height)
	if lowest < 0 {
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
					emit(x, y, float64(x)+0.5, float64(y)+0.5, 1)
				}
				if row.cut(0, float64(x), &part); x == width {
					break
				}
			}
			row.cut(0, float64(x+1), &part)
			middleX, middleY, covered := part.centroid()
			emit(x, y, middleX, middleY, covered)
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

func (p *polygon) centroid() (x, y, area float64) {
	for i := 2; i < p.n; i++ {
		a, b, c := &p.corners[0], &p.corners[i-1], &p.corners[i]
		part := math.Abs((b[0]-a[0])*(c[1]-a[1])-(b[1]-a[1])*(c[0]-a[0])) / 2
		x, y, area = x+part*(a[0]+b[0]+c[0]), y+part*(a[1]+b[1]+c[1]), area+part
	}
	return x / (3 * area), y / (3 * area), area
}

package rooms

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// triangulate cuts what lies inside an outline and outside its holes into
// well-shaped triangles. All of them go counter-clockwise.
//
// It keeps the edges that have uncut ground on their left, and gives each in
// turn the corner that sees it under the widest angle.
func triangulate(outline []geom.Vec3, holes ...[]geom.Vec3) [][]geom.Vec3 {
	var front []geom.Segment
	add := func(loop []geom.Vec3) {
		for i, p := range loop {
			front = append(front, geom.Segment{A: p, B: loop[(i+1)%len(loop)]})
		}
	}
	add(outline)
	for _, hole := range holes {
		add(reversed(hole))
	}
	var triangles [][]geom.Vec3
	for len(front) > 0 {
		edge := front[0]
		apex := bestApex(edge, front)
		triangles = append(triangles, []geom.Vec3{edge.A, edge.B, apex})
		front = front[1:]
		for _, e := range []geom.Segment{{A: edge.B, B: apex}, {A: apex, B: edge.A}} {
			if i := slices.Index(front, e); i >= 0 {
				front = slices.Delete(front, i, i+1)
			} else {
				front = append(front, geom.Segment{A: e.B, B: e.A})
			}
		}
	}
	return triangles
}

// thin is the doubled area below which three points count as in line.
const thin = 1e-4

func bestApex(edge geom.Segment, front []geom.Segment) geom.Vec3 {
	var best geom.Vec3
	bestCosine := 2.0
	for _, candidate := range front {
		p := candidate.A
		if geom.Side(edge.A, edge.B, p) < thin {
			continue
		}
		// Rounding settles the ties that rectangles are full of.
		cosine := geom.Round(geom.Unit(edge.A.Sub(p)).Dot(geom.Unit(edge.B.Sub(p))), 6)
		if cosine < bestCosine && isFree(geom.Triangle{edge.A, edge.B, p}, front) {
			best, bestCosine = p, cosine
		}
	}
	if bestCosine > 1 {
		panic("rooms: an obstacle touches a wall or another obstacle")
	}
	return best
}

// isFree reports whether no edge of the front crosses t or starts in it.
func isFree(t geom.Triangle, front []geom.Segment) bool {
	parts := func(line, other geom.Segment) bool {
		a, b := geom.Side(line.A, line.B, other.A), geom.Side(line.A, line.B, other.B)
		return min(a, b) < -thin && max(a, b) > thin
	}
	for _, e := range front {
		inside := !slices.Contains(t[:], e.A)
		for k := range 3 {
			side := t.Edge(k)
			if parts(side, e) && parts(e, side) {
				return false
			}
			inside = inside && geom.Side(side.A, side.B, e.A) > -thin
		}
		if inside {
			return false
		}
	}
	return true
}

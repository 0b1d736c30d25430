package mesh

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// An Outline is a closed line in plan, which may be concave. Its corners can
// have any heights.
type Outline []geom.Vec3

// ConvexHull returns the hull in plan, counter-clockwise (Andrew's monotone chain).
// It reorders the points.
func ConvexHull(points []geom.Vec3) (hull Outline) {
	slices.SortFunc(points, func(a, b geom.Vec3) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	for range 2 {
		start := len(hull)
		for _, p := range points {
			for len(hull) >= start+2 && geom.Side(hull[len(hull)-2], hull[len(hull)-1], p) < 1e-4 {
				hull = hull[:len(hull)-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:max(len(hull)-1, 0)]
		slices.Reverse(points)
	}
	return hull
}

// Edge returns the side from corner i to the next.
func (o Outline) Edge(i int) geom.Segment { return geom.Segment{A: o[i], B: o[(i+1)%len(o)]} }

// Area returns the area in plan, which is negative if the corners go clockwise.
func (o Outline) Area() (area float64) {
	for i := range o {
		area += geom.Side(o[0], o.Edge(i).A, o.Edge(i).B) / 2
	}
	return area
}

// Contains reports whether p lies inside in plan, by the even-odd rule.
func (o Outline) Contains(p geom.Vec3) (inside bool) {
	for i := range o {
		if e := o.Edge(i); e.A[1] > p[1] != (e.B[1] > p[1]) && geom.Side(e.A, e.B, p) > 0 == (e.B[1] > e.A[1]) {
			inside = !inside
		}
	}
	return inside
}

// Left returns the level unit vector to the left of a line.
func Left(s geom.Segment) geom.Vec3 { return geom.Unit(geom.Vec3{s.A[1] - s.B[1], s.B[0] - s.A[0]}) }

// Miter returns the step by which corner i moves when both its sides move a
// metre to their left.
func (o Outline) Miter(i int) geom.Vec3 {
	before, after := Left(o.Edge((i+len(o)-1)%len(o))), Left(o.Edge(i))
	return before.Add(after).Mul(1 / (1 + before.Dot(after)))
}

// Inset returns the outline with each side moved to its left.
func (o Outline) Inset(distance float64) Outline {
	moved := make(Outline, len(o))
	for i, p := range o {
		moved[i] = p.Add(o.Miter(i).Mul(distance))
	}
	return moved
}

// Narrowest returns the least distance in plan between two sides that share no
// corner, and a place where it is. It is zero if the outline crosses itself.
func (o Outline) Narrowest() (distance float64, at geom.Vec3) {
	distance = geom.Reach
	for i := range o {
		a := o.Edge(i).Flat()
		for j := range o {
			b := o.Edge(j)
			if crosses(a, b) {
				return 0, a.At(geom.Side(b.A, b.B, a.A) / (geom.Side(b.A, b.B, a.A) - geom.Side(b.A, b.B, a.B)))
			}
			if d := a.Distance(geom.Flat(b.A)); j != i && j != (i+1)%len(o) && d < distance {
				distance, at = d, b.A
			}
		}
	}
	return distance, at
}

// thin is the doubled area below which three points count as in line.
const thin = 1e-6

// crosses reports whether two segments pass through each other in plan.
func crosses(s, t geom.Segment) bool {
	parts := func(line, other geom.Segment) bool {
		a, b := geom.Side(line.A, line.B, other.A), geom.Side(line.A, line.B, other.B)
		return min(a, b) < -thin && max(a, b) > thin
	}
	return parts(s, t) && parts(t, s)
}

// ErrTangled is the error for outlines that cross or touch.
var ErrTangled = errors.New("its outline crosses or touches itself")

// Triangulate returns the constrained Delaunay triangulation of the ground to
// the left of the outlines: an outer one goes counter-clockwise, and a hole
// clockwise. An outline of one corner is a vertex inside.
//
// It advances a front: each edge with uncovered ground on its left gets the
// corner that sees it under the widest angle.
func Triangulate(outlines ...Outline) ([]geom.Triangle, error) {
	var front []geom.Segment
	var inner []geom.Vec3
	area := 0.0
	for _, o := range outlines {
		if area += o.Area(); len(o) == 1 {
			inner = append(inner, o[0])
			continue
		}
		for i := range o {
			front = append(front, o.Edge(i))
		}
	}
	var triangles []geom.Triangle
	for most := 3 * (len(front) + len(inner)); len(front) > 0; {
		edge := front[0]
		apex, ok := bestApex(edge, front, inner)
		if !ok || len(triangles) > most {
			return nil, ErrTangled
		}
		triangles, area = append(triangles, geom.Triangle{edge.A, edge.B, apex}), area-geom.Side(edge.A, edge.B, apex)/2
		front, inner = front[1:], slices.DeleteFunc(inner, func(p geom.Vec3) bool { return p == apex })
		for _, e := range []geom.Segment{{A: edge.B, B: apex}, {A: apex, B: edge.A}} {
			if i := slices.Index(front, e); i >= 0 {
				front = slices.Delete(front, i, i+1)
			} else {
				front = append(front, geom.Segment{A: e.B, B: e.A})
			}
		}
	}
	if len(triangles) == 0 || max(area, -area) > 1e-3 {
		return nil, ErrTangled
	}
	return triangles, nil
}

func bestApex(edge geom.Segment, front []geom.Segment, inner []geom.Vec3) (geom.Vec3, bool) {
	corner := func(i int) *geom.Vec3 {
		if i < len(front) {
			return &front[i].A
		}
		return &inner[i-len(front)]
	}
	const unusable = 2
	cosines := make([]float64, len(front)+len(inner))
	for i := range cosines {
		p := corner(i)
		ax, ay, bx, by := edge.A[0]-p[0], edge.A[1]-p[1], edge.B[0]-p[0], edge.B[1]-p[1]
		if cosines[i] = unusable; ax*by-ay*bx >= thin {
			// Rounding settles the ties that rectangles are full of.
			cosines[i] = geom.Round((ax*bx+ay*by)/math.Sqrt((ax*ax+ay*ay)*(bx*bx+by*by)), 6)
		}
	}
	for {
		best := slices.Index(cosines, slices.Min(cosines))
		if best < 0 || cosines[best] == unusable {
			return geom.Vec3{}, false
		}
		if isEmpty(geom.Triangle{edge.A, edge.B, *corner(best)}, front, inner) {
			return *corner(best), true
		}
		cosines[best] = unusable
	}
}

// isEmpty reports whether no edge crosses t and no vertex lies in it.
func isEmpty(t geom.Triangle, front []geom.Segment, inner []geom.Vec3) bool {
	holds := func(p geom.Vec3) bool {
		return geom.Side(t[0], t[1], p) > -thin && geom.Side(t[1], t[2], p) > -thin && geom.Side(t[2], t[0], p) > -thin && !slices.Contains(t[:], p)
	}
	box := t.Box()
	for i := range front {
		e := &front[i]
		if max(e.A[0], e.B[0]) < box.Min[0] || min(e.A[0], e.B[0]) > box.Max[0] || max(e.A[1], e.B[1]) < box.Min[1] || min(e.A[1], e.B[1]) > box.Max[1] {
			continue
		}
		if holds(e.A) || crosses(t.Edge(1), *e) || crosses(t.Edge(2), *e) {
			return false
		}
	}
	return !slices.ContainsFunc(inner, holds)
}

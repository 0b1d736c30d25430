package geom

import "math"

// A Segment is the straight line from A to B.
type Segment struct{ A, B Vec3 }

// Length returns the distance from A to B.
func (s Segment) Length() float64 { return Distance(s.A, s.B) }

// Direction returns the unit vector from A to B.
func (s Segment) Direction() Vec3 { return Unit(s.B.Sub(s.A)) }

// Flat returns the segment without its heights.
func (s Segment) Flat() Segment { return Segment{Flat(s.A), Flat(s.B)} }

// At returns the point that lies the fraction t of the way from A to B.
func (s Segment) At(t float64) Vec3 { return lerp(&s.A, &s.B, t) }

// Project returns how far along the endless line p lies: 0 at A and 1 at B.
func (s Segment) Project(p Vec3) float64 {
	if s.A == s.B {
		return 0
	}
	x, y, z := s.B[0]-s.A[0], s.B[1]-s.A[1], s.B[2]-s.A[2]
	return ((p[0]-s.A[0])*x + (p[1]-s.A[1])*y + (p[2]-s.A[2])*z) / (x*x + y*y + z*z)
}

// Nearest returns the point of the segment that is nearest to p.
func (s Segment) Nearest(p Vec3) Vec3 { return s.At(max(0, min(1, s.Project(p)))) }

// Distance returns how far p is from the segment.
func (s Segment) Distance(p Vec3) float64 { return Distance(p, s.Nearest(p)) }

// A Ray starts at Origin. Distances along it count in lengths of Direction.
type Ray struct{ Origin, Direction Vec3 }

// At returns the point at distance t.
func (r Ray) At(t float64) Vec3 { return r.Origin.Add(r.Direction.Mul(t)) }

// A Triangle has its corners counter-clockwise as seen from the front.
type Triangle [3]Vec3

// sides returns the steps from the first corner to the other two.
func (t *Triangle) sides() (ax, ay, az, bx, by, bz float64) {
	x, y, z := t[0][0], t[0][1], t[0][2]
	return t[1][0] - x, t[1][1] - y, t[1][2] - z, t[2][0] - x, t[2][1] - y, t[2][2] - z
}

func cross(ax, ay, az, bx, by, bz float64) (x, y, z float64) {
	return ay*bz - az*by, az*bx - ax*bz, ax*by - ay*bx
}

// Normal returns the unit vector out of the front, or the zero vector for a
// triangle without area.
func (t Triangle) Normal() Vec3 { return unit(cross(t.sides())) }

// Area returns the triangle's area.
func (t Triangle) Area() float64 { return length(cross(t.sides())) / 2 }

// Center returns the mean of the corners.
func (t Triangle) Center() Vec3 {
	mean := func(k int) float64 { return (t[0][k] + t[1][k] + t[2][k]) * (1.0 / 3) }
	return Vec3{mean(0), mean(1), mean(2)}
}

// Box returns the smallest box around the triangle.
func (t Triangle) Box() (b Box) {
	for k := range 3 {
		b.Min[k], b.Max[k] = min(t[0][k], t[1][k], t[2][k]), max(t[0][k], t[1][k], t[2][k])
	}
	return b
}

// Edge returns the side from corner k to the next.
func (t Triangle) Edge(k int) Segment { return Segment{t[k], t[(k+1)%3]} }

// edgeSlack widens a triangle by a hair, so that a point on an edge that two
// triangles share never slips between them.
const edgeSlack = 1e-7

// HeightAt returns the height of the triangle straight above or below p. It
// fails where p lies outside the triangle in plan.
func (t Triangle) HeightAt(p Vec3) (float64, bool) {
	whole := Side(t[0], t[1], t[2])
	if math.Abs(whole) < 1e-12 {
		return 0, false
	}
	u, v := Side(t[2], t[0], p)/whole, Side(t[0], t[1], p)/whole
	if u < -edgeSlack || v < -edgeSlack || u+v > 1+edgeSlack {
		return 0, false
	}
	return t[0][2] + u*(t[1][2]-t[0][2]) + v*(t[2][2]-t[0][2]), true
}

// A Crossing is where a ray meets a triangle.
type Crossing struct {
	Distance float64
	U, V     float64 // the weights of corners 1 and 2
	Front    bool    // the ray meets the side that the game draws
}

// Cross returns where the ray meets the triangle, from either side, by the
// Möller-Trumbore algorithm.
func (t *Triangle) Cross(r *Ray) (Crossing, bool) {
	ax, ay, az, bx, by, bz := t.sides()
	dx, dy, dz := r.Direction[0], r.Direction[1], r.Direction[2]
	px, py, pz := cross(dx, dy, dz, bx, by, bz)
	det := ax*px + ay*py + az*pz
	if math.Abs(det) < 1e-14 {
		return Crossing{}, false
	}
	sx, sy, sz := r.Origin[0]-t[0][0], r.Origin[1]-t[0][1], r.Origin[2]-t[0][2]
	u := (sx*px + sy*py + sz*pz) / det
	if u < -edgeSlack || u > 1+edgeSlack {
		return Crossing{}, false
	}
	qx, qy, qz := cross(sx, sy, sz, ax, ay, az)
	v, distance := (dx*qx+dy*qy+dz*qz)/det, (bx*qx+by*qy+bz*qz)/det
	if v < -edgeSlack || u+v > 1+edgeSlack || distance < 0 {
		return Crossing{}, false
	}
	return Crossing{distance, u, v, det > 0}, true
}

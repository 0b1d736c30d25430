package mesh

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
)

// minArea is the area, in square metres, below which a polygon is rounding error.
const minArea = 1e-8

// A Polygon is flat and convex, with its corners counter-clockwise from the front.
type Polygon []mdl.Vertex

// PolygonOf returns the polygon with these corners and no other attributes.
func PolygonOf(corners ...geom.Vec3) Polygon {
	p := make(Polygon, len(corners))
	for i, corner := range corners {
		p[i].Position = corner
	}
	return p
}

// Corners returns the positions.
func (p Polygon) Corners() []geom.Vec3 {
	corners := make([]geom.Vec3, len(p))
	for i := range p {
		corners[i] = p[i].Position
	}
	return corners
}

func (p Polygon) areaVector() geom.Vec3 {
	var x, y, z float64
	for i := 2; i < len(p); i++ {
		a, b, c := &p[0].Position, &p[i-1].Position, &p[i].Position
		ux, uy, uz, vx, vy, vz := b[0]-a[0], b[1]-a[1], b[2]-a[2], c[0]-a[0], c[1]-a[1], c[2]-a[2]
		x, y, z = x+(uy*vz-uz*vy), y+(uz*vx-ux*vz), z+(ux*vy-uy*vx)
	}
	return geom.Vec3{x / 2, y / 2, z / 2}
}

// Area returns the polygon's area.
func (p Polygon) Area() float64 { return p.areaVector().Len() }

// Normal returns the unit vector out of the front, or zero without an area.
func (p Polygon) Normal() geom.Vec3 { return geom.Unit(p.areaVector()) }

// A Plane has in front of it the points p with Normal·p > Offset.
type Plane struct {
	Normal geom.Vec3 // of length 1
	Offset float64
}

// PlaneAt returns the plane through a point.
func PlaneAt(point, normal geom.Vec3) Plane { return Plane{normal, normal.Dot(point)} }

// Height returns how far p lies in front of the plane.
func (s Plane) Height(p geom.Vec3) float64 { return s.Normal.Dot(p) - s.Offset }

// onPlane is within how many metres a corner counts as lying in a plane.
const onPlane = 1e-5

// Split returns the parts of the polygon in front of a plane and behind it,
// either of which may be nil, with all attributes interpolated (Sutherland-Hodgman).
// A polygon that lies in the plane is in front.
func (p Polygon) Split(plane Plane) (front, back Polygon) {
	low, high := 0.0, 0.0
	for i := range p {
		h := plane.Height(p[i].Position)
		low, high = min(low, h), max(high, h)
	}
	if low >= -onPlane {
		return p, nil
	}
	if high <= onPlane {
		return nil, p
	}
	for i, from := range p {
		to := p[(i+1)%len(p)]
		a, b := plane.Height(from.Position), plane.Height(to.Position)
		if a >= -onPlane {
			front = append(front, from)
		}
		if a <= onPlane {
			back = append(back, from)
		}
		if min(a, b) < -onPlane && max(a, b) > onPlane {
			crossing := lerp(from, to, a/(a-b))
			front, back = append(front, crossing), append(back, crossing)
		}
	}
	return front, back
}

func lerp(a, b mdl.Vertex, t float64) mdl.Vertex {
	return mdl.Vertex{
		Position:   geom.Lerp(a.Position, b.Position, t),
		Normal:     geom.Lerp(a.Normal, b.Normal, t),
		UV:         a.UV.Add(b.UV.Sub(a.UV).Mul(t)),
		LightmapUV: a.LightmapUV.Add(b.LightmapUV.Sub(a.LightmapUV).Mul(t)),
	}
}

// A Volume is the convex space behind all of its planes.
type Volume []Plane

// BoxVolume returns a box after a placement.
func BoxVolume(box geom.Box, place geom.Placement) Volume {
	frame := place.Frame()
	var v Volume
	for k := range 3 {
		var axis geom.Vec3
		axis[k] = 1
		axis = frame.Direction(axis)
		v = append(v, PlaneAt(frame.Point(box.Min), axis.Mul(-1)), PlaneAt(frame.Point(box.Max), axis))
	}
	return v
}

// Split returns the part of a polygon inside the volume, or nil, and the parts
// outside. A polygon that the volume does not reach stays whole.
func (v Volume) Split(p Polygon) (inside Polygon, outside []Polygon) {
	inside = p
	for _, plane := range v {
		var front Polygon
		if front, inside = inside.Split(plane); inside == nil {
			return nil, []Polygon{p}
		}
		if front != nil {
			outside = append(outside, front)
		}
	}
	return inside, outside
}

// Subtract returns the parts of a polygon that lie in none of the volumes.
func Subtract(p Polygon, volumes ...Volume) []Polygon {
	parts := []Polygon{p}
	for _, v := range volumes {
		var rest []Polygon
		for _, part := range parts {
			_, outside := v.Split(part)
			rest = append(rest, outside...)
		}
		parts = rest
	}
	return parts
}

// FaceOf returns a face of a model's mesh, in the model's space.
func FaceOf(m *mdl.Mesh, face int) (p Polygon) {
	for _, v := range m.Face(face).Vertices {
		p = append(p, mdl.Vertex{Position: m.Point(v), Normal: m.Node.Transform.Direction(m.Normal(v)), UV: m.UV(v), LightmapUV: m.LightmapUV(v)})
	}
	return p
}

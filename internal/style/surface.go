package style

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A Surface is a material with the way that its texture runs.
type Surface struct {
	mesh.Material
	// Light is one texel of the lightmap, which lights a new face evenly until
	// it has a lightmap of its own.
	Light geom.Vec2
	// The UV at (u, v) is Origin + u*U + v*V. Both count in metres, unless the
	// surface is a strip.
	Origin, U, V geom.Vec2
}

// Vertex returns the corner of a new face, textured as the place (u, v).
func (s *Surface) Vertex(position geom.Vec3, u, v float64) mdl.Vertex {
	uv := geom.RoundVec(s.uv(u, v).Vec3(0), 5).Vec2()
	return mdl.Vertex{Position: geom.RoundVec(position, 5), UV: uv, LightmapUV: s.Light}
}

func (s *Surface) uv(u, v float64) geom.Vec2 { return s.Origin.Add(s.U.Mul(u)).Add(s.V.Mul(v)) }

// A Canvas takes the faces that are drawn. [mesh.Builder.Add] is one.
type Canvas func(mesh.Material, mesh.Polygon)

// Placed returns a canvas that places each face before it passes it on.
func (c Canvas) Placed(p geom.Placement) Canvas {
	frame := p.Frame()
	return func(material mesh.Material, polygon mesh.Polygon) {
		for i := range polygon {
			polygon[i].Position = geom.RoundVec(frame.Point(polygon[i].Position), 5)
		}
		c(material, polygon)
	}
}

// Draw draws a flat, convex polygon. A level one is textured by X and Y, and
// another by the way along it and Z.
func (s *Surface) Draw(c Canvas, corners ...geom.Vec3) {
	polygon := mesh.PolygonOf(corners...)
	if polygon.Area() < 1e-7 { // rounding would give it one
		return
	}
	u, v := axesOf(polygon.Normal())
	for i, p := range corners {
		polygon[i] = s.Vertex(p, p.Dot(u), p.Dot(v))
	}
	c(s.Material, polygon)
}

var up = geom.Vec3{0, 0, 1}

// axesOf returns the directions of u and v on a face: to the right and up, as one looks at a wall.
func axesOf(normal geom.Vec3) (u, v geom.Vec3) {
	if math.Abs(normal[2]) > 0.8 {
		return geom.Vec3{1, 0, 0}, geom.Vec3{0, 1, 0}
	}
	return geom.Unit(geom.Vec3{-normal[1], normal[0], 0}), up
}

// surfaceOf reads off a face how its texture runs along two directions, from an
// origin. It fails for a face that is seen edge on.
func surfaceOf(face *scene.Face, origin, u, v geom.Vec3) (s Surface, ok bool) {
	m := face.Mesh
	s.Material = mesh.Material{Texture: m.Texture, Lightmap: m.Lightmap, Glow: m.Glow}
	var places, uvs [3]geom.Vec2
	for k, vertex := range face.Corners {
		p := face.Triangle[k].Sub(origin)
		places[k], uvs[k] = geom.Vec2{p.Dot(u), p.Dot(v)}, m.UV(vertex)
		s.Light = s.Light.Add(m.LightmapUV(vertex).Mul(1.0 / 3))
	}
	p, q, a, b := places[1].Sub(places[0]), places[2].Sub(places[0]), uvs[1].Sub(uvs[0]), uvs[2].Sub(uvs[0])
	area := p[0]*q[1] - p[1]*q[0]
	if math.Abs(area) < 1e-6 {
		return s, false
	}
	s.U, s.V = a.Mul(q[1]).Sub(b.Mul(p[1])).Mul(1/area), b.Mul(p[0]).Sub(a.Mul(q[0])).Mul(1/area)
	s.Origin = uvs[0].Sub(s.U.Mul(places[0][0])).Sub(s.V.Mul(places[0][1]))
	return s, true
}

// A Strip is a surface for long, narrow faces, such as trim. Its u counts metres
// along it, and its v runs from 0 to 1 across it.
type Strip struct {
	Surface
	Width, Length float64 // of the face that it was taken from
}

// Draw draws a quad whose first side runs along the strip. A wide one gets
// several strips side by side, so that the texture keeps its scale.
func (s *Strip) Draw(c Canvas, a, b, far, near geom.Vec3) {
	along := geom.Unit(b.Sub(a))
	count := max(1, min(8, math.Round(geom.Distance(a, near)/max(s.Width, 0.3))))
	corner := func(from, to geom.Vec3, i, v float64) mdl.Vertex {
		p := geom.Lerp(from, to, (i+v)/count)
		return s.Vertex(p, p.Sub(a).Dot(along), v)
	}
	for i := 0.0; i < count; i++ {
		c(s.Material, mesh.Polygon{corner(a, near, i, 0), corner(b, far, i, 0), corner(b, far, i, 1), corner(a, near, i, 1)})
	}
}

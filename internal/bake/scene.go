// Package bake computes lightmaps by tracing rays through plain triangles.
//
// [Unwrap] gives meshes lightmap UVs, [NewLayout] finds the surface under each
// texel, and [Bake] lights those texels with a [Scene]. Light is linear
// throughout, and 1 shows a texture at its full brightness. Only
// [Lightmap.Image], [Sample] and [Linear] deal in sRGB.
package bake

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
)

// A Mesh is triangles that share a material. A vertex without a normal takes
// its face's.
type Mesh struct {
	Vertices []mdl.Vertex
	Faces    []mdl.Face
	Material
}

// A Material says what the front of a face does to light. The back only blocks it.
type Material struct {
	// Texture may be nil. Rays pass where its alpha is under a half.
	Texture *bitmap.Image
	// Diffuse is the share of light that bounces, and Glow the light that is
	// given off. The texture's colour multiplies both.
	Diffuse, Glow geom.Vec3
}

// A Scene is all that gives, blocks and bounces light.
type Scene struct {
	// Instances are traced in order, so the one that is being lit should come first.
	Instances []Instance
	Lamps     []Lamp
	Sun       Sun
	// Sky is the light of a ray that meets nothing.
	Sky geom.Vec3
	// Ambient reaches every surface, but less so in corners. It does not bounce.
	Ambient geom.Vec3
}

// An Instance is a model at a place.
type Instance struct {
	Model     *Model
	Placement geom.Placement
	// Glow multiplies that of its materials.
	Glow geom.Vec3
}

// A Lamp is a small ball of light that follows the inverse-square law.
type Lamp struct {
	Position geom.Vec3
	Color    geom.Vec3 // on a surface that faces it from 1 m
	Size     float64   // the ball's radius, which softens shadows
	Range    float64   // at which it has faded out; 0 is without end
}

// A Sun is parallel light.
type Sun struct {
	Direction geom.Vec3 // towards the sun
	Color     geom.Vec3 // on a surface that faces it
	Size      float64   // the tangent of its angular radius
}

// A face is a triangle of a mesh.
type face [3]*mdl.Vertex

func (m *Mesh) face(i int) face {
	v := m.Faces[i].Vertices
	return face{&m.Vertices[v[0]], &m.Vertices[v[1]], &m.Vertices[v[2]]}
}

func (f face) triangle() geom.Triangle {
	return geom.Triangle{f[0].Position, f[1].Position, f[2].Position}
}

// corners returns the face's corners, and its normal at a length of twice its area.
func (f face) corners() (corners [3]vec, cross vec) {
	a, b, c := toVec(f[0].Position), toVec(f[1].Position), toVec(f[2].Position)
	return [3]vec{a, b, c}, b.sub(a).cross(c.sub(a))
}

// minArea, in square metres, is that of the smallest face that counts.
const minArea = 1e-9

// normal returns the normal to shade corner k with, given the face's own. Some
// exporters smooth right across the corners of a room, which would tilt the
// light on whole walls.
func (f face) normal(k int, flat vec) vec {
	if n := toVec(f[k].Normal).unit(); n.dot(flat) > 0.8 {
		return n
	}
	return flat
}

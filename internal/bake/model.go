package bake

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// A Model is meshes made ready for rays. It never changes, so any number of
// scenes may share it.
type Model struct {
	box       geom.Box
	nodes     []node
	triangles []triangle // in the order of the BVH's leaves
	surfaces  []surface  // of each triangle
	patches   int32
	emitters  []emitter
	clusters  []cluster
}

// A triangle is three planes (Havel and Herout, 2010): its own, and two that
// give a point's weights on corners 1 and 2.
type triangle struct {
	normal, u, v   vec
	offset, u0, v0 float32
}

// A surface is what is needed of a triangle once a ray has hit it.
type surface struct {
	corner, edge1, edge2 vec
	uv                   [3][2]float32
	material             *material
	emitter              int32 // -1 if it does not glow
	// A grid along the two edges cuts it into patches, which bounce light evenly.
	firstPatch    int32
	columns, rows int16
}

type material struct {
	Material
	diffuse vec
	cutout  bool
}

const (
	patchSize  = 0.6 // metres
	maxPatches = 48  // along an edge
)

// NewModel builds the BVH of the meshes. It keeps their textures, and nothing else of them.
func NewModel(meshes []*Mesh) *Model {
	m := &Model{box: geom.BoxOf()}
	var items []item
	var faces []face
	var materials []*material
	for _, mesh := range meshes {
		shared := &material{mesh.Material, toVec(mesh.Diffuse), mesh.Texture != nil && !mesh.Texture.Opaque()}
		for i := range mesh.Faces {
			f := mesh.face(i)
			if t := f.triangle(); t.Area() > minArea {
				// The margin keeps rounding from losing a hit at the rim of a box.
				around := t.Box().Grown(1e-4)
				m.box.Join(around)
				items = append(items, item{toBox(around), int32(len(faces))})
				faces, materials = append(faces, f), append(materials, shared)
			}
		}
	}
	m.nodes = buildBVH(items)
	m.triangles, m.surfaces = make([]triangle, len(items)), make([]surface, len(items))
	for i, it := range items {
		m.set(i, faces[it.index], materials[it.index])
	}
	m.findEmitters()
	return m
}

func toBox(b geom.Box) box {
	low, high := toVec(b.Min), toVec(b.Max)
	return box{low.x, high.x, low.y, high.y, low.z, high.z}
}

func (m *Model) set(i int, f face, material *material) {
	// With the longest side opposite corner 0, the grid of patches is nearest to square.
	side := func(k int) float64 { return geom.Distance(f[(k+1)%3].Position, f[(k+2)%3].Position) }
	for range 2 {
		if side(0) < max(side(1), side(2)) {
			f = face{f[1], f[2], f[0]}
		}
	}
	corner := f[0].Position
	edge1, edge2 := f[1].Position.Sub(corner), f[2].Position.Sub(corner)
	cross := edge1.Cross(edge2)
	normal, u, v := geom.Unit(cross), edge2.Cross(cross).Mul(1/cross.LenSqr()), cross.Cross(edge1).Mul(1/cross.LenSqr())
	m.triangles[i] = triangle{
		toVec(normal), toVec(u), toVec(v),
		float32(normal.Dot(corner)), float32(-u.Dot(corner)), float32(-v.Dot(corner)),
	}
	count := func(edge geom.Vec3) int16 { return int16(min(math.Ceil(edge.Len()/patchSize), maxPatches)) }
	s := surface{
		corner: toVec(corner), edge1: toVec(edge1), edge2: toVec(edge2), material: material, emitter: -1,
		firstPatch: m.patches, columns: count(edge1), rows: count(edge2),
	}
	for k, vertex := range f {
		s.uv[k] = [2]float32{float32(vertex.UV[0]), float32(vertex.UV[1])}
	}
	m.surfaces[i] = s
	m.patches += int32(s.columns) * int32(s.rows)
}

func (s *surface) at(u, v float32) vec { return s.corner.add(s.edge1.scale(u)).add(s.edge2.scale(v)) }

func (s *surface) patch(u, v float32) int32 {
	columns, rows := int32(s.columns), int32(s.rows)
	return s.firstPatch + min(int32(v*float32(rows)), rows-1)*columns + min(int32(u*float32(columns)), columns-1)
}

// texel returns the blue, green, red and alpha of the texture at a point.
func (s *surface) texel(u, v float32) []byte {
	image := s.material.Texture
	along := func(k, size int) int {
		t := float64(s.uv[0][k]*(1-u-v) + s.uv[1][k]*u + s.uv[2][k]*v)
		return max(0, min(int((t-math.Floor(t))*float64(size)), size-1))
	}
	return image.Pix[4*(along(1, image.Height)*image.Width+along(0, image.Width)):][:4]
}

// isHole reports whether the texture is cut out at a point.
func (s *surface) isHole(u, v float32) bool { return s.material.cutout && s.texel(u, v)[3] < 128 }

// color returns the texture's colour at a point.
func (s *surface) color(u, v float32) vec {
	if s.material.Texture == nil {
		return vec{1, 1, 1}
	}
	return decode(s.texel(u, v))
}

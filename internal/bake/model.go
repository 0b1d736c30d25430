package bake

import "math"

// A Model is meshes made ready for rays. It never changes, so any number of
// scenes may share it.
type Model struct {
	box       box
	nodes     []node
	triangles []triangle // in the order of the BVH's leaves
	surfaces  []surface  // of each triangle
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
	area                 float32
	emitter              int32 // -1 if it does not glow
}

type material struct {
	Material
	diffuse vec
	cutout  bool
}

// A face that is narrower than minWidth, in metres, is a line but for rounding.
const minWidth = 5e-6

// NewModel builds the BVH of the meshes. It keeps their textures, and nothing else of them.
func NewModel(meshes []*Mesh) *Model {
	count := 0
	for _, mesh := range meshes {
		count += len(mesh.Faces)
	}
	m := &Model{box: emptyBox}
	items, surfaces := make([]item, 0, count), make([]surface, 0, count)
	for _, mesh := range meshes {
		shared := &material{mesh.Material, toVec(mesh.Diffuse), mesh.Texture != nil && !mesh.Texture.Opaque()}
		for i := range mesh.Faces {
			f := mesh.face(i)
			p, cross := f.corners()
			s := surface{corner: p[0], edge1: p[1].sub(p[0]), edge2: p[2].sub(p[0]), material: shared, emitter: -1, area: cross.length() / 2}
			if !(s.area > minArea+minWidth*s.edge1.length()) {
				continue
			}
			for k, vertex := range f {
				s.uv[k] = [2]float32{float32(vertex.UV[0]), float32(vertex.UV[1])}
			}
			items, surfaces = append(items, item{boxAround(p[0], p[1], p[2]), int32(len(surfaces))}), append(surfaces, s)
			m.box.join(&items[len(items)-1].box)
		}
	}
	m.nodes = buildBVH(items)
	m.triangles, m.surfaces = make([]triangle, len(items)), make([]surface, len(items))
	for i, it := range items {
		m.surfaces[i] = surfaces[it.index]
		m.triangles[i] = m.surfaces[i].triangle()
	}
	m.findEmitters()
	return m
}

func (s *surface) triangle() triangle {
	cross := s.edge1.cross(s.edge2)
	inverse := 1 / cross.length()
	normal := cross.scale(inverse)
	u, v := s.edge2.cross(normal).scale(inverse), normal.cross(s.edge1).scale(inverse)
	return triangle{normal, u, v, normal.dot(s.corner), -u.dot(s.corner), -v.dot(s.corner)}
}

func (s *surface) at(u, v float32) vec { return s.corner.add(s.edge1.scale(u)).add(s.edge2.scale(v)) }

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

package mdl

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// A Mesh is a view of the triangles of one node. Vertices are in the node's
// space; Node.Transform takes them to the model's.
type Mesh struct {
	Node     *Node
	Texture  string // in lower case; empty if there is none
	Lightmap string // in lower case; empty if there is none
	// Drawn says that the game shows the mesh. A collision mesh is never
	// drawn, whatever its flag says.
	Drawn      bool
	Background bool // drawn behind all else, as skies are

	Diffuse, Ambient geom.Vec3 // colours, from 0 to 1
	Glow             geom.Vec3 // light of its own
	Alpha            float64   // 1 is opaque
	TransparencyHint int       // higher ones are drawn later

	VertexCount, FaceCount int

	at, end int   // of the mesh header; the kind's own header is at end
	faces   block // in the MDL
	copied  block // the MDL's copy of the positions; nil if it has none
	rows    block // in the MDX; nil without one
	rowsAt  int
	rowSize int
	columns [columnCount]int // the place of each in a row, or -1
	indices table            // the faces' vertices again, for drawing
	tree    []uint32         // the place of each node of the collision tree
}

// A Face is one triangle of a mesh.
type Face struct {
	Vertices [3]int // counter-clockwise from the front
	Material int    // in a collision mesh, a row of surfacemat.2da
}

// Face returns face i.
func (m *Mesh) Face(i int) Face {
	a, b, c := m.Corners(i)
	return Face{[3]int{a, b, c}, m.faces.int(i*faceSize + faceMaterial)}
}

// Corners returns the vertices of face i. In a loop over all faces it is quicker
// than [Mesh.Face].
func (m *Mesh) Corners(i int) (a, b, c int) {
	record := m.faces[i*faceSize+faceVertices:][:6]
	return record.u16(0), record.u16(2), record.u16(4)
}

// Position returns where vertex i lies in the node's space.
func (m *Mesh) Position(i int) geom.Vec3 {
	data, step := m.positions()
	return data.vector(i * step)
}

// positions returns the bytes from the first vertex's position on, and the step
// to the next.
func (m *Mesh) positions() (data block, step int) {
	if m.has(columnPosition) && m.VertexCount > 0 {
		return m.rows[m.columns[columnPosition]:], m.rowSize
	}
	return m.copied, vectorSize
}

// Point returns where vertex i lies in the model's space.
func (m *Mesh) Point(i int) geom.Vec3 { return m.Node.Transform.Point(m.Position(i)) }

// AppendPoints appends where each vertex lies once it is placed, as files would
// store it. With the node's own transform, that is [Mesh.Point] for each, but
// several times quicker.
func (m *Mesh) AppendPoints(points [][3]float32, place *Transform) [][3]float32 {
	data, step := m.positions()
	a, origin, first := &place.Axes, &place.Origin, len(points)
	points = slices.Grow(points, m.VertexCount)[:first+m.VertexCount]
	for i := range m.VertexCount {
		x, y, z := data.xyz(i * step)
		p := &points[first+i]
		p[0] = float32(a[0]*x + a[3]*y + a[6]*z + origin[0])
		p[1] = float32(a[1]*x + a[4]*y + a[7]*z + origin[1])
		p[2] = float32(a[2]*x + a[5]*y + a[8]*z + origin[2])
	}
	return points
}

// Triangle returns face i in the model's space.
func (m *Mesh) Triangle(i int) geom.Triangle {
	v := m.Face(i).Vertices
	return geom.Triangle{m.Point(v[0]), m.Point(v[1]), m.Point(v[2])}
}

// Box returns the smallest box around the mesh, in the model's space.
func (m *Mesh) Box() geom.Box {
	box := geom.BoxOf()
	for i := range m.VertexCount {
		box.Add(m.Point(i))
	}
	return box
}

// HasNormals reports whether the vertices have normals.
func (m *Mesh) HasNormals() bool { return m.has(columnNormal) }

// HasUVs reports whether the vertices have places on the texture.
func (m *Mesh) HasUVs() bool { return m.has(columnUV) }

// HasLightmapUVs reports whether the vertices have places on the lightmap.
func (m *Mesh) HasLightmapUVs() bool { return m.has(columnLightmapUV) }

// Normal returns the normal of vertex i in the node's space, or zero.
func (m *Mesh) Normal(i int) geom.Vec3 {
	if !m.has(columnNormal) {
		return geom.Vec3{}
	}
	return geom.Vec3{m.number(i, columnNormal, 0), m.number(i, columnNormal, 1), m.number(i, columnNormal, 2)}
}

// UV returns where vertex i lies on the texture, or zero. V = 0 is the bottom row.
func (m *Mesh) UV(i int) geom.Vec2 { return m.pair(i, columnUV) }

// LightmapUV returns where vertex i lies on the lightmap, or zero.
func (m *Mesh) LightmapUV(i int) geom.Vec2 { return m.pair(i, columnLightmapUV) }

func (m *Mesh) pair(i, column int) geom.Vec2 {
	if !m.has(column) {
		return geom.Vec2{}
	}
	return geom.Vec2{m.number(i, column, 0), m.number(i, column, 1)}
}

// number reads float k of a cell. The game shrugs off a NaN or a huge number in
// a normal or a UV, so these read as zero and are not refused.
func (m *Mesh) number(i, column, k int) float64 {
	if v := m.rows.float(m.cell(i, column) + 4*k); -geom.Reach <= v && v <= geom.Reach {
		return v
	}
	return 0
}

func (m *Mesh) has(column int) bool { return m.rows != nil && m.columns[column] >= 0 }

func (m *Mesh) cell(i, column int) int { return i*m.rowSize + m.columns[column] }

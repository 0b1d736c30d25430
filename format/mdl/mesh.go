package mdl

import "github.com/kotorkit/kotorkit/geom"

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
	record := m.faces[i*faceSize:][:faceSize]
	return Face{
		Vertices: [3]int{record.u16(faceVertices), record.u16(faceVertices + 2), record.u16(faceVertices + 4)},
		Material: record.int(faceMaterial),
	}
}

// Position returns where vertex i lies in the node's space.
func (m *Mesh) Position(i int) geom.Vec3 {
	if m.has(columnPosition) {
		return m.rows.vector(m.cell(i, columnPosition))
	}
	return m.copied.vector(i * vectorSize)
}

// Point returns where vertex i lies in the model's space.
func (m *Mesh) Point(i int) geom.Vec3 { return m.Node.Transform.Point(m.Position(i)) }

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

package mdl

import "bytes"

// mirror returns the model with X negated in the space of every node. Mirroring
// it again gives back the same bytes.
func (m *Model) mirror() (*Model, error) {
	mdl, mdx := bytes.Clone(m.mdl), bytes.Clone(m.mdx)
	body := mirroring{m.body, mdl[prefixSize:]}
	for i := range m.Nodes {
		body.node(&m.Nodes[i].header)
	}
	for _, a := range m.Animations {
		for i := range a.nodes {
			body.node(&a.nodes[i])
		}
	}
	for mesh := range m.Meshes() {
		body.mesh(mesh)
		if mesh.rows != nil {
			mirroring{mesh.rows, mdx[mesh.rowsAt:]}.rows(mesh)
		}
	}
	return decode(mdl, mdx)
}

// A mirroring reads only the original, so that data which two nodes share is
// not mirrored twice.
type mirroring struct{ in, out block }

// negate changes the sign of a float, and no other bit of it.
func (m mirroring) negate(at int) { m.out[at+3] = m.in[at+3] ^ 0x80 }

// vectors negates the first float of count records.
func (m mirroring) vectors(at, count, size int) {
	for i := range count {
		m.negate(at + i*size)
	}
}

// quaternion mirrors the orientation whose x is at a place.
func (m mirroring) quaternion(x int) {
	m.negate(x + 4)
	m.negate(x + 8)
}

func (m mirroring) box(at int) {
	const sign = 1 << 31
	m.out.setU32(at, m.in.u32(at+vectorSize)^sign)
	m.out.setU32(at+vectorSize, m.in.u32(at)^sign)
}

func (m mirroring) swap16(a, b int) {
	m.out.setU16(a, m.in.u16(b))
	m.out.setU16(b, m.in.u16(a))
}

func (m mirroring) node(h *header) {
	m.negate(h.at + nodePosition)
	m.quaternion(h.at + nodeOrientation + 4)
	for c := range m.in.controllers(h) {
		switch {
		case c.isPosition():
			m.vectors(c.values, c.count, vectorSize)
		case c.packed():
			for i := range c.count {
				bits := m.in.u32(c.value(i))
				y, z := 2046-min(2046, bits>>11&0x7FF), 1022-min(1022, bits>>22)
				m.out.setU32(c.value(i), bits&0x7FF|y<<11|z<<22)
			}
		case c.isOrientation():
			for i := range c.count {
				m.quaternion(c.value(i))
			}
		}
	}
}

func (m mirroring) mesh(mesh *Mesh) {
	m.box(mesh.at + meshBox)
	m.negate(mesh.at + meshCenter)
	if mesh.copied != nil {
		m.vectors(m.in.int(mesh.end-meshSize+meshPositions), mesh.VertexCount, vectorSize)
	}
	faces := m.in.int(mesh.at + meshFaces)
	for at := faces; at < faces+len(mesh.faces); at += faceSize {
		m.negate(at)
		m.swap16(at+faceVertices+2, at+faceVertices+4)
		m.swap16(at+faceNeighbours, at+faceNeighbours+4)
	}
	for face := range mesh.indices.count / 3 {
		at := mesh.indices.at + 6*face
		m.swap16(at+2, at+4)
	}
	m.meshKind(mesh)
}

func (m mirroring) meshKind(mesh *Mesh) {
	switch at := mesh.end; mesh.Node.Kind {
	case KindSkin: // where the mesh lies as seen from each bone
		m.vectors(m.in.int(at+skinPositions), m.in.int(at+skinPositions+4), vectorSize)
		for bone := range m.in.int(at + skinOrientations + 4) {
			m.quaternion(m.in.int(at+skinOrientations) + bone*quaternionSize + 4)
		}
	case KindDangly:
		if positions := m.in.int(at + danglyPositions); isSet(positions) {
			m.vectors(positions, mesh.VertexCount, vectorSize)
		}
	case KindSaber:
		m.vectors(m.in.int(at), mesh.VertexCount, vectorSize)
		m.vectors(m.in.int(at+saberNormals), mesh.VertexCount, vectorSize)
	case KindCollision:
		for _, node := range mesh.tree {
			m.treeNode(int(node))
		}
	}
}

// The planes across X by which a node of a collision tree can be split. They
// differ in which child is the lower one.
const planeX, planeMinusX = 1, 8

func (m mirroring) treeNode(at int) {
	m.box(at)
	if plane := m.in.int(at + treePlane); plane == planeX || plane == planeMinusX {
		m.out.setInt(at+treePlane, planeX+planeMinusX-plane)
	}
}

// rows mirrors every position and direction of a mesh in the MDX.
func (m mirroring) rows(mesh *Mesh) {
	for column, place := range mesh.columns {
		if place < 0 || column > columnNormal && column < columnTangents {
			continue
		}
		for at := place; at < place+columnSizes[column]; at += vectorSize {
			m.vectors(at, mesh.VertexCount, mesh.rowSize)
		}
	}
}

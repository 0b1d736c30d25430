package mdl

import "slices"

// AppendPoints appends where each vertex lies once it is placed, as files would
// store it. With the node's own transform, that is [Mesh.Point] for each, but
// several times quicker.
func (m *Mesh) AppendPoints(points [][3]float32, place *Transform) [][3]float32 {
	data, at, step := m.copied, 0, vectorSize
	if m.has(columnPosition) {
		data, at, step = m.rows, m.columns[columnPosition], m.rowSize
	}
	a, origin, first := &place.Axes, &place.Origin, len(points)
	points = slices.Grow(points, m.VertexCount)[:first+m.VertexCount]
	for i := range m.VertexCount {
		row := data[at : at+vectorSize]
		x, y, z := row.float(0), row.float(4), row.float(8)
		p := &points[first+i]
		p[0] = float32(a[0]*x + a[3]*y + a[6]*z + origin[0])
		p[1] = float32(a[1]*x + a[4]*y + a[7]*z + origin[1])
		p[2] = float32(a[2]*x + a[5]*y + a[8]*z + origin[2])
		at += step
	}
	return points
}

// Corners returns the vertices of face i. It is [Mesh.Face] for those who read all.
func (m *Mesh) Corners(i int) (a, b, c int) {
	record := m.faces[i*faceSize+faceVertices:][:6]
	return record.u16(0), record.u16(2), record.u16(4)
}

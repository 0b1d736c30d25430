package bwm

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/bvh"
)

const (
	// leafMargin grows each leaf of the tree as in the games' own files: the
	// box of a level floor would have no height otherwise.
	leafMargin = 0.01
	// nodeConstant stands in every node of every known file.
	nodeConstant = 4
)

// Encode returns the mesh as a file, with all that follows from its geometry.
func (m *Mesh) Encode() []byte {
	// The tables must agree with the vertices as they are stored.
	stored := *m
	stored.Vertices = make([]geom.Vec3, len(m.Vertices))
	for i, v := range m.Vertices {
		stored.Vertices[i] = geom.From32(geom.To32(v))
	}

	w := make(binio.Writer, headerSize, headerSize+12*len(m.Vertices)+(32+2*nodeSize)*len(m.Faces)+40*m.Walkable)
	var l layout
	stored.writeGeometry(&w, &l)
	kind := kindObject
	if !m.Object {
		kind = kindRoom
		stored.writeTree(&w, &l)
		stored.writeFloor(&w, &l)
	}

	header := w[:0]
	header.Text(signature)
	header.Int(kind)
	for _, p := range m.points() {
		header.Vec3(geom.To32(*p))
	}
	for _, field := range l.fields() {
		header.Int(*field)
	}
	return w
}

func (m *Mesh) writeGeometry(w *binio.Writer, l *layout) {
	l.vertices = table{len(m.Vertices), len(*w)}
	for _, v := range m.Vertices {
		w.Vec3(geom.To32(v))
	}
	l.faces = table{len(m.Faces), len(*w)}
	for i := range m.Faces {
		for _, v := range m.Faces[i].Vertices {
			w.Int(v)
		}
	}
	l.materials = len(*w)
	for i := range m.Faces {
		w.U32(uint32(m.Faces[i].Material))
	}
	l.normals = len(*w)
	distances := make([]float32, len(m.Faces))
	for i := range m.Faces {
		t := m.Triangle(i)
		normal := t.Normal()
		if normal == (geom.Vec3{}) {
			normal[2] = 1 // a face without area still needs a plane
		}
		w.Vec3(geom.To32(normal))
		distances[i] = float32(-normal.Dot(t[0]))
	}
	l.distances = len(*w)
	for _, d := range distances {
		w.F32(d)
	}
}

func (m *Mesh) writeTree(w *binio.Writer, l *layout) {
	boxes := make([]geom.Box, len(m.Faces))
	for i := range boxes {
		boxes[i] = m.Triangle(i).Box().Grown(leafMargin)
	}
	tree := bvh.New(boxes)
	l.tree = table{len(tree), len(*w)}
	for i := range tree {
		node, plane := &tree[i], 0
		if node.Item < 0 {
			plane = 1 << node.Axis
		}
		w.Vec3(geom.To32(node.Box.Min))
		w.Vec3(geom.To32(node.Box.Max))
		for _, field := range [...]int{int(node.Item), nodeConstant, plane, int(node.Left), int(node.Right)} {
			w.Int(field)
		}
	}
}

func (m *Mesh) writeFloor(w *binio.Writer, l *layout) {
	adjacency := m.Adjacency()
	l.adjacency = table{m.Walkable, len(*w)}
	for _, edge := range adjacency {
		w.Int(edge)
	}
	loops := Loops(adjacency)
	l.perimeter.offset = len(*w)
	for _, loop := range loops {
		for _, edge := range loop {
			w.Int(edge)
			w.Int(m.Link(edge))
		}
	}
	l.loops = table{len(loops), len(*w)}
	for _, loop := range loops {
		l.perimeter.count += len(loop)
		w.Int(l.perimeter.count)
	}
}

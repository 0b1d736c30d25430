package bwm

import (
	"fmt"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/bvh"
)

// Decode reads a WOK, DWK or PWK. It does not depend on the tables that can be
// derived, so it reads files whose tree, normals or loops are wrong; [Verify]
// tells whether they are. It tidies what other tools leave: it sorts floors
// before walls, welds the vertices of faces that are listed as neighbours, and
// keeps only one of two equal floor faces.
func Decode(data []byte) (*Mesh, error) {
	m, l, err := decodeAsStored(data)
	if err != nil {
		return nil, err
	}
	m.weldNeighbours(binio.NewReader("walkmesh", data), l)
	if m.wallsComeFirst() {
		m.putFloorFirst()
	}
	m.mergeTwins()
	if m.isTangled() {
		return nil, fmt.Errorf("the walkmesh is too tangled: more pairs of its floor's faces lie against each other than the limit of %d", MaxNearPairs)
	}
	return m, nil
}

// isTangled reports whether the floor is past [MaxNearPairs].
func (m *Mesh) isTangled() bool {
	if m.Walkable*m.Walkable/2 <= MaxNearPairs {
		return false
	}
	boxes := make([]geom.Box, m.Walkable)
	for i := range boxes {
		t := m.Triangle(i)
		boxes[i] = geom.BoxOf(t[:]...)
	}
	tree, met := bvh.New(boxes), 0
	for _, box := range boxes {
		for range tree.Touching(box) {
			met++
		}
		if met/2 > MaxNearPairs {
			return true
		}
	}
	return false
}

// decodeAsStored reads the mesh with its faces in the file's order.
func decodeAsStored(data []byte) (*Mesh, *layout, error) {
	r, m := binio.NewReader("walkmesh", data), &Mesh{}
	l := m.readHeader(r)
	m.Vertices = make([]geom.Vec3, l.vertices.seek(r, "vertices", 12))
	for i := range m.Vertices {
		m.Vertices[i] = readPoint(r)
	}
	m.readFaces(r, l)
	m.readLinks(r, l)
	return m, l, r.Err()
}

func (m *Mesh) readHeader(r *binio.Reader) *layout {
	r.Signature(signature)
	kind := r.U32()
	if kind != kindRoom && kind != kindObject {
		r.Failf("its type is %d, neither that of a room nor that of an object", kind)
	}
	m.Object = kind == kindObject
	for _, p := range m.points() {
		// Some tools leave junk in the fields that they do not use.
		if v := geom.From32(r.Vec3()); geom.InReach(v) {
			*p = v
		}
	}
	l := &layout{}
	for _, field := range l.fields() {
		*field = r.Int()
	}
	if l.faces.count > MaxFaces || l.vertices.count > 3*MaxFaces {
		r.Failf("it has %d faces and %d vertices; the limits are %d and %d",
			l.faces.count, l.vertices.count, MaxFaces, 3*MaxFaces)
	}
	if l.adjacency.count > l.faces.count {
		r.Failf("it calls %d of its %d faces walkable", l.adjacency.count, l.faces.count)
	}
	m.Walkable = l.adjacency.count
	return l
}

// points lists the header's points in the file's order.
func (m *Mesh) points() []*geom.Vec3 {
	return []*geom.Vec3{&m.Use[0], &m.Use[1], &m.AbsoluteUse[0], &m.AbsoluteUse[1], &m.Position}
}

func readPoint(r *binio.Reader) geom.Vec3 {
	v := geom.From32(r.Vec3())
	if !geom.InReach(v) {
		r.Failf("a vertex lies at %g, which is not within %d m of the origin", v, geom.Reach)
	}
	return v
}

func (m *Mesh) readFaces(r *binio.Reader, l *layout) {
	m.Faces = make([]Face, l.faces.seek(r, "faces", 12))
	for i := range m.Faces {
		m.Faces[i] = NewFace(r.Int(), r.Int(), r.Int(), Undefined)
		for _, v := range m.Faces[i].Vertices {
			if v < 0 || v >= len(m.Vertices) {
				r.Failf("face %d names vertex %d of %d", i, v, len(m.Vertices))
			}
		}
	}
	for i := range r.Table("materials", l.materials, len(m.Faces), 4) {
		m.Faces[i].Material = Material(r.U32())
	}
}

func (m *Mesh) readLinks(r *binio.Reader, l *layout) {
	for range l.perimeter.seek(r, "perimeter edges", 8) {
		edge, link := int(r.I32()), int(r.I32())
		switch {
		case link < 0:
		case edge < 0 || edge >= 3*len(m.Faces):
			r.Failf("a link to room %d lies on edge %d of %d", link, edge, 3*len(m.Faces))
		default:
			m.SetLink(edge, link)
		}
	}
}

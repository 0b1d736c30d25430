// Package bwm reads and writes walkmeshes: the WOK of a room, the DWK of a door
// and the PWK of a placeable. Both games use one format.
//
// A [Mesh] holds only what a file says and geometry cannot: vertices, faces,
// materials and links. Normals, adjacency, perimeter and tree are derived anew
// by [Mesh.Encode], so they cannot fall out of step with an edit.
//
// Edge 3*f+k runs from vertex k of face f to its next vertex.
package bwm

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// NoLink is the link of an edge that leads to no other room.
const NoLink = -1

// A Mesh is a walkmesh. The zero value is that of a room without a floor.
type Mesh struct {
	// Object marks a DWK or PWK, which has no links and no tree.
	Object bool
	// Vertices of a room are in world space; no position is added to them.
	Vertices []geom.Vec3
	// Faces lists the floor first, then walls and obstacles.
	Faces []Face
	// Walkable is the number of faces that are floor.
	Walkable int
	// Position is an offset for an object. For a room it only repeats where the
	// model's collision node is.
	Position geom.Vec3
	// Use holds the two places where a creature stands to use an object, and
	// AbsoluteUse the same with Position added. Zero means none.
	Use, AbsoluteUse [2]geom.Vec3
}

// A Face is a triangle, counter-clockwise as seen from above.
type Face struct {
	Vertices [3]int
	Material Material
	// Links holds each edge's transition: the layout row of the room behind
	// it, or [NoLink]. It counts only on the perimeter.
	Links [3]int
}

// NewFace returns a face without links.
func NewFace(a, b, c int, material Material) Face {
	return Face{[3]int{a, b, c}, material, [3]int{NoLink, NoLink, NoLink}}
}

// Clone returns a copy that shares nothing with m.
func (m *Mesh) Clone() *Mesh {
	clone := *m
	clone.Vertices, clone.Faces = slices.Clone(m.Vertices), slices.Clone(m.Faces)
	return &clone
}

// Placed returns a copy that is mirrored, turned and moved. Faces and vertices
// keep their numbers; for edges see [PlacedRun].
func (m *Mesh) Placed(p geom.Placement) *Mesh {
	placed, frame := m.Clone(), p.Frame()
	for i, v := range m.Vertices {
		placed.Vertices[i] = frame.Point(v)
	}
	placed.Position = frame.Direction(m.Position)
	for _, use := range []*geom.Vec3{&placed.Use[0], &placed.Use[1], &placed.AbsoluteUse[0], &placed.AbsoluteUse[1]} {
		if *use != (geom.Vec3{}) {
			*use = frame.Point(*use)
		}
	}
	if p.Mirrored() {
		placed.TurnOver()
	}
	return placed
}

// TurnOver reverses the winding of every face. Links stay on their edges.
func (m *Mesh) TurnOver() {
	for i := range m.Faces {
		f := &m.Faces[i]
		f.Vertices[1], f.Vertices[2] = f.Vertices[2], f.Vertices[1]
		f.Links[0], f.Links[2] = f.Links[2], f.Links[0]
	}
}

// PlacedRun returns what a row of edges becomes after [Mesh.Placed], again head to tail.
// Mirroring rewinds each face, which renumbers its edges.
func PlacedRun(edges []int, p geom.Placement) []int {
	placed := slices.Clone(edges)
	if p.Mirrored() {
		for i, edge := range edges {
			placed[len(edges)-1-i] = edge + 2 - 2*(edge%3)
		}
	}
	return placed
}

// Box returns the smallest box around all vertices.
func (m *Mesh) Box() geom.Box { return geom.BoxOf(m.Vertices...) }

// Triangle returns the corners of a face.
func (m *Mesh) Triangle(face int) geom.Triangle {
	v := &m.Faces[face].Vertices
	return geom.Triangle{m.Vertices[v[0]], m.Vertices[v[1]], m.Vertices[v[2]]}
}

// Ends returns the vertices that an edge runs from and to.
func (m *Mesh) Ends(edge int) (from, to int) {
	v := &m.Faces[edge/3].Vertices
	return v[edge%3], v[(edge+1)%3]
}

// Edge returns where an edge lies. Its face is on its left.
func (m *Mesh) Edge(edge int) geom.Segment {
	from, to := m.Ends(edge)
	return geom.Segment{A: m.Vertices[from], B: m.Vertices[to]}
}

// Link returns the transition of an edge.
func (m *Mesh) Link(edge int) int { return m.Faces[edge/3].Links[edge%3] }

// SetLink sets the transition of an edge.
func (m *Mesh) SetLink(edge, to int) { m.Faces[edge/3].Links[edge%3] = to }

// ClearLinks makes a wall of every edge that has a transition.
func (m *Mesh) ClearLinks() {
	for i := range m.Faces {
		m.Faces[i].Links = [3]int{NoLink, NoLink, NoLink}
	}
}

// AddFloor adds a walkable face and returns its number. The floor's faces and
// edges keep theirs.
func (m *Mesh) AddFloor(face Face) int {
	m.Faces = slices.Insert(m.Faces, m.Walkable, face)
	m.Walkable++
	return m.Walkable - 1
}

// AddWall adds an unwalkable face. Its corners become the vertices that are there already, if any.
func (m *Mesh) AddWall(t geom.Triangle) {
	m.Faces = append(m.Faces, NewFace(m.vertexAt(t[0]), m.vertexAt(t[1]), m.vertexAt(t[2]), NonWalk))
}

func (m *Mesh) vertexAt(p geom.Vec3) int {
	if v := slices.Index(m.Vertices, p); v >= 0 {
		return v
	}
	return m.AddVertex(p)
}

// AddVertex adds a vertex and returns its number.
func (m *Mesh) AddVertex(v geom.Vec3) int {
	m.Vertices = append(m.Vertices, v)
	return len(m.Vertices) - 1
}

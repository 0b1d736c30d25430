package bwm

import "github.com/kotorkit/kotorkit/geom"

// weldDistance is how near two corners must be to become one vertex. It is
// above the rounding error of 32-bit coordinates in the largest areas.
const weldDistance = 0.0005

// New returns a room's walkmesh with one material for each triangle. Corners
// at one place become one vertex, and walkable faces come first. For a door or
// a placeable, set [Mesh.Object] on the result.
func New(triangles []geom.Triangle, materials []Material) *Mesh {
	m := &Mesh{Faces: make([]Face, len(triangles))}
	cells := map[[3]int32]int{}
	for i, t := range triangles {
		m.Faces[i] = NewFace(m.weld(cells, t[0]), m.weld(cells, t[1]), m.weld(cells, t[2]), materials[i])
	}
	m.putFloorFirst()
	return m
}

// weld returns the vertex at p, which it adds if there is none. cells is a grid
// of the vertices so far; a match can lie in any cell that p is near.
func (m *Mesh) weld(cells map[[3]int32]int, p geom.Vec3) int {
	cell := func(v geom.Vec3) (c [3]int32) {
		for k := range c {
			c[k] = int32((v[k] + geom.Reach) / (2 * weldDistance))
		}
		return c
	}
	own := cell(p)
	if v, ok := cells[own]; ok {
		return v
	}
	near := geom.BoxOf(p).Grown(weldDistance)
	ends := [2][3]int32{cell(near.Min), cell(near.Max)}
	for corner := range 8 {
		v, ok := cells[[3]int32{ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2]}]
		if ok && near.Contains(m.Vertices[v]) {
			return v
		}
	}
	cells[own] = m.AddVertex(p)
	return cells[own]
}

// putFloorFirst sorts the faces by their materials, and counts the floor.
func (m *Mesh) putFloorFirst() {
	var walls []Face
	floor := m.Faces[:0]
	for _, f := range m.Faces {
		if f.Material.Walkable() {
			floor = append(floor, f)
		} else {
			walls = append(walls, f)
		}
	}
	m.Walkable = len(floor)
	copy(m.Faces[m.Walkable:], walls)
}

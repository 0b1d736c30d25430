package mdl

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// A LightmapChange gives a mesh another lightmap.
type LightmapChange struct {
	Mesh     *Mesh // of the model; a plain or a dangly one
	Lightmap string
	// UVs has the place on it of each corner, three for each face. If it is nil,
	// only the name changes.
	UVs []geom.Vec2
}

// WithLightmaps returns the model after the changes. Faces keep their numbers.
// A vertex whose corners get different UVs is split, and all else keeps its bytes.
func (m *Model) WithLightmaps(changes []LightmapChange) (*Model, error) {
	if m.mdx == nil {
		return nil, errors.New("lightmaps cannot be changed without the MDX")
	}
	var list splices
	unwrapped := map[*Mesh]*unwrapping{}
	for _, c := range changes {
		if err := checkName(c.Lightmap, nameSize); err != nil {
			return nil, err
		}
		if c.UVs == nil {
			continue
		}
		u, err := unwrap(c)
		if err != nil {
			return nil, fmt.Errorf("mesh %q of model %s: %w", c.Mesh.Node.Name, m.Name, err)
		}
		unwrapped[c.Mesh] = u
		u.spliceTables(m, &list)
	}
	if err := list.settle(); err != nil {
		return nil, err
	}
	w := &writer{body: list.apply(nil, m)[prefixSize:], mdx: make(block, 0, len(m.mdx))}
	for mesh := range m.Meshes() {
		at := list.moved(mesh.at)
		if mesh.rows != nil {
			w.body.setInt(at+meshRows+k2Extra(m.Game), len(w.mdx))
		}
		if u := unwrapped[mesh]; u != nil {
			u.write(w, at, list.moved(mesh.end))
		} else if mesh.rows != nil { // with the row that ends it
			w.mdx = append(w.mdx, m.mdx[mesh.rowsAt:min(len(m.mdx), mesh.rowsAt+len(mesh.rows)+mesh.rowSize)]...)
		}
		w.mdx = append(w.mdx, make([]byte, -len(w.mdx)&15)...)
	}
	for _, c := range changes {
		w.body.setName(list.moved(c.Mesh.at)+meshLightmap, nameSize, c.Lightmap)
		w.body.setFlag(list.moved(c.Mesh.at)+meshLightmapped, true)
	}
	w.body.setInt(modelMDXSize, len(w.mdx))
	return decode(w.files())
}

// An unwrapping is the vertices of a mesh with new lightmap UVs.
type unwrapping struct {
	mesh     *Mesh
	vertices []unwrappedVertex
	corners  []int // the vertex of each
}

type unwrappedVertex struct {
	source int
	uv     geom.Vec2
}

func unwrap(c LightmapChange) (*unwrapping, error) {
	if kind := c.Mesh.Node.Kind; kind != KindMesh && kind != KindDangly || c.Mesh.rows == nil || len(c.UVs) != 3*c.Mesh.FaceCount {
		return nil, errors.New("it cannot have a lightmap, or the UVs are not its own")
	}
	u := &unwrapping{mesh: c.Mesh, corners: make([]int, len(c.UVs)), vertices: make([]unwrappedVertex, 0, c.Mesh.VertexCount)}
	// Most vertices are not split, and need no place in the map.
	first, split := slices.Repeat([]int{-1}, c.Mesh.VertexCount), map[unwrappedVertex]int{}
	for i, uv := range c.UVs {
		var corners [3]int
		corners[0], corners[1], corners[2] = c.Mesh.Corners(i / 3)
		v := unwrappedVertex{corners[i%3], uv}
		number, known := first[v.source], first[v.source] >= 0
		if !known {
			first[v.source] = len(u.vertices)
		} else if u.vertices[number] != v {
			if number, known = split[v]; !known {
				split[v] = len(u.vertices)
			}
		}
		if !known {
			number, u.vertices = len(u.vertices), append(u.vertices, v)
		}
		u.corners[i] = number
	}
	if len(u.vertices) > MaxVertices {
		return nil, fmt.Errorf("it would have more than %d vertices", MaxVertices)
	}
	return u, nil
}

// spliceTables replaces the MDL's tables that have a record for each vertex.
func (u *unwrapping) spliceTables(m *Model, list *splices) {
	replace := func(pointer, size int) {
		at := m.body.int(pointer)
		if !isSet(at) || at+size*u.mesh.VertexCount > len(m.body) {
			return
		}
		records := make([]byte, 0, size*len(u.vertices))
		for _, v := range u.vertices {
			records = append(records, m.body[at+size*v.source:][:size]...)
		}
		list.add(at, size*u.mesh.VertexCount, records)
	}
	replace(u.mesh.at+meshPositions+k2Extra(m.Game), vectorSize)
	if u.mesh.Node.Kind == KindDangly {
		replace(u.mesh.end, 4) // the weights
		replace(u.mesh.end+danglyPositions, vectorSize)
	}
}

// write appends the mesh's rows, and corrects its faces and its headers, which lie from at to end.
func (u *unwrapping) write(w *writer, at, end int) {
	m, b := u.mesh, w.body
	size, column := m.rowSize, m.columns[columnLightmapUV]
	if column < 0 {
		// Tangents come after the UVs in every real row.
		if column = size; m.has(columnUV) {
			column = m.columns[columnUV] + columnSizes[columnUV]
		}
		for other, place := range m.columns {
			if place >= column {
				b.setInt(at+meshColumns+4*other, place+columnSizes[columnLightmapUV])
			}
		}
		size += columnSizes[columnLightmapUV]
		b.setInt(at+meshColumns+4*columnLightmapUV, column)
		b.setU32(at+meshRowFlags, b.u32(at+meshRowFlags)|columnFlags[columnLightmapUV])
		b.setInt(at+meshRowSize, size)
		b.setU16(at+meshTextureCount, 2)
	}
	first := len(w.mdx)
	w.mdx = slices.Grow(w.mdx, size*(len(u.vertices)+1))[:first+size*(len(u.vertices)+1)]
	for i, v := range u.vertices {
		old, row := m.rows[v.source*m.rowSize:][:m.rowSize], w.mdx[first+i*size:][:size]
		copy(row, old[:column])
		copy(row[column+size-m.rowSize:], old[column:])
		row.setFloat(column, v.uv[0])
		row.setFloat(column+4, v.uv[1])
	}
	w.mdx.setVector(len(w.mdx)-size, geom.Vec3{1e7, 1e7, 1e7})

	b.setU16(at+meshVertexCount, len(u.vertices))
	if m.Node.Kind == KindDangly {
		b.setInt(end+4, len(u.vertices))
		b.setInt(end+8, len(u.vertices))
	}
	for i, vertex := range u.corners {
		b.setU16(b.int(at+meshFaces)+i/3*faceSize+faceVertices+i%3*2, vertex)
		if m.indices.count == len(u.corners) {
			b.setU16(b.int(b.int(at+meshIndexLists))+2*i, vertex)
		}
	}
}

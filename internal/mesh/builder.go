// Package mesh makes models and walkmeshes of polygons, and cuts them. It knows
// nothing of rooms, kits or maps.
package mesh

import (
	"fmt"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
)

// A Material is what the faces of one mesh share.
type Material struct {
	Texture, Lightmap string    // either may be empty
	Glow              geom.Vec3 // self-illumination
	Transparency      float64   // 0 is opaque
}

// A Builder collects polygons into one mesh for each material. The zero value is empty.
type Builder struct {
	meshes []mdl.MeshSpec
	index  map[Material]int
}

// Add adds a flat, convex polygon. One without area is left out.
func (b *Builder) Add(material Material, polygon Polygon) {
	if polygon.Area() < minArea {
		return
	}
	i, known := b.index[material]
	if !known {
		if b.index == nil {
			b.index = map[Material]int{}
		}
		i, b.index[material] = len(b.meshes), len(b.meshes)
		b.meshes = append(b.meshes, mdl.MeshSpec{
			Texture: material.Texture, Lightmap: material.Lightmap, Glow: material.Glow, Transparency: material.Transparency,
		})
	}
	b.meshes[i].AddPolygon(polygon...)
}

// Meshes returns what was added, within the limits of the format.
func (b *Builder) Meshes() []mdl.MeshSpec {
	var meshes []mdl.MeshSpec
	for _, m := range b.meshes {
		meshes = append(meshes, Fit(m)...)
	}
	return meshes
}

// maxFaces is how many faces fit a mesh even if they share no vertex.
const maxFaces = mdl.MaxVertices / 3

// Fit returns m as meshes that are within the limits of the format. Equal
// vertices become one, and unused ones go.
func Fit(m mdl.MeshSpec) []mdl.MeshSpec {
	var parts []mdl.MeshSpec
	for first := 0; first < len(m.Faces); first += maxFaces {
		part := m
		part.Vertices, part.Faces = nil, nil
		if first > 0 && m.Name != "" {
			part.Name = fmt.Sprintf("%s_%d", m.Name, len(parts)+1)
		}
		byValue, byNumber := map[mdl.Vertex]int{}, map[int]int{}
		for _, face := range m.Faces[first:min(first+maxFaces, len(m.Faces))] {
			for k, old := range face.Vertices {
				vertex := m.Vertices[old]
				number, known := byNumber[old]
				// A vertex without a normal gets that of its faces, so joining two would smooth an edge.
				if !known && vertex.Normal != (geom.Vec3{}) {
					number, known = byValue[vertex]
				}
				if !known {
					number, part.Vertices = len(part.Vertices), append(part.Vertices, vertex)
				}
				face.Vertices[k], byValue[vertex], byNumber[old] = number, number, number
			}
			part.Faces = append(part.Faces, face)
		}
		parts = append(parts, part)
	}
	return parts
}

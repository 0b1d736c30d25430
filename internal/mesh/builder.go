// Package mesh makes models and walkmeshes of polygons, and cuts them. It knows
// nothing of rooms, kits or maps.
package mesh

import (
	"fmt"
	"math"
	"slices"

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
		part.Faces = slices.Clone(m.Faces[first:min(first+maxFaces, len(m.Faces))])
		part.Vertices = weld(m.Vertices, part.Faces)
		if first > 0 && m.Name != "" {
			part.Name = fmt.Sprintf("%s_%d", m.Name, len(parts)+1)
		}
		parts = append(parts, part)
	}
	return parts
}

// weld returns the distinct vertices of some faces, which it numbers anew.
func weld(vertices []mdl.Vertex, faces []mdl.Face) []mdl.Vertex {
	most := min(len(vertices), 3*len(faces))
	kept := make([]mdl.Vertex, 0, most)
	// Numbers count from 1 here. The vertices at one place form a list, as a whole one is slow to hash.
	numbers, before := make([]int32, len(vertices)), make([]int32, 1, 1+most)
	lastAt := make(map[uint64]int32, most)
	for i := range faces {
		for k, old := range faces[i].Vertices {
			if vertex := &vertices[old]; numbers[old] == 0 {
				p := vertex.Position
				place := math.Float64bits(p[0] + math.Pi*p[1] + math.E*p[2] + 1)
				last := lastAt[place]
				number := last
				// A vertex without a normal gets that of its faces, so joining two would smooth an edge.
				if vertex.Normal == (geom.Vec3{}) {
					number = 0
				}
				for number != 0 && kept[number-1] != *vertex {
					number = before[number]
				}
				if number == 0 {
					kept, before = append(kept, *vertex), append(before, last)
					number = int32(len(kept))
					lastAt[place] = number
				}
				numbers[old] = number
			}
			faces[i].Vertices[k] = int(numbers[old] - 1)
		}
	}
	return kept
}

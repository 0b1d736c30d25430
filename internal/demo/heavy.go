package demo

import (
	"context"
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/demo/rooms"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/res"
)

// What makes a room as heavy as the mean of the published kits: about 650 kB of
// MDL and MDX, in some 60 meshes.
const (
	heavyFaces        = 3400
	heavyFacesPerMesh = 60
	heavyLightmaps    = 5
	heavyLightmapSide = 64
)

func heavyLightmap(i int) string { return fmt.Sprintf("lm%d", i) }

// heavyRoom builds a design with the same shape, but many more triangles.
func heavyRoom(ctx context.Context, game res.Game, design *rooms.Design) (*rooms.Room, error) {
	room, err := design.Build(ctx, game, "heavy", heavyLightmap(0))
	if err != nil {
		return nil, err
	}
	faces := 0
	for mesh := range room.Model.Meshes() {
		faces += mesh.FaceCount
	}
	spec := mdl.Spec{Name: "heavy", Game: game, Collision: room.Walkmesh}
	for mesh := range room.Model.Meshes() {
		if !mesh.Drawn {
			continue
		}
		for part := range slices.Chunk(split(mesh, mesh.FaceCount*heavyFaces/faces), heavyFacesPerMesh) {
			heavy := mdl.MeshSpec{Texture: mesh.Texture, Lightmap: heavyLightmap(len(spec.Meshes) % heavyLightmaps)}
			for _, corners := range part {
				heavy.AddPolygon(corners[:]...)
			}
			spec.Meshes = append(spec.Meshes, heavy)
		}
	}
	room.Lightmap = room.Lightmap.Reduced(heavyLightmapSide)
	room.Model, err = mdl.New(spec)
	return room, err
}

// split returns a mesh's triangles, halved in turn until there are count.
func split(mesh *mdl.Mesh, count int) [][3]mdl.Vertex {
	triangles := make([][3]mdl.Vertex, mesh.FaceCount)
	for i := range triangles {
		for k, v := range mesh.Face(i).Vertices {
			triangles[i][k] = mdl.Vertex{Position: mesh.Point(v), UV: mesh.UV(v), LightmapUV: mesh.LightmapUV(v)}
		}
	}
	for len(triangles) < count {
		a, b, c := triangles[0][0], triangles[0][1], triangles[0][2]
		middle := mdl.Vertex{
			Position:   geom.Lerp(a.Position, b.Position, 0.5),
			UV:         a.UV.Add(b.UV).Mul(0.5),
			LightmapUV: a.LightmapUV.Add(b.LightmapUV).Mul(0.5),
		}
		triangles = append(triangles[1:], [3]mdl.Vertex{c, a, middle}, [3]mdl.Vertex{b, c, middle})
	}
	return triangles
}

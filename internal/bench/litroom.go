package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A litRoom is a real room as a scene that both bakers can take exactly: flat
// faces, lamps without a range, and the room's own lightmap UVs, with its
// lightmaps side by side in one image.
type litRoom struct {
	bake.Atlas
	Others  []*bake.Mesh // without a lightmap, or with UVs that overlap
	Lamps   []bake.Lamp
	Bounces int
}

func loadLitRoom(ctx context.Context, name string) (*litRoom, error) {
	kitID, id, _ := strings.Cut(name, "/")
	k, err := kit.Load(ctx, filepath.Join(os.Getenv("KOTORKIT_CORPUS"), "kits", kitID+".json"))
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(k.Components, func(c *kit.Component) bool { return c.ID == id })
	if i < 0 {
		return nil, errors.New("the kit has no such component")
	}
	model, err := k.Components[i].Model.Load()
	if err != nil {
		return nil, err
	}
	room := &litRoom{Bounces: 2, Lamps: []bake.Lamp{}}
	var atlases []*bake.Atlas
	byName := map[string]*bake.Atlas{}
	for source := range model.Meshes() {
		look := lookOf(k.Sources(), source.Texture, 64)
		if !source.Drawn || source.FaceCount == 0 || look.Blend == texture.Additive {
			continue
		}
		mesh := flatMesh(source)
		mesh.Material = bake.Material{Texture: look.Image, Diffuse: geom.Vec3{1, 1, 1}, Glow: source.Glow.Mul(4)}
		if lightmap := lookOf(k.Sources(), source.Lightmap, 0).Image; lightmap == nil {
			room.Others = append(room.Others, mesh)
		} else if atlas := byName[source.Lightmap]; atlas != nil {
			atlas.Meshes = append(atlas.Meshes, mesh)
		} else {
			byName[source.Lightmap] = &bake.Atlas{Width: lightmap.Width, Height: lightmap.Height, Meshes: []*bake.Mesh{mesh}}
			atlases = append(atlases, byName[source.Lightmap])
		}
	}
	room.join(atlases)
	for _, node := range model.Nodes {
		if l := node.Light; l != nil && l.Color.Len()*l.Radius*l.Multiplier > 0 {
			color := bake.Linear(l.Color).Mul(l.Multiplier * l.Radius * l.Radius / 32)
			room.Lamps = append(room.Lamps, bake.Lamp{Position: node.Transform.Origin, Color: color, Size: 0.1})
		}
	}
	return room, nil
}

// lookOf returns the zero look for a texture that the kit lacks.
func lookOf(src res.Source, name string, maxSide int) (look texture.Look) {
	if t, ok := texture.Find(src, name); ok {
		look, _ = t.Look(maxSide)
	}
	return look
}

func flatMesh(source *mdl.Mesh) *bake.Mesh {
	mesh := &bake.Mesh{}
	for i := range source.VertexCount {
		mesh.Vertices = append(mesh.Vertices, mdl.Vertex{Position: source.Point(i), UV: source.UV(i), LightmapUV: source.LightmapUV(i)})
	}
	for i := range source.FaceCount {
		mesh.Faces = append(mesh.Faces, source.Face(i))
	}
	return mesh
}

// join lays the lightmaps out in columns as high as the highest.
func (r *litRoom) join(atlases []*bake.Atlas) {
	slices.SortStableFunc(atlases, func(a, b *bake.Atlas) int { return cmp.Compare(b.Height, a.Height) })
	corners, x, y := make([]geom.Vec2, len(atlases)), 0, 0
	for i, a := range atlases {
		if r.Height = max(r.Height, a.Height); y+a.Height > r.Height {
			x, y = r.Width, 0
		}
		corners[i], y, r.Width = geom.Vec2{float64(x), float64(y)}, y+a.Height, max(r.Width, x+a.Width)
	}
	for i, a := range atlases {
		for k, overlaps := range a.Overlapping() {
			mesh := a.Meshes[k]
			if overlaps {
				r.Others = append(r.Others, mesh)
				continue
			}
			for v := range mesh.Vertices {
				uv := &mesh.Vertices[v].LightmapUV
				uv[0] = (corners[i][0] + uv[0]*float64(a.Width)) / float64(r.Width)
				uv[1] = (corners[i][1] + uv[1]*float64(a.Height)) / float64(r.Height)
			}
			r.Meshes = append(r.Meshes, mesh)
		}
	}
}

func (r *litRoom) triangles() (n int) {
	for _, mesh := range slices.Concat(r.Meshes, r.Others) {
		n += len(mesh.Faces)
	}
	return n
}

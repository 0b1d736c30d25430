package lighting

import (
	"math/bits"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// tiled lights a piece without unwrapping it: the faces at each doorway share one
// [tile]. Every build does this for nearly every room, so it must cost little
// more than making the piece did.
func (j *job) tiled() (lightmaps, error) {
	model, err := j.row.Model.Load()
	if err != nil {
		return lightmaps{}, err
	}
	shape, err := scene.ShapeOf(j.row.Model)
	if err != nil {
		return lightmaps{}, err
	}
	meshes := slices.DeleteFunc(ownMeshes(model, shape), func(m *scene.Mesh) bool { return m.Lightmap == "" && glows(m) })
	if len(meshes) == 0 {
		return lightmaps{surfaces: &surfaces{model: model}}, nil
	}
	owner := j.parts[slices.IndexFunc(j.parts, func(p part) bool { return p.Room == j.owner })]
	room, tint := untinted(owner.Model)
	toRoom, boxes := owner.placement.Inverse().Frame(), clusters(meshes)
	faces, triangles, tileOf := make([][]scene.Face, len(boxes)), make([][]geom.Triangle, len(boxes)), []int(nil)
	for f := range facesOf(meshes) {
		i := slices.IndexFunc(boxes, func(b geom.Box) bool { return b.Contains(f.Triangle[0]) })
		for k := range f.Triangle {
			toRoom.Place(&f.Triangle[k])
		}
		t := f.Triangle
		if owner.placement.Mirrored() {
			t[1], t[2] = t[2], t[1]
		}
		faces[i], triangles[i], tileOf = append(faces[i], f), append(triangles[i], t), append(tileOf, i)
	}

	tiles := make([]*tile, len(boxes))
	image := bitmap.New(tileSide<<bits.Len(uint(len(tiles)-1)), tileSide)
	for i := range image.Width / tileSide {
		if i < len(tiles) {
			tiles[i] = tileAt(room, triangles[i])
			tiles[i].paint(image, i*tileSide, tint, j.flatLight(faces[i][tiles[i].largest]))
		} else { // a texel with no alpha would be taken for a hole
			image.Paste(i*tileSide, 0, image.Crop(0, 0, tileSide, tileSide))
		}
	}
	var changes []mdl.LightmapChange
	for _, mesh := range meshes {
		uvs := make([]geom.Vec2, 0, 3*mesh.FaceCount())
		for _, i := range tileOf[:mesh.FaceCount()] {
			for _, corner := range faces[i][0].Triangle {
				x, y := tiles[i].texel(corner)
				uvs = append(uvs, geom.Vec2{geom.Round((float64(i*tileSide)+x+0.5)/float64(image.Width), 5), geom.Round((y+0.5)/tileSide, 5)})
			}
			faces[i] = faces[i][1:]
		}
		tileOf = tileOf[mesh.FaceCount():]
		changes = append(changes, mdl.LightmapChange{Mesh: mesh.Source(), Lightmap: j.lightmapName, UVs: uvs})
	}
	model, err = model.WithLightmaps(changes)
	return lightmaps{&surfaces{model: model, atlases: []atlas{{name: j.lightmapName}}}, []*bitmap.Image{image}, Best}, err
}

// flatLight returns the one light that a generated face was given, or else the ambient light.
func (j *job) flatLight(f scene.Face) geom.Vec3 {
	if lightmap := texturesOf(j.row.Model.Source).get(f.Mesh.Lightmap); isFlat(f.Mesh) && lightmap.whole() != nil {
		return bake.Sample(lightmap.whole(), f.Mesh.LightmapUV(f.Corners[0]))
	}
	return j.ambient
}

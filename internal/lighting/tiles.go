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

// tileSide is in texels.
const tileSide = 8

// A tile is a square of the lightmap for the faces at one doorway. They are all
// projected onto the plane of the largest, so a sleeve has the light of its rim.
type tile struct {
	box       geom.Box
	largest   scene.Face
	area      float64
	right, up geom.Vec3
	extent    geom.Box // along right and up
}

// tiled lights a piece without unwrapping it. Every build does this for nearly
// every room, so it must cost little more than making the piece did.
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
	boxes := clusters(meshes)
	tiles := make([]tile, len(boxes))
	tileOf := func(f *scene.Face) int {
		return slices.IndexFunc(boxes, func(b geom.Box) bool { return b.Contains(f.Triangle[0]) })
	}
	for f := range facesOf(meshes) {
		if t, area := &tiles[tileOf(&f)], f.Triangle.Area(); area >= t.area {
			t.largest, t.area = f, area
		}
	}
	for i := range tiles {
		t := &tiles[i]
		normal := t.largest.Triangle.Normal()
		if t.right = geom.Unit(geom.Vec3{-normal[1], normal[0]}); normal[2]*normal[2] > 0.9 {
			t.right = geom.Vec3{1}
		}
		t.box, t.up, t.extent = boxes[i], normal.Cross(t.right), geom.BoxOf()
	}
	for f := range facesOf(meshes) {
		for t, k := &tiles[tileOf(&f)], 0; k < 3; k++ {
			t.extent.Add(t.flatten(f.Triangle[k]))
		}
	}

	image := bitmap.New(tileSide<<bits.Len(uint(len(tiles)-1)), tileSide)
	for i := range image.Width / tileSide {
		if i < len(tiles) {
			j.paint(&tiles[i], image, i*tileSide)
		} else { // a texel with no alpha would be taken for a hole
			image.Paste(i*tileSide, 0, image.Crop(0, 0, tileSide, tileSide))
		}
	}
	var changes []mdl.LightmapChange
	for _, mesh := range meshes {
		uvs := make([]geom.Vec2, 0, 3*mesh.FaceCount())
		for f := range facesOf([]*scene.Mesh{mesh}) {
			for i, k := tileOf(&f), 0; k < 3; k++ {
				at := tiles[i].texel(f.Triangle[k])
				uvs = append(uvs, geom.Vec2{geom.Round((float64(i*tileSide)+at[0])/float64(image.Width), 5), geom.Round(at[1]/tileSide, 5)})
			}
		}
		changes = append(changes, mdl.LightmapChange{Mesh: mesh.Source(), Lightmap: j.lightmapName, UVs: uvs})
	}
	model, err = model.WithLightmaps(changes)
	return lightmaps{&surfaces{model: model, atlases: []atlas{{name: j.lightmapName}}}, []*bitmap.Image{image}, Best}, err
}

func (t *tile) flatten(p geom.Vec3) geom.Vec3 { return geom.Vec3{p.Dot(t.right), p.Dot(t.up)} }

// texel returns where a point lies in the tile. Its extent runs between the middles of the outer texels.
func (t *tile) texel(p geom.Vec3) geom.Vec2 {
	at, size := t.flatten(p).Sub(t.extent.Min), t.extent.Size()
	return geom.Vec2{0.5 + (tileSide-1)*at[0]/max(size[0], 1e-6), 0.5 + (tileSide-1)*at[1]/max(size[1], 1e-6)}
}

// paint fills the tile that starts at a column of the image.
func (j *job) paint(t *tile, image *bitmap.Image, column int) {
	scratch := scratches.Get().(*scratch)
	defer scratches.Put(scratch)
	beside := regions{{box: t.box.Grown(margin), samples: scratch.samples[:0]}}
	for _, p := range j.parts {
		if p.Room == j.owner {
			beside[0].sample(p, j.ambient)
		}
	}
	scratch.samples = beside[0].samples
	mesh, own, weight := t.largest.Mesh, j.ambient, lastResort
	if lightmap := texturesOf(j.row.Model.Source).get(mesh.Lightmap); isFlat(mesh) && lightmap.whole() != nil {
		own, weight = bake.Sample(lightmap.whole(), mesh.LightmapUV(t.largest.Corners[0])), ownWeight
	}
	normal, step := t.largest.Triangle.Normal(), t.extent.Size().Mul(1.0/(tileSide-1))
	corner := normal.Mul(normal.Dot(t.largest.Triangle[0])).Add(t.right.Mul(t.extent.Min[0])).Add(t.up.Mul(t.extent.Min[1]))
	for y := range tileSide {
		for x := range tileSide {
			color := beside.at(corner.Add(t.right.Mul(float64(x)*step[0])).Add(t.up.Mul(float64(y)*step[1])), normal, own, weight).Mul(255)
			copy(image.Row(y)[4*(column+x):], []byte{byte(color[2] + 0.5), byte(color[1] + 0.5), byte(color[0] + 0.5), 255})
		}
	}
}

package lighting

import (
	"cmp"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
)

// facts are what planning needs to know of a model. Those of one that cannot be
// read are zero; a build reports it.
type facts struct {
	// hasLightmaps is set if a mesh has a lightmap and is not flat.
	hasLightmaps, hasFlat bool
	// shines is set if it has lamps or glowing surfaces.
	shines bool
	lamps  []bake.Lamp
}

var factsOfModel = level.Derive(func(m *level.Model) (f facts, _ error) {
	model, err := m.Load()
	if err != nil {
		return f, err
	}
	shape, err := scene.ShapeOf(m)
	if err != nil {
		return f, err
	}
	f.lamps = nodeLamps(model)
	f.shines = len(f.lamps) > 0
	for _, mesh := range shape.Meshes {
		flat := isFlat(mesh)
		f.hasFlat, f.hasLightmaps = f.hasFlat || flat, f.hasLightmaps || mesh.Lightmap != "" && !flat
		f.shines = f.shines || mesh.Glow != geom.Vec3{}
	}
	return f, nil
})

func factsOf(m *level.Model) facts {
	f, _ := factsOfModel(m)
	return f
}

// isFlat reports whether each face takes its light from one place on the
// lightmap, as generated faces do.
func isFlat(mesh *scene.Mesh) bool {
	if mesh.Lightmap == "" {
		return false
	}
	for i := range mesh.FaceCount() {
		if c := mesh.Corners(i); mesh.LightmapUV(c[0]) != mesh.LightmapUV(c[1]) || mesh.LightmapUV(c[0]) != mesh.LightmapUV(c[2]) {
			return false
		}
	}
	return true
}

// A mode says which meshes of a model get new light.
type mode int

const (
	keep    mode = iota // only flat ones
	add                 // all that have a lightmap, which stays their base
	afresh              // all that have one, or all in a model without any
	replace             // all, and none keeps its UVs: for pieces
)

// The density of what is unwrapped, in texels a metre. Retail rooms have 1 to 6.
const (
	fineDensity   = 3.5
	coarseDensity = 1.5
)

// maxBakedSide bounds the work on a lightmap that someone has enlarged.
const maxBakedSide = 512

// surfaces are the meshes of a model that get new light, by lightmap.
type surfaces struct {
	// model has the new UVs.
	model   *mdl.Model
	shape   func() *scene.Shape // of model
	atlases []atlas
}

type atlas struct {
	bake.Atlas
	name    string
	sources []*scene.Mesh // of each mesh
	// own is the lightmap whose UVs the meshes keep, or nil if they were unwrapped.
	own *bitmap.Image
}

// The surfaces of a room with lightmaps take a while, and serve all its copies.
var (
	addedSurfaces = level.Derive(func(m *level.Model) (*surfaces, error) { return findSurfaces(m, add, fineDensity, "baked") })
	freshSurfaces = level.Derive(func(m *level.Model) (*surfaces, error) { return findSurfaces(m, afresh, fineDensity, "baked") })
)

func (j *job) findSurfaces() (*surfaces, error) {
	switch {
	case j.mode == add:
		return addedSurfaces(j.row.Model)
	case j.mode == afresh:
		return freshSurfaces(j.row.Model)
	case j.fine:
		return findSurfaces(j.row.Model, j.mode, fineDensity, j.lightmapName)
	}
	return findSurfaces(j.row.Model, j.mode, coarseDensity, j.lightmapName)
}

func findSurfaces(m *level.Model, mode mode, density float64, name string) (*surfaces, error) {
	model, err := m.Load()
	if err != nil {
		return nil, err
	}
	shape, err := scene.ShapeOf(m)
	if err != nil {
		return nil, err
	}
	textures := texturesOf(m.Source)
	lightsBare := mode == replace || mode == afresh && !factsOf(m).hasLightmaps
	var atlases []atlas
	unwrapped := atlas{name: name}
	for _, mesh := range ownMeshes(model, shape) {
		switch {
		case mesh.Lightmap == "":
			if lightsBare && !glows(mesh) && textures.get(mesh.Texture).reduced().Blend != texture.Additive {
				unwrapped.add(mesh)
			}
		case mode == replace || isFlat(mesh):
			unwrapped.add(mesh)
		case mode == keep:
		case textures.get(mesh.Lightmap).whole() != nil:
			i := slices.IndexFunc(atlases, func(a atlas) bool { return a.name == mesh.Lightmap })
			if i < 0 {
				image := textures.get(mesh.Lightmap).whole()
				size := bake.Atlas{Width: min(image.Width, maxBakedSide), Height: min(image.Height, maxBakedSide)}
				i, atlases = len(atlases), append(atlases, atlas{Atlas: size, name: mesh.Lightmap, own: image})
			}
			atlases[i].add(mesh)
		case mode == afresh: // its lightmap is the game's, or lost
			unwrapped.add(mesh)
		}
	}
	s := &surfaces{model: model, shape: func() *scene.Shape { return shape }}
	for _, a := range atlases {
		sound := atlas{Atlas: bake.Atlas{Width: a.Width, Height: a.Height}, name: a.name, own: a.own}
		for i, overlaps := range a.Overlapping() {
			to := &sound
			if overlaps {
				to = &unwrapped
			}
			to.Meshes, to.sources = append(to.Meshes, a.Meshes[i]), append(to.sources, a.sources[i])
		}
		if len(sound.Meshes) > 0 {
			s.atlases = append(s.atlases, sound)
		}
	}
	if len(unwrapped.Meshes) > 0 {
		unwrapped.Atlas = bake.Unwrap(unwrapped.Meshes, density)
		s.atlases = append(s.atlases, unwrapped)
		s.model, err = model.WithLightmaps(unwrapped.changes())
		s.shape = sync.OnceValue(func() *scene.Shape { return scene.NewShape(s.model, shape.Textures) })
	}
	return s, err
}

// ownMeshes returns the meshes that can have a lightmap. Those of a model that
// this one shows are not ours to change.
func ownMeshes(model *mdl.Model, shape *scene.Shape) []*scene.Mesh {
	own := slices.Collect(model.Meshes())
	return slices.DeleteFunc(slices.Clone(shape.Meshes), func(mesh *scene.Mesh) bool {
		kind := mesh.Source().Node.Kind
		return kind != mdl.KindMesh && kind != mdl.KindDangly || !slices.Contains(own, mesh.Source())
	})
}

// glows reports whether a mesh is bright by itself, and so needs no lightmap.
func glows(mesh *scene.Mesh) bool { return max(mesh.Glow[0], mesh.Glow[1], mesh.Glow[2]) >= 0.5 }

func (a *atlas) add(mesh *scene.Mesh) {
	a.Meshes, a.sources = append(a.Meshes, plainMesh(mesh)), append(a.sources, mesh)
}

func (a *atlas) changes() (changes []mdl.LightmapChange) {
	for i, mesh := range a.Meshes {
		uvs := make([]geom.Vec2, 0, 3*len(mesh.Faces))
		for _, face := range mesh.Faces {
			for _, v := range face.Vertices {
				uvs = append(uvs, mesh.Vertices[v].LightmapUV)
			}
		}
		changes = append(changes, mdl.LightmapChange{Mesh: a.sources[i].Source(), Lightmap: a.name, UVs: uvs})
	}
	return changes
}

// plainMesh returns a mesh's triangles, without a material.
func plainMesh(mesh *scene.Mesh) *bake.Mesh {
	plain := &bake.Mesh{Vertices: make([]mdl.Vertex, mesh.VertexCount()), Faces: make([]mdl.Face, mesh.FaceCount())}
	for i := range plain.Vertices {
		plain.Vertices[i] = mdl.Vertex{Position: mesh.Point(i), Normal: mesh.Normal(i), UV: mesh.UV(i), LightmapUV: mesh.LightmapUV(i)}
	}
	for i := range plain.Faces {
		plain.Faces[i].Vertices = mesh.Corners(i)
	}
	return plain
}

// tracedModel returns what rays meet of a model. Glass and glows let them pass.
var tracedModel = level.Derive(func(m *level.Model) (*bake.Model, error) {
	const albedo, plainAlbedo = 0.9, 0.3
	shape, err := scene.ShapeOf(m)
	if err != nil {
		return nil, err
	}
	var meshes []*bake.Mesh
	for _, mesh := range shape.Meshes {
		look := texturesOf(m.Source).get(mesh.Texture).reduced()
		if look.Blend == texture.Additive || !(mesh.Alpha >= 0.5) || mesh.Source().Background {
			continue
		}
		plain := plainMesh(mesh)
		plain.Material = bake.Material{Texture: look.Image, Diffuse: geom.Vec3{albedo, albedo, albedo}, Glow: bake.Linear(unitColor(mesh.Glow)).Mul(glowPower)}
		if look.Image == nil {
			color := bake.Linear(unitColor(cmp.Or(mesh.Diffuse, geom.Vec3{1, 1, 1})))
			plain.Diffuse, plain.Glow = color.Mul(plainAlbedo), plain.Glow.Mul(plainAlbedo)
		}
		meshes = append(meshes, plain)
	}
	return bake.NewModel(meshes), nil
})

// unitColor keeps each channel from 0 to 1, and makes 0 of one that is no number.
func unitColor(color geom.Vec3) (unit geom.Vec3) {
	for k, c := range color {
		if c > 0 {
			unit[k] = min(c, 1)
		}
	}
	return unit
}

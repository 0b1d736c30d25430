package lighting

import (
	"cmp"
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// bake returns an image for each atlas of the job's surfaces.
func (j *job) bake(ctx context.Context, s *surfaces, quality Quality) ([]*bitmap.Image, error) {
	world := &bake.Scene{Lamps: slices.Clone(j.lamps), Sun: j.sun, Sky: j.sky}
	for _, p := range j.parts {
		model, err := tracedModel(p.Model)
		if err != nil {
			return nil, err
		}
		in := bake.Instance{Model: model, Placement: p.placement}
		if p.fresh && p.HasFloor() {
			exposure, err := exposureOf(cmp.Or(p.Model.Original, p.Model))
			if err != nil {
				return nil, err
			}
			in.Glow = bake.Linear(tintOf(p.Model)).Mul(exposure)
			world.Lamps = append(world.Lamps, ownLamps(p.Model, p.placement, exposure)...)
		}
		world.Instances = append(world.Instances, in)
	}
	layout := j.layout(s)
	added, err := bake.Bake(ctx, world, layout, qualities[quality])
	if err != nil {
		return nil, err
	}
	images := j.base(s, layout)
	for i, lightmap := range added.Lightmaps {
		images[i] = lightmap.Image(images[i])
	}
	return images, nil
}

// keeps reports whether an atlas's base is the lightmap that it has.
func (j *job) keeps(a *atlas) bool { return a.own != nil && !j.parts[0].fresh }

// layout leaves out the texels that stay as they are.
func (j *job) layout(s *surfaces) *bake.Layout {
	atlases := make([]bake.Atlas, len(s.atlases))
	for i := range s.atlases {
		if a := &s.atlases[i]; j.traced || !j.keeps(a) {
			atlases[i] = a.Atlas
		}
	}
	return bake.NewLayout(atlases...)
}

// base returns the light that the surfaces have before any is added.
func (j *job) base(s *surfaces, layout *bake.Layout) []*bitmap.Image {
	textures, fresh := texturesOf(j.row.Model.Source), j.parts[0].fresh
	// For each mesh, the lightmap that it had and whether it is to match what is beside it.
	type source struct {
		lightmap  *bitmap.Image
		generated bool
	}
	sources := make([][]source, len(s.atlases))
	var generated []*scene.Mesh
	for i, a := range s.atlases {
		for _, mesh := range a.sources {
			flat := isFlat(mesh)
			from := source{generated: flat || fresh || j.mode == replace}
			if !fresh && (flat || j.mode != replace) {
				from.lightmap = textures.get(mesh.Lightmap).whole()
			}
			if sources[i] = append(sources[i], from); from.generated {
				generated = append(generated, mesh)
			}
		}
	}
	beside := j.lightBeside(generated)
	painted := layout.Paint(func(p bake.Place) geom.Vec3 {
		a, from := &s.atlases[p.Atlas], sources[p.Atlas][p.Mesh]
		if j.keeps(a) {
			return geom.Vec3{}
		}
		color, weight := j.ambient, ownWeight
		if mesh := a.sources[p.Mesh]; from.lightmap != nil {
			color = bake.Sample(from.lightmap, lightmapUV(mesh, mesh.Corners(p.Face), p.U, p.V))
		} else if !fresh {
			weight = lastResort
		}
		if from.generated {
			color = beside.at(p.Position, p.Normal, color, weight)
		}
		return bake.Linear(color)
	})
	images := make([]*bitmap.Image, len(s.atlases))
	for i := range images {
		if a := &s.atlases[i]; j.keeps(a) {
			images[i] = a.own
		} else {
			images[i] = painted[i].Image(nil)
		}
	}
	return images
}

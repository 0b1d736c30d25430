package rooms

import (
	"context"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
)

// Most tests make the demo game, so its bake is coarse.
const texelsPerMetre = 2

var quality = bake.Quality{Samples: 4}

// sun stands in the south-west.
var sun = bake.Sun{Direction: geom.Vec3{-620, -410, 670}, Color: geom.Vec3{1.1, 0.75, 0.4}, Size: 0.03}

func (f *face) lit() bool { return !f.material.glows() && !f.material.clear }

// bake unwraps the meshes that name a lightmap, and returns that lightmap. The
// lamps stand for the glowing surfaces, and ambient light for the bounces.
func (b *builder) bake(ctx context.Context, ambient geom.Vec3) (*bitmap.Image, error) {
	var lit []*bake.Mesh
	for _, mesh := range b.spec.Meshes {
		if mesh.Lightmap != "" {
			lit = append(lit, &bake.Mesh{Vertices: mesh.Vertices, Faces: mesh.Faces})
		}
	}
	atlas := bake.Unwrap(lit, texelsPerMetre)
	unwrapped := atlas.Meshes
	for i := range b.spec.Meshes {
		if mesh := &b.spec.Meshes[i]; mesh.Lightmap != "" {
			mesh.Vertices, mesh.Faces, unwrapped = unwrapped[0].Vertices, unwrapped[0].Faces, unwrapped[1:]
		}
	}
	scene := &bake.Scene{Instances: []bake.Instance{{Model: bake.NewModel(lit)}}, Lamps: b.lamps, Sun: b.sun, Ambient: ambient}
	result, err := bake.Bake(ctx, scene, bake.NewLayout(atlas), quality)
	if err != nil {
		return nil, err
	}
	return result.Lightmaps[0].Image(nil), nil
}

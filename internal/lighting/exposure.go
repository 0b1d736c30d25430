package lighting

import (
	"context"
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/level"
)

// exposureOf returns the factor on a model's own lights and glows that makes it
// as bright, on the mean over its area, as its lightmaps have it. Those lights
// were meant for creatures, and say where light comes from but not how much.
var exposureOf = level.Derive(func(m *level.Model) (float64, error) {
	const (
		least, most = 0.1, 6
		// The trial is dimmed, so that no texel of it clips, and coarse.
		trial, coarser = 0.1, 3
	)
	if !factsOf(m).hasLightmaps {
		return 1, nil
	}
	s, err := freshSurfaces(m)
	if err != nil {
		return 0, err
	}
	model, err := tracedModel(m)
	if err != nil {
		return 0, err
	}
	var own []atlas
	var small []bake.Atlas
	for _, a := range s.atlases {
		if a.own != nil {
			own, small = append(own, a), append(small, bake.Atlas{Width: a.Width/coarser + 1, Height: a.Height/coarser + 1, Meshes: a.Meshes})
		}
	}
	world := &bake.Scene{Instances: []bake.Instance{{Model: model, Glow: white.Mul(trial)}}, Lamps: ownLamps(m, geom.Placement{}, trial)}
	// The result is kept for every caller, so no one of them may cancel it.
	baked, err := bake.Bake(context.Background(), world, bake.NewLayout(small...), bake.Quality{Samples: 4, Bounces: 2})
	if err != nil || len(own) == 0 {
		return 1, err
	}
	type patch struct{ area, light float64 }
	var patches []patch
	wanted := 0.0
	for i, a := range own {
		for face := range facesOf(a.sources) {
			spread(&face.Triangle, face.Mesh.Box.Grown(1), 1.5, func(p geom.Vec3, area float64) {
				u, v := barycentric(&face.Triangle, p)
				uv := lightmapUV(face.Mesh, face.Corners, u, v)
				wanted += area * brightness(bake.Sample(a.own, uv))
				patches = append(patches, patch{area, brightness(baked.Lightmaps[i].At(uv)) / trial})
			})
		}
	}
	// Bisection, with the square root for sRGB. Ambient light is left to come on top.
	low, high := float64(least), float64(most)
	for range 8 {
		middle, got := math.Sqrt(low*high), 0.0
		for _, p := range patches {
			got += p.area * math.Sqrt(min(1, middle*p.light))
		}
		if got < wanted {
			low = middle
		} else {
			high = middle
		}
	}
	return math.Sqrt(low * high), nil
})

func brightness(color geom.Vec3) float64 { return (color[0] + color[1] + color[2]) / 3 }

// ownLamps returns a placed model's light nodes as lamps.
func ownLamps(m *level.Model, at geom.Placement, exposure float64) (lamps []bake.Lamp) {
	for _, lamp := range factsOf(m).lamps {
		lamp.Position, lamp.Color = at.Point(lamp.Position), lamp.Color.Mul(exposure)
		lamps = append(lamps, lamp)
	}
	return lamps
}

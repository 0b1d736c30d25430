package scene_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/scene"
)

func TestNearFindsWhatAFullSearchFinds(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) geom.Vec3 {
		whole := func() float64 { return float64(rapid.IntRange(-4, 4).Draw(t, "coordinate")) }
		return geom.Vec3{whole(), whole(), whole()}
	})
	corpus.Property(t, func(t *rapid.T) {
		var strip mdl.MeshSpec
		for i := range rapid.IntRange(1, 50).Draw(t, "faces") {
			corner := func() mdl.Vertex { return mdl.Vertex{Position: point.Draw(t, "corner").Add(geom.Vec3{float64(i)})} }
			strip.AddPolygon(corner(), corner(), corner())
		}
		shape := scene.NewShape(model("strip", nil, strip), nil)
		along := geom.Vec3{float64(rapid.IntRange(0, 50).Draw(t, "along"))}
		box := geom.BoxOf(point.Draw(t, "from").Add(along), point.Draw(t, "to").Add(along))
		var want []scene.Face
		for _, mesh := range shape.Meshes {
			for i := range mesh.FaceCount() {
				if own := mesh.Face(i).Triangle.Box(); own.Touches(&box) {
					want = append(want, mesh.Face(i))
				}
			}
		}
		if got := slices.Collect(shape.Near(box)); !slices.Equal(got, want) {
			t.Errorf("found %d faces, and not these %d", len(got), len(want))
		}
	})
}

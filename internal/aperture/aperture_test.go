package aperture_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/kittest"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// tube returns the test hall with a shell of this cross-section, as (X, Z), from
// its south end to some Y. Textures repeat every 2 m, and are named by the side.
func tube(t *testing.T, north float64, section ...geom.Vec2) *level.Geometry {
	spec := mdl.Spec{Name: "tube", Game: res.K1}
	for i, a := range section {
		b := section[(i+1)%len(section)]
		mesh := mdl.MeshSpec{Texture: "wall", Lightmap: "light"}
		if a[1] == 0 && b[1] == 0 {
			mesh.Texture = "floor"
		}
		corner := func(p geom.Vec2, y float64) mdl.Vertex {
			return mdl.Vertex{Position: geom.Vec3{p[0], y, p[1]}, UV: geom.Vec2{y / 2, p[1] / 2}, LightmapUV: geom.Vec2{0.25, 0.75}}
		}
		mesh.AddPolygon(corner(a, -5), corner(b, -5), corner(b, north), corner(a, north))
		spec.Meshes = append(spec.Meshes, mesh)
	}
	model, err := mdl.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	g, err := kitparts.Geometry(kit.NewLibrary().Embed(kit.Parts{
		ID: "tube", WOK: kittest.Floor().Encode(), MDL: model.MDL(), MDX: model.MDX(), Hooks: kittest.Hall().Components[0].Hooks,
	}))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

var near = cmpopts.EquateApprox(0, 1e-3)

func TestTheOutlineIsTheShellsCrossSection(t *testing.T) {
	holes, err := aperture.Of(tube(t, 4.6, geom.Vec2{-2, 0}, geom.Vec2{2.5, 0}, geom.Vec2{2.5, 3}, geom.Vec2{0, 4}, geom.Vec2{-2, 3}))
	if err != nil {
		t.Fatal(err)
	}
	south, north := holes[0], holes[1]
	mirrored := north.Placed(geom.Placement{FlipX: true})
	// Leaving by the south, east is on the left.
	if diff := cmp.Diff([]float64{-2.5, 2, 4, 0, -2, 2.5, -0.4, -2.5},
		[]float64{south.Low[0], south.High[0], south.High[1], south.Rim, north.Low[0], north.High[0], north.Rim, mirrored.Low[0]}, near); diff != "" {
		t.Error(diff)
	}
	for point, want := range map[geom.Vec2]float64{{0, 3.9}: 0, {2.4, 0.1}: 0, {0, 4.5}: 0.5, {-2, 4}: 0.8944, {3, 1}: 0.5} {
		if got := north.Outside(point); !cmp.Equal(got, want, near) {
			t.Errorf("%v is %v outside, want %v", point, got, want)
		}
	}
}

func TestADoorwayWithoutAShellIsOpen(t *testing.T) {
	holes, _ := aperture.Of(tube(t, 5, geom.Vec2{-2, 0}, geom.Vec2{2, 0}))
	if hole := holes[1]; !hole.Open || hole.Low != (geom.Vec2{-2, 0}) || hole.High != (geom.Vec2{2, 4}) {
		t.Errorf("got %+v", hole)
	}
}

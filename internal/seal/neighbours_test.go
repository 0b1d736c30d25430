package seal_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/roomedit"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func TestPiecesStayOutOfTheDoorwayBesideTheirOwn(t *testing.T) {
	t.Parallel()
	kits, _ := kit.Open(t.Context(), demotest.Kits(t, demotest.Game(t, res.K1)))
	for _, apart := range []float64{2.6, 3, 4, 6} {
		m := indoor.New("twodoors", "")
		draw := func(rotation float64) {
			drawing := indoor.Drawing{Outline: roomedit.Rectangle(16, 6), Like: demo.Outpost + "/hall_1"}
			if _, err := roomedit.Draw(t.Context(), m, kits, drawing, geom.Placement{Rotation: rotation}); err != nil {
				t.Fatal(err)
			}
		}
		draw(0)
		for _, x := range []float64{0, apart} {
			layout, _, _ := indoor.Resolve(t.Context(), m, kits)
			if _, err := roomedit.Cut(t.Context(), m, layout, 0, geom.Vec3{x, 0}, 2); err != nil {
				t.Fatal(err)
			}
		}
		draw(180)
		if err := roomedit.Fit(t.Context(), m, kits); err != nil {
			t.Fatal(err)
		}
		l, world := arranged(t, m, kits)
		joined := 0
		for d := range l.Doorways() {
			if d.Other == nil {
				continue
			}
			joined++
			for _, along := range []float64{0.15, 0.5, 0.85} {
				out := geom.Toward(d.Heading)
				ray := geom.Ray{Origin: d.Span.At(along).Sub(out).Add(geom.Vec3{0, 0, 1.2}), Direction: out}
				if hit, ok := world.Cast(ray, 2, scene.Filter{Skip: func(in *scene.Instance) bool { return in.Kind != scene.Piece }}); ok {
					t.Errorf("%g m apart: a piece stands in %v at %.2f", apart, d, hit.Triangle.Center())
				}
			}
		}
		if joined != 4 {
			t.Errorf("%g m apart: %d doorways are joined", apart, joined)
		}
	}
}

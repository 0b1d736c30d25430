package minimap

import (
	"image/color"
	"math"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

func TestExtendKeepsThePaintingAndMatchesIt(t *testing.T) {
	old, brown := meshOf(slab{0, 0, 20, 10, 0, bwm.Stone}), color.NRGBA{120, 80, 20, 255}
	for northAxis := range 4 {
		calibration := gamefile.Minimap{World: [2]geom.Vec2{{-20, 30}, {40, -30}}, Map: [2]geom.Vec2{{0.1, 0.1}, {0.9, 0.9}}, NorthAxis: northAxis, Columns: 20, Zoom: 1}
		painting, _ := Draw(floor.New(nil), nil, res.K1)
		for x := 0.0; x < 20; x += 0.05 {
			for y := 0.0; y < 10; y += 0.05 {
				at := calibration.Pixel(res.K1, geom.Vec3{x, y})
				painting.SetNRGBA(int(at[0]), int(at[1]), brown)
			}
		}
		for _, end := range []float64{35, 150} {
			img, now := Extend(painting, calibration, floor.New([]*bwm.Mesh{old, meshOf(slab{20, 2, end, 8, 0, bwm.Stone})}), 1, res.K1)
			if fits := end == 35; (now == calibration) != fits {
				t.Errorf("axis %d, to %v: the calibration is %+v", northAxis, end, now)
			}
			for p, want := range map[geom.Vec3]color.NRGBA{{10, 5}: brown, {end - 4, 5}: brown, {10, 20}: {A: 255}, {end - 4, 15}: {A: 255}} {
				at := now.Pixel(res.K1, p)
				if got := img.NRGBAAt(int(math.Floor(at[0])), int(math.Floor(at[1]))); got != want || at[0] > 440 {
					t.Errorf("axis %d, to %v: %v is at %v, on %v", northAxis, end, p, at, got)
				}
			}
		}
	}
}

package minimap

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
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

// The game's paintings have a pale line along the walls, green bars at the doors, and wide black borders.
func TestExtendTakesTheWallsLineAndShrinksOnlyIfItMust(t *testing.T) {
	calibration := gamefile.Minimap{World: [2]geom.Vec2{{0, 0}, {512, -256}}, Map: [2]geom.Vec2{{0, 0}, {1, 1}}, Columns: 20, Zoom: 1}
	painting, pale := image.NewNRGBA(image.Rect(0, 0, 512, 256)), color.NRGBA{200, 200, 200, 255}
	paint := func(r image.Rectangle, c color.NRGBA) {
		draw.Draw(painting, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	paint(painting.Bounds(), color.NRGBA{A: 255})
	paint(image.Rect(298, 98, 402, 152), color.NRGBA{50, 50, 50, 255})
	paint(image.Rect(299, 99, 401, 151), pale)
	paint(image.Rect(300, 100, 400, 150), color.NRGBA{100, 100, 100, 255})
	paint(image.Rect(330, 97, 345, 103), color.NRGBA{0, 255, 0, 255})
	f := floor.New([]*bwm.Mesh{meshOf(slab{300, -150, 400, -100, 0, bwm.Stone}), meshOf(slab{400, -130, 600, -120, 0, bwm.Stone})})
	img, now := Extend(painting, calibration, f, 1, res.K2)
	if width := now.World[1][0] - now.World[0][0]; math.Abs(width-512) > 1e-6 {
		t.Errorf("the map is %v m wide, though moving it was enough", width)
	}
	at := now.Pixel(res.K2, geom.Vec3{500, -119.5})
	if got := img.NRGBAAt(int(at[0]), int(at[1])); got != pale {
		t.Errorf("the new wall is %v", got)
	}
}

func TestExtendOpensThePaintedWallAtAJoint(t *testing.T) {
	meshes := []*bwm.Mesh{meshOf(slab{100, -150, 200, -100, 0, bwm.Stone}), meshOf(slab{200, -150, 300, -100, 0, bwm.Stone})}
	for row, mesh := range meshes {
		for _, edge := range slices.Concat(mesh.Perimeter()...) {
			if mesh.Edge(edge).At(0.5)[0] == 200 {
				mesh.SetLink(edge, 1-row)
			}
		}
	}
	calibration := gamefile.Minimap{World: [2]geom.Vec2{{0, 0}, {512, -256}}, Map: [2]geom.Vec2{{0, 0}, {1, 1}}, Columns: 20, Zoom: 1}
	painting, grey := image.NewNRGBA(image.Rect(0, 0, 512, 256)), color.NRGBA{100, 100, 100, 255}
	draw.Draw(painting, image.Rect(99, 99, 201, 151), image.White, image.Point{}, draw.Src)
	draw.Draw(painting, image.Rect(101, 101, 199, 149), image.NewUniform(grey), image.Point{}, draw.Src)
	img, _ := Extend(painting, calibration, floor.New(meshes), 1, res.K2)
	for x := 190; x < 210; x++ {
		if got := img.NRGBAAt(x, 125); got != grey {
			t.Errorf("column %d of the way through is %v", x, got)
		}
	}
}

func TestExtendLeavesAPaintingWithADamagedCalibration(t *testing.T) {
	calibration := gamefile.Minimap{World: [2]geom.Vec2{{0, 0}, {1e-20, -1e-20}}, Map: [2]geom.Vec2{{0, 0}, {1, 1}}, Columns: 20, Zoom: 1}
	f := floor.New([]*bwm.Mesh{meshOf(slab{0, 0, 20, 10, 0, bwm.Stone}), meshOf(slab{20, 2, 35, 8, 0, bwm.Stone})})
	if img, now := Extend(image.NewNRGBA(image.Rect(0, 0, 512, 256)), calibration, f, 1, res.K1); img != nil || now != calibration {
		t.Errorf("it was drawn on, and the calibration is %+v", now)
	}
}

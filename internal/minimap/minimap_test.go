package minimap

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// A slab is a level rectangle. With its corners swapped in one axis it faces down.
type slab struct {
	x0, y0, x1, y1, z float64
	material          bwm.Material
}

func meshOf(slabs ...slab) *bwm.Mesh {
	var triangles []geom.Triangle
	var materials []bwm.Material
	for _, s := range slabs {
		a, b, c, d := geom.Vec3{s.x0, s.y0, s.z}, geom.Vec3{s.x1, s.y0, s.z}, geom.Vec3{s.x1, s.y1, s.z}, geom.Vec3{s.x0, s.y1, s.z}
		triangles, materials = append(triangles, geom.Triangle{a, b, c}, geom.Triangle{a, c, d}), append(materials, s.material, s.material)
	}
	return bwm.New(triangles, materials)
}

func decode(t *testing.T, file []byte) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// colourAt returns the colour of a component's thumbnail at a point of its frame.
func colourAt(img image.Image, x, y float64) color.Color {
	size := img.Bounds().Size()
	return color.NRGBAModel.Convert(img.At(int(float64(size.X)/2+10*x), int(float64(size.Y)/2-10*y)))
}

var white, grey, nothing = color.NRGBA{255, 255, 255, 255}, color.NRGBA{128, 128, 128, 255}, color.NRGBA{}

func census(img image.Image) map[color.Color]int {
	counts := map[color.Color]int{}
	for i := range img.Bounds().Dx() * img.Bounds().Dy() {
		counts[color.NRGBAModel.Convert(img.At(i%img.Bounds().Dx(), i/img.Bounds().Dx()))]++
	}
	return counts
}

func TestComponent(t *testing.T) {
	img := decode(t, Component(meshOf(slab{1, 2, 5, 5, 0, bwm.Stone}, slab{-2, 2, 3, 3, 0, bwm.NonWalk})))
	if counts := census(img); img.Bounds().Size() != image.Pt(256, 256) || counts[white] != 40*30 || counts[grey] != 30*10 || len(counts) != 3 {
		t.Errorf("size %v, colours %v", img.Bounds(), counts)
	}
	if colourAt(img, 4, 4) != white || colourAt(img, -1, 2.5) != grey || colourAt(img, 4, -4) != nothing {
		t.Error("the picture is not the right way round")
	}
}

func TestReportPictureAndRoomApart(t *testing.T) {
	img := decode(t, Component(meshOf(slab{48, -2, 52, 2, 0, bwm.Stone})))
	if img.Bounds().Size() != image.Pt(1048, 256) || colourAt(img, 50, 0) != white || colourAt(img, 0, 0) != nothing {
		t.Errorf("the centre of %v is not the origin", img.Bounds())
	}
}

func TestComponentOfAHugeRoomIsCutOff(t *testing.T) {
	img := decode(t, Component(meshOf(slab{-9e4, 1, 9e4, 2, 0, bwm.Grass})))
	if img.Bounds().Size() != image.Pt(greatestSize, 256) || colourAt(img, 200, 1.5) != white || colourAt(img, 200, 2.5) != nothing {
		t.Errorf("size %v", img.Bounds())
	}
}

func TestReportRoofTakenForTheFloor(t *testing.T) {
	plain := meshOf(slab{0, 0, 4, 4, 0, bwm.Stone})
	roofed := meshOf(slab{0, 0, 4, 4, 0, bwm.Stone}, slab{9, -9, -9, 9, 3, bwm.Stone}, slab{9, -9, -9, 9, 4, bwm.NonWalk})
	want, _ := Draw(floor.New([]*bwm.Mesh{plain}), nil, res.K1)
	got, _ := Draw(floor.New([]*bwm.Mesh{roofed}), nil, res.K1)
	if !bytes.Equal(Component(roofed), Component(plain)) || !bytes.Equal(got.Pix, want.Pix) {
		t.Error("the roof shows")
	}
}

func TestComponentsLieOnThePublishedThumbnails(t *testing.T) {
	var apart []string
	paths := corpus.Glob(t, "kits/*/*.wok")
	for _, path := range paths {
		mesh, err := bwm.Decode(corpus.Read(t, path))
		if err != nil {
			t.Fatal(err)
		}
		ours, theirs := decode(t, Component(mesh)), decode(t, corpus.Read(t, path[:len(path)-len("wok")]+"png"))
		all, shared := 0, 0
		for x := -60.05; x < 60; x += 0.5 {
			for y := -60.05; y < 60; y += 0.5 {
				if inside := image.Pt(ours.Bounds().Dx()/2+int(10*x), ours.Bounds().Dy()/2-int(10*y)).In(ours.Bounds()); inside && colourAt(ours, x, y) == white {
					_, _, _, alpha := colourAt(theirs, x, y).RGBA()
					all, shared = all+1, shared+min(1, int(alpha))
				}
			}
		}
		if shared*10 <= all*9 {
			apart = append(apart, filepath.Base(path))
		}
	}
	// The published thumbnail of this one does not fit its own walkmesh.
	if !slices.Equal(apart, []string{"office_1.wok"}) {
		t.Errorf("the thumbnails of %v do not lie on the published ones", apart)
	}
}

// marker returns the pixel on which a game shows a player, by the engine's own sum.
func marker(img *image.NRGBA, m gamefile.Minimap, game res.Game, p geom.Vec3, round func(float64) float64) (image.Point, color.NRGBA) {
	share := func(k int) float64 {
		return m.Map[0][k] + (p[k]-m.World[0][k])*(m.Map[1][k]-m.Map[0][k])/(m.World[1][k]-m.World[0][k])
	}
	at := image.Pt(int(round(share(0)*map[res.Game]float64{res.K1: 440, res.K2: 512}[game])), int(round(share(1)*256)))
	return at, img.NRGBAAt(at.X, at.Y)
}

func TestReportPlayerMarkerOffTheMinimap(t *testing.T) {
	var sprawl []*bwm.Mesh // corridors far narrower than a pixel
	for i := range 2500 {
		sprawl = append(sprawl, meshOf(slab{0, 0, 12, 1.5, 0, bwm.Stone}).Placed(geom.Placement{
			Position: geom.Vec3{float64(i%50) * 61, float64(i/50) * 37, float64(i % 7)}, Rotation: float64(i)}))
	}
	for name, meshes := range map[string][]*bwm.Mesh{
		"L-shaped": {meshOf(slab{100, 200, 190, 204, 5, bwm.Stone}), nil, meshOf(slab{100, 204, 104, 230, 5, bwm.Stone})},
		"sprawl":   sprawl,
	} {
		f := floor.New(meshes)
		for _, game := range []res.Game{res.K1, res.K2} {
			img, calibration := Draw(f, nil, game)
			for row := range f.Rows() {
				for _, triangle := range f.Ground(row) {
					for _, p := range append(triangle[:], triangle.Center(), triangle.Edge(0).At(0.3)) {
						for _, round := range []func(float64) float64{math.Floor, math.Round} {
							if at, c := marker(img, calibration, game, p, round); c.B < 60 || at.X >= gamefile.MinimapShown(game) {
								t.Fatalf("%s in %v: %v lands at %v on %v", name, game, p, at, c)
							}
						}
					}
				}
			}
			if _, c := marker(img, calibration, game, geom.Vec3{170, 225, 0}, math.Floor); name == "L-shaped" && c != (color.NRGBA{A: 255}) {
				t.Errorf("in %v, the empty corner is %v", game, c)
			}
		}
	}
}

func TestMinimapShowsWallsAndDoorsButNoSeams(t *testing.T) {
	turn := geom.Placement{Rotation: 37.5}
	west, east := meshOf(slab{-10, -4, 0, 4, 0, bwm.Stone}).Placed(turn), meshOf(slab{0.05, -4, 10, 4, 0, bwm.Stone}).Placed(turn)
	west.SetLink(1, 1)
	east.SetLink(5, 0)
	f := floor.New([]*bwm.Mesh{west, east})
	img, calibration := Draw(f, nil, res.K1)
	look := func(x, y float64) color.NRGBA {
		_, c := marker(img, calibration, res.K1, turn.Point(geom.Vec3{x, y, 0}), math.Floor)
		return c
	}
	for x := -9.0; x < 9; x += 0.03 {
		for y := -3.0; y < 3; y += 0.07 {
			if look(x, y) != look(-5, 0) {
				t.Fatalf("the floor at %v, %v is %v, not %v", x, y, look(x, y), look(-5, 0))
			}
		}
		var brightest uint8
		for y := 3.9; y < 4.2; y += 0.01 {
			brightest = max(brightest, look(x, y).R)
		}
		if brightest < 150 {
			t.Fatalf("the outline has a hole at x = %v", x)
		}
	}
	img, _ = Draw(f, []geom.Segment{west.Edge(1)}, res.K1)
	if c := look(0, 1); c != (color.NRGBA{255, 176, 48, 255}) {
		t.Errorf("the door is %v", c)
	}
}

func TestMinimapOfNoFloor(t *testing.T) {
	if img, calibration := Draw(floor.New(nil), nil, res.K2); len(census(img)) != 1 || !calibration.IsCalibrated() {
		t.Errorf("calibration: %+v", calibration)
	}
}

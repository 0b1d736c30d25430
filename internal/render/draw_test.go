package render_test

import (
	"bytes"
	"image"
	"image/color"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/render"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	red, green  = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}
	blue, white = color.NRGBA{0, 0, 255, 255}, color.NRGBA{255, 255, 255, 255}
	magenta     = color.NRGBA{255, 0, 255, 255}
)

// pictures has "quarters": red and green along the top, blue and white below.
func pictures() res.Source {
	set := &res.Set{}
	for name, colours := range map[string][]color.NRGBA{
		"quarters": {red, green, blue, white}, "white": {white}, "red": {red}, "dim": {{102, 102, 102, 255}}, "glass": {{0, 0, 255, 128}},
	} {
		m := image.NewNRGBA(image.Rect(0, 0, 16, 16))
		for i := range 256 {
			m.SetNRGBA(i%16, i/16, colours[(i%16/8+i/128*2)%len(colours)])
		}
		set.Add(res.Entry{ID: res.NewID(name, res.TGA), Data: res.Memory(tga.Encode(bitmap.From(m)))})
	}
	return set
}

// sheet is a parallelogram from a corner along two sides, counter-clockwise.
func sheet(texture, lightmap string, corner, u, v geom.Vec3) mdl.MeshSpec {
	mesh := mdl.MeshSpec{Name: texture, Texture: texture, Lightmap: lightmap}
	var corners []mdl.Vertex
	for _, uv := range []geom.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		corners = append(corners, mdl.Vertex{Position: corner.Add(u.Mul(uv[0])).Add(v.Mul(uv[1])), UV: uv, LightmapUV: uv})
	}
	mesh.AddPolygon(corners...)
	return mesh
}

var east, north, up = geom.Vec3{8, 0, 0}, geom.Vec3{0, 8, 0}, geom.Vec3{0, 0, 8}

// room is a closed cube of 8 m with its corner at the origin, and more meshes.
func room(p geom.Placement, more ...mdl.MeshSpec) *scene.Scene {
	var origin geom.Vec3
	more = append(more,
		sheet("quarters", "white", origin, east, north), sheet("red", "white", up, north, east),
		sheet("white", "dim", north, east, up), sheet("red", "white", origin, up, east),
		sheet("red", "white", origin, north, up), sheet("red", "white", east, up, north))
	shape := scene.NewShape(must(mdl.New(mdl.Spec{Name: "room", Game: res.K1, Meshes: more})), pictures())
	walkmesh := bwm.New([]geom.Triangle{{origin, east, north}}, []bwm.Material{4}).Placed(p)
	return scene.New([]scene.Instance{{Kind: scene.Room, Shape: shape, Placement: p, Walkmesh: walkmesh}})
}

func at(m *image.NRGBA, p geom.Vec2) color.NRGBA { return m.NRGBAAt(int(p[0]), int(p[1])) }

func TestAPlanShowsTheFloorWhereItsViewSays(t *testing.T) {
	beam := sheet("red", "white", geom.Vec3{0, 0, 3}, east, north)
	corpus.Property(t, func(rt *rapid.T) {
		p := geom.Placement{Position: geom.Vec3{70, -20, 5}, Rotation: rapid.Float64Range(0, 360).Draw(rt, "rotation"), FlipX: rapid.Bool().Draw(rt, "flip")}
		s := room(p, beam)
		view := render.Fit(s.Instances[0].Box().Grown(1), 80)
		plan := must(render.NewPainter(nil, 0).Plan(t.Context(), s, view))
		for spot, want := range map[geom.Vec3]color.NRGBA{{2, 6}: red, {6, 6}: green, {2, 2}: blue, {6, 2}: white, {-0.7, 4}: {}} {
			if got := at(plan, view.Pixel(p.Point(spot))); got != want {
				rt.Fatalf("%v is %v, want %v", spot, got, want)
			}
		}
	})
}

func TestAPlanOutlinesWallsAndShowsABareFloor(t *testing.T) {
	view := render.View{Center: geom.Vec2{4.05, 4}, Scale: 10, Width: 100, Height: 100}
	s := room(geom.Placement{})
	if got := at(must(render.NewPainter(nil, 0).Plan(t.Context(), s, view)), view.Pixel(geom.Vec3{0, 6})); got != (color.NRGBA{214, 220, 228, 255}) {
		t.Errorf("a wall is %v", got)
	}
	bare := scene.New([]scene.Instance{{Kind: scene.Room, Walkmesh: s.Instances[0].Walkmesh}})
	plan := must(render.NewPainter(nil, 0).Plan(t.Context(), bare, view))
	if at(plan, view.Pixel(geom.Vec3{2, 2})).A != 255 || at(plan, view.Pixel(geom.Vec3{6, 6})).A != 0 {
		t.Error("a room without a model does not show its walkmesh")
	}
}

func TestAClosedRoomHasNoCracks(t *testing.T) {
	s, painter := room(geom.Placement{}), render.NewPainter(nil, 0)
	corpus.Property(t, func(rt *rapid.T) {
		point := rapid.Custom(func(t *rapid.T) geom.Vec3 {
			halves := rapid.IntRange(1, 15)
			return geom.Vec3{float64(halves.Draw(t, "x")), float64(halves.Draw(t, "y")), float64(halves.Draw(t, "z"))}.Mul(0.5)
		})
		ends := rapid.SliceOfNDistinct(point, 2, 2, rapid.ID).Draw(rt, "eye and target")
		camera := render.Camera{Eye: ends[0], Target: ends[1], Width: 41, Height: 31, FieldOfView: 100}
		if !must(painter.Perspective(t.Context(), s, camera)).Opaque() {
			rt.Fatal("the background shows")
		}
	})
}

func TestPerspective(t *testing.T) {
	camera := render.Camera{Eye: geom.Vec3{4, 4, 4}, Target: geom.Vec3{4, 8, 4}, Width: 64, Height: 64, FieldOfView: 120, Background: magenta}
	glass := sheet("glass", "white", geom.Vec3{4, 7, 0}, east, up)
	m := must(render.NewPainter(nil, 0).Perspective(t.Context(), room(geom.Placement{}, glass), camera))
	for name, test := range map[string]struct {
		pixel geom.Vec2
		want  color.NRGBA
	}{
		"texture times lightmap": {geom.Vec2{28, 32}, color.NRGBA{102, 102, 102, 255}},
		"through glass":          {geom.Vec2{36, 32}, color.NRGBA{50, 50, 179, 255}},
		"the floor's far left":   {geom.Vec2{20, 62}, red},
		"the floor's far right":  {geom.Vec2{44, 62}, green},
	} {
		if got := at(m, test.pixel); got != test.want {
			t.Errorf("%s: %v, want %v", name, got, test.want)
		}
	}
	camera.Target = camera.Eye
	if _, err := render.NewPainter(nil, 0).Perspective(t.Context(), room(geom.Placement{}), camera); err == nil {
		t.Error("a camera without a direction was taken")
	}
}

func TestTheSameOnOneCoreAndOnMany(t *testing.T) {
	s := room(geom.Placement{Rotation: 30})
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := must(render.NewPainter(nil, 0).Plan(t.Context(), s, render.Fit(render.Extent(s), 600)))
	runtime.GOMAXPROCS(4)
	if !bytes.Equal(one.Pix, must(render.NewPainter(nil, 0).Plan(t.Context(), s, render.Fit(render.Extent(s), 600))).Pix) {
		t.Error("the pictures differ")
	}
}

func TestAnAbsentPictureIsAFinding(t *testing.T) {
	s, painter := room(geom.Placement{}, sheet("gone", "", geom.Vec3{0, 0, 1}, east, north)), render.NewPainter(nil, 0)
	must(painter.Plan(t.Context(), s, render.Fit(render.Extent(s), 20)))
	if findings := painter.Findings(); len(findings) != 1 || findings[0].Subject != "gone" {
		t.Errorf("got %v", findings)
	}
}

func TestRealThumbnailsCoverTheirFloors(t *testing.T) {
	painter := render.NewPainter(nil, 32)
	for _, c := range must(kit.Load(t.Context(), corpus.Path(t, "kits", "sithbase.json"))).Components {
		m, view, err := painter.Thumbnail(t.Context(), must(kitparts.Geometry(c)), 128)
		if err != nil {
			t.Fatal(err)
		}
		walkmesh := must(c.Walkmesh())
		var colours []color.NRGBA
		for i := range walkmesh.Walkable {
			colours = append(colours, at(m, view.Pixel(walkmesh.Triangle(i).Center())))
		}
		if slices.Contains(colours, color.NRGBA{}) || len(colours) > 4 && len(slices.Compact(colours)) < 3 {
			t.Errorf("%s: its floor is missing or flat: %v", c, colours)
		}
	}
}

func BenchmarkThumbnail(b *testing.B) {
	components, painter := must(kit.Load(b.Context(), corpus.Path(b, "kits", "blackvulkar.json"))).Components, render.NewPainter(nil, 64)
	for i := 0; b.Loop(); i++ {
		if _, _, err := painter.Thumbnail(b.Context(), must(kitparts.Geometry(components[i%len(components)])), 256); err != nil {
			b.Fatal(err)
		}
	}
}

package bake

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
)

// black is the most light that a lightmap stores as level 0.
const black = 1.5e-4

// In a closed room whose surfaces all glow alike, each bounce adds a term of a
// geometric series, whatever the room's shape.
func TestFurnace(t *testing.T) {
	material := Material{Glow: grey(0.2), Diffuse: geom.Vec3{0.7, 0.4, 0}}
	room := quads(material, slices.Concat(inside(geom.Vec3{}, geom.Vec3{4, 3, 2}), outside(geom.Vec3{1, 1, 0.5}, geom.Vec3{2, 2, 1.2}))...)
	for _, bounces := range []int{0, 1, 4} {
		b := bakeMeshes(t, Scene{}, 1, Quality{Samples: 4096, Bounces: bounces}, room)
		for turn := range 20 {
			light := b.along(geom.Vec3{3, 1.4, 1}, geom.Toward(137.5*float64(turn)).Add(geom.Vec3{0, 0, math.Sin(float64(turn))}))
			for k, albedo := range material.Diffuse {
				want := 0.2 * (1 - math.Pow(albedo, float64(bounces+1))) / (1 - albedo)
				within(t, []int{bounces, turn, k}, light[k], want, 0.02*want)
			}
		}
	}
}

func TestInverseSquare(t *testing.T) {
	for _, height := range []float64{1.5, 3} {
		lamp := Lamp{Position: geom.Vec3{0, 0, height}, Color: grey(2), Size: 0.1}
		b := bakeMeshes(t, Scene{Lamps: []Lamp{lamp}}, 8, Quality{Samples: 8}, quads(Material{}, floorAt(-1, -1, 7, 1, 0)))
		for x := 0.0; x < 6.5; x += 0.37 {
			want := 2 * height / math.Pow(math.Hypot(x, height), 3)
			within(t, x, b.floor(x, 0), want, 0.02*want)
		}
	}
}

func TestLampEndsAtItsRange(t *testing.T) {
	lamp := Lamp{Position: geom.Vec3{0, 0, 3}, Color: grey(4), Range: 5}
	b := bakeMeshes(t, Scene{Lamps: []Lamp{lamp}}, 8, Quality{Samples: 8}, quads(Material{}, floorAt(-1, -1, 7, 1, 0)))
	within(t, "below", b.floor(0, 0), 4.0/9*math.Pow(1-math.Pow(0.6, 4), 2), 0.005)
	within(t, "beyond", b.floor(4.3, 0), 0, black)
}

// Behind a straight edge, a point gets the share of the lamp's disc that it sees.
func TestShadowEdge(t *testing.T) {
	const height, edge, size = 20, 10, 1
	roof := props(quads(Material{}, floorAt(-5, -5, 0, 5, edge)))
	for name, scene := range map[string]Scene{
		"lamp": {Instances: roof, Lamps: []Lamp{{Position: geom.Vec3{0, 0, height}, Color: grey(0.8 * height * height), Size: size}}},
		"sun":  {Instances: roof, Sun: Sun{Direction: geom.Vec3{0, 0, 1}, Color: grey(0.8), Size: 1.0 * size / edge}},
	} {
		b := bakeMeshes(t, scene, 12, Quality{Samples: 1024}, quads(Material{}, floorAt(-1.5, -0.3, 1.5, 0.3, 0)))
		for x := -1.3; x < 1.35; x += 0.1 {
			h := max(-1, min(1, x/size))
			seen := 0.5 + (math.Asin(h)+h*math.Sqrt(1-h*h))/math.Pi
			within(t, name, b.floor(x, 0), 0.8*seen, 0.02*0.8)
		}
	}
}

// The form factor from a point to a parallel rectangle above one of its corners.
func formFactor(a, b, height float64) float64 {
	x, y := math.Hypot(a, height), math.Hypot(b, height)
	return (a/x*math.Atan(b/x) + b/y*math.Atan(a/y)) / (2 * math.Pi)
}

func TestGlowingPanel(t *testing.T) {
	// The panel is modelled elsewhere and put in place by a mirror, a turn and a move.
	place := geom.Placement{Position: geom.Vec3{7, -3, 1}, Rotation: 30, FlipX: true}
	panel := quads(Material{Glow: grey(4)}, floorAt(0, 0, 2, 1, 1.5))
	for i := range panel.Vertices {
		panel.Vertices[i].Position = place.Inverse().Point(panel.Vertices[i].Position) // which turns its front down
	}
	scene := Scene{Instances: []Instance{{Model: NewModel([]*Mesh{panel}), Placement: place, Glow: grey(0.5)}}}
	floor := quads(Material{}, floorAt(-1, -1, 2, 1.5, 0))
	b := bakeMeshes(t, scene, 6, Quality{Samples: 2048}, floor)
	for where, want := range map[geom.Vec2]float64{{0, 0}: 2 * formFactor(2, 1, 1.5), {1, 0.5}: 8 * formFactor(1, 0.5, 1.5)} {
		within(t, where, b.floor(where[0], where[1]), want, 0.02*want)
	}
	scene.Instances[0].Glow = grey(0)
	within(t, "without glow", bakeMeshes(t, scene, 2, Quality{Samples: 8}, floor).floor(1, 0.5), 0, 0)
}

func TestSkyUnderARoof(t *testing.T) {
	scene := Scene{Sky: grey(0.9), Instances: props(quads(Material{}, flipped(floorAt(-2, -1, 2, 1, 1.5))))}
	b := bakeMeshes(t, scene, 6, Quality{Samples: 2048}, quads(Material{}, floorAt(-0.5, -0.5, 0.5, 0.5, 0)))
	want := 0.9 * (1 - 4*formFactor(2, 1, 1.5))
	within(t, "middle", b.floor(0, 0), want, 0.02*want)
}

func TestCutoutsLetLightThrough(t *testing.T) {
	texture := &bitmap.Image{Width: 2, Height: 1, Pix: []byte{9, 9, 9, 255, 9, 9, 9, 0}}
	scene := Scene{
		Sun:       Sun{Direction: geom.Vec3{0, 0, 1}, Color: grey(0.5)},
		Instances: props(quads(Material{Texture: texture}, flipped(floorAt(0, 0, 4, 4, 1)))),
	}
	b := bakeMeshes(t, scene, 2, Quality{Samples: 8}, quads(Material{}, floorAt(0, 0, 4, 4, 0)))
	within(t, "under the solid half", b.floor(2, 1), 0, 0.005)
	within(t, "under the hole", b.floor(2, 3), 0.5, 0.005)
}

// A ceiling over an endless sunlit floor gets the floor's colour.
func TestBounceTakesTheTexturesColour(t *testing.T) {
	orange := &bitmap.Image{Width: 1, Height: 1, Pix: []byte{0, 128, 255, 255}}
	scene := Scene{
		Sun:       Sun{Direction: geom.Vec3{0, 0, 1}, Color: grey(0.8)},
		Instances: props(quads(Material{Texture: orange, Diffuse: white}, floorAt(-300, -300, 300, 300, 0))),
	}
	b := bakeMeshes(t, scene, 8, Quality{Samples: 64, Bounces: 1}, quads(Material{}, flipped(floorAt(0, 0, 0.3, 0.3, 4))))
	light := b.along(geom.Vec3{0.1, 0.2, 1}, geom.Vec3{0, 0, 1})
	for k, want := range []float64{0.8, 0.8 * 0.2159, 0} {
		within(t, k, light[k], want, 0.02*want)
	}
}

// One floor runs under a wall, from a lit room into a dark one.
func TestNoLightOrShadowUnderAWall(t *testing.T) {
	material := Material{Diffuse: grey(0.5)}
	for i, x := range []float64{4, 4.04, 4.09, 4.13, 4.17, 4.21} {
		bakeWith := func(thickness float64, quality Quality) baked {
			return bakeMeshes(t, Scene{
				Lamps:     []Lamp{{Position: geom.Vec3{2, 1, 2}, Color: grey(3)}},
				Instances: props(quads(material, outside(geom.Vec3{x, -1, -1}, geom.Vec3{x + thickness, 3, 4})...)),
			}, 4, quality, quads(material, inside(geom.Vec3{}, geom.Vec3{8, 2, 3})...))
		}
		for _, samples := range []int{1, 5, 24} {
			thickness := []float64{0.6, 1}[i%2]
			b := bakeWith(thickness, Quality{samples, 2})
			for y := 0.1; y < 2; y += 0.1 {
				within(t, []any{"behind the wall", x, y, samples}, b.floor(x+thickness+0.001, y), 0, black)
				if foot, before := b.floor(x-0.001, y), b.floor(x-0.4, y); foot < 0.7*before {
					t.Errorf("at %v, %v with %d samples the foot of the wall has %.3f, beside %.3f", x, y, samples, foot, before)
				}
			}
		}
		want := 3 * 2 / math.Pow(math.Hypot(x-2, 2), 3)
		within(t, "the foot of a thick wall", bakeWith(1, Quality{Samples: 32}).floor(x-0.001, 1), want, 0.2*want)
	}
}

// Two rooms have floors of their own, which end at a wall that is thinner than a texel.
func TestNoLightThroughAThinWallBetweenRooms(t *testing.T) {
	sides := slices.Concat(inside(geom.Vec3{}, geom.Vec3{4, 2, 3}), inside(geom.Vec3{4.1, 0, 0}, geom.Vec3{8, 2, 3}))
	scene := Scene{Lamps: []Lamp{{Position: geom.Vec3{3, 1, 2}, Color: grey(3)}}}
	for _, samples := range []int{1, 40} {
		b := bakeMeshes(t, scene, 4, Quality{samples, 3}, quads(Material{Diffuse: grey(0.8)}, sides...))
		within(t, samples, b.floor(4.101, 1)+b.along(geom.Vec3{5, 1, 1}, geom.Vec3{-1, 0, 0})[0], 0, black)
	}
}

// Two halves of a floor lie apart in the lightmap, at different scales.
func TestNoSeamBetweenCharts(t *testing.T) {
	floor := quads(Material{}, floorAt(-3, 0, 0, 3, 0), floorAt(0, 0, 3, 3, 0))
	for i := range floor.Vertices {
		v := &floor.Vertices[i]
		if v.LightmapUV = v.UV.Mul(0.3).Add(geom.Vec2{0.07, 0.1}); i >= 4 {
			v.LightmapUV = v.UV.Mul(0.44).Add(geom.Vec2{0.49, 0.33})
		}
	}
	scene := Scene{Lamps: []Lamp{{Position: geom.Vec3{1, 1, 1}, Color: white}}}
	b := bakeAtlas(t, scene, Quality{Samples: 8}, Atlas{32, 32, []*Mesh{floor}})
	for y := 0.2; y < 2.9; y += 0.1 {
		right := b.floor(1e-4, y)
		within(t, y, b.floor(-1e-4, y), right, 0.02*right)
	}
}

func furnishedRoom() (Scene, *Mesh) {
	scene := Scene{
		Lamps:     []Lamp{{Position: geom.Vec3{2, 2, 2}, Color: white, Size: 0.3}},
		Instances: props(quads(Material{Glow: geom.Vec3{9, 3, 1}}, flipped(floorAt(5, 1, 5.3, 4, 2.9)))),
	}
	sides := slices.Concat(inside(geom.Vec3{}, geom.Vec3{8, 5, 3}), outside(geom.Vec3{3, 1, 0}, geom.Vec3{4, 3, 1}))
	return scene, quads(Material{Diffuse: grey(0.5)}, sides...)
}

func TestErrorFallsWithSamples(t *testing.T) {
	scene, room := furnishedRoom()
	pixels := func(samples int) []byte {
		return bakeMeshes(t, scene, 3, Quality{samples, 2}, room).lightmap.Image(nil).Pix
	}
	converged, previous := pixels(256), 5.0
	for _, samples := range []int{8, 32} {
		sum := 0.0
		for i, level := range pixels(samples) {
			sum += math.Pow(float64(level)-float64(converged[i]), 2)
		}
		rms := math.Sqrt(sum / float64(len(converged)*3/4))
		if rms > previous {
			t.Errorf("with %d samples the error is %.1f of 255, want under %.1f", samples, rms, previous)
		}
		previous = 0.7 * rms
	}
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	scene, room := furnishedRoom()
	var results [][]vec
	for _, cores := range []int{1, 7} {
		runtime.GOMAXPROCS(cores)
		results = append(results, bakeMeshes(t, scene, 4, Quality{20, 2}, room).lightmap.texels)
	}
	if !slices.Equal(results[0], results[1]) {
		t.Error("the lightmaps differ")
	}
}

func TestCancel(t *testing.T) {
	scene, room := furnishedRoom()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Bake(ctx, &scene, NewLayout(Unwrap([]*Mesh{room}, 4)), Quality{1 << 20, 2}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAddingNoLightKeepsEveryLevel(t *testing.T) {
	base := bitmap.New(256, 1)
	for i := range base.Pix {
		base.Pix[i] = byte(i/4 | 255*(i%4/3))
	}
	if dark := (&Lightmap{256, 1, make([]vec, 256)}); !slices.Equal(dark.Image(base).Pix, base.Pix) {
		t.Error("the pixels changed")
	}
}

func BenchmarkBake(b *testing.B) {
	scene, room := furnishedRoom()
	scene.Instances = append(props(room), scene.Instances...)
	layout, rays := NewLayout(Unwrap([]*Mesh{room}, 8)), int64(0)
	for b.Loop() {
		result, err := Bake(b.Context(), &scene, layout, Quality{16, 2})
		if err != nil {
			b.Fatal(err)
		}
		rays += result.Rays
	}
	b.ReportMetric(float64(rays)/b.Elapsed().Seconds(), "rays/s")
}

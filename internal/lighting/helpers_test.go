package lighting_test

import (
	"bytes"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/lighting"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A project is a map with its kits and its store.
type project struct {
	*indoor.Map
	t     *testing.T
	kits  *kit.Library
	store lighting.Store
}

func openProject(t *testing.T, m *indoor.Map, kitsDir string) *project {
	kits, _ := kit.Open(t.Context(), kitsDir)
	return &project{m, t, kits, lighting.StoreOf(t.TempDir())}
}

// corridor returns some of the demo's halls in a line along X. Each is 8 m long,
// and hall i has its floor's middle at (8i, 0, 0).
func corridor(t *testing.T, halls int) *project {
	p := openProject(t, indoor.New("lit", "Lit"), demotest.Kits(t, demotest.Game(t, res.K1)))
	for _, c := range p.kits.Kits()[0].Components {
		box := must(c.Walkmesh()).Box()
		if size := box.Size(); len(c.Hooks) == 2 && size[0] < 4.1 && size[1] == 8 && size[2] < 3.1 && c.Hooks[0].Z == c.Hooks[1].Z {
			for i := range halls {
				p.Add(c, geom.Placement{Position: geom.Vec3{8 * float64(i), 0, -c.Hooks[0].Z}, Rotation: 90, FlipX: i%3 == 1})
			}
			return p
		}
	}
	t.Fatal("the demo kit has no hall")
	return nil
}

// addLamp takes a position in the world.
func (p *project) addLamp(room int, at geom.Vec3, color indoor.Color, radius float64) {
	lamp := indoor.Object{Kind: gamefile.Lamp, Color: &color, Radius: radius}
	lamp.Position = p.Rooms[room].Placement().Inverse().Point(at)
	p.Rooms[room].Extra.Objects = append(p.Rooms[room].Extra.Objects, lamp)
}

func (p *project) level() *level.Level {
	p.t.Helper()
	layout, findings, _ := indoor.Resolve(p.t.Context(), p.Map, p.kits)
	if err := findings.Err(); err != nil {
		p.t.Fatal(err)
	}
	l, _, _ := arrange.Level(p.t.Context(), layout, nil)
	return l
}

// light is what a build does.
func (p *project) light() *lighting.Result {
	p.t.Helper()
	return must(lighting.Light(p.t.Context(), p.level(), lighting.Options{Store: p.store, Quality: lighting.Draft}))
}

func (p *project) bake(quality lighting.Quality) lighting.Report {
	p.t.Helper()
	report, findings, err := lighting.Bake(p.t.Context(), p.level(), p.store, quality, nil)
	if err != nil || len(findings) > 0 {
		p.t.Fatal(err, findings)
	}
	return report
}

// sameLight reports whether two levels have the same baked lightmaps, to the byte.
func sameLight(a, b *level.Level) bool {
	files := func(l *level.Level) map[[2]any][]byte {
		all := map[[2]any][]byte{}
		for room, model := range l.Lit {
			for _, ref := range must(model.Load()).Textures() {
				if file, ok := model.Lightmaps.Find(ref.Name, res.TGA); ok {
					all[[2]any{room.Row, ref.Name}] = must(file.Bytes())
				}
			}
		}
		return all
	}
	return maps.EqualFunc(files(a), files(b), bytes.Equal)
}

// A viewer reads a level's lightmaps as the game would, by rays that know
// nothing of how they were made.
type viewer struct {
	level  *level.Level
	scene  *scene.Scene
	images map[[2]any]*bitmap.Image
}

func view(t *testing.T, l *level.Level) *viewer {
	s, _, _ := scene.Of(t.Context(), l, nil)
	return &viewer{l, s, map[[2]any]*bitmap.Image{}}
}

func (v *viewer) cast(eye, direction geom.Vec3) (scene.Hit, bool) {
	return v.scene.Cast(geom.Ray{Origin: eye, Direction: direction}, 50,
		scene.Filter{FrontOnly: true, OpaqueOnly: true, Skip: func(in *scene.Instance) bool { return in.Kind == scene.Door }})
}

// lightAt fails for a surface without a lightmap.
func (v *viewer) lightAt(hit scene.Hit) (geom.Vec3, bool) {
	key := [2]any{hit.Instance.Shape, hit.Mesh.Lightmap}
	if _, known := v.images[key]; !known {
		v.images[key] = nil
		if found, ok := texture.Find(hit.Instance.Shape.Textures, hit.Mesh.Lightmap); ok {
			v.images[key] = must(found.Look(0)).Image
		}
	}
	if v.images[key] == nil {
		return geom.Vec3{}, false
	}
	return bake.Sample(v.images[key], hit.LightmapUV()), true
}

// floor returns the light on the floor, from 0 to 1.
func (v *viewer) floor(x, y float64) geom.Vec3 {
	hit, _ := v.cast(geom.Vec3{x, y, 1}, geom.Vec3{0, 0, -1})
	light, _ := v.lightAt(hit)
	return light
}

// steps are differences in brightness, as shares of the brighter side, least first.
type steps []float64

func (s steps) median() float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	return s[len(s)/2]
}

// seams are the steps between two rooms where the surface runs straight on, and
// around pieces at any angle. own are those of the latter that are within one room.
type seams struct{ rooms, pieces, own steps }

// seams looks round from before each doorway for places where two rows' surfaces
// touch, and measures the step there.
func (v *viewer) seams(tries int) (all seams) {
	random := rand.New(rand.NewPCG(1, 1))
	for d := range v.level.Doorways() {
		out, side := geom.Toward(d.Heading), geom.Toward(d.Heading+90)
		eye := d.Position.Sub(out.Mul(1.5)).Add(geom.Vec3{0, 0, 1.6})
		for range tries {
			// From inside the opening to beyond its rim.
			angle := geom.Toward(360 * random.Float64())
			ends := [2]geom.Vec3{d.Position.Add(geom.Vec3{0, 0, 1.4}).Sub(eye)}
			ends[1] = ends[0].Add(side.Mul(6 * angle[0])).Add(geom.Vec3{0, 0, 6 * angle[1]})
			a, okA := v.cast(eye, ends[0])
			b, okB := v.cast(eye, ends[1])
			for i := 0; i < 12 && okA && okB && a.Instance != b.Instance; i++ {
				middle := geom.Lerp(ends[0], ends[1], 0.5)
				if hit, ok := v.cast(eye, middle); ok && hit.Instance == b.Instance {
					ends[1], b = middle, hit
				} else {
					ends[0], a, okA = middle, hit, ok
				}
			}
			if !okA || !okB || a.Instance == b.Instance || geom.Distance(a.Point, b.Point) > 0.05 {
				continue
			}
			first, okA := v.lightAt(a)
			second, okB := v.lightAt(b)
			if !okA || !okB {
				continue
			}
			x, y := first[0]+first[1]+first[2], second[0]+second[1]+second[2]
			if step := math.Abs(x-y) / max(x, y, 3.0/255); a.Instance.Kind == scene.Piece || b.Instance.Kind == scene.Piece {
				if all.pieces = append(all.pieces, step); a.Instance.Room == b.Instance.Room {
					all.own = append(all.own, step)
				}
			} else if a.Triangle.Normal().Dot(b.Triangle.Normal()) > 0.95 {
				all.rooms = append(all.rooms, step)
			}
		}
	}
	slices.Sort(all.rooms)
	slices.Sort(all.pieces)
	slices.Sort(all.own)
	return all
}

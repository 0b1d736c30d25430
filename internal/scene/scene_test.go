package scene_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// wall stands at y, reaches from x = 0 to 4 and up to 2, and faces -Y.
func wall(texture string, y float64) mdl.MeshSpec {
	mesh := mdl.MeshSpec{Name: texture, Texture: texture, Lightmap: "light"}
	var corners []mdl.Vertex
	for _, uv := range []geom.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		corners = append(corners, mdl.Vertex{Position: geom.Vec3{4 * uv[0], y, 2 * uv[1]}, UV: uv, LightmapUV: uv.Mul(0.5)})
	}
	mesh.AddPolygon(corners...)
	return mesh
}

func model(name string, references []mdl.ReferenceSpec, meshes ...mdl.MeshSpec) *mdl.Model {
	return must(mdl.New(mdl.Spec{Name: name, Game: res.K1, Meshes: meshes, References: references}))
}

func drawPlacement(t *rapid.T) geom.Placement {
	coordinate := rapid.Float64Range(-50, 50)
	return geom.Placement{
		Position: geom.Vec3{coordinate.Draw(t, "x"), coordinate.Draw(t, "y"), coordinate.Draw(t, "z")},
		Rotation: rapid.Float64Range(0, 360).Draw(t, "rotation"),
		FlipX:    rapid.Bool().Draw(t, "flip x"), FlipY: rapid.Bool().Draw(t, "flip y"),
	}
}

func TestAHitFollowsAnyPlacement(t *testing.T) {
	shape := scene.NewShape(model("room", nil, wall("far", 9), wall("near", 5)), nil)
	corpus.Property(t, func(t *rapid.T) {
		p := drawPlacement(t)
		s := scene.New([]scene.Instance{{Name: "empty"}, {Name: "room", Shape: shape, Placement: p}})
		ray := geom.Ray{Origin: p.Point(geom.Vec3{1, 0, 1.5}), Direction: p.Frame().Direction(geom.Vec3{0, 1, 0})}
		faceTree := scene.NewFaceTree(slices.Collect(s.Near(geom.BoxOf(ray.At(5)).Grown(0.1))))
		for _, cast := range []func(geom.Ray, float64, scene.Filter) (scene.Hit, bool){s.Cast, faceTree.Cast} {
			hit, ok := cast(ray, 100, scene.Filter{})
			if !ok || hit.Instance != &s.Instances[1] || hit.Mesh.Texture != "near" || !hit.Front || math.Abs(hit.Distance-5) > 1e-6 {
				t.Fatalf("got %+v", hit)
			}
			if hit.UV().Sub(geom.Vec2{0.25, 0.75}).Len() > 1e-6 || hit.LightmapUV().Sub(geom.Vec2{0.125, 0.375}).Len() > 1e-6 {
				t.Fatalf("the hit lies at %v and %v", hit.UV(), hit.LightmapUV())
			}
			if hit.Triangle.Normal().Dot(ray.Direction) > -0.999 || geom.Distance(hit.Point, ray.At(5)) > 1e-6 {
				t.Fatalf("the face is %v, met at %v", hit.Triangle, hit.Point)
			}
			if _, ok := cast(ray, 4.9, scene.Filter{}); ok {
				t.Fatal("a hit lies beyond the limit")
			}
		}
	})
}

func TestFilters(t *testing.T) {
	pictures := res.NewSet([]res.Entry{{ID: res.NewID("glass", res.TGA), Data: res.Memory(tga.Encode(bitmap.New(1, 1)))}})
	back, hidden, twoSided := wall("back", 1), wall("hidden", 0.5), wall("rear", 3)
	hidden.Hidden = true
	for _, mesh := range []mdl.MeshSpec{back, twoSided} {
		for i := range mesh.Faces {
			slices.Reverse(mesh.Faces[i].Vertices[:])
		}
	}
	s := scene.New([]scene.Instance{
		{Kind: scene.Room, Shape: scene.NewShape(model("room", nil, hidden, back, wall("glass", 2), twoSided, wall("solid", 3)), pictures)},
		{Kind: scene.Sky, Shape: scene.NewShape(model("sky", nil, wall("sky", 9)), nil)},
	})
	ray := geom.Ray{Origin: geom.Vec3{1, 0, 1.5}, Direction: geom.Vec3{0, 1, 0}}
	for want, filter := range map[string]scene.Filter{
		"back":  {},
		"glass": {FrontOnly: true},
		"solid": {FrontOnly: true, OpaqueOnly: true},
		"sky":   {Skip: func(in *scene.Instance) bool { return in.Kind == scene.Room }},
	} {
		if hit, ok := s.Cast(ray, 100, filter); !ok || hit.Mesh.Texture != want || hit.Front != (want != "back") {
			t.Errorf("want %s, got %+v", want, hit)
		}
	}
	for _, side := range []float64{1, -1} {
		ray := geom.Ray{Origin: geom.Vec3{1, 3 - side/2, 1.5}, Direction: geom.Vec3{0, side, 0}}
		if hit, _ := s.Cast(ray, 100, scene.Filter{}); !hit.Front {
			t.Errorf("from side %v, the back of a two-sided wall is met", side)
		}
	}
}

func TestReferencesArePlacedAndCannotLoop(t *testing.T) {
	refer := func(name string, count int) []mdl.ReferenceSpec {
		return slices.Repeat([]mdl.ReferenceSpec{{Name: "ref", Model: name, Position: geom.Vec3{0, 0, 10}}}, count)
	}
	src := &res.Set{}
	for _, m := range []*mdl.Model{
		model("lamp", refer("lamp", 1), wall("lamp", 0)),
		model("a", refer("b", 200), wall("a", 0)), model("b", refer("c", 200), wall("b", 0)), model("c", refer("lamp", 200), wall("c", 0)),
	} {
		src.Add(res.Entry{ID: res.NewID(m.Name, res.MDL), Data: res.Memory(m.MDL())})
		src.Add(res.Entry{ID: res.NewID(m.Name, res.MDX), Data: res.Memory(m.MDX())})
	}
	shape := scene.NewShape(model("room", append(refer("lamp", 1), refer("absent", 1)...), wall("room", 0)), src)
	if len(shape.Meshes) != 2 || shape.Box.Max[2] != 12 {
		t.Errorf("%d meshes that reach up to %v, want 2 and 12", len(shape.Meshes), shape.Box.Max[2])
	}
	if count := len(scene.NewShape(model("room", refer("a", 200)), src).Meshes); count > 1024 {
		t.Errorf("references made %d meshes", count)
	}
}

func realArea(t testing.TB, folder, module string) *level.Level {
	a, _, err := level.Load(t.Context(), must(game.OpenModule(must(game.Open(corpus.Path(t, folder))), module)))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestRealAreas(t *testing.T) {
	for _, test := range []struct {
		folder, module string
		rooms, skies   int
	}{{"k1", "tar_m10aa", 8, 0}, {"k1", "danm13", 15, 1}, {"k2", "151har", 4, 0}} {
		a := realArea(t, test.folder, test.module)
		s, _, err := scene.Of(t.Context(), a, nil)
		if err != nil {
			t.Fatal(err)
		}
		counts := map[scene.Kind]int{}
		faces, covered := 0, 0
		for _, in := range s.Instances {
			counts[in.Kind]++
			// The visible floor lies where the walkmesh does.
			for i := 0; in.Kind == scene.Room && i < in.Walkmesh.Walkable; i++ {
				down := geom.Ray{Origin: in.Walkmesh.Triangle(i).Center().Add(geom.Vec3{0, 0, 0.5}), Direction: geom.Vec3{0, 0, -1}}
				if _, ok := s.Cast(down, 1, scene.Filter{FrontOnly: true}); ok {
					covered++
				}
				faces++
			}
		}
		if counts[scene.Room] != test.rooms || counts[scene.Sky] < test.skies || counts[scene.Door] == 0 || covered < faces*95/100 {
			t.Errorf("%s: %v, and a floor under %d of %d walkable faces", test.module, counts, covered, faces)
		}
	}
}

func BenchmarkNewShape(b *testing.B) {
	a := realArea(b, "k1", "tar_m10aa")
	room := must(a.Rooms[slices.IndexFunc(a.Rooms, func(r *level.Room) bool { return r.HasFloor() })].Model.Load())
	for b.Loop() {
		scene.NewShape(room, a.Source)
	}
}

func TestRaysMeetWhatTryingEveryFaceFinds(t *testing.T) {
	corpus.Property(t, func(t *rapid.T) {
		var walls []mdl.MeshSpec
		for _, y := range rapid.SliceOfN(rapid.Float64Range(-9, 9), 1, 9).Draw(t, "walls") {
			walls = append(walls, wall("", y))
		}
		p := drawPlacement(t)
		s := scene.New([]scene.Instance{{Shape: scene.NewShape(model("room", nil, walls...), nil), Placement: p}})
		filter := scene.Filter{FrontOnly: rapid.Bool().Draw(t, "front only")}
		occlusion, random := s.Occlusion(filter), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		place := func() geom.Vec3 {
			return p.Point(geom.Vec3{6*random.Float64() - 1, 20*random.Float64() - 10, 3 * random.Float64()})
		}
		for range 40 {
			ray, nearest := geom.Ray{Origin: place()}, math.Inf(1)
			ray.Direction = place().Sub(ray.Origin)
			for face := range s.Near(s.Instances[0].Box().Grown(1)) {
				if c, ok := face.Triangle.Cross(&ray); ok && (c.Front || !filter.FrontOnly) {
					nearest = min(nearest, c.Distance)
				}
			}
			hit, ok := s.Cast(ray, 1, filter)
			if blocked := occlusion.Blocks(ray, 1); ok != (nearest <= 1) || blocked != ok || ok && math.Abs(hit.Distance-nearest) > 1e-5 {
				t.Fatalf("the nearest face is at %v, but the hit (%v) at %v, and blocked is %v", nearest, ok, hit.Distance, blocked)
			}
		}
	})
}

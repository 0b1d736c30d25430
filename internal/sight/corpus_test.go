package sight_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/sight"
	"github.com/kotorkit/kotorkit/kit"
)

func TestNoSightLineFindsARoomMissing(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	for name, lines := range map[string]int{"large": 100_000, "medium": 20_000, "oddangle": 10_000, "mixed": 10_000} {
		t.Run(name, func(t *testing.T) {
			m, err := indoor.Load(corpus.Shared(t, "maps", name+".indoor"))
			if err != nil {
				t.Fatal(err)
			}
			layout, _, _ := indoor.Resolve(t.Context(), m, kits)
			seen := holdAgainstRays(t, layout, lines)
			share := float64(len(slices.Concat(seen...))) / float64(len(seen)*(len(seen)-1))
			t.Logf("VIS holds %.1f%% of all pairs", 100*share)
			if name == "large" && share > 0.25 {
				t.Error("that is over a quarter")
			}
		})
	}
}

// holdAgainstRays casts lines from random places of the camera, with all doors
// open, and fails for each room that one meets and sight.Rooms omits.
func holdAgainstRays(t *testing.T, layout *indoor.Layout, lines int) [][]int {
	seen, err := sight.Rooms(t.Context(), arrange.Rooms(layout))
	if err != nil {
		t.Fatal(err)
	}
	plan, _, _ := arrange.Level(t.Context(), layout)
	world, _, _ := scene.Of(t.Context(), plan, nil)
	doors := func(in *scene.Instance) bool { return in.Kind == scene.Door || in.Kind == scene.Sky }
	roomMet := func(ray geom.Ray) int {
		hit, ok := world.Cast(ray, math.Inf(1), scene.Filter{FrontOnly: true, Skip: doors})
		// Look on through windows.
		for ok && hit.Mesh.Lightmap == "" && !hit.Mesh.Opaque() {
			hit, ok = world.Cast(geom.Ray{Origin: hit.Point.Add(ray.Direction.Mul(0.01)), Direction: ray.Direction}, math.Inf(1), scene.Filter{FrontOnly: true, Skip: doors})
		}
		if !ok {
			return level.NoRoom
		}
		return hit.Instance.Room
	}
	isClear := func(from, to geom.Vec3) bool {
		_, hit := world.Cast(geom.Ray{Origin: from, Direction: to.Sub(from)}, 1, scene.Filter{Skip: doors})
		return !hit
	}
	random := rand.New(rand.NewPCG(7, 7))
	pairs, flaws := map[[2]int]bool{}, 0
	for cast := 0; cast < lines; {
		room := random.IntN(len(layout.Rooms))
		floor := plan.Rooms[room].Walkmesh
		face := floor.Triangle(random.IntN(floor.Walkable))
		foot := geom.Lerp(face[0], geom.Lerp(face[1], face[2], random.Float64()), math.Sqrt(random.Float64()))
		head, facing := foot.Add(geom.Vec3{0, 0, 1.6}), random.Float64()*360
		eye := head.Sub(geom.Toward(facing).Mul(3.2 * random.Float64())).Add(geom.Vec3{0, 0, 0.6 * random.Float64()})
		if face.Area() < random.Float64() || !isClear(foot.Add(geom.Vec3{0, 0, 0.2}), head) || !isClear(head, eye) {
			continue
		}
		cast++
		// Nearly level lines are the ones that reach other rooms.
		ray := geom.Ray{Origin: eye, Direction: geom.Toward(facing + 120*(random.Float64()-0.5))}
		ray.Direction[2] = 0.03 + 0.1*random.NormFloat64()
		other := roomMet(ray)
		if other == level.NoRoom || other == room {
			continue
		}
		if slices.Contains(seen[room], other) {
			pairs[[2]int{min(room, other), max(room, other)}] = true
			continue
		}
		// Published rooms have flaws that show the void: walls that face the wrong
		// way, and hairline cracks, which a line beside this one does not pass.
		if first, _ := world.Cast(ray, math.Inf(1), scene.Filter{Skip: doors}); !first.Front && first.Distance < 15 ||
			roomMet(geom.Ray{Origin: eye.Add(geom.Vec3{0.05, 0.03, 0.04}), Direction: ray.Direction}) != other ||
			roomMet(geom.Ray{Origin: eye.Add(geom.Vec3{-0.03, 0.05, -0.04}), Direction: ray.Direction}) != other {
			flaws++
			continue
		}
		t.Errorf("%v sees %v from %.2f along %.2f", layout.Rooms[room], layout.Rooms[other], eye, ray.Direction)
	}
	t.Logf("the lines joined %d pairs; %d more went through flaws of a model", len(pairs), flaws)
	return seen
}

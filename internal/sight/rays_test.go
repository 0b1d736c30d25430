package sight_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/sight"
	"github.com/kotorkit/kotorkit/kit"
)

// A miss is a ray from the camera that meets a room which the VIS omits.
type miss struct {
	from, to *level.Room
	ray      geom.Ray
}

// A tracer casts rays as the game draws: with all doors open, through back faces
// and through glass. It knows nothing of portals or sections.
type tracer struct {
	level *level.Level
	scene *scene.Scene
	seen  [][]int
}

func newTracer(t *testing.T, l *level.Level) tracer {
	t.Helper()
	seen, err := sight.Rooms(t.Context(), l)
	if err != nil {
		t.Fatal(err)
	}
	drawn, _, err := scene.Of(t.Context(), l, nil)
	if err != nil {
		t.Fatal(err)
	}
	return tracer{l, drawn, seen}
}

func isNoRoom(in *scene.Instance) bool { return in.Kind == scene.Door || in.Room == level.NoRoom }

func (tr tracer) cast(ray geom.Ray) (scene.Hit, bool) {
	for {
		hit, ok := tr.scene.Cast(ray, math.Inf(1), scene.Filter{FrontOnly: true, Skip: isNoRoom})
		if !ok || hit.Mesh.Lightmap != "" || hit.Mesh.Opaque() {
			return hit, ok
		}
		ray.Origin = hit.Point.Add(ray.Direction.Mul(0.01))
	}
}

func (tr tracer) isClear(from, to geom.Vec3) bool {
	_, hit := tr.scene.Cast(geom.Ray{Origin: from, Direction: to.Sub(from)}, 1, scene.Filter{Skip: isNoRoom})
	return !hit
}

func (tr tracer) draws(from *level.Room, hit scene.Hit) bool {
	return hit.Instance.Room == from.Row || slices.Contains(tr.seen[from.Row], hit.Instance.Room)
}

// camera returns a random place of the camera, behind a player in a room.
func (tr tracer) camera(random *rand.Rand, room *level.Room) (geom.Vec3, bool) {
	face := room.Walkmesh.Triangle(random.IntN(room.Walkmesh.Walkable))
	foot := geom.Lerp(face[0], geom.Lerp(face[1], face[2], random.Float64()), math.Sqrt(random.Float64()))
	head := foot.Add(geom.Vec3{0, 0, 1.6})
	eye := head.Add(geom.Toward(360 * random.Float64()).Mul(3.2 * random.Float64())).Add(geom.Vec3{0, 0, 0.6 * random.Float64()})
	// The walkmesh's walls stop the camera, so it stays over the floor.
	from, _ := tr.level.Floor.Under(foot)
	to, over := tr.level.Floor.Under(eye)
	return eye, face.Area() >= random.Float64() && over && tr.level.Floor.Sees(from, to) &&
		tr.isClear(foot.Add(geom.Vec3{0, 0, 0.2}), head) && tr.isClear(head, eye)
}

// misses aims rays from random places of the camera at faces of the rooms that
// the VIS omits there, and returns those that get through.
func (tr tracer) misses(rays int) (misses []miss) {
	rooms := slices.DeleteFunc(slices.Clone(tr.level.Rooms), func(r *level.Room) bool { return !r.HasFloor() })
	random := rand.New(rand.NewPCG(7, 7))
	for rays > 0 {
		room := rooms[random.IntN(len(rooms))]
		eye, ok := tr.camera(random, room)
		for i := 0; ok && i < 10; i, rays = i+1, rays-1 {
			target := rooms[random.IntN(len(rooms))]
			if target == room || slices.Contains(tr.seen[room.Row], target.Row) {
				continue
			}
			shape, _ := scene.ShapeOf(target.Model)
			mesh := shape.Meshes[random.IntN(len(shape.Meshes))]
			aim := target.Placement.Point(mesh.Face(random.IntN(mesh.FaceCount())).Triangle.Center())
			ray := geom.Ray{Origin: eye, Direction: geom.Unit(aim.Sub(eye))}
			if hit, ok := tr.cast(ray); ok && !tr.draws(room, hit) {
				misses = append(misses, miss{room, tr.level.Rooms[hit.Instance.Room], ray})
			}
		}
	}
	return misses
}

// widestCrack is the most, in metres, that a gap in a model measures across.
const widestCrack = 0.3

// crackAt finds the crack that a ray passes, if any: two rays on opposite sides of
// it meet faces of rooms that are drawn.
func (tr tracer) crackAt(from *level.Room, ray geom.Ray) (model, mesh string) {
	side := geom.Unit(ray.Direction.Cross(geom.Vec3{0, 0, 1}))
	up := side.Cross(ray.Direction)
	edge := func(way geom.Vec3) (scene.Hit, bool) {
		for offset := widestCrack / 64; offset <= widestCrack/2; offset *= 2 {
			if hit, ok := tr.cast(geom.Ray{Origin: ray.Origin.Add(way.Mul(offset)), Direction: ray.Direction}); ok && tr.draws(from, hit) {
				return hit, true
			}
		}
		return scene.Hit{}, false
	}
	for _, way := range []geom.Vec3{side, up, geom.Unit(side.Add(up)), geom.Unit(side.Sub(up))} {
		a, okA := edge(way)
		b, okB := edge(way.Mul(-1))
		if okA && okB {
			// What else narrows the view stands before the crack, which is in the outer wall.
			if geom.Distance(b.Point, ray.Origin) > geom.Distance(a.Point, ray.Origin) {
				a = b
			}
			return tr.level.Rooms[a.Instance.Room].Model.Path, a.Mesh.Name
		}
	}
	return "", ""
}

// wantNoMiss fails the test for each ray that meets an omitted room, other than
// through a crack in a model that is known to have one.
func (tr tracer) wantNoMiss(t *testing.T, rays int, cracks map[string]string) {
	t.Helper()
	for _, m := range tr.misses(rays) {
		if model, mesh := tr.crackAt(m.from, m.ray); cracks[model] == "" {
			own := m.from.Placement.Inverse().Frame()
			t.Errorf("%v sees %v from %.2f along %.2f, in its own frame; a crack: %q %q",
				m.from, m.to, own.Point(m.ray.Origin), own.Direction(m.ray.Direction), model, mesh)
		}
	}
}

func arranged(t testing.TB, m *indoor.Map, kits *kit.Library) *level.Level {
	t.Helper()
	layout, _, err := indoor.Resolve(t.Context(), m, kits)
	if err != nil {
		t.Fatal(err)
	}
	l, _, err := arrange.Level(t.Context(), layout, nil)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

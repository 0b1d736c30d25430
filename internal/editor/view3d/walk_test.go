package view3d

import (
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

func TestStand(t *testing.T) {
	b := demoBench(t)
	for _, c := range []struct {
		name    string
		request standRequest
		room    int
		atEntry bool
	}{
		{"entry", standRequest{}, 0, true},
		{"point", standRequest{At: &geom.Vec3{-16, 0, 0}}, 1, false},
		{"room", standRequest{Room: new(6)}, 6, false},
		{"point off the room's floor", standRequest{At: &geom.Vec3{-16, 0, 0}, Room: new(6)}, 6, false},
		{"nowhere", standRequest{At: &geom.Vec3{1e300, 0, 0}, Room: new(99)}, 0, true},
	} {
		got := ask[Stance](b, "stand", c.request)
		if got.Room != c.room || (got.Facing != nil) != c.atEntry || c.atEntry && (got.Spot.At != geom.Vec3{-24, 0, 0} || *got.Facing != 0) {
			t.Errorf("%s: %+v", c.name, got)
		}
	}

	b.edit(func(m *indoor.Map) { m.Rooms = nil })
	if got := ask[Stance](b, "stand", standRequest{}); got != nil {
		t.Errorf("an empty map has a floor at %+v", got)
	}
}

func TestWalkThroughADoor(t *testing.T) {
	b := demoBench(t)
	door, _ := b.firstDoor()
	far := b.standAt(-16)
	near := b.step(far, 2.5, 0)
	through := b.step(near, 4.5, 0)
	if len(far.Open) > 0 || !slices.Equal(near.Open, []int{door}) || near.Room != 1 || near.Note != "" {
		t.Errorf("far from the door: %+v; near it: %+v", far, near)
	}
	if through.Room != 2 || geom.Distance(through.Spot.At, geom.Vec3{-9, 0, 0}) > 1e-6 || len(through.Open) > 0 {
		t.Errorf("beyond the door: %+v", through)
	}
	if wall := b.step(far, 0, 20); wall.Room != 1 || math.Abs(wall.Spot.At[1]-(8-floor.Radius)) > 1e-3 {
		t.Errorf("after walking into the wall: %+v", wall)
	}
}

func TestShutDoorsStopAWalker(t *testing.T) {
	for note, change := range map[string]func(*indoor.Map, *indoor.Doorway){
		"locked":      func(m *indoor.Map, d *indoor.Doorway) { m.SetDoorway(d, indoor.DoorwaySetting{Locked: true}) },
		"never opens": func(m *indoor.Map, _ *indoor.Doorway) { m.Remove(2) },
		"leads to relay": func(m *indoor.Map, d *indoor.Doorway) {
			m.SetDoorway(d, indoor.DoorwaySetting{Exit: &indoor.Exit{Module: "relay", Waypoint: "somewhere"}})
			m.Remove(2)
		},
	} {
		b := demoBench(t)
		_, doorway := b.firstDoor()
		b.edit(func(m *indoor.Map) { change(m, doorway) })
		stopped := b.step(b.standAt(-16), 30, 0)
		if stopped.Room != 1 || len(stopped.Open) > 0 || !strings.Contains(stopped.Note, note) {
			t.Errorf("%s: %+v", note, stopped)
		}
		if slid := b.step(stopped, 0.5, 0.5); math.Abs(slid.Spot.At[1]-0.5) > 0.2 {
			t.Errorf("%s: a slanting step from %v ends at %v", note, stopped.Spot.At, slid.Spot.At)
		}
		if back := b.step(stopped, -1, 0); math.Abs(stopped.Spot.At[0]-back.Spot.At[0]-1) > 1e-6 {
			t.Errorf("%s: a step back from %v ends at %v", note, stopped.Spot.At, back.Spot.At)
		}
	}
}

func TestNoWalkPassesALockedDoor(t *testing.T) {
	b := demoBench(t)
	_, doorway := b.firstDoor()
	b.edit(func(m *indoor.Map) { m.SetDoorway(doorway, indoor.DoorwaySetting{Locked: true}) })
	corpus.Property(t, func(t *rapid.T) {
		at := b.standAt(-14)
		for range 20 {
			if at = b.step(at, rapid.Float64Range(-1, 5).Draw(t, "x"), rapid.Float64Range(-2, 2).Draw(t, "y")); at.Room > 1 {
				t.Fatalf("got through, to %+v", at)
			}
		}
	})
}

func TestStepRefusesWhatThePageNeverSends(t *testing.T) {
	b := demoBench(t)
	good := b.standAt(-24).Spot
	for _, request := range []stepRequest{
		{From: Spot{good.At, -1, 0}},
		{From: Spot{good.At, 9999, 0}},
		{From: Spot{good.At, 0, -1}},
		{From: Spot{good.At, 0, 9999}},
		{From: Spot{geom.Vec3{1e300, 0, 0}, good.Row, good.Face}},
		{From: good, Move: geom.Vec2{1e300, 1e300}},
	} {
		if answer := b.post("step", question[stepRequest]{b.scene.ID, request}); answer.Code != http.StatusUnprocessableEntity {
			t.Errorf("%+v: %d %s", request, answer.Code, answer.Body)
		}
	}
}

func TestOnlyDoorsHaveLeaves(t *testing.T) {
	b := demoBench(t)
	door, _ := b.firstDoor()
	hasLeaf := func(instance int) bool {
		return slices.ContainsFunc(b.shape(instance).Parts, func(p partHeader) bool { return p.Leaf })
	}
	if !hasLeaf(door) || hasLeaf(0) {
		t.Error("a door has leaves, and a room has none")
	}
}

func TestLeavesOf(t *testing.T) {
	panel := func(name string, left, right, low, high, depth float64) mdl.MeshSpec {
		mesh := mdl.MeshSpec{Name: name}
		mesh.AddPolygon(
			mdl.Vertex{Position: geom.Vec3{left, depth, low}}, mdl.Vertex{Position: geom.Vec3{right, depth, low}},
			mdl.Vertex{Position: geom.Vec3{right, depth, high}}, mdl.Vertex{Position: geom.Vec3{left, depth, high}},
		)
		return mesh
	}
	model, err := mdl.New(mdl.Spec{Name: "door", Game: res.K1, Class: mdl.ClassDoor, Meshes: []mdl.MeshSpec{
		panel("left", -1.5, 0, 0, 3, 0), panel("right", 0, 1.5, 0, 3, 0), panel("lamp", 1, 1.2, 2.4, 2.6, -0.2),
		panel("foot", -1, 0.4, -1, 0.27, 0), panel("threshold", -2, 2, 0, 0.1, 0), panel("post", 1.5, 2, 0, 3, 0), panel("lintel", -2, 2, 3, 3.5, 0),
	}})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for mesh := range leavesOf(scene.NewShape(model, nil)) {
		names = append(names, mesh.Name)
	}
	if slices.Sort(names); !slices.Equal(names, []string{"foot", "lamp", "left", "right"}) {
		t.Errorf("the leaves are %v", names)
	}
}

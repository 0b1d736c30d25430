package view3d

import (
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
)

func TestLightIsRefinedFromTheLampOutwards(t *testing.T) {
	b := demoBench(t)
	unlit := b.scene.Instances[1].Shape
	b.edit(func(m *indoor.Map) {
		m.AddObject(1, indoor.Object{Kind: gamefile.Lamp, Pose: geom.Pose{Position: geom.Vec3{-16, 0, 2}}, Radius: 5})
	})
	if !b.scene.Rough || b.scene.Instances[1].Shape != unlit {
		t.Fatal("the first scene after an edit must cast no ray, and say that it is rough")
	}
	id := b.m.Settings.LastObject
	ask := func(request sceneRequest) *Scene {
		request.Selected = id
		return decoded[Scene](b, b.post("scene", request))
	}
	scene := ask(sceneRequest{Refine: true})
	draft := scene.Instances[1].Shape
	if draft == unlit || scene.Instances[0].Shape != b.scene.Instances[0].Shape {
		t.Error("the first step did not bake just the lamp's room")
	}
	for steps := 0; scene.Rough && steps < 10; steps++ {
		scene = ask(sceneRequest{Refine: true})
	}
	good := scene.Instances[1].Shape
	if scene.Rough || good == draft {
		t.Error("the light was not refined")
	}

	held := &HeldLamp{ID: id, Room: 1, Position: geom.Vec3{-15, 1, 2}, Color: gamefile.Color{1, 0, 0}, Radius: 5}
	if waiting := ask(sceneRequest{Lamp: held}); !waiting.Rough || waiting.Instances[1].Shape != good {
		t.Error("a room that waits for its light does not keep the old")
	}
	if ask(sceneRequest{Lamp: held, Refine: true}).Instances[1].Shape == good || ask(sceneRequest{}).Instances[1].Shape != good {
		t.Error("the room does not follow a held lamp, or not back")
	}
}

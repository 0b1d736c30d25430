package build_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/leak"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
)

func TestCracksAreBackedAndWindowsAreNot(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	for _, room := range []struct {
		kit, id string
		// windows holds the room's windows, in its frame.
		windows geom.Box
	}{
		{"blackvulkar", "office_1", geom.BoxOf()},
		{"endarspire", "room_4", geom.BoxOf(geom.Vec3{4.5, -9, 1.8}, geom.Vec3{7, 6, 3.5})},
	} {
		p, at := newProject(t), geom.Placement{Position: geom.Vec3{40, 40}, Rotation: 90}
		p.Kits = kits
		p.Map.Add(must(must(kits.Kit(room.kit)).Component(room.id)), at)
		sceneOf := func(b *built) *scene.Scene {
			s, _, err := scene.Of(t.Context(), b.level, nil)
			return must(s, err)
		}
		b := p.build()
		bare := sceneOf(b)
		gaps := leak.Find(bare, &bare.Instances[0], floor.Samples(b.Rooms[0].Walkmesh, leak.Viewpoints))
		p.Map.Settings.Fog = &indoor.Fog{Color: indoor.Color{1, 1, 1}, Near: 10, Far: 60}
		b = p.build()
		backed, cracks := sceneOf(b), 0
		for _, gap := range gaps {
			hit, blocked := backed.Cast(gap.Ray, geom.Reach, scene.Filter{FrontOnly: true})
			place := at.Inverse().Point(gap.Edge.At(0.5))
			if room.windows.Contains(place) == blocked {
				t.Errorf("%s: the view past %.1f is blocked: %v", room.id, place, blocked)
			} else if blocked {
				cracks++
				equal(t, "the backing's colour", b.rgb(hit.Mesh.Texture), [3]byte{})
			}
		}
		if cracks == 0 {
			t.Errorf("%s has no crack to back", room.id)
		}
	}
}

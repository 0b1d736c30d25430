package extract_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/kit"
)

// The games' doors have a sheet named "trans", larger than the door itself, that
// the engine takes off unless the door leads to another area.
func TestADoorsPortalIsNeitherMeasuredNorShownAsScenery(t *testing.T) {
	s := newFixture()
	portal := sheet("Trans", "stone", "", geom.Box{Min: geom.Vec3{-4, 0, 0}, Max: geom.Vec3{4, 0, 4}})
	s.addModel(s.base, mdl.Spec{Name: "dor_a", Class: mdl.ClassDoor, Meshes: []mdl.MeshSpec{portal}},
		geom.Box{Min: geom.Vec3{-2, -0.1, 0}, Max: geom.Vec3{2, 0.1, 2.75}})
	s.addDoor("gate", geom.Vec3{102, 230, 5})
	k, _, err := extract.Kit(t.Context(), s.open(t), extract.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if door := k.Doors[0]; door.Width != 4 || door.Height != 2.75 {
		t.Errorf("the door measures %v by %v m, want 4 by 2.75", door.Width, door.Height)
	}
	for name, want := range map[string]bool{"dor_a": true, "dor_a_000": false} {
		model, ok := k.Model(kit.Models, name)
		if !ok {
			t.Fatalf("the kit lacks %s", name)
		}
		if drawn := must(model.Load()).Nodes[1].Mesh.Drawn; drawn != want {
			t.Errorf("%s draws its portal: %v, want %v", name, drawn, want)
		}
	}
}

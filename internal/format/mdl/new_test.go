package mdl_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/res"
)

func ExampleModel_Edit() {
	floor := mdl.MeshSpec{Texture: "stone"}
	floor.AddPolygon(mdl.Vertex{}, mdl.Vertex{Position: geom.Vec3{4, 0, 0}}, mdl.Vertex{Position: geom.Vec3{4, 2, 0}})
	model, err := mdl.New(mdl.Spec{Name: "hall", Game: res.K1, Meshes: []mdl.MeshSpec{floor}})
	if err == nil {
		model, err = model.Edit(mdl.Changes{Name: "base_room0", Game: res.K2, Placement: geom.Placement{Rotation: 90}})
	}
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%s %s %.0f\n", model.Name, model.Game, model.Box().Size())
	// Output: base_room0 k2 [2 4 0]
}

func TestNew(t *testing.T) {
	m := room(t)
	var tree []string
	for _, n := range m.Nodes {
		tree = append(tree, fmt.Sprintf("%s<%d", n.Name, n.Parent))
	}
	if got, want := strings.Join(tree, " "), "room<-1 rooma<0 fan<1 long<0 short<0 lamp<0 steam<0 bird<0 walkmesh<0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	fan := m.Nodes[2].Mesh
	if fan.Point(2) != (geom.Vec3{6, 1, 2}) || fan.LightmapUV(2) != (geom.Vec2{0.5, 0.25}) || fan.Normal(0) != (geom.Vec3{0, 0, 1}) {
		t.Errorf("the fan has %v, %v, %v", fan.Point(2), fan.LightmapUV(2), fan.Normal(0))
	}
	if light := *m.Nodes[5].Light; light != (mdl.Light{Color: geom.Vec3{1, 0.5, 0}, Radius: 6, Multiplier: 1}) {
		t.Errorf("the light is %+v", light)
	}
	if floor := m.Collision(); floor.Drawn || floor.VertexCount != 7 || floor.Face(3).Material != 10 || m.Verify() != nil {
		t.Errorf("the floor is %+v; flaws: %v", floor, m.Verify())
	}
}

func TestReportTreeBuildingFails(t *testing.T) {
	same := geom.Triangle{{}, {1, 0, 0}, {0, 1, 0}}
	m := must(t)(mdl.New(mdl.Spec{Name: "m", Game: res.K1, Collision: bwm.New([]geom.Triangle{same, same, same, {}}, make([]bwm.Material, 4))}))
	if flaws := m.Verify(); flaws != nil {
		t.Error(flaws)
	}
}

func TestAFarPivotIsNoFault(t *testing.T) {
	spec := roomSpec(res.K1)
	spec.Meshes[0].Pivot = geom.Vec3{3 * geom.Reach}
	if got, want := must(t)(mdl.New(spec)).Box(), room(t).Box(); got != want {
		t.Errorf("the box is %v, want %v", got, want)
	}
}

func TestNewRefuses(t *testing.T) {
	for want, spoil := range map[string]func(*mdl.Spec){
		"no name":        func(s *mdl.Spec) { s.Name = "" },
		"k1 or k2":       func(s *mdl.Spec) { s.Game = 0 },
		"uses vertices":  func(s *mdl.Spec) { s.Meshes[0].Faces[0].Vertices[1] = 4 },
		"more than":      func(s *mdl.Spec) { s.Meshes[0].Vertices = make([]mdl.Vertex, 70_000) },
		"does not fit":   func(s *mdl.Spec) { s.Meshes[0].Texture = "seventeen_letters" },
		"does not have":  func(s *mdl.Spec) { s.Meshes[2].Name = "other" },
		"no real place":  func(s *mdl.Spec) { s.Meshes[0].Vertices[0].Position[0] = 1e9 },
		"0 keys, and no": func(s *mdl.Spec) { s.Animations[0].Tracks[0].Keys = nil },
	} {
		spec := roomSpec(res.K1)
		spoil(&spec)
		if _, err := mdl.New(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

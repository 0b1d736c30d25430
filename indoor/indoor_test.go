package indoor_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/kittest"
	"github.com/kotorkit/kotorkit/kit"
)

const rich = `{"moduleId": "ignored", "warp": "lair", "name": {"stringref": -1, "0": "Lair", "2": "Antre", "odd": [1]},
 "lighting": [0.8, 0.5, 0.2], "skybox": "", "target_game_type": true, "area_layout": {"x": 1},
 "rooms": [
  {"position": [0, 0, 0], "rotation": -450, "flip_x": false, "flip_y": true, "kit": "Test Base", "component": "Long Hall", "colour": "red"},
  {"position": [50, 0, 0], "rotation": 0, "flip_x": false, "flip_y": false, "kit": "Lost Kit", "component": "Room 1"}]}`

func decode(t testing.TB, text string) *indoor.Map {
	t.Helper()
	m, err := indoor.Decode("test.indoor", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func resolve(m *indoor.Map, kits *kit.Library) (*indoor.Layout, diag.List) {
	layout, findings, _ := indoor.Resolve(context.Background(), m, kits)
	return layout, findings
}

// halls returns a map with the test hall at each placement.
func halls(placements ...geom.Placement) (*indoor.Map, *kit.Library) {
	k, m := kittest.Hall(), indoor.New("lair", "Lair")
	for _, p := range placements {
		m.Add(k.Components[0], p)
	}
	return m, kit.NewLibrary(k)
}

func at(x, y float64) geom.Placement { return geom.Placement{Position: geom.Vec3{x, y, 0}} }

func TestReportRoomsDoNotVanishFromASavedMap(t *testing.T) {
	m := decode(t, rich)
	layout, findings := resolve(m, kit.NewLibrary(kittest.Hall()))
	if len(findings) != 1 || findings[0].Severity != diag.Error || findings[0].Error() != "Lost Kit: no kit has this id or name (needed by room 1)" {
		t.Errorf("findings %v", findings)
	}
	if layout.Rooms[0].Component == nil || layout.Rooms[1].Component != nil {
		t.Error("the wrong rooms were resolved")
	}
	saved, _ := m.Encode()
	var got, want map[string]any
	_, _ = json.Unmarshal(saved, &got), json.Unmarshal([]byte(rich), &want)
	want["moduleId"], want["kotorkit"] = "lair", map[string]any{"format": 2.0, "next_room": 2.0}
	for i, room := range want["rooms"].([]any) {
		room.(map[string]any)["kotorkit"] = map[string]any{"id": float64(i)}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestNewRoomsFollowTheMapsDialect(t *testing.T) {
	hall := kittest.Hall().Components[0]
	for m, want := range map[*indoor.Map]string{decode(t, rich): "Test Base/Long Hall", indoor.New("a", ""): "base/hall"} {
		if room := m.Rooms[m.Add(hall, geom.Placement{})]; room.Kit+"/"+room.Component != want {
			t.Errorf("got %s/%s, want %s", room.Kit, room.Component, want)
		}
	}
}

func TestImpossibleMapsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"components": []}`:                                            `it has no "rooms"`,
		`{"rooms": [{"position": [1, 2]}]}`:                             "/rooms/0/position expected a list of 3 numbers",
		`{"rooms": [{"position": [1e9, 2, 0]}]}`:                        "room 0, or something in it, lies over 100000 m",
		`{"rooms": [], "kotorkit": {"format": 3}}`:                      "a newer kotorkit",
		`{"rooms": [` + strings.Repeat("{},", indoor.MaxRooms) + `{}]}`: "the limit is 5000",
	} {
		if _, err := indoor.Decode("a.indoor", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s gives %v, want %s", text, err, want)
		}
	}
}

func TestAMapThatCouldNotBeOpenedIsNotSaved(t *testing.T) {
	m, _ := halls(at(0, 0))
	path := filepath.Join(t.TempDir(), "lair.indoor")
	if err := m.Save(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	m.Transform(at(2*geom.Reach, 0), 0)
	if err := m.Save(t.Context(), path); err == nil {
		t.Error("a room out of reach was saved")
	}
	if _, err := indoor.Load(path); err != nil {
		t.Errorf("the old map is lost: %v", err)
	}
}

func TestEmbeddedComponentsThatDifferInHooksStayApart(t *testing.T) {
	m, plain := indoor.New("lair", ""), indoor.Embedded{ID: "own", WOK: kittest.Floor().Encode()}
	hooked := plain
	hooked.Hooks = []indoor.EmbeddedHook{{Position: geom.Vec3{0, -5, 0}}}
	var ids []string
	for _, e := range []indoor.Embedded{plain, hooked, hooked} {
		ids = append(ids, m.Rooms[m.AddEmbedded(e, geom.Placement{})].Component)
	}
	if !slices.Equal(ids, []string{"own", "own_2", "own_2"}) {
		t.Errorf("the rooms use %v", ids)
	}
}

func TestJoining(t *testing.T) {
	for name, test := range map[string]struct {
		second         geom.Placement
		joints, misses int
	}{
		"touching":               {at(0, 10), 1, 0},
		"6 cm apart":             {at(0, 10.06), 1, 0},
		"30 cm apart":            {at(0, 10.3), 0, 1},
		"far apart":              {at(0, 12), 0, 0},
		"one floor up":           {geom.Placement{Position: geom.Vec3{0, 10, 4}}, 0, 0},
		"mirrored":               {geom.Placement{Position: geom.Vec3{0, 10, 0}, FlipY: true}, 1, 0},
		"crosswise, near":        {geom.Placement{Position: geom.Vec3{5.05, 5, 0}, Rotation: 90}, 0, 0},
		"crosswise, within 1 mm": {geom.Placement{Position: geom.Vec3{5, 5, 0}, Rotation: 90}, 1, 0},
	} {
		layout, _ := resolve(halls(at(0, 0), test.second))
		if len(layout.Joints) != test.joints || len(layout.NearMisses) != test.misses || len(layout.Open()) != 4-2*test.joints {
			t.Errorf("%s: %d joints, %d near misses", name, len(layout.Joints), len(layout.NearMisses))
		}
	}
}

func TestAttachJoinsFromAnyPlacement(t *testing.T) {
	corpus.Property(t, func(t *rapid.T) {
		m, kits := halls(geom.Placement{
			Position: geom.Vec3{rapid.Float64Range(-500, 500).Draw(t, "x"), 3, 7},
			Rotation: float64(rapid.IntRange(-720, 720).Draw(t, "degrees")), FlipX: rapid.Bool().Draw(t, "flip"),
		})
		layout, _ := resolve(m, kits)
		first := layout.Rooms[0]
		m.Add(first.Component, first.Doorways[1].Attach(first.Doorways[rapid.IntRange(0, 1).Draw(t, "hook")].Local, rapid.Bool().Draw(t, "mirrored")))
		layout, _ = resolve(m, kits)
		if len(layout.Joints) != 1 {
			t.Fatalf("%d joints", len(layout.Joints))
		}
		a, b := layout.Joints[0].A, layout.Joints[0].B
		edge := b.Room.Walkmesh().Edge(b.Edges()[0])
		if off := geom.Distance(a.Span.A, edge.B) + geom.Distance(a.Span.B, edge.A) + geom.Distance(b.Span.A, edge.A); off > 1e-4 {
			t.Errorf("the doorways' edges are %g apart", off)
		}
	})
}

func TestWhatIsFixedToARoomMovesWithIt(t *testing.T) {
	m, kits := halls(at(40, 0), at(0, 0), at(0, 10))
	m.SetEntry(2, indoor.Spot{Position: geom.Vec3{1, 12, 0}, Facing: 90})
	layout, _ := resolve(m, kits)
	m.SetDoorway(layout.Joints[0].B, indoor.DoorwaySetting{Locked: true})
	before := m.Clone()
	m.Transform(indoor.About(geom.Vec3{0, 10, 0}, geom.Placement{Rotation: 90}), layout.Group(1)...)
	m.Remove(0)
	if room, spot, _ := m.Entry(); room != 1 || spot != (indoor.Spot{Position: geom.Vec3{-2, 11, 0}, Facing: 180}) {
		t.Errorf("the entry is %v in room %d", spot, room)
	}
	if layout, _ = resolve(m, kits); !layout.Setting(layout.Joints[0].A).Locked {
		t.Error("the lock was lost")
	}
	if pasted := m.Paste(before.Copy(2)); !slices.Equal(pasted, []int{2}) || m.Rooms[2].Extra.Entry != nil || m.Rooms[2].Position[1] != 10 {
		t.Errorf("pasted %+v", m.Rooms[2])
	}
}

func TestSettingsThatCannotApply(t *testing.T) {
	m, kits := halls(at(0, 0), at(0, 10))
	m.ID = "my area"
	m.Rooms[0].SetDoorway(indoor.DoorwaySetting{Hook: 0, Exit: &indoor.Exit{Module: "danm13"}})
	m.Rooms[0].SetDoorway(indoor.DoorwaySetting{Hook: 1, Exit: &indoor.Exit{Module: "danm13", Waypoint: "wp"}})
	m.Rooms[1].SetDoorway(indoor.DoorwaySetting{Hook: 1, Door: &indoor.DoorRef{Kit: "base", Index: 3}})
	m.AddObject(1, indoor.Object{Kind: "dragon"})
	_, findings := resolve(m, kits)
	for i, want := range []string{"cannot be a module's id", "where in danm13", "is not an exit", "no door 3", "not a kind of object"} {
		if i >= len(findings) || !strings.Contains(findings[i].Message, want) {
			t.Errorf("finding %d of %v does not say %q", i, findings, want)
		}
	}
	if _, findings := resolve(decode(t, `{"rooms": [], "tile_layout": {"kit_id": "x"}}`), kits); len(findings) != 1 || findings[0].ID != "tile-layout" {
		t.Errorf("a tile layout gives %v", findings)
	}
}

func TestRoomsFromModulesOverridesAndTheMapItself(t *testing.T) {
	kits := kit.NewLibrary()
	kits.Modules = func(_ context.Context, module string) (*kit.Kit, error) {
		if module != "danm13" {
			return nil, fmt.Errorf("no module %s", module)
		}
		k := kittest.Hall()
		k.Components[0].Extra.Source = kit.Source{Model: "m13aa_03a", Row: 14, Origin: geom.Vec3{100, 100, 0}, Position: geom.Vec3{107, 100, 1}}
		return k, nil
	}
	wide := kittest.Floor()
	wide.Vertices[2][0] = 9
	m := decode(t, fmt.Sprintf(`{"rooms": [
	 {"position": [0, 0, 0], "kit": "DANM13 - Dantooine - Jedi Enclave", "component": "M13AA_03A_14"},
	 {"position": [0, 0, 0], "kit": "danm13", "component": "m13aa_03a_14", "module_root": "danm13"},
	 {"position": [0, 0, 0], "kit": "DANM13 - Dantooine", "component": "M13AA_03A_14", "walkmesh_override": %[1]q},
	 {"position": [0, 30, 0], "kit": "__embedded__", "component": "own"},
	 {"position": [0, 0, 0], "kit": "sithbase", "component": "hall_1"}],
	 "embedded_components": [{"id": "own", "name": "Own", "bwm": %[1]q, "mdl": "", "mdx": "", "hooks": [{"position": [0, -5, 0], "rotation": 0, "edge": "20"}]}]}`,
		base64.StdEncoding.EncodeToString(wide.Encode())))
	layout, findings := resolve(m, kits)
	if len(findings) != 1 || findings[0].ID != "unknown-kit" {
		t.Errorf("findings %v", findings)
	}
	for room, want := range []struct{ corner, hook geom.Vec3 }{
		{geom.Vec3{2, 5, 0}, geom.Vec3{0, -5, 0}}, {geom.Vec3{9, 5, 1}, geom.Vec3{7, -5, 1}},
		{geom.Vec3{9, 5, 0}, geom.Vec3{0, -5, 0}}, {geom.Vec3{9, 35, 0}, geom.Vec3{0, 25, 0}},
	} {
		if got := layout.Rooms[room]; got.Box.Max != want.corner || got.Doorways[0].Position != want.hook {
			t.Errorf("room %d reaches %v and has a hook at %v", room, got.Box.Max, got.Doorways[0].Position)
		}
	}
	if again, _ := resolve(m.Clone(), kits); again.Rooms[2].Component != layout.Rooms[2].Component || again.Rooms[3].Component != layout.Rooms[3].Component {
		t.Error("equal content made a second component")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(rich))
	f.Add([]byte(`{"rooms": [{"kit": "base", "component": "hall", "kotorkit": {"doorways": [{"hook": 0, "exit": {"module": "a"}}]}}]}`))
	kits := kit.NewLibrary(kittest.Hall())
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := indoor.Decode("fuzz", data)
		if err != nil {
			return
		}
		layout, _ := resolve(m, kits)
		layout.Exits()
		first, err := m.Encode()
		if err != nil {
			t.Fatal(err)
		}
		if second, _ := decode(t, string(first)).Encode(); string(first) != string(second) {
			t.Errorf("saved as\n%s\nand then as\n%s", first, second)
		}
	})
}

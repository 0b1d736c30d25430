package indoor_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/kittest"
	"github.com/kotorkit/kotorkit/kit"
)

func TestValuesThatCannotBeMeant(t *testing.T) {
	for _, c := range []struct{ onMap, onRoom, want string }{
		{``, `"kotorkit": {"doorways": [{"hook": 0, "lockd": true}]},`,
			`warning unknown-key: the key "lockd" in rooms[0].kotorkit.doorways[0] is not known, and has no effect. Did you mean "locked"?`},
		{``, `"kotorkit": {"doorways": [{"hook": 0, "noDoor": true}]},`, `Did you mean "no_door"?`},
		{``, `"kotorkit": {"entry": {"position": [0, 0, 0], "facnig": 9}},`, `Did you mean "facing"?`},
		{``, `"kotorkit": {"objects": [{"kind": "waypoint", "position": [0, 0, 0], "tga": "a"}]},`, `Did you mean "tag"?`},
		{``, `"kotorkti": {},`, `Did you mean "kotorkit"?`},
		{``, `"flipx": true,`, `Did you mean "flip_x"?`},
		{``, `"doorways": [],`, `Move it under "kotorkit"`},
		{`"fog": {},`, ``, `Move it under "kotorkit"`},
		{`"kotorkit": {"atmosphere": {"weather": {"rian": 5}}},`, ``, `Did you mean "rain"?`},
		{`"kotorkit": {"reminder": "paint it"},`, ``, `note unknown-key`},
		{`"area_layout": {}, "indoor_map_version": 2, "author": "me",`, `"colour": "red", "id": 3,`, ``},

		{`"kotorkit": {"fog": {"near": 500, "far": 10}},`, ``, `warning value-out-of-range: the fog starts at 500 m`},
		{`"kotorkit": {"fog": {"near": -1, "far": 10}},`, ``, `fog.near runs from 0`},
		{`"kotorkit": {"fog": {"near": 0, "far": 10, "color": [1, 1, 1]}},`, ``, ``},
		{`"lighting": [128, 128, 128],`, ``, `lighting runs from 0 to 1, and cannot be 128`},
		{`"kotorkit": {"sound": {"music": 4000000000}},`, ``, `error value-out-of-range: sound.music runs from 0 to 32767, and cannot be 4000000000`},
		{`"kotorkit": {"sound": {"ambient": -1}},`, ``, `error value-out-of-range: sound.ambient`},
		{`"kotorkit": {"atmosphere": {"weather": {"snow": 101}}},`, ``, `weather.snow runs from 0 to 100`},
		{``, `"kotorkit": {"objects": [{"kind": "placeable", "template": "box", "position": [0, 0, 300]}]},`, `warning object-outside-rooms`},
		{``, `"kotorkit": {"objects": [{"kind": "placeable", "template": "box", "position": [300, 0, 0]}]},`, `warning object-outside-rooms`},
		{``, `"kotorkit": {"objects": [{"kind": "placeable", "template": "box", "position": [0, 0, 6]}]},`, ``},
	} {
		m := decode(t, `{`+c.onMap+`"rooms": [{`+c.onRoom+`"position": [0, 0, 0], "kit": "base", "component": "hall"}]}`)
		_, findings := resolve(m, kit.NewLibrary(kittest.Hall()))
		var got strings.Builder
		for _, f := range findings {
			fmt.Fprintf(&got, "%s %s: %s. %s\n", f.Severity, f.ID, f.Message, f.Remedy)
		}
		if len(findings) != min(1, len(c.want)) || !strings.Contains(got.String(), c.want) {
			t.Errorf("%s%s gives %q, want %q", c.onMap, c.onRoom, &got, c.want)
		}
	}
}

// The editor and the library set numbers that no file could hold.
func TestRowPastThirtyTwoBits(t *testing.T) {
	m, kits := halls(at(0, 0))
	m.Settings.Sound.Music = 99999999999
	if _, findings := resolve(m, kits); findings.Err() == nil {
		t.Errorf("findings %v", findings)
	}
}

func TestKitsWithOneTitle(t *testing.T) {
	first, second := kittest.Hall(), kittest.Hall()
	second.ID = "second"
	kits := kit.NewLibrary(first, second)
	m := decode(t, `{"moduleId": "lair", "rooms": []}`)
	m.Add(second.Components[0], at(0, 0))
	m.Add(first.Components[0], at(50, 0))
	saved, err := m.Encode()
	if err != nil {
		t.Fatal(err)
	}
	layout, findings := resolve(decode(t, string(saved)), kits)
	if len(findings) > 0 || layout.Rooms[0].Component.Kit != second || layout.Rooms[1].Component.Kit != first {
		t.Errorf("placed %v, with %v", layout.Rooms, findings)
	}

	m.Rooms = []indoor.Room{{Kit: "Test Base", Component: "Long Hall"}}
	if _, findings := resolve(m, kits); len(findings) != 1 || findings[0].ID != "ambiguous-kit" {
		t.Errorf("a map from the Toolset gives %v", findings)
	}
}

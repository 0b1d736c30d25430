package edit_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
)

func TestAnEncounterMovesAndTurnsWhole(t *testing.T) {
	l := apply(t, halls(t, at(0, 0, 0, 0), at(30, 0, 2, 90)),
		`{"addMarker": {"kind": "encounter", "position": [1, 1, 5], "below": true,
			"object": {"outline": [[0, 0], [1, 0], [0, 2]], "spawns": [{"position": [1, 3, 0], "facing": 90}]}}}`,
		`{"moveMarker": {"id": 1, "position": [29, 1, 2.5], "facing": 90, "below": true}}`)
	marker := edit.Markers(l.Map)[0]
	want := []geom.Vec3{{29, 1, 2}, {29, 2, 2}, {27, 1, 2}, {29, 1, 2}, {27, 1, 2}}
	if diff := cmp.Diff(want, marker.Object.Points(), cmpopts.EquateApprox(0, 1e-5)); diff != "" || marker.Room != 1 || marker.Object.Spawns[0].Facing != 180 {
		t.Errorf("in room %d, spawning %v (-want +got):\n%s", marker.Room, marker.Object.Spawns, diff)
	}
}

func TestASettingOfAnotherKindCanBeRemoved(t *testing.T) {
	l := apply(t, halls(t, at(0, 0, 0, 0)), `{"addMarker": {"kind": "waypoint", "object": {"tag": "kept", "inventory": ["x"]}}}`)
	_, findings, _ := indoor.Resolve(t.Context(), l.Map, l.Kits)
	fixed := must(edit.Apply(t.Context(), must(edit.FixFor(l, findings[0]).Edit()), l)).Map.Rooms[0].Extra.Objects[0]
	if fixed.Tag != "kept" || fixed.Inventory != nil {
		t.Errorf("got %+v", fixed)
	}
}

func TestAMinesDifficultyIsRemovedWithoutItsTrap(t *testing.T) {
	l := apply(t, halls(t, at(0, 0, 0, 0)),
		`{"addMarker": {"kind": "trigger", "object": {"outline": [[0, 0], [1, 0], [0, 2]], "trap": {"type": 3, "disarm": 15}}}}`)
	_, findings, _ := indoor.Resolve(t.Context(), l.Map, l.Kits)
	trap := must(edit.Apply(t.Context(), must(edit.FixFor(l, findings[0]).Edit()), l)).Map.Rooms[0].Extra.Objects[0].Trap
	if trap == nil || trap.Type != 3 || trap.Disarm != nil {
		t.Errorf("got %+v", trap)
	}
}

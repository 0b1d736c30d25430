package edit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/kittest"
	"github.com/kotorkit/kotorkit/kit"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func at(x, y, z, rotation float64) geom.Placement {
	return geom.Placement{Position: geom.Vec3{x, y, z}, Rotation: rotation}
}

// halls lays out halls of 4 by 10 m, whose hook 0 is south and hook 1 north.
func halls(t testing.TB, placements ...geom.Placement) *indoor.Layout {
	kits, m := kit.NewLibrary(kittest.Hall()), indoor.New("test", "Test")
	for _, p := range placements {
		m.Add(kits.Kits()[0].Components[0], p)
	}
	return resolve(t, m, kits)
}

func resolve(t testing.TB, m *indoor.Map, kits *kit.Library) *indoor.Layout {
	layout, _, err := indoor.Resolve(t.Context(), m, kits)
	return must(layout, err)
}

func try(t testing.TB, l *indoor.Layout, text string) (edit.Outcome, error) {
	var request edit.Request
	if err := json.Unmarshal([]byte(text), &request); err != nil {
		return edit.Outcome{}, err
	}
	e, err := request.Edit()
	if err != nil {
		return edit.Outcome{}, err
	}
	return edit.Apply(t.Context(), e, l)
}

func apply(t testing.TB, l *indoor.Layout, edits ...string) *indoor.Layout {
	t.Helper()
	for _, text := range edits {
		before := must(l.Map.Encode())
		outcome, err := try(t, l, text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if !slices.Equal(before, must(l.Map.Encode())) {
			t.Fatalf("%s has changed the map that undo goes back to", text)
		}
		l = resolve(t, outcome.Map, l.Kits)
	}
	return l
}

func TestWhereEditsLeaveTheLastRoom(t *testing.T) {
	for name, c := range map[string]struct {
		edit string
		want geom.Placement
	}{
		"a free move":                       {`{"drag": {"rooms": [1], "step": [1.3, 2, 0], "reach": 2}}`, at(31.3, 2, 0, 90)},
		"the grid":                          {`{"drag": {"rooms": [1], "step": [1.3, 2.9, 0], "grid": 2}}`, at(32, 2, 0, 90)},
		"angle steps":                       {`{"drag": {"rooms": [1], "turn": 37, "angle": 15}}`, at(30, 0, 0, 120)},
		"a doorway turns it and lifts it":   {`{"drag": {"rooms": [1], "step": [-34, 6, 0], "reach": 2}}`, at(0, 10, 3, 0)},
		"so does the place where it'd lie":  {`{"drag": {"rooms": [1], "step": [-30, -10.5, 0], "turn": 80, "reach": 2}}`, at(0, -10, 3, 180)},
		"a hidden doorway does not attract": {`{"drag": {"rooms": [1], "step": [-34, 6, 0], "reach": 2, "hidden": [0]}}`, at(-4, 6, 0, 90)},
		"a group turns about its middle":    {`{"drag": {"rooms": [0, 1, 1], "turn": 180}}`, at(3, 0, 0, 270)},
		"a new room snaps":                  {`{"drag": {"new": {"kit": "base", "component": "hall"}, "step": [1, 11, 0], "reach": 2}}`, at(0, 10, 3, 0)},
		"a copy goes into free space":       {`{"duplicate": {"rooms": [0]}}`, at(7, 0, 3, 0)},
		"joining moves the second":          {`{"join": {"a": {"room": 0, "hook": 1}, "b": {"room": 1, "hook": 1}}}`, at(0, 10, 3, 180)},
	} {
		l := apply(t, halls(t, at(0, 0, 3, 0), at(30, 0, 0, 90)), c.edit)
		if diff := cmp.Diff(c.want, l.Rooms[len(l.Rooms)-1].Placement); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestASnapAlwaysJoins(t *testing.T) {
	corpus.Property(t, func(r *rapid.T) {
		angle, near := rapid.Float64Range(0, 360), rapid.Float64Range(-1, 1)
		held := at(50, 50, near.Draw(r, "z"), angle.Draw(r, "held"))
		held.FlipX, held.FlipY = rapid.Bool().Draw(r, "x"), rapid.Bool().Draw(r, "y")
		l := halls(t, at(0, 0, 0, angle.Draw(r, "fixed")), held)
		drag := edit.Drag{Rooms: []int{1}, Reach: 2, Turn: angle.Draw(r, "turn"), FlipX: rapid.Bool().Draw(r, "mirror")}
		drag.Step = l.Rooms[0].Placement.Point(geom.Vec3{near.Draw(r, "dx"), 10}).Sub(geom.Flat(held.Position))
		after := resolve(t, must(edit.Apply(t.Context(), &drag, l)).Map, l.Kits)
		if len(after.Joints) != 1 || after.Rooms[1].Placement.Mirrored() != (held.Mirrored() != drag.FlipX) {
			r.Fatalf("%d joints at %+v", len(after.Joints), after.Rooms[1].Placement)
		}
	})
}

func TestMarkersStandOnTheFloorAndMoveWithTheirRoom(t *testing.T) {
	l := apply(t, halls(t, at(0, 0, 3, 0), at(20, 0, 0, 0)),
		`{"addMarker": {"room": 0, "kind": "entry", "position": [1, 2, 0], "facing": -90, "drop": true}}`,
		`{"addMarker": {"room": 0, "kind": "waypoint", "position": [0, 0, 3], "object": {"tag": "a"}}}`,
		`{"addMarker": {"room": 0, "kind": "waypoint"}}`,
		`{"addMarker": {"room": 0, "kind": "creature", "object": {"template": "c"}}}`,
		`{"removeMarker": {"id": 2}}`,
		`{"object": {"id": 1, "kind": "waypoint", "tag": " first ", "position": [0, 0, 3]}}`,
		`{"moveMarker": {"id": 3, "room": 1, "position": [20, 1, 9], "drop": true}}`,
		`{"drag": {"rooms": [0], "turn": 90}}`)
	want := []edit.Marker{
		{ID: 1, Kind: "waypoint", Spot: indoor.Spot{Position: geom.Vec3{0, 0, 3}, Facing: 90}},
		{ID: 3, Room: 1, Kind: "creature", Spot: indoor.Spot{Position: geom.Vec3{20, 1, 0}}},
		{ID: edit.EntryID, Kind: "entry", Spot: indoor.Spot{Position: geom.Vec3{-2, 1, 3}}},
	}
	got := edit.Markers(l.Map)
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(edit.Marker{}, "Object")); diff != "" {
		t.Fatal(diff)
	}
	if got[0].Object.Tag != "first" || got[1].Object.Template != "c" {
		t.Errorf("got %+v and %+v", got[0].Object, got[1].Object)
	}
}

func TestAnEditNamesItsRoomByID(t *testing.T) {
	l := apply(t, halls(t, at(0, 0, 0, 0), at(20, 0, 0, 0), at(40, 0, 0, 0)), `{"remove": {"rooms": [0]}}`, `{"remove": {"rooms": [1]}}`)
	if len(l.Rooms) != 1 || l.Rooms[0].Placement != at(40, 0, 0, 0) {
		t.Errorf("got %v", l.Rooms)
	}
}

func TestALockStaysWhicheverRoomOfItsJointGoes(t *testing.T) {
	for _, gone := range []string{"0", "1"} {
		l := apply(t, halls(t, at(0, 0, 0, 0), at(0, 10, 0, 0)),
			`{"doorway": {"room": 0, "hook": 1, "setting": {"locked": true}}}`, `{"remove": {"rooms": [`+gone+`]}}`)
		if settings := l.Map.Rooms[0].Extra.Doorways; len(settings) != 1 || !settings[0].Locked {
			t.Errorf("without room %s: %+v", gone, settings)
		}
	}
}

func TestAnExitOutlivesAChangeToItsJoint(t *testing.T) {
	l := apply(t, halls(t, at(0, 0, 0, 0), at(9, 10, 0, 0)), `{"doorway": {"room": 0, "hook": 1, "setting": {"exit": {"module": "other"}}}}`,
		`{"drag": {"rooms": [1], "step": [-9, 0, 0]}}`, `{"doorway": {"room": 1, "hook": 0, "setting": {"locked": true}}}`, `{"remove": {"rooms": [1]}}`)
	if s := l.Map.Rooms[0].Doorway(1); s.Exit == nil || !s.Locked {
		t.Errorf("got %+v", s)
	}
}

func TestCutRoomsComeBackWholeAndCopiesGetTagsOfTheirOwn(t *testing.T) {
	start := apply(t, halls(t, at(0, 0, 0, 0), at(0, 10, 0, 0)),
		`{"addMarker": {"room": 1, "kind": "entry", "position": [0, 10, 0]}}`, `{"addMarker": {"room": 1, "kind": "waypoint", "object": {"tag": "here"}}}`)
	cut := must(try(t, start, `{"remove": {"rooms": [0, 1]}}`))
	if !strings.Contains(cut.Note, "entry point") {
		t.Errorf("the note is %q", cut.Note)
	}
	paste := &edit.Paste{From: &edit.Clipboard{Map: start.Map, Rooms: []int{0, 1}}}
	l := resolve(t, must(edit.Apply(t.Context(), paste, resolve(t, cut.Map, start.Kits))).Map, start.Kits)
	if diff := cmp.Diff(start.Map.Rooms, l.Map.Rooms); diff != "" {
		t.Error(diff)
	}
	var tags []string
	for _, marker := range edit.Markers(apply(t, l, `{"duplicate": {"rooms": [1]}}`, `{"duplicate": {"rooms": [1]}}`).Map) {
		if marker.Object != nil {
			tags = append(tags, marker.Object.Tag)
		} else if marker.Room != 1 {
			t.Errorf("the entry point has gone to room %d", marker.Room)
		}
	}
	if !slices.Equal(tags, []string{"here", "here_2", "here_3"}) {
		t.Errorf("got the tags %v", tags)
	}
}

func TestAnOverlapSelectsOneRoom(t *testing.T) {
	l := apply(t, halls(t, at(50, 0, 0, 0), at(0, 0, 0, 0), at(1, 1, 0, 0)), `{"remove": {"rooms": [0]}}`)
	if got := edit.SelectionFor(l, nil, problems(t, l, "rooms-overlap")[0]); !slices.Equal(got.Rooms, []int{2}) {
		t.Errorf("got %+v", got)
	}
}

var impossible = []string{
	`{}`,
	`{"remove": {"rooms": [0]}, "duplicate": {"rooms": [0]}}`,
	`{"remove": {"rooms": []}}`,
	`{"remove": {"rooms": [2]}}`,
	`{"place": {"room": -1}}`,
	`{"add": {"kit": "base", "component": "none"}}`,
	`{"drag": {"rooms": [0], "step": [1e300, 0, 0]}}`,
	`{"join": {"a": {"room": 0, "hook": 0}, "b": {"room": 1, "hook": 1}}}`,
	`{"join": {"a": {"room": 0, "hook": 7}}}`,
	`{"paste": {}}`,
	`{"addMarker": {"kind": "entry", "position": [9, 0, 0], "drop": true}}`,
	`{"removeMarker": {"id": 1}}`,
	`{"key": {"key": "rooms"}}`,
	`{"settings": {"id": " "}}`,
}

func TestImpossibleEditsAreRefused(t *testing.T) {
	l := halls(t, at(0, 0, 0, 0), at(0, 10, 0, 0))
	for _, text := range impossible {
		if _, err := try(t, l, text); err == nil || diag.From(err).ID == "failed" {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func FuzzEdit(f *testing.F) {
	for _, text := range impossible {
		f.Add(text)
	}
	l := halls(f, at(0, 0, 0, 0), at(0, 10, 0, 0))
	f.Fuzz(func(t *testing.T, text string) {
		if outcome, err := try(t, l, text); err == nil && outcome.Map.Validate() == nil {
			if data, err := outcome.Map.Encode(); err == nil {
				must(indoor.Decode("", data))
			}
		}
	})
}

func problems(t *testing.T, l *indoor.Layout, id string) diag.List {
	_, resolved, _ := indoor.Resolve(t.Context(), l.Map, l.Kits)
	_, arranged, _ := arrange.Level(t.Context(), l, nil)
	all := slices.Concat(resolved, arranged, must(check.Layout(t.Context(), l)))
	return slices.DeleteFunc(all, func(f diag.Finding) bool { return f.ID != id })
}

func TestEachFixMendsItsProblem(t *testing.T) {
	for id, cause := range map[string]string{
		"near-miss":     `{"drag": {"rooms": [1], "step": [0.4, 0.2, 0]}}`,
		"rooms-overlap": `{"add": {"kit": "base", "component": "hall"}}`,
		"stale-setting": `{"drag": {"rooms": [1], "step": [9, 0, 0]}};{"doorway": {"room": 0, "hook": 1, "setting": {"exit": {"module": "other"}}}};{"drag": {"rooms": [1], "step": [-9, 0, 0]}}`,
		"bad-module-id": `{"settings": {"id": "My Area!"}}`,
		"unknown-sky":   `{"settings": {"id": "test", "skybox": "none"}}`,
		"entry-moved":   `{"addMarker": {"kind": "entry", "position": [9, 0, 0]}}`,
	} {
		l := apply(t, halls(t, at(0, 0, 0, 0), at(0, 10, 0, 0)), strings.Split(cause, ";")...)
		found := problems(t, l, id)
		if len(found) != 1 || edit.FixFor(l, found[0]) == nil {
			t.Errorf("%s: no fix for %v", id, found)
			continue
		}
		l = apply(t, l, string(must(json.Marshal(edit.FixFor(l, found[0])))))
		if left := problems(t, l, id); len(left) > 0 || len(l.Joints) != 1 {
			t.Errorf("%s: %v is left, with %d joints", id, left, len(l.Joints))
		}
	}
}

package indoor_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/indoor"
)

func TestPlainID(t *testing.T) {
	for text, want := range map[string]string{
		"Davik's Estate": "davik_s_estate",
		"room s":         "fallback", // the ending of another module's part
		"NUL":            "fallback",
		"!":              "fallback",
	} {
		if got := indoor.PlainID(text, "fallback"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestDifferentNamesGiveDifferentIDs(t *testing.T) {
	seen := map[string]string{}
	for _, name := range []string{"smuggler_hideout_upper", "smuggler_hideout_lower", "Татуин", "Дантуин", "Татуин 2", "Дантуин 2", "Höhle", "Hühle"} {
		id := indoor.PlainID(name, "new")
		if other, ok := seen[id]; ok || len("load_"+id) > 16 {
			t.Errorf("%q gives %q, which is too long for a load screen or is that of %q", name, id, other)
		}
		seen[id] = name
	}
}

func ids(m *indoor.Map) (rooms, objects []int) {
	for _, room := range m.Rooms {
		rooms = append(rooms, room.Extra.ID)
		for _, object := range room.Extra.Objects {
			objects = append(objects, object.ID)
		}
	}
	return rooms, objects
}

func wantIDs(t *testing.T, m *indoor.Map, wantRooms, wantObjects []int) {
	t.Helper()
	if rooms, objects := ids(m); !slices.Equal(rooms, wantRooms) || !slices.Equal(objects, wantObjects) {
		t.Errorf("got rooms %v and objects %v, want %v and %v", rooms, objects, wantRooms, wantObjects)
	}
}

func encode(t *testing.T, m *indoor.Map) string {
	t.Helper()
	data, err := m.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestRoomsWithoutIDsGetThem(t *testing.T) {
	wantIDs(t, decode(t, `{"rooms": [{}, {"kotorkit": {"objects": [{}, {}]}}, {}]}`), []int{0, 1, 2}, []int{1, 2})
	// A room typed in before room 0, and one copied with its id.
	wantIDs(t, decode(t, `{"kotorkit": {"next_room": 7}, "rooms": [{}, {"kotorkit": {"id": 0}},
		{"kotorkit": {"id": 3, "objects": [{"id": 2}]}}, {"kotorkit": {"id": 3, "objects": [{"id": 2}]}}]}`), []int{7, 0, 3, 8}, []int{2, 3})
}

func TestIDsAreNeverGivenAgain(t *testing.T) {
	m, _ := halls(at(0, 0), at(0, 10), at(0, 20))
	m.AddObject(0, indoor.Object{Kind: "waypoint"})
	m.AddObject(2, indoor.Object{Kind: "waypoint"})
	m.Remove(2)
	m = decode(t, encode(t, m))
	m.Paste(m.Copy(0))
	wantIDs(t, m, []int{0, 1, 3}, []int{1, 3})

	cut := decode(t, encode(t, m.Copy(2)))
	m.Remove(2)
	m.Paste(cut)
	wantIDs(t, m, []int{0, 1, 3}, []int{1, 3})

	moved := m.Rooms[0].Extra.Objects[0]
	m.Rooms[0].Extra.Objects = nil
	m.AddObject(1, moved)
	m.AddObject(1, moved)
	wantIDs(t, m, []int{0, 1, 3}, []int{1, 4, 3})
}

func TestExitsAreNumberedByRoomID(t *testing.T) {
	m, kits := halls(at(0, 0), at(50, 0))
	for i := range m.Rooms {
		m.Rooms[i].SetDoorway(indoor.DoorwaySetting{Exit: &indoor.Exit{Module: "danm13", Waypoint: "wp"}})
	}
	slices.Reverse(m.Rooms)
	layout, _ := resolve(m, kits)
	if first := layout.Exits()[0]; first.Arrival != "from_danm13_1" || first.Doorway.Room.ID != 0 {
		t.Errorf("%s is in room %d", first.Arrival, first.Doorway.Room.ID)
	}
}

func TestUnknownKeysSurviveInEveryObject(t *testing.T) {
	text := strings.ReplaceAll(`{?, "name": {?}, "embedded_components": [{?, "hooks": [{?}], "kotorkit": {?}}],
		"kotorkit": {?, "fog": {?}, "sound": {?}, "atmosphere": {?, "grass": {?}, "weather": {?}}},
		"rooms": [{?, "kotorkit": {?, "entry": {?}, "objects": [{?}], "doorways": [{?, "door": {?}, "exit": {?, "way_back": {?}}}]}}]}`, "?", `"theirs": true`)
	m := decode(t, text)
	m.SetEntry(0, indoor.Spot{Facing: 90})
	if saved := encode(t, m); strings.Count(saved, "theirs") != strings.Count(text, "theirs") {
		t.Errorf("some are lost:\n%s", saved)
	}
}

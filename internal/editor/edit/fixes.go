package edit

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/look"
)

// FixFor returns the edit that applies the fix of a finding about a layout, or nil.
func FixFor(l *indoor.Layout, f diag.Finding) *Request {
	target, fix := f.Target, f.Fix
	selection, ok := selectionOf(l, target)
	switch {
	case fix.Action == diag.Repair && l.Map.Settings.Extends != nil:
		return &Request{Key: &SetKey{Key: "repairs", Value: fix.Value}}
	case !ok || fix.Action == "":
		return nil
	case fix.Action == diag.Join:
		if other, _ := selectionOf(l, fix.Other); len(other.Doorways) == 1 && len(selection.Doorways) == 1 {
			return &Request{Join: &Join{other.Doorways[0], selection.Doorways[0]}}
		}
	case target.Kind == diag.MapTarget && mapKeys[target.Key] != nil:
		return &Request{Key: &SetKey{Key: target.Key, Value: fix.Value}}
	case target.Kind == diag.DoorwayTarget && doorwayKeys[target.Key] != nil:
		return &Request{Key: &SetKey{&DoorwayRef{l.Rooms[target.Room].ID, target.Index}, target.Key, fix.Value}}
	case target.Kind == diag.ObjectTarget && target.Key != "" && fix.Action == diag.Remove:
		room := &l.Map.Rooms[target.Room]
		return &Request{Object: new(SetObject(withoutKey(room.Extra.Objects[target.Index].Placed(room.Placement()), target.Key)))}
	case target.Kind == diag.RoomTarget && target.Key == "look.add_floor":
		return &Request{Look: &SetLook{selection.Rooms, look.Edit{AddFloor: new(true)}}}
	case fix.Action != diag.Remove || target.Key != "":
	case target.Kind == diag.RoomTarget:
		return &Request{Remove: &Remove{selection.Rooms}}
	case selection.Marker != 0:
		return &Request{RemoveMarker: &RemoveMarker{selection.Marker}}
	}
	return nil
}

// SetKey gives one setting of the map, or of a doorway, a text. An empty one
// removes the setting. Keys are those of [diag.Target].
type SetKey struct {
	Doorway *DoorwayRef `json:"doorway,omitzero"`
	Key     string      `json:"key"`
	Value   string      `json:"value"`
}

// The settings that fixes change.
var (
	mapKeys = map[string]func(m *indoor.Map, value string){
		"module_id":   func(m *indoor.Map, value string) { m.ID = value },
		"repairs":     addRepair,
		"skybox":      func(m *indoor.Map, value string) { m.Skybox = value },
		"load_screen": func(m *indoor.Map, value string) { m.Settings.LoadScreen = value },
	}
	doorwayKeys = map[string]func(s *indoor.DoorwaySetting){
		"":     func(s *indoor.DoorwaySetting) { *s = indoor.DoorwaySetting{Hook: s.Hook} },
		"door": func(s *indoor.DoorwaySetting) { s.Door = nil },
		"exit": func(s *indoor.DoorwaySetting) { s.Exit = nil },
	}
)

func addRepair(m *indoor.Map, name string) {
	if e := m.Settings.Extends; e != nil && !slices.Contains(e.Repairs, name) {
		m.Settings.Extends = new(*e)
		m.Settings.Extends.Repairs = append(slices.Clip(e.Repairs), name)
	}
}

func (e *SetKey) apply(_ context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	if set := mapKeys[e.Key]; set != nil && e.Doorway == nil {
		set(m, e.Value)
		return Outcome{Name: "Change map settings"}, nil
	}
	remove := doorwayKeys[e.Key]
	if remove == nil || e.Doorway == nil || e.Value != "" {
		return Outcome{}, cannot.New("", "the setting %q cannot be changed in this way", e.Key)
	}
	room, err := Room(l, e.Doorway.Room) // the setting may have outlived its hook
	if err != nil {
		return Outcome{}, err
	}
	setting := m.Rooms[room.Index].Doorway(e.Doorway.Hook)
	remove(&setting)
	m.Rooms[room.Index].SetDoorway(setting)
	return Outcome{Name: "Change doorway"}, nil
}

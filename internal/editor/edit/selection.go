package edit

import (
	"slices"

	"github.com/kotorkit/kotorkit/indoor"
)

// A Selection is the things that a person is working on, by their ids.
type Selection struct {
	Rooms    []int        `json:"rooms"`
	Doorways []DoorwayRef `json:"doorways"`
	// Marker is an object's id, [EntryID], or zero for none.
	Marker int `json:"marker"`
}

// A DoorwayRef names a doorway by the id of its room and by its hook.
type DoorwayRef struct {
	Room int `json:"room"`
	Hook int `json:"hook"`
}

// RefOf returns the name of a doorway.
func RefOf(d *indoor.Doorway) DoorwayRef { return DoorwayRef{d.Room.ID, d.Hook} }

// In returns the doorway that r names.
func (r DoorwayRef) In(l *indoor.Layout) (*indoor.Doorway, error) {
	room, err := Room(l, r.Room)
	if err != nil {
		return nil, err
	}
	if d := room.Doorway(r.Hook); d != nil {
		return d, nil
	}
	return nil, cannot.New(room.String(), "it has no doorway %d", r.Hook)
}

// Room returns the room with an id.
func Room(l *indoor.Layout, id int) (*indoor.Placed, error) {
	if i := slices.IndexFunc(l.Rooms, func(room *indoor.Placed) bool { return room.ID == id }); i >= 0 {
		return l.Rooms[i], nil
	}
	return nil, cannot.New("", "that room is no longer in the map")
}

// Indices returns where the rooms with these ids are in the map, in order and
// each once. There must be at least one.
func Indices(l *indoor.Layout, ids []int) ([]int, error) {
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	var indices []int
	for i, room := range l.Rooms {
		if _, wanted := slices.BinarySearch(ids, room.ID); wanted {
			indices = append(indices, i)
		}
	}
	switch {
	case len(ids) == 0:
		return nil, cannot.New("", "no room is selected")
	case len(indices) < len(ids):
		return nil, cannot.New("", "a selected room is no longer in the map")
	}
	return indices, nil
}

// IDs returns the ids of the rooms at these indices.
func IDs(m *indoor.Map, indices ...int) []int {
	ids := make([]int, len(indices))
	for i, index := range indices {
		ids[i] = m.Rooms[index].Extra.ID
	}
	return ids
}

package edit

import (
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
)

// SelectionFor returns what a person should change about a finding. The rules for
// any module know no map, so theirs go by their place, or else by their rooms.
func SelectionFor(l *indoor.Layout, markers []Marker, f diag.Finding) Selection {
	if selection, ok := selectionOf(l, f.Target); ok {
		return selection
	}
	if f.At != nil {
		// A build sets an object down on the floor, and a door a little off its hook.
		const objectSlack, doorSlack, heightSlack = 0.01, 1, 2.5
		at := func(p geom.Vec3, slack float64) bool {
			return planDistance(p, *f.At) <= slack && geom.Distance(p, *f.At) <= heightSlack
		}
		for _, marker := range markers {
			if at(marker.Position, objectSlack) {
				return Selection{Marker: marker.ID}
			}
		}
		for d := range l.Doorways() {
			if at(d.Position, doorSlack) {
				return Selection{Doorways: []DoorwayRef{RefOf(d)}}
			}
		}
	}
	var selection Selection
	for _, room := range f.Rooms {
		if 0 <= room && room < len(l.Rooms) { // later rows of a module are its generated pieces
			selection.Rooms = append(selection.Rooms, l.Rooms[room].ID)
		}
	}
	return selection
}

// selectionOf fails for a target that the layout does not have.
func selectionOf(l *indoor.Layout, target diag.Target) (Selection, bool) {
	switch {
	case target.Kind == diag.MapTarget:
		return Selection{}, true
	case target.Kind == diag.EntryTarget:
		return Selection{Marker: EntryID}, true
	case target.Kind == "" || target.Room < 0 || target.Room >= len(l.Rooms):
		return Selection{}, false
	}
	room, objects := l.Rooms[target.Room], l.Map.Rooms[target.Room].Extra.Objects
	if d := room.Doorway(target.Index); target.Kind == diag.DoorwayTarget && d != nil {
		return Selection{Doorways: []DoorwayRef{RefOf(d)}}, true
	}
	if target.Kind != diag.ObjectTarget {
		return Selection{Rooms: []int{room.ID}}, true
	}
	if target.Index < 0 || target.Index >= len(objects) {
		return Selection{}, false
	}
	return Selection{Marker: objects[target.Index].ID}, true
}

package arrange

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
)

// keepOriginals leaves alone the doorways of an extended module that the map does
// nothing to, and adds no door where the module's own stands. A doorway's settings
// ask for a new door: replaced has the ids of the objects that make way for one.
func keepOriginals(layout *indoor.Layout, openings []opening) (changed []opening, doors []level.Door, replaced map[int]bool) {
	if layout.Map.Settings.Extends == nil {
		return openings, nil, nil
	}
	replaced = map[int]bool{}
	standing := doorObjects(layout)
	for _, o := range openings {
		d := o.Doorway
		if !d.Room.Original { // the primary side has the lower id
			changed = append(changed, o)
			continue
		}
		isSet := !layout.Setting(layout.Rooms[d.Room.Row].Doorway(d.Hook)).IsDefault()
		door := slices.IndexFunc(standing, func(door indoor.Object) bool { return d.Holds(door.Position) })
		if door >= 0 && isSet {
			replaced[standing[door].ID] = true
		} else if door >= 0 {
			o.door.Type, o.Door = nil, nil
		}
		switch isKits := isKitsHook(layout, d); {
		case d.Other != nil && d.Other.Room.Original && isKits && isKitsHook(layout, d.Other):
			linkAsMarked(d)
			linkAsMarked(d.Other)
			if isSet && o.hasDoor() {
				doors = append(doors, o.door)
			}
		case d.Other != nil || isSet || door < 0 && !isKits:
			changed = append(changed, o)
		}
	}
	return changed, doors, replaced
}

// isKitsHook reports whether a doorway is neither added nor cut by the map.
func isKitsHook(layout *indoor.Layout, d *level.Doorway) bool {
	extra := &layout.Map.Rooms[d.Room.Row].Extra
	return d.Hook < len(d.Room.Hooks)-len(extra.Hooks)-len(extra.Cuts)
}

// linkAsMarked links a doorway without touching its faces.
func linkAsMarked(d *level.Doorway) {
	for _, edge := range d.Run.Edges {
		d.Room.Walkmesh.SetLink(edge, d.Other.Room.Row)
	}
}

// doorObjects returns the doors among the map's objects, in the world.
func doorObjects(layout *indoor.Layout) (doors []indoor.Object) {
	for _, room := range layout.Map.Rooms {
		for _, o := range room.Extra.Objects {
			if o.Kind == gamefile.Door {
				doors = append(doors, o.Placed(room.Placement()))
			}
		}
	}
	return doors
}

// realDoors returns the doors that a kit's scenery must not stand in for: those of
// the map, and those that an extended module had.
func realDoors(layout *indoor.Layout) []indoor.Object {
	if e := layout.Map.Settings.Extends; e != nil {
		return append(doorObjects(layout), e.Objects...)
	}
	return doorObjects(layout)
}

// standsIn reports whether scenery is the copy that extraction made of a door.
func standsIn(scenery level.Attachment, at geom.Vec3, doors []indoor.Object) bool {
	const degrees = len("_270") // end the name of such a copy
	name := scenery.Name
	return len(name) > degrees && name[len(name)-degrees] == '_' && name[len(name)-1] <= '9' &&
		slices.ContainsFunc(doors, func(o indoor.Object) bool { return o.Kind == gamefile.Door && geom.Distance(o.Position, at) < 0.01 })
}

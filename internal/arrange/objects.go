package arrange

import (
	"fmt"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/object"
)

// placeObjects puts the map's objects and furniture in the world, and a waypoint inside each exit.
func placeObjects(l *level.Level, layout *indoor.Layout, exits []indoor.PlacedExit) {
	for _, room := range layout.Rooms {
		if room.Component == nil {
			continue
		}
		height := func(p geom.Vec3) (float64, bool) {
			spot, ok := l.Floor.Under(p)
			return spot.At[2], ok && belongs(spot, room.Index, p)
		}
		for i, o := range layout.Map.Rooms[room.Index].Extra.Objects {
			if o.Kind.Known() { // or else Resolve has reported it
				l.Objects = append(l.Objects, level.Object{Object: o.Placed(room.Placement).Settled(height), Room: room.Index, Index: i})
			}
		}
		if layout.Map.Rooms[room.Index].Extra.Furnished {
			for _, o := range kitparts.Furniture(room.Component) {
				// Maps print in the order of their keys, so equal pieces get one name.
				name := fmt.Sprint(o.Kind, " ", o.Model, " ", o.Fields)
				l.Objects = append(l.Objects, level.Object{Object: o.Placed(room.Placement), Room: room.Index, Index: level.NoIndex, Furniture: name})
			}
		}
	}
	for _, exit := range exits {
		if spot, ok := arrivalAt(l, exit.Doorway); ok {
			arrival := object.Object{Kind: gamefile.Waypoint, Pose: spot.Pose, Tag: exit.Arrival}
			l.Objects = append(l.Objects, level.Object{Object: arrival, Room: spot.Room, Index: level.NoIndex})
		}
	}
}

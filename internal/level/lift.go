package level

import (
	"strings"

	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// A Lift is a door that leads to another doorway of its own module.
type Lift struct {
	Door *Door
	To   Spot
}

// ArrivalPrefix starts the tag of each waypoint at which one arrives from a module.
func ArrivalPrefix(module string) string { return "from_" + res.Fold(module) + "_" }

// Lifts returns the doors that lead to where a player arrives from this same
// module: a waypoint from_MODULE_N, which a build puts inside each exit to MODULE.
func (l *Level) Lifts() (lifts []Lift) {
	for i := range l.Doors {
		door := &l.Doors[i]
		if door.Exit == nil || !strings.HasPrefix(res.Fold(door.Exit.Destination), ArrivalPrefix(door.Exit.Module)) {
			continue
		}
		for _, o := range l.Objects {
			if o.Kind == gamefile.Waypoint && o.Room != NoRoom && strings.EqualFold(o.Tag, door.Exit.Destination) {
				lifts = append(lifts, Lift{door, Spot{o.Room, o.Pose}})
			}
		}
	}
	return lifts
}

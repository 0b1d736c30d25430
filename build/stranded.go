package build

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/modfile"
)

// strandedObjects reports the objects placed with other tools that the rooms have
// gone from under.
func strandedObjects(project *modfile.Project, layout *indoor.Layout, l *level.Level) (findings diag.List) {
	for _, edit := range project.Edits() {
		o, ok := edit.Object()
		if !ok || o.Kind == gamefile.Sound || o.Kind == gamefile.Camera || o.Kind == gamefile.Store {
			continue
		}
		at := o.Pose().Position
		spot, overFloor := l.Floor.Under(at)
		if overFloor && math.Abs(spot.At[2]-at[2]) <= arrange.FloorTolerance {
			continue
		}
		// Furniture often stands where nobody walks.
		isStranded := !slices.ContainsFunc(layout.Rooms, func(room *indoor.Placed) bool { return room.Box.Grown(arrange.FloorTolerance).Contains(at) })
		if o.Kind == gamefile.Creature || o.Kind == gamefile.Waypoint {
			isStranded = overFloor // the check of the module reports those with no floor under them
		}
		if isStranded {
			findings.Add(stranded.New(o.String(), "it was kept, but no longer stands on the floor").Near(at))
		}
	}
	return findings
}

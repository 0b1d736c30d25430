package level

import "github.com/kotorkit/kotorkit/internal/gamefile"

// A Spot is a place in the world, and the row of the room that it is in.
type Spot struct {
	Room int
	gamefile.Pose
}

// An Object is anything of the GIT but a door.
type Object struct {
	Spot
	Kind     gamefile.Kind
	Template string // the blueprint's name, in lower case
	Tag      string // of a waypoint
	Note     string // shown at a waypoint on the minimap
}

package level

import (
	"iter"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/res"
)

// A Door is a door of the area.
type Door struct {
	geom.Pose
	// Doorway is the one that the door stands in: at a joint, the primary one.
	// It is nil for a door that stands elsewhere.
	Doorway *Doorway
	// A door is of a kit's Type, or else has a blueprint, which Template names.
	Type     *DoorType
	Template string
	Tag      string
	// Static makes the door scenery that never opens.
	Static, Locked bool
	// Exit is where the door leads, if that is another module.
	Exit *Exit
	// Settings are what a map gives the door.
	Settings object.DoorSettings
	// Entry is a loaded door in its GIT.
	Entry gamefile.Object
}

// IsSomewhere reports whether the door's place and bearing are real numbers within reach.
func (d *Door) IsSomewhere() bool {
	return geom.InReach(d.Position) && geom.InReach(geom.Vec3{d.Facing})
}

// An Exit leads to a waypoint of another module.
type Exit struct {
	Module      string
	Destination string // the waypoint's tag
	Label       string // shown to the player
}

// A DoorType is a kit's door, which a build fits to the target game.
type DoorType struct {
	Name          string // for people
	Width, Height float64
	Source        *Source
	// Game is the one that the door was extracted from, or zero, and ModelName
	// its model there, or empty.
	Game      res.Game
	ModelName string
	// Model is nil unless the kit has it.
	Model     *Model
	Blueprint func(res.Game) ([]byte, error)
	Padding   []Padding
	// MadeFor yields the geometries that have a hook for the door, with that hook.
	MadeFor iter.Seq2[*Geometry, int]
}

// Padding is a flat sheet that widens or heightens the wall around a door. It
// lies in the XZ plane, centred on the door, and is seen from +Y.
type Padding struct {
	*Model
	Top  bool    // above the door, not beside it
	Size float64 // the width or height that it reaches, in metres
}

// Misfit says how badly a door suits a passage, by their widths. One that is too
// wide vanishes into the walls, while one that is too narrow needs a frame.
func Misfit(door, passage float64) float64 { return max(door-passage, 2*(passage-door)) }

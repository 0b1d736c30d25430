package level

import (
	"fmt"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/object"
)

// A Spot is a place in the world, and the row of the room that it is in.
type Spot struct {
	Room int
	geom.Pose
}

// An Object is anything in the world but one of [Level.Doors]. A loaded one has
// only its kind, template, tag and pose; [object.FromGIT] gives all the rest.
type Object struct {
	object.Object
	Room int // the row of the room that it is in
	// Index is its place among the objects of a map's room, or [NoIndex].
	Index int
	// Furniture names the piece of a kit's furniture that it is, if any.
	Furniture string
}

// NoIndex is the index of an object that the map does not list.
const NoIndex = -1

// Tag returns the tag that the doorway's door has unless the map gives it one.
func (d *Doorway) Tag() string { return fmt.Sprintf("door_%d_%d", d.Room.ID, d.Hook) }

// An Obstacle is ground that nobody can walk over.
type Obstacle struct {
	Outline []geom.Vec3 // convex, and counter-clockwise
	Object  int         // the one of [Level.Objects] that covers it
}

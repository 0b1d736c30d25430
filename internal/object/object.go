// Package object has the one description of a thing that stands in an area, as
// maps, kits and levels hold it, and turns it into an entry of a GIT and back.
package object

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
)

// An Object is a creature, a door or any other [gamefile.Kind]. Its slices, maps
// and pointers are shared between copies: replace them instead of changing them.
type Object struct {
	// ID counts from 1, and is no other object's in the map, now or later.
	ID   int           `json:"id,omitzero"`
	Kind gamefile.Kind `json:"kind"`
	// Template is a blueprint of the project or the game, or MODULE/NAME.
	Template string `json:"template,omitzero"`
	// Story false leaves out the template's scripts, dialogue, lock and plot flag.
	Story *bool `json:"story,omitzero"`
	// Model is a door's or a placeable's model, by its name in the game's table.
	Model string `json:"model,omitzero"`
	geom.Pose
	// OnFloor sets a placeable or an item on the floor, whatever its height.
	OnFloor bool `json:"on_floor,omitzero"`
	// Exact keeps the object as a GIT had it: not set on the floor, and with its
	// outline in the order given.
	Exact bool `json:"exact,omitzero"`

	Tag          string `json:"tag,omitzero"`
	Name         string `json:"name,omitzero"` // shown to the player
	Conversation string `json:"conversation,omitzero"`
	Faction      *int   `json:"faction,omitzero"` // a row of repute.2da
	// Store is the tag of a store that talking to the object, or using it, opens.
	Store string `json:"store,omitzero"`
	// Inventory replaces the template's, unless it is nil.
	Inventory []string `json:"inventory,omitzero"`
	Locked    *bool    `json:"locked,omitzero"`
	// Difficulty is that of picking the lock.
	Difficulty *int `json:"difficulty,omitzero"`
	// Key is the item that opens the lock. One that does not exist is made.
	Key  string `json:"key,omitzero"`
	Trap *Trap  `json:"trap,omitzero"`
	Exit *Exit  `json:"exit,omitzero"`
	Note string `json:"note,omitzero"` // shown at a waypoint on the minimap

	// Outline has the corners of a trigger or an encounter.
	Outline []Corner `json:"outline,omitempty"`
	// Creatures are the templates that an encounter spawns, and Spawns where.
	Creatures []string `json:"creatures,omitzero"`
	Spawns    []Spawn  `json:"spawns,omitempty"`

	// Number is what dialogues call a camera by.
	Number int `json:"number,omitzero"`
	// Pitch is in degrees up from straight down. See [Object.Lens].
	Pitch       *float64 `json:"pitch,omitzero"`
	Height      float64  `json:"height,omitzero"` // of a camera above its position
	FieldOfView float64  `json:"field_of_view,omitzero"`

	// Color and Radius are a lamp's.
	Color  *gamefile.Color `json:"color,omitzero"`
	Radius float64         `json:"radius,omitzero"`

	// Fields sets any field of the blueprint, and GITFields any of the object's
	// entry in the GIT. Both beat the settings above.
	Fields    gamefile.Fields `json:"fields,omitempty"`
	GITFields gamefile.Fields `json:"git_fields,omitempty"`
	Unknown   jsontext.Value  `json:",embed"`
}

// A Corner is a step from an object's position: x, y and z, or x and y for a
// corner that lies on the floor.
type Corner []float64

// Vec returns the step, which is level if the corner has no z.
func (c Corner) Vec() (v geom.Vec3) {
	copy(v[:], c)
	return v
}

// A Spawn is where an encounter's creatures appear, in the frame of its position.
type Spawn struct {
	geom.Pose
	Unknown *jsontext.Value `json:",embed"`
}

// A Trap is a mine on the floor, a door or a placeable.
type Trap struct {
	Type int `json:"type"` // a row of traps.2da
	// Detect and Disarm are difficulties. Without them, those of a middling mine apply.
	// For a trigger the engine takes both from the type.
	Detect  *int            `json:"detect,omitzero"`
	Disarm  *int            `json:"disarm,omitzero"`
	Unknown *jsontext.Value `json:",embed"`
}

// An Exit takes the player who opens a door, or steps on a trigger, to a waypoint.
type Exit struct {
	Module   string          `json:"module,omitzero"` // a build takes none for this one
	Waypoint string          `json:"waypoint,omitzero"`
	Label    string          `json:"label,omitzero"` // shown to the player
	Unknown  *jsontext.Value `json:",embed"`
}

// DoorSettings are those of an [Object] that the door of a doorway can have too.
type DoorSettings struct {
	// Template takes the place of the kit's blueprint, and brings its own model.
	Template     string          `json:"template,omitzero"`
	Tag          string          `json:"tag,omitzero"`
	Name         string          `json:"name,omitzero"`
	Conversation string          `json:"conversation,omitzero"`
	Difficulty   *int            `json:"difficulty,omitzero"`
	Key          string          `json:"key,omitzero"`
	Trap         *Trap           `json:"trap,omitzero"`
	Fields       gamefile.Fields `json:"fields,omitempty"`
}

// IsZero reports whether the settings change nothing.
func (s DoorSettings) IsZero() bool {
	return s.Template+s.Tag+s.Name+s.Conversation+s.Key == "" && s.Difficulty == nil && s.Trap == nil && len(s.Fields) == 0
}

// Or returns s, with what it leaves unset taken from other.
func (s DoorSettings) Or(other DoorSettings) DoorSettings {
	if len(s.Fields) == 0 {
		s.Fields = other.Fields
	}
	return DoorSettings{
		cmp.Or(s.Template, other.Template), cmp.Or(s.Tag, other.Tag), cmp.Or(s.Name, other.Name), cmp.Or(s.Conversation, other.Conversation),
		cmp.Or(s.Difficulty, other.Difficulty), cmp.Or(s.Key, other.Key), cmp.Or(s.Trap, other.Trap), s.Fields,
	}
}

// Object returns a door with these settings.
func (s DoorSettings) Object(pose geom.Pose) Object {
	return Object{
		Kind: gamefile.Door, Pose: pose, Template: s.Template, Tag: s.Tag, Name: s.Name, Conversation: s.Conversation,
		Difficulty: s.Difficulty, Key: s.Key, Trap: s.Trap, Fields: s.Fields,
	}
}

// String names the object for people.
func (o Object) String() string {
	if name := cmp.Or(o.Tag, o.Template, o.Model); name != "" {
		return fmt.Sprintf("%s %s", o.Kind, name)
	}
	return o.Kind.String()
}

// Placed returns the object after a placement, with its outline and spawn points.
func (o Object) Placed(p geom.Placement) Object {
	facing, frame := o.Facing, p.Frame()
	if o.Pose = o.Pose.Placed(p); !o.Kind.HasFacing() {
		o.Facing = facing
	}
	o.Outline, o.Spawns = slices.Clone(o.Outline), slices.Clone(o.Spawns)
	for i, corner := range o.Outline {
		step := geom.RoundVec(frame.Direction(corner.Vec()), 6)
		o.Outline[i] = slices.Clone(corner)
		copy(o.Outline[i], step[:])
	}
	if p.Mirrored() {
		o.Outline = reversed(o.Outline)
	}
	for i, spawn := range o.Spawns {
		o.Spawns[i].Pose = spawn.Placed(p)
	}
	return o
}

// Corners returns the outline in the frame of the object's position.
func (o Object) Corners() []geom.Vec3 {
	corners := make([]geom.Vec3, len(o.Outline))
	for i, corner := range o.Outline {
		corners[i] = o.Position.Add(corner.Vec())
	}
	return corners
}

// The lens of a camera that does not say otherwise.
const levelPitch, usualFieldOfView = 90, 55

// Lens returns a camera's pitch, at which 90 is level, and its field of view.
func (o Object) Lens() (pitch, fieldOfView float64) {
	return *cmp.Or(o.Pitch, new(float64(levelPitch))), cmp.Or(o.FieldOfView, usualFieldOfView)
}

// HasStory reports whether the object keeps its template's story.
func (o Object) HasStory() bool { return o.Story == nil || *o.Story }

// Names returns the resources that the object's settings may name, as they are
// typed. Any text in its fields counts.
func (o Object) Names() []string {
	return slices.Concat([]string{o.Template, o.Conversation, o.Key}, o.Inventory, o.Creatures, o.Fields.Texts())
}

// Texts returns all of the object's short texts, for a map's limits.
func (o Object) Texts() []string {
	texts := slices.Concat([]string{string(o.Kind), o.Template, o.Model, o.Tag, o.Name, o.Conversation, o.Store, o.Key, o.Note}, o.Inventory, o.Creatures)
	if o.Exit != nil {
		texts = append(texts, o.Exit.Module, o.Exit.Waypoint, o.Exit.Label)
	}
	return texts
}

// Points returns the object's position, corners and spawn points.
func (o Object) Points() []geom.Vec3 {
	points := append(o.Corners(), o.Position)
	for _, spawn := range o.Spawns {
		points = append(points, spawn.Position)
	}
	return points
}

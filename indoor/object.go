package indoor

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
)

// An ObjectKind is a kind of thing that can be placed in a room.
type ObjectKind string

// The kinds of object.
const (
	Waypoint  ObjectKind = "waypoint"
	Placeable ObjectKind = "placeable"
	Creature  ObjectKind = "creature"
	SoundSpot ObjectKind = "sound"
)

// Type returns the type of the kind's blueprints. It fails for an unknown kind.
func (k ObjectKind) Type() (res.Type, bool) {
	t, ok := map[ObjectKind]res.Type{Waypoint: res.UTW, Placeable: res.UTP, Creature: res.UTC, SoundSpot: res.UTS}[k]
	return t, ok
}

// An Object is a thing from a blueprint that stands in a room.
type Object struct {
	// ID counts from 1, and is no other object's in the map, now or later.
	ID       int        `json:"id,omitzero"`
	Kind     ObjectKind `json:"kind"`
	Template string     `json:"template,omitzero"` // the blueprint's name; a waypoint needs none
	Spot
	Tag     string         `json:"tag,omitzero"`  // of a waypoint
	Note    string         `json:"note,omitzero"` // shown at a waypoint on the minimap
	Unknown jsontext.Value `json:",embed"`
}

// AddObject fixes an object to a room, and gives it an id. Its spot is in the
// world. An object that was taken out of the map keeps the id that it had.
func (m *Map) AddObject(room int, object Object) {
	r := &m.Rooms[room]
	object.Spot = object.Placed(r.Placement().Inverse())
	if object.ID <= 0 || object.ID > m.Settings.LastObject || m.hasObject(object.ID) {
		object.ID = m.newObjectID()
	}
	r.Extra.Objects = append(r.Extra.Objects, object)
}

// texts returns the object's texts, which [MaxText] limits.
func (o *Object) texts() []string { return []string{string(o.Kind), o.Template, o.Tag, o.Note} }

// points returns the object's points, which [geom.Reach] limits.
func (o *Object) points() []geom.Vec3 { return []geom.Vec3{o.Position} }

func checkObject(room *Placed, object Object) (diag.Finding, bool) {
	if _, ok := object.Kind.Type(); !ok {
		return badSetting.New(room.String(), "%q is not a kind of object", object.Kind).
			WithRemedy("Use waypoint, placeable, creature or sound."), true
	}
	if name := res.Fold(object.Template); len(name) > res.MaxNameLength || name == "" && object.Kind != Waypoint {
		return badSetting.New(room.String(), "its %s needs a template: the name of a blueprint, of up to %d characters", object.Kind, res.MaxNameLength), true
	}
	return diag.Finding{}, false
}

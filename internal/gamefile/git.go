package gamefile

import (
	"github.com/kotorkit/kotorkit/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// A GIT lists what stands in an area when it is first entered.
type GIT struct{ *gff.File }

// NewGIT returns an empty and silent area. It serves both games.
func NewGIT() GIT { return GIT{newFile("GIT", res.K1)} }

// Objects returns the entries of one kind. Changes to them change the file.
func (g GIT) Objects(kind Kind) []Object {
	var objects []Object
	for _, entry := range g.Root.List(kinds[kind].list) {
		objects = append(objects, Object{kind, entry})
	}
	return objects
}

// All returns the entries of every kind.
func (g GIT) All() []Object {
	var objects []Object
	for kind := range Kind(len(kinds)) {
		objects = append(objects, g.Objects(kind)...)
	}
	return objects
}

// Add puts each object at the end of its list.
func (g GIT) Add(objects ...Object) {
	for _, o := range objects {
		g.Root.Append(o.Kind.List(), o.Struct)
	}
}

// A Kind is one of the GIT's lists.
type Kind int

// The kinds of object.
const (
	Creature Kind = iota
	Door
	Encounter
	Item
	Sound
	Store
	Trigger
	Waypoint
	Placeable
	Camera
)

var kinds = [...]struct {
	noun, list string
	id         uint32 // the engine skips an entry with another struct id
	blueprint  string // the extension
}{
	Creature:  {"creature", "Creature List", 4, "utc"},
	Door:      {"door", "Door List", 8, "utd"},
	Encounter: {"encounter", "Encounter List", 7, "ute"},
	Item:      {"item", "List", 0, "uti"},
	Sound:     {"sound", "SoundList", 6, "uts"},
	Store:     {"store", "StoreList", 11, "utm"},
	Trigger:   {"trigger", "TriggerList", 1, "utt"},
	Waypoint:  {"waypoint", "WaypointList", 5, "utw"},
	Placeable: {"placeable", "Placeable List", 9, "utp"},
	Camera:    {"camera", "CameraList", 14, ""},
}

// String returns the kind as a noun: "door".
func (k Kind) String() string { return kinds[k].noun }

// List returns the label of the kind's list in a GIT.
func (k Kind) List() string { return kinds[k].list }

// StructID returns the id that the engine demands of the kind's entries.
func (k Kind) StructID() uint32 { return kinds[k].id }

// KindOf returns the kind whose blueprints have this type.
func KindOf(blueprint res.Type) (Kind, bool) {
	for kind := range Kind(len(kinds)) {
		if kinds[kind].blueprint == blueprint.String() {
			return kind, true
		}
	}
	return 0, false
}

func (k Kind) form() *form { return forms()["GIT"].innerOf(k.List()) }

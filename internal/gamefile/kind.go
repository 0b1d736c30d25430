package gamefile

import (
	"slices"

	"github.com/kotorkit/kotorkit/res"
)

// A Kind is a kind of object, as a map spells it. Any other text is an unknown
// kind, which has no list and no blueprint.
type Kind string

// The kinds of object.
const (
	Creature  Kind = "creature"
	Door      Kind = "door"
	Encounter Kind = "encounter"
	Item      Kind = "item"
	Sound     Kind = "sound"
	Store     Kind = "store"
	Trigger   Kind = "trigger"
	Waypoint  Kind = "waypoint"
	Placeable Kind = "placeable"
	Camera    Kind = "camera"
	// Lamp is baked into the rooms, and has no entry in a GIT.
	Lamp Kind = "lamp"
)

type kindRow struct {
	kind      Kind
	list      string   // its label in a GIT
	structID  uint32   // the engine skips an entry with another
	blueprint res.Type // zero for none
	nameLabel string   // of the name that the player sees
}

// kinds is the one table of kinds, in the order of a GIT's lists.
var kinds = []kindRow{
	{Creature, "Creature List", 4, res.UTC, "FirstName"},
	{Door, "Door List", 8, res.UTD, "LocName"},
	{Encounter, "Encounter List", 7, res.UTE, "LocalizedName"},
	{Item, "List", 0, res.UTI, "LocalizedName"},
	{Sound, "SoundList", 6, res.UTS, "LocName"},
	{Store, "StoreList", 11, res.UTM, "LocName"},
	{Trigger, "TriggerList", 1, res.UTT, "LocalizedName"},
	{Waypoint, "WaypointList", 5, res.UTW, "LocalizedName"},
	{Placeable, "Placeable List", 9, res.UTP, "LocName"},
	{Camera, "CameraList", 14, 0, ""},
	{Lamp, "", 0, 0, ""},
}

func (k Kind) row() kindRow {
	if i := slices.IndexFunc(kinds, func(row kindRow) bool { return row.kind == k }); i >= 0 {
		return kinds[i]
	}
	return kindRow{}
}

// Kinds returns every kind.
func Kinds() []Kind {
	all := make([]Kind, len(kinds))
	for i, row := range kinds {
		all[i] = row.kind
	}
	return all
}

// ListedKinds returns the kinds that a GIT has a list for.
func ListedKinds() []Kind {
	return slices.DeleteFunc(Kinds(), func(k Kind) bool { return k.List() == "" })
}

// KindOf returns the kind whose blueprints have this type.
func KindOf(blueprint res.Type) (Kind, bool) {
	for _, row := range kinds {
		if row.blueprint == blueprint && blueprint != 0 {
			return row.kind, true
		}
	}
	return "", false
}

func (k Kind) String() string { return string(k) }

// Known reports whether k is one of [Kinds].
func (k Kind) Known() bool { return k.row().kind != "" }

// List returns the label of the kind's list in a GIT, or "".
func (k Kind) List() string { return k.row().list }

// StructID returns the id that the engine demands of the kind's entries.
func (k Kind) StructID() uint32 { return k.row().structID }

// Type returns the type of the kind's blueprints, if it has any.
func (k Kind) Type() (res.Type, bool) {
	t := k.row().blueprint
	return t, t != 0
}

// NameLabel returns the label of the name that the player sees, or "".
func (k Kind) NameLabel() string { return k.row().nameLabel }

// TemplateLabel returns the label under which the kind's GIT entries, and its
// blueprints themselves, have the blueprint's ResRef.
func (k Kind) TemplateLabel() string {
	if k == Store {
		return "ResRef"
	}
	return "TemplateResRef"
}

// ReadsBlueprint reports whether the engine reads a blueprint for such an object.
// A waypoint names one, but its entry holds all that counts.
func (k Kind) ReadsBlueprint() bool { return k.row().blueprint != 0 && k != Waypoint }

// HasOutline reports whether such an object is a patch of floor.
func (k Kind) HasOutline() bool { return k == Trigger || k == Encounter }

// HasFacing reports whether it matters which way such an object faces.
func (k Kind) HasFacing() bool { return !k.HasOutline() && k != Sound }

func (k Kind) blueprintForm() *form { return forms()[fileType(k.row().blueprint)] }

func (k Kind) form() *form { return forms()["GIT"].innerOf(k.List()) }

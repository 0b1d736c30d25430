package object

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// A setting is a key of an object that only some kinds have.
type setting struct {
	key   string
	kinds []gamefile.Kind
	isSet func(*Object) bool
	// inBlueprint says that it takes a blueprint of the object's own.
	inBlueprint bool
}

var (
	templated = slices.DeleteFunc(gamefile.Kinds(), func(k gamefile.Kind) bool { _, ok := k.Type(); return !ok })
	lockable  = []gamefile.Kind{gamefile.Door, gamefile.Placeable}
	encounter = []gamefile.Kind{gamefile.Encounter}
	camera    = []gamefile.Kind{gamefile.Camera}
	lamp      = []gamefile.Kind{gamefile.Lamp}
)

var settings = []setting{
	{"template", templated, func(o *Object) bool { return o.Template != "" }, false},
	{"story", templated, func(o *Object) bool { return o.Story != nil }, false},
	{"model", lockable, func(o *Object) bool { return o.Model != "" }, true},
	{"on_floor", []gamefile.Kind{gamefile.Item, gamefile.Placeable}, func(o *Object) bool { return o.OnFloor }, false},
	{"tag", templated, func(o *Object) bool { return o.Tag != "" }, false},
	{"name", templated, func(o *Object) bool { return o.Name != "" }, true},
	{"conversation", with(lockable, gamefile.Creature), func(o *Object) bool { return o.Conversation != "" }, true},
	{"faction", with(lockable, gamefile.Creature, gamefile.Trigger, gamefile.Encounter), func(o *Object) bool { return o.Faction != nil }, true},
	{"inventory", []gamefile.Kind{gamefile.Creature, gamefile.Placeable, gamefile.Store}, func(o *Object) bool { return o.Inventory != nil }, true},
	{"store", []gamefile.Kind{gamefile.Creature, gamefile.Placeable}, func(o *Object) bool { return o.Store != "" }, true},
	{"locked", lockable, func(o *Object) bool { return o.Locked != nil }, true},
	{"difficulty", lockable, func(o *Object) bool { return o.Difficulty != nil }, true},
	{"key", lockable, func(o *Object) bool { return o.Key != "" }, true},
	{"trap", with(lockable, gamefile.Trigger), func(o *Object) bool { return o.Trap != nil }, true},
	{"exit", []gamefile.Kind{gamefile.Door, gamefile.Trigger}, func(o *Object) bool { return o.Exit != nil }, false},
	{"note", []gamefile.Kind{gamefile.Waypoint}, func(o *Object) bool { return o.Note != "" }, false},
	{"outline", with(encounter, gamefile.Trigger), func(o *Object) bool { return len(o.Outline) > 0 }, false},
	{"creatures", encounter, func(o *Object) bool { return len(o.Creatures) > 0 }, true},
	{"spawns", encounter, func(o *Object) bool { return len(o.Spawns) > 0 }, false},
	{"number", camera, func(o *Object) bool { return o.Number != 0 }, false},
	{"pitch", camera, func(o *Object) bool { return o.Pitch != nil }, false},
	{"height", camera, func(o *Object) bool { return o.Height != 0 }, false},
	{"field_of_view", camera, func(o *Object) bool { return o.FieldOfView != 0 }, false},
	{"color", lamp, func(o *Object) bool { return o.Color != nil }, false},
	{"radius", lamp, func(o *Object) bool { return o.Radius != 0 }, false},
	{"fields", gamefile.ListedKinds(), func(o *Object) bool { return len(o.Fields) > 0 }, false},
}

func with(kinds []gamefile.Kind, more ...gamefile.Kind) []gamefile.Kind {
	return slices.Concat(kinds, more)
}

// Keys returns the settings that a kind of object has, as a map spells them.
func Keys(kind gamefile.Kind) []string {
	var keys []string
	for _, s := range settings {
		if slices.Contains(s.kinds, kind) {
			keys = append(keys, s.key)
		}
	}
	return keys
}

// Has reports whether the object has a value for a setting that its kind takes.
func (o Object) Has(key string) bool {
	return slices.ContainsFunc(settings, func(s setting) bool { return s.key == key && s.isSet(&o) && slices.Contains(s.kinds, o.Kind) })
}

// Customised reports whether the object differs from its template by more than its story.
func (o Object) Customised() bool {
	// A door's entry has its tag.
	return o.Kind.ReadsBlueprint() && (o.Tag != "" && o.Kind != gamefile.Door || len(o.BlueprintFields()) > 0 ||
		slices.ContainsFunc(settings, func(s setting) bool { return s.inBlueprint && s.isSet(&o) && slices.Contains(s.kinds, o.Kind) }))
}

// A Fault is something wrong with an object's own settings.
type Fault struct {
	Key     string // as a map spells it
	Message string
	At      geom.Vec3
	// Harmless says that a build can go on without the setting.
	Harmless bool
}

// Faults returns what is wrong with the object, as far as that shows without the game.
func (o Object) Faults() []Fault {
	var faults []Fault
	add := func(key, format string, args ...any) *Fault {
		faults = append(faults, Fault{Key: key, Message: fmt.Sprintf(format, args...), At: o.Position})
		return &faults[len(faults)-1]
	}
	if !o.Kind.Known() {
		add("kind", "%q is not a kind of object; those are %s", o.Kind, strings.Trim(strings.ReplaceAll(fmt.Sprint(gamefile.Kinds()), " ", ", "), "[]"))
		return faults
	}
	for _, s := range settings {
		if s.isSet(&o) && !slices.Contains(s.kinds, o.Kind) {
			add(s.key, "its %s has the setting %q, which only other kinds of object use", o.Kind, s.key).Harmless = true
		}
	}
	if o.Template == "" && o.needsTemplate() {
		add("template", "its %s needs a template: the name of a blueprint, of up to %d characters", o.Kind, res.MaxNameLength)
	}
	checkNames := func(key string, names ...string) {
		for _, typed := range names {
			if module, name := gamefile.SplitTemplate(typed); o.Has(key) && !isResRef(name) || strings.Contains(typed, "/") && module == "" {
				add(key, "the %s of its %s is %q, which is neither a ResRef of up to %d characters nor MODULE/NAME", key, o.Kind, typed, res.MaxNameLength)
			}
		}
	}
	checkNames("template", o.Template)
	checkNames("conversation", o.Conversation)
	checkNames("key", o.Key)
	checkNames("inventory", o.Inventory...)
	checkNames("creatures", o.Creatures...)
	if color, radius := o.Light(); o.Has("radius") && radius != o.Radius {
		add("radius", "the radius of its lamp is %g, and must be from %g to %d m", o.Radius, MinRadius, MaxRadius).Harmless = true
	} else if o.Has("color") && color != geom.Vec3(*o.Color) {
		add("color", "the color of its lamp is %v, but red, green and blue each run from 0 to 1", *o.Color).Harmless = true
	}
	o.checkConflicts(add)
	if o.Exact { // the game has played it as it is
		return faults
	}
	if o.Has("exit") && o.Exit.Waypoint == "" {
		add("exit", "the exit of its %s does not say at which waypoint the player arrives", o.Kind)
	}
	if o.Kind == gamefile.Encounter && o.Template == "" && len(o.Creatures) == 0 && len(o.Fields) == 0 {
		add("creatures", "its encounter has neither a template nor any creatures")
	}
	if !o.Kind.HasOutline() {
		return faults
	}
	if len(o.Outline) < 3 || len(o.Outline) > MaxCorners || slices.ContainsFunc(o.Outline, func(c Corner) bool { return len(c) != 2 && len(c) != 3 }) {
		add("outline", "its %s needs an outline of 3 to %d corners, each [x, y] or [x, y, z]", o.Kind, MaxCorners)
	} else if at, crosses := crossing(o.Corners()); crosses {
		add("outline", "the outline of its %s crosses itself", o.Kind).At = at
	} else if math.Abs(signedArea(o.Corners())) < 1e-4 {
		add("outline", "the outline of its %s encloses nothing", o.Kind)
	}
	return faults
}

// checkConflicts finds settings that the engine would pass over for another.
func (o Object) checkConflicts(add func(key, format string, args ...any) *Fault) {
	if o.Kind == gamefile.Trigger && o.Trap != nil {
		const fixed = "the trap of its trigger sets %q, which for a mine on the floor follows from its type"
		if o.Trap.Detect != nil {
			add("trap.detect", fixed, "detect").Harmless = true
		}
		if o.Trap.Disarm != nil {
			add("trap.disarm", fixed, "disarm").Harmless = true
		}
		if o.Exit != nil {
			add("trap", "its trigger can be an exit or a trap, but not both")
		}
	}
	if o.Has("store") && o.Has("conversation") {
		add("conversation", "its %s opens a store, and so never starts its conversation", o.Kind).Harmless = true
	}
}

func isResRef(name string) bool {
	return name != "" && len(name) <= res.MaxNameLength && !strings.ContainsAny(name, `/\`)
}

// needsTemplate reports whether a new blueprint with the object's settings would be of no use.
func (o Object) needsTemplate() bool {
	switch o.Kind {
	case gamefile.Creature, gamefile.Door, gamefile.Item, gamefile.Placeable, gamefile.Sound:
		return o.Model == "" && len(o.Fields) == 0 && !o.Exact
	}
	return false
}

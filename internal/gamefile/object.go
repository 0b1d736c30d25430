package gamefile

import (
	"cmp"
	"fmt"
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// An Object is an entry of a GIT: a door, a creature or any other [Kind].
type Object struct {
	Kind Kind
	*gff.Struct
}

// NewObject returns an object from the blueprint with this name. A waypoint
// needs none, since its entry holds all that the engine reads.
func NewObject(game res.Game, kind Kind, template string, pose geom.Pose) Object {
	o := Object{kind, kind.form().new(game)}
	if kind != Camera {
		o.Set(o.Kind.TemplateLabel(), resRef(template))
	}
	o.SetPose(pose)
	return o
}

// String names the object for people.
func (o Object) String() string {
	template, _ := o.Template()
	if name := cmp.Or(o.Tag(), template.Name); name != "" {
		return fmt.Sprintf("%s %s", o.Kind, name)
	}
	return o.Kind.String()
}

// Template returns the object's blueprint, if it names one.
func (o Object) Template() (res.ID, bool) {
	t, ok := o.Kind.Type()
	id := res.NewID(o.ResRef(o.Kind.TemplateLabel()), t)
	return id, ok && id.Name != ""
}

// Tag returns the name by which scripts and links find a door, a trigger or a
// waypoint. Other kinds have theirs in the blueprint.
func (o Object) Tag() string { return o.Text("Tag") }

// SetTag sets the tag of a door, a trigger or a waypoint.
func (o Object) SetTag(tag string) { o.Set("Tag", gff.String(tag)) }

// Pose returns where the object stands and which way it faces. Kinds without a
// direction face +X.
func (o Object) Pose() geom.Pose {
	switch o.Kind {
	case Door, Placeable:
		return geom.Pose{Position: getVec(o.Struct, "X", "Y", "Z"), Facing: facingOf(o.Float("Bearing"))}
	case Camera:
		position, _ := gff.Get[gff.Vector](o.Struct, "Position")
		turn, _ := gff.Get[gff.Orientation](o.Struct, "Orientation")
		return geom.Pose{Position: geom.From32(position), Facing: facingOf(2 * math.Atan2(float64(turn[3]), float64(turn[0])))}
	}
	return geom.Pose{Position: getVec(o.Struct, "XPosition", "YPosition", "ZPosition"), Facing: geom.Heading(getVec(o.Struct, "XOrientation", "YOrientation"))}
}

// SetPose moves the object, and turns it if its kind has a direction.
func (o Object) SetPose(pose geom.Pose) {
	switch o.Kind {
	case Door, Placeable:
		setVec(o.Struct, pose.Position, "X", "Y", "Z")
		o.Set("Bearing", gff.Float(bearingOf(pose.Facing)))
	case Camera:
		half := geom.Toward(geom.Turn(90, pose.Facing) / 2)
		o.Set("Position", gff.Vector(geom.To32(pose.Position)))
		o.Set("Orientation", gff.Orientation{float32(half[0]), 0, 0, float32(half[1])})
	case Creature, Item, Store, Waypoint:
		setVec(o.Struct, geom.Toward(pose.Facing), "XOrientation", "YOrientation")
		fallthrough
	default:
		setVec(o.Struct, pose.Position, "XPosition", "YPosition", "ZPosition")
	}
}

// A Link takes the player who opens a door, or steps on a trigger, elsewhere.
type Link struct {
	Module string        // a file name. Without one, the engine takes the player nowhere.
	Tag    string        // of the waypoint to arrive at
	Label  gff.LocString // shown to the player
}

// linkToWaypoint is the LinkedToFlags of a link that names a waypoint.
const linkToWaypoint = 2

// Link returns where a door or a trigger leads, if it is linked to anything.
func (o Object) Link() (Link, bool) {
	link := Link{res.Fold(o.ResRef("LinkedToModule")), o.Text("LinkedTo"), o.LocString("TransitionDestin")}
	return link, (o.Kind == Door || o.Kind == Trigger) && (link.Module != "" || link.Tag != "" && o.Byte("LinkedToFlags") != 0)
}

// SetLink makes a door or a trigger lead elsewhere.
func (o Object) SetLink(link Link) {
	o.Set("LinkedToModule", resRef(link.Module))
	o.Set("LinkedTo", gff.String(link.Tag))
	o.Set("LinkedToFlags", gff.Byte(linkToWaypoint))
	o.Set("TransitionDestin", link.Label)
}

// MapNote returns what the minimap shows at a waypoint, if anything.
func (o Object) MapNote() (gff.LocString, bool) {
	return o.LocString("MapNote"), o.Byte("HasMapNote") != 0
}

func (o Object) cornerLabels() []string {
	if o.Kind == Trigger {
		return []string{"PointX", "PointY", "PointZ"}
	}
	return []string{"X", "Y", "Z"}
}

// Outline returns the corners of a trigger or an encounter, in the world.
func (o Object) Outline() []geom.Vec3 {
	var corners []geom.Vec3
	for _, corner := range o.List("Geometry") {
		corners = append(corners, o.Pose().Position.Add(getVec(corner, o.cornerLabels()...)))
	}
	return corners
}

// SetOutline sets the corners of a trigger or an encounter, given in the world.
// They move with the object from then on.
func (o Object) SetOutline(corners []geom.Vec3) {
	list := make(gff.List, len(corners))
	for i, corner := range corners {
		list[i] = o.Kind.form().innerOf("Geometry").new(res.K1)
		setVec(list[i], corner.Sub(o.Pose().Position), o.cornerLabels()...)
	}
	o.Set("Geometry", list)
}

// Spawns returns where an encounter's creatures appear, in the world.
func (o Object) Spawns() []geom.Pose {
	var spawns []geom.Pose
	for _, point := range o.List("SpawnPointList") {
		spawns = append(spawns, geom.Pose{Position: getVec(point, "X", "Y", "Z"), Facing: facingOf(point.Float("Orientation"))})
	}
	return spawns
}

// SetSpawns sets where an encounter's creatures appear.
func (o Object) SetSpawns(spawns []geom.Pose) {
	list := make(gff.List, len(spawns))
	for i, spawn := range spawns {
		list[i] = o.Kind.form().innerOf("SpawnPointList").newEntry(i)
		setVec(list[i], spawn.Position, "X", "Y", "Z")
		list[i].Set("Orientation", gff.Float(bearingOf(spawn.Facing)))
	}
	o.Set("SpawnPointList", list)
}

// MessageSize returns how many bytes the object takes in the message by which the
// game hands an area to its renderer. blueprint is nil for one that is not at hand.
func (o Object) MessageSize(blueprint *gff.Struct) int {
	const soundBytes, staticBytes, noteBytes = 59, 32, 22
	switch note, shown := o.MapNote(); {
	case o.Kind == Sound:
		return soundBytes + res.MaxNameLength*len(blueprint.List("Sounds"))
	case o.Kind == Placeable && blueprint.Byte("Static") != 0:
		return staticBytes
	case o.Kind == Waypoint && shown:
		longest := 0
		for _, language := range note.Substrings {
			longest = max(longest, len(language.Text))
		}
		return noteBytes + longest
	}
	return 0
}

package object

import (
	"maps"
	"math"
	"path"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// ToGIT returns the GIT entry of an object in the world, of a kind that a GIT
// lists. blueprint is the ResRef that the entry names.
func ToGIT(o Object, game res.Game, locale tlk.Locale, blueprint string) (gamefile.Object, diag.List) {
	entry := gamefile.NewObject(game, o.Kind, blueprint, o.Pose)
	fields := gamefile.Fields{}
	switch o.Kind {
	case gamefile.Door:
		fields["Tag"] = o.Tag
	case gamefile.Waypoint:
		fields["Tag"], fields["LocalizedName"] = o.Tag, o.Name
		if o.Note != "" {
			fields["MapNote"], fields["HasMapNote"], fields["MapNoteEnabled"] = o.Note, true, true
		}
	case gamefile.Trigger:
		entry.SetOutline(o.Corners())
		if o.Exit != nil && o.Tag != "" {
			fields["Tag"] = o.Tag
		}
	case gamefile.Encounter:
		entry.SetOutline(o.Corners())
		spawns := make([]geom.Pose, len(o.Spawns))
		for i, spawn := range o.Spawns {
			spawns[i] = spawn.Pose
		}
		entry.SetSpawns(spawns)
	case gamefile.Camera:
		fields["CameraID"], fields["Height"] = o.Number, o.Height
		fields["Pitch"], fields["FieldOfView"] = o.Lens()
	}
	if o.Has("exit") {
		entry.SetLink(gamefile.Link{})
		fields["LinkedToModule"], fields["LinkedTo"], fields["TransitionDestin"] = o.Exit.Module, o.Exit.Waypoint, o.Exit.Label
	}
	for label, value := range o.Fields {
		if o.Kind.InEntry(label) {
			fields[label] = value
		}
	}
	maps.Copy(fields, o.GITFields)
	return entry, entry.Apply(locale, o.String(), fields)
}

// BlueprintFields returns those of the object's Fields that belong in its blueprint.
func (o Object) BlueprintFields() gamefile.Fields {
	fields := maps.Clone(o.Fields)
	maps.DeleteFunc(fields, func(label string, _ any) bool { return o.Kind.InEntry(label) })
	return fields
}

// FromGIT returns the object, in the world, that [ToGIT] makes this entry of
// again: with the same fields of the same types, and in the same place. What has
// no setting of its own goes into its fields. Its Template is the entry's plain
// ResRef. The entry's place must be within [geom.Reach].
func FromGIT(entry gamefile.Object, game res.Game) Object {
	template, _ := entry.Template()
	o := Object{Kind: entry.Kind, Template: template.Name, Pose: rounded(entry.Pose()), Exact: true}
	if !o.Kind.HasFacing() {
		o.Facing = 0
	}
	for _, corner := range entry.Outline() {
		step := geom.RoundVec(corner.Sub(o.Position), 5)
		o.Outline = append(o.Outline, step[:])
	}
	for _, spawn := range entry.Spawns() {
		o.Spawns = append(o.Spawns, Spawn{Pose: rounded(spawn)})
	}
	// A trigger's tag as a setting would give it a blueprint of its own.
	if o.Kind == gamefile.Door || o.Kind == gamefile.Waypoint {
		o.Tag = tlk.English.Decode([]byte(entry.Tag()))
	}
	if note, shown := entry.MapNote(); shown && o.Kind == gamefile.Waypoint {
		o.Note = plainText(note)
	}
	if link, ok := entry.Link(); ok {
		o.Exit = &Exit{Module: link.Module, Waypoint: tlk.English.Decode([]byte(link.Tag)), Label: plainText(link.Label)}
	}
	if o.Kind == gamefile.Camera {
		o.Number, o.Pitch = entry.Int("CameraID"), new(decimal(entry.Float("Pitch")))
		o.Height, o.FieldOfView = decimal(entry.Float("Height")), decimal(entry.Float("FieldOfView"))
	}

	made, _ := ToGIT(o, game, tlk.Locale{}, o.Template)
	rest := entry.Diff(made)
	maps.DeleteFunc(rest, func(label string, value any) bool { return isRounding(entry, label, value) })
	switch {
	case len(rest) == 0:
	case o.Kind.ReadsBlueprint():
		o.GITFields = rest
	default:
		o.Fields = rest
	}
	return o
}

func rounded(pose geom.Pose) geom.Pose {
	return geom.Pose{Position: geom.RoundVec(pose.Position, 5), Facing: geom.Wrap(decimal(pose.Facing))}
}

// decimal rounds a float32 for a map, which can hold only real numbers.
func decimal(x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0
	}
	return geom.Round(x, 4)
}

// plainText returns the one text that would be stored as value is, or "".
func plainText(value gff.LocString) string {
	text := gamefile.Texts(tlk.Locale{}, value)[0]
	if again, _ := gamefile.LocalizeText(tlk.Locale{}, "", text); !gff.Equal(again, value) {
		return ""
	}
	return text
}

// poseLabels are the fields that follow from an object's pose, corners and spawn points.
var poseLabels = []string{
	"X", "Y", "Z", "XPosition", "YPosition", "ZPosition", "PointX", "PointY", "PointZ", "Position",
	"Bearing", "Orientation", "XOrientation", "YOrientation",
}

// isRounding reports whether a difference between an entry and the one made from
// its object is only the last digits of a place. Kept, it would pin the object.
func isRounding(entry gamefile.Object, label string, value any) bool {
	if _, typed := value.(map[string]any); typed || value == nil || !slices.Contains(poseLabels, path.Base(label)) {
		return false
	}
	switch label {
	case "XOrientation", "YOrientation":
		return entry.Kind.HasFacing()
	case "Orientation": // a camera that leans cannot be said by a facing
		turn, _ := gff.Get[gff.Orientation](entry.Struct, label)
		return math.Hypot(float64(turn[1]), float64(turn[2])) < 1e-5
	}
	return true
}

package modfile

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/pair"
	"github.com/kotorkit/kotorkit/res"
)

// DoorKey is the key of the door in a doorway, by the id of its room.
func DoorKey(room, hook int) string { return fmt.Sprintf("door %d:%d", room, hook) }

// ObjectKey is the key of the map's object with this id.
func ObjectKey(id int) string { return fmt.Sprint("object ", id) }

// A list is one whose entries are edited one by one: a GIT's objects of one
// kind, or an ARE's rooms.
type list struct {
	document res.Type
	label    string
	kind     gamefile.Kind // empty for rooms
}

var roomList = list{document: res.ARE, label: "Rooms"}

func lists() []list {
	all := []list{roomList}
	for _, kind := range gamefile.ListedKinds() {
		all = append(all, list{res.GIT, kind.List(), kind})
	}
	return all
}

func listOf(document res.Type, label string) (list, bool) {
	for _, l := range lists() {
		if l.document == document && l.label == label {
			return l, true
		}
	}
	return list{}, false
}

// prefix starts the key of each edit to the list.
func (l list) prefix() string { return l.document.String() + "/" + l.label + "/" }

func (l list) in(d Documents) gff.List { return d[l.document].Root.List(l.label) }

func (l list) describe(entry *gff.Struct) string {
	if l == roomList {
		return "room " + res.Fold(entry.Text("RoomName"))
	}
	return gamefile.Object{Kind: l.kind, Struct: entry}.String()
}

// name is what a person knows an entry by.
func (l list) name(entry *gff.Struct) string {
	if l == roomList {
		return res.Fold(entry.Text("RoomName"))
	}
	o := gamefile.Object{Kind: l.kind, Struct: entry}
	template, _ := o.Template()
	return fmt.Sprint(template.Name, " ", res.Fold(o.Tag()), " ", entry.Int("CameraID"))
}

func (l list) place(entry *gff.Struct) geom.Vec3 {
	return geom.RoundVec(gamefile.Object{Kind: l.kind, Struct: entry}.Pose().Position, 2)
}

func (l list) nameAndPlace(entry *gff.Struct) string {
	return fmt.Sprint(l.name(entry), l.place(entry))
}

// match pairs the entries of two versions of the list. An object may have been
// renamed or moved, but not both.
func (l list) match(before, after gff.List) *pair.Pairs {
	pairs := pair.New(len(before), len(after))
	pair.By(pairs, before, after, l.nameAndPlace)
	if l != roomList {
		pair.By(pairs, before, after, l.place)
		pair.By(pairs, before, after, l.name)
	}
	return pairs
}

// keys returns the key of each entry: the given one, or else one made of its name.
func (l list) keys(entries gff.List, area string, given map[*gff.Struct]string) []string {
	keys, counts := make([]string, len(entries)), map[string]int{}
	for i, entry := range entries {
		switch name := l.name(entry); {
		case l == roomList:
			keys[i] = roomKey(area, name)
		case given[entry] != "":
			keys[i] = given[entry]
		default:
			counts[name]++
			keys[i] = fmt.Sprint(url.PathEscape(name), " ", counts[name])
		}
	}
	return keys
}

// roomKey leaves out the area's name, which changes with the map's id.
func roomKey(area, room string) string {
	return url.PathEscape(strings.TrimPrefix(res.Fold(room), area+"_"))
}

// changedFields returns the fields that after has otherwise than before. What
// tools do on merely saving a file is no change: they reorder fields, drop
// some, add blank ones, and round floats anew.
func changedFields(before, after *gff.Struct) (changed []gff.Field) {
	for _, field := range after.Fields {
		if was := before.Value(field.Label); !alikeField(field.Label, was, field.Value) && (was != nil || !isBlank(field.Value)) {
			changed = append(changed, field)
		}
	}
	return changed
}

func alikeField(label string, a, b gff.Value) bool {
	x, ok := a.(gff.Float)
	if y, both := b.(gff.Float); ok && both && label == "Bearing" && math.Abs(math.Remainder(float64(x-y), 2*math.Pi)) < 1e-4 {
		return true
	}
	return alike(a, b)
}

// isBlank reports whether the engine would assume value if the field were absent.
func isBlank(value gff.Value) bool {
	blanks := []gff.Value{gff.Byte(0), gff.Word(0), gff.Dword(0), gff.Int(0), gff.Float(0), gff.String(""), gff.ResRef(""), gff.LocString{StrRef: gff.NoStrRef}, gff.List{}}
	return slices.ContainsFunc(blanks, func(blank gff.Value) bool { return alike(blank, value) })
}

// alike reports whether b is a, but for what saving does to it.
func alike(a, b gff.Value) bool {
	switch a := a.(type) {
	case gff.Float:
		b, ok := b.(gff.Float)
		return ok && (gff.Equal(a, b) || math.Abs(float64(a-b)) <= 1e-4+1e-6*math.Abs(float64(a)))
	case gff.Vector:
		b, ok := b.(gff.Vector)
		return ok && slices.EqualFunc(a[:], b[:], alikeFloats)
	case gff.Orientation:
		b, ok := b.(gff.Orientation)
		return ok && slices.EqualFunc(a[:], b[:], alikeFloats)
	case gff.ResRef:
		b, ok := b.(gff.ResRef)
		return ok && res.Fold(string(a)) == res.Fold(string(b))
	case gff.LocString:
		b, ok := b.(gff.LocString)
		// Languages that a tool does not know are lost on saving.
		return ok && a.StrRef == b.StrRef && (len(a.Substrings) == 0) == (len(b.Substrings) == 0) &&
			!slices.ContainsFunc(b.Substrings, func(s gff.Substring) bool { return !slices.Contains(a.Substrings, s) })
	case gff.List:
		b, ok := b.(gff.List)
		return ok && slices.EqualFunc(a, b, func(a, b *gff.Struct) bool { return alike(a, b) })
	case *gff.Struct:
		b, ok := b.(*gff.Struct)
		return ok && len(changedFields(a, b)) == 0
	}
	return gff.Equal(a, b)
}

func alikeFloats(a, b float32) bool { return alike(gff.Float(a), gff.Float(b)) }

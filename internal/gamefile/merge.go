package gamefile

import (
	"fmt"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// An Edit is a change by another tool that [Merge] carried over.
type Edit struct {
	// What names the field or the entry: "CameraStyle", "creature c_rancor".
	What string
	// Object is the GIT entry that was added or changed, as the result has it.
	// Its struct is nil for other edits.
	Object Object
	// Overrides says that the new file has changed or dropped the same thing,
	// and lost to the edit.
	Overrides bool
}

// Merge carries a person's edits over to a rebuilt IFO, ARE or GIT. built is the
// file as it was generated last time, edited is that file as it is now, and
// rebuilt is the one just generated, which is the next merge's built.
//
// Every field and entry that was added or changed is kept, and an entry that
// was deleted stays so. What other tools do on merely saving a file is no edit:
// they reorder fields and entries, drop fields, and round floats anew.
func Merge(built, edited, rebuilt *gff.File) (*gff.File, []Edit) {
	merged := rebuilt.Clone()
	return merged, mergeStruct(built.Root, edited.Clone().Root, merged.Root, "")
}

// mergeStruct changes into, which it may give parts of edited.
func mergeStruct(built, edited, into *gff.Struct, path string) (edits []Edit) {
	for _, field := range edited.Fields {
		was, fresh := built.Value(field.Label), into.Value(field.Label)
		list, isList := field.Value.(gff.List)
		s, isStruct := field.Value.(*gff.Struct)
		keyed, isKeyed := keyedList(field.Label)
		switch {
		case isList && isKeyed && path == "":
			merged, more := keyed.merge(built.List(field.Label), list, into.List(field.Label))
			into.Set(field.Label, merged)
			edits = append(edits, more...)
		case isStruct && into.Struct(field.Label) != nil:
			edits = append(edits, mergeStruct(built.Struct(field.Label), s, into.Struct(field.Label), path+field.Label+"/")...)
		case alike(was, field.Value) || alike(fresh, field.Value):
		case was == nil && isBlank(field.Value):
			if fresh == nil {
				into.Set(field.Label, field.Value)
			}
		default:
			into.Set(field.Label, field.Value)
			edits = append(edits, Edit{What: path + field.Label, Overrides: !alike(was, fresh)})
		}
	}
	return edits
}

// isBlank reports whether the engine would assume value if the field were absent.
func isBlank(value gff.Value) bool {
	blanks := []gff.Value{gff.Byte(0), gff.Word(0), gff.Dword(0), gff.Int(0), gff.Float(0), gff.String(""), noName, noText, noList}
	return slices.ContainsFunc(blanks, func(blank gff.Value) bool { return alike(blank, value) })
}

// alike reports whether two values are equal but for what saving does to them.
func alike(a, b gff.Value) bool {
	switch a := a.(type) {
	case gff.Float:
		b, ok := b.(gff.Float)
		return ok && (a == b || math.Abs(float64(a-b)) <= 1e-4+1e-6*math.Abs(float64(a)))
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
		return ok && slices.EqualFunc(a, b, isUnedited)
	case *gff.Struct:
		b, ok := b.(*gff.Struct)
		return ok && isUnedited(a, b)
	}
	return gff.Equal(a, b)
}

func isUnedited(built, edited *gff.Struct) bool {
	return !slices.ContainsFunc(edited.Fields, func(field gff.Field) bool {
		was := built.Value(field.Label)
		return !alike(was, field.Value) && (was != nil || !isBlank(field.Value))
	})
}

// A keyed list has entries that can be told apart: a GIT's objects of one kind,
// or an ARE's rooms.
type keyed struct {
	kind    Kind
	isRooms bool
}

func keyedList(label string) (keyed, bool) {
	for _, kind := range ListedKinds() {
		if kind.List() == label {
			return keyed{kind: kind}, true
		}
	}
	return keyed{isRooms: true}, label == "Rooms"
}

// An identity is what an entry is known by.
type identity struct {
	name  string
	place geom.Vec3
}

func (k keyed) identity(entry *gff.Struct) identity {
	if k.isRooms {
		return identity{name: "room " + res.Fold(entry.Text("RoomName"))}
	}
	o := Object{k.kind, entry}
	template, _ := o.Template()
	return identity{fmt.Sprint(template.Name, " ", res.Fold(o.Tag()), " ", entry.Int("CameraID")), geom.RoundVec(o.Pose().Position, 2)}
}

// pair returns for each entry of from its counterpart in to, or -1. An entry
// may have been renamed or moved, but not both.
func (k keyed) pair(from, to gff.List) []int {
	pairs, taken := slices.Repeat([]int{-1}, len(from)), make([]bool, len(to))
	match := func(key func(identity) identity) {
		free := map[identity][]int{}
		for j, entry := range to {
			if !taken[j] {
				id := key(k.identity(entry))
				free[id] = append(free[id], j)
			}
		}
		for i, entry := range from {
			if pairs[i] >= 0 {
				continue
			}
			if id := key(k.identity(entry)); len(free[id]) > 0 {
				pairs[i], free[id] = free[id][0], free[id][1:]
				taken[pairs[i]] = true
			}
		}
	}
	match(func(id identity) identity { return id })
	if !k.isRooms {
		match(func(id identity) identity { return identity{place: id.place} })
		match(func(id identity) identity { return identity{name: id.name} })
	}
	return pairs
}

func (k keyed) edit(entry *gff.Struct, overrides bool) Edit {
	if k.isRooms {
		return Edit{What: k.identity(entry).name, Overrides: overrides}
	}
	return Edit{Object{k.kind, entry}.String(), Object{k.kind, entry}, overrides}
}

func (k keyed) merge(built, edited, rebuilt gff.List) (merged gff.List, edits []Edit) {
	inEdited, inRebuilt := k.pair(built, edited), k.pair(built, rebuilt)
	merged, added := slices.Clone(rebuilt), slices.Clone(edited)
	for i, was := range built {
		e, r := inEdited[i], inRebuilt[i]
		switch {
		case e < 0:
			// An entry that has moved since may be another of the same name.
			if r >= 0 && !k.isRooms && k.identity(was).place == k.identity(rebuilt[r]).place {
				merged[r] = nil
				edits = append(edits, Edit{What: "the removal of " + k.edit(was, false).What})
			}
			continue
		case r >= 0:
			if inner := mergeStruct(was, edited[e], merged[r], "/"); len(inner) > 0 {
				edits = append(edits, k.edit(merged[r], slices.ContainsFunc(inner, func(e Edit) bool { return e.Overrides })))
			}
		case !k.isRooms && !isUnedited(was, edited[e]):
			merged, edits = append(merged, edited[e]), append(edits, k.edit(edited[e], true))
		}
		added[e] = nil
	}
	for _, entry := range added {
		if entry != nil {
			merged, edits = append(merged, entry), append(edits, k.edit(entry, false))
		}
	}
	return slices.DeleteFunc(merged, func(entry *gff.Struct) bool { return entry == nil }), edits
}

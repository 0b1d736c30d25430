package export

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
)

// A fieldEdit sets a field of the struct at a path, or without a label appends a
// struct to the list there.
type fieldEdit struct {
	path string
	gff.Field
}

func (e fieldEdit) appends() bool { return e.Label == "" }

// A differ finds the edits by which an installer turns one GFF into another. Those
// name a list's entries by index, which holds for any copy that other installers
// have patched, since they can only append.
type differ struct {
	edits []fieldEdit
	// inexact tells of what the edits do otherwise.
	inexact []string
}

func below(path, name string) string {
	if path == "" {
		return name
	}
	return path + `\` + name
}

func (d *differ) add(path, label string, value gff.Value) {
	if value = d.plain(below(path, label), value); value != nil && iniText(label, "") == label {
		d.edits = append(d.edits, fieldEdit{path, gff.Field{Label: label, Value: value}})
	}
}

func (d *differ) structs(path string, before, after *gff.Struct) {
	for _, field := range after.Fields {
		was := before.Value(field.Label)
		inner, isStruct := field.Value.(*gff.Struct)
		list, isList := field.Value.(gff.List)
		switch kind := slices.IndexFunc(gamefile.ListedKinds(), func(k gamefile.Kind) bool { return path == "" && k.List() == field.Label }); {
		case was != nil && gff.Equal(was, field.Value):
		case isStruct && before.Struct(field.Label) != nil:
			d.structs(below(path, field.Label), before.Struct(field.Label), inner)
		case isList && was != nil && kind >= 0:
			d.objects(gamefile.ListedKinds()[kind], before.List(field.Label), list)
		case isList && was != nil && len(list) >= len(before.List(field.Label)):
			d.entries(below(path, field.Label), before.List(field.Label), list)
		default:
			d.add(path, field.Label, field.Value)
		}
	}
	// The installers remove nothing, but the engine takes a blank field for an absent one.
	for _, field := range before.Fields {
		if after.Value(field.Label) == nil {
			d.blank(path, field)
		}
	}
}

func (d *differ) blank(path string, field gff.Field) {
	switch field.Value.(type) {
	case gff.Byte:
		d.add(path, field.Label, gff.Byte(0))
	case gff.String:
		d.add(path, field.Label, gff.String(""))
	case gff.ResRef:
		d.add(path, field.Label, gff.ResRef(""))
	}
}

func (d *differ) entries(path string, before, after gff.List) {
	for i, entry := range after {
		if i < len(before) {
			d.structs(below(path, strconv.Itoa(i)), before[i], entry)
		} else {
			d.add(path, "", entry)
		}
	}
}

func (d *differ) objects(kind gamefile.Kind, before, after gff.List) {
	was := kind.Objects(before)
	pairs := gamefile.Match(was, kind.Objects(after))
	for i, to := range pairs.To {
		path := below(kind.List(), strconv.Itoa(i))
		// An entry that is new takes the place of one that has gone.
		if free := slices.Index(pairs.Taken, false); to < 0 && free >= 0 {
			to, pairs.Taken[free] = free, true
		}
		if to >= 0 {
			d.structs(path, before[i], after[to])
			continue
		}
		// The engine leaves out an object whose blueprint it cannot find. A waypoint
		// needs none, but nothing asks for one without a tag and a map note.
		if kind == gamefile.Camera {
			d.inexact = append(d.inexact, fmt.Sprintf("the %s stays, since an installer can remove nothing", was[i]))
		}
		for _, field := range before[i].Fields {
			if slices.Contains([]string{kind.TemplateLabel(), "Tag", "HasMapNote"}, field.Label) {
				d.blank(path, field)
			}
		}
	}
	for i, isTaken := range pairs.Taken {
		if !isTaken {
			d.add(kind.List(), "", after[i])
		}
	}
}

// plain returns a value as an ini can hold it, or nil if it cannot.
func (d *differ) plain(path string, value gff.Value) gff.Value {
	text := func(s string) string {
		plain := iniText(tlk.English.Decode([]byte(s)), "")
		if plain != s {
			d.inexact = append(d.inexact, fmt.Sprintf("the text of %s becomes %q", path, plain))
		}
		return plain
	}
	switch value := value.(type) {
	case gff.String:
		return gff.String(text(string(value)))
	case gff.ResRef:
		return gff.ResRef(text(string(value)))
	case gff.LocString:
		value.Substrings = slices.Clone(value.Substrings)
		for i := range value.Substrings {
			value.Substrings[i].Text = text(value.Substrings[i].Text)
		}
		return value
	case gff.List:
		list := gff.List{}
		for _, entry := range value {
			list = append(list, d.plain(path, entry).(*gff.Struct))
		}
		return list
	case *gff.Struct:
		s := &gff.Struct{ID: value.ID}
		for _, field := range value.Fields {
			if inner := d.plain(below(path, field.Label), field.Value); inner != nil && iniText(field.Label, "") == field.Label {
				s.Set(field.Label, inner)
			}
		}
		return s
	}
	if fieldType(value) == "" {
		d.inexact = append(d.inexact, fmt.Sprintf("%s is left out, since the installer has no %s", cmp.Or(path, "a field"), gff.TypeName(value)))
		return nil
	}
	return value
}

package gamefile

import (
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// A form lists the fields that the engine reads from one kind of struct. Each
// value gives the field's type, and what a new struct starts with.
type form struct {
	id       uint32
	numbered bool // the id of a list's entry is its index
	fields   []gff.Field
	k2       []gff.Field // the sequel's additions
	rare     []gff.Field // left out of a new struct
	inner    []innerForm
}

// An innerForm is the form of a struct field, or of the entries of a list.
type innerForm struct {
	label string
	*form
}

// each returns a field of one value for each label.
func each(value gff.Value, labels ...string) []gff.Field {
	fields := make([]gff.Field, len(labels))
	for i, label := range labels {
		fields[i] = gff.Field{Label: label, Value: value}
	}
	return fields
}

var (
	noName = gff.ResRef("")
	noText = gff.LocString{StrRef: gff.NoStrRef}
	noList = gff.List(nil)
)

func (f *form) innerOf(label string) *form {
	if f == nil {
		return nil
	}
	for _, inner := range f.inner {
		if inner.label == label {
			return inner.form
		}
	}
	return nil
}

// new returns a struct with all the fields that the game expects. A nil form has none.
func (f *form) new(game res.Game) *gff.Struct {
	if f == nil {
		return new(gff.Struct)
	}
	s := &gff.Struct{ID: f.id, Fields: slices.Clone(f.fields)}
	if game == res.K2 {
		s.Fields = append(s.Fields, f.k2...)
	}
	for i, field := range s.Fields {
		if _, isStruct := field.Value.(*gff.Struct); isStruct {
			s.Fields[i].Value = f.innerOf(field.Label).new(game)
		}
	}
	return s
}

// newEntry returns entry i of a list.
func (f *form) newEntry(i int) *gff.Struct {
	s := f.new(res.K1)
	if f != nil && f.numbered {
		s.ID = uint32(i)
	}
	return s
}

func newFile(fileType string, game res.Game) *gff.File {
	return gff.New(fileType, forms()[fileType].new(game).Fields...)
}

// want returns a value of the type that the engine reads under label, or nil.
func (f *form) want(label string) gff.Value {
	if f == nil {
		return nil
	}
	for _, fields := range [...][]gff.Field{f.fields, f.k2, f.rare} {
		if value := (&gff.Struct{Fields: fields}).Value(label); value != nil {
			return value
		}
	}
	return nil
}

// like is want, but falls back on the field that s has.
func (f *form) like(s *gff.Struct, label string) gff.Value {
	if value := f.want(label); value != nil {
		return value
	}
	return s.Value(label)
}

// labels returns those of the form and of s.
func (f *form) labels(s *gff.Struct) []string {
	var labels []string
	for _, field := range slices.Concat(s.Fields, f.new(res.K2).Fields) {
		labels = append(labels, field.Label)
	}
	return labels
}

// A Mistype is a field that the engine ignores, since it has the wrong type.
type Mistype struct {
	Path     string // such as "Door List/3/Bearing"
	Label    string
	Is, Want string // as [gff.TypeName] has them

	in   *gff.Struct
	want gff.Value
}

// Mistypes returns the fields of an IFO, ARE, GIT, PTH or blueprint
// that have another type than the engine reads. Unknown fields are no fault.
func Mistypes(file *gff.File) []Mistype {
	return forms()[file.Type].mistypes(file.Root)
}

func (f *form) mistypes(s *gff.Struct) (found []Mistype) {
	if f == nil {
		return nil
	}
	add := func(inner []Mistype, path ...any) {
		for _, m := range inner {
			m.Path = fmt.Sprint(path...) + m.Path
			found = append(found, m)
		}
	}
	for _, field := range s.Fields {
		want := f.want(field.Label)
		if want == nil {
			continue
		}
		if is, wanted := gff.TypeName(field.Value), gff.TypeName(want); is != wanted {
			found = append(found, Mistype{field.Label, field.Label, is, wanted, s, want})
			continue
		}
		switch value := field.Value.(type) {
		case *gff.Struct:
			add(f.innerOf(field.Label).mistypes(value), field.Label, "/")
		case gff.List:
			for i, entry := range value {
				if inner := f.innerOf(field.Label).mistypes(entry); inner != nil {
					add(inner, field.Label, "/", i, "/")
				}
			}
		}
	}
	return found
}

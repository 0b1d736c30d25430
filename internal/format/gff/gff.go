// Package gff reads and writes GFF V3.2, the tree of labelled fields in which
// the game keeps modules, areas, blueprints and dialogue.
//
// The tree is lossless: field order, struct ids, repeated labels and the bytes
// of every string survive a round trip.
package gff

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/res"
)

// Limits, each far above what the game holds.
const (
	MaxSize  = res.MaxGFFSize // bytes in a file
	MaxDepth = 64             // structs within structs
)

// RootID is the id of a file's top struct.
const RootID = math.MaxUint32

const (
	version    = "V3.2"
	headerSize = 56
	recordSize = 12 // of a struct and of a field
	labelSize  = 16
)

// A File is one GFF resource.
type File struct {
	Type string // such as "ARE", without the blank that pads it
	Root *Struct
}

// New returns a file of this type that holds the fields.
func New(fileType string, fields ...Field) *File {
	return &File{fileType, &Struct{RootID, fields}}
}

// Clone returns a copy that shares nothing changeable with f.
func (f *File) Clone() *File { return &File{f.Type, f.Root.Clone()} }

// Equal reports whether the files have one type and equal trees.
func (f *File) Equal(other *File) bool { return f.Type == other.Type && Equal(f.Root, other.Root) }

// A Struct is a row of fields. A nil Struct can be read, and has none.
type Struct struct {
	ID     uint32
	Fields []Field
}

// A Field is a value with a label. Labels are case-sensitive, and only their
// first 16 bytes count.
type Field struct {
	Label string
	Value Value
}

func cut(label string) string { return label[:min(len(label), labelSize)] }

func (s *Struct) index(label string) int {
	if s == nil {
		return -1
	}
	label = cut(label)
	for i := range s.Fields {
		if cut(s.Fields[i].Label) == label {
			return i
		}
	}
	return -1
}

// Value returns the value of the first field with this label, or nil.
func (s *Struct) Value(label string) Value {
	if i := s.index(label); i >= 0 {
		return s.Fields[i].Value
	}
	return nil
}

// Get returns the value with this label. As in the engine, a field of another
// type counts as missing.
func Get[T Value](s *Struct, label string) (T, bool) {
	value, ok := s.Value(label).(T)
	return value, ok
}

func orZero[T Value](s *Struct, label string) T {
	value, _ := Get[T](s, label)
	return value
}

// Byte returns the [Byte] with this label, or 0.
func (s *Struct) Byte(label string) int { return int(orZero[Byte](s, label)) }

// Dword returns the [Dword] with this label, or 0.
func (s *Struct) Dword(label string) uint32 { return uint32(orZero[Dword](s, label)) }

// Int returns the [Int] with this label, or 0.
func (s *Struct) Int(label string) int { return int(orZero[Int](s, label)) }

// Float returns the [Float] with this label, or 0.
func (s *Struct) Float(label string) float64 { return float64(orZero[Float](s, label)) }

// Text returns the [String] with this label, or "".
func (s *Struct) Text(label string) string { return string(orZero[String](s, label)) }

// ResRef returns the [ResRef] with this label as it is stored, or "".
func (s *Struct) ResRef(label string) string { return string(orZero[ResRef](s, label)) }

// LocString returns the [LocString] with this label, or one without any text.
func (s *Struct) LocString(label string) LocString {
	if value, ok := Get[LocString](s, label); ok {
		return value
	}
	return LocString{StrRef: NoStrRef}
}

// Struct returns the struct with this label, or nil.
func (s *Struct) Struct(label string) *Struct { return orZero[*Struct](s, label) }

// List returns the [List] with this label, or nil.
func (s *Struct) List(label string) List { return orZero[List](s, label) }

// Set gives the field with this label a value, of whatever type it had. A new
// field goes last.
func (s *Struct) Set(label string, value Value) {
	if i := s.index(label); i >= 0 {
		s.Fields[i].Value = value
		return
	}
	s.Fields = append(s.Fields, Field{cut(label), value})
}

// Append adds entries to the list with this label, and makes it if need be.
func (s *Struct) Append(label string, entries ...*Struct) {
	s.Set(label, append(s.List(label), entries...))
}

// Delete removes the fields with this label.
func (s *Struct) Delete(label string) {
	s.Fields = slices.DeleteFunc(s.Fields, func(f Field) bool { return cut(f.Label) == cut(label) })
}

// Clone returns a copy that shares nothing changeable with s.
func (s *Struct) Clone() *Struct {
	if s == nil {
		return nil
	}
	clone := &Struct{s.ID, make([]Field, len(s.Fields))}
	for i, field := range s.Fields {
		clone.Fields[i] = Field{field.Label, Clone(field.Value)}
	}
	return clone
}

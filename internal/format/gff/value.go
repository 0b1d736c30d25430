package gff

import (
	"math"
	"slices"
)

// A Value is the content of a field: one of the types below, or a *[Struct].
type Value interface {
	kind() kind
}

// The plain types of field. Text is raw bytes in one of the game's code pages,
// never UTF-8.
type (
	// Byte is an unsigned 8-bit number, often a flag.
	Byte uint8
	// Char is a signed 8-bit number.
	Char int8
	// Word is an unsigned 16-bit number.
	Word uint16
	// Short is a signed 16-bit number.
	Short int16
	// Dword is an unsigned 32-bit number.
	Dword uint32
	// Int is a signed 32-bit number.
	Int int32
	// Dword64 is an unsigned 64-bit number.
	Dword64 uint64
	// Int64 is a signed 64-bit number.
	Int64 int64
	// Float is a 32-bit float.
	Float float32
	// Double is a 64-bit float.
	Double float64
	// String is text that is the same in all languages.
	String string
	// ResRef names a resource. A file holds at most 255 bytes of it.
	ResRef string
	// Void is bytes of any kind.
	Void string
	// List is a row of structs.
	List []*Struct
	// Orientation is a quaternion: w, x, y, z.
	Orientation [4]float32
	// Vector is a point or a direction.
	Vector [3]float32
)

// NoStrRef is the StrRef of a [LocString] that names no line of dialog.tlk.
const NoStrRef = -1

// A LocString is text for the player. The engine shows the substring for the
// game's language, or else line StrRef of dialog.tlk.
type LocString struct {
	StrRef     int32
	Substrings []Substring
}

// A Substring is the text of a [LocString] in one language.
type Substring struct {
	ID   uint32 // language * 2, plus 1 for the female form
	Text string // in the language's code page
}

// A kind is the number by which a file tells the types apart.
type kind uint32

const (
	kindByte kind = iota
	kindChar
	kindWord
	kindShort
	kindDword
	kindInt
	kindDword64
	kindInt64
	kindFloat
	kindDouble
	kindString
	kindResRef
	kindLocString
	kindVoid
	kindStruct
	kindList
	kindOrientation
	kindVector
)

var kindNames = [...]string{
	"byte", "char", "word", "short", "dword", "int", "dword64", "int64", "float", "double",
	"string", "resref", "locstring", "void", "struct", "list", "orientation", "vector",
}

func (Byte) kind() kind        { return kindByte }
func (Char) kind() kind        { return kindChar }
func (Word) kind() kind        { return kindWord }
func (Short) kind() kind       { return kindShort }
func (Dword) kind() kind       { return kindDword }
func (Int) kind() kind         { return kindInt }
func (Dword64) kind() kind     { return kindDword64 }
func (Int64) kind() kind       { return kindInt64 }
func (Float) kind() kind       { return kindFloat }
func (Double) kind() kind      { return kindDouble }
func (String) kind() kind      { return kindString }
func (ResRef) kind() kind      { return kindResRef }
func (LocString) kind() kind   { return kindLocString }
func (Void) kind() kind        { return kindVoid }
func (*Struct) kind() kind     { return kindStruct }
func (List) kind() kind        { return kindList }
func (Orientation) kind() kind { return kindOrientation }
func (Vector) kind() kind      { return kindVector }

// TypeName returns what GFF editors call the type of value, such as "dword".
func TypeName(value Value) string { return kindNames[value.kind()] }

// Clone returns a copy that shares nothing changeable with value.
func Clone(value Value) Value {
	switch value := value.(type) {
	case *Struct:
		return value.Clone()
	case List:
		clone := make(List, len(value))
		for i, entry := range value {
			clone[i] = entry.Clone()
		}
		return clone
	case LocString:
		return LocString{value.StrRef, slices.Clone(value.Substrings)}
	}
	return value
}

// Equal reports whether two values, which may be nil, would be stored alike:
// floats compare by their bits, and the order of fields counts.
func Equal(a, b Value) bool {
	if a == nil || b == nil || a.kind() != b.kind() {
		return a == nil && b == nil
	}
	switch a := a.(type) {
	case *Struct:
		return equalStructs(a, b.(*Struct))
	case List:
		return slices.EqualFunc(a, b.(List), equalStructs)
	case LocString:
		b := b.(LocString)
		return a.StrRef == b.StrRef && slices.Equal(a.Substrings, b.Substrings)
	case Float:
		return sameBits(float32(a), float32(b.(Float)))
	case Double:
		return math.Float64bits(float64(a)) == math.Float64bits(float64(b.(Double)))
	case Orientation:
		b := b.(Orientation)
		return slices.EqualFunc(a[:], b[:], sameBits)
	case Vector:
		b := b.(Vector)
		return slices.EqualFunc(a[:], b[:], sameBits)
	}
	return a == b
}

func equalStructs(a, b *Struct) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.ID == b.ID && slices.EqualFunc(a.Fields, b.Fields, func(a, b Field) bool {
		return cut(a.Label) == cut(b.Label) && Equal(a.Value, b.Value)
	})
}

func sameBits(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }

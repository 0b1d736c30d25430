package gamefile

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// ChangedFields returns the fields that after has otherwise than before. What
// tools do on merely saving a file is no change: they reorder fields, drop
// some, add blank ones, and round floats anew.
func ChangedFields(before, after *gff.Struct) (changed []gff.Field) {
	for _, field := range after.Fields {
		if field.Label == "TweakColor" && after.Byte("UseTweakColor") == 0 {
			continue // the Holocron Toolset resets a colour that is not in use
		}
		if was := before.Value(field.Label); !AlikeField(field.Label, was, field.Value) && (was != nil || !isBlank(field.Value)) {
			changed = append(changed, field)
		}
	}
	return changed
}

// AlikeField is [Alike] for the values of a field, which may be an angle.
func AlikeField(label string, a, b gff.Value) bool {
	x, ok := a.(gff.Float)
	if y, both := b.(gff.Float); ok && both && label == "Bearing" && math.Abs(math.Remainder(float64(x-y), 2*math.Pi)) < 1e-4 {
		return true
	}
	return Alike(a, b)
}

// isBlank reports whether the engine would assume value if the field were absent.
func isBlank(value gff.Value) bool {
	blanks := []gff.Value{gff.Byte(0), gff.Word(0), gff.Dword(0), gff.Int(0), gff.Float(0), gff.String(""), gff.ResRef(""), gff.LocString{StrRef: gff.NoStrRef}, gff.List{}}
	return slices.ContainsFunc(blanks, func(blank gff.Value) bool { return Alike(blank, value) })
}

// Alike reports whether b is a, but for what saving does to it.
func Alike(a, b gff.Value) bool {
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
		return ok && slices.EqualFunc(a, b, func(a, b *gff.Struct) bool { return Alike(a, b) })
	case *gff.Struct:
		b, ok := b.(*gff.Struct)
		return ok && len(ChangedFields(a, b)) == 0
	}
	return gff.Equal(a, b)
}

func alikeFloats(a, b float32) bool { return Alike(gff.Float(a), gff.Float(b)) }

package gamefile

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/res"
)

// fieldTypes has a value of each type of field.
var fieldTypes = []gff.Value{
	gff.Byte(0), gff.Char(0), gff.Word(0), gff.Short(0), gff.Dword(0), gff.Int(0), gff.Dword64(0), gff.Int64(0),
	gff.Float(0), gff.Double(0), gff.String(""), noName, noText, gff.Void(""), (*gff.Struct)(nil), noList,
	gff.Orientation{}, gff.Vector{},
}

// strRefKey is the key of a localized string's line of dialog.tlk, as in a map's name.
const strRefKey = "stringref"

// unwrap reads a value that comes with its type, such as {"dword": 5}.
func unwrap(value any) (like gff.Value, inner any, ok bool) {
	if typed, _ := value.(map[string]any); len(typed) == 1 {
		for _, like := range fieldTypes {
			if inner, ok := typed[gff.TypeName(like)]; ok {
				return like, inner, true
			}
		}
	}
	return nil, nil, false
}

func errExpected(what string, found any) error {
	return fmt.Errorf("it needs %s, not %.40q", what, fmt.Sprint(found))
}

// fromJSON returns a value as a field of the same type as like, which is neither a list nor a struct.
func fromJSON(value any, like gff.Value) (gff.Value, error) {
	switch like.(type) {
	case gff.Byte:
		return whole[gff.Byte](value, 0, math.MaxUint8)
	case gff.Char:
		return whole[gff.Char](value, math.MinInt8, math.MaxInt8)
	case gff.Word:
		return whole[gff.Word](value, 0, math.MaxUint16)
	case gff.Short:
		return whole[gff.Short](value, math.MinInt16, math.MaxInt16)
	case gff.Dword:
		return whole[gff.Dword](value, 0, math.MaxUint32)
	case gff.Int:
		return whole[gff.Int](value, math.MinInt32, math.MaxInt32)
	case gff.Dword64:
		n, err := strconv.ParseUint(digits(value), 10, 64)
		return gff.Dword64(n), err
	case gff.Int64:
		n, err := strconv.ParseInt(digits(value), 10, 64)
		return gff.Int64(n), err
	case gff.Float:
		n, err := number(value, 32)
		return gff.Float(n), err
	case gff.Double:
		n, err := number(value, 64)
		return gff.Double(n), err
	case gff.Vector:
		var v gff.Vector
		err := numbers(value, v[:])
		return v, err
	case gff.Orientation:
		var q gff.Orientation
		err := numbers(value, q[:])
		return q, err
	case gff.LocString:
		return locString(value)
	}
	text, ok := value.(string)
	if !ok {
		return nil, errExpected("text in quotes", value)
	}
	if _, isVoid := like.(gff.Void); isVoid {
		raw, err := base64.StdEncoding.DecodeString(text)
		return gff.Void(raw), err
	}
	raw, err := tlk.English.Encode(text)
	if _, isName := like.(gff.ResRef); !isName {
		return gff.String(raw), err
	}
	if _, name := SplitTemplate(string(raw)); len(name) > res.MaxNameLength {
		return nil, errExpected(fmt.Sprintf("a ResRef of up to %d characters", res.MaxNameLength), value)
	}
	return resRef(string(raw)), err
}

// digits spells a number, a flag or a number in quotes.
func digits(value any) string {
	switch value := value.(type) {
	case bool:
		return fmt.Sprint(flag(value))
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

func whole[T gff.Byte | gff.Char | gff.Word | gff.Short | gff.Dword | gff.Int](value any, least, most int64) (T, error) {
	n, err := strconv.ParseInt(digits(value), 10, 64)
	if err != nil || n < least || n > most {
		return 0, errExpected(fmt.Sprintf("a whole number from %d to %d", least, most), digits(value))
	}
	return T(n), nil
}

func number(value any, bits int) (float64, error) {
	n, err := strconv.ParseFloat(digits(value), bits)
	if err != nil {
		return 0, errExpected("a number", value)
	}
	return n, nil
}

func numbers(value any, into []float32) error {
	list, _ := value.([]any)
	if len(list) != len(into) {
		return errExpected(fmt.Sprintf("a list of %d numbers", len(into)), value)
	}
	for i := range list {
		n, err := number(list[i], 32)
		if err != nil {
			return err
		}
		into[i] = float32(n)
	}
	return nil
}

// locString reads a line of dialog.tlk, or texts by language as in {"stringref": -1, "0": "Door"}.
func locString(value any) (gff.LocString, error) {
	parts, ok := value.(map[string]any)
	if !ok {
		parts = map[string]any{strRefKey: value}
	}
	localized := noText
	if line, ok := parts[strRefKey]; ok {
		n, err := whole[gff.Int](line, math.MinInt32, math.MaxInt32)
		if err != nil {
			return noText, errExpected("text in quotes, or a line of dialog.tlk", line)
		}
		localized.StrRef = int32(n)
	}
	valid := true
	for key, part := range parts {
		if key != strRefKey {
			id, badID := strconv.ParseUint(key, 10, 32)
			text, isText := part.(string)
			raw, lacking := tlk.Language(id / 2).Encode(text)
			valid = valid && isText && badID == nil && lacking == nil
			localized.Substrings = append(localized.Substrings, gff.Substring{ID: uint32(id), Text: string(raw)})
		}
	}
	if !valid {
		return noText, errExpected("texts by language number, each in its language's letters", value)
	}
	slices.SortFunc(localized.Substrings, func(a, b gff.Substring) int { return cmp.Compare(a.ID, b.ID) })
	return localized, nil
}

// toJSON is the inverse of [fromJSON].
func toJSON(value gff.Value) any {
	switch value := value.(type) {
	case gff.String:
		return tlk.English.Decode([]byte(value))
	case gff.ResRef:
		return tlk.English.Decode([]byte(value))
	case gff.Void:
		return base64.StdEncoding.EncodeToString([]byte(value))
	case gff.Vector:
		return listOf(value[:])
	case gff.Orientation:
		return listOf(value[:])
	case gff.LocString:
		if len(value.Substrings) == 0 {
			return float64(value.StrRef)
		}
		parts := map[string]any{strRefKey: float64(value.StrRef)}
		for _, s := range value.Substrings {
			parts[fmt.Sprint(s.ID)] = tlk.Language(s.ID / 2).Decode([]byte(s.Text))
		}
		return parts
	case gff.Dword64, gff.Int64: // too many digits for a JSON number
		return fmt.Sprint(value)
	}
	// The shortest decimal that gives the same float32.
	n, _ := strconv.ParseFloat(fmt.Sprint(value), 64)
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return fmt.Sprint(value)
	}
	return n
}

func listOf(values []float32) []any {
	list := make([]any, len(values))
	for i, value := range values {
		list[i] = toJSON(gff.Float(value))
	}
	return list
}

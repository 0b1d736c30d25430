// Package jsonfile reads JSON as people and older tools write it, and writes
// JSON that diffs well.
package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// The limits of a file, besides its size. An empty object has two bytes there
// and takes hundreds in memory.
const (
	MaxObjects = 50_000
	MaxValues  = 250_000
)

// Read returns the bytes of the JSON file at path, if it is within [res.MaxTextSize].
func Read(path string) ([]byte, error) { return res.ReadUpTo(res.File(path), res.MaxTextSize) }

// CheckLimits returns an error for JSON that [Decode] would refuse as too much.
func CheckLimits(data []byte) error {
	// Braces and commas inside texts count too, and are too few to matter.
	if len(data) > res.MaxTextSize || bytes.Count(data, []byte("{")) > MaxObjects || bytes.Count(data, []byte(",")) > MaxValues {
		return fmt.Errorf("it is over the limit of %d MB, %d objects or %d values", res.MaxTextSize>>20, MaxObjects, MaxValues)
	}
	return nil
}

// Decode reads data into v. It takes a byte-order mark, UTF-16, whole numbers
// written as 2.0, and numbers in quotes. An error gives its line and column.
func Decode(data []byte, v any) error {
	if err := CheckLimits(data); err != nil {
		return err
	}
	return DecodeLarge(data, v)
}

// DecodeLarge is [Decode] for a caller with limits of its own.
func DecodeLarge(data []byte, v any) error {
	data = text.Decode(data)
	err := json.Unmarshal(data, v, json.WithUnmarshalers(json.JoinUnmarshalers(
		json.UnmarshalFromFunc(readFloat), json.UnmarshalFromFunc(readInt))))
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		reason := syntax.Err.Error()
		if strings.Contains(reason, "UTF-8") {
			reason = "the text is not UTF-8; save the file with that encoding"
		}
		return fmt.Errorf("%s: %s", place(data, syntax.ByteOffset), reason)
	}
	if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		reason := "expected " + describe(meaning.GoType)
		if meaning.Err != nil {
			reason += " (" + meaning.Err.Error() + ")"
		}
		return fmt.Errorf("%s: %s", place(data, meaning.ByteOffset), strings.TrimSpace(string(meaning.JSONPointer)+" "+reason))
	}
	return err
}

func readFloat(decoder *jsontext.Decoder, number *float64) error {
	// The usual rules would take null for 0, and move a room in silence.
	if kind := decoder.PeekKind(); kind != '0' && kind != '"' && kind != 'n' {
		return errors.ErrUnsupported // hands the value to the usual rules
	}
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	*number, err = strconv.ParseFloat(strings.TrimSpace(token.String()), 64)
	if err != nil || math.IsNaN(*number) || math.IsInf(*number, 0) {
		return fmt.Errorf("found %.40q", token.String())
	}
	return nil
}

func readInt(decoder *jsontext.Decoder, whole *int) error {
	if decoder.PeekKind() == 'n' {
		return errors.ErrUnsupported
	}
	var number float64
	if err := readFloat(decoder, &number); err != nil {
		return err
	}
	if number != math.Trunc(number) || math.Abs(number) > math.MaxUint32 {
		return fmt.Errorf("found %v", number)
	}
	*whole = int(number)
	return nil
}

func place(data []byte, offset int64) string {
	before := data[:min(int(offset), len(data))]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(line)+1)
}

// describe names a Go type as the person who writes JSON knows it.
func describe(t reflect.Type) string {
	if t == nil {
		return "another value"
	}
	switch t.Kind() {
	case reflect.Pointer:
		return describe(t.Elem())
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	case reflect.String:
		return "text in quotes"
	case reflect.Array:
		return fmt.Sprintf("a list of %d numbers", t.Len())
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return "base64 text"
		}
		return "a list in [ ]"
	case reflect.Struct, reflect.Map:
		return "an object in { }"
	}
	if t == reflect.TypeFor[int]() {
		return "a whole number"
	}
	return "another value"
}

// Encode returns v as indented JSON in a stable order, with each list of
// numbers on one line.
func Encode(v any) ([]byte, error) {
	data, err := json.Marshal(v, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	out := make([]byte, 0, len(data))
	afterNumber := false
	for line := range bytes.Lines(data) {
		line = bytes.TrimSuffix(line, []byte("\n"))
		content := bytes.TrimLeft(line, " ")
		isNumber := content[0] == '-' || '0' <= content[0] && content[0] <= '9'
		switch {
		case isNumber && afterNumber:
			out = append(append(out, ' '), content...)
		case len(out) == 0, isNumber, afterNumber && content[0] == ']':
			out = append(out, content...)
		default:
			out = append(append(out, '\n'), line...)
		}
		afterNumber = isNumber
	}
	return append(out, '\n'), nil
}

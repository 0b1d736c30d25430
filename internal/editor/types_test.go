package editor

import (
	"cmp"
	"encoding"
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	gocmp "github.com/google/go-cmp/cmp"

	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/editor/session"
	"github.com/kotorkit/kotorkit/internal/editor/view3d"
)

var update = flag.Bool("update", false, "rewrite web/core/types.js")

// streamed are the types that reach the page in other ways than as an endpoint's answer.
var streamed = []any{
	session.DocumentView{}, session.WorkspaceView{}, session.LibraryView{}, session.Problems{},
	rpc.Progress{}, view3d.BuffersHeader{}, view3d.TextureHeader{},
}

func TestTypesAreCurrent(t *testing.T) {
	const file = "web/core/types.js"
	want := typesFile(endpoints(nil))
	if *update {
		if err := os.WriteFile(file, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(file)
	if diff := gocmp.Diff(string(got), want); err != nil || diff != "" {
		t.Errorf("%s is stale; run this test with -update (-file +code): %v\n%s", file, err, diff)
	}
}

// typesFile returns JSDoc for the JSON of the endpoints and of all that they name.
func typesFile(endpoints map[string]rpc.Endpoint) string {
	types := typeSet{}
	var text string
	for range 2 { // the first pass learns which names two packages share
		text = "// Generated from the Go types of the same names, which say what each field means. Do not edit:\n" +
			"// go test ./internal/editor -run Types -update\n\n/**\n * @typedef {{\n"
		for _, name := range slices.Sorted(maps.Keys(endpoints)) {
			text += fmt.Sprintf(" *   %q: {input: %s, output: %s},\n", name, types.use(endpoints[name].In), types.use(endpoints[name].Out))
		}
		text += " * }} Endpoints\n */\n"
		for _, value := range streamed {
			types.use(reflect.TypeOf(value))
		}
	}
	for _, t := range slices.SortedFunc(maps.Keys(types), func(a, b reflect.Type) int { return cmp.Compare(types.name(a), types.name(b)) }) {
		if t.Kind() == reflect.Struct {
			text += fmt.Sprintf("\n/**\n * @typedef {{\n *   %s,\n * }} %s\n */\n", strings.Join(types.fields(t), ",\n *   "), types.name(t))
		} else {
			text += fmt.Sprintf("\n/** @typedef {%s} %s */\n", types.literal(t), types.name(t))
		}
	}
	return text + "\nexport {};\n"
}

// A typeSet holds the Go types that get a typedef.
type typeSet map[reflect.Type]bool

// name puts the package in front where two types share a name, but for the editor's own.
func (s typeSet) name(t reflect.Type) string {
	capital := func(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
	isOwn := func(t reflect.Type) bool { return strings.Contains(t.PkgPath(), "/editor/") }
	for other := range s {
		if other != t && strings.EqualFold(other.Name(), t.Name()) && (isOwn(other) || !isOwn(t)) {
			return capital(path.Base(t.PkgPath())) + capital(t.Name())
		}
	}
	return capital(t.Name())
}

// use returns how a field of type t is declared.
func (s typeSet) use(t reflect.Type) string {
	switch {
	case t.Kind() == reflect.Pointer:
		return s.use(t.Elem()) + " | null"
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) || t == reflect.TypeFor[[]byte]():
		return "string"
	case t == reflect.TypeFor[jsontext.Value]() || t.Kind() == reflect.Interface:
		return "any"
	case t.Kind() != reflect.Struct && t.Implements(reflect.TypeFor[json.MarshalerTo]()):
		return "any"
	case t == reflect.TypeFor[rpc.None]():
		return "object"
	case t.Kind() != reflect.Struct && t.Kind() != reflect.Array || t.Name() == "" || strings.Contains(t.Name(), "["):
		return s.literal(t)
	case !s[t]:
		s[t] = true
		s.literal(t)
	}
	return s.name(t)
}

func (s typeSet) literal(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return "string"
	case reflect.Struct:
		return "{" + strings.Join(s.fields(t), ", ") + "}"
	case reflect.Array:
		return "[" + strings.Join(slices.Repeat([]string{s.use(t.Elem())}, t.Len()), ", ") + "]"
	case reflect.Map:
		return "Record<string, " + s.use(t.Elem()) + ">"
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Pointer {
			return "(" + s.use(t.Elem()) + ")[]"
		}
		return s.use(t.Elem()) + "[]"
	default:
		return "number"
	}
}

func (s typeSet) fields(t reflect.Type) (fields []string) {
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch inline := name == "" && (field.Anonymous || strings.Contains(options, "embed")); {
		case inline && field.Type.Kind() == reflect.Struct:
			fields = append(fields, s.fields(field.Type)...)
		case inline || name == "-" || !field.IsExported():
		case strings.Contains(options, "omit"):
			fields = append(fields, cmp.Or(name, field.Name)+"?: "+strings.TrimSuffix(s.use(field.Type), " | null"))
		default:
			fields = append(fields, cmp.Or(name, field.Name)+": "+s.use(field.Type))
		}
	}
	return fields
}

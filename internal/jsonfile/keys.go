package jsonfile

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/text"
)

var unknownKey = diag.Kind{
	ID: "unknown-key", Severity: diag.Warning,
	Meaning: "A map or a kit has a key that looks like a misspelt or misplaced one of kotorkit's. It is kept in the file, and has no effect.",
	Remedy:  "Correct the key in the file, or remove it.",
}

// ownKey is the key under which maps and kits have what kotorkit adds.
const ownKey = "kotorkit"

// CheckKeys reports the keys that decoding v has left in its `json:",embed"`
// fields, at any depth. The known keys come from the structs' tags. Under
// "kotorkit" each unknown key is at least a note. Elsewhere other tools may have
// keys of their own, so only one that is nearly a known key is reported.
func CheckKeys(subject string, v any) diag.List {
	c := keyCheck{subject: subject}
	c.walk(reflect.ValueOf(v), false)
	return c.findings
}

type keyCheck struct {
	subject  string
	path     []pathStep
	findings diag.List
}

// A pathStep is a key, or without one an index.
type pathStep struct {
	key   string
	index int
}

func (c *keyCheck) walk(v reflect.Value, own bool) {
	descend := func(step pathStep, child reflect.Value) {
		c.path = append(c.path, step)
		c.walk(child, own || step.key == ownKey)
		c.path = c.path[:len(c.path)-1]
	}
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			descend(pathStep{index: i}, v.Index(i))
		}
	case reflect.Struct:
		keys := keysOf(v.Type())
		if keys.unknown != nil {
			if unknown := reflect.Indirect(v.FieldByIndex(keys.unknown)); unknown.IsValid() && unknown.Len() > 0 {
				c.report(unknown.Bytes(), keys, own)
			}
		}
		for _, field := range keys.nested {
			descend(pathStep{key: field.key}, v.FieldByIndex(field.index))
		}
	}
}

func (c *keyCheck) report(object []byte, keys *structKeys, own bool) {
	const mostFindings, longestKey = 10, 100
	var members map[string]jsontext.Value
	_ = json.Unmarshal(object, &members) // it was decoded once already
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if len(c.findings) == mostFindings || len(key) > longestKey {
			continue
		}
		f := unknownKey.New(c.subject, "the key %q%s is not known, and has no effect", key, c.where())
		if known, ok := nearestKey(key, keys.known, own); ok {
			c.findings.Add(f.WithRemedy("Did you mean %q? %s", known, f.Remedy))
		} else if slices.Contains(keys.underOwn, key) && key != "id" && key != "format" { // any tool might use those
			c.findings.Add(f.WithRemedy("Move it under %q.", ownKey))
		} else if own {
			c.findings.Add(f.WithSeverity(diag.Note))
		}
	}
}

func (c *keyCheck) where() string {
	var path strings.Builder
	for _, step := range c.path {
		if step.key == "" {
			fmt.Fprintf(&path, "[%d]", step.index)
		} else {
			path.WriteString("." + step.key)
		}
	}
	if path.Len() == 0 {
		return ""
	}
	return " in " + strings.TrimPrefix(path.String(), ".")
}

// nearestKey ignores letter case and what stands between words.
func nearestKey(key string, known []string, own bool) (nearest string, ok bool) {
	plain := func(key string) string { return strings.ToLower(separators.Replace(key)) }
	key = plain(key)
	tolerance := min(2, len(key)/4)
	if own {
		tolerance = min(2, len(key)/2)
	}
	for _, candidate := range known {
		if distance := text.EditDistance(key, plain(candidate)); distance <= tolerance {
			nearest, ok, tolerance = candidate, true, distance-1
		}
	}
	return nearest, ok
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// structKeys is what the tags of a struct say.
type structKeys struct {
	known    []string
	underOwn []string   // the known keys of its "kotorkit" object
	unknown  []int      // the field that takes the others, or nil
	nested   []keyField // the fields that can hold objects
}

type keyField struct {
	key   string
	index []int
}

var keysByType sync.Map

func keysOf(t reflect.Type) *structKeys {
	if keys, ok := keysByType.Load(t); ok {
		return keys.(*structKeys)
	}
	keys := new(structKeys)
	for _, field := range reflect.VisibleFields(t) {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		element := field.Type
		for element.Kind() == reflect.Pointer || element.Kind() == reflect.Slice {
			element = element.Elem()
		}
		switch {
		case options == "embed" && element.Kind() == reflect.Uint8:
			keys.unknown = field.Index
		case key != "" && key != "-":
			keys.known = append(keys.known, key)
			if element.Kind() == reflect.Struct {
				keys.nested = append(keys.nested, keyField{key, field.Index})
			}
			if key == ownKey {
				keys.underOwn = keysOf(element).known
			}
		}
	}
	keysByType.Store(t, keys)
	return keys
}

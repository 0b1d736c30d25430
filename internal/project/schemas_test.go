package project_test

import (
	"encoding/json"
	"go/ast"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/kit"
)

// A schema is one of the files in schemas/.
type schema struct{ *jsonschema.Resolved }

func loadSchemas(t *testing.T) (ofKits, ofMaps schema) {
	load := func(name string) schema {
		var s jsonschema.Schema
		must(t, json.Unmarshal(corpus.Read(t, filepath.Join(root, "schemas", name)), &s))
		resolved, err := s.Resolve(nil)
		must(t, err)
		return schema{resolved}
	}
	return load("kit.schema.json"), load("map.schema.json")
}

func parseJSON(t *testing.T, data []byte) (value any) {
	t.Helper()
	must(t, json.Unmarshal(data, &value))
	return value
}

func (s schema) accepts(t *testing.T, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if err := s.Validate(parseJSON(t, corpus.Read(t, path))); err != nil {
			t.Errorf("%s: %.500v", path, err)
		}
	}
}

// keys are paths into JSON that pass through lists, such as "/rooms/position".
type keys map[string]bool

func (s schema) keys() keys {
	found := keys{}
	var add func(path string, part *jsonschema.Schema)
	add = func(path string, part *jsonschema.Schema) {
		if name, ok := strings.CutPrefix(part.Ref, "#/$defs/"); ok {
			add(path, s.Schema().Defs[name])
		}
		if part.Items != nil {
			add(path, part.Items)
		}
		for name, property := range part.Properties {
			found[path+"/"+name] = true
			add(path+"/"+name, property)
		}
	}
	add("", s.Schema())
	return found
}

func (k keys) addType(path string, t reflect.Type) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		k.addType(path, t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if name := jsonName(field.Tag); name != "" && name != "-" {
				k[path+"/"+name] = true
				k.addType(path+"/"+name, field.Type)
			} else if field.Anonymous {
				k.addType(path, field.Type)
			}
		}
	}
}

func jsonName(tag reflect.StructTag) string {
	name, _, _ := strings.Cut(tag.Get("json"), ",")
	return name
}

// addDeclared adds the keys of a struct that is out of reflection's reach.
func (k keys) addDeclared(t *testing.T, path, pkg, typeName string) {
	for _, file := range sources(t) {
		for node := range ast.Preorder(file.File) {
			if spec, ok := node.(*ast.TypeSpec); ok && file.pkg() == pkg && spec.Name.Name == typeName {
				for _, field := range spec.Type.(*ast.StructType).Fields.List {
					if name := jsonName(reflect.StructTag(readText(field.Tag))); name != "" {
						k[path+"/"+name] = true
					}
				}
			}
		}
	}
}

func (k keys) without(others keys) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(k)), func(key string) bool { return others[key] })
}

func TestSchemasHaveTheKeysOfTheCode(t *testing.T) {
	kitKeys, mapKeys := keys{}, keys{}
	kitKeys.addType("", reflect.TypeFor[kit.Kit]())
	mapKeys.addDeclared(t, "", "indoor", "mapFile")
	mapKeys.addDeclared(t, "/name", "indoor", "nameFile")
	mapKeys.addType("/kotorkit", reflect.TypeFor[indoor.Settings]())
	mapKeys.addType("/rooms", reflect.TypeFor[indoor.Room]())
	mapKeys.addType("/embedded_components", reflect.TypeFor[indoor.Embedded]())

	ofKits, ofMaps := loadSchemas(t)
	for s, inCode := range map[schema]keys{ofKits: kitKeys, ofMaps: mapKeys} {
		if missing := inCode.without(s.keys()); len(missing) > 0 {
			t.Errorf("the %s schema lacks %v", s.Schema().Title, missing)
		}
		if extra := s.keys().without(inCode); len(extra) > 0 {
			t.Errorf("the %s schema has %v, and the code does not", s.Schema().Title, extra)
		}
	}
}

func TestSchemasHaveTheLimitsOfTheCode(t *testing.T) {
	ofKits, ofMaps := loadSchemas(t)
	k, m := ofKits.Schema(), ofMaps.Schema()
	for name, limit := range map[string][2]int{
		"components": {*k.Properties["components"].MaxItems, kit.MaxComponents},
		"doors":      {*k.Properties["doors"].MaxItems, kit.MaxDoors},
		"hooks":      {*k.Defs["component"].Properties["doorhooks"].MaxItems, kit.MaxHooks},
		"kit format": {int(*k.Properties["kotorkit"].Properties["format"].Maximum), kit.Format},
		"rooms":      {*m.Properties["rooms"].MaxItems, indoor.MaxRooms},
		"map format": {int(*m.Defs["settings"].Properties["format"].Maximum), indoor.Format},
	} {
		if limit[0] != limit[1] {
			t.Errorf("%s: the schema allows %d, and the code %d", name, limit[0], limit[1])
		}
	}
}

func TestSchemasRefuseMistakes(t *testing.T) {
	ofKits, ofMaps := loadSchemas(t)
	for _, c := range []struct {
		schema       schema
		file         string
		right, wrong string
	}{
		{ofKits, frozenKit, `"doorhooks"`, `"hooks"`},
		{ofKits, frozenKit, `"door_offset"`, `"door_ofset"`},
		{ofKits, frozenKit, `"door": 0`, `"door": 0.5`},
		{ofKits, frozenKit, `"game": "k1"`, `"game": "k3"`},
		{ofKits, frozenKit, `"height": `, `"height": -`},
		{ofMaps, frozenMap, `"format": 1`, `"format": 99`},
		{ofMaps, frozenMap, `"position": [`, `"position": [1, `},
		{ofMaps, frozenMap, `"locked": true`, `"lock": true`},
		{ofMaps, frozenMap, `"kind": "waypoint"`, `"kind": "creature"`},
	} {
		text := strings.Replace(string(corpus.Read(t, c.file)), c.right, c.wrong, 1)
		if c.schema.Validate(parseJSON(t, []byte(text))) == nil {
			t.Errorf("%s passes with %s for %s", c.file, c.wrong, c.right)
		}
	}
}

// acceptImports imports modules, and validates the kits and maps that come of it.
func acceptImports(t *testing.T, gameDir string, modules ...string) {
	ofKits, ofMaps := loadSchemas(t)
	inst, err := game.Open(gameDir)
	must(t, err)
	dir := t.TempDir()
	for _, name := range modules {
		imported, _, err := extract.Import(t.Context(), demotest.Module(t, inst, name), dir, extract.Options{})
		must(t, err)
		path := filepath.Join(dir, name+".indoor")
		must(t, imported.Map.Save(t.Context(), path))
		ofKits.accepts(t, imported.Kit.Path)
		ofMaps.accepts(t, path)
	}
}

func TestSchemasAcceptTheDemo(t *testing.T) {
	ofKits, ofMaps := loadSchemas(t)
	tour := demotest.Tour(t)
	ofKits.accepts(t, tour.Kit)
	ofMaps.accepts(t, tour.Map)
	acceptImports(t, tour.Game, demo.Outpost, demo.Relay)
}

func TestSchemasAcceptTheCorpus(t *testing.T) {
	ofKits, ofMaps := loadSchemas(t)
	ofKits.accepts(t, corpus.Glob(t, "kits/*.json")...)
	ofMaps.accepts(t, corpus.Glob(t, "maps/*.indoor")...)
	acceptImports(t, corpus.Path(t, "k1"), "tar_m10aa", "end_m01aa", "tar_m09aa", "danm13")
	acceptImports(t, corpus.Path(t, "k2"), "151HAR", "904MAL")
}

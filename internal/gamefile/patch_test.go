package gamefile_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

func parseFields(t testing.TB, text string) (fields gamefile.Fields) {
	if err := json.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatal(err)
	}
	return fields
}

const someFields = `{"Plot": true, "HitPoints": -3, "ChallengeRating": 0.33, "ScriptSpawn": "My_Spawn", "FirstName": 348, "Tag": "é",
	"ClassList": [{"Class": 3}], "ClassList/0/ClassLevel": 9, "ItemList": [{}, {"Dropable": 1}], "Deity": null, "Own": {"dword64": "18446744073709551615"}}`

func TestFieldsGetTheEnginesTypes(t *testing.T) {
	file := gamefile.NewBlueprint(res.K1, gamefile.Creature, "guard")
	if findings := parseFields(t, someFields).Apply(tlk.Locale{}, "guard", file); findings != nil {
		t.Fatal(findings)
	}
	class, item := file.Root.List("ClassList")[0], file.Root.List("ItemList")[1]
	for _, c := range []struct{ got, want gff.Value }{
		{file.Root.Value("Plot"), gff.Byte(1)},
		{file.Root.Value("HitPoints"), gff.Short(-3)},
		{file.Root.Value("ChallengeRating"), gff.Float(0.33)},
		{file.Root.Value("ScriptSpawn"), gff.ResRef("my_spawn")},
		{file.Root.Value("FirstName"), gff.LocString{StrRef: 348}},
		{file.Root.Value("Tag"), gff.String("\xe9")},
		{file.Root.Value("Deity"), nil},
		{file.Root.Value("Own"), gff.Dword64(1<<64 - 1)},
		{class.Value("ClassLevel"), gff.Short(9)},
		{gff.Dword(class.ID), gff.Dword(2)},
		{item.Value("Dropable"), gff.Byte(1)},
		{gff.Dword(item.ID), gff.Dword(1)},
	} {
		if !gff.Equal(c.got, c.want) {
			t.Errorf("got %#v, want %#v", c.got, c.want)
		}
	}
}

func TestBadFieldsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`{"onopen": "x"}`:                       "OnOpen",
		`{"OpenLockDC": 300}`:                   "from 0 to 255",
		`{"HP": 1.5}`:                           "a whole number",
		`{"OnOpen": 5}`:                         "text in quotes",
		`{"OnOpen": "a_name_that_is_too_long"}`: "up to 16",
		`{"ItemList/2/InventoryRes": "x"}`:      "it has 0",
		`{"ItemList": [{"Item": "x"}]}`:         "ItemList/0/Item",
		`{"Tag": "ключ"}`:                       "Tag",
	} {
		findings := parseFields(t, text).Apply(tlk.Locale{}, "box", gamefile.NewBlueprint(res.K1, gamefile.Placeable, "box"))
		if len(findings) != 1 || findings.Err() == nil || !strings.Contains(findings[0].Message+findings[0].Remedy, want) {
			t.Errorf("%s: got %v, want an error with %q", text, findings, want)
		}
	}
}

// sorted returns a struct with its fields in order and its ResRefs in lower case, as the engine sees it.
func sorted(s *gff.Struct) *gff.Struct {
	slices.SortStableFunc(s.Fields, func(a, b gff.Field) int { return strings.Compare(a.Label, b.Label) })
	for i, field := range s.Fields {
		switch value := field.Value.(type) {
		case gff.ResRef:
			s.Fields[i].Value = gff.ResRef(res.Fold(string(value)))
		case *gff.Struct:
			sorted(value)
		case gff.List:
			for _, entry := range value {
				sorted(entry)
			}
		}
	}
	return s
}

func TestRealBlueprintsComeBackFromTheirFields(t *testing.T) {
	count := 0
	for _, path := range corpus.Glob(t, "mods/*.mod") {
		module, err := erf.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range module.Entries() {
			kind, ok := gamefile.KindOf(entry.Type)
			if !ok {
				continue
			}
			want, err := gamefile.Read(entry)
			if err != nil {
				t.Fatal(err)
			}
			got := gamefile.NewBlueprint(res.K1, kind, "new")
			text, _ := json.Marshal(gamefile.Diff(got, want))
			if findings := parseFields(t, string(text)).Apply(tlk.Locale{}, "", got); findings != nil || !gff.Equal(sorted(got.Root), sorted(want.Root)) {
				t.Errorf("%s in %s differs by %v (%v)", entry.ID, path, gamefile.Diff(got, want), findings)
			}
			count++
		}
	}
	if count < 1500 {
		t.Errorf("only %d blueprints", count)
	}
}

func FuzzFields(f *testing.F) {
	f.Add(someFields)
	f.Fuzz(func(t *testing.T, text string) {
		var fields gamefile.Fields
		if json.Unmarshal([]byte(text), &fields) == nil {
			file := gamefile.NewBlueprint(res.K2, gamefile.Creature, "guard")
			fields.Apply(tlk.Locale{}, "", file)
			if _, err := gff.Decode(file.Encode()); err != nil && strings.Count(text, "{") < gff.MaxDepth {
				t.Error(err)
			}
		}
	})
}

package modfile

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

func object(kind gamefile.Kind, template string, x float64) gamefile.Object {
	return gamefile.NewObject(res.K1, kind, template, geom.Pose{Position: geom.Vec3{x, 0, 0}, Facing: 90})
}

func door(template string, x float64) gamefile.Object { return object(gamefile.Door, template, x) }

// moduleOf returns a generated module. Its objects have the keys of their indices.
func moduleOf(objects ...gamefile.Object) *Module {
	git := gamefile.NewGIT()
	m := &Module{
		Name: "a", Area: "a", Target: res.K1, Keys: map[*gff.Struct]string{}, Rows: []gamefile.LayoutRow{{Name: "a_r0", HasFloor: true}},
		Documents: Documents{res.IFO: gamefile.NewIFO("a").File, res.ARE: gamefile.NewARE(res.K1, "a", nil).File, res.GIT: git.File},
	}
	for i, o := range objects {
		git.Add(o)
		m.Keys[o.Struct] = ObjectKey(i)
	}
	return m
}

func recordOf(t testing.TB, m *Module) *record {
	data, err := m.encodeRecord(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	r, err := decodeRecord(data)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// rebuild applies to a new module what was done to an old one, and returns it
// with the edits and the findings.
func rebuild(t *testing.T, built, edited, generated *Module) (*Module, []string) {
	p := &Project{edits: recordOf(t, built).updated(content{documents: edited.Documents}, nil).edits}
	out, findings, err := p.Apply(generated)
	if err != nil {
		t.Fatal(err)
	}
	var told []string
	for _, e := range p.Edits() {
		told = append(told, e.String())
	}
	for _, f := range findings {
		told = append(told, f.ID)
	}
	return out, told
}

func TestEditsToObjects(t *testing.T) {
	tagged := func(o gamefile.Object) gamefile.Object { o.SetTag("vault"); return o }
	type objects = []gamefile.Object
	for name, test := range map[string]struct {
		built, edited, generated objects
		want, told               []string
	}{
		"untouched":                         {objects{door("a", 1)}, objects{door("a", 1)}, objects{door("b", 2)}, []string{"door b 2"}, nil},
		"added":                             {nil, objects{object(gamefile.Creature, "rat", 3)}, objects{door("a", 1)}, []string{"creature rat 3", "door a 1"}, []string{"creature rat"}},
		"added twice alike":                 {nil, objects{door("a", 7), door("a", 7)}, nil, []string{"door a 7", "door a 7"}, []string{"door a", "door a"}},
		"added like a generated one":        {objects{door("a", 1)}, objects{door("a", 7), door("a", 1)}, objects{door("a", 2)}, []string{"door a 2", "door a 7"}, []string{"door a"}},
		"changed, and moved by the map":     {objects{door("a", 1)}, objects{tagged(door("a", 1))}, objects{door("b", 5)}, []string{"door vault 5"}, []string{"door vault"}},
		"moved by both":                     {objects{door("a", 1)}, objects{door("a", 2)}, objects{door("a", 3)}, []string{"door a 2"}, []string{"door a", "edit-wins"}},
		"changed, and removed from the map": {objects{door("a", 1)}, objects{tagged(door("a", 1))}, nil, nil, []string{"door vault", "unused-edit"}},
		"deleted, and moved by the map":     {objects{door("a", 1), door("a", 2)}, objects{door("a", 2)}, objects{door("a", 2), door("a", 3)}, []string{"door a 3"}, []string{"the removal of door a"}},
	} {
		t.Run(name, func(t *testing.T) {
			generated := moduleOf(test.generated...)
			before := generated.Documents[res.GIT].Encode()
			out, told := rebuild(t, moduleOf(test.built...), moduleOf(test.edited...), generated)
			var got []string
			for _, o := range (gamefile.GIT{File: out.Documents[res.GIT]}).All() {
				got = append(got, fmt.Sprint(o, " ", o.Pose().Position[0]))
			}
			if diff := cmp.Diff([]any{test.want, test.told, before}, []any{got, told, generated.Documents[res.GIT].Encode()}); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestUndoingAnEditEndsIt(t *testing.T) {
	edited := moduleOf(door("a", 2))
	edited.Documents[res.ARE].Root.Struct("Map").Set("MapZoom", gff.Int(5))
	out, told := rebuild(t, moduleOf(door("a", 1)), edited, moduleOf(door("a", 1)))
	left := recordOf(t, out).updated(content{documents: moduleOf(door("a", 1)).Documents}, nil).edits
	if fmt.Sprint(told) != "[Map/MapZoom door a]" || len(left) > 0 {
		t.Errorf("the edits were %v, and %v are left", told, left.sorted())
	}
}

func TestSavingIsNoEdit(t *testing.T) {
	note := gff.LocString{StrRef: gff.NoStrRef, Substrings: []gff.Substring{{ID: 0, Text: "Exit"}, {ID: 256, Text: "Exit"}}}
	generate := func() *Module {
		waypoint := object(gamefile.Waypoint, "wp", 1)
		waypoint.Set("HasMapNote", gff.Byte(1))
		waypoint.Set("MapNote", note)
		return moduleOf(door("a", 1.005), door("b", 11), waypoint)
	}
	saved := generate()
	git := gamefile.GIT{File: saved.Documents[res.GIT]}
	slices.Reverse(git.Root.Fields)
	slices.Reverse(git.Root.List("Door List"))
	for _, o := range git.All() {
		slices.Reverse(o.Fields)
		o.Delete("LinkedTo")
		o.Set("UseTweakColor", gff.Byte(0))
	}
	git.Objects(gamefile.Door)[0].Set("Bearing", gff.Float(1e-6))
	git.Objects(gamefile.Door)[1].Set("Bearing", gff.Float(2*math.Pi))
	git.Objects(gamefile.Waypoint)[0].Set("MapNote", gff.LocString{StrRef: gff.NoStrRef, Substrings: note.Substrings[:1]})
	if _, told := rebuild(t, generate(), saved, generate()); told != nil {
		t.Errorf("got %v", told)
	}
}

func FuzzRecord(f *testing.F) {
	seed, _ := recordOf(f, moduleOf(door("a", 1))).encode()
	f.Add(seed)
	f.Add([]byte(`{"format":1,"area":"a","rooms":[{"number":3}],"generated":{"files":{"a.lyt":"1:0"}}}`))
	f.Fuzz(func(_ *testing.T, data []byte) {
		r, err := decodeRecord(data)
		if err != nil {
			_, r, err = decodeFormat1(data)
		}
		if err == nil {
			r.updated(content{documents: moduleOf(door("b", 2)).Documents}, r.edits).pinBlueprints()
		}
	})
}

func FuzzEdits(f *testing.F) {
	edited := moduleOf(door("a", 5), object(gamefile.Creature, "rat", 1))
	edited.Documents[res.ARE].Root.Struct("Map").Set("MapZoom", gff.Int(5))
	built := recordOf(f, moduleOf(door("a", 1), door("b", 2)))
	f.Add(encodeEdits(built.updated(content{documents: edited.Documents}, nil).edits))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := gff.Decode(data)
		if err != nil {
			return
		}
		set, err := decodeEdits(file.Root.List("Edits"))
		if err != nil {
			return
		}
		maps.DeleteFunc(set, func(_ string, e *Edit) bool { return e.Action == PutFile }) // those are the folder's
		if out, _, err := (&Project{edits: set}).Apply(moduleOf(door("a", 1), door("b", 2))); err == nil {
			recordOf(t, out).updated(content{documents: edited.Documents}, set)
		}
	})
}

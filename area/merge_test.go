package area_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/area"
	"github.com/kotorkit/kotorkit/format/gff"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
)

func object(kind area.Kind, template string, x float64) area.Object {
	return area.NewObject(res.K1, kind, template, area.Pose{Position: geom.Vec3{x, 0, 0}, Facing: 90})
}

func doorAt(template string, x float64) area.Object { return object(area.Door, template, x) }

func gitOf(objects ...area.Object) *gff.File {
	git := area.NewGIT()
	git.Add(objects...)
	return git.File
}

func describe(edits []area.Edit) (lines []string) {
	for _, edit := range edits {
		if lines = append(lines, edit.What); edit.Overrides {
			lines[len(lines)-1] += "!"
		}
	}
	return lines
}

func TestMergeObjects(t *testing.T) {
	tagged := func(o area.Object) area.Object { o.SetTag("vault"); return o }
	type objects = []area.Object
	for _, test := range []struct {
		name                   string
		built, edited, rebuilt objects
		want, edits            []string
	}{
		{"untouched", objects{doorAt("a", 1)}, objects{doorAt("a", 1)}, objects{doorAt("b", 2)}, []string{"door b 2"}, nil},
		{"added", nil, objects{object(area.Creature, "rat", 3)}, objects{doorAt("a", 1)}, []string{"creature rat 3", "door a 1"}, []string{"creature rat"}},
		{"added like one of ours", objects{doorAt("a", 1)}, objects{doorAt("a", 7), doorAt("a", 1)}, objects{doorAt("a", 2)}, []string{"door a 2", "door a 7"}, []string{"door a"}},
		{"changed, and its room moved", objects{doorAt("a", 1)}, objects{tagged(doorAt("a", 1))}, objects{doorAt("a", 5)}, []string{"door vault 5"}, []string{"door vault"}},
		{"changed, and renamed by the build", objects{doorAt("a", 1)}, objects{tagged(doorAt("a", 1))}, objects{doorAt("c", 9), doorAt("b", 1)}, []string{"door c 9", "door vault 1"}, []string{"door vault"}},
		{"moved by both", objects{doorAt("a", 1)}, objects{doorAt("a", 2)}, objects{doorAt("a", 3)}, []string{"door a 2"}, []string{"door a!"}},
		{"changed, and dropped by the build", objects{doorAt("a", 1)}, objects{tagged(doorAt("a", 1))}, nil, []string{"door vault 1"}, []string{"door vault!"}},
		{"deleted", objects{doorAt("a", 1), doorAt("a", 2)}, objects{doorAt("a", 2)}, objects{doorAt("a", 1), doorAt("a", 2)}, []string{"door a 2"}, []string{"the removal of door a"}},
		{"deleted, and another has its name", objects{doorAt("a", 1)}, nil, objects{doorAt("a", 8)}, []string{"door a 8"}, nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			rebuilt := gitOf(test.rebuilt...)
			before := rebuilt.Encode()
			merged, edits := area.Merge(gitOf(test.built...), gitOf(test.edited...), rebuilt)
			var got []string
			for _, o := range (area.GIT{File: merged}).All() {
				got = append(got, fmt.Sprint(o, " ", o.Pose().Position[0]))
			}
			same(t, got, test.want)
			same(t, describe(edits), test.edits)
			same(t, rebuilt.Encode(), before)

			// The next rebuild of the same map changes nothing.
			if again, _ := area.Merge(rebuilt, merged, rebuilt); !again.Equal(merged) {
				t.Error("a second merge gives another file")
			}
		})
	}
}

func TestMergeFields(t *testing.T) {
	newARE := func(light float64, rooms ...string) area.ARE {
		are := area.NewARE(res.K1, "a", rooms)
		area.Settings{Lighting: area.Color{light}}.Apply(are, area.NewGIT())
		are.SetMinimap(area.NewMinimap(res.K1, geom.Vec2{}, light))
		return are
	}
	built, edited, rebuilt := newARE(0.2, "hall", "yard"), newARE(0.2, "hall", "yard"), newARE(1, "attic", "yard")
	edited.Root.Set("OnEnter", gff.ResRef("greet"))
	edited.Root.Set("DynAmbientColor", gff.Dword(5))
	edited.Root.Set("ToolVersion", gff.String("2.0"))
	edited.Root.Struct("Map").Set("MapZoom", gff.Int(2))
	edited.Root.List("Rooms")[0].Set("EnvAudio", gff.Int(8))
	edited.Root.List("Rooms")[1].Set("EnvAudio", gff.Int(9))

	file, edits := area.Merge(built.File, edited.File, rebuilt.File)
	merged, minimap := area.ARE{File: file}, rebuilt.Minimap()
	minimap.Zoom = 2
	same(t, describe(edits), []string{"Map/MapZoom", "DynAmbientColor!", "OnEnter", "room yard", "ToolVersion"})
	same(t, []any{merged.Minimap(), merged.Rooms(), merged.Root.List("Rooms")[1].Int("EnvAudio"), merged.Root.ResRef("OnEnter"), merged.Root.Dword("DynAmbientColor")},
		[]any{minimap, []string{"attic", "yard"}, 9, "greet", uint32(5)})
}

func TestMergeTakesSavingForNoEdit(t *testing.T) {
	note, _ := area.LocalizeText("note", "Exit")
	newGIT := func(x float64) *gff.File {
		waypoint := object(area.Waypoint, "wp", x)
		waypoint.SetMapNote(note)
		return gitOf(doorAt("a", x+0.005), doorAt("b", x+10), waypoint)
	}
	saved := area.GIT{File: newGIT(1)}
	slices.Reverse(saved.Root.Fields)
	slices.Reverse(saved.Root.List("Door List"))
	for _, o := range saved.All() {
		slices.Reverse(o.Fields)
		o.Delete("LinkedTo")
		o.Set("UseTweakColor", gff.Byte(0))
	}
	saved.Objects(area.Door)[0].Set("Bearing", gff.Float(1e-6))
	saved.Objects(area.Waypoint)[0].Set("MapNote", gff.LocString{StrRef: -1, Substrings: note.Substrings[:6]})

	merged, edits := area.Merge(newGIT(1), saved.File, newGIT(30))
	same(t, describe(edits), []string{})
	same(t, area.GIT{File: merged}.Objects(area.Door)[1].Pose().Position[0], 40.0)
}

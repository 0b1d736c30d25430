package gamefile_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

func object(kind gamefile.Kind, template string, x float64) gamefile.Object {
	return gamefile.NewObject(res.K1, kind, template, gamefile.Pose{Position: geom.Vec3{x, 0, 0}, Facing: 90})
}

func doorAt(template string, x float64) gamefile.Object { return object(gamefile.Door, template, x) }

func gitOf(objects ...gamefile.Object) *gff.File {
	git := gamefile.NewGIT()
	git.Add(objects...)
	return git.File
}

func describe(edits []gamefile.Edit) (lines []string) {
	for _, edit := range edits {
		if lines = append(lines, edit.What); edit.Overrides {
			lines[len(lines)-1] += "!"
		}
	}
	return lines
}

func TestMergeObjects(t *testing.T) {
	tagged := func(o gamefile.Object) gamefile.Object { o.SetTag("vault"); return o }
	type objects = []gamefile.Object
	for _, test := range []struct {
		name                   string
		built, edited, rebuilt objects
		want, edits            []string
	}{
		{"untouched", objects{doorAt("a", 1)}, objects{doorAt("a", 1)}, objects{doorAt("b", 2)}, []string{"door b 2"}, nil},
		{"added", nil, objects{object(gamefile.Creature, "rat", 3)}, objects{doorAt("a", 1)}, []string{"creature rat 3", "door a 1"}, []string{"creature rat"}},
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
			merged, edits := gamefile.Merge(gitOf(test.built...), gitOf(test.edited...), rebuilt)
			var got []string
			for _, o := range (gamefile.GIT{File: merged}).All() {
				got = append(got, fmt.Sprint(o, " ", o.Pose().Position[0]))
			}
			same(t, got, test.want)
			same(t, describe(edits), test.edits)
			same(t, rebuilt.Encode(), before)

			// The next rebuild of the same map changes nothing.
			if again, _ := gamefile.Merge(rebuilt, merged, rebuilt); !again.Equal(merged) {
				t.Error("a second merge gives another file")
			}
		})
	}
}

func TestMergeFields(t *testing.T) {
	newARE := func(light float64, rooms ...string) gamefile.ARE {
		are := gamefile.NewARE(res.K1, "a", rooms)
		gamefile.Settings{Lighting: gamefile.Color{light}}.Apply(are, gamefile.NewGIT())
		are.SetMinimap(gamefile.NewMinimap(res.K1, geom.Vec2{}, light))
		return are
	}
	built, edited, rebuilt := newARE(0.2, "hall", "yard"), newARE(0.2, "hall", "yard"), newARE(1, "attic", "yard")
	edited.Root.Set("OnEnter", gff.ResRef("greet"))
	edited.Root.Set("DynAmbientColor", gff.Dword(5))
	edited.Root.Set("ToolVersion", gff.String("2.0"))
	edited.Root.Struct("Map").Set("MapZoom", gff.Int(2))
	edited.Root.List("Rooms")[0].Set("EnvAudio", gff.Int(8))
	edited.Root.List("Rooms")[1].Set("EnvAudio", gff.Int(9))

	file, edits := gamefile.Merge(built.File, edited.File, rebuilt.File)
	merged, minimap := gamefile.ARE{File: file}, rebuilt.Minimap()
	minimap.Zoom = 2
	same(t, describe(edits), []string{"Map/MapZoom", "DynAmbientColor!", "OnEnter", "room yard", "ToolVersion"})
	same(t, []any{merged.Minimap(), merged.Rooms(), merged.Root.List("Rooms")[1].Int("EnvAudio"), merged.Root.ResRef("OnEnter"), merged.Root.Dword("DynAmbientColor")},
		[]any{minimap, []string{"attic", "yard"}, 9, "greet", uint32(5)})
}

func TestMergeTakesSavingForNoEdit(t *testing.T) {
	note, _ := gamefile.LocalizeText("note", "Exit")
	newGIT := func(x float64) *gff.File {
		waypoint := object(gamefile.Waypoint, "wp", x)
		waypoint.SetMapNote(note)
		return gitOf(doorAt("a", x+0.005), doorAt("b", x+10), waypoint)
	}
	saved := gamefile.GIT{File: newGIT(1)}
	slices.Reverse(saved.Root.Fields)
	slices.Reverse(saved.Root.List("Door List"))
	for _, o := range saved.All() {
		slices.Reverse(o.Fields)
		o.Delete("LinkedTo")
		o.Set("UseTweakColor", gff.Byte(0))
	}
	saved.Objects(gamefile.Door)[0].Set("Bearing", gff.Float(1e-6))
	saved.Objects(gamefile.Waypoint)[0].Set("MapNote", gff.LocString{StrRef: -1, Substrings: note.Substrings[:6]})

	merged, edits := gamefile.Merge(newGIT(1), saved.File, newGIT(30))
	same(t, describe(edits), []string{})
	same(t, gamefile.GIT{File: merged}.Objects(gamefile.Door)[1].Pose().Position[0], 40.0)
}

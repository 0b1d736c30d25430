package project_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// The folders under testdata/frozen stand for files that people have saved, so
// they never change. A new key or format version gets a new folder.
const (
	frozenKits = "testdata/frozen/*/kits/*.json"
	frozenMaps = "testdata/frozen/*/*.indoor"
	// These need the demo's game to be built.
	frozenExtensions = "testdata/frozen/*/extensions/*.indoor"

	// Three halls and an embedded link in a row, with an exit at each end.
	frozenKit = "testdata/frozen/format1/kits/frozen.json"
	frozenMap = "testdata/frozen/format1/base.indoor"
)

func wantOnlyNotes(t *testing.T, findings diag.List, err error) {
	t.Helper()
	for _, f := range findings {
		if f.Severity != diag.Note {
			t.Errorf("%s: %v [%s]", f.Severity, f, f.ID)
		}
	}
	must(t, err)
}

func (k keys) addValue(path string, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			k.addValue(path, item)
		}
	case map[string]any:
		for name, item := range value {
			k[path+"/"+name] = true
			k.addValue(path+"/"+name, item)
		}
	}
}

func TestFrozenFilesUseEveryKeyOfOurs(t *testing.T) {
	ofKits, ofMaps := loadSchemas(t)
	for s, paths := range map[schema][]string{ofKits: glob(t, frozenKits), ofMaps: append(glob(t, frozenMaps), glob(t, frozenExtensions)...)} {
		used := keys{}
		for _, path := range paths {
			s.accepts(t, path)
			used.addValue("", parseJSON(t, corpus.Read(t, path)))
		}
		for _, key := range s.keys().without(used) {
			if strings.Contains(key, "/kotorkit") && !strings.HasPrefix(key, "/kotorkit/extends/objects/") { // as those of a room
				t.Errorf("no frozen file uses %s", key)
			}
		}
	}
}

func TestFrozenFilesLoseNothing(t *testing.T) {
	same := func(path string, saved []byte, err error) {
		must(t, err)
		butFormat := cmpopts.IgnoreMapEntries(func(key string, _ any) bool { return key == "format" })
		if diff := cmp.Diff(parseJSON(t, corpus.Read(t, path)), parseJSON(t, saved), butFormat); diff != "" {
			t.Errorf("%s (-opened +saved):\n%s", path, diff)
		}
	}
	for _, path := range glob(t, frozenKits) {
		k, err := kit.Load(t.Context(), path)
		must(t, err)
		saved, err := jsonfile.Encode(k)
		same(path, saved, err)
		findings, err := check.Kit(t.Context(), k, nil)
		wantOnlyNotes(t, findings, err)
	}
	for _, path := range glob(t, frozenMaps) {
		m, err := indoor.Load(path)
		must(t, err)
		saved, err := m.Encode()
		if m.Settings.Format == 1 { // it gains ids
			saved = regexp.MustCompile(`,\s*"kotorkit": \{\s*"id": \d+\s*\}|"(id|next_room|last_object)": \d+,`).ReplaceAll(saved, nil)
		}
		same(path, saved, err)
	}
}

// A checksum that came out otherwise would make a build overwrite the module's settings.
func TestFrozenExtensionsHaveNoChanges(t *testing.T) {
	for _, path := range glob(t, frozenExtensions) {
		m, err := indoor.Load(path)
		must(t, err)
		if changed := m.ChangedSettings(); len(changed) > 0 {
			t.Errorf("%s seems to change %v", path, changed)
		}
	}
}

// buildFrozen builds a map with the kits beside it, and checks the file.
func buildFrozen(t *testing.T, path string, target res.Game) *game.Module {
	t.Helper()
	// A build leaves its record in the map's folder of files, so it gets a copy.
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Dir(path))))
	m, err := indoor.Load(filepath.Join(dir, filepath.Base(path)))
	must(t, err)
	kits, findings := kit.Open(t.Context(), filepath.Join(dir, "kits"))
	built, more, err := build.Build(t.Context(), build.Options{Map: m, Kits: kits, Target: target, Output: t.TempDir()})
	// There is no game here in which to look up a door for the other target, and music does not carry over.
	more = slices.DeleteFunc(more, func(f diag.Finding) bool {
		return (f.ID == "door-unchecked" || f.ID == "settings-for-other-game") && target == res.K2
	})
	wantOnlyNotes(t, append(findings, more...), err)
	module, err := game.OpenModule(nil, built.Path)
	must(t, err)
	findings, err = check.Module(t.Context(), check.Opened(module), nil)
	wantOnlyNotes(t, findings, err)
	return module
}

func TestFrozenMapsBuild(t *testing.T) {
	for _, path := range glob(t, frozenMaps) {
		for _, target := range []res.Game{res.K1, res.K2} {
			buildFrozen(t, path, target)
		}
	}
}

func TestFrozenMapsPassModcheck(t *testing.T) {
	for _, path := range glob(t, frozenMaps) {
		corpus.Modcheck(t, buildFrozen(t, path, res.K1).Files[0])
	}
}

// A key that is no longer understood would be kept in the file and do nothing,
// so look for each one's effect.
func TestFormat1KeepsItsMeaning(t *testing.T) {
	module := buildFrozen(t, frozenMap, 0)
	a, findings, err := gamefile.Load(module)
	wantOnlyNotes(t, findings, err)

	type facts struct {
		Game            res.Game
		English, German string
		Settings        gamefile.Settings
		Entry           geom.Pose
		Sky             geom.Vec3
		Scenery         bool
		Reverb          int
		LoadScreen      bool
		Doors           []doorFacts
		Objects         []string
	}
	names := gamefile.Texts(tlk.Locale{}, a.ARE.Name())
	_, hasLoadScreen := module.Find(build.LoadScreenName("frozen1"), res.TGA, res.TPC)
	got := facts{
		Game: a.Game(), English: names[0], German: names[4], Settings: a.Settings(), Entry: a.IFO.Entry(),
		Sky: a.Layout.Rooms[len(a.Layout.Rooms)-1].Position, Reverb: a.ARE.Root.List("Rooms")[0].Int("EnvAudio"),
		Scenery:    slices.ContainsFunc(a.Layout.Rooms, func(r lyt.Room) bool { return r.Position.Sub(geom.Vec3{-1.4, 0, 2}).Len() < 1e-3 }),
		LoadScreen: hasLoadScreen,
	}
	for _, object := range a.GIT.All() {
		template, _ := object.Template()
		switch note, hasNote := object.MapNote(); {
		case template.Type == res.UTD:
			got.Doors = append(got.Doors, readDoor(t, module, object))
		case hasNote:
			got.Objects = append(got.Objects, object.Tag()+" "+gamefile.Texts(tlk.Locale{}, note)[0])
		case template.Type == res.UTW:
			got.Objects = append(got.Objects, object.Tag())
		default:
			got.Objects = append(got.Objects, template.String())
		}
	}
	slices.Sort(got.Objects)
	slices.SortFunc(got.Doors, func(a, b doorFacts) int { return int(a.Y - b.Y) })

	want := facts{
		Game: res.K1, English: "Frozen Base", German: "Eingefrorener Stützpunkt",
		Settings: gamefile.Settings{
			Lighting: gamefile.Color{0.2, 0.4, 0.6},
			Fog:      &gamefile.Fog{Color: gamefile.Color{0.6, 0.4, 0.2}, Near: 20, Far: 80},
			Audio:    gamefile.Audio{Music: 3, BattleMusic: 4, Ambient: 5, Volume: 40},
			Atmosphere: gamefile.Atmosphere{
				Grass: gamefile.Grass{
					Texture: "lda_grass01", Density: 3, Size: 0.5, Shares: [4]float64{0.5, 0.25, 0.125, 0.125},
					Ambient: gamefile.Color{0.2, 0.4, 0.2}, Diffuse: gamefile.Color{0.4, 0.8, 0.4},
				},
				Weather:    gamefile.Weather{Wind: 1, Rain: 30, Snow: 10, Lightning: 5},
				Reflection: "cm_baremetal", Camera: 1,
			},
		},
		Entry: geom.Pose{Position: geom.Vec3{0.5, 7, 0}, Facing: 270},
		Sky:   geom.Vec3{5, 10, -2}, Reverb: 7, Scenery: true, LoadScreen: true,
		Doors: []doorFacts{
			{Y: -3.75, Exit: "outpost/wp_arrival"},
			{Y: 4, Locked: true},
			{Y: 14.25},
			{Y: 22, Exit: "relay/from_frozen1_1", Label: "To the relay"},
		},
		Objects: []string{"footlker001.utp", "from_outpost_1", "from_relay_1", "hum.uts", "n_guard.utc", "wp_gate Gate"},
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

type doorFacts struct {
	Y           float64
	Locked      bool
	Exit, Label string
}

func readDoor(t *testing.T, module *game.Module, door gamefile.Object) doorFacts {
	template, _ := door.Template()
	entry, ok := module.Find(template.Name, template.Type)
	if !ok {
		t.Fatalf("the module lacks %s", template)
	}
	file, err := gamefile.Read(entry)
	must(t, err)
	facts := doorFacts{Y: door.Pose().Position[1], Locked: gamefile.UTD{File: file}.Locked()}
	if link, ok := door.Link(); ok {
		facts.Exit, facts.Label = link.Module+"/"+link.Tag, gamefile.Texts(tlk.Locale{}, link.Label)[0]
	}
	return facts
}

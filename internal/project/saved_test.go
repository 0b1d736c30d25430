package project_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/editor/document"
	"github.com/kotorkit/kotorkit/internal/editor/folders"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// savedFolder unpacks a modder's folder as the last kotorkit of format 1 left it:
//
//   - the demo's kit, cut down to three rooms and to textures of 8 by 8 pixels;
//   - maze.indoor, generated, with unsaved changes and the editor's settings in home;
//   - mybase.indoor, five halls with two locked doors, installed over a stranger's module.
//
// PyKotor then edited mybase.mod, the first hall was removed, and the map was
// installed again. PyKotor edited both copies, the map was built without
// installing, and PyKotor edited the built copy once more.
func savedFolder(t *testing.T) (dir string, inst *game.Installation) {
	archive, err := zip.OpenReader("testdata/frozen/format1.zip")
	must(t, err)
	defer archive.Close()
	dir = t.TempDir()
	must(t, os.CopyFS(dir, archive))
	must(t, os.CopyFS(filepath.Join(dir, "game"), os.DirFS(demotest.Game(t, res.K1).Dir)))
	for _, path := range append(glob(t, filepath.Join(dir, "home", ".drafts", "*")), filepath.Join(dir, "home", "editor.json")) {
		must(t, os.WriteFile(path, bytes.ReplaceAll(corpus.Read(t, path), []byte("ROOT"), []byte(filepath.ToSlash(dir))), 0o666))
	}
	inst, err = game.Open(filepath.Join(dir, "game"))
	must(t, err)
	return dir, inst
}

func buildSaved(t *testing.T, dir string, m *indoor.Map, options build.Options) *build.Result {
	t.Helper()
	options.Map = m
	options.Kits, _ = kit.Open(t.Context(), filepath.Join(dir, "kits"))
	result, findings, err := build.Build(t.Context(), options)
	if err != nil {
		t.Fatal(findings, err)
	}
	return result
}

func loadMap(t *testing.T, path string) *indoor.Map {
	t.Helper()
	m, err := indoor.Load(path)
	must(t, err)
	return m
}

// editsOf describes what stands in a module. Doors are named by their places.
func editsOf(t *testing.T, path string) (facts, doorTags []string) {
	module, err := game.OpenModule(nil, path)
	must(t, err)
	a, _, err := gamefile.Load(module)
	must(t, err)
	facts = append(facts, "on enter "+a.ARE.Root.ResRef("OnEnter"))
	for _, entry := range module.Own().Entries() {
		if data, _ := entry.Bytes(); entry.Type == res.NCS || entry.Name == "notes" {
			facts = append(facts, fmt.Sprintf("%s: %s", entry.ID, data))
		}
	}
	for _, o := range a.GIT.All() {
		if o.Kind != gamefile.Door {
			facts = append(facts, fmt.Sprintf("%s at %.0f", o, o.Pose().Position[1]))
			continue
		}
		entry, _ := module.Find(o.ResRef("TemplateResRef"), res.UTD)
		blueprint, err := gamefile.Read(entry)
		must(t, err)
		facts = append(facts, fmt.Sprintf("door at %.0f, key %q, to %q", o.Pose().Position[1], blueprint.Root.Text("KeyName"), o.Text("LinkedTo")))
		doorTags = append(doorTags, o.Tag())
	}
	return slices.Sorted(slices.Values(facts)), slices.Sorted(slices.Values(doorTags))
}

func TestEditsToSavedModulesReachTheProject(t *testing.T) {
	want := []string{
		"creature c_guard at 15",
		`door at 12, key "vault_key", to ""`, `door at 20, key "vault_key", to ""`, `door at 36, key "", to "wp_relay"`, `door at 4, key "", to ""`,
		"k_enter.ncs: NCS V1.0 second", "k_ingame.ncs: NCS V1.0 in game", "notes.txt: since the last build",
		"on enter k_enter", "waypoint wp_ingame at 22", "waypoint wp_renamed at 17",
	}
	for name, test := range map[string]struct {
		change    func(*indoor.Map)
		savedHere bool // in format 2, away from its module, so that its ids are not the built numbers
	}{
		"as it is":     {change: func(*indoor.Map) {}},
		"reversed":     {change: func(m *indoor.Map) { slices.Reverse(m.Rooms) }},
		"another id":   {change: func(m *indoor.Map) { m.ID = "renamed" }},
		"saved before": {change: func(*indoor.Map) {}, savedHere: true},
	} {
		t.Run(name, func(t *testing.T) {
			dir, inst := savedFolder(t)
			path := filepath.Join(dir, "mybase.indoor")
			_, oldTags := editsOf(t, filepath.Join(dir, "mybase.mod"))
			m := loadMap(t, path)
			if test.change(m); test.savedHere {
				m, _ = indoor.Decode(path, corpus.Read(t, path))
				must(t, m.Save(t.Context(), path))
				m = loadMap(t, path)
			}
			buildSaved(t, dir, m, build.Options{Game: inst})
			result := buildSaved(t, dir, m, build.Options{Game: inst, Install: true})
			must(t, os.Remove(result.Path))
			must(t, os.Remove(result.Installed))

			got, tags := editsOf(t, buildSaved(t, dir, loadMap(t, path), build.Options{}).Path)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if !test.savedHere && !slices.Equal(tags, oldTags) {
				t.Errorf("the doors were %v, and are %v", oldTags, tags)
			}
		})
	}
}

func TestASavedInstallCanBeUndone(t *testing.T) {
	for _, installsAgain := range []bool{false, true} {
		dir, inst := savedFolder(t)
		if installsAgain {
			buildSaved(t, dir, loadMap(t, filepath.Join(dir, "mybase.indoor")), build.Options{Game: inst, Install: true})
		}
		done, _, err := modfile.Uninstall(t.Context(), inst, "mybase")
		must(t, err)
		if len(done.Restored) != 1 || !bytes.HasSuffix(corpus.Read(t, done.Restored[0]), []byte("theirs")) {
			t.Errorf("the stranger's module is not back: %+v", done)
		}
		if facts, _ := editsOf(t, done.Backup); !slices.Contains(facts, "k_ingame.ncs: NCS V1.0 in game") {
			t.Errorf("the backup has %v", facts)
		}
	}
}

func TestASavedKitDraftAndSettingsOpen(t *testing.T) {
	dir, inst := savedFolder(t)
	k, err := kit.Load(t.Context(), filepath.Join(dir, "kits", "outpost.json"))
	must(t, err)
	findings, err := check.Kit(t.Context(), k, nil)
	if wantOnlyNotes(t, findings, err); len(k.Components) != 3 || len(k.Doors) != 2 {
		t.Errorf("the kit has %d rooms and %d doors", len(k.Components), len(k.Doors))
	}

	settings, err := folders.Open(filepath.Join(dir, "home"))
	must(t, err)
	if c := settings.Choices(); filepath.Clean(c.Game) != inst.Dir || len(c.Kits) != 1 || len(c.Recent) != 1 {
		t.Errorf("the settings are %+v", c)
	}

	drafts := document.Drafts(filepath.Join(dir, "home", ".drafts"))
	doc, err := drafts.Recover(drafts.Orphans()[0])
	must(t, err)
	defer doc.Close()
	if m := doc.Map(); m.Name.String() != "Unsaved Maze" || m.Settings.Fog.Far != 50 || !doc.Dirty() || doc.Disk() != document.Unchanged {
		t.Errorf("the draft is %+v", m)
	}
	if result := buildSaved(t, dir, doc.Map(), build.Options{Game: inst}); result.Rooms != 4 {
		t.Errorf("it builds %d rooms", result.Rooms)
	}
}

func TestARepairOfASavedModuleIsNoEdit(t *testing.T) {
	dir, _ := savedFolder(t)
	path := filepath.Join(dir, "mybase.mod")
	want, _ := editsOf(t, path)
	module, err := game.OpenModule(nil, path)
	must(t, err)
	entries, err := modfile.Repaired(t.Context(), path, module.Own(), []res.Entry{{ID: res.NewID("mybase", res.VIS), Data: res.Memory("mybase_r0 0\r\n")}})
	must(t, err)
	var repaired bytes.Buffer
	must(t, erf.Write(&repaired, erf.MOD, entries))
	must(t, os.WriteFile(path, repaired.Bytes(), 0o666))

	got, _ := editsOf(t, buildSaved(t, dir, loadMap(t, filepath.Join(dir, "mybase.indoor")), build.Options{}).Path)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if kept, _ := filepath.Glob(filepath.Join(dir, "mybase.files", "*.vis")); len(kept) > 0 {
		t.Errorf("the project has %v", kept)
	}
}

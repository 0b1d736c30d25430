package indoor_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/kittest"
	"github.com/kotorkit/kotorkit/kit"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// saveLikeTheToolset drops the "kotorkit" keys of a map's file, and changes its rooms.
func saveLikeTheToolset(t *testing.T, path string, change func(rooms []any) []any) {
	var file map[string]any
	must(t, json.Unmarshal(corpus.Read(t, path), &file))
	delete(file, "kotorkit")
	for _, room := range file["rooms"].([]any) {
		delete(room.(map[string]any), "kotorkit")
	}
	file["rooms"] = change(file["rooms"].([]any))
	data, err := json.Marshal(file)
	must(t, err)
	must(t, os.WriteFile(path, data, 0o666))
}

func savedHalls(t *testing.T) (path string) {
	m, _ := halls(at(0, 0), at(0, 10), at(0, 20))
	m.NewIdentity()
	m.Settings.Fog = &indoor.Fog{Far: 80}
	m.AddObject(2, indoor.Object{Kind: "waypoint", Tag: "end"})
	path = filepath.Join(t.TempDir(), "lair.indoor")
	must(t, m.Save(t.Context(), path))
	return path
}

func TestKeysThatTheToolsetDropsComeBack(t *testing.T) {
	path := savedHalls(t)
	saveLikeTheToolset(t, path, func(rooms []any) []any {
		for _, room := range rooms {
			room.(map[string]any)["position"].([]any)[0] = 1.0
		}
		slices.Reverse(rooms)
		return append(rooms, map[string]any{"position": []int{1, 30, 0}, "kit": "base", "component": "hall"})
	})
	m, err := indoor.Load(path)
	must(t, err)
	wantIDs(t, m, []int{2, 1, 0, 3}, []int{1})
	if m.Settings.Fog == nil || m.Settings.Identity == "" || len(m.Rooms[0].Extra.Objects) != 1 {
		t.Errorf("got %s", encode(t, m))
	}
	if _, findings := resolve(m, kit.NewLibrary(kittest.Hall())); len(findings) != 1 || findings[0].ID != "keys-restored" {
		t.Errorf("got the findings %v", findings)
	}
}

func TestKeysAreNotGivenToAnotherMapOfTheSameFileName(t *testing.T) {
	path := savedHalls(t)
	must(t, os.WriteFile(path, []byte(`{"warp": "other", "rooms": [{"kit": "cave", "component": "mouth"}]}`), 0o666))
	m, err := indoor.Load(path)
	must(t, err)
	if m.Settings.Fog != nil || m.Settings.Identity != "" {
		t.Errorf("got %s", encode(t, m))
	}
	must(t, m.Save(t.Context(), path))
	old, err := indoor.Load(filepath.Join(m.ProjectDir(), "kotorkit", "backups", "map-1.json"))
	if must(t, err); old.Settings.Fog == nil {
		t.Error("the first map's keys are lost")
	}
}

func TestANewMapDoesNotTakeTheProjectOfARenamedOne(t *testing.T) {
	path := savedHalls(t)
	dir := filepath.Dir(path)
	must(t, os.WriteFile(filepath.Join(dir, "lair.files", "mine.ncs"), nil, 0o666))
	must(t, os.Rename(path, filepath.Join(dir, "den.indoor")))
	other := indoor.New("lair", "Lair")
	other.NewIdentity()
	must(t, other.Save(t.Context(), path))
	m, err := indoor.Load(filepath.Join(dir, "den.indoor"))
	must(t, err)
	if found, _ := filepath.Glob(filepath.Join(dir, "*", "mine.ncs")); len(found) != 1 || filepath.Dir(found[0]) != m.ProjectDir() {
		t.Errorf("the script is in %v, and the project is %s", found, m.ProjectDir())
	}
}

func TestTheProjectFollowsARenamedMap(t *testing.T) {
	path := savedHalls(t)
	dir := filepath.Dir(path)
	must(t, os.WriteFile(filepath.Join(dir, "lair.files", "mine.ncs"), nil, 0o666))
	renamed := filepath.Join(dir, "den.indoor")
	must(t, os.WriteFile(renamed, corpus.Read(t, path), 0o666))
	m, err := indoor.Load(renamed)
	if must(t, err); m.ProjectDir() != filepath.Join(dir, "den.files") {
		t.Errorf("a copy of the map takes %s", m.ProjectDir())
	}
	must(t, os.Remove(path))
	if m.ProjectDir() != filepath.Join(dir, "lair.files") {
		t.Errorf("the project is sought in %s", m.ProjectDir())
	}
	must(t, m.Save(t.Context(), renamed))
	corpus.Read(t, filepath.Join(dir, "den.files", "mine.ncs"))
}

func TestADamagedCopyOfTheKeysIsBackedUp(t *testing.T) {
	path := savedHalls(t)
	saveLikeTheToolset(t, path, func(rooms []any) []any { return rooms })
	dir := filepath.Join(filepath.Dir(path), "lair.files", "kotorkit")
	damaged := append([]byte("<<<<<<< HEAD\n"), corpus.Read(t, filepath.Join(dir, "map.json"))...)
	must(t, os.WriteFile(filepath.Join(dir, "map.json"), damaged, 0o666))
	m, err := indoor.Load(path)
	must(t, err)
	must(t, m.Save(t.Context(), path))
	backups, _ := filepath.Glob(filepath.Join(dir, "backups", "*"))
	if len(backups) != 1 || !slices.Equal(corpus.Read(t, backups[0]), damaged) {
		t.Errorf("the backups are %v", backups)
	}
}

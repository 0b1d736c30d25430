package indoor

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

const (
	mapExt     = ".indoor"
	projectExt = ".files"
)

// ProjectDir returns the folder that holds the rest of the map's project:
// NAME.files beside NAME.indoor, which need not exist. If the map's file was
// renamed without it, that is still the folder of the old name. A map without a
// [Map.Path] has none.
func (m *Map) ProjectDir() string {
	if m.Path == "" {
		return ""
	}
	own := projectDirOf(m.Path)
	if disk.IsDir(own) && m.Settings.Identity == "" {
		return own
	}
	if last := loadRemembered(own); disk.IsDir(own) && (last == nil || last.Settings.Identity == m.Settings.Identity) {
		return own
	}
	for _, dir := range orphanedProjects(filepath.Dir(m.Path)) {
		if last := loadRemembered(dir); last != nil && m.isVersionOf(last) {
			return dir
		}
	}
	return own
}

func projectDirOf(path string) string {
	if ext := filepath.Ext(path); strings.EqualFold(ext, mapExt) {
		path = strings.TrimSuffix(path, ext)
	}
	return path + projectExt
}

// orphanedProjects lists the project folders in dir that have no map beside them.
func orphanedProjects(dir string) (orphans []string) {
	entries, _ := os.ReadDir(dir) // no folder, no projects
	used := map[string]bool{}
	for _, entry := range entries {
		used[strings.ToLower(projectDirOf(entry.Name()))] = true
	}
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, projectExt) && !used[strings.ToLower(name)] {
			orphans = append(orphans, filepath.Join(dir, name))
		}
	}
	return orphans
}

// isVersionOf reports whether m is what has become of another map.
func (m *Map) isVersionOf(last *Map) bool {
	if m.Settings.Identity != "" {
		return m.Settings.Identity == last.Settings.Identity
	}
	return m.Similarity(last) >= SameMap
}

func rememberedPath(dir string) string { return filepath.Join(dir, "kotorkit", "map.json") }

// loadRemembered returns the map as [Map.Remember] left it in a project, or nil.
func loadRemembered(dir string) *Map {
	data, err := jsonfile.Read(rememberedPath(dir))
	if err != nil {
		return nil
	}
	m, _ := Decode("", data) // a damaged one is as good as none
	return m
}

// Remember keeps a copy of the map's "kotorkit" keys in its project, for
// [Map.RestoreKeys], and gives the project the name of the map's file.
// [Map.Save] and a build call it.
func (m *Map) Remember(ctx context.Context) error {
	dir := m.ProjectDir()
	if own := projectDirOf(m.Path); dir != own && !disk.Exists(own) && os.Rename(dir, own) == nil {
		dir = own
	}
	slim := m.Clone()
	for i := range slim.Rooms {
		slim.Rooms[i].Walkmesh = nil
	}
	for i, e := range slim.Embedded {
		slim.Embedded[i] = Embedded{ID: e.ID, Extra: e.Extra}
	}
	data, err := slim.Encode()
	path := rememberedPath(dir)
	if err != nil {
		return err
	}
	// If the Toolset saved the map, a copy that could not be put back is the last of its keys:
	// one that cannot be read, or another map's.
	last := loadRemembered(dir)
	if m.Settings.Identity == "" && (last == nil && disk.Exists(path) || last != nil && last.hasKeys() && !m.isVersionOf(last)) {
		if _, err := safefile.Backup(ctx, filepath.Join(filepath.Dir(path), "backups"), "map.json", res.File(path)); err != nil {
			return err
		}
	}
	return safefile.Update(ctx, path, data)
}

// moveOtherProjectAside moves aside the project that another map has left under the name of this
// one's. That map finds it again under any name.
func (m *Map) moveOtherProjectAside() error {
	own := projectDirOf(m.Path)
	if last := loadRemembered(own); last == nil || m.Settings.Identity == "" || m.isVersionOf(last) {
		return nil
	}
	_, err := safefile.MoveAside(own)
	return err
}

// RestoreKeys puts back the "kotorkit" keys that the Holocron Toolset drops when
// it saves a map, from the copy in the map's project. A map of format 1 gets
// only the ids that its rooms and objects last had. [Load] calls it, and
// [Resolve] reports what it did.
func (m *Map) RestoreKeys() {
	if m.Settings.Format >= 2 || m.Path == "" {
		return
	}
	dir := m.ProjectDir()
	last := loadRemembered(dir)
	if last == nil {
		m.keepBuiltNumbers()
	}
	if last == nil || res.Fold(last.ID) != res.Fold(m.ID) && !m.isVersionOf(last) {
		return
	}
	if m.Settings.Format == 0 && !m.hasKeys() && last.hasKeys() {
		m.Settings, m.restoredFrom = last.Settings, rememberedPath(dir)
		for i, j := range matchRooms(m, last) {
			if j >= 0 {
				m.Rooms[i].Extra = last.Rooms[j].clone().Extra
			}
		}
		for i, e := range m.Embedded {
			if old := last.embedded(e.ID); old != nil {
				m.Embedded[i].Extra = old.Extra
			}
		}
	}
	m.CopyIDs(last)
	m.Settings.Format = Format
}

// keepBuiltNumbers gives the rooms of a map from before ids the numbers that
// they have in the module beside it. Scripts know the doors by those, and they
// differ from the indices if rooms have been removed or reordered since.
func (m *Map) keepBuiltNumbers() {
	name, err := m.ModuleName()
	if err != nil {
		return
	}
	module, err := erf.Open(filepath.Join(filepath.Dir(m.Path), name+".mod"))
	if err != nil {
		return
	}
	var record struct {
		Rooms []struct {
			Number int `json:"number"`
		} `json:"rooms"`
	}
	entry, hasRecord := module.Find("kotorkit_record", res.TXT)
	storedEntry, hasMap := module.Find(Stored.Name, Stored.Type)
	if !hasRecord || !hasMap {
		return
	}
	if data, err := entry.Bytes(); err != nil || json.Unmarshal(data, &record) != nil {
		return
	}
	stored, err := LoadStored(storedEntry)
	if err != nil || len(stored.Rooms) != len(record.Rooms) || !m.isVersionOf(stored) {
		return
	}
	for i, room := range record.Rooms {
		stored.Rooms[i].Extra.ID = room.Number
	}
	if stored.assignIDs(); stored.checkIDs() == nil {
		m.CopyIDs(stored)
	}
}

// hasKeys reports whether the map has any "kotorkit" key besides ids.
func (m *Map) hasKeys() bool {
	settings := m.Settings
	settings.Format, settings.NextRoom, settings.LastObject = 0, 0, 0
	return !isZero(settings) ||
		slices.ContainsFunc(m.Embedded, func(e Embedded) bool { return !isZero(e.Extra) }) ||
		slices.ContainsFunc(m.Rooms, func(r Room) bool {
			r.Extra.ID = 0
			return !isZero(r.Extra)
		})
}

func isZero(v any) bool { return reflect.ValueOf(v).IsZero() }

package modfile

import (
	"bytes"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// A file in Override beats the module's, so an extension cannot work while Override
// has its own version of a layout or a walkmesh that the extension changes. Changing
// it there would change every module that shares the area. So an install moves it
// out, and puts it into those other modules, which then play as before.

// OverrideInTheWay is the kind of finding for such a file.
var OverrideInTheWay = diag.Kind{
	ID: "override-beats-extension", Severity: diag.Warning,
	Meaning: "Override has its own version of a file that the extension changes, and the game prefers that. The module's version was made from it. With --install this is a note.",
	Remedy:  "Build with --install. That moves the file out of Override and into any other module that uses it, and `kotorkit uninstall` puts it back.",
}

// IsOfArea reports whether a resource is the area's alone, or one of its rooms'.
func IsOfArea(area string, id res.ID) bool {
	return id.Name == area && (id.Type == res.LYT || id.Type == res.VIS || id.Type == res.PTH) || id.Name == gamefile.MinimapName(area) ||
		id.Type == res.WOK || id.Type == res.MDL || id.Type == res.MDX
}

// Uses reports whether a resource is named after an area, its minimap or one of its rooms.
func Uses(a *gamefile.Area, id res.ID) bool {
	return id.Name == a.Name || id.Name == gamefile.MinimapName(a.Name) ||
		a.Layout != nil && slices.ContainsFunc(a.Layout.Rooms, func(r lyt.Room) bool { return res.Fold(r.Name) == id.Name })
}

// A Shadow is a file in Override that would beat one that an extension changes.
type Shadow struct {
	res.Entry
	// Path is where it lies, or where it lay before an install moved it.
	Path    string
	IsMoved bool
	file    overrideFile
}

// Shadows returns the files that installing the module takes out of Override.
func (m *Module) Shadows() (shadows []Shadow) {
	if m.Original == nil || m.Original.game == nil {
		return nil
	}
	inst := m.Original.game
	for _, changed := range m.Changes() {
		if !IsOfArea(m.Area, changed.ID) {
			continue
		}
		for _, t := range sameSlot(changed.Type) {
			id := res.NewID(changed.Name, t)
			entry, _ := inst.Override().Find(id.Name, id.Type)
			path, isLoose := entry.Data.(res.File)
			folder, err := filepath.Rel(inst.Dir, filepath.Dir(string(path)))
			earlier := slices.IndexFunc(m.Original.moved, func(f overrideFile) bool { named, _ := res.ParseID(f.Name); return named == id })
			switch {
			case isLoose && err == nil && filepath.IsLocal(folder): // and so not the Workshop's
				shadows = append(shadows, Shadow{entry, string(path), false, overrideFile{Name: filepath.Base(string(path)), Folder: filepath.ToSlash(folder)}})
			case earlier >= 0:
				file := m.Original.moved[earlier]
				backup := res.Entry{ID: id, Data: res.File(filepath.Join(gameBackupDir(inst), file.Replaced))}
				shadows = append(shadows, Shadow{backup, file.path(inst), true, file})
			}
		}
	}
	return shadows
}

// backUpShadows returns the manifest's entries for the files that are to leave Override.
func backUpShadows(ctx context.Context, inst *game.Installation, shadows []Shadow) (files []overrideFile, err error) {
	for _, s := range shadows {
		if !s.IsMoved {
			backup, err := safefile.Backup(ctx, gameBackupDir(inst), s.file.Name, s.Data)
			if err != nil {
				return nil, err
			}
			s.file.Replaced = filepath.Base(backup)
		}
		files = append(files, s.file)
	}
	return files, nil
}

// SharedWith returns the game's other modules that use any of these files, with those that each uses.
func SharedWith(inst *game.Installation, module string, files []res.Entry) map[string][]res.Entry {
	users := map[string][]res.Entry{}
	if len(files) == 0 {
		return users
	}
	for _, name := range inst.ModuleNames() {
		other, err := inst.Module(name)
		if err != nil || res.Fold(name) == module {
			continue // the game cannot load a damaged one either
		}
		a, _, err := gamefile.Load(res.Chain{res.NewSet(slices.Clone(files)), other})
		if err != nil {
			continue
		}
		for _, file := range files {
			if Uses(a, file.ID) {
				users[name] = append(users[name], file)
			}
		}
	}
	return users
}

// sharingModules returns each other module that uses a shadow, as a .mod with that file in it.
func sharingModules(inst *game.Installation, module string, shadows []Shadow) (modules []res.Entry, err error) {
	var files []res.Entry
	isMoved := map[res.ID]bool{}
	for _, s := range shadows {
		files, isMoved[s.ID] = append(files, s.Entry), s.IsMoved
	}
	users := SharedWith(inst, module, files)
	for _, name := range slices.Sorted(maps.Keys(users)) {
		other, err := inst.Module(name)
		if err != nil {
			return nil, err
		}
		// What an earlier install moved no longer beats the module's own, which may have been changed since.
		own := other.Own()
		lacking := slices.DeleteFunc(users[name], func(file res.Entry) bool {
			_, has := own.Find(file.Name, file.Type)
			return has && isMoved[file.ID]
		})
		var data []byte
		if len(lacking) == 0 && strings.EqualFold(filepath.Ext(other.Files[0]), ".mod") {
			data, err = res.File(other.Files[0]).Bytes()
		} else {
			var archive bytes.Buffer
			err = erf.Write(&archive, erf.MOD, level.Replace(own.Entries(), lacking))
			data = archive.Bytes()
		}
		if err != nil {
			return nil, err
		}
		modules = append(modules, res.Entry{ID: res.NewID(name, res.MOD), Data: res.Memory(data)})
	}
	return modules, nil
}

package modfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/checksum"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// gameBackupDir is in the game's folder. In modules/, the game would take a
// backup for a module, since it reads a file's name only up to the first dot.
func gameBackupDir(inst *game.Installation) string {
	return filepath.Join(inst.Dir, safefile.BackupFolder)
}

// A manifest says what installing a module did to a game, so that it can be undone.
type manifest struct {
	// Map is the path of the map that the module was built from.
	Map string `json:"map,omitzero"`
	// Replaced is the backup of the stranger's module that was there, if any.
	Replaced string         `json:"replaced,omitzero"`
	Override []overrideFile `json:"override,omitempty"`
	// Previous is the manifest of that module, if kotorkit had installed it.
	Previous *manifest `json:"previous,omitzero"`

	exists bool
}

// An overrideFile is a file besides the module that an install has written, or moved away.
type overrideFile struct {
	Name string `json:"name"`
	// Folder is its path in the game, unless that is Override.
	Folder   string `json:"folder,omitzero"`
	Checksum string `json:"checksum"`
	Replaced string `json:"replaced,omitzero"` // the backup of what was there
}

func (f overrideFile) isMoved() bool { return f.Checksum == "" && f.Replaced != "" }

func (f overrideFile) path(inst *game.Installation) string {
	if f.Folder == "" {
		return spelled(inst.OverrideDir(), f.Name)
	}
	return spelled(filepath.Join(inst.Dir, filepath.FromSlash(f.Folder)), f.Name)
}

// placeOf returns where an install puts a file.
func placeOf(inst *game.Installation, file res.Entry) overrideFile {
	if file.Type == res.MOD {
		return overrideFile{Name: file.String(), Folder: filepath.Base(inst.ModulesDir())}
	}
	return overrideFile{Name: file.String()}
}

func manifestPath(inst *game.Installation, module string) string {
	return filepath.Join(gameBackupDir(inst), module+".json")
}

// readManifest returns an empty one where there is none, or it is damaged.
func readManifest(inst *game.Installation, module string) *manifest {
	m := &manifest{exists: true}
	if data, err := jsonfile.Read(manifestPath(inst, module)); err != nil || jsonfile.Decode(data, m) != nil || !m.hasOnlyFileNames() {
		return new(manifest)
	}
	return m
}

func (m *manifest) hasOnlyFileNames() bool {
	isName := func(name string) bool { return name == "" || safefile.IsPortable(name) }
	return m == nil || isName(m.Replaced) && m.Previous.hasOnlyFileNames() &&
		!slices.ContainsFunc(m.Override, func(f overrideFile) bool {
			return !safefile.IsPortable(f.Name) || !isName(f.Replaced) || f.Folder != "" && !filepath.IsLocal(f.Folder)
		})
}

func (m *manifest) save(ctx context.Context, inst *game.Installation, module string) error {
	data, err := jsonfile.Encode(m)
	if err != nil {
		return err
	}
	return safefile.Update(ctx, manifestPath(inst, module), data)
}

// spelled returns the path of a file in dir as it is spelled there, if it is there.
func spelled(dir, name string) string {
	entries, _ := os.ReadDir(dir) // a game need not have the folder
	if i := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), name) }); i >= 0 {
		name = entries[i].Name()
	}
	return filepath.Join(dir, name)
}

func installedPath(inst *game.Installation, module string) string {
	return spelled(inst.ModulesDir(), module+".mod")
}

// checkInstall reports a module of the game that installing would hide.
func (j *Job) checkInstall() diag.List {
	hidden := spelled(j.Game.ModulesDir(), j.name+".rim")
	if !disk.Exists(hidden) || j.Force || j.Map.Settings.ReplacesModule || j.Map.Settings.Extends != nil || j.installed.info != nil {
		return nil
	}
	return diag.List{NotOurs.New(hidden, "the game has a module of this name, which %s.mod would hide", j.name).
		WithRemedy("Give the map another id, or replace the game's module with --force.")}
}

// checkOverride fails if the module's Override files would replace those of
// another installed module, as the load screens of ids that start alike would.
func (j *Job) checkOverride(m *Module) error {
	if !j.Install || j.Force {
		return nil
	}
	files := m.overrideFiles()
	if len(files) == 0 {
		return nil
	}
	entries, _ := os.ReadDir(gameBackupDir(j.Game)) // no folder, no manifests
	for _, entry := range entries {
		other, ok := strings.CutSuffix(entry.Name(), ".json")
		if !ok || other == j.name || !disk.Exists(installedPath(j.Game, other)) {
			continue
		}
		for _, theirs := range readManifest(j.Game, other).Override {
			path := spelled(j.Game.OverrideDir(), theirs.Name)
			if slices.ContainsFunc(files, func(ours res.Entry) bool { return ours.String() == theirs.Name && !res.SameBytes(ours, res.File(path)) }) {
				return NotOurs.New(path, "the installed module %s has a file of this name too: the game cuts a load screen's name to %d characters", other, res.MaxNameLength).
					WithRemedy("Give the map an id that differs within its first 11 characters, or replace the file with --force.")
			}
		}
	}
	return nil
}

func (m *Module) overrideFiles() []res.Entry {
	return append(LoadScreen(m.Name, res.NewSet(slices.Clone(m.Files))), m.Override...)
}

// install does all of installing but put the module's file in place. backup is
// where the module that was there is kept for good, if it is. It returns where
// that is kept at all: the map's own is kept until the next install.
func (j *Job) install(ctx context.Context, m *Module, backup string, findings *diag.List) (_ string, err error) {
	if err := safefile.CheckNotOpen(j.installed.path); err != nil {
		return "", err
	}
	old := readManifest(j.Game, j.name)
	now := &manifest{Replaced: old.Replaced, Previous: old.Previous}
	if !old.exists && j.installed.info != nil {
		now.Replaced = replacedWithoutManifest(j.Game, j.name)
	}
	if j.Map.Path != "" {
		now.Map, _ = filepath.Abs(j.Map.Path) // it only helps to tell maps apart
	}
	if j.installed.isStranger {
		if now.Replaced, now.Previous = filepath.Base(backup), nil; old.exists {
			now.Previous, old = old, new(manifest)
		}
	}
	if backup == "" && disk.Exists(j.installed.path) {
		backup = previousPath(j.Game, j.name)
		if err := safefile.WriteData(ctx, backup, res.File(j.installed.path)); err != nil {
			return "", err
		}
	}
	shadows := m.Shadows()
	sharing, err := sharingModules(j.Game, j.name, shadows)
	if err != nil {
		return "", err
	}
	if now.Override, err = backUpShadows(ctx, j.Game, shadows); err != nil {
		return "", err
	}
	files := append(m.overrideFiles(), sharing...)
	for _, file := range files {
		installed, err := makeWayFor(ctx, j.Game, file, old, findings)
		if err != nil {
			return "", err
		}
		now.Override = append(now.Override, installed)
	}
	for _, file := range old.Override {
		if !slices.ContainsFunc(now.Override, func(kept overrideFile) bool { return kept.Name == file.Name }) {
			if err := new(Uninstalled).removeOverride(ctx, j.Game, file); err != nil {
				return "", err
			}
		}
	}
	// The manifest goes first, so that a crash leaves nothing that it does not name.
	if err := now.save(ctx, j.Game, j.name); err != nil {
		return "", err
	}
	for _, file := range files {
		if path := placeOf(j.Game, file).path(j.Game); !res.SameBytes(file, res.File(path)) {
			if err := safefile.WriteData(ctx, path, file); err != nil {
				return "", err
			}
		}
	}
	for _, shadow := range shadows {
		if err := safefile.Remove(shadow.Path); err != nil {
			return "", err
		}
	}
	return backup, nil
}

func previousPath(inst *game.Installation, module string) string {
	return filepath.Join(gameBackupDir(inst), module+"-previous.mod")
}

// makeWayFor backs up the file in Override that has this one's name, unless the
// last install put it there.
func makeWayFor(ctx context.Context, inst *game.Installation, file res.Entry, last *manifest, findings *diag.List) (overrideFile, error) {
	var before overrideFile
	if i := slices.IndexFunc(last.Override, func(f overrideFile) bool { return f.Name == file.String() }); i >= 0 {
		before = last.Override[i]
	}
	sum, err := checksum.Of(file.Data)
	if err != nil {
		return before, err
	}
	now := placeOf(inst, file)
	now.Checksum, now.Replaced = sum.String(), before.Replaced
	there := res.File(now.path(inst))
	if found, err := checksum.Of(there); errors.Is(err, fs.ErrNotExist) || err == nil && found.String() == before.Checksum {
		return now, nil
	}
	backup, err := safefile.Backup(ctx, gameBackupDir(inst), file.String(), there)
	now.Replaced = filepath.Base(backup)
	findings.Add(keptAs(string(there), backup))
	return now, err
}

// explainInstall gives the usual causes of a failure to write in the game's folder.
func explainInstall(path string, err error) error {
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		return CannotInstall.New(filepath.Dir(path), "the game's folder is read-only for you, or the game has the module open: %s", diag.From(err).Message).
			WithRemedy("Close the game. If it is under Program Files, run kotorkit as administrator, or copy %s there yourself.", filepath.Base(path))
	}
	return err
}

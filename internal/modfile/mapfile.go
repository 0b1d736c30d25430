package modfile

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

const backupExt = ".bak"

// ReplaceMap saves a map at path without losing the file that is there, and
// returns where that is kept: as PATH.bak, whose earlier content moves on to
// PATH.1.bak and so on. If it was another map, its project is moved aside too.
// A map that comes from another file takes a copy of its project along.
func ReplaceMap(ctx context.Context, m *indoor.Map, path string) (backup string, findings diag.List, err error) {
	if err := m.Validate(); err != nil {
		return "", nil, err
	}
	if slices.Contains([]string{".mod", ".rim", ".erf"}, strings.ToLower(filepath.Ext(path))) {
		return "", nil, NotOurs.New(path, "this is a module's name, and what would be written is a map").WithRemedy("Name an .indoor file, and then build it.")
	}
	if info, err := os.Stat(path); err == nil && disk.IsFileMode(info.Mode()) {
		if unlock, err := safefile.Lock(ctx, dirNamedAfter(path)); err == nil { // or else writing tells why not
			defer unlock()
		}
		if backup, err = backUpMap(ctx, path); err != nil {
			return "", nil, err
		}
	}
	if !disk.IsDir(path) { // which Save refuses
		if findings, err = Copy(ctx, m, path); err != nil {
			return "", findings, err
		}
	}
	return backup, findings, m.Save(ctx, path)
}

func backUpMap(ctx context.Context, path string) (backup string, err error) {
	backup = path + backupExt
	if disk.Exists(backup) && !res.SameBytes(res.File(backup), res.File(path)) {
		for n := 1; ; n++ {
			older := fmt.Sprintf("%s.%d%s", path, n, backupExt)
			if !disk.Exists(older) || res.SameBytes(res.File(older), res.File(backup)) {
				err = safefile.WriteData(ctx, older, res.File(backup))
				break
			}
		}
	}
	if err == nil {
		err = safefile.WriteData(ctx, backup, res.File(path))
	}
	return backup, err
}

// moveProjectAside renames the project of a map that is about to be replaced, if
// it holds any work. The map finds it again under any name.
func moveProjectAside(ctx context.Context, old *indoor.Map) (diag.List, error) {
	if !disk.IsDir(old.ProjectDir()) {
		return nil, nil
	}
	if err := old.Remember(ctx); err != nil {
		return nil, err
	}
	data, _ := jsonfile.Read(old.Path)
	file, err := indoor.Decode(old.Path, data)
	hasOwnKeys := err == nil && file.Settings.Format >= 2 // or else the project has their last copy
	if p, _, err := Open(old); err == nil && p.isEmpty() && hasOwnKeys {
		return nil, os.RemoveAll(p.Dir)
	}
	dir := old.ProjectDir()
	aside, err := safefile.MoveAside(dir)
	if err != nil {
		return nil, err
	}
	return diag.List{backedUp.New(dir, "it belongs to the map that was replaced, and is now %s", aside).
		WithRemedy("Copy from there what the new map is to have too.")}, nil
}

// isEmpty reports whether the folder holds only what kotorkit notes of every map.
func (p *Project) isEmpty() bool {
	all, _ := os.ReadDir(p.Dir) // Open has read it
	own, err := os.ReadDir(p.ownPath())
	return len(p.edits) == 0 && len(all) == 1 && err == nil && !slices.ContainsFunc(own, func(entry fs.DirEntry) bool {
		return entry.Name() != rememberedFile && entry.Name() != historyFile && entry.Name() != editsFile
	})
}

// dirNamedAfter returns NAME.files for NAME.indoor.
func dirNamedAfter(path string) string { return (&indoor.Map{Path: path}).ProjectDir() }

// Copy gives the map that is about to be saved at path a copy of m's project.
// That of another map that is there is moved aside.
func Copy(ctx context.Context, m *indoor.Map, path string) (findings diag.List, err error) {
	from, to := m.ProjectDir(), dirNamedAfter(path)
	if disk.Same(m.Path, path) || disk.Same(from, to) {
		return nil, nil
	}
	old, err := indoor.Load(path)
	if err != nil { // its project may be there all the same
		if old, err = indoor.Load(filepath.Join(to, ownFolder, rememberedFile)); err == nil {
			old.Path = path
		}
	}
	if err == nil && (old.Settings.Identity != m.Settings.Identity || m.Settings.Identity == "" && m.Similarity(old) < indoor.SameMap) {
		if findings, err = moveProjectAside(ctx, old); err != nil {
			return findings, err
		}
	}
	if !disk.IsDir(from) {
		return findings, nil
	}
	return findings, walk(from, func(file string, entry fs.DirEntry) error {
		name, _ := filepath.Rel(from, file) // it is inside
		own := append(strings.Split(filepath.ToSlash(name), "/"), "")
		if !disk.IsFileMode(entry.Type()) || own[0] == ownFolder && (own[1] == backupFolder || own[1] == rememberedFile) {
			return nil
		}
		_, err := (&Project{Dir: to}).put(ctx, filepath.Join(to, name), res.File(file))
		return err
	})
}

// Recover is [ReplaceMap] for a map that was stored in a module. It also saves the
// module's load screen beside the map, and all its edits in the map's project.
func Recover(ctx context.Context, m *indoor.Map, module *game.Module, path string) (backup string, findings diag.List, err error) {
	m.Path = ""
	if m.Settings.LoadScreen != "" {
		m.Settings.LoadScreen = ""
		if image, ok := module.Own().Find(gamefile.LoadScreenName(res.Fold(m.ID)), texture.Types...); ok {
			saved, err := safefile.Backup(ctx, filepath.Dir(path), image.String(), image)
			if err != nil {
				return "", nil, err
			}
			m.Settings.LoadScreen = filepath.Base(saved)
		}
	}
	if c, err := openCopy(module.Files[0]); c != nil && err == nil && c.format1 != nil {
		*m = *c.format1.numbered(m)
	}
	if backup, findings, err = ReplaceMap(ctx, m, path); err != nil {
		return backup, findings, err
	}
	m.Path = path
	if err := recoverLookFiles(ctx, m, module); err != nil {
		return backup, findings, err
	}
	more, err := recoverEdits(ctx, m, module.Files[0])
	return backup, append(findings, more...), err
}

func recoverEdits(ctx context.Context, m *indoor.Map, module string) (diag.List, error) {
	c, err := openCopy(module)
	if err == nil && c != nil {
		err = c.read(ctx)
	}
	if err != nil || c == nil {
		return diag.List{unreadableCopy.Wrap(module, cmp.Or(err, fs.ErrNotExist))}, ctx.Err()
	}
	j := &Job{Options: Options{Map: m, Prefer: module}, takenFrom: map[string]*source{}, history: new(history)}
	var findings diag.List
	if j.Project, findings, err = Open(m); err != nil {
		return findings, err
	}
	j.saved = maps.Clone(j.Project.edits)
	j.upgrade([]*moduleCopy{c})
	s := j.compare(c)
	more, err := j.takeIn(s)
	if findings.Add(more...); err != nil {
		return findings, err
	}
	j.Project.addName(moduleName{c.record.Module, c.record.Area})
	if err := j.Project.save(ctx, j.saved); err != nil {
		return findings, err
	}
	// The edits count as taken, but the module may be somebody else's, and is not watched.
	h := readHistory(j.Project.Dir)
	if _, err := h.addRecord(ctx, j.Project, c.recordID, s.now); err != nil {
		return findings, err
	}
	return findings, h.save(ctx, j.Project)
}

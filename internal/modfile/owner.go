package modfile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/res"
)

// claim says how strongly a map can claim to have made a copy, or 0 if it
// cannot. Its project's history counts most, then its identity, and for maps
// from before identities how alike they are.
func claim(m *indoor.Map, h *history, c *moduleCopy, stored *indoor.Map) float64 {
	mine, theirs := m.Settings.Identity, stored.Settings.Identity
	similarity := m.Similarity(stored)
	switch {
	case mine != "" && mine != theirs:
		return 0
	case slices.Contains(h.Builds, c.buildID):
		return 4
	case mine != "":
		return 3
	case similarity < indoor.SameMap || theirs != "" && m.Settings.Format > 0:
		return 0
	case res.Fold(m.ID) == res.Fold(stored.ID):
		return similarity + 0.1
	}
	return similarity
}

// checkOwner returns an error unless the job's map made the copy. Another map
// with a stronger claim may lie beside it, or have installed the copy.
func (j *Job) checkOwner(c *moduleCopy) error {
	if c.format1 == nil && slices.Contains(j.history.Builds, c.buildID) && j.Map.Settings.Identity == "" {
		return nil
	}
	stored, err := c.storedMap()
	if known, _ := j.knownCopy(c.path); err != nil && known.RecordID == c.recordID {
		return nil // a person took the map out of it
	} else if err != nil {
		return err
	}
	mine := claim(j.Map, j.history, c, stored)
	if mine == 0 {
		return fmt.Errorf("it was built from another map, %q, of %s", stored.Name, diag.Plural(len(stored.Rooms), "room"))
	}
	if slices.Contains(j.history.Builds, c.buildID) {
		return nil
	}
	rivals := j.filesBeside(func(name string) bool { return strings.HasSuffix(name, ".indoor") })
	if j.Game != nil && j.Map.Settings.Identity == "" && disk.Same(filepath.Dir(c.path), j.Game.ModulesDir()) {
		rivals = append(rivals, readManifest(j.Game, res.Fold(stored.ID)).Map)
	}
	for _, path := range rivals {
		if disk.Same(path, j.Map.Path) {
			continue
		}
		if rival, err := indoor.Load(path); err == nil && claim(rival, readHistory(rival.ProjectDir()), c, stored) > mine {
			return fmt.Errorf("it was built from %s", path)
		}
	}
	return nil
}

// isFromReplacedMap reports whether the copy was built from a map that had the
// same file until [ReplaceMap] moved it aside.
func (j *Job) isFromReplacedMap(c *moduleCopy) bool {
	stored, err := c.storedMap()
	prefix := strings.ToLower(filepath.Base(j.Map.Path)) + "."
	backups := j.filesBeside(func(name string) bool { return strings.HasPrefix(name, prefix) && strings.HasSuffix(name, backupExt) })
	return err == nil && slices.ContainsFunc(backups, func(path string) bool {
		old, err := indoor.Load(path)
		return err == nil && claim(old, new(history), c, stored) > 0
	})
}

// filesBeside lists the files in the map's folder whose names, in lower case, are wanted.
func (j *Job) filesBeside(wanted func(name string) bool) (paths []string) {
	if j.Map.Path == "" {
		return nil
	}
	dir := filepath.Dir(j.Map.Path)
	entries, _ := os.ReadDir(dir) // no folder, no files
	for _, entry := range entries {
		if wanted(strings.ToLower(entry.Name())) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

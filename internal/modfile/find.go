package modfile

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/disk"
)

// findCopies reads the copies of the module, and decides what becomes of the
// files that the job is to replace.
func (j *Job) findCopies(ctx context.Context) (copies []*moduleCopy, findings diag.List) {
	if j.Output != "" {
		j.output = &target{path: j.Output}
	}
	if j.Install {
		if j.installed = (&target{path: installedPath(j.Game, j.name)}); samePlace(j.installed.path, j.Output) {
			j.output = j.installed
		}
	}
	var seen []string
	visit := func(path string, t *target) {
		if slices.ContainsFunc(seen, func(other string) bool { return samePlace(path, other) }) {
			return
		}
		seen = append(seen, path)
		c, more := j.examine(ctx, path, t)
		if findings.Add(more...); c != nil {
			copies = append(copies, c)
		}
	}
	for _, t := range []*target{j.output, j.installed} {
		if t != nil {
			visit(t.path, t)
		}
	}
	for _, path := range j.otherPlaces() {
		visit(path, nil)
	}
	// The module may have been installed by hand, and under an earlier id.
	if j.Game != nil {
		visit(installedPath(j.Game, j.name), nil)
		for _, name := range j.Project.names {
			visit(installedPath(j.Game, name.module), nil)
		}
		for _, c := range slices.Clone(copies) {
			visit(installedPath(j.Game, moduleOfFile(c.path)), nil)
		}
	}
	return copies, findings
}

// otherPlaces lists where else the module may lie.
func (j *Job) otherPlaces() []string {
	paths := j.filesBeside(func(name string) bool { return name == j.name+".mod" })
	for _, known := range j.history.Copies {
		paths = append(paths, j.absolute(known.Path))
	}
	if len(j.history.Builds) == 0 { // the id may have changed since a build that the project knows nothing of
		for _, path := range j.filesBeside(func(name string) bool { return strings.HasSuffix(name, ".mod") }) {
			if c, err := openCopy(path); c != nil && err == nil {
				if stored, err := c.storedMap(); err == nil && strings.EqualFold(stored.ID, moduleOfFile(path)) && stored.Name.String() == j.Map.Name.String() {
					paths = append(paths, path)
				}
			}
		}
	}
	if j.Prefer != "" {
		paths = append(paths, j.Prefer)
	}
	return paths
}

func moduleOfFile(path string) string {
	return strings.ToLower(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
}

// examine returns the copy at path, if it is the map's and can be read. t is the
// target that has this path, if any.
func (j *Job) examine(ctx context.Context, path string, t *target) (*moduleCopy, diag.List) {
	if t != nil {
		t.info, _ = os.Stat(path) // nil if there is no file
	}
	c, err := openCopy(path)
	if c == nil && err == nil {
		return nil, nil
	}
	isBuilt := err == nil
	if isBuilt && !j.prefers(path) {
		err = j.checkOwner(c)
	}
	isOurs := err == nil
	if isOurs {
		if err = c.read(ctx); err == nil {
			return c, nil
		}
	}
	switch _, isKnown := j.knownCopy(path); {
	case t == nil && j.prefers(path):
		return nil, diag.List{unreadableCopy.Wrap(path, err).WithSeverity(diag.Error)}
	case t == nil && (isOurs || isKnown && !isBuilt && !errors.Is(err, errNotBuilt)):
		return nil, diag.List{unreadableCopy.Wrap(path, err)}
	case t == nil:
	case isBuilt && !isOurs && j.isFromReplacedMap(c):
		t.backUp = c.read(ctx) != nil || c.isEdited()
	case j.Force || t == j.installed && j.Map.Settings.Extends != nil && errors.Is(err, errNotBuilt): // the new one has all that it holds
		t.backUp, t.isStranger = true, !isOurs
	default:
		f := NotOurs.New(path, "replacing this file would lose what it holds: %v", err)
		if isBuilt && !isOurs {
			f = f.WithRemedy("Give the map another id, or replace the file with --force, which backs it up. If it is this map's after all, --prefer \"%s\" takes its edits.", path)
		}
		return nil, diag.List{f}
	}
	return nil, nil
}

// samePlace reports whether two paths name one file, which need not exist.
func samePlace(a, b string) bool {
	return disk.Same(a, b) || strings.EqualFold(filepath.Base(a), filepath.Base(b)) && disk.Same(filepath.Dir(a), filepath.Dir(b))
}

// relative returns a path from the map's folder if it lies below that, so that
// the project can be moved. Any other is absolute.
func (j *Job) relative(path string) string {
	dir, _ := filepath.Abs(filepath.Dir(j.Map.Path)) // these fail only without a working folder
	path, _ = filepath.Abs(path)
	if inside, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(inside) {
		return filepath.ToSlash(inside)
	}
	return path
}

func (j *Job) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(j.Map.Path), filepath.FromSlash(path))
}

func (j *Job) knownCopy(path string) (knownCopy, bool) {
	for _, known := range j.history.Copies {
		if samePlace(j.absolute(known.Path), path) {
			return known, true
		}
	}
	return knownCopy{}, false
}

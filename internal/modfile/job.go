package modfile

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/safefile"
)

// Options say which map a [Job] is for, and where its module is to go.
type Options struct {
	Map *indoor.Map
	// Game is where an installed copy is sought. It may be nil.
	Game *game.Installation
	// Output is the .mod file to write, if any.
	Output string
	// Install puts the module in Game as well.
	Install bool
	// Force replaces a stranger's file, which is then backed up for good.
	Force bool
	// Fresh drops the edits that were made with other tools.
	Fresh bool
	// Prefer is the copy of the module, or the project's folder, that wins a
	// [Conflict]. A module counts as the map's own, whichever map it was built from.
	Prefer string
	// ReadOnly is for a job that will write nothing.
	ReadOnly bool
	Progress diag.Progress
}

// A Job is one build of a project. [Begin] takes in the edits of other tools,
// [Project.Apply] adds all edits to the generated module, and [Job.Write] or
// [Job.Save] stores the result. Nothing is written before then.
type Job struct {
	Options
	Project *Project

	name      string // of the module
	history   *history
	saved     edits // those that the folder has
	sources   []*source
	takenFrom map[string]*source
	output    *target
	installed *target
	// keepsHistory is unset where the map's folder is better left alone.
	keepsHistory bool
	unlock       func()
}

// Begin reads a map's project and each copy of its module, and takes the edits
// of those into the project, in memory. It fails if a stranger's file is in the
// way, or if edits conflict, with a finding for each. Close the job in any case.
func Begin(ctx context.Context, options Options) (*Job, diag.List, error) {
	j := &Job{Options: options, takenFrom: map[string]*source{}, unlock: func() {}}
	findings, err := j.begin(ctx)
	if err == nil {
		err = findings.Err()
	}
	if err != nil { // nothing is taken in after all
		findings = slices.DeleteFunc(findings, func(f diag.Finding) bool { return f.ID == editsTaken.ID })
	}
	return j, findings, err
}

// Close lets other jobs work on the project.
func (j *Job) Close() { j.unlock() }

// Shift returns the shift of the map's last build, if there was one. Without a
// history, a copy of the module tells.
func (j *Job) Shift() (shift geom.Vec2, built bool) {
	if len(j.history.Builds) == 0 && len(j.sources) > 0 {
		return j.sources[0].record.Shift, true
	}
	return j.history.Shift, len(j.history.Builds) > 0
}

func (j *Job) begin(ctx context.Context) (findings diag.List, err error) {
	if j.name, err = j.Map.ModuleName(); err != nil {
		return nil, err
	}
	if j.Prefer != "" && !disk.Exists(j.Prefer) {
		return nil, Conflict.New(j.Prefer, "there is no such file or folder to prefer").WithRemedy("Name a copy of the module, or the project's folder.")
	}
	dir := j.Map.ProjectDir()
	// Building somebody's map to another place leaves nothing beside it.
	j.keepsHistory = dir != "" && (disk.IsDir(dir) || j.Install || j.Output != "" && !filepath.IsAbs(j.relative(j.Output)))
	if j.keepsHistory && !j.ReadOnly {
		if unlock, err := safefile.Lock(ctx, dir); err == nil { // a read-only folder has no locks
			j.unlock = unlock
		}
	}
	if j.Project, findings, err = Open(j.Map); err != nil {
		return findings, err
	}
	j.history, j.saved = readHistory(j.Project.Dir), maps.Clone(j.Project.edits)
	if first := filepath.Join(filepath.Dir(j.Map.Path), j.history.Map); j.history.Map != "" && disk.Exists(first) && !disk.Same(first, j.Map.Path) {
		j.history.Copies = nil // the project is a copy of that map's, whose modules they are
	}
	if j.Fresh {
		j.Project.dropTaken()
	}
	copies, more := j.findCopies(ctx)
	findings.Add(more...)
	if err := ctx.Err(); err != nil {
		return findings, err
	}
	j.upgrade(copies)
	for _, c := range copies {
		s := j.compare(c)
		more, err := j.takeIn(s)
		if findings.Add(more...); err != nil {
			return findings, err
		}
		j.sources = append(j.sources, s)
		j.Project.addName(moduleName{c.record.Module, c.record.Area})
	}
	if j.Install {
		findings.Add(j.checkInstall()...)
	}
	return findings, nil
}

func (p *Project) addName(name moduleName) {
	if !slices.Contains(p.names, name) {
		p.names = append(p.names, name)
	}
}

// upgrade makes copies of format 1 comparable, and puts the most advanced first.
func (j *Job) upgrade(copies []*moduleCopy) {
	advance := func(c *moduleCopy) int {
		if c.format1 == nil {
			return 0
		}
		return len(c.format1.Earlier)
	}
	slices.SortStableFunc(copies, func(a, b *moduleCopy) int { return advance(b) - advance(a) })
	for _, c := range copies {
		if c.format1 == nil {
			continue
		}
		stored, err := c.storedMap()
		if err != nil {
			continue // it was named with Prefer, and its entries are known by their tags
		}
		c.upgrade(stored, j.Map)
	}
}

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
	case j.Force:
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

package modfile

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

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
// way, or if edits conflict, with a finding for each.
func Begin(ctx context.Context, options Options) (*Job, diag.List, error) {
	j := &Job{Options: options, takenFrom: map[string]*source{}, unlock: func() {}}
	findings, err := j.begin(ctx)
	if err == nil {
		err = findings.Err()
	}
	if err != nil { // nothing is taken in after all
		j.Close()
		return nil, slices.DeleteFunc(findings, func(f diag.Finding) bool { return f.ID == editsTaken.ID }), err
	}
	return j, findings, nil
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

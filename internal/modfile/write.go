package modfile

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// A target is a file that a job is to replace.
type target struct {
	path string
	info fs.FileInfo // of the file that was there, if any
	// backUp says that the file holds something that the project does not.
	backUp     bool
	isStranger bool
}

// Written tells where a module went.
type Written struct {
	Bytes int64
	// Installed is the copy in the game, if there is one.
	Installed string
	// Backup is where the installed copy was kept, or else the file that was replaced.
	Backup string
}

// Write saves the project, writes the module to the job's output and installs
// it. check runs meanwhile, and if it fails nothing is changed. If only
// installing fails, the result still tells of the output. A read-only job only checks.
func (j *Job) Write(ctx context.Context, m *Module, check func() error) (*Written, diag.List, error) {
	if err := j.checkOverride(m); err != nil {
		return nil, nil, err
	}
	if j.ReadOnly {
		if err := check(); err != nil {
			return nil, nil, err
		}
		return new(Written), nil, nil
	}
	var findings diag.List
	var recordID string
	written := new(Written)
	fill := func(file *os.File) error {
		var group errgroup.Group
		group.Go(func() (err error) {
			recordID, err = m.write(ctx, file, j.Progress)
			return err
		})
		checked := check()
		if err := cmp.Or(group.Wait(), checked); err != nil {
			return err
		}
		info, err := file.Stat()
		if err != nil {
			return err
		}
		written.Bytes = info.Size()
		findings, err = j.Save(ctx, m)
		return err
	}
	replace := func(t *target, fill func(*os.File) error) error {
		more, err := j.replace(ctx, t, m, fill, written)
		if findings.Add(more...); err == nil && j.keepsHistory {
			j.history.addCopy(knownCopy{Path: j.relative(t.path), RecordID: recordID})
			_ = j.history.save(ctx, j.Project) // losing the history loses no work
		}
		return err
	}
	if err := replace(j.output, fill); err != nil {
		return nil, findings, err
	}
	if j.keepsHistory {
		defer func() { _ = j.Map.Remember(ctx) }() // save skips it for a folder that is to be renamed
	}
	if j.installed == nil || j.installed == j.output {
		return written, findings, nil
	}
	err := replace(j.installed, func(file *os.File) error {
		_, err := res.File(j.output.path).WriteTo(file)
		return err
	})
	return written, findings, err
}

// replace has fill write a target anew, and backs up the old file if it holds work.
func (j *Job) replace(ctx context.Context, t *target, m *Module, fill func(*os.File) error, written *Written) (findings diag.List, err error) {
	var backup string
	err = safefile.Write(ctx, t.path, func(file *os.File) (err error) {
		if err := fill(file); err != nil {
			return err
		}
		if err := j.checkUnchanged(ctx, t); err != nil {
			return err
		}
		if t.backUp || slices.ContainsFunc(j.sources, func(s *source) bool { return s.dropped && s.path == t.path }) {
			if backup, err = safefile.Backup(ctx, j.backupDir(t), filepath.Base(t.path), res.File(t.path)); err != nil {
				return err
			}
			findings.Add(keptAs(t.path, backup))
		}
		if t == j.installed {
			backup, err = j.install(ctx, m, backup, &findings)
		}
		return err
	})
	if t == j.installed {
		if err = explainInstall(t.path, err); err == nil {
			written.Installed = t.path
		}
	}
	if err != nil {
		return nil, err
	}
	written.Backup = cmp.Or(backup, written.Backup)
	return findings, nil
}

// checkUnchanged fails if another tool has saved the target since the job read it.
func (j *Job) checkUnchanged(ctx context.Context, t *target) error {
	now, _ := os.Stat(t.path) // nil if there is no file
	if now == nil || t.info != nil && os.SameFile(t.info, now) && now.Size() == t.info.Size() && now.ModTime().Equal(t.info.ModTime()) {
		return nil
	}
	// Another build of the same map loses nothing.
	if c, err := openCopy(t.path); err == nil && (c == nil || j.checkOwner(c) == nil && c.read(ctx) == nil && !c.isEdited()) {
		return nil
	}
	return Conflict.New(t.path, "another program saved it during the build").WithRemedy("Build again.")
}

func (j *Job) backupDir(t *target) string {
	switch {
	case j.Game != nil && disk.Same(filepath.Dir(t.path), j.Game.ModulesDir()):
		return gameBackupDir(j.Game)
	case j.keepsHistory:
		return j.Project.ownPath(backupFolder)
	}
	return filepath.Join(filepath.Dir(t.path), safefile.BackupFolder)
}

// Save stores in the project the edits that the job has taken in, and notes that
// this module, the result of [Project.Apply], was built from it.
func (j *Job) Save(ctx context.Context, m *Module) (findings diag.List, err error) {
	p := j.Project
	if m.edits != nil {
		p.edits = m.edits
	}
	changed := changedKeys(j.saved, p.edits)
	hasWork := len(changed) > 0 || slices.ContainsFunc(j.sources, func(s *source) bool { return s.isNew })
	if j.keepsHistory = p.Dir != "" && (j.keepsHistory || hasWork); !j.keepsHistory {
		return nil, nil
	}
	if j.Fresh && len(changed) > 0 {
		findings.Add(backedUp.New(p.Dir, "the edits that were dropped are kept in %s", p.ownPath(backupFolder)))
	}
	// A copy that stays for now is replaced by some later build, which knows of no loss.
	for _, s := range j.sources {
		if s.dropped && !slices.ContainsFunc([]*target{j.output, j.installed}, func(t *target) bool { return t != nil && t.path == s.path }) {
			backup, err := p.backUp(ctx, s.path)
			if err != nil {
				return nil, err
			}
			findings.Add(backedUp.New(s.path, "it has edits that the project did not take, and is kept as %s", backup))
		}
	}
	// Without edits at stake, a folder that cannot be written does not stop a build.
	if err := j.save(ctx, m); err != nil && hasWork {
		return nil, err
	}
	return findings, nil
}

// save writes the edits before the history, so that after a crash they are at
// worst taken in again.
func (j *Job) save(ctx context.Context, m *Module) (err error) {
	p, h := j.Project, j.history
	p.addName(moduleName{m.Name, m.Area})
	if err := p.save(ctx, j.saved); err != nil {
		return err
	}
	j.saved = maps.Clone(p.edits)
	for _, s := range j.sources {
		if s.isNew {
			if s.taken, err = h.addRecord(ctx, p, s.recordID, s.now); err != nil {
				return err
			}
		}
		h.addBuild(s.buildID)
		h.addCopy(knownCopy{j.relative(s.path), s.recordID, s.taken})
	}
	h.Map, h.Shift = filepath.Base(j.Map.Path), m.Shift
	h.addBuild(buildID(m.Map, m.edits))
	if err := h.save(ctx, p); err != nil {
		return err
	}
	if p.Dir != dirNamedAfter(j.Map.Path) {
		return nil // Remember would rename the folder, whose files are still to be read
	}
	return j.Map.Remember(ctx)
}

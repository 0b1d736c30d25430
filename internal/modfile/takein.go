package modfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/res"
)

// A source is a copy of the job's module, with what has happened to it.
type source struct {
	*moduleCopy
	// base are the edits that the project has had from it already.
	base edits
	now  *record
	// taken names the one of the history's records that stands for it, if any.
	taken string
	// isNew says that now differs from what the history knows.
	isNew bool
	// dropped says that it has an edit that the project did not take.
	dropped bool
}

// compare works out what has changed in a copy since the project last saw it.
func (j *Job) compare(c *moduleCopy) *source {
	own := &source{moduleCopy: c, base: c.record.edits, now: c.record.updated(c.content, j.Project.edits)}
	if c.format1 != nil {
		j.compareFormat1(own)
	}
	records := j.history.recordsOf(j.Project, c.recordID)
	known, isKnown := j.knownCopy(c.path)
	isKnown = isKnown && known.RecordID == c.recordID
	if !isKnown && !slices.Contains(j.history.Builds, c.buildID) && c.format1 == nil {
		own.base = nil // built from a project that is lost, or is somebody else's
	}
	changes := func(s *source) int { return len(changedKeys(s.base, s.now.edits)) }
	// Overwriting a file with one that is as it was built undoes none of its edits.
	if known.Taken != "" && changes(own) == 0 && slices.ContainsFunc(j.history.Copies, func(other knownCopy) bool {
		return other.RecordID == c.recordID && other.Taken == "" && res.SameBytes(res.File(j.absolute(other.Path)), res.File(c.path))
	}) {
		return own
	}
	best := own
	for _, name := range slices.Sorted(maps.Keys(records)) {
		s := &source{moduleCopy: c, base: records[name].edits, now: records[name].updated(c.content, j.Project.edits), taken: name}
		// A person may have copied one file over another, which only its content tells.
		isCopied := changes(s) == 0 && slices.ContainsFunc(j.history.Copies, func(other knownCopy) bool { return other.Taken == name })
		if isCopied {
			best = s
			break
		}
		if isKnown && name == known.Taken || !isKnown && changes(s) <= changes(best) {
			best = s
		}
	}
	best.isNew = changes(best) > 0 || best.taken == "" && len(changedKeys(c.record.edits, best.now.edits)) > 0
	return best
}

// compareFormat1 leaves out of an installed copy the edits that it got from the
// built one, which may have changed them since.
func (j *Job) compareFormat1(s *source) {
	if slices.ContainsFunc(j.sources, func(other *source) bool { return other.format1 != nil && other.format1.follows(s.format1) }) {
		if output, err := s.format1.Output.decode(); err == nil {
			inherited := s.record.updated(output, j.Project.edits)
			inherited.pinBlueprints()
			s.base, s.now = inherited.edits, inherited.updated(s.content, j.Project.edits)
		}
	}
	s.now.pinBlueprints()
}

// takeIn merges the changes of a copy into the project, in memory.
func (j *Job) takeIn(s *source) (findings diag.List, err error) {
	var taken []string
	for _, key := range changedKeys(s.base, s.now.edits) {
		ours, theirs := j.Project.edits[key], s.now.edits[key]
		if theirs != nil && theirs.Action == PutFile && !sameEdit(ours, theirs) {
			// The project's version has no shift, and so may have another checksum.
			if theirs, err = s.withData(theirs); err != nil {
				return findings, unreadableCopy.Wrap(s.path, err).WithSeverity(diag.Error)
			} else if theirs == nil {
				continue
			}
			s.now.edits[key] = theirs
		}
		if sameEdit(ours, theirs) {
			continue
		}
		if conflicts := !sameEdit(ours, s.base[key]); j.Fresh || conflicts && j.prefers(j.holder(key)) {
			s.dropped = true
			continue
		} else if conflicts && !j.prefers(s.path) {
			findings.Add(j.conflict(s, cmp.Or(ours, theirs)))
			continue
		} else if loser := j.takenFrom[key]; conflicts && loser != nil {
			loser.dropped = true
		}
		if theirs == nil {
			delete(j.Project.edits, key)
			taken, j.takenFrom[key] = append(taken, undone(ours)), s
			continue
		}
		j.Project.edits[key], j.takenFrom[key] = theirs, s
		taken = append(taken, theirs.String())
	}
	if len(taken) > 0 {
		findings.Add(editsTaken.New(s.path, "%s made with other tools, for %s: %s", diag.Plural(len(taken), "change"), cmp.Or(j.Project.Dir, "the module"), diag.Some(taken)))
	}
	for _, t := range DocumentTypes {
		if s.content.documents[t] == nil {
			findings.Add(restored.New(DocumentID(s.record.Area, t).String(), "it had been deleted from %s, and the module cannot do without it", s.path))
		}
	}
	return findings, nil
}

func undone(e *Edit) string {
	if e.Action == PutFile || e.Action == AddEntry {
		return "the removal of " + e.String()
	}
	return e.String() + " undone"
}

// holder returns the copy that the project has just had an edit from, or else its own folder.
func (j *Job) holder(key string) string {
	if s := j.takenFrom[key]; s != nil {
		return s.path
	}
	return j.Project.Dir
}

func (j *Job) prefers(path string) bool { return j.Prefer != "" && disk.Same(j.Prefer, path) }

// A ConflictError is the cause of a [Conflict]: the two places that [Options.Prefer] can name.
type ConflictError [2]string

func (e ConflictError) Error() string {
	return fmt.Sprintf("it was changed in one way in %s, and in another in %s", e[0], e[1])
}

func (j *Job) conflict(s *source, e *Edit) diag.Finding {
	other := j.holder(e.Key)
	return Conflict.Wrap(e.String(), ConflictError{other, s.path}).
		WithRemedy("Say which to keep: build with --prefer \"%s\" or with --prefer \"%s\". The other is backed up.", other, s.path)
}

// dropTaken takes out of the project all that other tools did to a module. Files
// that a person put in its folder, or changed there, stay.
func (p *Project) dropTaken() {
	maps.DeleteFunc(p.edits, func(key string, e *Edit) bool { return e.Action != PutFile || sameEdit(e, p.taken[key]) })
}

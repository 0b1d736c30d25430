// Package document is the map that is being edited: its history, its file, and
// the draft that keeps unsaved changes through a crash. It knows no browser.
//
// Every edit makes a new map and none is changed afterwards, so undo only steps
// back to an earlier one, and other goroutines may go on reading any of them.
package document

import (
	"bytes"
	"context"

	"github.com/kotorkit/kotorkit/indoor"
)

// A Document is a map with its history. It is not safe for concurrent use.
type Document struct {
	steps []step
	at    int // the step that is current

	encoded []byte // the current map
	clean   []byte // the map as it was last opened or saved; nil if no file has it
	file    file
	draft   *draft
}

// A step is a map and the name of the edit that led to it.
type step struct {
	name string
	m    *indoor.Map
}

// New returns a document that was never saved. path is where it will be, if that
// is known. drafts keeps its unsaved changes.
func New(drafts Drafts, path string, m *indoor.Map) (*Document, error) {
	return newDocument(drafts, m, file{path: path})
}

func newDocument(drafts Drafts, m *indoor.Map, f file) (*Document, error) {
	encoded, err := m.Encode()
	if err != nil {
		return nil, err
	}
	return &Document{steps: []step{{m: m}}, encoded: encoded, clean: encoded, file: f, draft: drafts.begin(f.path)}, nil
}

// Unsaved returns a document whose map no file has. It counts as changed until
// it is saved, and undo leads no further back than m.
func Unsaved(drafts Drafts, m *indoor.Map) (*Document, error) { return unsaved(drafts, m, file{}) }

func unsaved(drafts Drafts, m *indoor.Map, f file) (*Document, error) {
	d, err := newDocument(drafts, m, f)
	if err == nil {
		d.clean = nil
		d.keepDraft()
	}
	return d, err
}

// Map returns the current map. Callers must not change it.
func (d *Document) Map() *indoor.Map {
	m := *d.steps[d.at].m
	m.Path = d.file.path
	return &m
}

// Dirty reports whether the map differs from what was last opened or saved.
func (d *Document) Dirty() bool { return !bytes.Equal(d.encoded, d.clean) }

// Apply makes m the current map, as one step with a name such as "Move 2 rooms".
// An edit that changes nothing is no step, and one that fails leaves no trace.
func (d *Document) Apply(name string, m *indoor.Map) error {
	if err := m.Validate(); err != nil {
		return refused.New("", "%s is not possible: %s", name, message(err))
	}
	encoded, err := m.Encode()
	if err != nil || bytes.Equal(encoded, d.encoded) {
		return err
	}
	d.steps = append(d.steps[:d.at+1], step{name, m})
	d.at, d.encoded = d.at+1, encoded
	d.keepDraft()
	return nil
}

// Rewrite changes every map of the history, for a change outside the map that
// undo does not take back. It is no step of its own.
func (d *Document) Rewrite(change func(*indoor.Map) *indoor.Map) error {
	for i := range d.steps {
		d.steps[i].m = change(d.steps[i].m)
	}
	return d.goTo(d.at)
}

// UndoName returns the name of the edit that Undo takes back, or "".
func (d *Document) UndoName() string { return d.steps[d.at].name }

// RedoName returns the name of the edit that Redo repeats, or "".
func (d *Document) RedoName() string {
	if d.at+1 == len(d.steps) {
		return ""
	}
	return d.steps[d.at+1].name
}

// Undo takes back the last edit, if there is one.
func (d *Document) Undo() error { return d.goTo(d.at - 1) }

// Redo repeats the edit that was last taken back, if there is one.
func (d *Document) Redo() error { return d.goTo(d.at + 1) }

func (d *Document) goTo(at int) error {
	if at < 0 || at >= len(d.steps) {
		return nil
	}
	encoded, err := d.steps[at].m.Encode()
	if err != nil {
		return err
	}
	d.at, d.encoded = at, encoded
	d.keepDraft()
	return nil
}

// keepDraft returns once the draft is on disk, so an edit that the page has
// been told of outlives the process. No cancelled request may cut that short.
func (d *Document) keepDraft() {
	if d.Dirty() {
		d.draft.write(context.Background(), d.file, d.encoded)
	} else {
		d.draft.remove()
	}
}

// DraftError returns why unsaved changes would not survive a crash, or nil.
func (d *Document) DraftError() error { return d.draft.err }

// OpenElsewhere reports whether another running editor has the same file open.
func (d *Document) OpenElsewhere() bool { return d.file.path != "" && d.draft.isOpenElsewhere() }

// Close ends the work on the document. Unsaved changes stay as a draft.
func (d *Document) Close() { d.draft.release() }

// Discard ends the work on the document and drops its unsaved changes.
func (d *Document) Discard() {
	d.draft.remove()
	d.Close()
}

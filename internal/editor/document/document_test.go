package document_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor/document"
)

const stored = `{"warp": "first", "theirs": [1, 2], "rooms": [{"position": [0, 0, 0], "kit": "absent", "component": "hall"}]}`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T) (*document.Document, document.Drafts) {
	t.Helper()
	dir := t.TempDir()
	drafts, path := document.Drafts(filepath.Join(dir, "drafts")), filepath.Join(dir, "map.indoor")
	check(t, os.WriteFile(path, []byte(stored), 0o666))
	doc, err := document.Open(drafts, path)
	check(t, err)
	t.Cleanup(doc.Close)
	return doc, drafts
}

func rename(t *testing.T, doc *document.Document, id string) {
	t.Helper()
	m := doc.Map().Clone()
	m.ID = id
	check(t, doc.Apply("To "+id, m))
}

type status struct {
	id, undo, redo string
	dirty          bool
}

func expect(t *testing.T, doc *document.Document, want status) {
	t.Helper()
	if got := (status{doc.Map().ID, doc.UndoName(), doc.RedoName(), doc.Dirty()}); got != want {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func TestHistory(t *testing.T) {
	doc, _ := open(t)
	check(t, doc.Undo())
	expect(t, doc, status{id: "first"})
	rename(t, doc, "a")
	rename(t, doc, "b")
	check(t, doc.Undo())
	expect(t, doc, status{"a", "To a", "To b", true})

	rename(t, doc, "a") // changes nothing, and so keeps the redo
	check(t, doc.Redo())
	check(t, doc.Redo())
	expect(t, doc, status{"b", "To b", "", true})

	check(t, doc.Save(t.Context(), doc.Path(), false))
	expect(t, doc, status{"b", "To b", "", false})
	check(t, doc.Undo())
	rename(t, doc, "c")
	expect(t, doc, status{"c", "To c", "", true})
}

func TestAnEditThatCouldNotBeOpenedAgainIsRefused(t *testing.T) {
	doc, drafts := open(t)
	m := doc.Map().Clone()
	m.Transform(geom.Placement{Position: geom.Vec3{2 * geom.Reach}}, 0)
	if err := doc.Apply("Move", m); err == nil {
		t.Error("a room was moved out of reach")
	}
	expect(t, doc, status{id: "first"})
	if doc.Close(); len(drafts.Orphans()) > 0 {
		t.Error("it left a draft")
	}
}

func TestSavingKeepsWhatIsUnknownOrAbsent(t *testing.T) {
	doc, _ := open(t)
	rename(t, doc, "second")
	check(t, doc.Save(t.Context(), doc.Path(), false))
	for _, want := range []string{`"warp": "second"`, `"theirs": [1, 2]`, `"kit": "absent"`} {
		if got := content(t, doc.Path()); !strings.Contains(got, want) {
			t.Errorf("%s is not in %s", want, got)
		}
	}
}

func TestAChangeOnDiskIsNeverOverwrittenInSilence(t *testing.T) {
	doc, _ := open(t)
	rename(t, doc, "mine")
	check(t, os.WriteFile(doc.Path(), []byte(stored), 0o666))
	if doc.Disk() != document.Unchanged {
		t.Error("the same content counts as a change")
	}
	theirs := strings.Replace(stored, "first", "their", 1) // of the same size
	check(t, os.WriteFile(doc.Path(), []byte(theirs), 0o666))
	if err := doc.Save(t.Context(), doc.Path(), false); !document.ChangedOnDisk.Matches(err) || content(t, doc.Path()) != theirs {
		t.Fatalf("got %v and %s", err, content(t, doc.Path()))
	}

	check(t, doc.Reload())
	expect(t, doc, status{"their", "Load from disk", "", false})
	check(t, doc.Undo())
	expect(t, doc, status{"mine", "To mine", "Load from disk", true})

	check(t, os.Remove(doc.Path()))
	if doc.Disk() != document.Missing {
		t.Error("a deleted file is not noticed")
	}
	check(t, doc.Save(t.Context(), doc.Path(), false))
}

func TestSaveAsAsksBeforeItReplaces(t *testing.T) {
	doc, _ := open(t)
	first, other := doc.Path(), doc.Path()+".other"
	check(t, os.WriteFile(other, []byte("precious"), 0o666))
	if err := doc.Save(t.Context(), other, false); !document.FileExists.Matches(err) || doc.Path() != first || content(t, other) != "precious" {
		t.Fatalf("got %v", err)
	}
	check(t, doc.Save(t.Context(), other, true))
	if doc.Map().Path != other || doc.Disk() != document.Unchanged || content(t, first) != stored {
		t.Error("the document has not moved to its new file")
	}
}

func recoverOnly(t *testing.T, drafts document.Drafts) *document.Document {
	t.Helper()
	orphans := drafts.Orphans()
	if len(orphans) != 1 {
		t.Fatalf("got %d orphans", len(orphans))
	}
	doc, err := drafts.Recover(orphans[0])
	check(t, err)
	t.Cleanup(doc.Close)
	return doc
}

func TestUnsavedChangesComeBack(t *testing.T) {
	doc, drafts := open(t)
	rename(t, doc, "unsaved")
	if len(drafts.Orphans()) > 0 {
		t.Fatal("the draft of a running editor is offered")
	}
	doc.Close()
	recoverOnly(t, drafts).Close() // a second crash loses nothing either
	doc = recoverOnly(t, drafts)
	check(t, doc.Undo())
	expect(t, doc, status{id: "unsaved", dirty: true})
	check(t, doc.Reload())
	expect(t, doc, status{"first", "Load from disk", "", false})
	check(t, doc.Undo())
	expect(t, doc, status{"unsaved", "", "Load from disk", true})
}

func TestRecoveryNoticesAFileThatChangedMeanwhile(t *testing.T) {
	doc, drafts := open(t)
	rename(t, doc, "unsaved")
	doc.Close()
	check(t, os.WriteFile(doc.Path(), []byte("damaged"), 0o666))
	doc = recoverOnly(t, drafts)
	if doc.Map().ID != "unsaved" || doc.Disk() != document.Changed {
		t.Errorf("got %s, %q", doc.Map().ID, doc.Disk())
	}
}

func TestAMapThatWasNeverSavedComesBack(t *testing.T) {
	drafts := document.Drafts(t.TempDir())
	check(t, os.WriteFile(filepath.Join(string(drafts), "cut.json"), []byte(`{"map": {`), 0o666))
	doc, err := document.New(drafts, "", indoor.New("new", "New"))
	check(t, err)
	rename(t, doc, "renamed") // its only change, which must not count as saved
	doc.Close()
	doc = recoverOnly(t, drafts)
	check(t, doc.Undo())
	doc.Close()
	expect(t, recoverOnly(t, drafts), status{id: "renamed", dirty: true})
}

func TestNoDraftOutlivesItsChanges(t *testing.T) {
	for name, end := range map[string]func(*document.Document){
		"save":    func(doc *document.Document) { check(t, doc.Save(t.Context(), doc.Path()+"2", false)) },
		"undo":    func(doc *document.Document) { check(t, doc.Undo()) },
		"discard": (*document.Document).Discard,
	} {
		doc, drafts := open(t)
		rename(t, doc, "changed")
		end(doc)
		if doc.Close(); len(drafts.Orphans()) > 0 {
			t.Errorf("%s left a draft", name)
		}
	}
}

func TestEditingGoesOnWithoutDrafts(t *testing.T) {
	first, _ := open(t)
	doc, err := document.Open(document.Drafts(first.Path()), first.Path()) // a file, where a folder is needed
	check(t, err)
	if rename(t, doc, "changed"); doc.DraftError() == nil {
		t.Error("the loss of the draft is not reported")
	}
}

func TestASecondEditorIsNoticed(t *testing.T) {
	doc, drafts := open(t)
	other, err := document.Open(drafts, doc.Path())
	check(t, err)
	if !doc.OpenElsewhere() || !other.OpenElsewhere() {
		t.Error("they do not see each other")
	}
	if other.Close(); doc.OpenElsewhere() {
		t.Error("a closed one still counts")
	}
}

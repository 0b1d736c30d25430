//go:build windows

package session_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor/document"
	"github.com/kotorkit/kotorkit/internal/editor/session"
)

// savedRoom returns an editor whose map has one room, and the map's path.
func savedRoom(t *testing.T) (editor, string) {
	e := start(t)
	e.edit(addCrossing)
	path := filepath.Join(e.options.Home, "maps", "Base.indoor")
	must(e.Save(t.Context(), session.SaveRequest{Path: path}))
	return e, path
}

func TestSavingWhileAnotherProgramHasTheMapOpen(t *testing.T) {
	t.Parallel()
	e, path := savedRoom(t)
	e.edit(`{"settings": {"id": "later"}}`)
	held := must(os.Open(path))
	want(t, "refusal", refused(e.Save(t.Context(), session.SaveRequest{})), "write-failed")
	want(t, "the file has changed", must(indoor.Load(path)).ID == "later", false)
	want(t, "closing", held.Close(), nil)
	must(e.Save(t.Context(), session.SaveRequest{}))
	want(t, "the id", must(indoor.Load(path)).ID, "later")
}

// A virus scanner opens a file for a moment after it is written. A draft that
// outlived the save would come back in place of the newer map.
func TestSavingWhileTheDraftIsHeldOpen(t *testing.T) {
	t.Parallel()
	e, _ := savedRoom(t)
	e.edit(`{"settings": {"id": "later"}}`)
	drafts := filepath.Join(e.options.Home, ".drafts")
	held := must(os.Open(must(filepath.Glob(filepath.Join(drafts, "*.json")))[0]))
	defer held.Close()
	time.AfterFunc(time.Second/2, func() { _ = held.Close() })
	must(e.Save(t.Context(), session.SaveRequest{}))
	e.Close()
	want(t, "drafts", len(document.Drafts(drafts).Orphans()), 0)
}

func TestAMapIsTheSameInAnyCase(t *testing.T) {
	t.Parallel()
	e, path := savedRoom(t)
	identity := must(indoor.Load(path)).Settings.Identity
	must(e.Save(t.Context(), session.SaveRequest{Path: strings.ToUpper(path), Overwrite: true}))
	want(t, "identity", must(indoor.Load(path)).Settings.Identity, identity)

	e.edit(`{"settings": {"id": "unsaved"}}`)
	e.Close()
	e.options.Map = strings.ToLower(path)
	again := must(session.Start(t.Context(), e.options))
	defer again.Close()
	want(t, "the draft is back", refused(again.Open(t.Context(), session.OpenRequest{})), "unsaved-changes")
}

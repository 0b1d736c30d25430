// Package session is the editor without HTTP: one open map with its kits and
// its game, and all that the page can ask of them. Every tab shows this one
// session, and learns of changes from [Session.Watch].
package session

import (
	"cmp"
	"context"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor/document"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/editor/folders"
)

// Options say what a session starts with.
type Options struct {
	// Home holds the person's kits and maps, and the editor's own files.
	Home string
	// Map is the file to open. If there is none there yet, it is where a new
	// map will be saved.
	Map string
	// Game is the game's folder. Without it, the one last chosen or first found serves.
	Game string
	// Kits are the only folders of kits to start with, if any. New kits go into the first.
	Kits []string
	// UsualKits returns the folders of kits for a map when Kits is empty.
	UsualKits func(mapPath string) []string
}

// A Session is safe for concurrent use.
type Session struct {
	options   Options
	folders   *folders.Folders
	drafts    document.Drafts
	feed      feed
	shapes    shapes
	templates atomic.Pointer[templates]
	interrupt atomic.Pointer[context.CancelFunc] // see [Session.whenIdle]

	// life ends with Close, which waits for the work in the background.
	life       context.Context
	end        context.CancelFunc
	background sync.WaitGroup
	// loading ends when a page first asks for a thumbnail, which it does once it has drawn.
	loading  context.Context
	pageIsUp context.CancelFunc

	// files is held by a job that reads or writes the map's modules and its project.
	// Take it before mu.
	files       sync.Mutex
	conflicting []string // see [Built.Conflicting]; guarded by files

	mu        sync.Mutex
	doc       *document.Document
	opening   int // counts the maps that were opened
	recovered bool
	state     State
	lookFiles string // see [Session.lookFilesStamp]
	sent      DocumentView
	library   *library
	gameDir   string
	addedKits []string
	clipboard *edit.Clipboard
	lastFits  fitsAnswer
	proposals map[int]proposed
	proposed  int // counts the proposals that were made
	problems  Problems
	// slowProblems are those of the last complete check, and stand in until the next.
	slowProblems []Problem
	ownErrors    diag.List // what has gone wrong with the editor's own files

	// These end the background work for an earlier revision, and for earlier kits.
	stopCheck, stopLibrary context.CancelFunc
}

// Start opens a session. Work that an earlier one left unsaved is brought back.
func Start(ctx context.Context, options Options) (*Session, error) {
	home, err := filepath.Abs(options.Home)
	if err != nil {
		return nil, err
	}
	s := &Session{options: options, drafts: document.Drafts(filepath.Join(home, ".drafts"))}
	s.stopCheck, s.stopLibrary, s.proposals = func() {}, func() {}, map[int]proposed{}
	s.folders, err = folders.Open(home)
	s.keepError(err)
	if s.gameDir, err = s.firstGame(); err != nil {
		return nil, err
	}
	if len(options.Kits) == 0 {
		s.addedKits = s.folders.Choices().Kits
	}
	doc, recovered, err := s.firstDocument(options.Map)
	if err != nil {
		return nil, err
	}
	s.life, s.end = context.WithCancel(context.WithoutCancel(ctx))
	s.loading, s.pageIsUp = context.WithTimeout(s.life, time.Second)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.adopt(doc, recovered)
	s.background.Go(s.watchFile)
	return s, nil
}

func (s *Session) firstGame() (string, error) {
	if s.options.Game != "" {
		return locateGame(s.options.Game)
	}
	if last := s.folders.Choices().Game; last != "" {
		if dir, err := locateGame(last); err == nil {
			return dir, nil
		}
	}
	if found := game.Find(); len(found) > 0 {
		return found[0].Dir, nil
	}
	if dir, err := locateGame(filepath.Join(s.demoFolder(), "game")); err == nil {
		return dir, nil
	}
	return "", nil
}

// Close ends the session. Unsaved changes stay for the next.
func (s *Session) Close() {
	s.mu.Lock()
	s.end()
	s.mu.Unlock()
	s.background.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.doc.Close()
}

// State returns the open map as it is now.
func (s *Session) State() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state
}

// At names the revision that a request was made against. An edit replaces
// whole settings, so one made to an older map could undo another tab's.
type At struct {
	Revision int `json:"revision"`
}

// StateAt returns the open map if it is still at the revision.
func (s *Session) StateAt(at At) (State, error) {
	state := s.State()
	return state, state.is(at)
}

func (state State) is(at At) error {
	if state.Revision != at.Revision {
		return outOfDate.New("", "the map or its kits have changed in the meantime")
	}
	return nil
}

// changed brings all that follows from the document up to date. s.mu is held.
func (s *Session) changed() {
	layout, findings, err := indoor.Resolve(s.life, s.doc.Map(), s.library.kits)
	if err != nil {
		return // the session is closing
	}
	s.state = s.state.next(layout, findings, s.gameDir)
	s.lookFiles = s.lookFilesStamp()
	clear(s.proposals)
	s.sent.Layout = s.layoutView(layout)
	s.publishDocument()
	s.check()
}

// waitForPageLoad holds heavy background work back while the browser needs the cores.
func (s *Session) waitForPageLoad(ctx context.Context) {
	select {
	case <-s.loading.Done():
	case <-ctx.Done():
	}
}

// keepError keeps an error that must not stop the work, to show among the problems.
func (s *Session) keepError(err error) {
	if err != nil {
		s.ownErrors = append(s.ownErrors, diag.From(err).WithSeverity(diag.Warning)).Sorted()
	}
}

// mapFolder returns where files that belong to the open map go. s.mu is held.
func (s *Session) mapFolder() string {
	return filepath.Dir(cmp.Or(s.doc.Path(), filepath.Join(s.folders.Maps(), "untitled")))
}

var (
	outOfDate = diag.Kind{
		ID: "out-of-date", Severity: diag.Error,
		Meaning: "An edit was made to a map that another tab, or a change to its kits, had altered a moment before. It was not applied.",
		Remedy:  "Look at the map as it is now, and repeat the edit.",
	}
	unsaved = diag.Kind{
		ID: "unsaved-changes", Severity: diag.Error,
		Meaning: "Opening another map would lose the changes to the one that is open.",
		Remedy:  "Save them, or choose to discard them.",
	}
	noDraft = diag.Kind{
		ID: "no-draft", Severity: diag.Warning,
		Meaning: "The editor cannot keep a copy of unsaved changes, so a crash would lose them.",
		Remedy:  "Save often. Free some disk space, or set KOTORKIT_HOME to a folder that you may write in.",
	}
)

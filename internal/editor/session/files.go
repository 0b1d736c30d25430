package session

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/editor/document"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/editor/folders"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
)

const mapExt = ".indoor"

func newMap(id, name string) *indoor.Map {
	m := indoor.New(id, name)
	m.NewIdentity()
	return m
}

// blankMap returns a new map, with an id that no module or map of the person's has.
func (s *Session) blankMap() *indoor.Map {
	var installed []string
	if inst, err := game.Open(s.gameDir); s.gameDir != "" && err == nil {
		installed = inst.ModuleNames()
	}
	for n, id := 2, edit.UsualID; ; n++ {
		stem := filepath.Join(s.folders.Maps(), id)
		if !disk.Exists(stem+mapExt) && !disk.Exists(stem+".mod") && !slices.Contains(installed, id) {
			return newMap(id, "My area")
		}
		id = edit.UsualID + strconv.Itoa(n)
	}
}

// firstDocument returns the map that was named, or else the work that was left
// unsaved, or else a new map.
func (s *Session) firstDocument(path string) (doc *document.Document, recovered bool, err error) {
	if path == "" {
		if orphans := s.drafts.Orphans(); len(orphans) > 0 {
			return s.recover(orphans[0])
		}
		doc, err = document.New(s.drafts, "", s.blankMap())
		return doc, false, err
	}
	if path, err = disk.Abs(path); err != nil {
		return nil, false, err
	}
	s.folders.ChooseFile(path)
	doc, recovered, err = s.load(path)
	if err != nil && !disk.Exists(path) && folders.HasExtension(path, []string{mapExt}) && disk.IsDir(filepath.Dir(path)) {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		doc, err = document.New(s.drafts, path, newMap(indoor.PlainID(name, edit.UsualID), name))
	}
	return doc, recovered, err
}

// load opens a file, with the changes to it that were left unsaved.
func (s *Session) load(path string) (doc *document.Document, recovered bool, err error) {
	for _, orphan := range s.drafts.Orphans() {
		if orphan.Path == path {
			return s.recover(orphan)
		}
	}
	doc, err = document.Open(s.drafts, path)
	return doc, false, err
}

func (s *Session) recover(orphan document.Orphan) (*document.Document, bool, error) {
	if orphan.Path != "" {
		s.folders.ChooseFile(orphan.Path) // as it was when the draft was made
	}
	doc, err := s.drafts.Recover(orphan)
	return doc, true, err
}

// adopt makes doc the open document. s.mu is held.
func (s *Session) adopt(doc *document.Document, recovered bool) {
	if s.doc != nil {
		s.doc.Discard()
	}
	s.doc, s.recovered = doc, recovered
	s.opening++
	s.slowProblems = nil
	s.fileChanged()
}

// fileChanged follows a change of the document's file. s.mu is held.
func (s *Session) fileChanged() {
	if path := s.doc.Path(); path != "" {
		s.keepError(s.folders.Remember(s.life, func(c *folders.Choices) { c.Used(path) }))
	}
	s.sent.Watch = s.lookAtFile()
	s.refreshLibrary()
	s.publishWorkspace()
	s.changed()
}

// An OpenRequest names a file or a draft to open. With neither, the map is new.
type OpenRequest struct {
	Path  string `json:"path"`
	Draft string `json:"draft"`
	// Discard allows dropping unsaved changes.
	Discard bool `json:"discard"`
}

// Open puts another map in place of the open one.
func (s *Session) Open(_ context.Context, request OpenRequest) (Edited, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.mayLeave(request.Discard); err != nil {
		return Edited{}, err
	}
	doc, recovered, err := s.requested(request)
	if err != nil {
		return Edited{}, err
	}
	s.adopt(doc, recovered)
	return Edited{Document: s.sent}, nil
}

// mayLeave returns an error if closing the document would lose work. s.mu is held.
func (s *Session) mayLeave(discard bool) error {
	if s.doc.Dirty() && !discard {
		return unsaved.New("", "the open map has unsaved changes")
	}
	return nil
}

func (s *Session) requested(request OpenRequest) (doc *document.Document, recovered bool, err error) {
	switch {
	case request.Draft != "":
		for _, orphan := range s.drafts.Orphans() {
			if orphan.ID == request.Draft {
				return s.recover(orphan)
			}
		}
		return nil, false, outOfDate.New("", "another editor has taken up that work")
	case request.Path != "":
		path, err := s.folders.Allow(request.Path, mapExt)
		if err != nil {
			return nil, false, err
		}
		return s.load(path)
	}
	doc, err = document.New(s.drafts, "", s.blankMap())
	return doc, false, err
}

// A SaveRequest names the file to save in, or none for the map's own.
type SaveRequest struct {
	Path string `json:"path"`
	// Overwrite allows replacing a file that is not as it was opened.
	Overwrite bool `json:"overwrite"`
}

// Save writes the map.
func (s *Session) Save(ctx context.Context, request SaveRequest) (_ Edited, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	path := s.doc.Path()
	if request.Path != "" || path == "" {
		if path, err = s.folders.Allow(request.Path, mapExt); err != nil {
			return Edited{}, err
		}
	}
	var note string
	if path != s.doc.Path() {
		if note, err = s.copyDependencies(ctx, path, request.Overwrite); err != nil {
			return Edited{}, err
		}
	}
	if err := s.doc.Save(ctx, path, request.Overwrite); err != nil {
		return Edited{}, err
	}
	s.keepError(s.doc.Map().Remember(ctx))
	s.recovered = false
	s.fileChanged()
	return Edited{Document: s.sent, Note: note}, nil
}

// Reload takes the map from its file again, as one step.
func (s *Session) Reload(context.Context, rpc.None) (Edited, error) {
	return s.step(func() error {
		err := s.doc.Reload()
		s.sent.Watch = s.lookAtFile()
		return err
	})
}

func (s *Session) lookAtFile() FileWatch { return FileWatch{s.doc.Disk(), s.doc.OpenElsewhere()} }

// watchFile polls, which unlike change notices also works on network drives and
// in synced folders. It only informs: a save looks for itself.
func (s *Session) watchFile() {
	ticks := time.NewTicker(time.Second)
	defer ticks.Stop()
	for {
		select {
		case <-s.life.Done():
			return
		case <-ticks.C:
		}
		if s.feed.count(0) == 0 {
			continue
		}
		s.mu.Lock()
		if s.lookFilesStamp() != s.lookFiles {
			s.changed()
		}
		if watch := s.lookAtFile(); watch != s.sent.Watch {
			s.sent.Watch = watch
			s.publishDocument()
		}
		s.mu.Unlock()
	}
}

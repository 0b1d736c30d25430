package session

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/editor/document"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// A ProjectView is all that goes into the module besides the map.
type ProjectView struct {
	Folder string        `json:"folder"`
	Files  []ProjectItem `json:"files"`
	// Edits are the other changes that were made to the module with other tools.
	Edits []ProjectItem `json:"edits"`
	// Waiting names the changes that a copy of the module has, and the next build takes in.
	Waiting  []string  `json:"waiting"`
	Findings diag.List `json:"findings"`
}

// A ProjectItem is a [modfile.Edit].
type ProjectItem struct {
	Key    string `json:"key"`
	Name   string `json:"name"`
	Action string `json:"action"`
	Bytes  int64  `json:"bytes"`
	// Placed tells an object that can be moved into the map.
	Placed bool `json:"placed"`
}

// Project lists the open map's project.
func (s *Session) Project(ctx context.Context, _ rpc.None) (ProjectView, error) {
	m := s.currentMap()
	project, findings, err := modfile.Open(m)
	if err != nil {
		return ProjectView{}, err
	}
	view, saved := ProjectView{Folder: project.Dir, Findings: findings}, map[string]bool{}
	for _, e := range project.Edits() {
		item := ProjectItem{Key: e.Key, Name: e.String(), Action: string(e.Action)}
		saved[e.Key] = true
		if info, err := os.Stat(e.Path); e.Action == modfile.PutFile && err == nil {
			item.Name, _ = filepath.Rel(project.Dir, e.Path) // it is inside
			item.Bytes = info.Size()
			view.Files = append(view.Files, item)
		} else {
			_, item.Placed = e.Object()
			view.Edits = append(view.Edits, item)
		}
	}
	inst, _ := s.Game() // without one there is no installed copy
	job, _, err := modfile.Begin(ctx, modfile.Options{Map: m, Game: inst, ReadOnly: true})
	if err == nil { // or else it is among the problems
		defer job.Close()
		for _, e := range job.Project.Edits() {
			if !saved[e.Key] {
				view.Waiting = append(view.Waiting, e.String())
			}
		}
	}
	return view, nil
}

// DropFromProject takes items out of the project by their keys, and returns the
// folder that keeps a copy of them.
func (s *Session) DropFromProject(ctx context.Context, keys []string) (string, error) {
	m, _, end := s.beginOutput()
	defer end()
	defer s.projectChanged()
	return modfile.Drop(ctx, m, keys...)
}

// AddToProject puts a file into the project. One of that name is backed up first.
func (s *Session) AddToProject(ctx context.Context, file Upload) (rpc.None, error) {
	t, known := res.TypeOf(strings.TrimPrefix(filepath.Ext(file.Name), "."))
	name := strings.TrimSuffix(file.Name, filepath.Ext(file.Name))
	if !known || !safefile.IsPortable(file.Name) || !res.IsPlainName(res.Fold(name)) {
		return rpc.None{}, notAResource.New(file.Name, "the game reads no file of this name or type")
	}
	m, _, end := s.beginOutput()
	defer end()
	project, _, err := modfile.Open(m)
	if err != nil {
		return rpc.None{}, err
	}
	path, err := s.folders.Allow(filepath.Join(project.Dir, file.Name), "."+t.String())
	if err != nil {
		return rpc.None{}, err
	}
	defer s.projectChanged()
	for _, e := range project.Edits() {
		if e.Action == modfile.PutFile && strings.EqualFold(filepath.Base(e.Path), file.Name) {
			if _, err := modfile.Drop(ctx, m, e.Key); err != nil {
				return rpc.None{}, err
			}
		}
	}
	return rpc.None{}, safefile.WriteData(ctx, path, res.Memory(file.Data))
}

// projectChanged has the level arranged again, since it reads blueprints and textures from the project.
func (s *Session) projectChanged() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changed()
}

// MoveIntoMap makes objects that were placed with other tools the map's own, by
// their keys. It saves the map before it drops them, so that a failure loses none.
func (s *Session) MoveIntoMap(ctx context.Context, keys []string) (Edited, error) {
	onDisk, _, end := s.beginOutput()
	defer end()
	inst, _ := s.Game() // it only tells which game's fields to expect
	project, _, err := modfile.Open(onDisk)
	if err != nil {
		return Edited{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.doc.Path() == "" || s.doc.Disk() == document.Changed {
		return Edited{}, unsaved.New("", "objects can be moved only into a map that can be saved in its file").WithRemedy("Save the map first.")
	}
	l, _, err := s.state.Level(ctx)
	if err != nil {
		return Edited{}, err
	}
	m, moved := s.doc.Map().Clone(), []string(nil)
	for _, e := range project.Edits() {
		entry, placed := e.Object()
		if !placed || !slices.Contains(keys, e.Key) || len(m.Rooms) == 0 {
			continue
		}
		o := object.FromGIT(entry, build.Options{Map: m, Game: inst}.TargetGame())
		room := 0 // for one that stands on no floor
		if spot, ok := l.Floor.Under(o.Position); ok && spot.Row < len(m.Rooms) {
			room = spot.Row
		}
		m.AddObject(room, o)
		moved = append(moved, e.Key)
	}
	if len(moved) == 0 {
		return Edited{}, outOfDate.New("", "the project no longer has these objects, or the map no room for them")
	}
	if err := s.doc.Apply("Move "+diag.Plural(len(moved), "object")+" into the map", m); err != nil {
		return Edited{}, err
	}
	if err := s.doc.Save(ctx, s.doc.Path(), false); err != nil {
		return Edited{}, errors.Join(err, s.doc.Undo())
	}
	_, err = modfile.Drop(ctx, onDisk, moved...)
	s.changed()
	return Edited{Document: s.sent, Select: &edit.Selection{Marker: m.Settings.LastObject}}, err
}

var notAResource = diag.Kind{
	ID: "not-a-resource", Severity: diag.Error,
	Meaning: "A file that was to be added to the project in the editor is not one that a module can hold.",
	Remedy:  "Name it with a ResRef of up to 16 letters, digits and underscores, and an extension that the game knows.",
}

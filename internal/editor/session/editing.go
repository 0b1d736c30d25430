package session

import (
	"context"

	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
)

// An EditRequest is an edit to the map at a revision.
type EditRequest struct {
	At
	Edit edit.Request `json:"edit"`
}

// Edited is the answer to whatever may change the document.
type Edited struct {
	Document DocumentView    `json:"document"`
	Select   *edit.Selection `json:"select"`
	// Note tells of an effect that a person may not expect.
	Note string `json:"note,omitzero"`
}

// Edit applies an edit as one step.
func (s *Session) Edit(ctx context.Context, request EditRequest) (Edited, error) {
	e, err := request.Edit.Edit()
	if err != nil {
		return Edited{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.state.is(request.At); err != nil {
		return Edited{}, err
	}
	if paste := request.Edit.Paste; paste != nil {
		paste.From = s.clipboard
	}
	outcome, err := edit.Apply(ctx, e, s.state.Layout)
	if err != nil {
		return Edited{}, err
	}
	return s.commit(outcome)
}

// commit makes an outcome the document's next step. s.mu is held.
func (s *Session) commit(outcome edit.Outcome) (Edited, error) {
	if err := s.doc.Apply(outcome.Name, outcome.Map); err != nil {
		return Edited{}, err
	}
	s.changed()
	return Edited{s.sent, outcome.Select, outcome.Note}, nil
}

// Undo takes back the last step.
func (s *Session) Undo(context.Context, rpc.None) (Edited, error) {
	return s.step(func() error { return s.doc.Undo() })
}

// Redo repeats the step that was last taken back.
func (s *Session) Redo(context.Context, rpc.None) (Edited, error) {
	return s.step(func() error { return s.doc.Redo() })
}

func (s *Session) step(move func() error) (Edited, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := move(); err != nil {
		return Edited{}, err
	}
	s.changed()
	return Edited{Document: s.sent}, nil
}

// Drag returns where a gesture would leave its rooms. It changes nothing.
func (s *Session) Drag(ctx context.Context, drag edit.Drag) (edit.Landing, error) {
	if interrupt := s.interrupt.Load(); interrupt != nil {
		(*interrupt)()
	}
	return drag.Land(ctx, s.State().Layout)
}

// A CopyRequest names the rooms to copy.
type CopyRequest struct {
	At
	Rooms []int `json:"rooms"`
}

// Copy keeps rooms for pasting, into this map or one that is opened later.
func (s *Session) Copy(_ context.Context, request CopyRequest) (rpc.None, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.state.is(request.At); err != nil {
		return rpc.None{}, err
	}
	rooms, err := edit.Indices(s.state.Layout, request.Rooms)
	if err == nil {
		s.clipboard = &edit.Clipboard{Map: s.state.Layout.Map, Rooms: rooms}
	}
	return rpc.None{}, err
}

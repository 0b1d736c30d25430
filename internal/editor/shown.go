package editor

import (
	"context"

	"github.com/kotorkit/kotorkit/internal/editor/session"
	"github.com/kotorkit/kotorkit/internal/level"
)

// shown gives the 3D view a session's map and proposals.
type shown struct{ *session.Session }

func (s shown) Level(ctx context.Context, revision, proposal int) (*level.Level, error) {
	state, err := s.StateAt(session.At{Revision: revision})
	if err == nil && proposal != 0 {
		state, err = s.Proposed(proposal)
	}
	if err != nil {
		return nil, err
	}
	l, _, err := state.Level(ctx) // its findings are among the problems
	return l, err
}

package session

import (
	"context"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/level"
)

// A State is a map at one moment. Nothing in it changes afterwards.
type State struct {
	// Revision grows whenever the open map or its kits change.
	Revision int
	Layout   *indoor.Layout
	// Findings are those of resolving the layout.
	Findings diag.List

	arranged *arranged
}

type arranged struct {
	sync.Mutex
	level    *level.Level
	findings diag.List
}

func newState(revision int, layout *indoor.Layout, findings diag.List) State {
	return State{revision, layout, findings, new(arranged)}
}

// Level returns what a build makes of the map, which is worked out once for the
// problems and the 3D view alike. The error is only ctx's.
func (state State) Level(ctx context.Context) (_ *level.Level, _ diag.List, err error) {
	a := state.arranged
	a.Lock()
	defer a.Unlock()
	if a.level == nil {
		a.level, a.findings, err = arrange.Level(ctx, state.Layout)
	}
	return a.level, a.findings, err
}

// Problems is all that is wrong with the map at a revision.
type Problems struct {
	Revision int       `json:"revision"`
	List     []Problem `json:"list"`
	// Complete tells that the slow rules have been run too.
	Complete bool `json:"complete"`
}

// A Problem is a finding with what a person should change.
type Problem struct {
	Finding diag.Finding   `json:"finding"`
	Select  edit.Selection `json:"select"`
	// Fix is the edit for the finding's fix, if it has one.
	Fix *edit.Request `json:"fix,omitzero"`
}

func problemsIn(l *indoor.Layout, findings diag.List) []Problem {
	var problems []Problem
	markers := edit.Markers(l.Map)
	for _, f := range findings.Sorted() {
		problems = append(problems, Problem{f, edit.SelectionFor(l, markers, f), edit.FixFor(l, f)})
	}
	return problems
}

// check looks for problems in the background, and gives up any look at an
// earlier revision. s.mu is held.
func (s *Session) check() {
	s.stopCheck()
	ctx, stop := context.WithCancel(s.life)
	s.stopCheck = stop
	state, known := s.state, slices.Concat(s.mishaps, s.library.findings)
	if err := s.doc.DraftError(); err != nil {
		known.Add(noDraft.Wrap(string(s.drafts), err))
	}
	s.inBackground(func() {
		// The first look reads every model, and must not keep the plan from showing.
		if state.Revision == 1 && len(state.Layout.Rooms) > 0 {
			s.letPageLoad(ctx)
		}
		problems, err := problemsOf(ctx, state, known)
		s.mu.Lock()
		defer s.mu.Unlock()
		if err == nil && ctx.Err() == nil {
			s.feed.publish(problemsTopic, problems)
		}
	})
}

func problemsOf(ctx context.Context, state State, findings diag.List) (Problems, error) {
	findings.Add(state.Findings...)
	// That a new map has no rooms is no fault of it yet.
	if len(state.Layout.Rooms) > 0 {
		placed, err := check.Layout(ctx, state.Layout)
		if err != nil {
			return Problems{}, err
		}
		_, built, err := state.Level(ctx)
		if err != nil {
			return Problems{}, err
		}
		findings = slices.Concat(findings, placed, built)
	}
	return Problems{state.Revision, problemsIn(state.Layout, findings), true}, nil
}

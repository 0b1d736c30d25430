package session

import (
	"context"
	"slices"
	"time"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/memo"
)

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

// slowCheckDelay lets a run of edits pass before the slow rules begin. It is
// longer for a large map, whose check takes the cores from the page.
func slowCheckDelay(rooms int) time.Duration {
	return min(max(time.Duration(rooms)*10*time.Millisecond, 250*time.Millisecond), 2*time.Second)
}

// check looks for problems in the background, and gives up any earlier look. The
// quick rules answer first, and then the slow ones. s.mu is held.
func (s *Session) check() {
	s.stopCheck()
	ctx, stop := context.WithCancel(s.life)
	s.stopCheck = stop
	state, m, known := s.state, s.mapOnDisk(), slices.Concat(s.ownErrors, s.library.findings)
	if err := s.doc.DraftError(); err != nil {
		known.Add(noDraft.Wrap(string(s.drafts), err))
	}
	if s.problems.Revision == state.Revision {
		s.publishProblems(Problems{state.Revision, s.problems.List, false})
	}
	s.inBackground(func() {
		// The first look reads every model, and must not keep the plan from showing.
		if state.Revision == 1 && len(state.Layout.Rooms) > 0 {
			s.waitForPageLoad(ctx)
		}
		quick, err := quickFindings(ctx, state)
		// That a new map has no rooms is no fault of it yet, and a map with errors does not compile.
		done := len(state.Layout.Rooms) == 0 || quick.Err() != nil
		quick.Add(known...)
		if err != nil || !s.report(ctx, state, quick, nil, done) || done {
			return
		}
		var slow diag.List
		s.whenIdle(ctx, slowCheckDelay(len(state.Layout.Rooms)), func(ctx context.Context) {
			slow = s.dryRun(memo.WithTable(ctx, state.kept), m, state.Layout, quick)
		})
		for i := range slow {
			if slow[i].Subject == m.Path { // the page shows no other map
				slow[i].Subject = ""
			}
		}
		s.report(ctx, state, quick, slow, true)
	})
}

// whenIdle does some work after a delay, and starts over each time that a drag
// interrupts, since a drag needs the cores at each move of the pointer.
func (s *Session) whenIdle(ctx context.Context, delay time.Duration, work func(context.Context)) {
	for done := false; !done && ctx.Err() == nil; {
		try, interrupt := context.WithCancel(ctx)
		s.interrupt.Store(&interrupt)
		select {
		case <-time.After(delay):
			work(try)
		case <-try.Done():
		}
		done = try.Err() == nil
		interrupt()
	}
}

// report publishes findings unless a later check has begun, and says whether it did.
func (s *Session) report(ctx context.Context, state State, quick, slow diag.List, complete bool) bool {
	quickProblems, slowProblems := problemsIn(state.Layout, quick), problemsIn(state.Layout, slow)
	s.mu.Lock()
	defer s.mu.Unlock()
	if ctx.Err() != nil {
		return false
	}
	if complete {
		s.slowProblems = slowProblems
	}
	list, rank := slices.Concat(quickProblems, s.slowProblems), []diag.Severity{diag.Error, diag.Warning, diag.Note}
	slices.SortStableFunc(list, func(a, b Problem) int {
		return slices.Index(rank, a.Finding.Severity) - slices.Index(rank, b.Finding.Severity)
	})
	s.publishProblems(Problems{state.Revision, list, complete})
	return true
}

// publishProblems tells the tabs. s.mu is held.
func (s *Session) publishProblems(problems Problems) {
	s.problems = problems
	s.feed.publish(problemsTopic, problems)
}

// quickFindings are those of the rules that need no file to be made. The error is only ctx's.
func quickFindings(ctx context.Context, state State) (diag.List, error) {
	if len(state.Layout.Rooms) == 0 {
		return slices.Clone(state.Findings), nil
	}
	placed, err := check.Layout(ctx, state.Layout)
	if err != nil {
		return nil, err
	}
	_, arranged, err := state.Level(ctx)
	return slices.Concat(state.Findings, placed, arranged), err
}

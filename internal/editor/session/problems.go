package session

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/derive"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/res"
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
	gameDir  string
	level    *level.Level
	findings diag.List
}

func newState(revision int, layout *indoor.Layout, findings diag.List, gameDir string) State {
	return State{revision, layout, findings, &arranged{gameDir: gameDir}}
}

// Level returns what a build makes of the map, which is worked out once for the
// problems and the 3D view alike. The error is only ctx's.
func (state State) Level(ctx context.Context) (_ *level.Level, _ diag.List, err error) {
	a := state.arranged
	a.Lock()
	defer a.Unlock()
	if a.level == nil {
		inst, _ := openGame(a.gameDir) // the dry run reports one that does not open
		a.level, a.findings, err = arrange.LevelIn(ctx, state.Layout, arrange.TargetOf(state.Layout.Map, inst))
		if project, _, unreadable := modfile.Open(state.Layout.Map); err == nil && unreadable == nil {
			a.level.Source = res.Chain{project, a.level.Source} // for the objects' blueprints
		}
		if e := state.Layout.Map.Settings.Extends; err == nil && e != nil && slices.Contains(e.Repairs, "links") {
			// The walker goes where the repaired module lets a player.
			var joints []level.Joint
			if joints, err = derive.Unlinked(ctx, a.level); err != nil {
				a.level = nil
				return nil, nil, err
			}
			derive.Links(joints)
			a.level.IndexFloor()
		}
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
			s.letPageLoad(ctx)
		}
		quick, err := quickFindings(ctx, state)
		// That a new map has no rooms is no fault of it yet, and a map with errors does not compile.
		done := len(state.Layout.Rooms) == 0 || quick.Err() != nil
		quick.Add(known...)
		if err != nil || !s.report(ctx, state, quick, nil, done) || done {
			return
		}
		select {
		case <-time.After(slowCheckDelay(len(state.Layout.Rooms))):
		case <-ctx.Done():
			return
		}
		slow := s.dryRun(ctx, m, state.Layout, quick)
		for i := range slow {
			if slow[i].Subject == m.Path { // the page shows no other map
				slow[i].Subject = ""
			}
		}
		s.report(ctx, state, quick, slow, true)
	})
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

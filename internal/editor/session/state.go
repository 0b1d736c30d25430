package session

import (
	"context"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/derive"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/memo"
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

	gameDir string
	// plain is the level without looks. States that differ only in those share it.
	plain, arranged *lazyLevel
	// kept is the work on single rooms, which states with the same kits share.
	kept *memo.Table
}

// A lazyLevel is made once, unless the one who makes it gives up.
type lazyLevel struct {
	sync.Mutex
	level    *level.Level
	findings diag.List
}

func (l *lazyLevel) get(create func() (*level.Level, diag.List, error)) (_ *level.Level, _ diag.List, err error) {
	l.Lock()
	defer l.Unlock()
	if l.level == nil {
		l.level, l.findings, err = create()
	}
	return l.level, l.findings, err
}

func newState(revision int, layout *indoor.Layout, findings diag.List, gameDir string) State {
	return State{revision, layout, findings, gameDir, new(lazyLevel), new(lazyLevel), new(memo.Table)}
}

// next returns the state that follows this one.
func (state State) next(layout *indoor.Layout, findings diag.List, gameDir string) State {
	next := newState(state.Revision+1, layout, findings, gameDir)
	if state.Layout == nil || state.Layout.Kits != layout.Kits {
		return next
	}
	if next.kept = state.kept; state.gameDir == gameDir && arrange.SameButForLooks(state.Layout, layout) {
		next.plain = state.plain
	}
	return next
}

// Level returns what a build makes of the map, which is worked out once for the
// problems and the 3D view alike. The error is only ctx's.
func (state State) Level(ctx context.Context) (*level.Level, diag.List, error) {
	return state.arranged.get(func() (*level.Level, diag.List, error) {
		inst, _ := openGame(state.gameDir) // the dry run reports one that does not open
		inst = arrange.TargetOf(state.Layout.Map, inst)
		plain, findings, err := state.plain.get(func() (*level.Level, diag.List, error) { return state.plainLevel(ctx, inst) })
		if err != nil {
			return nil, nil, err
		}
		l, more, err := arrange.WithLooks(ctx, plain, state.Layout, inst)
		if err != nil {
			return nil, nil, err
		}
		if project, _, unreadable := modfile.Open(state.Layout.Map); unreadable == nil {
			l.Source = res.Chain{project, l.Source} // for the objects' blueprints
		}
		return l, slices.Concat(findings, more), nil
	})
}

func (state State) plainLevel(ctx context.Context, inst *game.Installation) (*level.Level, diag.List, error) {
	l, findings, err := arrange.Level(memo.WithTable(ctx, state.kept), arrange.WithoutLooks(state.Layout), inst)
	if e := state.Layout.Map.Settings.Extends; err == nil && e != nil && slices.Contains(e.Repairs, "links") {
		// The walker goes where the repaired module lets a player.
		joints, err := derive.Unlinked(ctx, l)
		if err != nil {
			return nil, nil, err
		}
		derive.Links(joints)
		l.IndexFloor()
	}
	return l, findings, err
}

package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/populate"
)

// A Proposal is a map that is shown in place of the open one, until it is
// accepted or the open one changes.
type Proposal struct {
	ID       int        `json:"id"`
	Layout   LayoutView `json:"layout"`
	Added    []int      `json:"added"`
	Summary  string     `json:"summary"`
	Problems []Problem  `json:"problems"`
}

type proposed struct {
	name  string
	state State
}

// propose runs a search on the open map, and offers its results in place of any earlier.
func (s *Session) propose(ctx context.Context, at At, name string, search func(*indoor.Layout) ([]*generate.Result, diag.List, error)) ([]Proposal, error) {
	state, err := s.StateAt(at)
	if err != nil {
		return nil, err
	}
	results, findings, err := search(state.Layout)
	if err != nil {
		return nil, err
	}
	states := make([]State, len(results))
	for i, result := range results {
		layout, resolved, err := indoor.Resolve(ctx, result.Map, state.Layout.Kits)
		if err != nil {
			return nil, err
		}
		states[i] = newState(state.Revision, layout, resolved, state.gameDir)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := cmp.Or(ctx.Err(), s.state.is(at)); err != nil {
		return nil, err
	}
	clear(s.proposals)
	proposals := make([]Proposal, len(results))
	for i, result := range results {
		s.proposed++
		s.proposals[s.proposed] = proposed{name, states[i]}
		l := states[i].Layout
		proposals[i] = Proposal{s.proposed, s.layoutView(l), edit.IDs(l.Map, result.Added...), summary(result), problemsIn(l, findings)}
	}
	return proposals, nil
}

func summary(result *generate.Result) string {
	rooms, connectors := len(result.Added)-result.Connectors, diag.Plural(result.Connectors, "generated corridor")
	switch {
	case result.Connectors == 0:
		return diag.Plural(rooms, "new room")
	case rooms == 0:
		return connectors
	}
	return diag.Plural(rooms, "new room") + " and " + connectors
}

func one(result *generate.Result, findings diag.List, err error) ([]*generate.Result, diag.List, error) {
	return []*generate.Result{result}, findings, err
}

// A GenerateRequest is the choices of [generate.Options] that the page offers.
type GenerateRequest struct {
	At
	Kits []string `json:"kits"`
	// Rooms is how many to add.
	Rooms     int      `json:"rooms"`
	Loops     int      `json:"loops"`
	Seed      uint64   `json:"seed"`
	Branching *float64 `json:"branching"`
	// Size is the most that the plan may measure each way, or zero.
	Size float64 `json:"size"`
	// Replace starts from no rooms. The map's settings stay.
	Replace bool `json:"replace"`
	populate.Options
}

// Generate proposes a whole layout, or more rooms for the open one.
func (s *Session) Generate(ctx context.Context, request GenerateRequest, progress diag.Progress) ([]Proposal, error) {
	return s.propose(ctx, request.At, "Generate", func(l *indoor.Layout) (_ []*generate.Result, _ diag.List, err error) {
		if request.Replace {
			empty := l.Map.Clone()
			for i := range slices.Backward(l.Rooms) {
				empty.Remove(i)
			}
			if l, _, err = indoor.Resolve(ctx, empty, l.Kits); err != nil {
				return nil, nil, err
			}
		}
		grown, findings, err := generate.Grow(ctx, l, generate.Options{
			Kits: request.Kits, Rooms: len(l.Rooms) + request.Rooms, Loops: request.Loops, Seed: request.Seed,
			Branching: request.Branching, Size: geom.Vec2{request.Size, request.Size}, Progress: progress,
		})
		if err != nil || request.IsZero() {
			return one(grown, findings, err)
		}
		var more diag.List
		grown.Map, more, err = s.populate(ctx, grown.Map, l.Kits, request)
		return one(grown, append(findings, more...), err)
	})
}

// Finish proposes a room at the end of every open corridor. Of the request it
// heeds the seed.
func (s *Session) Finish(ctx context.Context, request GenerateRequest, progress diag.Progress) ([]Proposal, error) {
	return s.propose(ctx, request.At, "Finish", func(l *indoor.Layout) ([]*generate.Result, diag.List, error) {
		return one(generate.Finish(ctx, l, generate.Options{Seed: request.Seed, Progress: progress}))
	})
}

// A ConnectRequest names two open doorways.
type ConnectRequest struct {
	At
	Doorways [2]edit.DoorwayRef `json:"doorways"`
	// Kits are those to take rooms from. Without any, they are the map's.
	Kits []string `json:"kits"`
}

// Connect proposes runs of rooms between two doorways, the best first.
func (s *Session) Connect(ctx context.Context, request ConnectRequest, _ diag.Progress) ([]Proposal, error) {
	return s.propose(ctx, request.At, "Connect", func(l *indoor.Layout) ([]*generate.Result, diag.List, error) {
		a, errA := request.Doorways[0].In(l)
		b, errB := request.Doorways[1].In(l)
		if err := cmp.Or(errA, errB); err != nil {
			return nil, nil, err
		}
		options := generate.ConnectOptions{Kits: request.Kits, Alternatives: 3 * generate.UsualAlternatives}
		for _, k := range l.UsedKits() {
			if _, err := l.Kits.Kit(k.ID); err == nil && len(request.Kits) == 0 {
				options.Kits = append(options.Kits, k.ID)
			}
		}
		results, findings, err := generate.Connect(ctx, l, a, b, options)
		results = distinct(ctx, l, results)
		return results[:min(len(results), generate.UsualAlternatives)], findings, err
	})
}

// distinct leaves out the results that look like an earlier one in plan, such as
// one with a symmetrical room turned end for end.
func distinct(ctx context.Context, l *indoor.Layout, results []*generate.Result) []*generate.Result {
	seen := map[string]bool{}
	return slices.DeleteFunc(results, func(result *generate.Result) bool {
		added, _, err := indoor.Resolve(ctx, result.Map.Copy(result.Added...), l.Kits)
		if err != nil {
			return false // ctx has ended
		}
		var boxes []string
		for _, room := range added.Rooms {
			boxes = append(boxes, fmt.Sprint(geom.RoundVec(room.Box.Min, 0).Vec2(), geom.RoundVec(room.Box.Max, 0).Vec2()))
		}
		slices.Sort(boxes)
		key := fmt.Sprint(boxes)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// proposal returns one that is on offer. s.mu is held.
func (s *Session) proposal(id int) (proposed, error) {
	p, ok := s.proposals[id]
	if !ok {
		return p, outOfDate.New("", "the map has changed since this was proposed")
	}
	return p, nil
}

// Proposed returns the map of a proposal that is on offer.
func (s *Session) Proposed(id int) (State, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := s.proposal(id)
	return p.state, err
}

// Accept makes a proposal the open map, as one step.
func (s *Session) Accept(_ context.Context, id int) (Edited, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := s.proposal(id)
	if err != nil {
		return Edited{}, err
	}
	return s.commit(edit.Outcome{Name: p.name, Map: p.state.Layout.Map, Select: &edit.Selection{}})
}

package generate

import (
	"context"
	"iter"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// rules bound a search.
type rules struct {
	leastRooms, mostRooms int
	tolerance             Match // the worst that is taken within a kit
	mixKits               bool
	parents               int     // how many runs of each length are continued
	nodes                 int     // how many of the longer runs are kept
	longest               float64 // of a connector, in metres
	wanted                int     // how many answers
	onlyTheseDoorways     bool    // a run may not join a third doorway
}

// A search is a bidirectional beam search for runs of rooms. It grows a tree of
// runs from each doorway, a room at a time, and looks up where their ends meet. Most
// ends meet nothing, so overlap is tested only for those that do or that are continued.
type search struct {
	rules
	plan      *floorPlan
	templates []*template
	steps     int // through all of them
	trees     [2]*tree
	runs      []run // found so far
	work      int
	cutShort  bool // some connectors were left untried for want of budget
}

// A run is rooms that close the gap, in an order in which they can be added.
type run struct {
	rooms []*room
	cost  int
}

// The costs of a run.
const (
	roomCost       = 100
	runMismatch    = 40  // for each grade of [Match]
	runRepeatShare = 12  // of the cost of a repeat elsewhere, in a hundred
	extraJoint     = -60 // for each further doorway that it joins
	// lookAhead is how far before a doorway lies the point that a run should head for.
	lookAhead   = 6
	chestHeight = 1.3
)

func newSearch(plan *floorPlan, templates []*template, a, b *doorway, r rules) *search {
	steps := 0
	for _, p := range templates {
		for _, in := range p.passable {
			steps += len(in.steps)
		}
	}
	// With many kits, fewer runs are continued, so that a search takes no longer.
	const mostSteps, fewestParents = 400_000, 24
	r.parents = min(r.parents, max(fewestParents, mostSteps/max(1, steps)))
	return &search{rules: r, plan: plan, templates: templates, steps: steps, trees: [2]*tree{r.newTree(a, b), r.newTree(b, a)}}
}

// A meeting is two runs whose ends are to be joined.
type meeting [2]*node

// exactRuns returns the best runs that need no connector, shortest first.
func (s *search) exactRuns(ctx context.Context) []run {
	const mostTrials = 150
	for rooms := 1; rooms <= s.mostRooms && len(s.runs) < s.wanted && ctx.Err() == nil; rooms++ {
		meetings := s.deepen(rooms % 2)
		rank(meetings)
		before, trials := len(s.runs), 0
		for _, m := range meetings {
			// A few more than are wanted, since trying tells which are best.
			if trials == mostTrials || len(s.runs) >= 3*s.wanted-2 {
				break
			}
			if s.isClear(m.choice[0]) && s.isClear(m.choice[1]) {
				trials++
				s.try(m.choice, nil, m.cost)
			}
		}
		slices.SortStableFunc(s.runs[before:], func(a, b run) int { return a.cost - b.cost })
		if before > 0 {
			break // runs that are longer still are no alternative
		}
	}
	s.runs = s.runs[:min(len(s.runs), s.wanted)]
	return s.runs
}

// deepen adds a room to the best runs of one tree, and returns where they meet
// the other's.
func (s *search) deepen(side int) []ranked[meeting] {
	const mostMeetings = 5000
	own, other := s.trees[side], s.trees[1-side]
	var meetings []ranked[meeting]
	parents := s.continued(own, s.parents)
	kept := make([]node, 0, min(s.nodes, len(parents)*s.steps))
	for _, parent := range parents {
		frame := parent.end.placement().Frame()
		cos, sin := frame.X[0], frame.X[1]
		for in, cost := range s.entrances(own, parent) {
			for i := range in.steps {
				// This is frame.Point, in the form that is quickest for the many that meet nothing.
				step := &in.steps[i]
				x := float64(cos*step.offset[0]) - float64(sin*step.offset[1]) + frame.Origin[0]
				y := float64(sin*step.offset[0]) + float64(cos*step.offset[1]) + frame.Origin[1]
				entry := other.ends.first(x, y)
				if entry == 0 && len(kept) == cap(kept) {
					continue
				}
				child := node{
					end: pose{geom.Vec3{x, y, step.offset[2] + frame.Origin[2]}, parent.end.heading.plus(step.turn)},
					out: step.out, step: step, parent: parent, cost: parent.cost + int32(cost), depth: parent.depth + 1,
				}
				if len(kept) < cap(kept) {
					kept = append(kept, child)
				}
				for n := range other.ends.from(entry, x, y) {
					if cost, ok := s.meetingCost(&child, n); ok && len(meetings) < mostMeetings {
						meetings = append(meetings, ranked[meeting]{cost, meeting{new(child), n}})
					}
				}
			}
		}
	}
	own.depth, own.newest = own.depth+1, kept
	if own.depth+other.depth < s.mostRooms {
		for i := range kept {
			own.ends.add(&kept[i])
		}
	}
	s.work += len(parents)*s.steps/100 + len(kept)/20
	return meetings
}

func (s *search) meetingCost(a, b *node) (int, bool) {
	if b.blocked || !a.end.joins(b.end) || int(a.depth+b.depth) < s.leastRooms {
		return 0, false
	}
	match, ok := s.allows(a.out, b.out)
	cost := int(a.cost+b.cost) + runMismatch*int(match)
	for n := a; n.parent != nil; n = n.parent {
		cost += b.repeats(n.out.template)
	}
	return cost, ok
}

func (s *search) allows(from, to *localDoorway) (Match, bool) {
	match := from.style.match(&to.style)
	if from.style.kit != to.style.kit {
		return match, s.mixKits
	}
	return match, match <= s.tolerance
}

// entrances yields the doorways that may be joined to a run, each with its cost.
func (s *search) entrances(t *tree, parent *node) iter.Seq2[*localDoorway, int] {
	return func(yield func(*localDoorway, int) bool) {
		for _, p := range s.templates {
			if len(p.passable) < 2 || p.Kit != parent.out.style.kit && !s.mixKits {
				continue
			}
			cost := roomCost + p.area/40 + parent.repeats(p) + repeatCost(p, t.near)*runRepeatShare/100/int(1+parent.depth)
			for _, in := range p.passable {
				if match, ok := s.allows(parent.out, in); ok && !yield(in, cost+runMismatch*int(match)) {
					return
				}
			}
		}
	}
}

// try adds two clear runs to the plan, with the connector between them if there
// is one. If they close the gap, it records them. It leaves the plan as it was.
func (s *search) try(m meeting, connectorRoom *room, cost int) bool {
	var rooms []*room
	for _, n := range m {
		first := len(rooms)
		for ; n.parent != nil; n = n.parent {
			rooms = slices.Insert(rooms, first, new(*n.room))
		}
	}
	if connectorRoom != nil {
		rooms = append(rooms, connectorRoom)
	}
	if slices.ContainsFunc(s.runs, func(r run) bool { return sameTemplates(r.rooms, rooms) }) {
		return false
	}
	s.work += 2 * len(rooms)
	had, joints := len(s.plan.rooms), s.plan.joints
	defer s.plan.truncate(had)
	for _, r := range rooms {
		if !s.plan.add(r, len(r.template.doorways)) {
			return false
		}
	}
	extra := s.plan.joints - joints - len(rooms) - 1
	if extra < 0 || extra > 0 && s.onlyTheseDoorways || s.trees[0].root.other == nil || s.trees[1].root.other == nil {
		return false
	}
	s.runs = append(s.runs, run{rooms, cost + extra*extraJoint})
	return true
}

// sameTemplates reports whether two runs would look alike to the user.
func sameTemplates(a, b []*room) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(r *room) bool {
		return !slices.ContainsFunc(b, func(other *room) bool {
			const near = 3
			alike := r.template == other.template || r.connector != nil && other.connector != nil
			return alike && distance(r.solid.Box().Center(), other.solid.Box().Center()) < near
		})
	})
}

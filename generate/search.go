package generate

import (
	"context"
	"iter"
	"math"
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
	onlyTheseDoors        bool    // a run may not join a third doorway
}

// A search looks for runs of rooms between two doorways. It grows a tree of
// runs from each, a room at a time, and looks up where their ends meet. Most
// ends meet nothing, so overlap is tested only for those that do or that are continued.
type search struct {
	rules
	site   *site
	pieces []*piece
	trees  [2]*tree
	runs   []run // found so far
	work   int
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
	lookAhead = 6
)

// A tree is the runs from one doorway.
type tree struct {
	root   *door
	near   []ranked[*piece] // see [neighbourhood]
	goal   geom.Vec3
	depth  int
	newest []*node   // the runs of that many rooms
	clear  [][]*node // by depth, the runs that were continued, best first
	ends   map[[2]int32]*entry
	seen   map[[4]int]bool // the ends of the clear runs
}

// A node is the last room of a run.
type node struct {
	end     pose // the doorway that it leaves open
	out     *port
	step    *step
	parent  *node
	room    *room // nil until it is tested
	cost    int32
	depth   int16
	blocked bool
}

type entry struct {
	node *node
	next *entry
}

func newSearch(s *site, pieces []*piece, a, b *door, r rules) *search {
	return &search{rules: r, site: s, pieces: pieces, trees: [2]*tree{newTree(a, b), newTree(b, a)}}
}

func newTree(from, to *door) *tree {
	root := &node{end: from.pose, out: from.port}
	t := &tree{
		root: from, near: neighbourhood(from.room), goal: to.ahead(lookAhead),
		newest: []*node{root}, ends: map[[2]int32]*entry{}, seen: map[[4]int]bool{},
	}
	t.list(root)
	return t
}

func endKey(x, y float64) [2]int32 { return [2]int32{int32(math.Floor(x)), int32(math.Floor(y))} }

// list files a node under each square metre in which an end could join it.
func (t *tree) list(n *node) {
	at := n.end.at
	low, high := endKey(at[0]-joinGap, at[1]-joinGap), endKey(at[0]+joinGap, at[1]+joinGap)
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			t.ends[[2]int32{x, y}] = &entry{n, t.ends[[2]int32{x, y}]}
		}
	}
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
	var kept []node
	steps := 0
	for _, parent := range s.continued(own, s.parents) {
		frame := parent.end.placement().Frame()
		for in, cost := range s.entrances(own, parent) {
			steps += len(in.steps)
			for i := range in.steps {
				step := &in.steps[i]
				child := node{
					end: pose{frame.Point(step.offset), parent.end.heading.plus(step.turn)},
					out: step.out, step: step, parent: parent, cost: parent.cost + int32(cost), depth: parent.depth + 1,
				}
				if len(kept) < s.nodes {
					kept = append(kept, child)
				}
				for e := other.ends[endKey(child.end.at[0], child.end.at[1])]; e != nil && len(meetings) < mostMeetings; e = e.next {
					if cost, ok := s.meetingCost(&child, e.node); ok {
						meetings = append(meetings, ranked[meeting]{cost, meeting{new(child), e.node}})
					}
				}
			}
		}
	}
	own.depth++
	own.newest = make([]*node, len(kept))
	for i := range kept {
		own.newest[i] = &kept[i]
		if own.depth+other.depth < s.mostRooms {
			own.list(&kept[i])
		}
	}
	s.work += steps/60 + len(kept)/10
	return meetings
}

func (s *search) meetingCost(a, b *node) (int, bool) {
	if b.blocked || !a.end.joins(b.end) || int(a.depth+b.depth) < s.leastRooms {
		return 0, false
	}
	match, ok := s.allows(a.out, b.out)
	cost := int(a.cost+b.cost) + runMismatch*int(match)
	for n := a; n.parent != nil; n = n.parent {
		cost += b.repeats(n.out.piece)
	}
	return cost, ok
}

func (s *search) allows(from, to *port) (Match, bool) {
	match := from.style.match(&to.style)
	if from.style.kit != to.style.kit {
		return match, s.mixKits
	}
	return match, match <= s.tolerance
}

// entrances yields the ports that may be joined to a run, each with its cost.
func (s *search) entrances(t *tree, parent *node) iter.Seq2[*port, int] {
	return func(yield func(*port, int) bool) {
		for _, p := range s.pieces {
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

// repeats returns the cost of having p after the run.
func (n *node) repeats(p *piece) int {
	cost := 0
	for hops := 0; hops < len(repeatCosts) && n.parent != nil; hops, n = hops+1, n.parent {
		cost += price(p.resembles(n.out.piece), repeatCosts[hops]*runRepeatShare/100)
	}
	return cost
}

// continued returns the newest runs of a tree that have the space and come
// nearest to the other doorway, up to a number.
func (s *search) continued(t *tree, most int) []*node {
	if t.depth < len(t.clear) {
		return t.clear[t.depth]
	}
	// Sorting plain numbers is several times quicker: the cost, then the index.
	order := make([]int64, len(t.newest))
	ways := map[angle]geom.Vec3{}
	for i, n := range t.newest {
		way, ok := ways[n.end.heading]
		if !ok {
			way = pose{heading: n.end.heading}.ahead(lookAhead)
			ways[n.end.heading] = way
		}
		const costPerMetre = 8
		order[i] = int64(whole(costPerMetre*distance(n.end.at.Add(way), t.goal))+int(n.cost))<<32 | int64(i)
	}
	slices.Sort(order)
	var chosen []*node
	for _, item := range order[:min(len(order), 8*most)] {
		n := t.newest[uint32(item)]
		// Symmetrical rooms reach one place in several ways, of which one is enough.
		key := [4]int{whole(n.end.at[0] * 50), whole(n.end.at[1] * 50), whole(n.end.at[2] * 50), int(n.end.heading)}
		if (t.depth > 1 && t.seen[key]) || !s.isClear(n) {
			continue
		}
		t.seen[key] = true
		if chosen = append(chosen, n); len(chosen) == most {
			break
		}
	}
	t.clear = append(t.clear, chosen)
	return chosen
}

// isClear reports whether a run's last room has the space. Those before it have.
func (s *search) isClear(n *node) bool {
	if n.room == nil && n.parent != nil {
		s.work++
		n.room = newRoom(n.out.piece, n.step.in.attach(n.parent.end, n.step.mirrored))
		n.blocked = !s.site.hasSpace(&n.room.solid)
		for before := n.parent; before.parent != nil && !n.blocked; before = before.parent {
			_, n.blocked = n.room.solid.Meets(&before.room.solid)
		}
	}
	return !n.blocked
}

// try adds two clear runs to the site, with the connector between them if there
// is one. If they close the gap, it records them. It leaves the site as it was.
func (s *search) try(m meeting, connector *room, cost int) bool {
	var rooms []*room
	for _, n := range m {
		first := len(rooms)
		for ; n.parent != nil; n = n.parent {
			rooms = slices.Insert(rooms, first, new(*n.room))
		}
	}
	if connector != nil {
		rooms = append(rooms, connector)
	}
	if slices.ContainsFunc(s.runs, func(r run) bool { return samePieces(r.rooms, rooms) }) {
		return false
	}
	s.work += 2 * len(rooms)
	had, joints := len(s.site.rooms), s.site.joints
	defer s.site.truncate(had)
	for _, r := range rooms {
		if !s.site.add(r, len(r.piece.ports)) {
			return false
		}
	}
	extra := s.site.joints - joints - len(rooms) - 1
	if extra < 0 || extra > 0 && s.onlyTheseDoors || s.trees[0].root.other == nil || s.trees[1].root.other == nil {
		return false
	}
	s.runs = append(s.runs, run{rooms, cost + extra*extraJoint})
	return true
}

// samePieces reports whether two runs would look alike to someone choosing.
func samePieces(a, b []*room) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(r *room) bool {
		return !slices.ContainsFunc(b, func(other *room) bool {
			const near = 3
			alike := r.piece == other.piece || r.embedded != nil && other.embedded != nil
			return alike && distance(r.solid.Box().Center(), other.solid.Box().Center()) < near
		})
	})
}

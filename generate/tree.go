package generate

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// A tree is the runs from one doorway.
type tree struct {
	root   *doorway
	near   []ranked[*template] // see [neighbourhood]
	goal   geom.Vec3
	depth  int
	newest []node    // the runs of that many rooms
	clear  [][]*node // by depth, the runs that were continued, best first
	ends   endTable
	seen   map[[4]int]bool // the ends of the clear runs
}

// A node is the last room of a run.
type node struct {
	end     pose // the doorway that it leaves open
	out     *localDoorway
	step    *step
	parent  *node
	room    *room // nil until it is tested
	cost    int32
	depth   int16
	blocked bool
}

func (r *rules) newTree(from, to *doorway) *tree {
	t := &tree{
		root: from, near: neighbourhood(from.room), goal: to.ahead(lookAhead),
		newest: []node{{end: from.pose, out: from.local}}, ends: newEndTable(r.nodes), seen: map[[4]int]bool{},
	}
	t.ends.add(&t.newest[0])
	return t
}

// repeats returns the cost of having p after the run.
func (n *node) repeats(p *template) int {
	cost := 0
	for hops := 0; hops < len(repeatCosts) && n.parent != nil; hops, n = hops+1, n.parent {
		cost += valueIf(p.resembles(n.out.template), repeatCosts[hops]*runRepeatShare/100)
	}
	return cost
}

// continued returns the newest runs of a tree that have the space and come
// nearest to the other doorway, up to a number.
func (s *search) continued(t *tree, most int) []*node {
	if t.depth < len(t.clear) {
		return t.clear[t.depth]
	}
	order := make([]ranked[int], len(t.newest))
	ways := map[angle]geom.Vec3{}
	for i := range t.newest {
		n := &t.newest[i]
		way, ok := ways[n.end.heading]
		if !ok {
			way = pose{heading: n.end.heading}.ahead(lookAhead)
			ways[n.end.heading] = way
		}
		const costPerMetre = 8
		left := distance(n.end.at.Add(way), t.goal) + float64(math.Abs(n.end.at[2]-t.goal[2])/steepest)
		order[i] = ranked[int]{roundInt(costPerMetre*left) + int(n.cost), i}
	}
	rank(order)
	order = order[:min(len(order), 20*most)]
	var chosen []*node
	budget := s.work + 3*most
	for _, item := range order {
		n := &t.newest[item.choice]
		// Symmetrical rooms reach one place in several ways, of which one is enough.
		key := [4]int{roundInt(n.end.at[0] * 50), roundInt(n.end.at[1] * 50), roundInt(n.end.at[2] * 50), int(n.end.heading)}
		if t.depth > 1 && t.seen[key] || t.depth > 0 && s.endsInside(t, n, ways[n.end.heading]) || !s.isClear(n) {
			if s.work > budget {
				break
			}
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

// endsInside reports whether a run ends inside a room of the plan, or right
// before one. Most blocked runs do, and it is far quicker to tell than overlap.
func (s *search) endsInside(t *tree, n *node, way geom.Vec3) bool {
	// Near the goal, the room that it is to meet may lie ahead.
	at := n.end.at
	return s.plan.isOccupied(at) || distance(at, t.goal) > 2*lookAhead && s.plan.isOccupied(at.Add(geom.Vec3{way[0] / 2, way[1] / 2, 0}))
}

// isClear reports whether a run's last room has the space. Those before it have.
func (s *search) isClear(n *node) bool {
	if n.room == nil && n.parent != nil {
		s.work++
		n.room = newRoom(n.out.template, n.step.in.attach(n.parent.end, n.step.mirrored))
		n.blocked = !s.plan.hasSpace(&n.room.solid)
		for before := n.parent; before.parent != nil && !n.blocked; before = before.parent {
			n.blocked = s.plan.overlaps(&n.room.solid, &before.room.solid)
		}
	}
	return !n.blocked
}

// isDeadEnd reports whether the search found no room that leads on from the doorway.
func (t *tree) isDeadEnd() bool { return len(t.clear) > 1 && len(t.clear[1]) == 0 }

package generate

import (
	"context"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// The costs of a connector, in those of a run.
const (
	metreCost = 22
	bendCost  = 40
)

// ends returns the best clear runs of each length in a tree.
func (s *search) ends(t *tree) []*node {
	each := s.parents / 3
	s.continued(t, each)
	var ends []*node
	for _, level := range t.clear {
		ends = append(ends, level[:min(len(level), each)]...)
	}
	return ends
}

// connectorRuns returns the best runs whose last stretch is a connector. It goes
// on from where [search.exactRuns] ended.
func (s *search) connectorRuns(ctx context.Context, wanted int) []run {
	const mostLines = 3 // for one pair of ends; the bare doorways get all
	budget, before := 12*wanted+int(s.longest), len(s.runs)
	for _, gap := range s.gaps() {
		lines := gap.choice.lines
		if gap.choice.meeting[0].depth+gap.choice.meeting[1].depth > 0 {
			lines = lines[:min(len(lines), mostLines)]
		}
		if budget <= 0 || len(s.runs)-before == wanted || ctx.Err() != nil {
			s.cutShort = true
			break
		}
		for _, c := range lines {
			if !s.isPassable(gap.choice.meeting, c) {
				continue
			}
			budget--
			s.work += 200
			if r := newConnectorRoom(gap.choice.meeting, c); r != nil && s.try(gap.choice.meeting, r, gap.cost) {
				break
			}
		}
	}
	return s.runs[before:]
}

// A gap is two runs with the centre lines that could join them, best first.
type gap struct {
	meeting meeting
	lines   []centreLine
}

// gaps returns the pairs of ends that a connector could join, best first.
func (s *search) gaps() []ranked[gap] {
	const mostPairs, mostGaps = 2500, 250
	var pairs []ranked[meeting]
	others := s.ends(s.trees[1])
	for _, a := range s.ends(s.trees[0]) {
		way := pose{heading: a.end.heading}.ahead(1)
		for _, b := range others {
			rooms, apart := int(a.depth+b.depth)+1, distance(a.end.at, b.end.at)
			apart = max(apart, math.Abs(a.end.at[2]-b.end.at[2])/steepest) // it needs that length to climb
			// A connector does not turn back on itself.
			if apart <= s.longest && s.leastRooms <= rooms && rooms <= s.mostRooms && roundInt(b.end.at.Sub(a.end.at).Dot(way)) > -5 {
				pairs = append(pairs, ranked[meeting]{int(a.cost+b.cost) + roundInt(apart*metreCost), meeting{a, b}})
			}
		}
	}
	rank(pairs)
	var gaps []ranked[gap]
	for _, pair := range pairs[:min(len(pairs), mostPairs)] {
		a, b := pair.choice[0], pair.choice[1]
		if lines := centreLinesBetween(a.end, b.end, max(a.out.style.width, b.out.style.width), s.longest); len(lines) > 0 {
			if gaps = append(gaps, ranked[gap]{int(a.cost+b.cost) + lines[0].cost(), gap{pair.choice, lines}}); len(gaps) == mostGaps {
				break
			}
		}
	}
	s.cutShort = len(pairs) > mostPairs || len(gaps) == mostGaps
	s.work += min(len(pairs), mostPairs)/4 + len(pairs)/10
	rank(gaps)
	return gaps
}

// isPassable is a quick test that spares making most connectors which would not
// have the space: the two runs and the middle of the centre line must be clear.
func (s *search) isPassable(m meeting, c centreLine) bool {
	s.work += 4
	for a := m[0]; a.parent != nil; a = a.parent {
		for b := m[1]; b.parent != nil; b = b.parent {
			if s.plan.overlaps(&a.room.solid, &b.room.solid) {
				return false
			}
		}
	}
	frame := m[0].end.placement().Frame()
	return !slices.ContainsFunc(c.samplePoints(), func(local geom.Vec3) bool {
		at := frame.Point(local)
		for _, n := range m {
			for ; n.parent != nil; n = n.parent {
				if n.room.solid.Holds(at) {
					return true
				}
			}
		}
		return s.plan.solids.Holds(at)
	})
}

// nearest returns how near the ends of two clear runs came, and with how many rooms.
func (s *search) nearest() (metres float64, rooms int) {
	metres = math.Inf(1)
	others := s.ends(s.trees[1])
	for _, a := range s.ends(s.trees[0]) {
		for _, b := range others {
			if apart := distance(a.end.at, b.end.at); apart < metres {
				metres, rooms = apart, int(a.depth+b.depth)
			}
		}
	}
	return metres, rooms
}

package generate

import (
	"context"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

const (
	// longestRun is the most rooms that are spent on closing one loop.
	longestRun = 7
	// exactTries is how many pairs of doorways must fail before a connector may help.
	exactTries = 5
	// loopReach is how far apart two doorways may be to be tried.
	loopReach = 110
	// maxPairCost is the cost of a pair of doorways that is not worth a search.
	maxPairCost = 130
)

// isLoopDue reports whether it is time for the next loop. They are spread over
// the first part of the rooms, which leaves the rest to make up for delays.
func (g *grower) isLoopDue() bool {
	if g.loopsLeft() <= 0 {
		return false
	}
	added, adding := len(g.rooms)-g.fixed, g.options.Rooms-g.fixed
	return g.loopsFirst || g.remaining() <= longestRun*g.loopsLeft() || 4*added*(g.options.Loops+1) >= 3*(g.loops()+1)*adding
}

// closeLoop tries to join two open doorways by a run of rooms.
func (g *grower) closeLoop(ctx context.Context, open []*doorway) bool {
	const pairs = 2
	most := min(longestRun, max(1, (g.remaining()-len(g.missing()))/g.loopsLeft()))
	least := 1
	if len(open) == 2 {
		// This would use up the last doorways, so it must use up the rooms too.
		if least = g.remaining(); least > longestRun || g.loopsLeft() > 1 {
			return false
		}
		most = least
	}
	for _, pair := range g.loopPairs(open, pairs) {
		a, b := pair[0], pair[1]
		mayUseConnector := g.mayUseConnector()
		g.tried[pair] = mayUseConnector
		g.loopTries++
		s := newSearch(g.floorPlan, g.pool.templates, a, b, rules{
			leastRooms: least, mostRooms: most, tolerance: g.tolerance, mixKits: a.local.style.kit != b.local.style.kit,
			parents: 75, nodes: 4000, longest: 6 + float64(2.5*a.local.style.width), wanted: 1, onlyTheseDoorways: true,
		})
		runs := s.exactRuns(ctx)
		if len(runs) == 0 && mayUseConnector {
			runs = s.connectorRuns(ctx, 1)
		}
		for _, t := range s.trees {
			t.root.noRoomFits = t.root.noRoomFits || t.isDeadEnd()
		}
		g.work += s.work
		if len(runs) > 0 {
			for i, r := range runs[0].rooms {
				r.inLoopRun = i > 0
				g.add(r, 2) // the search has tried this
			}
			// Where one loop needed a connector, the next will hardly do without.
			g.loopTries = valueIf(runs[0].rooms[len(runs[0].rooms)-1].connector != nil, exactTries-1)
			return true
		}
	}
	return false
}

// mayUseConnector reports whether the next loop may have a connector.
func (g *grower) mayUseConnector() bool {
	return g.loopTries >= exactTries || g.remaining() <= (longestRun-2)*g.loopsLeft()
}

// loopPairs returns the most promising pairs of open doorways: near on the plan,
// with free ground before and between them, but some rooms apart on foot.
func (g *grower) loopPairs(open []*doorway, wanted int) [][2]*doorway {
	const mostStarts, mostRooms, mostProbed = 12, 50, 24
	g.random.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
	crowding := map[*doorway]int{}
	crowded := func(d *doorway) int {
		if _, known := crowding[d]; !known {
			crowding[d] = g.crowding(d) + valueIf(d.noRoomFits, maxPairCost/2)
		}
		return crowding[d]
	}
	var pairs []ranked[[2]*doorway]
	for _, a := range open[:min(len(open), mostStarts)] {
		seen := 0
		for r, hops := range a.room.breadthFirst() {
			if seen++; seen > mostRooms {
				break
			}
			for _, b := range r.doorways {
				pair := [2]*doorway{a, b}
				if r.index < a.room.index {
					pair = [2]*doorway{b, a}
				}
				withConnector, tried := g.tried[pair]
				if hops == 0 || !b.isLive() || tried && (withConnector || !g.mayUseConnector()) || distance(a.at, b.at) > loopReach {
					continue
				}
				pairs = append(pairs, ranked[[2]*doorway]{pairCost(a, b, hops) + crowded(a) + crowded(b), pair})
			}
		}
	}
	rank(pairs)
	pairs = pairs[:min(len(pairs), mostProbed)]
	for i, pair := range pairs {
		pairs[i].cost += g.obstruction(pair.choice[0].ahead(2*lookAhead), pair.choice[1].ahead(2*lookAhead))
	}
	rank(pairs)
	g.work += 10 * len(crowding)
	var best [][2]*doorway
	for _, pair := range pairs {
		if pair.cost < maxPairCost && len(best) < wanted && !slices.Contains(best, pair.choice) {
			best = append(best, pair.choice)
		}
	}
	return best
}

// pairCost returns about how many metres a run between two doorways must cover,
// and more if the loop would be small or the doorways do not match.
func pairCost(a, b *doorway, hops int) int {
	const metresPerRise, fewHops, smallCost, unlikeCost = 4, 3, 15, 30
	return roundInt(distance(a.ahead(2*lookAhead), b.ahead(2*lookAhead))) +
		roundInt(metresPerRise*math.Abs(a.at[2]-b.at[2])) +
		smallCost*max(0, fewHops-hops) +
		valueIf(a.local.style.match(&b.local.style) > OtherFrame, unlikeCost)
}

// crowding returns a cost for the rooms that stand before a doorway.
func (g *grower) crowding(d *doorway) int {
	cost, frame := 0, d.placement().Frame()
	for _, ahead := range []float64{2.5, 6, 10, 15, 21} {
		for _, aside := range []float64{-4, 0, 4} {
			cost += valueIf(g.isOccupied(frame.Point(geom.Vec3{ahead, aside, 0})), roundInt(150/ahead))
		}
	}
	return cost
}

// obstruction returns a cost for the rooms that stand between two places.
func (g *grower) obstruction(from, to geom.Vec3) int {
	const apart, each = 3, 12
	cost, steps := 0, roundInt(distance(from, to)/apart)
	for i := 1; i < steps; i++ {
		at := geom.Lerp(from, to, float64(i)/float64(steps))
		cost += valueIf(g.isOccupied(snapVec(at)), each)
	}
	return cost
}

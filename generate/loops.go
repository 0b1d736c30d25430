package generate

import "context"

const (
	// longestRun is the most rooms that are spent on closing one loop.
	longestRun = 7
	// exactTries is how many pairs of doorways must fail before a connector may help.
	exactTries = 10
	// loopReach is how far apart two doorways may be to be tried.
	loopReach = 110
)

// isLoopDue reports whether it is time for the next loop. They are spread over
// the first part of the rooms, which leaves the rest to make up for delays.
func (g *grower) isLoopDue() bool {
	if g.owed() <= 0 {
		return false
	}
	added, adding := len(g.rooms)-g.fixed, g.options.Rooms-g.fixed
	return g.hurry || g.remaining() <= longestRun*g.owed() || 4*added*(g.options.Loops+1) >= 3*(g.loops()+1)*adding
}

// closeLoop tries to join two open doorways by a run of rooms.
func (g *grower) closeLoop(ctx context.Context, open []*door) bool {
	const pairs = 2
	most := min(longestRun, max(1, (g.remaining()-len(g.missing()))/g.owed()))
	least := 1
	if len(open) == 2 {
		// This would use up the last doorways, so it must use up the rooms too.
		if least = g.remaining(); least > longestRun || g.owed() > 1 {
			return false
		}
		most = least
	}
	for range pairs {
		a := open[g.random.IntN(len(open))]
		b := g.partner(a)
		if b == nil {
			continue
		}
		g.loopTries++
		s := newSearch(g.site, g.stock.pieces, a, b, rules{
			leastRooms: least, mostRooms: most, tolerance: g.tolerance, mixKits: a.port.style.kit != b.port.style.kit,
			parents: 150, nodes: 6000, longest: 14, wanted: 1, onlyTheseDoors: true,
		})
		runs := s.exactRuns(ctx)
		if len(runs) == 0 && (g.loopTries > exactTries || g.remaining() <= (longestRun-2)*g.owed()) {
			runs = s.bridgedRuns(ctx, 1)
		}
		if g.work += s.work; len(runs) > 0 {
			for i, r := range runs[0].rooms {
				r.tied = i > 0
				g.add(r, 2) // the search has tried this
			}
			g.loopTries = 0
			return true
		}
	}
	return false
}

// partner returns an open doorway that is near a on the plan, but some rooms
// away on foot, or nil.
func (g *grower) partner(a *door) *door {
	const mostRooms, fewHops = 80, 3
	var best ranked[*door]
	seen, before := 0, a.ahead(lookAhead)
	for r, hops := range a.room.around() {
		if seen++; seen > mostRooms {
			break
		}
		for _, b := range r.doors {
			if hops == 0 || !b.isLive() {
				continue
			}
			apart := whole(distance(before, b.ahead(lookAhead)))
			cost := apart + g.random.IntN(25) + 30*max(0, fewHops-hops) + price(a.port.style.match(&b.port.style) > OtherFrame, 30)
			if apart <= loopReach && (best.choice == nil || cost < best.cost) {
				best = ranked[*door]{cost, b}
			}
		}
	}
	return best.choice
}

package generate

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// What makes a layout read as a place is put as costs. Chance adds up to
// whim to each, so a much larger cost is as good as a rule.
const (
	whim          = 300
	wrongRoleCost = 600  // a hall where a room is wanted, or the reverse
	wrongKitCost  = 4000 // a kit that is not in turn
	lastExitCost  = 2500 // a dead end while doorways are scarce
	requiredBonus = 9000
	mismatchCost  = 400 // for each grade of [Match]
)

// repeatCosts are for the same room again, by the joints that lie between.
var repeatCosts = [...]int{1500, 1000, 550, 250}

// begin places a first room.
func (g *grower) begin() bool {
	w := wish{through: g.options.Loops > 0 && g.stock.mostPorts() < 3, kit: g.kitInTurn(), required: g.dueNow()}
	var choices []ranked[*piece]
	for _, p := range g.candidates(w) {
		stub := p.hall && g.hasPlaces && p != w.required
		choices = append(choices, ranked[*piece]{g.pieceCost(p, w, nil) + price(stub, wrongKitCost), p})
	}
	rank(choices)
	return slices.ContainsFunc(choices, func(c ranked[*piece]) bool {
		return g.add(newRoom(c.choice, geom.Placement{}), 0) || g.add(newRoom(c.choice, geom.Placement{Rotation: 90}), 0)
	})
}

// candidates returns the pieces that the wish does not rule out.
func (g *grower) candidates(w wish) []*piece {
	pieces := slices.Clone(g.stock.pieces)
	if w.required != nil && !slices.Contains(pieces, w.required) {
		pieces = append(pieces, w.required)
	}
	return slices.DeleteFunc(pieces, func(p *piece) bool {
		return w.noHall && p.hall && p != w.required || w.through && len(p.passable) < 2 ||
			w.plainHall && (!p.hall || len(p.passable) != 2)
	})
}

// extend joins the best piece to a doorway that has the space there.
func (g *grower) extend(d *door, w wish) bool {
	type way struct {
		in       *port
		mirrored bool
	}
	var ways []ranked[way]
	near, frame := neighbourhood(d.room), d.placement().Frame()
	for _, p := range g.candidates(w) {
		welcome := p.Kit == w.kit || p == w.required
		if p.Kit != d.port.style.kit && !welcome && g.tolerance < OtherSize {
			continue
		}
		cost := g.pieceCost(p, w, near)
		for _, in := range p.passable {
			match := d.port.style.match(&in.style)
			if p.Kit == d.port.style.kit && match > g.tolerance {
				continue
			}
			for _, mirrored := range []bool{false, true} {
				// Lettering reads backwards in a mirror.
				own := cost + mismatchCost*int(match) + g.random.IntN(whim/4) + price(mirrored, whim/20)
				ways = append(ways, ranked[way]{own + price(p.hall, in.sideways()) - g.outward(frame, in, mirrored, w.urge), way{in, mirrored}})
			}
		}
	}
	rank(ways)
	for _, way := range ways {
		in, mirrored := way.choice.in, way.choice.mirrored
		if !g.looksFree(frame, in, mirrored, w.through || in.piece.hall && g.hasPlaces) {
			continue
		}
		g.work += 2
		if g.add(newRoom(in.piece, in.attach(d.pose, mirrored)), 1) {
			if d.other != nil {
				return true
			}
			g.truncate(len(g.rooms) - 1) // it met another doorway first
		}
	}
	g.work += len(ways) / 4
	d.failures += mostFailures / 2
	return false
}

// looksFree is a quick test of the ground that a piece would stand on at the
// doorway with this frame. One that must lead on needs free ground beyond it too.
func (g *grower) looksFree(doorway geom.Frame, in *port, mirrored, leadOn bool) bool {
	middle := in.middle
	if mirrored {
		middle[1] = -middle[1]
	}
	if g.isTaken(doorway.Point(middle)) {
		return false
	}
	return !leadOn || slices.ContainsFunc(in.steps, func(s step) bool {
		return s.mirrored == mirrored && !slices.ContainsFunc(s.beyond[:], func(p geom.Vec3) bool { return g.isTaken(doorway.Point(p)) })
	})
}

// outward returns the worth of how far a piece leads away from the middle of the
// site, from the doorway with this frame.
func (g *grower) outward(doorway geom.Frame, in *port, mirrored bool, urge int) int {
	const most = 20 // metres, lest sheer size decide
	if urge == 0 {
		return 0
	}
	middle := g.extent().Center()
	best, now := -most, distance(doorway.Origin, middle)
	for i := range in.steps {
		if s := &in.steps[i]; s.mirrored == mirrored {
			best = max(best, whole(distance(doorway.Point(s.beyond[len(s.beyond)-1]), middle)-now))
		}
	}
	return urge * min(most, best)
}

// sideways is less for a port at an end of its piece than for one half way along.
func (p *port) sideways() int {
	furthest := 0
	for _, s := range p.steps {
		furthest = max(furthest, whole(distance(s.offset, geom.Vec3{})))
	}
	return max(0, 60-2*furthest)
}

// neighbourhood returns the pieces near a room, each with the cost of repeating it.
func neighbourhood(from *room) []ranked[*piece] {
	var near []ranked[*piece]
	for r, hops := range from.around() {
		if hops == len(repeatCosts) {
			break
		}
		near = append(near, ranked[*piece]{repeatCosts[hops], r.piece})
	}
	return near
}

func repeatCost(p *piece, near []ranked[*piece]) int {
	cost := 0
	for _, other := range near {
		cost += price(p.resembles(other.choice), other.cost)
	}
	return cost
}

func (g *grower) pieceCost(p *piece, w wish, near []ranked[*piece]) int {
	// Each piece is to have its share of the map, and a grand one to stay special.
	overused := g.uses[p] * (100*len(g.stock.pieces) + 10*p.area) / (len(g.rooms) + len(g.stock.pieces))
	return g.random.IntN(whim) + repeatCost(p, near) + overused + p.area*g.thrift/20 -
		w.doorways*min(2, max(0, len(p.passable)-2)) +
		price(p.hall != w.hall, wrongRoleCost) +
		price(w.kit != nil && p.Kit != w.kit, wrongKitCost) +
		price(w.scarce && len(p.passable) < 2, lastExitCost) -
		price(!w.scarce && !w.hall && len(p.passable) < 2, whim/2+6*g.branching) -
		price(p == w.required, requiredBonus)
}

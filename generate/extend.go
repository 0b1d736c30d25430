package generate

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// The costs by which rooms are chosen. A random amount below jitter is added to
// each choice, so a much larger cost acts as a rule.
const (
	jitter        = 300
	wrongRoleCost = 600  // a corridor where a room is wanted, or the reverse
	wrongKitCost  = 4000 // a kit that is not in turn
	lastExitCost  = 2500 // a dead end while doorways are scarce
	requiredBonus = 9000
	mismatchCost  = 400 // for each grade of [Match]
)

// repeatCosts are for the same room again, by the joints that lie between.
var repeatCosts = [...]int{1500, 1000, 550, 250}

// begin places a first room.
func (g *grower) begin() bool {
	want := preference{through: g.options.Loops > 0 && g.pool.mostDoorways() < 3, kit: g.kitInTurn(), required: g.nextRequired()}
	var choices []ranked[*template]
	for _, p := range g.candidates(want) {
		stub := p.corridor && g.hasDestinations && p != want.required
		choices = append(choices, ranked[*template]{g.templateCost(p, want, nil) + valueIf(stub, wrongKitCost), p})
	}
	rank(choices)
	return slices.ContainsFunc(choices, func(c ranked[*template]) bool {
		return g.add(newRoom(c.choice, geom.Placement{}), 0) || g.add(newRoom(c.choice, geom.Placement{Rotation: 90}), 0)
	})
}

// candidates returns the templates that the preference does not rule out.
func (g *grower) candidates(want preference) []*template {
	templates := slices.Clone(g.pool.templates)
	if want.required != nil && !slices.Contains(templates, want.required) {
		templates = append(templates, want.required)
	}
	return slices.DeleteFunc(templates, func(p *template) bool {
		return want.noCorridor && p.corridor && p != want.required || want.through && len(p.passable) < 2 ||
			want.plainCorridor && (!p.corridor || len(p.passable) != 2)
	})
}

// extend joins the best template to a doorway that has the space there.
func (g *grower) extend(d *doorway, want preference) bool {
	type way struct {
		in       *localDoorway
		mirrored bool
	}
	var ways []ranked[way]
	near, frame := neighbourhood(d.room), d.placement().Frame()
	for _, p := range g.candidates(want) {
		preferred := p.Kit == want.kit || p == want.required
		if p.Kit != d.local.style.kit && !preferred && g.tolerance < OtherSize {
			continue
		}
		cost := g.templateCost(p, want, near)
		for _, in := range p.passable {
			match := d.local.style.match(&in.style)
			if p.Kit == d.local.style.kit && match > g.tolerance {
				continue
			}
			for _, mirrored := range []bool{false, true} {
				// Lettering reads backwards in a mirror.
				own := cost + mismatchCost*int(match) + g.random.IntN(jitter/4) + valueIf(mirrored, jitter/20)
				ways = append(ways, ranked[way]{own + valueIf(p.corridor, in.sideEntryCost()) - g.outwardBonus(frame, in, mirrored, want.outwardWeight), way{in, mirrored}})
			}
		}
	}
	rank(ways)
	for _, way := range ways {
		in, mirrored := way.choice.in, way.choice.mirrored
		if !g.mayHaveSpace(frame, in, mirrored, want.through || in.template.corridor && g.hasDestinations) {
			continue
		}
		g.work += 2
		if g.add(newRoom(in.template, in.attach(d.pose, mirrored)), 1) {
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

// mayHaveSpace is a quick test of the ground that a template would stand on at the
// doorway with this frame. One that must lead on needs free ground beyond it too.
func (g *grower) mayHaveSpace(doorway geom.Frame, in *localDoorway, mirrored, leadOn bool) bool {
	middle := in.centre
	if mirrored {
		middle[1] = -middle[1]
	}
	if g.isOccupied(doorway.Point(middle)) {
		return false
	}
	return !leadOn || slices.ContainsFunc(in.steps, func(s step) bool {
		return s.mirrored == mirrored && !slices.ContainsFunc(s.beyond[:], func(p geom.Vec3) bool { return g.isOccupied(doorway.Point(p)) })
	})
}

// outwardBonus returns a bonus for how far a template leads away from the middle of the
// plan, from the doorway with this frame.
func (g *grower) outwardBonus(doorway geom.Frame, in *localDoorway, mirrored bool, outwardWeight int) int {
	const most = 20 // metres, lest sheer size decide
	if outwardWeight == 0 {
		return 0
	}
	middle := g.extent().Center()
	best, now := -most, distance(doorway.Origin, middle)
	for i := range in.steps {
		if s := &in.steps[i]; s.mirrored == mirrored {
			best = max(best, roundInt(distance(doorway.Point(s.beyond[len(s.beyond)-1]), middle)-now))
		}
	}
	return outwardWeight * min(most, best)
}

// sideEntryCost is less for a doorway at an end of its template than for one half way along.
func (d *localDoorway) sideEntryCost() int {
	furthest := 0
	for _, s := range d.steps {
		furthest = max(furthest, roundInt(distance(s.offset, geom.Vec3{})))
	}
	return max(0, 60-2*furthest)
}

// neighbourhood returns the templates near a room, each with the cost of repeating it.
func neighbourhood(from *room) []ranked[*template] {
	var near []ranked[*template]
	for r, hops := range from.breadthFirst() {
		if hops == len(repeatCosts) {
			break
		}
		near = append(near, ranked[*template]{repeatCosts[hops], r.template})
	}
	return near
}

func repeatCost(p *template, near []ranked[*template]) int {
	cost := 0
	for _, other := range near {
		cost += valueIf(p.resembles(other.choice), other.cost)
	}
	return cost
}

func (g *grower) templateCost(p *template, want preference, near []ranked[*template]) int {
	// Each template is to have its share of the map, and a grand one to stay special.
	overused := g.uses[p] * (100*len(g.pool.templates) + 10*p.area) / (len(g.rooms) + len(g.pool.templates))
	return g.random.IntN(jitter) + repeatCost(p, near) + overused + p.area*g.sizePenalty/20 -
		want.doorwayBonus*min(2, max(0, len(p.passable)-2)) +
		valueIf(p.corridor != want.corridor, wrongRoleCost) +
		valueIf(want.kit != nil && p.Kit != want.kit, wrongKitCost) +
		valueIf(want.scarce && len(p.passable) < 2, lastExitCost) -
		valueIf(!want.scarce && !want.corridor && len(p.passable) < 2, jitter/2+6*g.branching) -
		valueIf(p == want.required, requiredBonus)
}

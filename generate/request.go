package generate

import (
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
)

// smallestLoop is how many rooms it takes to walk in a circle.
const smallestLoop = 3

// check refuses what no kit could do, for a map that has some rooms already.
func (o *Options) check(has int) error {
	switch {
	case o.Rooms < 1 || o.Rooms > indoor.MaxRooms:
		return BadRequest.New("rooms", "a map has from 1 to %d rooms, not %d", indoor.MaxRooms, o.Rooms)
	case o.Rooms <= has:
		return BadRequest.New("rooms", "the map has %s already, so it cannot grow to %d", diag.Plural(has, "room"), o.Rooms).
			WithRemedy("Give the number of rooms that the map is to have in the end.")
	case o.Loops < 0:
		return BadRequest.New("loops", "there cannot be %d loops", o.Loops)
	case o.Loops > 0 && (o.Loops > o.Rooms-has || o.Loops > o.Rooms-smallestLoop+1):
		return BadRequest.New("loops", "%s cannot make %s: the first loop takes %d rooms, and each further one at least 1",
			diag.Plural(o.Rooms-has, "new room"), diag.Plural(o.Loops, "loop"), smallestLoop).
			WithRemedy("Ask for fewer loops or more rooms. One loop to every eight rooms is plenty.")
	}
	return o.checkStyle()
}

// checkStyle checks the options that do not count rooms.
func (o *Options) checkStyle() error {
	if b := o.Branching; b != nil && !(0 <= *b && *b <= 1) {
		return BadRequest.New("branching", "it runs from 0 to 1, and cannot be %g", *b)
	}
	if o.Size != (geom.Vec2{}) && (!geom.InReach(o.Size.Vec3(0)) || min(o.Size[0], o.Size[1]) <= 0) {
		return BadRequest.New("size", "a plan cannot measure %g by %g m", o.Size[0], o.Size[1])
	}
	return nil
}

// checkFeasible refuses what the kits and the map cannot do.
func (g *grower) checkFeasible() error {
	const anotherKit = "Add a kit that has corridors or junctions. `kotorkit kits` lists them all."
	adding, open, doorways := g.options.Rooms-g.fixed, len(g.openDoorways()), g.pool.mostDoorways()
	// Each new room uses up two doorways, and so does each loop.
	spare := open + adding*(doorways-2) + valueIf(g.fixed == 0, 2)
	switch {
	case g.fixed > 0 && open == 0:
		return BadRequest.New(g.base.Path, "the map has no open doorway to grow from").WithRemedy("Take a dead end out of it first.")
	case spare < 0:
		return BadRequest.New(g.pool.subject, "no room has more than one doorway, so there can be %s at most",
			diag.Plural(max(2, g.fixed+open), "room")).WithRemedy(anotherKit)
	case spare < 2*g.options.Loops:
		return BadRequest.New(g.pool.subject, "no room has more than %s, so %s can make %s at most", diag.Plural(doorways, "doorway"),
			diag.Plural(g.options.Rooms, "room"), diag.Plural(spare/2, "loop")).WithRemedy(anotherKit)
	case len(g.missing()) > adding:
		return BadRequest.New("rooms", "%s must appear, but only %d can be added", diag.Plural(len(g.missing()), "named room"), adding)
	}
	return g.checkSize(adding)
}

func (g *grower) checkSize(adding int) error {
	const larger = "Allow a larger size, or ask for fewer rooms."
	limit := g.limit
	if limit == (geom.Vec2{}) {
		return nil
	}
	if size := g.extent().Size(); size[0] > limit[0] || size[1] > limit[1] {
		return BadRequest.New("size", "the map measures %.0f by %.0f m already, which is more than %g by %g", size[0], size[1], limit[0], limit[1]).
			WithRemedy("Allow a larger size.")
	}
	for _, p := range g.missing() {
		if size := p.body.Box().Size(); min(size[0], size[1]) > min(limit[0], limit[1]) || max(size[0], size[1]) > max(limit[0], limit[1]) {
			return BadRequest.New(p.String(), "this room measures %.0f by %.0f m, which does not go into %g by %g", size[0], size[1], limit[0], limit[1]).
				WithRemedy("Allow a larger size.")
		}
	}
	smallest := slices.MinFunc(g.pool.templates, func(a, b *template) int { return a.area - b.area })
	if float64(adding*smallest.area) > limit[0]*limit[1] {
		return BadRequest.New("size", "%s cannot go into %g by %g m: even the smallest, %s, has %d square metres of floor",
			diag.Plural(adding, "room"), limit[0], limit[1], smallest, smallest.area).WithRemedy(larger)
	}
	return nil
}

// checkInLayout refuses a doorway of another map, and the nil that
// [indoor.Placed.Doorway] gives for a hook that a room lacks.
func checkInLayout(layout *indoor.Layout, doorways ...*indoor.Doorway) error {
	for _, d := range doorways {
		if d == nil || d.Room == nil || d.Room.Index >= len(layout.Rooms) || layout.Rooms[d.Room.Index].Doorway(d.Hook) == nil {
			return notOpen.New(layout.Map.Path, "the map has no such doorway")
		}
	}
	return nil
}

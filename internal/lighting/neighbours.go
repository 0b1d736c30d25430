package lighting

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/level"
)

// A neighbour is a room from which light can come, through doorways.
type neighbour struct {
	room   *level.Room
	beside bool
	// entry is the doorway through which the search came in, distance metres from
	// the first room, and from the neighbour that it came from.
	entry    geom.Vec3
	distance float64
	from     int
	// lamps are those of its own that reach the first room. shinesIn is set if any of its light does.
	lamps    []*level.Object
	shinesIn bool
}

// reaches reports whether a lamp of a room shines some metres beyond any of its doorways to another.
func reaches(lamp *level.Object, other, room *level.Room, metres float64) bool {
	_, radius := lamp.Light()
	return slices.ContainsFunc(room.Doorways, func(d *level.Doorway) bool {
		if d.Other == nil || d.Other.Room != other {
			return false
		}
		span := d.Span.Flat()
		// The way on was measured between the middles of doorways.
		return span.Distance(geom.Flat(lamp.Position))+max(0, metres-d.Width()/2) < radius
	})
}

// bounceReach is how far along a way, in metres, rooms without a far-reaching lamp still count.
const bounceReach = 6

// neighbours returns a room and those near it. It searches breadth first, in the
// order of hooks, so that the order of a map's rooms does not show.
func (p *planner) neighbours(room *level.Room) []neighbour {
	all := []neighbour{{room: room, beside: true, lamps: p.lamps[room.Row], shinesIn: len(p.lamps[room.Row]) > 0}}
	for i := 0; i < len(all) && (i == 0 || p.anyLight); i++ {
		for _, d := range all[i].room.Doorways {
			if d.Other == nil || slices.ContainsFunc(all, func(n neighbour) bool { return n.room == d.Other.Room }) {
				continue
			}
			n := neighbour{room: d.Other.Room, beside: i == 0, entry: d.Position, from: i}
			if i > 0 {
				n.distance = all[i].distance + geom.Distance(all[i].entry, d.Position)
			}
			for _, o := range p.lamps[n.room.Row] {
				if reaches(o, all[i].room, n.room, n.distance) {
					n.lamps = append(n.lamps, o)
				}
			}
			n.shinesIn = n.beside && p.fresh[n.room.Row] || n.lamps != nil
			if n.distance < max(bounceReach, p.maxRadius+d.Width()/2) {
				all = append(all, n)
			}
		}
	}
	needed := make([]bool, len(all))
	for i, n := range slices.Backward(all) {
		if needed[i] = needed[i] || n.distance < bounceReach || n.shinesIn; needed[i] {
			needed[n.from] = true
		}
	}
	var near []neighbour
	for i, n := range all {
		if needed[i] {
			near = append(near, n)
		}
	}
	return near
}

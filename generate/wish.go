package generate

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/kit"
)

// longTail is how many metres of hall may lead to nothing but a shut door.
const longTail = 11

// tail returns how many metres of hall only this doorway gives a purpose to.
func (d *door) tail() int {
	if !d.room.piece.hall {
		return 0
	}
	nearest := float64(geom.Reach)
	for _, other := range d.room.doors {
		if other.other != nil {
			nearest = min(nearest, distance(d.at, other.at))
		}
	}
	return whole(nearest)
}

// isLoose reports whether the doorway is at the open end of a corridor.
func (d *door) isLoose() bool {
	return d.room.piece.hall && (d.room.joints() < 2 || d.tail() > longTail)
}

func countLoose(doors []*door) int {
	n := 0
	for _, d := range doors {
		n += price(d.isLoose(), 1)
	}
	return n
}

// chooseDoor returns the open doorway to build on next.
func (g *grower) chooseDoor(open []*door) *door {
	// Loose ends wait for the loops, which need them, but not for too long.
	looseBonus := price(g.owed() == 0, whim+4*g.branching)
	if g.remaining() <= countLoose(open)+2 {
		looseBonus = 100 * whim
	}
	turn, due, deepest := g.kitInTurn(), g.dueNow(), 0
	for _, d := range open {
		deepest = max(deepest, d.room.depth)
	}
	// Even at middling branching deep doorways are preferred a little: routes, not a blob.
	const deepEnough = 12
	shallowCost := (10 - g.branching) * (1 + price(g.branching < 0, 3))
	var best ranked[*door]
	for _, d := range open {
		cost := g.random.IntN(whim) + d.failures*whim/2 +
			min(deepest-d.room.depth, deepEnough)*shallowCost +
			price(d.port.style.kit != turn, 5*whim) -
			price(d.isLoose(), looseBonus) -
			price(due != nil && due.suits(d), 10*whim)
		if best.choice == nil || cost < best.cost {
			best = ranked[*door]{cost, d}
		}
	}
	return best.choice
}

func (p *piece) suits(d *door) bool {
	return slices.ContainsFunc(p.passable, func(in *port) bool { return d.port.style.match(&in.style) == Exact })
}

// dueNow returns a required piece whose time has come, or nil. They are spread
// over the first two thirds of the rooms.
func (g *grower) dueNow() *piece {
	missing, all := g.missing(), len(g.stock.required)
	if len(missing) == 0 {
		return nil
	}
	if !g.hurry && 3*(len(g.rooms)-g.fixed)*(all+1) < 2*(all-len(missing)+1)*(g.options.Rooms-g.fixed) && g.remaining() > 2*len(missing) {
		return nil
	}
	// Taking turns, one that fits nowhere does not hold up the others.
	return missing[len(g.rooms)%len(missing)]
}

// A wish is what is wanted at a doorway.
type wish struct {
	hall      bool     // rather than a room
	noHall    bool     // a hall will not do
	plainHall bool     // only a hall with two doorways will do
	through   bool     // a dead end would end the layout
	doorways  int      // the worth of each doorway beyond two
	scarce    bool     // doorways are few
	kit       *kit.Kit // nil leaves it to the doorway
	required  *piece
	urge      int // the worth of each metre that the way on leads away from the rest
}

// hallChances are those of one more hall, in a hundred, by how many came just before.
var hallChances = [...]int{88, 40, 15, 0}

func (g *grower) wishAt(d *door, open []*door) wish {
	halls := 0
	for r := range d.room.around() {
		if !r.piece.hall || halls == len(hallChances)-1 {
			break
		}
		halls++
	}
	others, left := g.countPromising(open, d), g.remaining()-1
	// Doorways get hemmed in as a layout grows, so a large one needs some in reserve.
	reserve := left / 30
	enough := 2 + reserve + max(0, g.branching)/12 + 2*min(g.owed(), 2)
	windingUp := left <= countLoose(open) // the last rooms are needed to end corridors
	w := wish{
		hall:     g.random.IntN(100) < hallChances[halls]-price(halls > 0, g.branching/2) && !windingUp,
		through:  others == 0 && left > 0 || others < 2 && g.owed() > 0,
		scarce:   others < min(enough, left),
		doorways: 12*g.branching - 20,
		urge:     price(others < 2, g.urge),
		kit:      g.kitInTurn(),
		required: g.dueNow(),
	}
	// A kit whose rooms are all dead ends can only go on by halls.
	needsHalls := !g.stock.hasThroughPlaces() && (w.scarce || w.through)
	w.noHall = g.hasPlaces && (left == 0 || hallChances[halls] == 0 && !needsHalls)
	if windingUp {
		w.doorways = min(w.doorways, -whim)
	} else if w.scarce && (g.owed() > 0 || others < reserve) {
		w.doorways = max(w.doorways, 0) + whim
	}
	return w
}

// countPromising counts the open doorways, but for one, that a wing could grow
// from. It looks again at a few, since later rooms hem doorways in.
func (g *grower) countPromising(open []*door, but *door) int {
	const looks, crowded = 4, 40
	for i := range min(looks, len(open)) {
		if d := open[(looks*len(g.rooms)+i)%len(open)]; !d.hemmed {
			d.hemmed = g.crowding(d) >= crowded
		}
	}
	n := 0
	for _, d := range open {
		n += price(d != but && d.failures == 0 && !d.hemmed, 1)
	}
	return n
}

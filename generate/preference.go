package generate

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/kit"
)

// longDeadEnd is how many metres of corridor may lead to nothing but a shut door.
const longDeadEnd = 11

// deadEndLength returns how many metres of corridor lead only to this doorway.
func (d *doorway) deadEndLength() int {
	if !d.room.template.corridor {
		return 0
	}
	nearest := float64(geom.Reach)
	for _, other := range d.room.doorways {
		if other.other != nil {
			nearest = min(nearest, distance(d.at, other.at))
		}
	}
	return roundInt(nearest)
}

// isOpenEnd reports whether the doorway is at the open end of a corridor.
func (d *doorway) isOpenEnd() bool {
	return d.room.template.corridor && (d.room.joints() < 2 || d.deadEndLength() > longDeadEnd)
}

func countOpenEnds(doorways []*doorway) int {
	n := 0
	for _, d := range doorways {
		n += valueIf(d.isOpenEnd(), 1)
	}
	return n
}

// chooseDoorway returns the open doorway to build on next.
func (g *grower) chooseDoorway(open []*doorway) *doorway {
	// Open ends wait for the loops, which need them, but not for too long.
	openEndBonus := valueIf(g.loopsLeft() == 0, jitter+4*g.branching)
	if g.remaining() <= countOpenEnds(open)+2 {
		openEndBonus = 100 * jitter
	}
	turn, due, deepest := g.kitInTurn(), g.nextRequired(), 0
	for _, d := range open {
		deepest = max(deepest, d.room.depth)
	}
	// Even at middling branching deep doorways are preferred a little: routes, not a blob.
	const deepEnough = 12
	shallowCost := (10 - g.branching) * (1 + valueIf(g.branching < 0, 3))
	var best ranked[*doorway]
	for _, d := range open {
		cost := g.random.IntN(jitter) + d.failures*jitter/2 +
			min(deepest-d.room.depth, deepEnough)*shallowCost +
			valueIf(d.local.style.kit != turn, 5*jitter) -
			valueIf(d.isOpenEnd(), openEndBonus) -
			valueIf(due != nil && due.suits(d), 10*jitter)
		if best.choice == nil || cost < best.cost {
			best = ranked[*doorway]{cost, d}
		}
	}
	return best.choice
}

func (p *template) suits(d *doorway) bool {
	return slices.ContainsFunc(p.passable, func(in *localDoorway) bool { return d.local.style.match(&in.style) == Exact })
}

// nextRequired returns a required template that should be placed now, or nil. They are spread
// over the first two thirds of the rooms.
func (g *grower) nextRequired() *template {
	missing, all := g.missing(), len(g.pool.required)
	if len(missing) == 0 {
		return nil
	}
	if !g.loopsFirst && 3*(len(g.rooms)-g.fixed)*(all+1) < 2*(all-len(missing)+1)*(g.options.Rooms-g.fixed) && g.remaining() > 2*len(missing) {
		return nil
	}
	// Taking turns, one that fits nowhere does not hold up the others.
	return missing[len(g.rooms)%len(missing)]
}

// A preference is what is wanted at a doorway.
type preference struct {
	corridor      bool     // rather than a room
	noCorridor    bool     // a corridor will not do
	plainCorridor bool     // only a corridor with two doorways will do
	through       bool     // a dead end would end the layout
	doorwayBonus  int      // the bonus for each doorway beyond two
	scarce        bool     // doorways are few
	kit           *kit.Kit // nil leaves it to the doorway
	required      *template
	outwardWeight int // the bonus for each metre that the way on leads away from the rest
}

// corridorChances are those of one more corridor, in a hundred, by how many came just before.
var corridorChances = [...]int{88, 40, 15, 0}

func (g *grower) preferenceAt(d *doorway, open []*doorway) preference {
	corridors := 0
	for r := range d.room.breadthFirst() {
		if !r.template.corridor || corridors == len(corridorChances)-1 {
			break
		}
		corridors++
	}
	others, left := g.countPromising(open, d), g.remaining()-1
	// Doorways get obstructed as a layout grows, so a large one needs some in reserve.
	reserve := left / 30
	enough := 2 + reserve + max(0, g.branching)/12 + 2*min(g.loopsLeft(), 2)
	finishing := left <= countOpenEnds(open) // the last rooms are needed to end corridors
	want := preference{
		corridor:      g.random.IntN(100) < corridorChances[corridors]-valueIf(corridors > 0, g.branching/2) && !finishing,
		through:       others == 0 && left > 0 || others < 2 && g.loopsLeft() > 0,
		scarce:        others < min(enough, left),
		doorwayBonus:  12*g.branching - 20,
		outwardWeight: valueIf(others < 2, g.outwardWeight),
		kit:           g.kitInTurn(),
		required:      g.nextRequired(),
	}
	// A kit whose rooms are all dead ends can only go on by corridors.
	needsCorridors := !g.pool.hasThroughDestinations() && (want.scarce || want.through)
	want.noCorridor = g.hasDestinations && (left == 0 || corridorChances[corridors] == 0 && !needsCorridors)
	if finishing {
		want.doorwayBonus = min(want.doorwayBonus, -jitter)
	} else if want.scarce && (g.loopsLeft() > 0 || others < reserve) {
		want.doorwayBonus = max(want.doorwayBonus, 0) + jitter
	}
	return want
}

// countPromising counts the open doorways, but for one, that a wing could grow
// from. It looks again at a few, since later rooms obstruct doorways.
func (g *grower) countPromising(open []*doorway, but *doorway) int {
	const rechecked, crowded = 4, 40
	for i := range min(rechecked, len(open)) {
		if d := open[(rechecked*len(g.rooms)+i)%len(open)]; !d.obstructed {
			d.obstructed = g.crowding(d) >= crowded
		}
	}
	n := 0
	for _, d := range open {
		n += valueIf(d != but && d.failures == 0 && !d.obstructed, 1)
	}
	return n
}

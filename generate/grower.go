package generate

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/kit"
)

// A grower adds rooms to a site one at a time, and takes them back where it is
// stuck. An attempt that falls short is followed by a less choosy one.
type grower struct {
	*site
	stock     *stock
	options   Options
	random    *rand.Rand
	branching int  // from -50 to 50
	hasPlaces bool // see [stock.hasPlaces]
	work      int  // placements tried, and searching that is worth as much

	// Of this attempt:
	tolerance Match // the worst that is taken within a kit
	thrift    int   // how much small rooms are preferred
	hurry     bool  // loops are closed as early as can be
	urge      int   // how much the last open doorways are led away from the rest
	setbacks  int   // halls that were taken back
	// tried holds the pairs of doorways that no loop was found for, and whether a
	// connector was allowed.
	tried     map[[2]*door]bool
	loopTries int // since the last loop was closed
}

const (
	mostAttempts = 40
	// mostFailures is how often a doorway is tried before it is given up.
	mostFailures = 3
	// The work that a job may take: about a second, and more for a large one.
	baseWork, workPerRoom, workPerLoop = 400_000, 400, 4000
)

func newGrower(ctx context.Context, layout *indoor.Layout, options Options) (*grower, diag.List, error) {
	kits, err := chooseKits(layout.Kits, options.Kits, ownKits(layout))
	if err != nil {
		return nil, nil, err
	}
	if len(kits) == 0 {
		return nil, nil, BadRequest.New("kit", "no kit was chosen").WithRemedy("Name at least one. `kotorkit kits` lists them.")
	}
	stock, findings, err := newStock(ctx, layout.Kits, kits, options.Include, options.Exclude)
	if err != nil {
		return nil, findings, err
	}
	if len(stock.pieces) == 0 {
		return nil, findings, BadRequest.New(stock.subject, "there is no room with a doorway to lay out").
			WithRemedy("Choose a kit whose rooms have doorways, exclude fewer, or add hooks to the kit in the editor.")
	}
	s, err := newSite(ctx, layout)
	if err != nil {
		return nil, findings, err
	}
	s.limit = options.Size
	g := &grower{site: s, stock: stock, options: options, hasPlaces: stock.hasPlaces(), random: rand.New(rand.NewPCG(options.Seed, 0))}
	if options.Branching != nil {
		g.branching = whole(*options.Branching*100) - 50
	}
	return g, findings, nil
}

// A tally is how far an attempt came.
type tally struct {
	rooms, loops int
	missing      []*piece
}

func (g *grower) tally() tally { return tally{len(g.rooms), g.loops(), g.missing()} }

func (t tally) worth() int { return t.rooms + smallestLoop*t.loops - len(t.missing) }

// run makes attempts until one has all that was asked for.
func (g *grower) run(ctx context.Context) error {
	best := g.tally()
	for attempt := 0; attempt < mostAttempts && !g.isSpent(); attempt++ {
		g.restart(attempt)
		reached, err := g.attempt(ctx)
		if err != nil {
			return err
		}
		if g.remaining() == 0 && g.owed() == 0 && len(g.missing()) == 0 {
			return nil
		}
		if reached.worth() > best.worth() {
			best = reached
		}
	}
	return g.shortfall(best)
}

func (g *grower) isSpent() bool {
	const mostLoops = 500 // more are not worth waiting for
	return g.work > baseWork+workPerRoom*g.options.Rooms+workPerLoop*min(g.options.Loops, mostLoops)
}

func (g *grower) restart(attempt int) {
	g.truncate(g.fixed)
	for _, r := range g.rooms {
		for _, d := range r.doors {
			d.failures, d.hemmed, d.cramped = 0, false, false
		}
	}
	g.tried = map[[2]*door]bool{}
	g.tolerance, g.loopTries, g.urge, g.hurry = Exact, 0, 10*attempt, attempt > 1
	if attempt >= 8 {
		g.tolerance = OtherSize
	} else if attempt >= 4 {
		g.tolerance = OtherFrame
	}
	g.thrift = 1
	if g.limit != (geom.Vec2{}) {
		g.thrift += attempt * attempt
	}
}

// attempt grows until the rooms are used up or it is stuck for good.
func (g *grower) attempt(ctx context.Context) (best tally, err error) {
	const patience, mostSetbacks = 12, 60 // without getting further
	for stuck := 0; g.remaining() > 0 && stuck < patience && !g.isSpent(); {
		if err := ctx.Err(); err != nil {
			return best, err
		}
		if !g.advance(ctx) || g.setbacks > mostSetbacks {
			stuck, g.setbacks, g.urge = stuck+1, 0, g.urge+5
			g.retreat(stuck * (stuck + 1) / 2)
		}
		if len(g.rooms) > best.rooms {
			best, stuck, g.setbacks = g.tally(), 0, 0
			if g.options.Progress != nil {
				g.options.Progress("Laying out rooms", len(g.rooms), g.options.Rooms)
			}
		}
	}
	return best, ctx.Err()
}

// advance makes one move, and fails if there is none left to make.
func (g *grower) advance(ctx context.Context) bool {
	if len(g.rooms) == 0 {
		return g.begin()
	}
	open := g.openDoors()
	if last := g.rooms[len(g.rooms)-1]; g.isStub(last) {
		g.continueHall(last, open)
		return true
	}
	if len(open) == 0 {
		return false
	}
	if g.isLoopDue() && g.closeLoop(ctx, open) {
		return true
	}
	if d := g.chooseDoor(open); !g.extend(d, g.wishAt(d, open)) {
		d.failures++
	}
	return true
}

// isStub reports whether a new hall leads nowhere yet.
func (g *grower) isStub(r *room) bool {
	return g.hasPlaces && r.index >= max(1, g.fixed) && r.piece.hall && r.joints() < 2
}

// continueHall adds a room to the hall that was added last, at its far end if it
// can, or else takes the hall back.
func (g *grower) continueHall(hall *room, open []*door) {
	var ends []ranked[*door]
	for _, d := range hall.doors {
		if d.isLive() {
			ends = append(ends, ranked[*door]{-d.tail(), d})
		}
	}
	rank(ends)
	for _, end := range ends {
		if g.extend(end.choice, g.wishAt(end.choice, open)) {
			return
		}
		end.choice.failures = mostFailures
	}
	for _, d := range hall.doors {
		if d.other != nil {
			d.other.failures += 1 + price(g.isStub(d.other.room), 1)
		}
	}
	g.setbacks++
	g.truncate(hall.index)
}

// retreat takes back at least some rooms, and gives their doorways a new chance.
func (g *grower) retreat(rooms int) {
	keep := max(g.fixed, len(g.rooms)-rooms)
	for keep > g.fixed && g.rooms[keep].tied {
		keep--
	}
	for _, r := range g.rooms[keep:] {
		for _, d := range r.doors {
			if d.other != nil {
				d.other.failures = 0
			}
		}
	}
	g.truncate(keep)
}

func (d *door) isLive() bool { return d.isOpen() && d.failures < mostFailures }

// openDoors returns the doorways that are still worth a try.
func (g *grower) openDoors() []*door {
	var open []*door
	for _, r := range g.rooms {
		for _, d := range r.doors {
			if d.isLive() {
				open = append(open, d)
			}
		}
	}
	g.work += len(g.rooms) / 100
	return open
}

func (g *grower) remaining() int { return g.options.Rooms - len(g.rooms) }

// loops counts those that were added: every new room but a first takes one joint.
func (g *grower) loops() int { return g.joints - max(0, len(g.rooms)-max(1, g.fixed)) }

func (g *grower) owed() int { return g.options.Loops - g.loops() }

// missing returns the required pieces that the site lacks.
func (g *grower) missing() []*piece {
	missing := slices.Clone(g.stock.required)
	for i := 0; i < len(g.rooms) && len(missing) > 0; i++ {
		if at := slices.Index(missing, g.rooms[i].piece); at >= 0 {
			missing = slices.Delete(missing, at, at+1)
		}
	}
	return missing
}

// kitInTurn returns the kit to build with now. Kits take turns, so that each
// gets wings of its own.
func (g *grower) kitInTurn() *kit.Kit {
	const longestTurn = 30
	kits := g.stock.kits
	turn := max(1, min(longestTurn, (g.options.Rooms-g.fixed)/len(kits)))
	return kits[(len(g.rooms)-g.fixed)/turn%len(kits)]
}

func (g *grower) shortfall(best tally) error {
	message := fmt.Sprintf("the best try reached %d of %s", best.rooms, diag.Plural(g.options.Rooms, "room"))
	if g.options.Loops > 0 {
		message += fmt.Sprintf(" and %d of %s", best.loops, diag.Plural(g.options.Loops, "loop"))
	}
	if g.limit != (geom.Vec2{}) {
		message += fmt.Sprintf(" within %g by %g m", g.limit[0], g.limit[1])
	}
	var names []string
	for _, p := range best.missing {
		names = append(names, p.String())
	}
	if len(names) > 0 {
		message += ", and had no place for " + diag.Some(names)
	}
	f := Shortfall.New(g.stock.subject, "%s", message)
	if g.options.Loops > 0 && g.fixed == 0 && g.stock.mostPorts() == 2 {
		return f.WithRemedy("No room has more than two doorways, so the loop must be a ring of all rooms. Ask for a dozen or fewer, or add a kit that has junctions.")
	}
	return f
}

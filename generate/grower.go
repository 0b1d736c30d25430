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

// A grower is a randomised greedy search with backtracking and restarts. It adds
// the cheapest room that fits, and each restart relaxes the constraints.
type grower struct {
	*floorPlan
	pool            *templatePool
	options         Options
	random          *rand.Rand
	branching       int  // from -50 to 50
	hasDestinations bool // see [templatePool.hasDestinations]
	work            int  // placements tried, and searching that is worth as much

	// Of this attempt:
	tolerance     Match // the worst that is taken within a kit
	sizePenalty   int   // how much small rooms are preferred
	loopsFirst    bool  // loops are closed as early as can be
	outwardWeight int   // how much the last open doorways are led away from the rest
	backtracks    int   // corridors that were taken back
	// tried holds the pairs of doorways that no loop was found for, and whether a
	// connector was allowed.
	tried     map[[2]*doorway]bool
	loopTries int // since the last loop was closed
}

const (
	mostAttempts = 40
	// mostFailures is how often a doorway is tried before it is given up.
	mostFailures = 3
	// The work that a job may take: about a second, and more for a large one.
	baseWork, workPerRoom, workPerLoop = 400_000, 1000, 4000
)

func newGrower(ctx context.Context, layout *indoor.Layout, options Options) (*grower, diag.List, error) {
	kits, err := chooseKits(layout.Kits, options.Kits, ownKits(layout))
	if err != nil {
		return nil, nil, err
	}
	if len(kits) == 0 {
		return nil, nil, BadRequest.New("kit", "no kit was chosen").WithRemedy("Name at least one. `kotorkit kits` lists them.")
	}
	pool, findings, err := newTemplatePool(ctx, layout.Kits, kits, options.Include, options.Exclude)
	if err != nil {
		return nil, findings, err
	}
	if len(pool.templates) == 0 {
		return nil, findings, BadRequest.New(pool.subject, "there is no room with a doorway to lay out").
			WithRemedy("Choose a kit whose rooms have doorways, exclude fewer, or add hooks to the kit in the editor.")
	}
	plan, err := newFloorPlan(ctx, layout)
	if err != nil {
		return nil, findings, err
	}
	plan.limit = options.Size
	g := &grower{floorPlan: plan, pool: pool, options: options, hasDestinations: pool.hasDestinations(), random: rand.New(rand.NewPCG(options.Seed, 0))}
	if options.Branching != nil {
		g.branching = roundInt(*options.Branching*100) - 50
	}
	return g, findings, nil
}

// A progress is how far an attempt came.
type progress struct {
	rooms, loops int
	missing      []*template
}

func (g *grower) progress() progress { return progress{len(g.rooms), g.loops(), g.missing()} }

func (t progress) score() int { return t.rooms + smallestLoop*t.loops - len(t.missing) }

// run makes attempts until one has all that was asked for.
func (g *grower) run(ctx context.Context) error {
	best := g.progress()
	for attempt := 0; attempt < mostAttempts && !g.isOverBudget(); attempt++ {
		g.restart(attempt)
		reached, err := g.attempt(ctx)
		if err != nil {
			return err
		}
		if g.remaining() == 0 && g.loopsLeft() == 0 && len(g.missing()) == 0 {
			return nil
		}
		if reached.score() > best.score() {
			best = reached
		}
	}
	return g.shortfall(best)
}

func (g *grower) isOverBudget() bool {
	const mostLoops = 500 // more are not worth waiting for
	return g.work > baseWork+workPerRoom*g.options.Rooms+workPerLoop*min(g.options.Loops, mostLoops)
}

func (g *grower) restart(attempt int) {
	g.truncate(g.fixed)
	for _, r := range g.rooms {
		for _, d := range r.doorways {
			d.failures, d.obstructed, d.noRoomFits = 0, false, false
		}
	}
	g.tried = map[[2]*doorway]bool{}
	g.tolerance, g.loopTries, g.outwardWeight, g.loopsFirst = Exact, 0, 10*attempt, attempt > 1
	if attempt >= 8 {
		g.tolerance = OtherSize
	} else if attempt >= 4 {
		g.tolerance = OtherFrame
	}
	g.sizePenalty = 1
	if g.limit != (geom.Vec2{}) {
		g.sizePenalty += attempt * attempt
	}
}

// attempt grows until the rooms are used up or it is stuck for good.
func (g *grower) attempt(ctx context.Context) (best progress, err error) {
	const patience, mostBacktracks = 12, 60 // without getting further
	for stuck := 0; g.remaining() > 0 && stuck < patience && !g.isOverBudget(); {
		if err := ctx.Err(); err != nil {
			return best, err
		}
		if !g.advance(ctx) || g.backtracks > mostBacktracks {
			stuck, g.backtracks, g.outwardWeight = stuck+1, 0, g.outwardWeight+5
			g.backtrack(stuck * (stuck + 1) / 2)
		}
		if len(g.rooms) > best.rooms {
			best, stuck, g.backtracks = g.progress(), 0, 0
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
	open := g.openDoorways()
	if last := g.rooms[len(g.rooms)-1]; g.isStub(last) {
		g.continueCorridor(last, open)
		return true
	}
	if len(open) == 0 {
		return false
	}
	if g.isLoopDue() && g.closeLoop(ctx, open) {
		return true
	}
	if d := g.chooseDoorway(open); !g.extend(d, g.preferenceAt(d, open)) {
		d.failures++
	}
	return true
}

// isStub reports whether a new corridor leads nowhere yet.
func (g *grower) isStub(r *room) bool {
	return g.hasDestinations && r.index >= max(1, g.fixed) && r.template.corridor && r.joints() < 2
}

// continueCorridor adds a room to the corridor that was added last, at its far end if it
// can, or else takes the corridor back.
func (g *grower) continueCorridor(corridor *room, open []*doorway) {
	var ends []ranked[*doorway]
	for _, d := range corridor.doorways {
		if d.isLive() {
			ends = append(ends, ranked[*doorway]{-d.deadEndLength(), d})
		}
	}
	rank(ends)
	for _, end := range ends {
		if g.extend(end.choice, g.preferenceAt(end.choice, open)) {
			return
		}
		end.choice.failures = mostFailures
	}
	for _, d := range corridor.doorways {
		if d.other != nil {
			d.other.failures += 1 + valueIf(g.isStub(d.other.room), 1)
		}
	}
	g.backtracks++
	g.truncate(corridor.index)
}

// backtrack takes back at least some rooms, and gives their doorways a new chance.
func (g *grower) backtrack(rooms int) {
	keep := max(g.fixed, len(g.rooms)-rooms)
	for keep > g.fixed && g.rooms[keep].inLoopRun {
		keep--
	}
	for _, r := range g.rooms[keep:] {
		for _, d := range r.doorways {
			if d.other != nil {
				d.other.failures = 0
			}
		}
	}
	g.truncate(keep)
}

func (d *doorway) isLive() bool { return d.isOpen() && d.failures < mostFailures }

// openDoorways returns the doorways that are still worth a try.
func (g *grower) openDoorways() []*doorway {
	var open []*doorway
	for _, r := range g.rooms {
		for _, d := range r.doorways {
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

func (g *grower) loopsLeft() int { return g.options.Loops - g.loops() }

// missing returns the required templates that the plan lacks.
func (g *grower) missing() []*template {
	missing := slices.Clone(g.pool.required)
	for i := 0; i < len(g.rooms) && len(missing) > 0; i++ {
		if at := slices.Index(missing, g.rooms[i].template); at >= 0 {
			missing = slices.Delete(missing, at, at+1)
		}
	}
	return missing
}

// kitInTurn returns the kit to build with now. Kits take turns, so that each
// gets wings of its own.
func (g *grower) kitInTurn() *kit.Kit {
	const longestTurn = 30
	kits := g.pool.kits
	turn := max(1, min(longestTurn, (g.options.Rooms-g.fixed)/len(kits)))
	return kits[(len(g.rooms)-g.fixed)/turn%len(kits)]
}

func (g *grower) shortfall(best progress) error {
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
	f := Shortfall.New(g.pool.subject, "%s", message)
	if g.options.Loops > 0 && g.fixed == 0 && g.pool.mostDoorways() == 2 {
		return f.WithRemedy("No room has more than two doorways, so the loop must be a ring of all rooms. Ask for a dozen or fewer, or add a kit that has junctions.")
	}
	return f
}

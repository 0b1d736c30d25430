package generate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
)

// ConnectOptions say how a gap may be closed. The zero value suits most gaps.
type ConnectOptions struct {
	// Kits are the ids or names of the kits to use. Without any, all are used,
	// as long as they have no more than [MaxLoadedModels] components between them.
	Kits []string
	// Exclude names rooms not to use, as in [Options].
	Exclude []string
	// MaxRooms is the most rooms to add, a connector included. Zero means 6,
	// and more for doorways that are far apart.
	MaxRooms int
	// Alternatives is the most answers to give. Zero means [UsualAlternatives].
	Alternatives int
	// NoConnector allows only rooms of kits.
	NoConnector bool
}

// Limits of [Connect].
const (
	MaxRun            = 40 // rooms
	MaxAlternatives   = 50
	UsualAlternatives = 6
	// MaxConnector is the length of the longest connector, in metres.
	MaxConnector = 45
)

// Connect returns maps in which two open doorways of the layout are joined by a
// run of new rooms. Runs that fit exactly come first, shortest first, and then
// those whose last stretch is a generated connector. If there is neither, it gives
// exact runs whose floors at least keep clear of other rooms, with a warning. Failing
// that, the error says why, and how near the best try came.
func Connect(ctx context.Context, layout *indoor.Layout, a, b *indoor.Doorway, options ConnectOptions) ([]*Result, diag.List, error) {
	if err := options.check(len(layout.Rooms)); err != nil {
		return nil, nil, err
	}
	if err := checkInLayout(layout, a, b); err != nil {
		return nil, nil, err
	}
	plan, err := newFloorPlan(ctx, layout)
	if err != nil {
		return nil, nil, err
	}
	if err := plan.checkEnds(a, b); err != nil {
		return nil, nil, err
	}
	kits, err := chooseKits(layout.Kits, options.Kits, kitsWithinModelLimit(layout))
	if err != nil {
		return nil, nil, err
	}
	pool, findings, err := newTemplatePool(ctx, layout.Kits, kits, nil, options.Exclude)
	if err != nil {
		return nil, findings, err
	}
	const usualRooms, metresPerRoom = 6, 20
	most := cmp.Or(options.MaxRooms, min(MaxRun, usualRooms+roundInt(distance(a.Position, b.Position))/metresPerRoom))
	s := newSearch(plan, pool.templates, plan.doorway(a), plan.doorway(b), rules{
		mostRooms: min(most, indoor.MaxRooms-len(layout.Rooms)), tolerance: OtherSize, mixKits: true,
		parents: 400, nodes: 25_000, longest: MaxConnector, wanted: cmp.Or(options.Alternatives, UsualAlternatives),
	})
	runs := s.allRuns(ctx, !options.NoConnector)
	// Connectors are tried best first, on a budget, which the many ends of a deep
	// search can use up. What a lower limit finds must not be lost to that.
	for last := s; len(runs) == 0 && last.cutShort && last.mostRooms > 1 && ctx.Err() == nil; {
		lower := last.rules
		lower.mostRooms--
		last = newSearch(plan, pool.templates, plan.doorway(a), plan.doorway(b), lower)
		runs = last.allRuns(ctx, true)
	}
	if len(runs) == 0 {
		// Rooms that were put together by hand often leave no more space than this.
		plan.allowWallOverlap = true
		if runs = newSearch(plan, pool.templates, plan.doorway(a), plan.doorway(b), s.rules).exactRuns(ctx); len(runs) > 0 {
			findings.Add(tightFit.New(a.String()+" and "+b.String(), "they can be joined only by rooms whose walls reach into others").Near(a.Position))
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, findings, err
	}
	if len(runs) == 0 {
		plan.allowWallOverlap = false
		return nil, findings, s.failure(a, b, options.NoConnector)
	}
	results := make([]*Result, len(runs))
	for i, run := range runs {
		results[i] = plan.result(run.rooms)
	}
	return results, findings, nil
}

// allRuns returns the exact runs, and then a few with a connector if those are too few.
func (s *search) allRuns(ctx context.Context, connectors bool) []run {
	if exact := len(s.exactRuns(ctx)); exact < s.wanted && connectors {
		s.connectorRuns(ctx, min(s.wanted-exact, (s.wanted+2)/3+valueIf(exact == 0, 1)))
	}
	return s.runs
}

func (o *ConnectOptions) check(has int) error {
	switch {
	case o.MaxRooms < 0 || o.MaxRooms > MaxRun:
		return BadRequest.New("rooms", "a run has from 1 to %d rooms, not %d", MaxRun, o.MaxRooms)
	case o.Alternatives < 0 || o.Alternatives > MaxAlternatives:
		return BadRequest.New("alternatives", "there can be from 1 to %d, not %d", MaxAlternatives, o.Alternatives)
	case has >= indoor.MaxRooms:
		return BadRequest.New("rooms", "the map has %d already, which is the most that it can", has)
	}
	return nil
}

func (plan *floorPlan) checkEnds(a, b *indoor.Doorway) error {
	if a == b {
		return notOpen.New(a.String(), "a doorway cannot be connected to itself").WithRemedy("Choose two open doorways.").Near(a.Position)
	}
	for _, d := range []*indoor.Doorway{a, b} {
		var reason string
		switch own := plan.doorway(d); {
		case d.Other != nil:
			reason = "it is already joined to " + d.Other.Room.String()
		case !own.local.passable:
			reason = "a player cannot walk to it from the middle of its room"
		case own.reserved:
			reason = "it is an exit to another module"
		default:
			continue
		}
		return notOpen.New(d.String(), "%s", reason).Near(d.Position).In(d.Room.Index)
	}
	return nil
}

// failure explains a search that found nothing.
func (s *search) failure(a, b *indoor.Doorway, noConnector bool) error {
	metres, rooms := s.nearest()
	reasons := []string{fmt.Sprintf("no run of up to %s joins them", diag.Plural(s.mostRooms, "room"))}
	if !noConnector {
		reasons[0] += ", even with a connector"
	}
	if rise := math.Abs(a.Position[2] - b.Position[2]); rise > 1 {
		reasons = append(reasons, fmt.Sprintf("one is %.1f m above the other", rise))
	}
	for i, d := range []*indoor.Doorway{a, b} {
		if s.trees[i].isDeadEnd() {
			reasons = append(reasons, fmt.Sprintf("no room that leads on has the space at %s", d))
		}
	}
	nearest := fmt.Sprintf("The best try, with %s, left a gap of %.1f m", diag.Plural(rooms, "room"), metres)
	if rooms == 0 {
		nearest = fmt.Sprintf("No try came nearer than they are, %.1f m", metres)
	}
	return NoConnection.New(a.String()+" and "+b.String(), "%s. %s", strings.Join(reasons, "; "), nearest).Near(a.Position).In(a.Room.Index, b.Room.Index)
}

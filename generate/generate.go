// Package generate lays out rooms. [Fits] lists those that can stand at a
// doorway, [Connect] closes the gap between two doorways, [Generate] and [Grow]
// make whole layouts, and [Finish] ends open corridors.
//
// None changes the map that it is given. Searches are bounded by steps, never by
// the clock, so the same request gives the same map on every system.
package generate

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/engine"
	"github.com/kotorkit/kotorkit/kit"
)

// Options say what layout to make.
type Options struct {
	// Kits are the ids or names of the kits to use. Without any, a map that has
	// rooms goes on with their kits.
	Kits []string
	// Rooms is how many the map has in the end, with those it had and connectors.
	Rooms int
	// Loops is how many are added.
	Loops int
	Seed  uint64
	// Branching runs from 0, one long route, to 1, as bushy as the kits allow.
	// Nil means 0.5.
	Branching *float64
	// Include names rooms that must appear, and Exclude rooms that must not be
	// added, each as "component" or "kit/component".
	Include, Exclude []string
	// Size is the most that the plan may measure along X and Y, in metres, walls
	// included. Zero is no limit.
	Size     geom.Vec2
	Progress diag.Progress
}

// A Result is a new map.
type Result struct {
	Map *indoor.Map
	// Added are the indices of the new rooms, which follow the old.
	Added []int
	// Connectors is how many of them are generated corridors.
	Connectors int
}

// Generate returns a whole layout, with the player's entry at one end of it: in
// its first room. That is at the origin, unless rooms would then lie so far
// south-west that a build had to shift them. The map has the id "generated".
func Generate(ctx context.Context, kits *kit.Library, options Options) (*Result, diag.List, error) {
	if kits == nil {
		kits = kit.NewLibrary()
	}
	return Grow(ctx, &indoor.Layout{Map: indoor.New("generated", "Generated area"), Kits: kits}, options)
}

// Grow returns the layout's map with rooms added at its open doorways, and all
// else as it was. For a map without rooms it does what [Generate] does.
func Grow(ctx context.Context, layout *indoor.Layout, options Options) (*Result, diag.List, error) {
	if err := options.check(len(layout.Rooms)); err != nil {
		return nil, nil, err
	}
	g, findings, err := newGrower(ctx, layout, options)
	if err == nil {
		err = g.checkFeasible()
	}
	if err == nil {
		g.keepSafe = g.isOnSafeGround()
		if err = g.run(ctx); err != nil && g.keepSafe && ctx.Err() == nil {
			// A map that a build has to shift is better than none.
			g.keepSafe, g.work = false, 0
			err = g.run(ctx)
		}
	}
	if err != nil {
		return nil, findings, err
	}
	if g.fixed > 0 {
		return g.result(g.rooms[g.fixed:]), findings, nil
	}
	return g.fromEntry(), findings, nil
}

// fromEntry returns the new map, with its rooms in breadth-first order from the entry.
func (g *grower) fromEntry() *Result {
	// The room that is furthest from any other lies at an end of the longest route.
	entry := g.rooms[0]
	for r := range entry.breadthFirst() {
		if !r.template.corridor && (r.joints() == 1 || entry.joints() > 1) {
			entry = r
		}
	}
	origin := entry.placement.Point(entry.template.centre)
	spot := indoor.Spot{}
	for _, d := range entry.doorways {
		if d.other != nil {
			spot.Facing = float64(roundInt(geom.Heading(d.at.Sub(origin))))
		}
	}
	var rooms []*room
	for r := range entry.breadthFirst() {
		rooms = append(rooms, r)
	}
	result := g.result(rooms)
	offset := geom.RoundVec(origin, 6).Mul(-1)
	spot.Position = engine.Shift(southWestCorners(rooms, offset), geom.Vec2{}).Vec3(0)
	offset = offset.Add(spot.Position)
	result.Map.Transform(geom.Placement{Position: offset}, result.Added...)
	result.Map.SetEntry(0, spot)
	if sky := skyFor(rooms); result.Map.Skybox == "" && sky != "" {
		middle := geom.Flat(g.extent().Center().Add(offset))
		result.Map.Skybox, result.Map.Settings.SkyPosition = sky, geom.Vec3{float64(roundInt(middle[0])), float64(roundInt(middle[1])), 0}
	}
	return result
}

// skyFor returns the sky of the first kit that has one and a room without a roof.
func skyFor(rooms []*room) string {
	for _, r := range rooms {
		if r.template.body.IsOpenAir() {
			if skies := r.template.Kit.Models(kit.Skyboxes); len(skies) > 0 {
				return skies[0].Name
			}
		}
	}
	return ""
}

// valueIf returns value if a condition holds, and otherwise 0.
func valueIf(condition bool, value int) int {
	if condition {
		return value
	}
	return 0
}

// A ranked is a choice with its cost.
type ranked[T any] struct {
	cost   int
	choice T
}

// rank puts the cheapest choices first, and equal ones in their old order.
func rank[T any](choices []ranked[T]) {
	// Sorting plain numbers is several times quicker: the cost, then the index.
	order := make([]int64, len(choices))
	for i := range choices {
		order[i] = int64(choices[i].cost)<<32 | int64(i)
	}
	slices.Sort(order)
	unsorted := slices.Clone(choices)
	for i, item := range order {
		choices[i] = unsorted[uint32(item)]
	}
}

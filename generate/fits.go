package generate

import (
	"cmp"
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/overlap"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
)

// A Fit is a component that can stand at a doorway.
type Fit struct {
	Component *kit.Component
	Ways      []Way // best first; there is at least one
}

// A Way is one way to place a component at a doorway.
type Way struct {
	Hook      int // the component's doorway that is joined
	Mirrored  bool
	Placement geom.Placement
	Match     Match
	// Closes are the layout's other open doorways that it joins as well.
	Closes []*indoor.Doorway
}

// Fits returns the components of all the layout's kits that can be joined to
// one of its open doorways without overlap. Those that close a loop come first,
// and then the best matches. The error is ctx's, or says that the doorway is not open.
//
// Only the models of the layout's own kits are read, and of others up to
// [MaxLoadedModels] components in all. The rest are judged by their floors, so a wall of
// theirs may stand in another room.
func Fits(ctx context.Context, layout *indoor.Layout, doorway *indoor.Doorway) ([]Fit, error) {
	if err := checkInLayout(layout, doorway); err != nil {
		return nil, err
	}
	if doorway.Other != nil {
		return nil, notOpen.New(doorway.String(), "it is already joined to %s", doorway.Other.Room).Near(doorway.Position)
	}
	solids, err := overlap.IndexOf(ctx, arrange.Rooms(layout))
	if err != nil {
		return nil, err
	}
	f := fitter{solids: solids, doorway: doorway, style: styleOf(doorway.Room.Component, doorway.Local), open: layout.Open()}
	points := make([]geom.Box, len(f.open))
	for i, d := range f.open {
		points[i] = geom.BoxOf(d.Position)
	}
	f.openTree = bvh.New(points)
	f.withModels = kitsWithinModelLimit(layout)
	fits, err := parallel.Map(ctx, componentsOf(allKits(layout)), func(c *kit.Component) (Fit, error) {
		return Fit{c, f.ways(c)}, nil
	})
	if err != nil {
		return nil, err
	}
	fits = slices.DeleteFunc(fits, func(fit Fit) bool { return len(fit.Ways) == 0 })
	otherKit := func(fit Fit) int { return valueIf(fit.Component.Kit != doorway.Room.Component.Kit, 1) }
	slices.SortStableFunc(fits, func(a, b Fit) int { return cmp.Or(compareWays(a.Ways[0], b.Ways[0]), otherKit(a)-otherKit(b)) })
	return fits, nil
}

func compareWays(a, b Way) int {
	return cmp.Or(len(b.Closes)-len(a.Closes), cmp.Compare(a.Match, b.Match))
}

type fitter struct {
	solids     *overlap.Index
	doorway    *indoor.Doorway
	style      style
	open       []*indoor.Doorway
	openTree   bvh.Tree
	withModels []*kit.Kit // those whose models may be read
}

// ways returns none for a component that cannot be read, which is for check to report.
func (f *fitter) ways(c *kit.Component) []Way {
	doorways, err := c.Doorways()
	if err != nil || len(doorways) == 0 {
		return nil
	}
	bodyOf := overlap.FloorOf
	if slices.Contains(f.withModels, c.Kit) {
		bodyOf = overlap.BodyOf
	}
	g, _ := kitparts.Geometry(c) // fails only where Doorways does
	body := bodyOf(g)
	var ways []Way
	for _, mirrored := range []bool{false, true} {
		for hook := range doorways {
			d := &doorways[hook]
			if d.Hook != hook || len(d.Edges) == 0 {
				continue
			}
			placement, style := f.doorway.Attach(d, mirrored), styleOf(c, d)
			if solid := body.At(placement); !f.solids.Blocks(&solid) {
				ways = append(ways, Way{hook, mirrored, placement, f.style.match(&style), f.closes(doorways, placement)})
			}
		}
	}
	slices.SortStableFunc(ways, compareWays)
	return ways
}

func (f *fitter) closes(doorways []kit.Doorway, placement geom.Placement) []*indoor.Doorway {
	var closed []*indoor.Doorway
	frame := placement.Frame()
	for _, d := range doorways {
		own := &indoor.Doorway{Position: frame.Point(d.Position), Heading: placement.Heading(d.Heading)}
		for i := range f.openTree.Touching(geom.BoxOf(own.Position).Grown(indoor.JoinDistance)) {
			pair := indoor.Pair{A: f.open[i], B: own}
			if pair.A != f.doorway && pair.Gap() <= indoor.JoinDistance && pair.Skew() <= indoor.JoinAngle && !slices.Contains(closed, pair.A) {
				closed = append(closed, pair.A)
			}
		}
	}
	return closed
}

package arrange

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/derive"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/seal"
)

// linkFloors makes the walkmeshes agree with what is drawn: it links the clear
// part of each joint, and gives every other opening a wall.
func linkFloors(ctx context.Context, l *level.Level, openings []opening, narrowed seal.Clear) (findings diag.List, err error) {
	side := func(d *level.Doorway) floor.Side {
		s := derive.Side(d)
		s.Clear = narrowed[d]
		return s
	}
	var joints []floor.Joint
	var owners []*opening
	for i := range openings {
		o := &openings[i]
		switch d := o.Doorway; {
		case o.isShut:
			joints, owners = append(joints, deadEnd(side(d))), append(owners, nil)
			if d.Other != nil {
				joints, owners = append(joints, deadEnd(side(d.Other))), append(owners, nil)
			}
		case d.Other == nil:
			joints, owners = append(joints, floor.Joint{A: side(d), At: d.Position, Exit: o.door.Exit != nil}), append(owners, o)
		default:
			joints, owners = append(joints, floor.Joint{A: side(d), B: side(d.Other), At: geom.Lerp(d.Position, d.Other.Position, 0.5)}), append(owners, o)
		}
	}
	for _, room := range l.Rooms {
		if room.HasFloor() && !room.Original {
			runs, _ := hooklessOf(room.Geometry)
			for _, run := range runs {
				edges := bwm.PlacedRun(run, room.Placement)
				joints = append(joints, deadEnd(floor.Side{Mesh: room.Walkmesh, Edges: edges, Span: room.Walkmesh.Span(edges)}))
			}
		}
	}
	for i, seam := range floor.Join(joints...)[:len(owners)] {
		if o := owners[i]; o != nil {
			findings.Add(o.checkSeam(seam)...)
		}
	}
	return findings, parallel.For(ctx, len(l.Rooms), func(row int) error {
		if room := l.Rooms[row]; room.HasFloor() && !room.Original {
			floor.WallOffUpright(room.Walkmesh)
		}
		return nil
	})
}

// deadEnd returns the joint that gives a side its wall and leaves its floor as it is.
func deadEnd(s floor.Side) floor.Joint { return floor.Joint{A: s, Stay: true} }

// checkSeam reports an opening whose floor does not reach its hook, and removes the
// door of an unused one.
func (o *opening) checkSeam(seam floor.Seam) diag.List {
	d := o.Doorway
	if d.Other != nil && seam.Width == 0 {
		return diag.List{at(d, unwalkableJoint.New(d.String(), "its hook meets %s, but their floors do not face each other", d.Other))}
	}
	if apart := seam.Span.Distance(d.Position); d.Other == nil && o.hasDoor() && len(d.Edges) <= 2 && apart > level.DoorReach {
		o.door.Type, o.door.Template = nil, ""
		return diag.List{hookOffFloor(d, o.door.Exit != nil)}
	}
	return nil
}

// hooklessOf returns the openings in a geometry's floor that no hook stands for,
// as rows of edges: those that the walkmesh marks, holes in the model, and the
// jambs of doorways, which some kits have without walls.
var hooklessOf = level.Derive(func(g *level.Geometry) (runs [][]int, _ error) {
	taken, alone := map[int]bool{}, floor.New([]*bwm.Mesh{g.Floor})
	for _, hook := range g.Hooks {
		for _, edge := range hook.Edges {
			taken[edge] = true
		}
	}
	var edges []int
	for _, run := range g.Floor.Runs() {
		edges = append(edges, run.Edges...)
	}
	for _, edge := range slices.Concat(g.Floor.Perimeter()...) {
		const jambDepth = 1
		s := g.Floor.Edge(edge)
		if slices.ContainsFunc(g.Hooks, func(h level.Hook) bool { return max(h.Span.Distance(s.A), h.Span.Distance(s.B)) < jambDepth }) {
			edges = append(edges, edge)
		}
	}
	strays, _ := aperture.Strays(g) // sealing reports a model that cannot be read
	for _, stray := range strays {
		edges = append(edges, stray.Edges...)
	}
	for _, edge := range slices.Compact(slices.Sorted(slices.Values(edges))) {
		if !taken[edge] && !alone.IsWalled(0, edge) {
			runs = append(runs, []int{edge})
		}
	}
	return runs, nil
})

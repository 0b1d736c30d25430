package roomedit

import (
	"context"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/kit"
)

// A placedDesign is a drawn room in the world.
type placedDesign struct {
	*design
	*indoor.Placed
	local geom.Placement
	met   []indoor.DrawnDoorway
}

// designsOf returns a layout's drawn rooms, but for those whose style is not at hand.
func designsOf(ctx context.Context, layout *indoor.Layout) (rooms []*placedDesign) {
	for i, room := range layout.Rooms {
		if drawing := DrawingOf(layout.Map, i); drawing != nil && room.Component != nil {
			if d, err := newDesign(ctx, layout.Kits, *drawing); err == nil {
				rooms = append(rooms, &placedDesign{design: d, Placed: room, local: room.Placement.Inverse()})
			}
		}
	}
	return rooms
}

// Fit gives each drawn room a doorway wherever a neighbour meets it: at that
// room's doorway, or in the middle of a wall that two drawn rooms share. It closes
// those that nothing meets any more, unless they are kept. The error is only ctx's.
func Fit(ctx context.Context, m *indoor.Map, kits *kit.Library) error {
	if !slices.ContainsFunc(m.Embedded, func(e indoor.Embedded) bool { return e.Extra.Drawing != nil }) {
		return nil
	}
	layout, _, err := indoor.Resolve(ctx, m, kits)
	if err != nil {
		return err
	}
	// A neighbour that cannot be read may still be there.
	complete := !slices.ContainsFunc(layout.Rooms, func(r *indoor.Placed) bool { return r.Component == nil })
	rooms := designsOf(ctx, layout)
	for _, r := range rooms {
		r.met = slices.DeleteFunc(slices.Clone(r.design.Doorways), func(d indoor.DrawnDoorway) bool { return !d.Kept && complete })
	}
	for d := range layout.Doorways() {
		for _, r := range rooms {
			if r.Placed != d.Room && (d.Other == nil || d.Other.Room == r.Placed) && r.Box.Grown(2).Contains(d.Position) && stays(m, d, r) {
				r.meet(d)
			}
		}
	}
	for i, a := range rooms {
		for _, b := range rooms[i+1:] {
			if box := a.Box.Grown(2); box.Touches(&b.Box) {
				shareWalls(a, b)
			}
		}
	}
	for _, r := range rooms {
		if doorways := r.settled(); !slices.EqualFunc(doorways, r.design.Doorways, sameDoorway) {
			// The room was made before, and the doorways fit.
			_ = r.replace(m, r.Index, doorways)
		}
	}
	return ctx.Err()
}

// stays reports whether r may count on a doorway. One that a drawn room has only
// for a neighbour closes, unless r is that neighbour.
func stays(m *indoor.Map, d *indoor.Doorway, r *placedDesign) bool {
	drawing := DrawingOf(m, d.Room.Index)
	return drawing == nil || d.Hook >= len(drawing.Doorways) || drawing.Doorways[d.Hook].Kept || d.Other != nil && d.Other.Room == r.Placed
}

func sameDoorway(a, b indoor.DrawnDoorway) bool {
	return a.Kept == b.Kept && max(a.Position.Sub(b.Position).Len(), math.Abs(a.Width-b.Width), math.Abs(a.Height-b.Height)) < 0.005
}

// meet notes a doorway of another room, if that lies in a wall and leads in.
func (r *placedDesign) meet(d *indoor.Doorway) {
	const near = 0.9 * indoor.JoinDistance
	pose := geom.Pose{Position: d.Position, Facing: d.Heading}.Placed(r.local)
	foot, ok := r.footOf(pose, near)
	if !ok || geom.Distance(foot, pose.Position) > near {
		return
	}
	met := indoor.DrawnDoorway{Position: geom.RoundVec(foot, 4).Vec2()}
	// Two drawn doorways would each follow the other's size for ever.
	if other := d.Other; other != nil && other.Hook < len(r.design.Doorways) && d.Room.Component.Kit.ID == kit.EmbeddedID {
		met.Width, met.Height = r.design.Doorways[other.Hook].Width, r.design.Doorways[other.Hook].Height
	} else {
		size := sizeOf(d)
		met.Width, met.Height = size[0], size[1]
	}
	r.met = append(r.met, met)
}

// shareWalls opens each stretch of wall that two rooms share, unless one has a doorway in it.
func shareWalls(a, b *placedDesign) {
	const exact = 0.02
	toA, toB := b.Placement.Then(a.local), a.Placement.Then(b.local)
	for i := range a.Outline() {
		wall := a.Outline().Edge(i)
		for k := range b.Outline() {
			p, q := geom.Flat(toA.Point(b.Outline().Edge(k).A)), geom.Flat(toA.Point(b.Outline().Edge(k).B))
			if max(math.Abs(geom.Side(wall.A, wall.B, p)), math.Abs(geom.Side(wall.A, wall.B, q))) > exact*wall.Length() {
				continue
			}
			shared := geom.Segment{A: wall.Nearest(p), B: wall.Nearest(q)}
			middle := shared.At(0.5)
			middle[2] = a.FloorAt(middle)
			other := toB.Point(middle)
			size := geom.Vec2{min(a.style.Doorway[0], geom.Round(shared.Length()-1.5, 2)), min(a.style.Doorway[1], a.Height-0.2, b.Height-0.2)}
			ours := indoor.DrawnDoorway{Position: geom.RoundVec(middle, 4).Vec2(), Width: size[0], Height: size[1]}
			theirs := indoor.DrawnDoorway{Position: geom.RoundVec(other, 4).Vec2(), Width: size[0], Height: size[1]}
			if math.Abs(other[2]-b.FloorAt(other)) > exact || b.Outline().Contains(toB.Point(middle.Add(mesh.Left(wall).Mul(0.1)))) ||
				slices.ContainsFunc(a.met, func(d indoor.DrawnDoorway) bool { return shared.Distance(d.Position.Vec3(0)) < indoor.JoinDistance }) {
				continue
			}
			if a.hasRoomFor(ours) && b.hasRoomFor(theirs) {
				a.met, b.met = append(a.met, ours), append(b.met, theirs)
			}
		}
	}
}

func (r *placedDesign) hasRoomFor(d indoor.DrawnDoorway) bool {
	return len(r.Fitting(append(slices.Clip(r.met), d))) > len(r.Fitting(r.met))
}

// settled returns the doorways that the room is to have. Those that it has keep
// their order, since a door's tag comes from its number.
func (r *placedDesign) settled() []indoor.DrawnDoorway {
	doorways := r.Fitting(r.met)
	rank := func(d indoor.DrawnDoorway) int {
		if i := slices.IndexFunc(r.design.Doorways, func(old indoor.DrawnDoorway) bool { return samePlace(d, old) }); i >= 0 {
			return i
		}
		return len(r.design.Doorways)
	}
	slices.SortStableFunc(doorways, func(a, b indoor.DrawnDoorway) int { return rank(a) - rank(b) })
	return doorways
}

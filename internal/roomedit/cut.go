package roomedit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/cut"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/overlap"
)

// Cut makes a doorway in a room's wall near a place in the world, and returns its
// hook. A width of zero is that of the room's own doorways, or less if need be.
// layout is that of m.
func Cut(ctx context.Context, m *indoor.Map, layout *indoor.Layout, room int, near geom.Vec3, width float64) (int, error) {
	placed := layout.Rooms[room]
	if width != 0 && !(cut.MinWidth <= width && width <= cut.MaxWidth) {
		return 0, badCut.New(placed.String(), "a doorway is %g to %d m wide", cut.MinWidth, cut.MaxWidth).WithRemedy("Give another width.")
	}
	refusal := func(err error) error { return badCut.Wrap(placed.String(), err).Near(near).In(room) }
	at := placed.Placement.Inverse().Point(near)
	if drawing := DrawingOf(m, room); drawing != nil {
		d, err := newDesign(ctx, layout.Kits, *drawing)
		if err != nil {
			return 0, err
		}
		if d.DistanceToWall(at) > cut.Reach {
			return 0, refusal(cut.ErrFarFromWall)
		}
		doorway, err := d.DoorwayNear(at, geom.Vec2{cmp.Or(width, d.style.Doorway[0]), d.style.Doorway[1]})
		if err != nil {
			return 0, refusal(err)
		}
		return len(drawing.Doorways), d.replace(m, room, append(slices.Clip(drawing.Doorways), doorway))
	}
	if len(m.Rooms[room].Extra.Cuts) >= cut.MaxCuts {
		return 0, refusal(fmt.Errorf("it has %d cut doorways, which is the limit", cut.MaxCuts))
	}
	finder, err := finderOf(ctx, layout, placed, width)
	if err != nil {
		return 0, err
	}
	c, err := finder.Near(at)
	if err != nil {
		return 0, refusal(err)
	}
	m.Rooms[room].Extra.Cuts = append(slices.Clip(m.Rooms[room].Extra.Cuts), c)
	return len(placed.Component.Hooks), nil
}

// DoorwayPlaces returns the stretches of a room's walls in which a doorway fits, in the world.
func DoorwayPlaces(ctx context.Context, layout *indoor.Layout, room int) (places []geom.Segment, err error) {
	placed := layout.Rooms[room]
	if drawing := DrawingOf(layout.Map, room); drawing != nil {
		d, err := newDesign(ctx, layout.Kits, *drawing)
		if err != nil {
			return nil, err
		}
		places = d.DoorwayPlaces()
	} else {
		finder, err := finderOf(ctx, layout, placed, 0)
		if err != nil {
			return nil, err
		}
		places = finder.DoorwayPlaces()
	}
	frame := placed.Placement.Frame()
	for i, s := range places {
		places[i] = geom.Segment{A: geom.RoundVec(frame.Point(s.A), 2), B: geom.RoundVec(frame.Point(s.B), 2)}
	}
	return places, nil
}

func finderOf(ctx context.Context, layout *indoor.Layout, room *indoor.Placed, width float64) (*cut.Finder, error) {
	if room.Component == nil {
		return nil, badCut.New(room.String(), "its component is not at hand").WithRemedy("Add its kit first.")
	}
	g, err := kitparts.Geometry(room.Component)
	if err != nil {
		return nil, err
	}
	finder, err := cut.NewFinder(g, width)
	if err != nil {
		return nil, err
	}
	type neighbour struct {
		*indoor.Placed
		overlap.Solid
	}
	var neighbours []neighbour
	for _, other := range layout.Rooms {
		if around := room.Box.Grown(8).Column(); other != room && around.Touches(&other.Box) {
			g, _ := kitparts.Geometry(other.Component) // it has a box, so its walkmesh was read
			neighbours = append(neighbours, neighbour{other, overlap.BodyOf(g).At(other.Placement)})
		}
	}
	designs := designsOf(ctx, layout)
	finder.Accept = func(c *cut.Cut) error {
		for _, d := range designs {
			if d.Placed != room && d.adopts(c, room.Placement) {
				return nil
			}
		}
		frame := geom.Placement{Position: c.Position, Rotation: c.Facing}.Then(room.Placement).Frame()
		for _, n := range neighbours {
			for i := range 9 {
				if n.Holds(frame.Point(geom.Vec3{[3]float64{-c.Depth / 2, 0, 1}[i/3], c.Width / 2 * float64(i%3-1), 1})) {
					return fmt.Errorf("%s stands behind the wall there", n.Placed)
				}
			}
		}
		return nil
	}
	return finder, nil
}

// adopts reports whether a cut leads to a wall of the drawn room, and if so puts its seam there.
func (r *placedDesign) adopts(c *cut.Cut, from geom.Placement) bool {
	const shortest, longest = -0.09, 4
	pose := c.Placed(from.Then(r.local))
	way := geom.Toward(pose.Facing)
	for i := range r.Outline() {
		wall := r.Outline().Edge(i)
		distance := -geom.Side(wall.A, wall.B, pose.Position) / wall.Length()
		foot := pose.Position.Add(way.Mul(distance))
		if distance < shortest || distance > longest || geom.Side(wall.A, wall.B, wall.A.Add(way)) < 0.9999*wall.Length() || math.Abs(foot[2]-r.FloorAt(foot)) > 0.05 {
			continue
		}
		r.met = r.design.Doorways
		if r.hasRoomFor(indoor.DrawnDoorway{Position: foot.Vec2(), Width: c.Width, Height: c.Height}) {
			c.Position = geom.RoundVec(c.Position.Add(geom.Toward(c.Facing).Mul(distance)), 4)
			c.Depth, c.Passage = geom.Round(c.Depth+distance, 3), geom.Round(c.Passage+distance, 3)
			return true
		}
	}
	return false
}

// CanClose reports whether a doorway was cut, or is kept open in a drawn room.
func CanClose(m *indoor.Map, d *indoor.Doorway) bool {
	if drawing := DrawingOf(m, d.Room.Index); drawing != nil {
		return d.Hook < len(drawing.Doorways) && drawing.Doorways[d.Hook].Kept
	}
	return d.Hook >= len(d.Room.Component.Hooks)-len(m.Rooms[d.Room.Index].Extra.Cuts)
}

// Close undoes [Cut].
func Close(ctx context.Context, m *indoor.Map, layout *indoor.Layout, d *indoor.Doorway) error {
	room := &m.Rooms[d.Room.Index]
	if !CanClose(m, d) {
		return badCut.New(d.String(), "it was not cut, so it cannot be taken out").WithRemedy("An unused doorway is walled up by the build.")
	}
	if drawing := DrawingOf(m, d.Room.Index); drawing != nil {
		design, err := newDesign(ctx, layout.Kits, *drawing)
		if err != nil {
			return err
		}
		return design.replace(m, d.Room.Index, slices.Delete(slices.Clone(drawing.Doorways), d.Hook, d.Hook+1))
	}
	i := d.Hook - len(d.Room.Component.Hooks) + len(room.Extra.Cuts)
	room.Extra.Cuts = slices.Delete(slices.Clone(room.Extra.Cuts), i, i+1)
	if after, _, err := indoor.Resolve(ctx, m, layout.Kits); err != nil || after.Rooms[d.Room.Index].Component == nil {
		return cmp.Or(err, error(badCut.New(d.String(), "a doorway that was cut later stands on its floor").WithRemedy("Close that one first.")))
	}
	renumber(room, func(hook int) int {
		switch {
		case hook == d.Hook:
			return -1
		case hook > d.Hook:
			return hook - 1
		}
		return hook
	})
	return nil
}

// CheckClear returns an error if a room of a layout runs into another.
func CheckClear(ctx context.Context, layout *indoor.Layout, room int) error {
	pairs, err := overlap.Find(ctx, arrange.Rooms(layout))
	for _, p := range pairs {
		if p.A == room || p.B == room {
			return badDrawing.New("the room", "it would run into %s", layout.Rooms[p.A+p.B-room]).Near(p.At).WithRemedy("Make it smaller, or give it another outline.")
		}
	}
	return err
}

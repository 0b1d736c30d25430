// Package sight works out which rooms can be seen from which, for the VIS file.
// A room that VIS omits is not drawn, so every estimate here errs on the side
// of seeing too much.
//
// There are two ways to see another room. One is through a chain of doorways
// that one straight line can pass in plan, which is found exactly. The other is
// out of a window or over a wall, which is sampled once a geometry.
package sight

import (
	"context"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// Rooms returns, for each row of the level, the other walkable rooms that can be seen
// from it, in order. If a sees b, then b sees a.
func Rooms(ctx context.Context, l *level.Level) ([][]int, error) {
	rooms, err := parallel.Map(ctx, l.Rooms, newRoom)
	if err != nil {
		return nil, err
	}
	w := newWorld(l, rooms)
	seen, err := parallel.Map(ctx, rooms, func(r *room) ([]int, error) { return w.seenFrom(r), nil })
	if err != nil {
		return nil, err
	}
	mutual := make([][]int, len(rooms))
	for a, others := range seen {
		for _, b := range others {
			if a != b {
				mutual[a], mutual[b] = append(mutual[a], b), append(mutual[b], a)
			}
		}
	}
	for a := range mutual {
		slices.Sort(mutual[a])
		mutual[a] = slices.Compact(mutual[a])
	}
	return mutual, nil
}

// A room is a placed room as sight needs it.
type room struct {
	*level.Room
	drawn   geom.Box // around the model, in the world
	holes   []aperture.Aperture
	outlook *outlook // nil if the room is closed
	portals []portal
	// outside lists what its outlook shows.
	outside []glimpse
}

// A portal leads out of a room, through a joint.
type portal struct {
	left, right geom.Vec3 // as one goes through
	top         float64   // the height of the lintel
	frame       geom.Placement
	into        *room
	back        *level.Doorway // the same joint's doorway in that room
	doorway     *level.Doorway
}

func newRoom(placed *level.Room) (*room, error) {
	r := &room{Room: placed, drawn: geom.BoxOf()}
	if !placed.HasFloor() {
		return r, nil
	}
	shape, err := scene.ShapeOf(placed.Model)
	if err != nil {
		return nil, err
	}
	r.drawn = placed.Placement.Frame().Box(shape.Box)
	if r.holes, err = aperture.Of(placed.Geometry); err != nil {
		return nil, err
	}
	r.outlook, err = outlookOf(placed.Geometry)
	return r, err
}

type world struct {
	rooms []*room
	tree  bvh.Tree // over what the rooms draw
}

func newWorld(l *level.Level, rooms []*room) *world {
	boxes := make([]geom.Box, len(rooms))
	for i, r := range rooms {
		boxes[i] = r.drawn
		if r.drawn.IsEmpty() {
			boxes[i] = geom.BoxOf(r.Placement.Position)
		}
	}
	w := &world{rooms, bvh.New(boxes)}
	for _, joint := range l.Joints {
		w.connect(joint.A, joint.B)
		w.connect(joint.B, joint.A)
	}
	for _, r := range rooms {
		r.outside = w.glimpses(r)
	}
	return w
}

// connect adds the portal from one doorway to another. What is not in both of
// their holes is sealed.
func (w *world) connect(from, to *level.Doorway) {
	const margin = 0.15 // for doorways that are a little apart
	r, into := w.rooms[from.Room.Row], w.rooms[to.Room.Row]
	near, far := r.holes[from.Hook].Placed(r.Placement), into.holes[to.Hook].Placed(into.Placement).Turned()
	p := portal{
		left:  near.Frame.Point(geom.Vec3{max(near.Low[0], far.Low[0]) - margin}),
		right: near.Frame.Point(geom.Vec3{min(near.High[0], far.High[0]) + margin}),
		top:   from.Position[2] + max(near.High[1], far.High[1]),
		frame: near.Frame, into: into, back: to, doorway: from,
	}
	if near.Open && far.Open {
		p.top = math.Inf(1)
	}
	r.portals = append(r.portals, p)
}

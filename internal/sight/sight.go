// Package sight computes the potentially visible set of each room, for the VIS.
// A room that the VIS omits is not drawn, so every estimate errs on the side of
// seeing too much, and no distance is too far. Not even fog is relied on: other
// tools can turn it off, and K2's Steam edition draws rooms without it.
//
// A room is seen through a sequence of portals (the joints), which is decided
// exactly in plan, or through a window or over a wall, which is sampled once for
// each geometry.
package sight

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/overlap"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// Rooms returns, for each row of the level, the other walkable rooms that can be
// seen from it, in order. If a sees b, then b sees a.
func Rooms(ctx context.Context, l *level.Level) ([][]int, error) {
	w, err := newWorld(ctx, l)
	if err != nil {
		return nil, err
	}
	seen, err := parallel.Map(ctx, w.rooms, func(r *room) ([]int, error) { return w.seenFrom(r), nil })
	if err != nil {
		return nil, err
	}
	pairs, err := overlap.Find(ctx, l)
	if err != nil {
		return nil, err
	}
	// Where two rooms run into each other, a part of each is in the other.
	seen = symmetric(seen)
	shared := slices.Clone(seen)
	for _, pair := range pairs {
		shared[pair.A] = slices.Concat(shared[pair.A], seen[pair.B])
		shared[pair.B] = slices.Concat(shared[pair.B], seen[pair.A])
	}
	return symmetric(shared), nil
}

// symmetric returns the symmetric closure of a relation, without its diagonal.
func symmetric(seen [][]int) [][]int {
	// A bit for each pair spares the sorting, and outdoors most pairs see each other.
	rows := make([]big.Int, len(seen))
	for a, others := range seen {
		for _, b := range others {
			if a != b {
				rows[a].SetBit(&rows[a], b, 1)
				rows[b].SetBit(&rows[b], a, 1)
			}
		}
	}
	closure := make([][]int, len(seen))
	for a := range rows {
		for i, word := range rows[a].Bits() {
			for ; word != 0; word &= word - 1 {
				closure[a] = append(closure[a], i*bits.UintSize+bits.TrailingZeros(uint(word)))
			}
		}
	}
	return closure
}

// A room is a row of the level as sight needs it. Only walkable ones have boxes.
type room struct {
	*level.Room
	own       geom.Box // around its model, in the world
	drawn     geom.Box // around that and its scenery
	apertures []aperture.Aperture
	portals   []portal
	views     []placedView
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

type world struct {
	rooms []*room
	tree  bvh.Tree // over what the rooms draw
}

func newWorld(ctx context.Context, l *level.Level) (w *world, err error) {
	w = new(world)
	if w.rooms, err = parallel.Map(ctx, l.Rooms, newRoom); err != nil {
		return nil, err
	}
	for _, r := range l.Rooms {
		if r.Kind == level.Scenery && r.Owner != level.NoRoom && r.Geometry != nil {
			if shape, err := scene.ShapeOf(r.Model); err == nil && len(shape.Meshes) > 0 {
				w.rooms[r.Owner].drawn.Join(r.Placement.Frame().Box(shape.Box))
			}
		}
	}
	boxes := make([]geom.Box, len(w.rooms))
	for i, r := range w.rooms {
		if boxes[i] = r.drawn; r.drawn.IsEmpty() {
			boxes[i] = geom.BoxOf(r.Placement.Position) // the BVH sorts by centres
		}
	}
	w.tree = bvh.New(boxes)
	for _, joint := range l.Joints {
		w.connect(joint.A, joint.B)
		w.connect(joint.B, joint.A)
	}
	return w, parallel.For(ctx, len(w.rooms), func(i int) error { return w.placeViews(w.rooms[i]) })
}

func newRoom(placed *level.Room) (*room, error) {
	r := &room{Room: placed, own: geom.BoxOf(), drawn: geom.BoxOf()}
	if !placed.HasFloor() {
		return r, nil
	}
	shape, err := scene.ShapeOf(placed.Model)
	if err != nil {
		return nil, err
	}
	if len(shape.Meshes) > 0 {
		r.own = placed.Placement.Frame().Box(shape.Box)
		r.drawn = r.own
	}
	r.apertures, err = aperture.Of(placed.Geometry)
	return r, err
}

// connect adds the portal from one doorway to another. What is not in both of
// their apertures is sealed.
func (w *world) connect(from, to *level.Doorway) {
	const margin = 0.15 // for doorways that are a little apart
	r, into := w.rooms[from.Room.Row], w.rooms[to.Room.Row]
	near, far := r.apertures[from.Hook].Placed(r.Placement), into.apertures[to.Hook].Placed(into.Placement).Turned()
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

package generate

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/overlap"
	"github.com/kotorkit/kotorkit/internal/parallel"
)

// A site is a layout at work: rooms are added to it, and taken back in reverse.
type site struct {
	base     *indoor.Map // what the site started from
	rooms    []*room
	fixed    int       // how many of the rooms are the base's
	limit    geom.Vec2 // the most that the plan may measure; zero is no limit
	solids   overlap.Index
	doors    map[[2]int32][]*door
	obstacle int  // the room that was last in the way
	squeeze  bool // walls may stand in other rooms, as long as floors keep apart
	uses     map[*piece]int
	joints   int // how many were added
}

// A room is a placed piece.
type room struct {
	index     int
	piece     *piece // nil for a room of the base whose component is absent
	placement geom.Placement
	solid     overlap.Solid
	doors     []*door
	extent    geom.Box // around this room and all before it
	tunnel    *tunnel  // set for a new connector
	depth     int      // how many rooms lie between it and the start
	tied      bool     // it stands and falls with the room before it
}

// A door is a placed port.
type door struct {
	pose
	room     *room
	port     *port
	other    *door
	reserved bool // an exit, or a doorway that nobody can walk to
	hemmed   bool // other rooms stand close before it
	cramped  bool // no room that leads on had the space there
	failures int  // how often nothing was found for it
}

func (d *door) isOpen() bool { return d.other == nil && !d.reserved }

func newRoom(p *piece, placement geom.Placement) *room {
	return &room{piece: p, placement: placement, solid: p.body.At(placement)}
}

// newSite returns the site of a layout. The error is only ctx's.
func newSite(ctx context.Context, layout *indoor.Layout) (*site, error) {
	pieces, err := parallel.Map(ctx, layout.Rooms, func(placed *indoor.Placed) (*piece, error) {
		if placed.Component == nil {
			return nil, nil
		}
		return pieceOf(placed.Component) // Resolve has read what could fail
	})
	if err != nil {
		return nil, err
	}
	s := &site{base: layout.Map, fixed: len(pieces), doors: map[[2]int32][]*door{}, uses: map[*piece]int{}}
	for i, placed := range layout.Rooms {
		if pieces[i] == nil {
			s.rooms = append(s.rooms, &room{index: i, extent: s.extent()})
		} else {
			s.put(newRoom(pieces[i], placed.Placement))
		}
	}
	for _, joint := range layout.Joints {
		a, b := s.door(joint.A), s.door(joint.B)
		a.other, b.other = b, a
	}
	for _, exit := range layout.Exits() {
		s.door(exit.Doorway).reserved = true
	}
	return s, nil
}

// door returns the site's door for a doorway of its layout.
func (s *site) door(d *indoor.Doorway) *door {
	doors := s.rooms[d.Room.Index].doors
	return doors[slices.IndexFunc(doors, func(own *door) bool { return own.port.Hook == d.Hook })]
}

func (s *site) extent() geom.Box {
	if len(s.rooms) == 0 {
		return geom.BoxOf()
	}
	return s.rooms[len(s.rooms)-1].extent
}

// hasSpace reports whether a solid keeps within the limit and clear of all rooms.
func (s *site) hasSpace(solid *overlap.Solid) bool {
	if s.limit != (geom.Vec2{}) {
		extent := s.extent()
		extent.Join(solid.Box())
		if size := extent.Size(); size[0] > s.limit[0] || size[1] > s.limit[1] {
			return false
		}
	}
	// What was in the way of one try is mostly in the way of the next.
	if s.obstacle < len(s.rooms) && s.rooms[s.obstacle].piece != nil && s.clash(&s.rooms[s.obstacle].solid, solid) {
		return false
	}
	for hit := range s.solids.Hits(solid) {
		if !s.squeeze || s.clash(&s.rooms[hit.ID].solid, solid) {
			s.obstacle = hit.ID
			return false
		}
	}
	return true
}

// clash reports whether two solids cannot both be there.
func (s *site) clash(a, b *overlap.Solid) bool {
	_, clash := a.Meets(b)
	if clash && s.squeeze {
		_, clash = a.SharesFloor(b)
	}
	return clash
}

// isTaken reports whether someone who stood at a place would be inside a room.
func (s *site) isTaken(feet geom.Vec3) bool {
	feet[2] += chestHeight
	return s.solids.Holds(feet)
}

const (
	// joinGap and joinSkew keep a margin to what a layout takes for a joint.
	joinGap  = 0.7 * indoor.JoinDistance
	joinSkew = 2 * degree
	// elbowRoom is how far doorways that do not join must be apart, lest they
	// look as if they were meant to.
	elbowRoom = 1.0
	doorCell  = 4
)

func (p pose) joins(other pose) bool {
	return p.heading.skew(other.heading) <= joinSkew && distance(p.at, other.at) <= joinGap
}

// meets returns the open door that a new doorway would join, if any. It is
// awkward if it would instead lie near one, or join one that it must not.
func (s *site) meets(p pose) (joined *door, awkward bool) {
	for d := range s.doorsNear(p.at) {
		if d.other != nil || distance(d.at, p.at) > elbowRoom {
			continue
		}
		if !d.reserved && p.joins(d.pose) {
			return d, false
		}
		awkward = true
	}
	return nil, awkward
}

func doorKey(at geom.Vec3) [2]int32 {
	return [2]int32{int32(math.Floor(at[0] / doorCell)), int32(math.Floor(at[1] / doorCell))}
}

func (s *site) doorsNear(at geom.Vec3) iter.Seq[*door] {
	box := geom.BoxOf(at).Grown(elbowRoom)
	low, high := doorKey(box.Min), doorKey(box.Max)
	return func(yield func(*door) bool) {
		for x := low[0]; x <= high[0]; x++ {
			for y := low[1]; y <= high[1]; y++ {
				for _, d := range s.doors[[2]int32{x, y}] {
					if !yield(d) {
						return
					}
				}
			}
		}
	}
}

// add places a room and joins its doorways, unless it lacks the space, leaves
// doorways awkwardly near each other, or would make more than mostJoints.
func (s *site) add(r *room, mostJoints int) bool {
	if !geom.InReach(r.placement.Position) || !s.hasSpace(&r.solid) {
		return false
	}
	frame, joined, joints := r.placement.Frame(), make([]*door, len(r.piece.ports)), 0
	for i, port := range r.piece.ports {
		other, awkward := s.meets(port.placed(r.placement, frame))
		if awkward || other != nil && (!port.passable || slices.Contains(joined, other)) {
			return false
		}
		joined[i] = other
		if other != nil {
			joints++
		}
	}
	if joints > mostJoints {
		return false
	}
	s.put(r)
	for i, other := range joined {
		if other != nil {
			r.doors[i].other, other.other, r.depth = other, r.doors[i], other.room.depth+1
		}
	}
	s.joints += joints
	return true
}

func (s *site) put(r *room) {
	r.index, r.extent, r.doors = len(s.rooms), s.extent(), nil
	r.extent.Join(r.solid.Box())
	frame := r.placement.Frame()
	for _, port := range r.piece.ports {
		d := &door{pose: port.placed(r.placement, frame), room: r, port: port, reserved: !port.passable}
		r.doors = append(r.doors, d)
		s.doors[doorKey(d.at)] = append(s.doors[doorKey(d.at)], d)
	}
	s.solids.Add(r.index, r.solid)
	s.uses[r.piece]++
	s.rooms = append(s.rooms, r)
}

// truncate takes back all but the first n rooms.
func (s *site) truncate(n int) {
	for _, r := range slices.Backward(s.rooms[n:]) {
		s.solids.Remove(r.index)
		s.uses[r.piece]--
		for _, d := range slices.Backward(r.doors) {
			near := s.doors[doorKey(d.at)]
			s.doors[doorKey(d.at)] = near[:len(near)-1]
			if d.other != nil {
				d.other.other = nil
				s.joints--
			}
		}
	}
	s.rooms = s.rooms[:n]
}

// joints counts the room's doorways that lead somewhere.
func (r *room) joints() int {
	n := 0
	for _, d := range r.doors {
		if d.other != nil {
			n++
		}
	}
	return n
}

// around yields a room and then the others, nearest first, each with the number
// of joints that lie between.
func (r *room) around() iter.Seq2[*room, int] {
	return func(yield func(*room, int) bool) {
		hops := map[*room]int{r: 0}
		for todo := []*room{r}; len(todo) > 0 && yield(todo[0], hops[todo[0]]); todo = todo[1:] {
			for _, d := range todo[0].doors {
				if d.other == nil {
					continue
				}
				if _, seen := hops[d.other.room]; !seen {
					hops[d.other.room], todo = hops[todo[0]]+1, append(todo, d.other.room)
				}
			}
		}
	}
}

// result returns a copy of the base with these rooms added.
func (s *site) result(rooms []*room) *Result {
	result := &Result{Map: s.base.Clone()}
	for _, r := range rooms {
		if r.tunnel != nil {
			result.Added = append(result.Added, result.Map.AddEmbedded(r.tunnel.dressed(s), r.placement))
			result.Connectors++
		} else {
			result.Added = append(result.Added, result.Map.Add(r.piece.Component, r.placement))
		}
	}
	return result
}

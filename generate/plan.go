package generate

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/engine"
	"github.com/kotorkit/kotorkit/internal/overlap"
	"github.com/kotorkit/kotorkit/internal/parallel"
)

// A floorPlan is a layout being generated. Its rooms are a stack, for backtracking.
type floorPlan struct {
	base             *indoor.Map // what the plan started from
	rooms            []*room
	fixed            int       // how many of the rooms are the base's
	limit            geom.Vec2 // the most that the plan may measure; zero is no limit
	keepSafe         bool      // no room may lie where the build would have to shift the area
	solids           overlap.Index
	doorways         map[[2]int32][]*doorway // a uniform grid
	obstacle         int                     // the room that was last in the way
	allowWallOverlap bool                    // walls may stand in other rooms, as long as floors keep apart
	uses             map[*template]int
	joints           int // how many were added
}

// A room is a placed template.
type room struct {
	index     int
	template  *template // nil for a room of the base whose component is absent
	placement geom.Placement
	solid     overlap.Solid
	doorways  []*doorway
	extent    geom.Box   // around this room and all before it
	connector *connector // set for a new connector
	depth     int        // how many rooms lie between it and the start
	inLoopRun bool       // it closes a loop with the room before it, so both are removed together
}

// A doorway is a [localDoorway] of a placed room.
type doorway struct {
	pose
	room       *room
	local      *localDoorway
	other      *doorway
	reserved   bool // an exit, or a doorway that nobody can walk to
	obstructed bool // other rooms stand close before it
	noRoomFits bool // no room that leads on had the space there
	failures   int  // how often nothing was found for it
}

func (d *doorway) isOpen() bool { return d.other == nil && !d.reserved }

func newRoom(p *template, placement geom.Placement) *room {
	return &room{template: p, placement: placement, solid: p.body.At(placement)}
}

// newFloorPlan returns the plan of a layout. The error is only ctx's.
func newFloorPlan(ctx context.Context, layout *indoor.Layout) (*floorPlan, error) {
	templates, err := parallel.Map(ctx, layout.Rooms, func(placed *indoor.Placed) (*template, error) {
		if placed.Component == nil {
			return nil, nil
		}
		return templateOf(placed.Component) // Resolve has read what could fail
	})
	if err != nil {
		return nil, err
	}
	plan := &floorPlan{base: layout.Map, fixed: len(templates), doorways: map[[2]int32][]*doorway{}, uses: map[*template]int{}}
	for i, placed := range layout.Rooms {
		if templates[i] == nil {
			plan.rooms = append(plan.rooms, &room{index: i, extent: plan.extent()})
		} else {
			plan.put(newRoom(templates[i], placed.Placement))
		}
	}
	for _, joint := range layout.Joints {
		a, b := plan.doorway(joint.A), plan.doorway(joint.B)
		a.other, b.other = b, a
	}
	for _, exit := range layout.Exits() {
		plan.doorway(exit.Doorway).reserved = true
	}
	return plan, nil
}

// doorway returns the plan's doorway for a doorway of its layout.
func (plan *floorPlan) doorway(d *indoor.Doorway) *doorway {
	doorways := plan.rooms[d.Room.Index].doorways
	return doorways[slices.IndexFunc(doorways, func(own *doorway) bool { return own.local.Hook == d.Hook })]
}

func (plan *floorPlan) extent() geom.Box {
	if len(plan.rooms) == 0 {
		return geom.BoxOf()
	}
	return plan.rooms[len(plan.rooms)-1].extent
}

// hasSpace reports whether a solid keeps within the limit and clear of all rooms.
func (plan *floorPlan) hasSpace(solid *overlap.Solid) bool {
	if plan.keepSafe && !engine.IsSafe(solid.Box().Min) {
		return false
	}
	if plan.limit != (geom.Vec2{}) {
		extent := plan.extent()
		extent.Join(solid.Box())
		if size := extent.Size(); size[0] > plan.limit[0] || size[1] > plan.limit[1] {
			return false
		}
	}
	// What was in the way of one try is mostly in the way of the next.
	if plan.obstacle < len(plan.rooms) && plan.rooms[plan.obstacle].template != nil && plan.overlaps(&plan.rooms[plan.obstacle].solid, solid) {
		return false
	}
	for hit := range plan.solids.Hits(solid) {
		if !plan.allowWallOverlap || plan.overlaps(&plan.rooms[hit.ID].solid, solid) {
			plan.obstacle = hit.ID
			return false
		}
	}
	return true
}

// overlaps reports whether two solids cannot both be there.
func (plan *floorPlan) overlaps(a, b *overlap.Solid) bool {
	_, overlaps := a.Meets(b)
	if overlaps && plan.allowWallOverlap {
		_, overlaps = a.SharesFloor(b)
	}
	return overlaps
}

// isOccupied reports whether someone who stood at a place would be inside a room.
func (plan *floorPlan) isOccupied(feet geom.Vec3) bool {
	feet[2] += chestHeight
	return plan.solids.Holds(feet)
}

const (
	// joinGap and joinSkew keep a margin to what a layout takes for a joint.
	joinGap  = 0.7 * indoor.JoinDistance
	joinSkew = 2 * degree
	// minDoorwayGap is how far doorways that do not join must be apart, lest they
	// look as if they were meant to.
	minDoorwayGap = 1.0
	gridCellSize  = 4
)

func (p pose) joins(other pose) bool {
	return p.heading.skew(other.heading) <= joinSkew && distance(p.at, other.at) <= joinGap
}

// doorwayAt returns the open doorway that a new one would join, if any. There is a
// conflict if it would instead lie near one, or join one that it must not.
func (plan *floorPlan) doorwayAt(p pose) (joined *doorway, conflict bool) {
	for d := range plan.doorwaysNear(p.at) {
		if d.other != nil || distance(d.at, p.at) > minDoorwayGap {
			continue
		}
		if !d.reserved && p.joins(d.pose) {
			return d, false
		}
		conflict = true
	}
	return nil, conflict
}

func gridCell(at geom.Vec3) [2]int32 {
	return [2]int32{int32(math.Floor(at[0] / gridCellSize)), int32(math.Floor(at[1] / gridCellSize))}
}

func (plan *floorPlan) doorwaysNear(at geom.Vec3) iter.Seq[*doorway] {
	box := geom.BoxOf(at).Grown(minDoorwayGap)
	low, high := gridCell(box.Min), gridCell(box.Max)
	return func(yield func(*doorway) bool) {
		for x := low[0]; x <= high[0]; x++ {
			for y := low[1]; y <= high[1]; y++ {
				for _, d := range plan.doorways[[2]int32{x, y}] {
					if !yield(d) {
						return
					}
				}
			}
		}
	}
}

// add places a room and joins its doorways, unless it lacks the space, leaves
// unjoined doorways too near each other, or would make more than mostJoints.
func (plan *floorPlan) add(r *room, mostJoints int) bool {
	if !geom.InReach(r.placement.Position) || !plan.hasSpace(&r.solid) {
		return false
	}
	frame, joined, joints := r.placement.Frame(), make([]*doorway, len(r.template.doorways)), 0
	for i, local := range r.template.doorways {
		other, conflict := plan.doorwayAt(local.placed(r.placement, frame))
		if conflict || other != nil && (!local.passable || slices.Contains(joined, other)) {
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
	plan.put(r)
	for i, other := range joined {
		if other != nil {
			r.doorways[i].other, other.other, r.depth = other, r.doorways[i], other.room.depth+1
		}
	}
	plan.joints += joints
	return true
}

func (plan *floorPlan) put(r *room) {
	r.index, r.extent, r.doorways = len(plan.rooms), plan.extent(), nil
	r.extent.Join(r.solid.Box())
	frame := r.placement.Frame()
	for _, local := range r.template.doorways {
		d := &doorway{pose: local.placed(r.placement, frame), room: r, local: local, reserved: !local.passable}
		r.doorways = append(r.doorways, d)
		plan.doorways[gridCell(d.at)] = append(plan.doorways[gridCell(d.at)], d)
	}
	plan.solids.Add(r.index, r.solid)
	plan.uses[r.template]++
	plan.rooms = append(plan.rooms, r)
}

// truncate takes back all but the first n rooms.
func (plan *floorPlan) truncate(n int) {
	for _, r := range slices.Backward(plan.rooms[n:]) {
		plan.solids.Remove(r.index)
		plan.uses[r.template]--
		for _, d := range slices.Backward(r.doorways) {
			near := plan.doorways[gridCell(d.at)]
			plan.doorways[gridCell(d.at)] = near[:len(near)-1]
			if d.other != nil {
				d.other.other = nil
				plan.joints--
			}
		}
	}
	plan.rooms = plan.rooms[:n]
}

// joints counts the room's doorways that lead somewhere.
func (r *room) joints() int {
	n := 0
	for _, d := range r.doorways {
		if d.other != nil {
			n++
		}
	}
	return n
}

// breadthFirst yields a room and then the others, nearest first, each with the number
// of joints that lie between.
func (r *room) breadthFirst() iter.Seq2[*room, int] {
	return func(yield func(*room, int) bool) {
		hops := map[*room]int{r: 0}
		for todo := []*room{r}; len(todo) > 0 && yield(todo[0], hops[todo[0]]); todo = todo[1:] {
			for _, d := range todo[0].doorways {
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
func (plan *floorPlan) result(rooms []*room) *Result {
	result := &Result{Map: plan.base.Clone()}
	for _, r := range rooms {
		if r.connector != nil {
			result.Added = append(result.Added, result.Map.AddEmbedded(r.connector.textured(plan), r.placement))
			result.Connectors++
		} else {
			result.Added = append(result.Added, result.Map.Add(r.template.Component, r.placement))
		}
	}
	return result
}

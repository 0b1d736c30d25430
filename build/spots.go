package build

import (
	"math"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// A Spot is a place in a room of the map, in the world.
type Spot struct {
	Room int
	gamefile.Pose
}

// An Object is something that the map puts in a room, or the waypoint at which
// a player arrives through an exit.
type Object struct {
	Spot
	Kind     gamefile.Kind
	Template string // the blueprint's name, in lower case
	Tag      string // of a waypoint
	Note     string // shown at a waypoint on the minimap
}

const (
	// north is the way that the player faces unless the map says otherwise.
	north = 90
	// arrivalDistance puts a player who comes through an exit clear of its door,
	// with room for the camera behind.
	arrivalDistance = 2.5
)

// placeEntry puts the entry point on the floor: where the map has it, or else
// at the origin, or else in the first room.
func (p *Plan) placeEntry() diag.List {
	room, wanted, given := p.Layout.Map.Entry()
	if !given {
		wanted.Facing = north
	}
	spot, ok := p.floor.Under(wanted.Position)
	if ok && (!given || belongs(spot, room, wanted.Position)) && !p.floor.ShutIn(spot) {
		p.setEntry(spot, wanted.Facing)
		return nil
	}
	spot, ok = p.standingIn(room)
	if !ok {
		return p.reportNoFloor()
	}
	p.setEntry(spot, wanted.Facing)
	if !given {
		return nil
	}
	return diag.List{entryMoved.New(p.Layout.Rooms[room].String(), "nobody can stand at its entry point, so the player arrives %.1f m from there",
		geom.Distance(wanted.Position, spot.At)).Near(wanted.Position).In(room)}
}

func (p *Plan) setEntry(spot floor.Spot, facing float64) {
	p.start, p.hasEntry, p.Entry = spot, true, Spot{spot.Row, gamefile.Pose{Position: spot.At, Facing: facing}}
}

// standingIn returns a good place in a room, or else in the first that has one.
func (p *Plan) standingIn(room int) (floor.Spot, bool) {
	for i := range p.Layout.Rooms {
		if spot, ok := p.floor.Standing((room + i) % len(p.Layout.Rooms)); ok {
			return spot, true
		}
	}
	return floor.Spot{}, false
}

func (p *Plan) reportNoFloor() diag.List {
	for _, room := range p.Layout.Rooms {
		if room.Component == nil {
			return nil // Resolve has given the cause
		}
	}
	if len(p.Layout.Rooms) == 0 {
		return diag.List{noFloor.New(p.Layout.Map.Path, "the map has no rooms")}
	}
	return diag.List{noFloor.New(p.Layout.Map.Path, "no room of the map has a floor to stand on")}
}

func (p *Plan) placeObjects() {
	for _, room := range p.Layout.Rooms {
		for _, o := range p.Layout.Map.Rooms[room.Index].Extra.Objects {
			blueprint, known := o.Kind.Type()
			if !known || room.Component == nil {
				continue // Resolve has reported both
			}
			kind, _ := gamefile.KindOf(blueprint)
			at := o.Placed(room.Placement)
			object := Object{Spot{room.Index, gamefile.Pose{Position: at.Position, Facing: at.Facing}}, kind, res.Fold(o.Template), o.Tag, o.Note}
			// Placeables and sounds may be on a wall or in the air.
			if spot, ok := p.floor.Under(at.Position); ok && walks(kind) && belongs(spot, room.Index, at.Position) {
				object.Position = spot.At
			}
			p.Objects = append(p.Objects, object)
		}
	}
	for _, exit := range p.Layout.Exits() {
		if spot, ok := p.arrivalAt(exit.Doorway); ok {
			p.Objects = append(p.Objects, Object{Spot: spot, Kind: gamefile.Waypoint, Tag: exit.Arrival})
		}
	}
}

// footing is how far above or below the floor a thing still stands on it. People
// place creatures by eye, and the engine sets them down.
const footing = 2

// belongs reports whether the floor under a point of a room was meant, and is
// not that of another storey.
func belongs(spot floor.Spot, room int, at geom.Vec3) bool {
	return spot.Row == room || math.Abs(spot.At[2]-at[2]) <= footing
}

// walks reports whether a kind of object is of use only on the floor.
func walks(kind gamefile.Kind) bool { return kind == gamefile.Creature || kind == gamefile.Waypoint }

// arrivalAt returns a place a few steps inside a doorway, facing into the room.
func (p *Plan) arrivalAt(d *indoor.Doorway) (Spot, bool) {
	inward := geom.Wrap(d.Heading + 180)
	spot, ok := p.floor.Standing(d.Room.Index)
	// Hooks can lie some way outside the floor, so feel for its edge.
	for steps := 1.0; steps*floor.Radius < arrivalDistance; steps++ {
		inside := d.Position.Add(geom.Toward(inward).Mul(steps * floor.Radius))
		if first, found := p.floor.Under(inside); found && first.Row == d.Room.Index && math.Abs(first.At[2]-inside[2]) < 1 {
			spot, ok = p.floor.Step(first, geom.Toward(inward).Mul(arrivalDistance-steps*floor.Radius), floor.Radius), true
			break
		}
	}
	return Spot{spot.Row, gamefile.Pose{Position: spot.At, Facing: inward}}, ok
}

package arrange

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/level"
)

const (
	// north is the way that the player faces unless the map says otherwise.
	north = 90
	// arrivalDistance puts a player who comes through an exit clear of its door,
	// with room for the camera behind.
	arrivalDistance = 2.5
)

// placeEntry puts the entry point on the floor: where the map has it, or else
// at the origin, or else in the first room.
func placeEntry(l *level.Level, layout *indoor.Layout) diag.List {
	room, wanted, given := layout.Map.Entry()
	if !given {
		wanted.Facing = north
	}
	spot, ok := l.Floor.Under(wanted.Position)
	if ok && (!given || belongs(spot, room, wanted.Position)) && !l.Floor.ShutIn(spot) {
		l.Entry = spotOn(spot, wanted.Facing)
		return nil
	}
	spot, ok = standingIn(l.Floor, room, len(layout.Rooms))
	if !ok {
		return reportNoFloor(layout)
	}
	l.Entry = spotOn(spot, wanted.Facing)
	if !given || !slices.Contains(layout.Map.ChangedSettings(), "entry") { // an extended module keeps its own
		return nil
	}
	return diag.List{entryMoved.New(layout.Rooms[room].String(), "nobody can stand at its entry point, so the player arrives %.1f m from there",
		geom.Distance(wanted.Position, spot.At)).Near(wanted.Position).In(room).
		On(diag.Target{Kind: diag.EntryTarget}).WithFix(diag.Fix{Label: "Let the build choose", Action: diag.Remove})}
}

func spotOn(ground floor.Spot, facing float64) level.Spot {
	return level.Spot{Room: ground.Row, Pose: geom.Pose{Position: ground.At, Facing: facing}}
}

// standingIn returns a good place in a room, or else in the first that has one.
func standingIn(f *floor.Floor, room, rooms int) (floor.Spot, bool) {
	for i := range rooms {
		if spot, ok := f.Standing((room + i) % rooms); ok {
			return spot, true
		}
	}
	return floor.Spot{}, false
}

func reportNoFloor(layout *indoor.Layout) diag.List {
	for _, room := range layout.Rooms {
		if room.Component == nil {
			return nil // Resolve has given the cause
		}
	}
	if len(layout.Rooms) == 0 {
		return diag.List{noFloor.New(layout.Map.Path, "the map has no rooms")}
	}
	return diag.List{noFloor.New(layout.Map.Path, "no room of the map has a floor to stand on")}
}

// FloorTolerance is how far above or below the floor a thing still stands on it. People
// place creatures by eye, and the engine sets them down.
const FloorTolerance = 2

// belongs reports whether the floor under a point of a room was meant, and is
// not that of another storey.
func belongs(spot floor.Spot, room int, at geom.Vec3) bool {
	return spot.Row == room || math.Abs(spot.At[2]-at[2]) <= FloorTolerance
}

// arrivalAt returns a place a few steps inside a doorway, facing into the room.
func arrivalAt(l *level.Level, d *indoor.Doorway) (level.Spot, bool) {
	inward := geom.Wrap(d.Heading + 180)
	spot, ok := l.Floor.Standing(d.Room.Index)
	// Hooks can lie some way outside the floor, so feel for its edge.
	for steps := 1.0; steps*floor.Radius < arrivalDistance; steps++ {
		inside := d.Position.Add(geom.Toward(inward).Mul(steps * floor.Radius))
		if first, found := l.Floor.Under(inside); found && first.Row == d.Room.Index && math.Abs(first.At[2]-inside[2]) < 1 {
			spot, ok = l.Floor.Step(first, geom.Toward(inward).Mul(arrivalDistance-steps*floor.Radius), floor.Radius), true
			break
		}
	}
	return spotOn(spot, inward), ok
}

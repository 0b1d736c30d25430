package level

import (
	"fmt"
	"iter"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/doorway"
)

// JoinDistance is how far apart two doorways that face each other may be and
// still be joined. Neighbours in the game are up to 0.06 m apart.
const JoinDistance = 0.1

// A Doorway is an opening of a room, in the world. Its edges are those of the
// room's walkmesh before linking cut any.
type Doorway struct {
	doorway.Opening
	Room *Room
	// Local is the same doorway in the geometry's frame.
	Local *Hook
	// Other is the doorway that this one is joined to, or nil.
	Other *Doorway
	// Found is the door that stood in a loaded doorway, or nil.
	Found *Door
}

// String names the doorway for people.
func (d *Doorway) String() string { return fmt.Sprintf("doorway %d of %s", d.Hook, d.Room) }

// Width returns how wide the opening is, which no placement changes.
func (d *Doorway) Width() float64 { return d.Local.Width() }

// IsPrimary reports whether the doorway is the one that its door is named after:
// an unused one, or at a joint the one whose room has the lower id.
func (d *Doorway) IsPrimary() bool { return d.Other == nil || d.Room.ID < d.Other.Room.ID }

// IsAsInGame reports whether the doorway is joined just as it was in the game.
func (d *Doorway) IsAsInGame() bool { return d.Other != nil && AsInGame(d.Room, d.Other.Room) }

// A Joint is two doorways that meet. A is in the earlier room.
type Joint struct{ A, B *Doorway }

// Join makes a joint of two doorways. It does not link their walkmeshes.
func (l *Level) Join(a, b *Doorway) {
	a.Other, b.Other = b, a
	l.Joints = append(l.Joints, Joint{a, b})
}

// Doorways yields every doorway, in the order of rooms and hooks.
func (l *Level) Doorways() iter.Seq[*Doorway] {
	return func(yield func(*Doorway) bool) {
		for _, room := range l.Rooms {
			for _, d := range room.Doorways {
				if !yield(d) {
					return
				}
			}
		}
	}
}

// Holds reports whether a door at p stands in the doorway.
func (d *Doorway) Holds(p geom.Vec3) bool {
	return min(d.Span.Distance(p), geom.Distance(d.Position, p)) < DoorReach
}

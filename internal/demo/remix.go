package demo

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/demo/rooms"
)

// A Move takes a room of [Outpost] from its place there to a new one.
type Move struct {
	Row int // in the outpost's layout
	By  geom.Placement
}

// Remix returns another way to lay out the outpost's rooms, with a loop, turned
// and mirrored rooms, and one doorway left free. The entry is in the first room.
func Remix() (moves []Move, entry geom.Pose) {
	source := plans()[0].rooms
	place := func(row int, x, y, turn float64) *geom.Placement {
		moves = append(moves, Move{row, geom.Placement{Position: geom.Vec3{x, y}.Mul(rooms.Cell), Rotation: turn}})
		return &moves[len(moves)-1].By
	}
	place(courtyard, -3.5, 0, 90)
	place(lobby, -2, 0, 90)
	place(reactor, 0, 0, 90).FlipX = true
	place(cross, 0, 2, 0)
	place(store, -1, 2, 0).FlipX = true
	place(ramp, 0, 3, 90)
	place(chartRoom, 0, 4, 90).Position[2] = rooms.Rise
	place(gallery, 1.5, 2, 0)
	place(corner, 3, 2, 0).FlipX = true
	place(workshop, 3, 1, 270)
	place(tee, 3, 0, 90)
	place(hall, 2, 0, 0)
	place(tee, 3, -1, 0)
	place(quarters, 4, -1, 0)
	for i, move := range moves {
		moves[i].By = source[move.Row].at.Inverse().Then(move.By)
	}
	return moves, geom.Pose{Position: geom.Vec3{-3 * rooms.Cell}}
}

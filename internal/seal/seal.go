// Package seal closes the holes that a layout leaves at its doorways. It chooses
// the kits' padding where there is any, and generates the rest: a wall across
// each unused doorway, and a frame wherever two openings, or an opening and its
// door, differ.
//
// Pieces are cut to the measured outline of each hole (see package aperture),
// so they show only where the void would.
package seal

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
)

// An Opening is a joint or an unused doorway, with the door that stands in it.
type Opening struct {
	Doorway *level.Doorway  // of a joint, either side
	Door    *level.DoorType // nil for none
	At      geom.Placement  // of the door, which spans its X axis
	// Size, unless it is zero, is the door's true width and height, where these are
	// less than its kit says.
	Size geom.Vec2
	// IsLocked asks for a frame even outdoors, where one could walk round the door.
	IsLocked bool
}

// Clear holds for each doorway that is narrowed the part that nothing is drawn across.
type Clear map[*level.Doorway]geom.Segment

// A Piece is a model that is placed with a room and seen wherever that is. It
// stops nobody: the engine heeds only the walls of the room's own walkmesh.
type Piece struct {
	Room      int
	Model     *level.Model
	Placement geom.Placement
}

// Close returns the pieces for a level with these openings, ordered by room.
// All that is generated for one room is one piece. A room whose model cannot be
// read is an error among the findings. The error result is only ctx's.
func Close(ctx context.Context, l *level.Level, openings []Opening) ([]Piece, Clear, diag.List, error) {
	// Each side of a joint is closed as its own room sees it, in that room's textures.
	byRoom := make([][]Opening, len(l.Rooms))
	for _, o := range openings {
		for _, d := range []*level.Doorway{o.Doorway, o.Doorway.Other} {
			if d != nil {
				o.Doorway = d
				byRoom[d.Room.Row] = append(byRoom[d.Room.Row], o)
			}
		}
	}
	closures := make([]closure, len(byRoom))
	errs, err := parallel.Try(ctx, len(byRoom), func(i int) (err error) {
		if room := l.Rooms[i]; room.HasFloor() {
			closures[i], err = closureOf(ctx, l, room, byRoom[i])
		}
		return err
	})
	if err != nil {
		return nil, nil, nil, err
	}
	var pieces []Piece
	var findings diag.List
	narrowed := Clear{}
	for row, c := range closures {
		for _, piece := range c.pieces {
			piece.Room = row
			pieces = append(pieces, piece)
		}
		for _, o := range byRoom[row] {
			if part, ok := c.narrowed[o.Doorway.Hook]; ok {
				narrowed[o.Doorway] = part
			}
		}
		if errs[row] != nil {
			findings.Add(diag.From(errs[row]))
		}
	}
	return pieces, narrowed, findings.Sorted(), nil
}

func closeRoom(l *level.Level, room *level.Room, openings []Opening) (closure, error) {
	work := &pieceBuilder{room: room.Geometry, origin: room.Placement.Position, floors: l.Floor, row: room.Row}
	if !room.Original {
		if err := work.strays(room); err != nil {
			return closure{}, err
		}
	}
	c := closure{narrowed: map[int]geom.Segment{}}
	for _, o := range openings {
		near, err := sideOf(o.Doorway)
		if err != nil {
			return closure{}, err
		}
		work.keepOut = near.neighbours()
		var far *side
		var padded []Piece
		if o.Doorway.Other == nil {
			work.wall(near, o)
		} else if far, err = sideOf(o.Doorway.Other); err != nil {
			return closure{}, err
		}
		if !o.Doorway.IsAsInGame() {
			work.slits(near)
		}
		first := len(work.faces)
		if far != nil {
			padded = padding(near, far)
			work.joint(near, far)
		}
		if o.Door != nil {
			work.doorFrame(near, far, o)
		}
		if part, ok := near.clearPart(work.faces[first:], padded); ok {
			c.narrowed[o.Doorway.Hook] = part
		}
		c.pieces = append(c.pieces, padded...)
	}
	if c.probes = work.probes; len(work.faces) == 0 {
		return c, nil
	}
	piece, err := work.finish()
	if err != nil {
		return closure{}, err
	}
	c.pieces = append(c.pieces, piece)
	return c, nil
}

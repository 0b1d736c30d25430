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
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
)

// An Opening is a joint or an unused doorway, with the door that stands in it.
type Opening struct {
	Doorway *level.Doorway  // of a joint, either side
	Door    *level.DoorType // nil for none
	At      geom.Placement  // of the door, which spans its X axis
}

// A Piece is a model that is placed with a room and seen wherever that is.
type Piece struct {
	Room      int
	Model     *level.Model
	Placement geom.Placement
	// Walkmesh has walls only, which block creatures' sight; the model's own copy
	// stops the camera. It is in the model's frame, and may be nil.
	Walkmesh *bwm.Mesh
}

// Close returns the pieces for a level with these openings, ordered by room.
// All that is generated for one room is one piece. A room whose model cannot be
// read is an error among the findings. The error result is only ctx's.
func Close(ctx context.Context, l *level.Level, openings []Opening) ([]Piece, diag.List, error) {
	// Each side of a joint is closed as its own room sees it, in that room's textures.
	byRoom := make([][]Opening, len(l.Rooms))
	for _, o := range openings {
		for _, d := range []*level.Doorway{o.Doorway, o.Doorway.Other} {
			if d != nil {
				byRoom[d.Room.Row] = append(byRoom[d.Room.Row], Opening{d, o.Door, o.At})
			}
		}
	}
	pieces := make([][]Piece, len(byRoom))
	errs, err := parallel.Try(ctx, len(byRoom), func(i int) (err error) {
		if room := l.Rooms[i]; room.HasFloor() {
			pieces[i], err = closeRoom(room, byRoom[i])
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	var findings diag.List
	for _, err := range errs {
		if err != nil {
			findings.Add(diag.From(err))
		}
	}
	return slices.Concat(pieces...), findings.Sorted(), nil
}

func closeRoom(room *level.Room, openings []Opening) ([]Piece, error) {
	work := &workpiece{origin: room.Placement.Position}
	if err := work.strays(room); err != nil {
		return nil, err
	}
	var pieces []Piece
	for _, o := range openings {
		near, err := sideOf(o.Doorway)
		if err != nil {
			return nil, err
		}
		var far *side
		if o.Doorway.Other == nil {
			work.wall(near, o)
		} else if far, err = sideOf(o.Doorway.Other); err != nil {
			return nil, err
		} else {
			pieces = append(pieces, padding(near, far)...)
			work.joint(near, far)
		}
		if o.Door != nil {
			work.doorFrame(near, far, o)
		}
	}
	if len(work.meshes) == 0 {
		return pieces, nil
	}
	piece, err := work.finish(room)
	return append(pieces, piece), err
}

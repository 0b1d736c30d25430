package extract

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/kit"
)

// A doorway is a level's doorway with all its marked edges, as a hook records it.
type doorway struct {
	*level.Doorway
	room    *room
	index   int     // among the component's hooks, or noHook
	heading float64 // from end to end, with the floor on its left
	width   float64
	door    *door // that stood in it, or nil
}

func doorwaysOf(r *room, loaded *level.Room) []*doorway {
	var doorways []*doorway
	for _, d := range loaded.Doorways {
		span := r.mesh.Span(d.Run.Edges)
		doorways = append(doorways, &doorway{d, r, d.Hook, geom.Heading(geom.Unit(geom.Flat(span.B.Sub(span.A)))), r.mesh.Length(d.Run.Edges), nil})
	}
	return doorways
}

// across returns the neighbour's side of a seam, or nil if that is in no component.
func (x *extraction) across(d *doorway) *doorway {
	if d.Other == nil || x.roomAt(d.Other.Room.Row) == nil {
		return nil
	}
	return x.roomAt(d.Other.Room.Row).doorways[d.Other.Hook]
}

// hookOf returns a doorway as a kit has it, but for its door.
func (x *extraction) hookOf(d *doorway) kit.Hook {
	hook := kit.Hook{
		Rotation: geom.Wrap(geom.Round(d.heading, 4)),
		Edge:     d.Run.Edges[0],
		Extra:    kit.HookExtra{Width: geom.Round(d.width, 4), Doorless: d.Local.Doorless, DoorOffset: d.Local.DoorOffset},
	}
	hook.SetPosition(d.room.local(d.Position))
	if other := x.across(d); other != nil && d.room.row < other.room.row {
		step, skew := other.Position.Sub(d.Position), geom.Turn(d.heading+180, other.heading)
		// With a margin, since a map's numbers are rounded.
		if step.Len() > 0.9*indoor.JoinDistance || math.Abs(skew) > 0.9*indoor.JoinAngle {
			hook.Extra.Meets = geom.RoundVec(step, decimals)
		}
	}
	return hook
}

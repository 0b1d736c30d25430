package seal

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/memo"
)

// A closure is what closes one room's holes. It names no row, so it outlives a
// change elsewhere in the map.
type closure struct {
	pieces   []Piece
	narrowed map[int]geom.Segment // by hook
	probes   []probe
}

// A probe is a place where a piece had to know whether it is in another room.
type probe struct {
	at          geom.Vec3
	inOtherRoom bool
}

// closureOf is closeRoom, unless the last level had the room in the same surroundings.
func closureOf(ctx context.Context, l *level.Level, room *level.Room, openings []Opening) (c closure, err error) {
	slot := memo.SlotOf[closure](ctx, room.ID)
	if slot == nil {
		return closeRoom(l, room, openings)
	}
	inputs := []any{room.Geometry, room.Placement, room.Original}
	for _, d := range room.Doorways {
		if inputs = append(inputs, d.Hook); d.Other != nil {
			other := d.Other.Room
			inputs = append(inputs, other.Geometry, other.Placement, d.Other.Hook, other.Row < room.Row, d.IsAsInGame())
		}
	}
	for _, o := range openings {
		hook := o.Doorway.Hook
		o.Doorway = nil
		inputs = append(inputs, hook, o)
	}
	differs := func(p probe) bool {
		_, now := l.Floor.OtherRoomAt(p.at, room.Row)
		return now != p.inOtherRoom
	}
	if c, ok := slot.Get(inputs); ok && !slices.ContainsFunc(c.probes, differs) {
		return c, nil
	}
	if c, err = closeRoom(l, room, openings); err == nil {
		slot.Put(inputs, c)
	}
	return c, err
}

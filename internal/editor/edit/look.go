package edit

import (
	"context"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/look"
)

// SetLook changes the look of some rooms or, without any, that of the map.
type SetLook struct {
	Rooms  []int     `json:"rooms"`
	Change look.Edit `json:"change"`
}

func (e *SetLook) apply(ctx context.Context, l *indoor.Layout, m *indoor.Map) (_ Outcome, err error) {
	if len(e.Rooms) == 0 {
		m.Settings.Look, err = e.Change.Apply(ctx, m.Settings.Look, l.Kits, indoor.Components(l.Rooms))
		return Outcome{Name: "Change look"}, err
	}
	rooms := make([]*indoor.Placed, len(e.Rooms))
	for i, id := range e.Rooms {
		if rooms[i], err = Room(l, id); err != nil {
			return Outcome{}, err
		}
	}
	for _, room := range rooms {
		own := &m.Rooms[room.Index].Extra.Look
		if *own, err = e.Change.Apply(ctx, *own, l.Kits, indoor.Components(rooms)); err != nil {
			return Outcome{}, err
		}
	}
	return Outcome{Name: "Change look"}, nil
}

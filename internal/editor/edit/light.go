package edit

import (
	"context"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
)

// Relight says whether rooms are lit afresh. Without a value, they follow the map.
type Relight struct {
	Rooms []int `json:"rooms"`
	Value *bool `json:"value"`
}

func (e *Relight) apply(_ context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	for _, id := range e.Rooms {
		room, err := Room(l, id)
		if err != nil {
			return Outcome{}, err
		}
		m.Rooms[room.Index].Extra.Relight = e.Value
	}
	return Outcome{Name: "Change light"}, nil
}

// lampHeight clears a player's head, and lies under the lowest ceilings.
const lampHeight = 2.2

// heightAboveFloor returns how far above the floor an object goes that is dropped in plan.
// from is the room of one that is moved, and else nil.
func heightAboveFloor(o *indoor.Object, from *indoor.Placed) float64 {
	if from != nil && !o.Stands() && !o.Kind.HasOutline() {
		at := from.Placement.Point(o.Position)
		if floor, ok := floorHeight(from, at); ok {
			return at[2] - floor
		}
	}
	if o.Kind == gamefile.Lamp {
		return lampHeight
	}
	return 0
}

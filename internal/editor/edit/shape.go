package edit

import (
	"cmp"
	"context"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/roomedit"
)

// Draw adds a room with an outline in the world. It takes its floor's height and
// its style from an open doorway on that outline, or else from the nearest room.
type Draw struct {
	Outline []geom.Vec2 `json:"outline"`
}

func (e *Draw) apply(ctx context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	if len(e.Outline) < 3 {
		return Outcome{}, cannot.New("", "a room needs three corners").WithRemedy("Drag a rectangle, or click its corners.")
	}
	place, neighbour := roomedit.Site(l, e.Outline)
	var drawing indoor.Drawing
	if neighbour >= 0 {
		drawing.Like = roomedit.Like(l, neighbour)
	}
	for _, k := range l.Kits.Kits() {
		if len(k.Components) > 0 {
			drawing.Like = cmp.Or(drawing.Like, k.Components[0].String())
		}
	}
	drawing.Outline = within(place, e.Outline)
	room, err := roomedit.Draw(ctx, m, l.Kits, drawing, place)
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{Name: "Draw room", Select: &Selection{Rooms: IDs(m, room)}}, nil
}

// within takes an outline from the world into a room's frame.
func within(room geom.Placement, outline []geom.Vec2) (local []geom.Vec2) {
	frame := room.Inverse().Frame()
	for _, p := range outline {
		local = append(local, geom.RoundVec(frame.Point(p.Vec3(0)), 4).Vec2())
	}
	return local
}

// Redraw changes what it gives of a drawn room.
type Redraw struct {
	Room    int         `json:"room"`
	Outline []geom.Vec2 `json:"outline,omitzero"` // in the world
	Height  float64     `json:"height,omitzero"`
	Rise    *float64    `json:"rise,omitzero"`
	Stairs  *bool       `json:"stairs,omitzero"`
	Like    string      `json:"like,omitzero"`
}

func (e *Redraw) apply(ctx context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	room, err := Room(l, e.Room)
	if err != nil {
		return Outcome{}, err
	}
	d := *cmp.Or(roomedit.DrawingOf(m, room.Index), &indoor.Drawing{})
	d.Height, d.Like, d.Rise, d.Stairs = cmp.Or(e.Height, d.Height), cmp.Or(e.Like, d.Like), *cmp.Or(e.Rise, &d.Rise), *cmp.Or(e.Stairs, &d.Stairs)
	if e.Outline != nil {
		d.Outline = within(room.Placement, e.Outline)
	}
	return Outcome{Name: "Change drawn room"}, roomedit.Redraw(ctx, m, l.Kits, room.Index, d)
}

// Cut makes a doorway in a wall near a place in the world.
type Cut struct {
	Room int       `json:"room"`
	Near geom.Vec3 `json:"near"`
}

func (e *Cut) apply(ctx context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	room, err := Room(l, e.Room)
	if err != nil {
		return Outcome{}, err
	}
	hook, err := roomedit.Cut(ctx, m, l, room.Index, e.Near, 0)
	return Outcome{Name: "Cut doorway", Select: &Selection{Doorways: []DoorwayRef{{room.ID, hook}}}}, err
}

// Uncut closes a doorway that was cut.
type Uncut DoorwayRef

func (e *Uncut) apply(ctx context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	d, err := DoorwayRef(*e).In(l)
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{Name: "Close doorway", Select: &Selection{Rooms: []int{d.Room.ID}}}, roomedit.Close(ctx, m, l, d)
}

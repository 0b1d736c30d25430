package view3d

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/lighting"
)

// A HeldLamp is a lamp as it is while a person drags it or picks its colour.
type HeldLamp struct {
	ID int `json:"id"`
	// Room is the id of the room that it is over.
	Room     int            `json:"room"`
	Position geom.Vec3      `json:"position"`
	Color    gamefile.Color `json:"color"`
	Radius   float64        `json:"radius"`
}

// light returns a level with the light that is at hand, which is the old light
// for a room whose lamps have changed. To refine, it first bakes one room one
// step better. The page asks again until nothing is rough, and shows each step.
func (s *Server) light(ctx context.Context, l *level.Level, request sceneRequest) (_ *level.Level, rough bool, _ error) {
	options := lighting.Options{Store: lighting.StoreOf(s.source.ProjectDir()), Cache: &s.lit, OneStep: true}
	if request.Refine {
		options.Quality = lighting.Good
	}
	if held := request.Lamp; held != nil {
		l = held.in(l)
	}
	if i := slices.IndexFunc(l.Objects, func(o level.Object) bool { return o.Kind == gamefile.Lamp && o.ID == request.Selected }); i >= 0 {
		options.First = l.Rooms[l.Objects[i].Room]
	}
	lit, err := lighting.Light(ctx, l, options)
	if err != nil {
		return nil, false, err
	}
	return lit.Level, lit.Quality < lighting.Good, nil
}

func (h *HeldLamp) in(l *level.Level) *level.Level {
	i := slices.IndexFunc(l.Objects, func(o level.Object) bool { return o.Kind == gamefile.Lamp && o.ID == h.ID })
	if i < 0 || !geom.InReach(h.Position) {
		return l
	}
	l = new(*l)
	l.Objects = slices.Clone(l.Objects)
	lamp := &l.Objects[i]
	lamp.Position, lamp.Color, lamp.Radius = h.Position, &h.Color, h.Radius
	if row := slices.IndexFunc(l.Rooms, func(r *level.Room) bool { return r.HasFloor() && r.ID == h.Room }); row >= 0 {
		lamp.Room = row
	}
	return l
}

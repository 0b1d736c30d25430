package session

import (
	"context"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/roomedit"
	"github.com/kotorkit/kotorkit/internal/roomfile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A DrawingView is what can be changed of a drawn room.
type DrawingView struct {
	Outline []geom.Vec2 `json:"outline"` // in the world
	Height  float64     `json:"height"`
	Rise    float64     `json:"rise"`
	Stairs  bool        `json:"stairs"`
	Like    string      `json:"like"`
}

func drawingView(l *indoor.Layout, room *indoor.Placed) *DrawingView {
	d := roomedit.DrawingOf(l.Map, room.Index)
	if d == nil {
		return nil
	}
	view := &DrawingView{Height: d.Height, Rise: d.Rise, Stairs: d.Stairs, Like: d.Like}
	for _, p := range d.Outline {
		view.Outline = append(view.Outline, geom.RoundVec(room.Placement.Point(p.Vec3(0)), 5).Vec2())
	}
	return view
}

// A RoomRequest names a room by its id.
type RoomRequest struct {
	Room int `json:"room"`
}

// CutPlaces returns the stretches of a room's walls in which a doorway can be cut.
func (s *Session) CutPlaces(ctx context.Context, request RoomRequest) ([][2]geom.Vec3, error) {
	l := s.State().Layout
	lines := [][2]geom.Vec3{}
	// A room that has gone, or cannot be read, has none. A cut there says why.
	if room, err := edit.Room(l, request.Room); err == nil {
		places, _ := roomedit.DoorwayPlaces(ctx, l, room.Index)
		for _, place := range places {
			lines = append(lines, [2]geom.Vec3{place.A, place.B})
		}
	}
	return lines, ctx.Err()
}

// ownKit is the kit that rooms are saved into from the editor.
const ownKit = "my_rooms"

// A SaveRoomRequest gives a placed room the name that it is to have in a kit.
type SaveRoomRequest struct {
	Room int    `json:"room"`
	Name string `json:"name"`
}

// SaveRoom copies a room, as it is drawn or cut, into the person's own kit.
func (s *Session) SaveRoom(ctx context.Context, request SaveRoomRequest) (Edited, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refresh()
	placed, err := edit.Room(s.state.Layout, request.Room)
	if err != nil {
		return Edited{}, err
	}
	room, err := roomfile.FromMap(placed, request.Name)
	if err != nil {
		return Edited{}, err
	}
	kits := s.state.Layout.Kits
	if k, err := kits.Kit(ownKit); err == nil {
		if _, err := k.Component(res.Slug(request.Name)); err == nil {
			return Edited{}, kit.Exists.New(request.Name, "the kit %s has a room of this name", ownKit).WithRemedy("Choose another name.")
		}
	}
	if _, _, err := roomfile.Add(ctx, []*roomfile.Room{room}, roomfile.Options{Kits: kits, ID: ownKit, Dir: s.newKitsFolder()}); err != nil {
		return Edited{}, err
	}
	s.reloadKits()
	return Edited{Document: s.sent, Note: "The room is now in the palette, in the kit " + ownKit + "."}, nil
}

// Package roomedit has the edits that change the shape of a map's rooms: drawing
// one, cutting a doorway, and keeping drawn rooms open to their neighbours.
package roomedit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/drawn"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/style"
	"github.com/kotorkit/kotorkit/kit"
)

// DrawingOf returns what a room was drawn from, or nil.
func DrawingOf(m *indoor.Map, room int) *indoor.Drawing {
	if e := m.EmbeddedOf(room); e != nil {
		return e.Extra.Drawing
	}
	return nil
}

// Like returns the name of the kit's room whose style a placed room has, or "".
func Like(layout *indoor.Layout, room int) string {
	if d := DrawingOf(layout.Map, room); d != nil {
		return d.Like
	}
	// A connector has the style of its neighbours.
	rooms := []*indoor.Placed{layout.Rooms[room]}
	for _, d := range layout.Rooms[room].Doorways {
		if d.Other != nil {
			rooms = append(rooms, d.Other.Room)
		}
	}
	for _, r := range slices.Concat(rooms, layout.Rooms) {
		if r.Component != nil && r.Component.Kit.ID != kit.EmbeddedID {
			return r.Component.String()
		}
	}
	return ""
}

// A design is a drawing with its style.
type design struct {
	*drawn.Room
	style *style.Style
	kit   string
}

func newDesign(ctx context.Context, kits *kit.Library, d indoor.Drawing) (*design, error) {
	kitName, name, ok := strings.Cut(d.Like, "/")
	if !ok {
		return nil, badDrawing.New(d.Like, "a drawn room needs a room to look like, as KIT/COMPONENT")
	}
	k, err := kits.Kit(kitName)
	if err != nil {
		if k, _ = kits.Module(ctx, kitName); k == nil {
			return nil, err
		}
	}
	c, err := k.Component(name)
	if err != nil {
		return nil, err
	}
	roomStyle, err := styleOf(c)
	if err != nil {
		return nil, err
	}
	d.Like, d.Height = c.String(), cmp.Or(d.Height, max(drawn.MinHeight, roomStyle.Doorway[1]+style.FrameWidth, geom.Round(roomStyle.Wall.Height(), 2)))
	room, err := drawn.New(&d, roomStyle)
	if err != nil {
		return nil, badDrawing.Wrap("the room", err)
	}
	return &design{room, roomStyle, k.ID}, nil
}

func styleOf(c *kit.Component) (*style.Style, error) {
	g, err := kitparts.Geometry(c)
	if err != nil {
		return nil, err
	}
	return style.Of(g)
}

func (d *design) component() (indoor.Embedded, error) {
	e, err := d.Component(d.kit)
	if err != nil {
		return e, badDrawing.Wrap("the room", err)
	}
	return e, nil
}

func (d *design) addLamps(m *indoor.Map, room int) {
	for _, lamp := range d.Lamps() {
		m.AddObject(room, lamp.Placed(m.Rooms[room].Placement()))
	}
}

// Draw adds a room with its lamps, and returns its index. A height of zero is
// that of the style. [Fit] then opens it to its neighbours.
func Draw(ctx context.Context, m *indoor.Map, kits *kit.Library, drawing indoor.Drawing, place geom.Placement) (int, error) {
	d, err := newDesign(ctx, kits, drawing)
	if err != nil {
		return 0, err
	}
	return d.add(m, place)
}

func (d *design) add(m *indoor.Map, place geom.Placement) (int, error) {
	e, err := d.component()
	if err != nil {
		return 0, err
	}
	room := m.AddEmbedded(e, place)
	d.addLamps(m, room)
	return room, nil
}

// Rectangle returns the outline of a room that is entered at the origin, towards +Y.
func Rectangle(width, length float64) []geom.Vec2 {
	return []geom.Vec2{{-width / 2, 0}, {width / 2, 0}, {width / 2, length}, {-width / 2, length}}
}

// DrawAt is [Draw] for a room that is entered from an open doorway, at the origin
// and towards +Y. One that rises gets a second doorway at its far end.
func DrawAt(ctx context.Context, m *indoor.Map, layout *indoor.Layout, at *indoor.Doorway, drawing indoor.Drawing) (int, error) {
	if at.Other != nil {
		return 0, badDrawing.New(at.String(), "it leads to %s already", at.Other.Room).WithRemedy("Choose an open doorway.")
	}
	drawing.Like = cmp.Or(drawing.Like, Like(layout, at.Room.Index))
	d, err := newDesign(ctx, layout.Kits, drawing)
	if err != nil {
		return 0, err
	}
	size := sizeOf(at)
	if drawing.Height == 0 && d.Height < size[1]+style.FrameWidth {
		drawing.Height = geom.Round(size[1]+style.FrameWidth, 2)
		return DrawAt(ctx, m, layout, at, drawing)
	}
	if !d.Outline().Contains(geom.Vec3{0, 0.1, 0}) || d.Outline().Contains(geom.Vec3{0.1, -0.001, 0}) || d.Outline().Contains(geom.Vec3{-0.1, -0.001, 0}) {
		return 0, badDrawing.New("the room", "its outline must have a wall along X through 0,0, where the doorway is, with the room towards +Y")
	}
	d.Doorways = []indoor.DrawnDoorway{{Width: size[0], Height: size[1]}}
	if d.Rise != 0 {
		far := geom.BoxOf(d.Outline()...)
		if exit, err := d.DoorwayNear(geom.Vec3{far.Center()[0], far.Max[1]}, size); err == nil {
			d.Doorways = append(d.Doorways, exit)
		}
	}
	return d.add(m, attached(at, geom.Vec3{0, 0, d.FloorAt(geom.Vec3{})}))
}

// attached returns the placement that puts a point of a room at a doorway, with Y leading on from there.
func attached(at *indoor.Doorway, entrance geom.Vec3) geom.Placement {
	return at.Attach(&kit.Doorway{Opening: kit.Opening{Position: entrance, Heading: 270}}, false)
}

// sizeOf returns the width and the height of a doorway.
func sizeOf(d *indoor.Doorway) geom.Vec2 {
	size := geom.Vec2{geom.Round(d.Width(), 3), 3}
	g, _ := kitparts.Geometry(d.Room.Component) // the layout has read its walkmesh
	if holes, err := aperture.Of(g); err == nil {
		size[1] = geom.Round(max(2.2, holes[d.Hook].High[1]), 3)
	}
	return size
}

// Redraw changes a drawn room. Kept doorways move with their walls, others that no
// longer fit go, and lamps that nobody has moved follow the new shape.
func Redraw(ctx context.Context, m *indoor.Map, kits *kit.Library, room int, drawing indoor.Drawing) error {
	before := DrawingOf(m, room)
	if before == nil {
		return badDrawing.New(m.Rooms[room].Component, "it was not drawn, so it has no outline to change").WithRemedy("Name a doorway, as ROOM:DOORWAY, to add a room there.")
	}
	d, err := newDesign(ctx, kits, drawing)
	if err != nil {
		return err
	}
	doorways := slices.Clone(before.Doorways)
	d.Doorways = d.Fitting(doorways)
	for i, old := range doorways {
		if old.Kept && !slices.ContainsFunc(d.Doorways, func(other indoor.DrawnDoorway) bool { return other.Position == old.Position }) {
			if moved, err := d.DoorwayNear(old.Position.Vec3(0), geom.Vec2{old.Width, old.Height}); err == nil {
				doorways[i], d.Doorways = moved, append(d.Doorways, moved)
			}
		}
	}
	d.Doorways = doorways
	if err := d.replace(m, room, d.Fitting(doorways)); err != nil {
		return err
	}
	old, err := newDesign(ctx, kits, *before)
	if err != nil { // its kit has gone, and with it the means to tell its lamps
		return nil //nolint:nilerr // the room itself is redrawn
	}
	same := func(a, b indoor.Object) bool {
		return a.Kind == gamefile.Lamp && geom.Distance(a.Position, b.Position) < 0.001 && a.Radius == b.Radius && a.Color != nil && *a.Color == *b.Color
	}
	lamps, objects := old.Lamps(), &m.Rooms[room].Extra.Objects
	others := slices.DeleteFunc(slices.Clone(*objects), func(o indoor.Object) bool {
		return slices.ContainsFunc(lamps, func(lamp indoor.Object) bool { return same(o, lamp) })
	})
	if (len(others) < len(*objects) || len(lamps) == 0) && !slices.EqualFunc(lamps, d.Lamps(), same) {
		*objects = others
		d.addLamps(m, room)
	}
	return nil
}

// replace makes the design a room's component, with these doorways. The settings
// of a doorway stay with the one that lies where it did.
func (d *design) replace(m *indoor.Map, room int, doorways []indoor.DrawnDoorway) error {
	old := d.Doorways
	d.Doorways = doorways
	e, err := d.component()
	if err != nil {
		return err
	}
	m.SetEmbedded(room, e)
	renumber(&m.Rooms[room], func(hook int) int {
		return slices.IndexFunc(doorways, func(d indoor.DrawnDoorway) bool { return hook >= 0 && hook < len(old) && samePlace(d, old[hook]) })
	})
	return nil
}

func samePlace(a, b indoor.DrawnDoorway) bool { return a.Position.Sub(b.Position).Len() < 0.6 }

// renumber gives the settings of a room's doorways their new hooks, and drops those that get -1.
func renumber(room *indoor.Room, hookOf func(old int) int) {
	settings := room.Extra.Doorways
	room.Extra.Doorways = nil
	for _, setting := range settings {
		if setting.Hook = hookOf(setting.Hook); setting.Hook >= 0 {
			room.SetDoorway(setting)
		}
	}
}

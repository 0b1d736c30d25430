package edit

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/kit"
)

// A ComponentRef names a component of the library.
type ComponentRef struct {
	Kit       string `json:"kit"`
	Component string `json:"component"`
}

// RefTo returns the name of a component.
func RefTo(c *kit.Component) ComponentRef { return ComponentRef{c.Kit.ID, c.ID} }

// In returns the component that r names.
func (r ComponentRef) In(kits *kit.Library) (*kit.Component, error) {
	k, err := kits.Kit(r.Kit)
	if err != nil {
		return nil, err
	}
	return k.Component(r.Component)
}

// A Placement is a [geom.Placement] as the page spells it.
type Placement struct {
	Position geom.Vec3 `json:"position"`
	Rotation float64   `json:"rotation"`
	FlipX    bool      `json:"flipX"`
	FlipY    bool      `json:"flipY"`
}

// Add places a new room.
type Add struct {
	ComponentRef
	Placement Placement `json:"placement"`
	// Aside moves it on to the right until it is clear of other rooms.
	Aside bool `json:"aside"`
}

func (e *Add) apply(_ context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	c, err := e.In(l.Kits)
	if err != nil {
		return Outcome{}, err
	}
	mesh, err := c.Walkmesh()
	if err != nil {
		return Outcome{}, err
	}
	p := geom.Placement(e.Placement)
	if e.Aside {
		p = p.Then(aside(l, p.Frame().Box(mesh.Box())))
	}
	return Outcome{Name: "Add " + c.Name, Select: &Selection{Rooms: IDs(m, m.Add(c, p))}}, nil
}

// Place gives a room an exact placement.
type Place struct {
	Room      int       `json:"room"`
	Placement Placement `json:"placement"`
}

func (e *Place) apply(_ context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	room, err := Room(l, e.Room)
	if err != nil {
		return Outcome{}, err
	}
	m.Rooms[room.Index].Place(geom.Placement(e.Placement))
	return Outcome{Name: "Place room"}, nil
}

// Join moves the smaller of two groups of rooms so that two open doorways meet.
type Join struct {
	A DoorwayRef `json:"a"`
	B DoorwayRef `json:"b"`
}

func (e *Join) apply(_ context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	fixed, err := e.A.In(l)
	if err != nil {
		return Outcome{}, err
	}
	moved, err := e.B.In(l)
	if err != nil {
		return Outcome{}, err
	}
	group, other := l.Group(moved.Room.Index), l.Group(fixed.Room.Index)
	if slices.Contains(group, fixed.Room.Index) {
		return Outcome{}, cannot.New("", "these rooms are already joined another way, so moving one would tear that open").
			WithRemedy("Use Connect to bridge the gap.")
	}
	if len(other) < len(group) {
		fixed, moved, group = moved, fixed, other
	}
	m.Transform(joining(moved, fixed, false), group...)
	return Outcome{Name: "Join doorways"}, nil
}

// joining returns what takes a doorway, with all that moves with it, to another,
// and mirrors them on the way if asked to.
func joining(moved, fixed *indoor.Doorway, mirror bool) geom.Placement {
	now := moved.Room.Placement
	return now.Inverse().Then(fixed.Attach(moved.Local, now.Mirrored() != mirror))
}

// Remove deletes rooms.
type Remove struct {
	Rooms []int `json:"rooms"`
}

func (e *Remove) apply(_ context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	rooms, err := Indices(l, e.Rooms)
	if err != nil {
		return Outcome{}, err
	}
	for _, room := range pick(l, rooms) {
		handOverDoors(l, m, room)
	}
	m.Remove(rooms...)
	outcome := Outcome{Name: counted("Delete", rooms), Select: &Selection{}}
	if room, _, ok := l.Map.Entry(); ok && slices.Contains(rooms, room) {
		outcome.Note = "The entry point went with its room. Until it is pasted back or you set another, the build picks a place."
	}
	return outcome, nil
}

// handOverDoors leaves what is set at a room's joints with its neighbours, since
// it may be stored on either side.
func handOverDoors(l *indoor.Layout, m *indoor.Map, room *indoor.Placed) {
	for _, d := range room.Doorways {
		if d.Other != nil {
			setDoorway(m, d.Other, l.Setting(d.Other))
		}
	}
}

// aside returns the least step to the right that takes a box clear of all rooms.
func aside(l *indoor.Layout, box geom.Box) geom.Placement {
	const gap = 3
	var inTheWay []geom.Box
	for _, room := range l.Rooms {
		if other := boxOf([]*indoor.Placed{room}).Grown(gap); other.Min[1] < box.Max[1] && box.Min[1] < other.Max[1] {
			inTheWay = append(inTheWay, other)
		}
	}
	slices.SortFunc(inTheWay, func(a, b geom.Box) int { return slices.Compare(a.Min[:], b.Min[:]) })
	step := 0.0
	for _, other := range inTheWay {
		if other.Min[0] < box.Max[0]+step {
			step = max(step, other.Max[0]-box.Min[0])
		}
	}
	return geom.Placement{Position: geom.Vec3{step}}
}

func pick(l *indoor.Layout, rooms []int) []*indoor.Placed {
	picked := make([]*indoor.Placed, len(rooms))
	for i, room := range rooms {
		picked[i] = l.Rooms[room]
	}
	return picked
}

// boxOf returns the box around rooms. One whose kit is absent counts as a point.
func boxOf(rooms []*indoor.Placed) geom.Box {
	box := geom.BoxOf()
	for _, room := range rooms {
		box.Join(room.Box)
		if room.Box.IsEmpty() {
			box.Add(room.Placement.Position)
		}
	}
	return box
}

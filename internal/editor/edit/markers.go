package edit

import (
	"context"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// Entry is the kind of the marker at which the player arrives. The other kinds
// are those of [indoor.Object].
const Entry = "entry"

// EntryID stands for the entry point among the ids of objects.
const EntryID = -1

// A Marker is the entry point or an object, in the world.
type Marker struct {
	ID   int    `json:"id"`
	Room int    `json:"room"`
	Kind string `json:"kind"`
	indoor.Spot
	// Object is in the world too. The entry point has none.
	Object *indoor.Object `json:"object"`
}

// Markers returns all markers of a map.
func Markers(m *indoor.Map) []Marker {
	var markers []Marker
	for _, room := range m.Rooms {
		for _, o := range room.Extra.Objects {
			o = o.Placed(room.Placement())
			markers = append(markers, Marker{o.ID, room.Extra.ID, string(o.Kind), o.Pose, &o})
		}
	}
	if room, spot, ok := m.Entry(); ok {
		markers = append(markers, Marker{EntryID, m.Rooms[room].Extra.ID, Entry, spot, nil})
	}
	return markers
}

// A Destination is where a marker goes: a spot in the world, and the room that it is fixed to.
type Destination struct {
	Room int `json:"room"`
	indoor.Spot
	// Drop takes the height from the room's floor, for a place picked in plan.
	Drop bool `json:"drop"`
	// Below takes both the room and the height from the floor under the position,
	// for a place picked in 3D.
	Below bool `json:"below"`
}

// in returns the room's index, and the spot.
func (d Destination) in(l *indoor.Layout) (int, geom.Pose, error) {
	spot := geom.Pose{Position: d.Position, Facing: geom.Wrap(d.Facing)}
	room, err := Room(l, d.Room)
	onFloor := true
	switch {
	case d.Below:
		room, spot.Position[2], onFloor = floorBelow(l, d.Position)
		err = nil
	case d.Drop && err == nil:
		spot.Position[2], onFloor = floorHeight(room, d.Position)
	case d.Drop:
		onFloor = false
	}
	if !onFloor {
		err = cannot.New("", "there is no floor to stand on there").WithRemedy("Pick a place on the floor of a room.")
	}
	if err != nil {
		return 0, spot, err
	}
	return room.Index, spot, nil
}

// floorBelow returns the room whose floor something at p stands on, and that floor's height.
func floorBelow(l *indoor.Layout, p geom.Vec3) (*indoor.Placed, float64, bool) {
	meshes := make([]*bwm.Mesh, len(l.Rooms))
	for i, room := range l.Rooms {
		if room.Component != nil && room.Box.Column().Contains(p) {
			meshes[i] = room.Walkmesh()
		}
	}
	spot, ok := floor.New(meshes).Under(p)
	if !ok {
		return nil, 0, false
	}
	return l.Rooms[spot.Row], spot.At[2], true
}

// AddMarker adds an object, or sets the entry point.
type AddMarker struct {
	Destination
	Kind string `json:"kind"`
	// Object has the new object's other settings, if any.
	Object indoor.Object `json:"object,omitzero"`
}

func (e *AddMarker) apply(ctx context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	if e.Kind == Entry {
		return (&MoveMarker{EntryID, e.Destination}).apply(ctx, l, m)
	}
	room, spot, err := e.in(l)
	if err != nil {
		return Outcome{}, err
	}
	object := e.Object
	if object.Kind, object.Pose = indoor.ObjectKind(e.Kind), spot; !object.Kind.HasFacing() {
		object.Facing = 0
	}
	if e.Drop || e.Below {
		object.Position[2] += heightAboveFloor(&object, nil)
	}
	return addObject(m, room, object), nil
}

// MoveMarker moves and turns a marker, and changes nothing else about it.
type MoveMarker struct {
	ID int `json:"id"`
	Destination
}

func (e *MoveMarker) apply(_ context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	to, spot, err := e.in(l)
	if err != nil {
		return Outcome{}, err
	}
	if e.ID == EntryID {
		m.SetEntry(to, spot)
		return Outcome{Name: "Set entry point", Select: &Selection{Marker: EntryID}}, nil
	}
	from, index, err := findObject(m, e.ID)
	if err != nil {
		return Outcome{}, err
	}
	object := &m.Rooms[from].Extra.Objects[index]
	if e.Drop || e.Below {
		spot.Position[2] += heightAboveFloor(object, l.Rooms[from])
	}
	// Its outline and its spawn points go with it.
	moved := object.Placed(m.Rooms[from].Placement())
	moved = moved.Placed(moved.Placement().Inverse().Then(spot.Placement()))
	outcome := Outcome{Name: "Move " + string(object.Kind)}
	if from == to { // it keeps its place in the file
		*object = moved.Placed(m.Rooms[to].Placement().Inverse())
		return outcome, nil
	}
	takeObject(m, from, index)
	m.AddObject(to, moved)
	return outcome, nil
}

// SetObject replaces the object that has its id. It is given in the world.
type SetObject indoor.Object

func (e *SetObject) apply(_ context.Context, _ *indoor.Layout, m *indoor.Map) (Outcome, error) {
	room, index, err := findObject(m, e.ID)
	if err != nil {
		return Outcome{}, err
	}
	old, placement := m.Rooms[room].Extra.Objects[index], m.Rooms[room].Placement()
	object := indoor.Object(*e).Placed(placement.Inverse())
	if e.Pose == old.Placed(placement).Pose {
		object.Pose = old.Pose // or rounding would move it slightly
	}
	if reflect.DeepEqual(e.Outline, old.Placed(placement).Outline) {
		object.Outline = old.Outline
	}
	object.Template, object.Tag = strings.TrimSpace(object.Template), strings.TrimSpace(object.Tag)
	m.Rooms[room].Extra.Objects[index] = object
	return Outcome{Name: "Change " + string(e.Kind)}, nil
}

// floorHeight returns the height of the room's floor at p. Of several it takes
// the highest, which is the one that a plan shows.
func floorHeight(room *indoor.Placed, p geom.Vec3) (float64, bool) {
	if room.Component == nil {
		return 0, false
	}
	top := math.Inf(-1)
	for spot := range floor.New([]*bwm.Mesh{room.Walkmesh()}).Levels(p) {
		top = max(top, spot.At[2])
	}
	return top, !math.IsInf(top, 0)
}

// findObject returns the index of an object's room, and its own index there.
func findObject(m *indoor.Map, id int) (room, index int, err error) {
	for room := range m.Rooms {
		if index = slices.IndexFunc(m.Rooms[room].Extra.Objects, func(o indoor.Object) bool { return o.ID == id }); index >= 0 {
			return room, index, nil
		}
	}
	return 0, 0, cannot.New("", "that object is no longer in the map")
}

func takeObject(m *indoor.Map, room, index int) indoor.Object {
	extra := &m.Rooms[room].Extra
	object := extra.Objects[index]
	if extra.Objects = slices.Delete(extra.Objects, index, index+1); len(extra.Objects) == 0 {
		extra.Objects = nil
	}
	return object
}

// RemoveMarker deletes an object, or leaves the entry point to the build.
type RemoveMarker struct {
	ID int `json:"id"`
}

func (e *RemoveMarker) apply(_ context.Context, _ *indoor.Layout, m *indoor.Map) (Outcome, error) {
	if e.ID == EntryID {
		m.ClearEntry()
		return Outcome{Name: "Clear entry point", Select: &Selection{}}, nil
	}
	room, index, err := findObject(m, e.ID)
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{Name: "Delete " + string(takeObject(m, room, index).Kind), Select: &Selection{}}, nil
}

package edit

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/format/bwm"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/floor"
)

// Entry is the kind of the marker at which the player arrives. The other kinds
// are those of [indoor.Object].
const Entry = "entry"

// entryIndex is the entry point's index among the markers of its room.
const entryIndex = -1

// A MarkerRef names the entry point or an object.
type MarkerRef struct {
	Room  int `json:"room"`
	Index int `json:"index"`
}

// A Marker is the entry point or an object, in the world.
type Marker struct {
	MarkerRef
	Kind string `json:"kind"`
	indoor.Spot
	Template string `json:"template"`
	Tag      string `json:"tag"`
	Note     string `json:"note"`
}

// Markers returns all markers of a map.
func Markers(m *indoor.Map) []Marker {
	var markers []Marker
	for i, room := range m.Rooms {
		for j, o := range room.Extra.Objects {
			markers = append(markers, Marker{MarkerRef{i, j}, string(o.Kind), o.Pose.Placed(room.Placement()), o.Template, o.Tag, o.Note})
		}
	}
	if room, spot, ok := m.Entry(); ok {
		markers = append(markers, Marker{MarkerRef: MarkerRef{room, entryIndex}, Kind: Entry, Spot: spot})
	}
	return markers
}

// SetMarker adds a marker to the room that it names, or replaces one.
type SetMarker struct {
	Marker
	Replaces *MarkerRef `json:"replaces,omitzero"`
	// Drop takes the height from the room's floor, for a place picked in plan.
	Drop bool `json:"drop"`
}

func (e *SetMarker) apply(_ context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	if err := exist(l, e.Room); err != nil {
		return Outcome{}, err
	}
	spot, verb := indoor.Spot{Position: e.Position, Facing: geom.Wrap(e.Facing)}, "Add "
	if e.Drop {
		height, ok := floorHeight(l.Rooms[e.Room], e.Position)
		if !ok {
			return Outcome{}, cannot.New("", "there is no floor to stand on there").WithRemedy("Pick a place on the floor of a room.")
		}
		spot.Position[2] = height
	}
	if e.Kind == Entry {
		m.SetEntry(e.Room, spot)
		return Outcome{Name: "Set entry point", Select: &Selection{Marker: &MarkerRef{e.Room, entryIndex}}}, nil
	}
	var object indoor.Object
	if e.Replaces != nil {
		old, err := takeObject(l, m, *e.Replaces)
		if err != nil {
			return Outcome{}, err
		}
		object, verb = old, "Change "
	}
	object.Kind, object.Pose = indoor.ObjectKind(e.Kind), spot
	object.Template, object.Tag, object.Note = strings.TrimSpace(e.Template), strings.TrimSpace(e.Tag), e.Note
	m.AddObject(e.Room, object)
	objects := m.Rooms[e.Room].Extra.Objects
	index := len(objects) - 1
	if e.Replaces != nil && e.Replaces.Room == e.Room { // it keeps its place in the file
		m.Rooms[e.Room].Extra.Objects, index = slices.Insert(objects[:index:index], e.Replaces.Index, objects[index]), e.Replaces.Index
	}
	return Outcome{Name: verb + e.Kind, Select: &Selection{Marker: &MarkerRef{e.Room, index}}}, nil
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

func takeObject(l *indoor.Layout, m *indoor.Map, ref MarkerRef) (indoor.Object, error) {
	if err := exist(l, ref.Room); err != nil {
		return indoor.Object{}, err
	}
	extra := &m.Rooms[ref.Room].Extra
	if ref.Index < 0 || ref.Index >= len(extra.Objects) {
		return indoor.Object{}, cannot.New(l.Rooms[ref.Room].String(), "it has no object %d", ref.Index)
	}
	object := extra.Objects[ref.Index]
	if extra.Objects = slices.Delete(extra.Objects, ref.Index, ref.Index+1); len(extra.Objects) == 0 {
		extra.Objects = nil
	}
	return object, nil
}

// RemoveMarker deletes an object, or leaves the entry point to the build.
type RemoveMarker MarkerRef

func (e *RemoveMarker) apply(_ context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	if e.Index == entryIndex {
		m.ClearEntry()
		return Outcome{Name: "Clear entry point", Select: &Selection{}}, nil
	}
	object, err := takeObject(l, m, MarkerRef(*e))
	return Outcome{Name: "Delete " + string(object.Kind), Select: &Selection{}}, err
}

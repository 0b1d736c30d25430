// Package edit has the changes that the editor can make to a map. Each is a
// small value with a name, which the page sends as JSON.
package edit

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
)

// An Edit is one change to a map.
type Edit interface {
	// apply changes m, a clone of the layout's map.
	apply(ctx context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error)
}

// An Outcome is what an edit has made.
type Outcome struct {
	Name string // for the history: "Move 2 rooms"
	Map  *indoor.Map
	// Select is what the edit has added, if anything.
	Select *Selection
}

// A Selection is the things that a person is working on.
type Selection struct {
	Rooms    []int        `json:"rooms"`
	Doorways []DoorwayRef `json:"doorways"`
	Marker   *MarkerRef   `json:"marker"`
}

// Apply returns the layout's map after an edit. The layout does not change.
func Apply(ctx context.Context, e Edit, l *indoor.Layout) (Outcome, error) {
	m := l.Map.Clone()
	outcome, err := e.apply(ctx, l, m)
	outcome.Map = m
	return outcome, err
}

// A Request is an edit as JSON: an object with one of these keys.
type Request struct {
	Add          *Add          `json:"add,omitzero"`
	Drag         *Drag         `json:"drag,omitzero"`
	Place        *Place        `json:"place,omitzero"`
	Join         *Join         `json:"join,omitzero"`
	Remove       *Remove       `json:"remove,omitzero"`
	Duplicate    *Duplicate    `json:"duplicate,omitzero"`
	Paste        *Paste        `json:"paste,omitzero"`
	Doorway      *SetDoorway   `json:"doorway,omitzero"`
	Marker       *SetMarker    `json:"marker,omitzero"`
	RemoveMarker *RemoveMarker `json:"removeMarker,omitzero"`
	Settings     *Settings     `json:"settings,omitzero"`
}

// Edit returns the edit that is asked for.
func (r Request) Edit() (Edit, error) {
	edits := slices.Concat(given(r.Add), given(r.Drag), given(r.Place), given(r.Join), given(r.Remove), given(r.Duplicate),
		given(r.Paste), given(r.Doorway), given(r.Marker), given(r.RemoveMarker), given(r.Settings))
	if len(edits) != 1 {
		return nil, cannot.New("", "a request must hold exactly one edit")
	}
	return edits[0], nil
}

func given[E interface {
	Edit
	comparable
}](e E) []Edit {
	if e == *new(E) {
		return nil
	}
	return []Edit{e}
}

// A DoorwayRef names a doorway of a map.
type DoorwayRef struct {
	Room int `json:"room"`
	Hook int `json:"hook"`
}

// RefOf returns the name of a doorway.
func RefOf(d *indoor.Doorway) DoorwayRef { return DoorwayRef{d.Room.Index, d.Hook} }

// In returns the doorway that r names.
func (r DoorwayRef) In(l *indoor.Layout) (*indoor.Doorway, error) {
	if err := exist(l, r.Room); err != nil {
		return nil, err
	}
	if d := l.Rooms[r.Room].Doorway(r.Hook); d != nil {
		return d, nil
	}
	return nil, cannot.New(l.Rooms[r.Room].String(), "it has no doorway %d", r.Hook)
}

// Rooms returns the indices in order and each once. There must be at least one,
// and all must be the layout's.
func Rooms(l *indoor.Layout, rooms []int) ([]int, error) {
	if len(rooms) == 0 {
		return nil, cannot.New("", "no room is selected")
	}
	return slices.Compact(slices.Sorted(slices.Values(rooms))), exist(l, rooms...)
}

func exist(l *indoor.Layout, rooms ...int) error {
	for _, room := range rooms {
		if room < 0 || room >= len(l.Rooms) {
			return cannot.New("", "the map has no room %d", room)
		}
	}
	return nil
}

// counted gives "Move room" and "Move 2 rooms".
func counted(verb string, rooms []int) string {
	if len(rooms) == 1 {
		return verb + " room"
	}
	return verb + " " + diag.Plural(len(rooms), "room")
}

var cannot = diag.Kind{
	ID: "cannot-edit", Severity: diag.Error,
	Meaning: "An edit names something that the map does not have, or a place where nothing can stand.",
	Remedy:  "Select the thing again, and repeat the edit.",
}

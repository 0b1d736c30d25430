// Package edit has the changes that the editor can make to a map. Each is a
// small value with a name, which the page sends as JSON. Edits name rooms and
// objects by their ids, so one that waits its turn still means the same thing.
package edit

import (
	"context"
	"reflect"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/roomedit"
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
	// Note tells of an effect that a person may not expect.
	Note string
}

// Apply returns the layout's map after an edit. The layout does not change.
func Apply(ctx context.Context, e Edit, l *indoor.Layout) (Outcome, error) {
	m := l.Map.Clone()
	outcome, err := e.apply(ctx, l, m)
	if outcome.Map = m; err == nil {
		err = l.CheckOriginals(m)
	}
	if err == nil {
		err = roomedit.Fit(ctx, m, l.Kits)
	}
	return outcome, err
}

// A Request is an edit as JSON: an object with one of these keys. Each field is an [Edit].
type Request struct {
	Add       *Add       `json:"add,omitzero"`
	Drag      *Drag      `json:"drag,omitzero"`
	Place     *Place     `json:"place,omitzero"`
	Join      *Join      `json:"join,omitzero"`
	Remove    *Remove    `json:"remove,omitzero"`
	Duplicate *Duplicate `json:"duplicate,omitzero"`
	Paste     *Paste     `json:"paste,omitzero"`

	AddMarker    *AddMarker    `json:"addMarker,omitzero"`
	MoveMarker   *MoveMarker   `json:"moveMarker,omitzero"`
	RemoveMarker *RemoveMarker `json:"removeMarker,omitzero"`
	CopyObject   *CopyObject   `json:"copyObject,omitzero"`
	Furnish      *Furnish      `json:"furnish,omitzero"`
	Object       *SetObject    `json:"object,omitzero"`

	Draw   *Draw   `json:"draw,omitzero"`
	Redraw *Redraw `json:"redraw,omitzero"`
	Cut    *Cut    `json:"cut,omitzero"`
	Uncut  *Uncut  `json:"uncut,omitzero"`

	Doorway  *SetDoorway `json:"doorway,omitzero"`
	Relight  *Relight    `json:"relight,omitzero"`
	Look     *SetLook    `json:"look,omitzero"`
	Settings *Settings   `json:"settings,omitzero"`
	Key      *SetKey     `json:"key,omitzero"`
}

// Edit returns the edit that is asked for.
func (r Request) Edit() (Edit, error) {
	var edits []Edit
	for _, field := range reflect.ValueOf(r).Fields() {
		if !field.IsNil() {
			edits = append(edits, field.Interface().(Edit))
		}
	}
	if len(edits) != 1 {
		return nil, cannot.New("", "a request must hold exactly one edit")
	}
	return edits[0], nil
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

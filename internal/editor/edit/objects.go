package edit

import (
	"context"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
)

// Furnish has rooms bring their kit's furniture, or not.
type Furnish struct {
	Rooms []int `json:"rooms"`
	On    bool  `json:"on"`
}

func (e *Furnish) apply(_ context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	rooms, err := Indices(l, e.Rooms)
	for _, room := range rooms {
		m.Rooms[room].Extra.Furnished = e.On
	}
	if e.On {
		return Outcome{Name: counted("Furnish", rooms)}, err
	}
	return Outcome{Name: counted("Empty", rooms)}, err
}

// CopyObject adds a copy of an object a step beside it.
type CopyObject struct {
	ID int `json:"id"`
}

func (e *CopyObject) apply(_ context.Context, _ *indoor.Layout, m *indoor.Map) (Outcome, error) {
	room, index, err := findObject(m, e.ID)
	if err != nil {
		return Outcome{}, err
	}
	object := m.Rooms[room].Extra.Objects[index].Placed(m.Rooms[room].Placement().Then(geom.Placement{Position: geom.Vec3{1, 0, 0}}))
	return addObject(m, room, object), nil
}

// addObject adds a new object, given in the world. A camera gets the next number.
func addObject(m *indoor.Map, room int, object indoor.Object) Outcome {
	if object.ID = 0; object.Kind == gamefile.Camera {
		object.Number = 1
		for _, r := range m.Rooms {
			for _, other := range r.Extra.Objects {
				object.Number = max(object.Number, other.Number+1)
			}
		}
	}
	m.AddObject(room, object)
	return Outcome{Name: "Add " + string(object.Kind), Select: &Selection{Marker: m.Settings.LastObject}}
}

// withoutKey returns an object without one of its settings, as the map's file spells it.
func withoutKey(o indoor.Object, key string) (without indoor.Object) {
	text, _ := json.Marshal(o) // none of these fail for what a map holds
	_ = json.Unmarshal(deleteKey(text, key), &without)
	return without
}

// deleteKey takes a key, or a path such as "trap.detect", out of a JSON object.
func deleteKey(text jsontext.Value, path string) jsontext.Value {
	var keys map[string]jsontext.Value
	_ = json.Unmarshal(text, &keys)
	if key, rest, isPath := strings.Cut(path, "."); !isPath {
		delete(keys, key)
	} else if keys[key] != nil {
		keys[key] = deleteKey(keys[key], rest)
	}
	text, _ = json.Marshal(keys)
	return text
}

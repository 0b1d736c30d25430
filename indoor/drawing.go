package indoor

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/cut"
	"github.com/kotorkit/kotorkit/kit"
)

// A Cut is a doorway through the wall of one placed room. Its hook comes after the component's own.
type Cut = cut.Cut

var staleCut = diag.Kind{
	ID: "stale-cut", Severity: diag.Error,
	Meaning: "A doorway that the map cuts in a room no longer fits it, most often because the kit has changed.",
	Remedy:  "Remove it from the room's \"cuts\" in the map file, and cut again.",
}

// A Drawing is what a drawn room was made from, in its own frame and in metres.
type Drawing struct {
	Outline []geom.Vec2 `json:"outline"` // the corners of its walls
	Height  float64     `json:"height"`
	// Rise is how far the floor climbs along Y, between a landing at each end.
	Rise float64 `json:"rise,omitzero"`
	// Stairs asks for steps even where a ramp would not be too steep.
	Stairs bool `json:"stairs,omitzero"`
	// Like is the room whose style it has, as KIT/COMPONENT.
	Like     string         `json:"like"`
	Doorways []DrawnDoorway `json:"doorways,omitempty"` // one for each hook
	Unknown  jsontext.Value `json:",embed"`
}

// A DrawnDoorway is an opening in a wall of a [Drawing].
type DrawnDoorway struct {
	Position geom.Vec2 `json:"position"` // of its middle
	Width    float64   `json:"width"`
	Height   float64   `json:"height"`
	// Kept makes it stay although no neighbour meets it.
	Kept    bool           `json:"kept,omitzero"`
	Unknown jsontext.Value `json:",embed"`
}

// EmbeddedOf returns the component that the map holds for a room, or nil if the room is a kit's.
func (m *Map) EmbeddedOf(room int) *Embedded {
	if m.Rooms[room].Kit != kit.EmbeddedID {
		return nil
	}
	return m.embedded(m.Rooms[room].Component)
}

// SetEmbedded gives a room another component, which the map is to hold itself.
func (m *Map) SetEmbedded(room int, e Embedded) {
	m.Rooms[room].Kit, m.Rooms[room].Component = kit.EmbeddedID, m.embed(e)
	m.Remove() // the old one, if no other room uses it
}

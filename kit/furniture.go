package kit

import (
	"github.com/go-json-experiment/json/jsontext"
	"github.com/kotorkit/kotorkit/geom"
)

// MaxFurniture limits the pieces of a component.
const MaxFurniture = 500

// Furniture is a placeable or a sound that stood in a room, in the component's frame.
type Furniture struct {
	Kind  string `json:"kind"`
	Model string `json:"model,omitzero"` // a placeable's, by which the other game finds its row
	geom.Pose
	// Fields are those in which its blueprint differs from a new one.
	Fields  map[string]any `json:"fields"`
	Unknown jsontext.Value `json:",embed"`
}

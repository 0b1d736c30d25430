package level

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
)

// Light is the light of rooms that are lit afresh, besides their lamps.
type Light struct {
	// Relight bakes every room afresh, in place of its own lightmaps.
	Relight bool `json:"relight,omitzero"`
	// Ambient is the least light that any surface has.
	Ambient *gamefile.Color `json:"ambient,omitzero"`
	// Sky shines in wherever no surface is in the way. A map with a skybox has a usual one.
	Sky     *gamefile.Color `json:"sky,omitzero"`
	Sun     *Sun            `json:"sun,omitzero"`
	Unknown *jsontext.Value `json:",embed"`
}

// A Sun casts parallel light.
type Sun struct {
	Color gamefile.Color `json:"color"`
	// Heading is where it stands in degrees from +X, and Elevation how many above the horizon.
	Heading   float64         `json:"heading"`
	Elevation float64         `json:"elevation"`
	Unknown   *jsontext.Value `json:",embed"`
}

// Direction returns the unit vector towards the sun.
func (s *Sun) Direction() geom.Vec3 {
	rise := geom.Toward(s.Elevation)
	return geom.Toward(s.Heading).Mul(rise[0]).Add(geom.Vec3{0, 0, rise[1]})
}

// Drawn returns the model that the game is to show for a row, which has its
// baked light if there is any. Whatever follows from shape alone takes the row's
// own model, which all copies of a room share.
func (l *Level) Drawn(r *Room) *Model {
	if lit := l.Lit[r]; lit != nil {
		return lit
	}
	return r.Model
}

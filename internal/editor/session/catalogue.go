package session

import (
	"cmp"
	"context"
	"strconv"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/format/twoda"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// A Catalogue is what the game has for a map's settings to name. The inspector
// offers it, and takes other values too.
type Catalogue struct {
	Music     []Choice                       `json:"music"`
	Ambient   []Choice                       `json:"ambient"`
	Templates map[indoor.ObjectKind][]string `json:"templates"`
	Modules   []string                       `json:"modules"`
}

// Catalogue reads the game's catalogue. Without a game it is empty.
func (s *Session) Catalogue(context.Context, rpc.None) (Catalogue, error) {
	inst, err := s.Game()
	if inst == nil {
		return Catalogue{}, err
	}
	c := Catalogue{sounds(inst, "ambientmusic"), sounds(inst, "ambientsound"), map[indoor.ObjectKind][]string{}, inst.ModuleNames()}
	ids := inst.IDs(nil)
	for _, kind := range []indoor.ObjectKind{"waypoint", "placeable", "creature", "sound"} {
		wanted, _ := kind.Type()
		for _, id := range ids {
			if id.Type == wanted {
				c.Templates[kind] = append(c.Templates[kind], id.Name)
			}
		}
	}
	return c, nil
}

// sounds lists the rows of a table of sounds, or none if it cannot be read.
func sounds(inst *game.Installation, name string) []Choice {
	entry, ok := inst.Find(name, res.TwoDA)
	if !ok {
		return nil
	}
	data, _ := entry.Bytes() // then it does not decode
	table, err := twoda.Decode(data)
	if err != nil {
		return nil
	}
	var choices []Choice
	for row := 1; row < len(table.Rows); row++ { // row 0 is silence
		var title string
		if number, err := strconv.Atoi(table.Cell(row, "description")); err == nil {
			title, _ = inst.Text(number)
		}
		if label := cmp.Or(title, table.Cell(row, "resource")); label != "" {
			choices = append(choices, Choice{row, label})
		}
	}
	return choices
}

// An Arrival is a place in another module at which an exit can end.
type Arrival struct {
	// Tag is the waypoint's. It is empty for the module's own entry point.
	Tag string `json:"tag"`
	indoor.Spot
}

// Arrivals returns a module's entry point, and then its waypoints.
func (s *Session) Arrivals(_ context.Context, request ModuleRequest) ([]Arrival, error) {
	module, err := s.module(request)
	if err != nil {
		return nil, err
	}
	a, _, err := gamefile.Load(module) // its flaws are not this map's
	if err != nil {
		return nil, err
	}
	spot := func(pose gamefile.Pose) indoor.Spot {
		return indoor.Spot{Position: rounded(pose.Position), Facing: geom.Round(pose.Facing, 1)}
	}
	arrivals := []Arrival{{Spot: spot(a.IFO.Entry())}}
	for _, waypoint := range a.GIT.Objects(gamefile.Waypoint) {
		if waypoint.Tag() != "" {
			arrivals = append(arrivals, Arrival{waypoint.Tag(), spot(waypoint.Pose())})
		}
	}
	return arrivals, nil
}

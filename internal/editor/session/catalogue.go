package session

import (
	"cmp"
	"context"
	"strconv"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/format/twoda"
	"github.com/kotorkit/kotorkit/res"
)

// A Catalogue is what the game has for a map's settings to name. The inspector
// offers it, and takes other values too.
type Catalogue struct {
	Music   []Choice `json:"music"`
	Ambient []Choice `json:"ambient"`
	Modules []string `json:"modules"`
}

// Catalogue reads the game's catalogue. Without a game it is empty.
func (s *Session) Catalogue(context.Context, rpc.None) (Catalogue, error) {
	inst, err := s.Game()
	if inst == nil {
		return Catalogue{}, err
	}
	return Catalogue{sounds(inst, "ambientmusic"), sounds(inst, "ambientsound"), inst.ModuleNames()}, nil
}

// sounds lists the rows of a table of sounds without repeats, or none if it cannot be read.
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
	listed := map[string]bool{}
	for row := 1; row < len(table.Rows); row++ { // row 0 is silence
		var title string
		if number, err := strconv.Atoi(table.Cell(row, "description")); err == nil {
			title, _ = inst.Text(number)
		}
		file := res.Fold(table.Cell(row, "resource"))
		if label := cmp.Or(title, file); label != "" && !listed[label+file] {
			if listed[label] && title != "" {
				label += " (" + file + ")"
			}
			choices = append(choices, Choice{row, label})
			listed[label], listed[label+file] = true, true
		}
	}
	return choices
}

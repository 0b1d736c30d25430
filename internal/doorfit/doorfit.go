// Package doorfit fits the doors of kits to the game that a module is for.
package doorfit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// A Fitted is a kit's door as one game can have it.
type Fitted struct {
	Blueprint gamefile.UTD
	// Replaced says that the game cannot have the model, and shows another.
	Replaced bool

	// Closed is the box round the walkmesh of the closed door, or zero if that is not at hand.
	Closed geom.Box

	shipped *level.Model // if the module has to bring it
}

// Doors are the kinds of door of one level, fitted to a game.
type Doors struct {
	// ByType has nil for a door whose blueprint cannot be read.
	ByType map[*level.DoorType]*Fitted
	// Models are those that the module has to bring.
	Models []*level.Model
}

type fitter struct {
	target   res.Game
	game     *game.Installation // nil if no copy of the target is at hand
	table    game.ModelTable    // the game's doors
	findings diag.List
}

// Fit fits each of the kits' doors that a level has. inst may be nil.
func Fit(l *level.Level, target res.Game, inst *game.Installation) (Doors, diag.List) {
	ft, doors := &fitter{target: target}, Doors{ByType: map[*level.DoorType]*Fitted{}}
	if inst != nil && len(l.Doors) > 0 {
		if table, err := game.Doors(inst); err == nil { // or else do as without a game
			ft.game, ft.table = inst, table
		}
	}
	for _, door := range l.Doors {
		if _, seen := doors.ByType[door.Type]; seen || door.Type == nil {
			continue
		}
		f, err := ft.fit(door.Type)
		doors.ByType[door.Type] = f
		if err != nil {
			ft.findings.Add(diag.From(err))
		} else if f.shipped != nil && !slices.ContainsFunc(doors.Models, func(m *level.Model) bool { return strings.EqualFold(m.Name, f.shipped.Name) }) {
			doors.Models = append(doors.Models, f.shipped)
		}
	}
	return doors, ft.findings
}

func (ft *fitter) fit(door *level.DoorType) (*Fitted, error) {
	data, err := door.Blueprint(ft.target)
	if err != nil {
		return nil, err
	}
	blueprint, err := gamefile.DecodeUTD(data)
	if err != nil {
		return nil, damagedDoor.Wrap(door.Name, err)
	}
	f := &Fitted{Blueprint: blueprint.For(ft.target)}
	name, own := door.ModelName, door.Model
	foreign := door.Game != 0 && door.Game != ft.target
	switch {
	case name == "": // the kit's author chose the row
	case ft.game != nil:
		ft.match(f, door, name, own)
	case foreign:
		f.shipped = own
		ft.findings.Add(doorUnchecked.New(door.Source.Name+"/"+name, "this door is from the other game, and without a copy of %s its row of genericdoors.2da cannot be checked", ft.target.Title()))
	}
	if ft.game != nil && f.shipped == nil {
		model, _ := ft.table.Model(f.Blueprint.Row())
		f.Closed = closedBox(ft.game, model)
	} else if name != "" {
		f.Closed = closedBox(door.Source.Owner, name)
	}
	return f, nil
}

// match gives a door the game's row for its model. A module can bring a model,
// but not a row: the game reads the table before it opens the module.
func (ft *fitter) match(f *Fitted, door *level.DoorType, name string, own *level.Model) {
	row, listed := f.Blueprint.Row(), true
	if model, _ := ft.table.Model(row); model != name {
		row, listed = ft.table.Row(name)
	}
	if listed && row <= gamefile.MaxDoorRow {
		f.Blueprint.SetRow(row)
		if _, inGame := ft.game.Shipped().Find(name, res.MDL); !inGame {
			f.shipped = own
		}
		return
	}
	row, model := ft.standIn(door, f.Blueprint.Row())
	f.Replaced = true
	f.Blueprint.SetRow(row)
	ft.findings.Add(doorReplaced.New(door.Source.Name+"/"+name, "%s has no row of genericdoors.2da for this model, so its doors look like %s",
		ft.target.Title(), model))
}

// Walkmeshes returns the DWKs of the door models that the module brings: closed,
// and open either way.
func (d Doors) Walkmeshes() (files []res.Entry) {
	for _, model := range d.Models {
		for state := range 3 {
			if file, ok := model.Source.Owner.Find(fmt.Sprint(model.Name, state), res.DWK); ok {
				files = append(files, file)
			}
		}
	}
	return files
}

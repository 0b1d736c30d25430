package build

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A fitting is a kit's door as one game can have it.
type fitting struct {
	blueprint gamefile.UTD
	// shipped is the door's model if the module has to bring it.
	shipped *kit.Model
	// replaced says that the game cannot have the model, and shows another.
	replaced bool
}

// A joinery fits kits' doors to the target game.
type joinery struct {
	target res.Game
	game   *game.Installation // nil if no copy of the target is at hand
	table  game.ModelTable    // the game's doors

	fittings map[*kit.Door]*fitting // nil for one whose blueprint cannot be read
	shipped  []*kit.Model
	findings diag.List
}

// fitDoors fits each kind of door that the plan has. inst may be nil.
func fitDoors(p *Plan, target res.Game, inst *game.Installation) *joinery {
	j := &joinery{target: target, fittings: map[*kit.Door]*fitting{}}
	if inst != nil && len(p.Doors) > 0 {
		if table, err := game.Doors(inst); err == nil { // or else do as without a game
			j.game, j.table = inst, table
		}
	}
	for _, door := range p.Doors {
		if _, seen := j.fittings[door.Door]; seen {
			continue
		}
		f, err := j.fit(door.Door)
		j.fittings[door.Door] = f
		if err != nil {
			j.findings.Add(diag.From(err))
		} else if f.shipped != nil && !slices.ContainsFunc(j.shipped, func(m *kit.Model) bool { return strings.EqualFold(m.Name, f.shipped.Name) }) {
			j.shipped = append(j.shipped, f.shipped)
		}
	}
	return j
}

func doorName(door *kit.Door) string { return fmt.Sprintf("%s/door %d", door.Kit.ID, door.Index) }

func (j *joinery) fit(door *kit.Door) (*fitting, error) {
	data, err := door.Blueprint(j.target)
	if err != nil {
		return nil, err
	}
	blueprint, err := gamefile.DecodeUTD(data)
	if err != nil {
		return nil, damagedDoor.Wrap(doorName(door), err)
	}
	f := &fitting{blueprint: blueprint.For(j.target)}
	name := res.Fold(door.Extra.Model)
	own, _ := door.Kit.Model(kit.Models, name)
	foreign := door.Kit.Extra.Game != 0 && door.Kit.Extra.Game != j.target
	switch {
	case name == "": // the kit's author chose the row
	case j.game != nil:
		j.match(f, door, name, own)
	case foreign:
		f.shipped = own
		j.findings.Add(doorUnchecked.New(door.Kit.ID+"/"+name, "this door is from the other game, and without a copy of %s its row of genericdoors.2da cannot be checked", title(j.target)))
	}
	return f, nil
}

// match gives a door the game's row for its model. A module can bring a model,
// but not a row: the game reads the table before it opens the module.
func (j *joinery) match(f *fitting, door *kit.Door, name string, own *kit.Model) {
	row, listed := f.blueprint.Row(), true
	if model, _ := j.table.Model(row); model != name {
		row, listed = j.table.Row(name)
	}
	if listed && row <= gamefile.MaxDoorRow {
		f.blueprint.SetRow(row)
		if _, inGame := j.game.Shipped().Find(name, res.MDL); !inGame {
			f.shipped = own
		}
		return
	}
	row, model := j.standIn(door, f.blueprint.Row())
	f.replaced = true
	f.blueprint.SetRow(row)
	j.findings.Add(doorReplaced.New(door.Kit.ID+"/"+name, "%s has no row of genericdoors.2da for this model, so its doors look like %s",
		title(j.target), model))
}

func title(g res.Game) string {
	if g == res.K2 {
		return "KotOR II"
	}
	return "KotOR"
}

// walkmeshes returns the DWKs of the door models that the module brings: closed,
// and open either way.
func (j *joinery) walkmeshes() (files []res.Entry) {
	for _, model := range j.shipped {
		for state := range 3 {
			if file, ok := model.Kit.Find(fmt.Sprint(model.Name, state), res.DWK); ok {
				files = append(files, file)
			}
		}
	}
	return files
}

// blueprints returns the name of each door's UTD, and those files. Doors that
// are equal share one.
func (j *joinery) blueprints(doors []Door, names *namer) (templates []string, files []*resource) {
	type variety struct {
		door           *kit.Door
		static, locked bool
	}
	byVariety, byContent := map[variety]string{}, map[string]string{}
	for _, door := range doors {
		v := variety{door.Door, door.Static, door.Locked}
		if byVariety[v] == "" {
			blueprint := gamefile.UTD{File: j.fittings[v.door].blueprint.Clone()}
			blueprint.SetStatic(v.static)
			if v.locked {
				blueprint.SetLocked(true)
			}
			blueprint.Rename("")
			content := string(blueprint.Encode())
			if byContent[content] == "" {
				name := names.name(doorLetter, fmt.Sprint(doorName(v.door), v.static, v.locked))
				blueprint.Rename(name)
				byContent[content], files = name, append(files, neededResource(name, res.UTD, res.Memory(blueprint.Encode())))
			}
			byVariety[v] = byContent[content]
		}
		templates = append(templates, byVariety[v])
	}
	return templates, files
}

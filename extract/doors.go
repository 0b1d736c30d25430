package extract

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// The size, in metres, of a door of which nothing can be measured.
const usualWidth, usualHeight = 2, 3

// A door is a blueprint of the module with its place in the kit.
type door struct {
	gamefile.UTD
	template string
	model    model // its Model is nil if it could not be read
	inKit    *kit.Door
	placed   int // how often the GIT does
}

// addDoors makes a kit door of each of the module's blueprints, and gives each
// hook the one that stood there.
func (x *extraction) addDoors(ctx context.Context) error {
	var doors []*door
	for _, b := range x.blueprints(gamefile.Door, res.UTD) {
		doors = append(doors, &door{UTD: gamefile.UTD{File: b.File}, template: b.name})
	}
	if len(doors) > kit.MaxDoors {
		return tooMuch.New(x.module.Name, "it has %d kinds of door, and a kit holds %d", len(doors), kit.MaxDoors)
	}
	hasHooks := slices.ContainsFunc(x.rooms, func(r *room) bool { return len(r.doorways) > 0 })
	for _, old := range x.previous.Doors {
		x.kit.AddDoor(copyDoor(old))
	}
	if len(doors) == 0 && !hasHooks {
		return nil
	}
	table, wanted := x.table(game.Doors, "genericdoors.2da"), requesters{}
	if len(doors) == 0 {
		doors = append(doors, x.defaultDoor(table))
	}
	for _, d := range doors {
		d.model.name = x.modelIn(table, d.Row(), d.template+".utd", wanted)
	}
	models, err := x.addObjectModels(ctx, wanted, res.DWK, "0", "1", "2")
	if err != nil {
		return err
	}
	x.matchDoors(doors)
	x.putDoors(doors, models)
	x.placeDoors(doors)
	return nil
}

// defaultDoor returns a door for a module that has none, since every hook must name one.
func (x *extraction) defaultDoor(table rowTable) *door {
	row := slices.IndexFunc(table.ModelTable, func(name string) bool {
		_, ok := x.module.Find(name+"0", res.DWK)
		return ok
	})
	if row < 0 || row > gamefile.MaxDoorRow {
		row = gamefile.SpaceshipDoorK1
	}
	return &door{UTD: gamefile.NewUTD(x.game(), "stock", row), template: "stock"}
}

func (x *extraction) putDoors(doors []*door, models map[string]model) {
	sizes := map[string]geom.Vec2{}
	var standIns []string
	for _, d := range doors {
		name := d.model.name
		if m, ok := models[name]; ok {
			d.model = m
		}
		if _, measured := sizes[name]; !measured {
			sizes[name] = x.measure(d.model)
		}
		// A previous door keeps its size, unless that was a guess.
		if size := (geom.Vec2{d.inKit.Width, d.inKit.Height}); d.inKit.Extra.Model != name || size == (geom.Vec2{}) || size == (geom.Vec2{usualWidth, usualHeight}) {
			d.inKit.Width, d.inKit.Height, d.inKit.Extra.Model = sizes[name][0], sizes[name][1], name
		}
		for target, file := range map[res.Game]string{res.K1: d.inKit.UTDK1, res.K2: d.inKit.UTDK2} {
			clean := d.Clean(target, file)
			row, same := doorRow(d.Row(), name, x.game(), target)
			if clean.SetRow(row); !same && name != "" {
				standIns = append(standIns, name)
			}
			x.put(kit.Root, file, res.UTD, res.Memory(clean.Encode()))
		}
		if kept := x.kit.Door(d.inKit.Index); kept != nil && !x.options.TexturesOnly {
			kept.Width, kept.Height, kept.Extra = d.inKit.Width, d.inKit.Height, d.inKit.Extra
		} else if !x.options.TexturesOnly {
			x.kit.AddDoor(d.inKit)
		}
	}
	if slices.Sort(standIns); len(standIns) > 0 && !x.options.TexturesOnly {
		x.report.add(standInDoor.New(x.module.Name, "the other game has no %s", diag.Some(slices.Compact(standIns))))
	}
}

// measure returns the width and the height of a door: of what its model draws,
// or else of its walkmesh when closed. A door spans X and stands on Z = 0.
func (x *extraction) measure(m model) geom.Vec2 {
	var boxes []geom.Box
	if m.Model != nil {
		boxes = append(boxes, m.Box())
	}
	if entry, ok := x.module.Find(m.name+"0", res.DWK); ok {
		// A walkmesh that cannot be read here is only not measured.
		content, _ := entry.Bytes()
		if mesh, err := bwm.Decode(content); err == nil {
			boxes = append(boxes, geom.Placement{Position: mesh.Position}.Frame().Box(mesh.Box()))
		}
	}
	for _, box := range boxes {
		const least, most = 0.5, 100
		size := geom.Vec2{geom.Round(box.Size()[0], 2), geom.Round(box.Max[2]-math.Max(0, box.Min[2]), 2)}
		if min(size[0], size[1]) >= least && max(size[0], size[1]) <= most {
			return size
		}
	}
	return geom.Vec2{usualWidth, usualHeight}
}

// fittingDoor returns the door to offer in a doorway that had none: one that the
// area shows, as near to the doorway's width as can be.
func fittingDoor(doors []*door, width float64) *door {
	flaws := func(d *door) (n int) {
		if d.model.Model == nil {
			n += 2
		}
		if d.placed == 0 {
			n++
		}
		return n
	}
	return slices.MinFunc(doors, func(a, b *door) int {
		return cmp.Or(flaws(a)-flaws(b), cmp.Compare(math.Abs(a.inKit.Width-width), math.Abs(b.inKit.Width-width)), b.placed-a.placed)
	})
}

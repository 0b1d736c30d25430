package extract

import (
	"context"
	"fmt"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A namedBlueprint describes a door or a placeable.
type namedBlueprint struct {
	*gff.File
	name string
}

// blueprints returns, ordered by name, those that the module's archives hold and
// those that its GIT places.
func (x *extraction) blueprints(kind gamefile.Kind, t res.Type) []namedBlueprint {
	wanted, inline := requesters{}, map[string]*gff.File{}
	for _, entry := range x.ownOf(t) {
		wanted[entry.Name] = []string{entry.Origin}
	}
	for i, object := range x.area.GIT.Objects(kind) {
		name := templateOf(object, i)
		wanted[name] = append(wanted[name], x.area.Name+".git")
		if hasInlineBlueprint(object) {
			inline[name] = &gff.File{Root: object.Struct}
		}
	}
	var found []namedBlueprint
	for _, name := range wanted.names() {
		file, fileName := inline[name], name+"."+t.String()
		if file == nil {
			entry, ok := x.module.Find(name, t)
			if !ok {
				x.report.absent(fileName, wanted[name]...)
				continue
			}
			var err error
			if file, err = gamefile.Read(entry); err != nil {
				x.report.unreadable(fileName, err, wanted[name]...)
				continue
			}
		}
		found = append(found, namedBlueprint{file, name})
	}
	return found
}

// hasInlineBlueprint reports whether an entry of a GIT has all of a blueprint's fields
// itself, as in a saved game.
func hasInlineBlueprint(object gamefile.Object) bool {
	return object.Value("GenericType") != nil || object.Value("Appearance") != nil && object.Value("HP") != nil
}

// templateOf returns the name of the blueprint of a GIT's i-th door or placeable.
func templateOf(object gamefile.Object, i int) string {
	if id, ok := object.Template(); ok && !hasInlineBlueprint(object) {
		return id.Name
	}
	return fmt.Sprintf("%s %03d", object.Kind, i)
}

// A rowTable gives the models of doors or of placeables.
type rowTable struct {
	game.ModelTable
	file string
}

// table reads one of the game's tables. The engine does so before it mounts any
// module, so the module's own copy counts only where there is no game.
func (x *extraction) table(read func(res.Source) (game.ModelTable, error), file string) rowTable {
	var src res.Source = x.module
	if inst := x.module.Installation; inst != nil {
		src = res.Chain{inst, x.own}
	}
	table, err := read(src)
	if err != nil {
		x.report.add(diag.From(err))
		x.report.stopFor(err)
	}
	return rowTable{table, file}
}

// modelIn returns the model of a blueprint's row, and notes who needs it.
func (x *extraction) modelIn(table rowTable, row int, neededBy string, wanted requesters) string {
	name, ok := table.Model(row)
	switch {
	case ok:
		wanted[name] = append(wanted[name], neededBy)
	case table.ModelTable != nil:
		x.report.need(unknownRow, table.file, fmt.Sprintf("row %d names no model", row), neededBy)
	}
	return name
}

// addObjectModels stores the models of doors or placeables, and each model's
// walkmeshes, whose names have these endings.
func (x *extraction) addObjectModels(ctx context.Context, wanted requesters, t res.Type, endings ...string) (map[string]model, error) {
	models, err := x.readModels(ctx, wanted)
	if err != nil {
		return nil, err
	}
	byName := map[string]model{}
	for _, m := range models {
		byName[m.name] = m
		x.store(kit.Models, m)
	}
	for _, name := range wanted.names() {
		for _, ending := range endings {
			id := res.NewID(name+ending, t)
			switch entry, ok := x.module.Find(id.Name, t); {
			case checkName(name) != nil:
			case ok:
				x.copy(kit.Root, entry, wanted[name]...)
			case t == res.PWK:
				x.report.need(absentPWK, id.String(), "neither the module nor the game has it", wanted[name]...)
			default:
				x.report.absent(id.String(), wanted[name]...)
			}
		}
	}
	return byName, nil
}

func (x *extraction) addPlaceables(ctx context.Context) error {
	blueprints := x.blueprints(gamefile.Placeable, res.UTP)
	if len(blueprints) == 0 {
		return nil
	}
	table, wanted := x.table(game.Placeables, "placeables.2da"), requesters{}
	for _, b := range blueprints {
		x.modelIn(table, gamefile.UTP{File: b.File}.Row(), b.name+".utp", wanted)
	}
	_, err := x.addObjectModels(ctx, wanted, res.PWK, "")
	return err
}

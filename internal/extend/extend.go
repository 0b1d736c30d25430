// Package extend adds a map's new rooms and changed objects to the module that
// the map extends. It changes the module's loaded level only where the map needs
// it to, so that [level.Level.Changes] gives the patch.
package extend

import (
	"cmp"
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/checksum"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

var moduleChanged = diag.Kind{
	ID: "original-module-changed", Severity: diag.Error,
	Meaning: "The module that a map extends is no longer as it was imported, at a place that the map changes. Another mod may have been installed since.",
	Remedy:  "Bring the kit up to date with `kotorkit extract MODULE --force`, or build with the game that the map was imported from.",
}

// An Area is a module's level together with that of the map that extends it.
type Area struct {
	// Level is the module's. It gains the new rows.
	*level.Level
	// Rows has the module's row for each row of the map's level, or [level.NoRoom]
	// for one of its own that the module no longer has.
	Rows []int

	layout   *indoor.Layout
	arranged *level.Level
	game     res.Game
	firstNew int // row
	// opened has the original rooms that have lost a wall of their walkmesh.
	opened []string
}

// Rooms adds the new rows of arranged, the level of a layout, to the original
// level, with what they need in its walkmeshes, VIS and PTH. names has a ResRef
// for each row of arranged.
func Rooms(ctx context.Context, original, arranged *level.Level, layout *indoor.Layout, names []string, game res.Game) (*Area, error) {
	a := &Area{Level: original, layout: layout, arranged: arranged, game: game, firstNew: len(original.Rooms)}
	if original.Files.Layout == nil {
		return nil, moduleChanged.New(a.Files.Name+".lyt", "the module's layout was not found")
	}
	if err := a.addRows(names); err != nil {
		return nil, err
	}
	for _, room := range arranged.Rooms {
		if err := a.addWalkmesh(room); err != nil {
			return nil, err
		}
	}
	a.IndexFloor()
	a.removeScenery()
	if len(a.Rooms) == a.firstNew {
		return a, nil
	}
	if err := a.addVisibility(ctx); err != nil {
		return nil, err
	}
	return a, a.addPaths(ctx)
}

// Changes returns the resources that differ from the module's. A room keeps its
// model unless a wall must go from its collision node, where it would stop the camera.
func (a *Area) Changes() ([]res.Entry, error) {
	changes, err := a.Level.Changes()
	return slices.DeleteFunc(changes, func(file res.Entry) bool {
		return (file.Type == res.MDL || file.Type == res.MDX) && !slices.Contains(a.opened, file.Name)
	}), err
}

// CheckModel returns an error if the map's version of an original room's model would
// undo what another mod has done to it since the import.
func (a *Area) CheckModel(room *level.Room) error {
	if !room.Original || room.Kind != level.Walkable {
		return nil
	}
	component, err := a.imported(room)
	if err != nil {
		return err
	}
	ours, err := component.Model.Load()
	if err != nil {
		return err
	}
	theirs, ok := a.Source.Find(room.Name, res.MDX)
	if !ok {
		return nil
	}
	was, _ := checksum.Of(res.Memory(ours.MDX())) // memory cannot fail
	now, err := checksum.Of(theirs)
	if err == nil && now.String() != cmp.Or(component.Extra.Source.Checksum, was.String()) {
		return moduleChanged.New(room.Name+".mdl", "the map changes this model, and the kit's is not the game's").In(room.Row)
	}
	return err
}

// imported returns an original room's component without the map's changes.
func (a *Area) imported(room *level.Room) (*kit.Component, error) {
	placed := a.layout.Rooms[room.Row].Component
	return placed.Kit.Component(placed.ID)
}

func (a *Area) isNew(row int) bool { return row >= a.firstNew }

func (a *Area) addRows(names []string) error {
	for _, room := range a.arranged.Rooms {
		if room.Original {
			row := a.rowNamed(room.Name, room.Placement.Position)
			if a.Rows = append(a.Rows, row); row != level.NoRoom && room.Kind == level.Sky &&
				geom.Distance(a.Rooms[row].Placement.Position, room.Placement.Position) > samePlace {
				a.Level.Rooms[row].Placement = room.Placement
			}
			continue
		}
		if a.rowNamed(names[room.Row], geom.Vec3{}) != level.NoRoom {
			return moduleChanged.New(a.Files.Name+".lyt", "it has the room %s already, as if this map's package had been installed", names[room.Row]).
				WithRemedy("Undo that with the installer's backup. `kotorkit build --install` needs no package.")
		}
		added := &level.Room{Kind: room.Kind, Name: names[room.Row], Label: room.Label, Owner: level.NoRoom, Placement: geom.Placement{Position: room.Placement.Position}}
		a.AddRoom(added)
		a.Rows = append(a.Rows, added.Row)
	}
	return nil
}

// samePlace is the most by which rounding in a kit and a map moves a point, in metres.
const samePlace = 1e-4

// rowNamed returns the original row with a name. Of several, it is the nearest to a point.
func (a *Area) rowNamed(name string, near geom.Vec3) int {
	row := level.NoRoom
	for _, r := range a.Rooms[:a.firstNew] {
		if r.Name == name && (row == level.NoRoom || geom.Distance(r.Placement.Position, near) < geom.Distance(a.Rooms[row].Placement.Position, near)) {
			row = r.Row
		}
	}
	return row
}

// removeScenery empties the rows of scenery that stands in a new joint, and that of a sky that was replaced.
func (a *Area) removeScenery() {
	rows := []int{}
	if sky := a.layout.Map.Settings.Extends.Sky; sky != "" {
		rows = append(rows, a.rowNamed(res.Fold(sky), geom.Vec3{}))
	}
	for _, room := range a.arranged.Rooms {
		if room.Original && room.Kind == level.Walkable {
			for _, scenery := range room.Scenery {
				if scenery.Model != nil {
					rows = append(rows, a.rowNamed(scenery.Name, room.Placement.Point(scenery.Position)))
				}
			}
		}
	}
	for _, row := range rows {
		if row == level.NoRoom || slices.Contains(a.Rows, row) || a.Level.Rooms[row].Kind != level.Scenery {
			continue
		}
		room := a.Rooms[row]
		name := room.Name
		room.Kind, room.Name, a.Files.Layout.Rooms[row].Name = level.Placeholder, "", lyt.Placeholder
		if a.rowNamed(name, geom.Vec3{}) == level.NoRoom {
			a.removeFromVIS(name)
		}
	}
}

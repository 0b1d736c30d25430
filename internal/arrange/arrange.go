// Package arrange makes a level of a map: it links the rooms' floors, and places
// doors, seals, scenery, the sky and objects.
package arrange

import (
	"cmp"
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/seal"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// Rooms returns a level of just the layout's rooms and joints, without walkmeshes
// in the world. It reads nothing.
func Rooms(layout *indoor.Layout) *level.Level {
	l := &level.Level{Rooms: make([]*level.Room, 0, len(layout.Rooms))}
	for _, placed := range layout.Rooms {
		room := &level.Room{ID: placed.ID, Kind: level.Walkable, Label: placed.String(), Placement: placed.Placement}
		if placed.Component != nil {
			room.Geometry, _ = kitparts.Geometry(placed.Component) // Resolve has read the walkmesh
			if room.Original = layout.Map.IsOriginal(placed.Index); room.Original {
				room.Name = placed.Component.Extra.Source.Model
			}
		}
		l.AddRoom(room)
	}
	for _, joint := range layout.Joints {
		l.Join(doorwayIn(l, joint.A), doorwayIn(l, joint.B))
	}
	return l
}

func doorwayIn(l *level.Level, d *indoor.Doorway) *level.Doorway {
	return l.Rooms[d.Room.Index].Doorway(d.Hook)
}

// Level returns the whole level of a layout, for a game whose doors may be narrower
// than a kit says. inst may be nil. Rooms that could not be resolved stay empty,
// and the rest still holds. The error result is only ctx's.
func Level(ctx context.Context, layout *indoor.Layout, inst *game.Installation) (*level.Level, diag.List, error) {
	l, m, exits := Rooms(layout), layout.Map, layout.Exits()
	l.Settings = gamefile.Settings{Lighting: m.Lighting, Fog: m.Settings.Fog, Audio: m.Settings.Sound, Atmosphere: m.Settings.Atmosphere}
	l.Light = m.Settings.Light
	for i, room := range m.Rooms {
		l.Rooms[i].Relight = *cmp.Or(room.Extra.Relight, &l.Light.Relight)
	}
	var kits res.Chain
	for _, k := range layout.UsedKits() {
		kits = append(kits, k)
	}
	l.Source = kits
	if err := parallel.For(ctx, len(l.Rooms), func(i int) error {
		if room := l.Rooms[i]; room.Geometry != nil {
			room.Walkmesh = room.Floor.Placed(room.Placement)
			room.Walkmesh.ClearLinks()
			_, _ = hooklessOf(room.Geometry) // measures its doorways, while all cores are at work
		}
		return nil
	}); err != nil {
		return nil, nil, err
	}
	openings, findings := chooseDoors(l, layout, exits)
	openings, doors, replaced := keepOriginals(layout, openings)
	openings, more := checkOpenings(l, openings)
	findings.Add(more...)
	fitDoors(openings, inst)
	l.IndexFloor() // for scenery and seals to keep out of other rooms; linking outdates it
	findings.Add(addScenery(l, layout, openings)...)
	narrowed, more, err := addPieces(ctx, l, openings)
	if err != nil {
		return nil, nil, err
	}
	findings.Add(more...)
	if more, err = linkFloors(ctx, l, openings, narrowed); err != nil {
		return nil, nil, err
	}
	findings.Add(more...)
	l.Doors = doors
	for _, o := range openings {
		if o.hasDoor() {
			l.Doors = append(l.Doors, o.door)
		}
	}
	if err := addBacking(ctx, l, m); err != nil {
		return nil, nil, err
	}
	if more, err = coverFloors(ctx, l, m); err != nil {
		return nil, nil, err
	}
	findings.Add(more...)
	if more, err = applyLooks(ctx, l, layout, inst); err != nil {
		return nil, nil, err
	}
	findings.Add(more...)
	findings.Add(addSky(l, layout)...)
	l.IndexFloor()
	findings.Add(placeEntry(l, layout)...)
	placeObjects(l, layout, exits)
	l.Objects = slices.DeleteFunc(l.Objects, func(o level.Object) bool { return replaced[o.ID] })
	return l, findings, nil
}

func addScenery(l *level.Level, layout *indoor.Layout, openings []opening) (findings diag.List) {
	inUse := map[*level.Doorway]bool{}
	for _, o := range openings {
		inUse[o.Doorway], inUse[o.Doorway.Other] = o.Doorway.Other != nil || o.hasDoor(), true
	}
	doors := realDoors(layout)
	for _, room := range l.Rooms {
		if room.Geometry == nil {
			continue
		}
		for i, scenery := range room.Scenery {
			if isReplaced(room, i, inUse) || standsIn(scenery, room.Placement.Point(scenery.Position), doors) || standsInOtherRoom(l, room, scenery) {
				continue
			}
			if scenery.Model == nil {
				findings.Add(missingScenery.New(layout.Rooms[room.Row].Component.String(), "its scenery models/%s.mdl is not in the kit, and is left out", scenery.Name))
				continue
			}
			row := floorless(level.Scenery, room.Row, scenery.Model, geom.Placement{Position: scenery.Position}.Then(room.Placement))
			if row.Original = room.Original; row.Original {
				row.Name = scenery.Name
			}
			l.AddRoom(row)
		}
	}
	return findings
}

func floorless(kind level.Kind, owner int, model *level.Model, at geom.Placement) *level.Room {
	return &level.Room{Kind: kind, Label: model.Name, Owner: owner, Geometry: &level.Geometry{Model: model}, Placement: at}
}

func addPieces(ctx context.Context, l *level.Level, openings []opening) (seal.Clear, diag.List, error) {
	var open []seal.Opening
	for _, o := range openings {
		if !o.isShut {
			open = append(open, o.Opening)
		}
	}
	pieces, narrowed, findings, err := seal.Close(ctx, l, open)
	addPieceRows(l, pieces)
	return narrowed, findings, err
}

func addPieceRows(l *level.Level, pieces []seal.Piece) {
	for _, piece := range pieces {
		l.AddRoom(floorless(level.Piece, piece.Room, piece.Model, piece.Placement))
	}
}

func addSky(l *level.Level, layout *indoor.Layout) diag.List {
	m, kits := layout.Map, layout.Kits
	if m.Skybox == "" {
		return nil
	}
	used := layout.UsedKits()
	if sky, ok := kits.Skybox(m.Skybox, used...); ok {
		row := floorless(level.Sky, level.NoRoom, kitparts.Model(sky), geom.Placement{Position: m.Settings.SkyPosition})
		if e := m.Settings.Extends; e != nil && e.Sky == m.Skybox {
			row.Original, row.Name = true, res.Fold(e.Sky)
		}
		l.AddRoom(row)
		return nil
	}
	var known []string
	for _, k := range slices.Concat(used, kits.Kits()) {
		for _, sky := range k.Models(kit.Skyboxes) {
			known = append(known, sky.Name)
		}
	}
	slices.Sort(known)
	return diag.List{unknownSky.New(m.Path, "no kit has the sky %q", m.Skybox).Suggest(m.Skybox, slices.Compact(known)).
		On(diag.Target{Kind: diag.MapTarget, Key: "skybox"}).WithFix(diag.Fix{Label: "Use no sky", Action: diag.Remove})}
}

package extract

import (
	"fmt"
	"maps"
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// placeDoors gives each hook the door that stood in its doorway, or else one that fits.
func (x *extraction) placeDoors(doors []*door) {
	byTemplate := map[string]*door{}
	for _, d := range doors {
		byTemplate[d.template] = d
	}
	placed := map[*level.Door]*door{} // nil where the blueprint could not be read
	for i, p := range x.level.Doors {
		if !p.IsSomewhere() {
			x.report.add(strayDoor.New(p.Entry.String(), "it stands nowhere, so it is left out"))
			continue
		}
		d := byTemplate[templateOf(p.Entry, i)]
		if placed[&x.level.Doors[i]] = d; d != nil {
			d.placed++
		}
	}
	strays := maps.Clone(placed)
	for _, r := range x.rooms {
		for _, d := range r.doorways {
			chosen := placed[d.Found]
			if d.door = chosen; chosen == nil {
				chosen = fittingDoor(doors, d.width)
			}
			r.component.Hooks[d.Hook].Door = chosen.inKit.Index
			delete(strays, d.Found)
		}
	}
	x.keepStrayDoors(strays)
}

// keepStrayDoors deals with the doors that stand at no doorway. Most lead to
// another module or are only for show, and close a hole in a room's wall.
func (x *extraction) keepStrayDoors(strays map[*level.Door]*door) {
	var kept, dropped int
	for i, p := range x.level.Doors {
		d, isStray := strays[&x.level.Doors[i]]
		if !isStray {
			continue
		}
		if r := x.roomEndingAt(p.Pose); r != nil && d != nil && d.model.Model != nil {
			r.addScenery(x.turnedModel(d.model, p.Placement().Rotation), p.Position)
			kept++
		} else {
			dropped++
		}
	}
	if kept+dropped > 0 && len(x.kit.Components) > 0 {
		x.report.add(strayDoor.New(x.module.Name, "of the doors that stand at no doorway, %d became scenery and %d were left out", kept, dropped))
	}
}

// roomEndingAt returns the room whose floor ends at a door. It returns nil if one
// can walk through the door, or not up to it.
func (x *extraction) roomEndingAt(door geom.Pose) *room {
	for _, metres := range []float64{1, 2} {
		step := geom.Toward(door.Facing).Mul(metres)
		before, isBefore := x.floorAt(door.Position.Sub(step))
		behind, isBehind := x.floorAt(door.Position.Add(step))
		switch {
		case isBefore && isBehind && x.floor.Sees(before, behind):
			return nil
		case isBefore:
			return x.roomAt(before.Row)
		case isBehind:
			return x.roomAt(behind.Row)
		}
	}
	return nil
}

// turnedModel stores a copy of a door's model, turned, since scenery cannot be,
// and returns its name.
func (x *extraction) turnedModel(m model, rotation float64) string {
	degrees := geom.Wrap(math.Round(rotation))
	name := fmt.Sprintf("%s_%03.0f", m.name, degrees)
	x.put(kit.Models, name, res.MDL, edited(m.Model, mdl.Changes{Placement: geom.Placement{Rotation: degrees}, HidePortal: true}))
	x.put(kit.Models, name, res.MDX, m.vertices)
	return name
}

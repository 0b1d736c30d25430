package extract

import (
	"fmt"
	"math"

	"github.com/kotorkit/kotorkit/format/mdl"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// doorReach is how far from a seam its door may stand. The games' stand up to
// 0.4 m off, in the room that has the frame.
const doorReach = 0.75

// A placedDoor is an entry of the GIT.
type placedDoor struct {
	gamefile.Pose
	object    gamefile.Object
	door      *door // nil if its blueprint could not be read
	inDoorway bool
}

// placeDoors matches the GIT's doors with the doorways.
func (x *extraction) placeDoors(doors []*door) {
	byTemplate := map[string]*door{}
	for _, d := range doors {
		byTemplate[d.template] = d
	}
	var placed []*placedDoor
	var points []geom.Box
	for i, object := range x.area.GIT.Objects(gamefile.Door) {
		p := &placedDoor{Pose: object.Pose(), object: object, door: byTemplate[templateOf(object, i)]}
		if !geom.InReach(p.Position) || !geom.InReach(geom.Vec3{p.Facing}) {
			x.report.add(strayDoor.New(object.String(), "it stands nowhere, so it is left out"))
			continue
		}
		if p.door != nil {
			p.door.placed++
		}
		placed, points = append(placed, p), append(points, geom.BoxOf(p.Position))
	}
	tree := geom.NewTree(points)
	for _, r := range x.rooms {
		for _, d := range r.doorways {
			// In a wide opening a door need not be quite in the middle.
			least := max(doorReach, d.width/4)
			for i := range tree.Touching(geom.BoxOf(d.middle).Grown(least)) {
				if distance := geom.Distance(placed[i].Position, d.middle); distance < least && d.distance(placed[i].Position) < doorReach {
					d.door, least = placed[i], distance
				}
			}
			d.hang(doors)
		}
	}
	x.keepStrayDoors(placed)
}

// hang records in the doorway's hook which door stood there, and where.
func (d *doorway) hang(doors []*door) {
	hook := &d.room.component.Hooks[d.index]
	if hook.Extra.Doorless = d.door == nil; d.door != nil {
		d.door.inDoorway = true
		hook.Extra.DoorOffset = geom.Round(d.door.Position.Sub(d.middle).Dot(d.outward()), 3)
	}
	if d.door != nil && d.door.door != nil {
		hook.Door = d.door.door.inKit.Index
	} else {
		hook.Door = fittingDoor(doors, d.width).inKit.Index
	}
}

// keepStrayDoors deals with the doors that stand at no doorway. Most lead to
// another module or are only for show, and close a hole in a room's wall.
func (x *extraction) keepStrayDoors(placed []*placedDoor) {
	var kept, dropped int
	for _, p := range placed {
		if p.inDoorway {
			continue
		}
		if r := x.walledRoom(p.Pose); r != nil && p.door != nil && p.door.model.Model != nil {
			r.addScenery(x.turnedModel(p.door.model, p.Placement().Rotation), p.Position)
			kept++
		} else {
			dropped++
		}
	}
	if kept+dropped > 0 && len(x.kit.Components) > 0 {
		x.report.add(strayDoor.New(x.module.Name, "of the doors that stand at no doorway, %d became scenery and %d were left out", kept, dropped))
	}
}

// walledRoom returns the room whose floor ends at a door. It returns nil if one
// can walk through the door, or not up to it.
func (x *extraction) walledRoom(door gamefile.Pose) *room {
	for _, metres := range []float64{1, 2} {
		step := geom.Toward(door.Facing).Mul(metres)
		before, isBefore := x.standing(door.Position.Sub(step))
		behind, isBehind := x.standing(door.Position.Add(step))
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

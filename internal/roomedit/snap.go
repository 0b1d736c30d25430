package roomedit

import (
	"context"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/mesh"
)

// Site returns the placement for a room with an outline in the world, and the room
// that it should take after, or -1. An open doorway on the outline is its origin,
// so that Y leads in from there. Otherwise it lies level with the nearest room.
func Site(layout *indoor.Layout, corners []geom.Vec2) (place geom.Placement, neighbour int) {
	var outline mesh.Outline
	for _, p := range corners {
		outline = append(outline, p.Vec3(0))
	}
	for _, d := range layout.Open() {
		at, way := geom.Flat(d.Position), geom.Toward(d.Heading).Mul(indoor.JoinDistance)
		if outline.Contains(at.Add(way)) && !outline.Contains(at.Sub(way)) {
			return attached(d, geom.Vec3{}), d.Room.Index
		}
	}
	place.Position, neighbour = geom.RoundVec(geom.BoxOf(outline...).Center(), 0), -1
	least := math.Inf(1)
	for _, room := range layout.Rooms {
		if distance := geom.Flat(room.Box.Center().Sub(place.Position)).Len(); room.Component != nil && distance < least {
			neighbour, least, place.Position[2] = room.Index, distance, room.Box.Min[2]
			if len(room.Doorways) > 0 {
				place.Position[2] = room.Doorways[0].Position[2]
			}
		}
	}
	return place, neighbour
}

// Snap returns the shortest step, within reach in plan, that brings a doorway onto
// a drawn room's wall, after some rooms are moved by a placement. Either may be
// among those that move.
func Snap(ctx context.Context, layout *indoor.Layout, moving []*indoor.Placed, by geom.Placement, reach float64) (step geom.Vec3, found bool) {
	held := map[*indoor.Placed]bool{}
	var doorways []*indoor.Doorway
	for _, room := range moving { // a new room is not in the layout
		held[room], doorways = true, append(doorways, room.Doorways...)
	}
	for d := range layout.Doorways() {
		if !held[d.Room] {
			doorways = append(doorways, d)
		}
	}
	doorways = slices.DeleteFunc(doorways, func(d *indoor.Doorway) bool { return d.Other != nil && held[d.Other.Room] == held[d.Room] })
	for _, r := range designsOf(ctx, layout) {
		wallMoves, place := held[r.Placed], r.Placement
		if wallMoves {
			place = place.Then(by)
		}
		for _, d := range doorways {
			if held[d.Room] == wallMoves {
				continue
			}
			pose := geom.Pose{Position: d.Position, Facing: d.Heading}
			if !wallMoves {
				pose = pose.Placed(by)
			}
			pose = pose.Placed(place.Inverse())
			if foot, ok := r.footOf(pose, reach); ok && len(r.Fitting([]indoor.DrawnDoorway{{Position: foot.Vec2(), Width: d.Width(), Height: r.Height}})) > 0 {
				step, found = place.Frame().Direction(foot.Sub(pose.Position)), true
				if reach = geom.Flat(step).Len(); wallMoves {
					step = step.Mul(-1)
				}
			}
		}
	}
	return step, found
}

// footOf returns the point on the floor of a wall that a doorway leads in through, from within reach in plan.
func (d *design) footOf(doorway geom.Pose, reach float64) (geom.Vec3, bool) {
	for i := range d.Outline() {
		wall, at := d.Outline().Edge(i), geom.Flat(doorway.Position)
		if foot := wall.Nearest(at); geom.Distance(foot, at) <= reach && mesh.Left(wall).Dot(geom.Toward(doorway.Facing)) > 0.99 {
			foot[2] = d.FloorAt(foot)
			return foot, true
		}
	}
	return geom.Vec3{}, false
}

package wayback

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/level"
)

// wallReach is how far from a wall, in metres, a click still means that wall.
const wallReach = 3

// Pick returns the way back for a click on the plan of l. A door is the one that
// stands there, or a new one against the nearest wall. A trigger lies where the
// click was. Both face away from the wall.
func Pick(l *level.Level, click geom.Vec2, trigger bool, home string) (indoor.WayBack, Site, error) {
	point := click.Vec3(0)
	pose, found := atWall(l, point)
	spot, onFloor := l.Floor.Under(click.Vec3(geom.Reach))
	switch door := nearestDoor(l, home, func(door geom.Vec3) float64 { return geom.Flat(door.Sub(point)).Len() }); {
	case door >= 0 && !trigger:
		pose, found = l.Doors[door].Pose, true
		toClick := geom.Heading(point.Sub(pose.Position))
		if sides := sidesWithFloor(l, pose); len(sides) == 1 {
			pose.Facing = sides[0]
		} else if math.Abs(geom.Turn(pose.Facing, toClick)) > 90 {
			pose.Facing += 180
		}
	case onFloor && (trigger || !found):
		pose, found = geom.Pose{Position: spot.At, Facing: pose.Facing}, true
	}
	if !found {
		return indoor.WayBack{}, Site{}, ErrNoFloor
	}
	back := indoor.WayBack{Spot: geom.Pose{Position: geom.RoundVec(pose.Position, 3), Facing: geom.Wrap(geom.Round(pose.Facing, 1))}, Trigger: trigger}
	site, err := Find(l, back, home)
	return back, site, err
}

// atWall returns the nearest place in plan on an edge that stops a walker, facing the floor.
func atWall(l *level.Level, point geom.Vec3) (pose geom.Pose, found bool) {
	least := float64(wallReach)
	for row := range l.Floor.Rows() {
		for edge, linked := range l.Floor.Perimeter(row) {
			flat := edge.Flat()
			if distance := flat.Distance(point); !linked && distance < least && flat.A != flat.B {
				// The floor lies to the left of its edges.
				pose = geom.Pose{Position: edge.At(flat.Project(flat.Nearest(point))), Facing: geom.Heading(flat.Direction()) + 90}
				least, found = distance, true
			}
		}
	}
	return pose, found
}

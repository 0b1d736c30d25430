package generate

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/engine"
)

// southWestCorners returns that corner of each room's box, moved by offset. If it
// is safe for the engine's path search, all of the room is.
func southWestCorners(rooms []*room, offset geom.Vec3) (corners []geom.Vec3) {
	for _, r := range rooms {
		if r.template != nil {
			corners = append(corners, r.solid.Box().Min.Add(offset))
		}
	}
	return corners
}

// isOnSafeGround reports whether the plan has rooms, and builds without a shift.
func (plan *floorPlan) isOnSafeGround() bool {
	return len(plan.rooms) > 0 && engine.AreSafe(southWestCorners(plan.rooms, geom.Vec3{}), geom.Vec2{})
}

package seal

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// strays closes a room's holes that have no hook, unless the game's own view
// through one is still there.
func (w *pieceBuilder) strays(room *level.Room) error {
	strays, err := aperture.Strays(room.Geometry)
	for _, stray := range strays {
		beyond := stray.Frame.Point(geom.Vec3{stray.Center[0], 1.5, stray.Center[1]})
		if hasScenery(room.Geometry, beyond) || hasOldNeighbour(room, beyond) {
			continue
		}
		depth := stray.Rim - overlap
		placed := &hole{stray.Placed(room.Placement)}
		if hasScenery(room.Geometry, stray.Frame.Point(geom.Vec3{stray.Center[0], 0, stray.Center[1]})) &&
			!w.isOverOtherRoom(placed.Frame, geom.Vec3{placed.Center[0], behindStrayDoor}) {
			depth = behindStrayDoor
		}
		w.plug(placed, depth, depth != behindStrayDoor)
	}
	return err
}

// behindStrayDoor is behind a door that came along as scenery, which can stand
// 0.4 m beyond the seam.
const behindStrayDoor = 0.45

// hasScenery reports whether a geometry's scenery comes near a point of its frame.
func hasScenery(g *level.Geometry, p geom.Vec3) bool {
	return slices.ContainsFunc(g.Scenery, func(s level.Attachment) bool { return s.Model != nil && draws(s.Model, p.Sub(s.Position)) })
}

// hasOldNeighbour reports whether a room that was this one's neighbour in the
// game reaches a point of this one's frame.
func hasOldNeighbour(room *level.Room, p geom.Vec3) bool {
	return slices.ContainsFunc(room.Doorways, func(d *level.Doorway) bool {
		return d.IsAsInGame() && draws(d.Other.Room.Model, d.Other.Room.Placement.Inverse().Point(room.Placement.Point(p)))
	})
}

func draws(model *level.Model, p geom.Vec3) bool {
	shape, err := scene.ShapeOf(model)
	return err == nil && shape.Box.Grown(0.5).Contains(p)
}

package seal

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
)

// strays closes a room's holes that have no hook, unless the game's own view
// through one is still there.
func (w *workpiece) strays(room *indoor.Placed) error {
	strays, err := aperture.Strays(room.Component)
	for _, stray := range strays {
		beyond := stray.Frame.Point(geom.Vec3{stray.Center[0], 1.5, stray.Center[1]})
		if hasScenery(room.Component, beyond) || hasOldNeighbour(room, beyond) {
			continue
		}
		depth := stray.Rim - tuck
		if hasScenery(room.Component, stray.Frame.Point(geom.Vec3{stray.Center[0], 0, stray.Center[1]})) {
			depth = behindStrayDoor
		}
		w.plug(&hole{stray.Placed(room.Placement)}, depth)
	}
	return err
}

// behindStrayDoor is behind a door that came along as scenery, which can stand
// 0.4 m beyond the seam.
const behindStrayDoor = 0.45

// hasScenery reports whether a component's scenery comes near a point of its frame.
func hasScenery(c *kit.Component, p geom.Vec3) bool {
	for _, scenery := range c.Extra.Scenery {
		if model, ok := c.Kit.Model(kit.Models, scenery.Model); ok && draws(model, p.Sub(scenery.Position)) {
			return true
		}
	}
	return false
}

// hasOldNeighbour reports whether a room that was this one's neighbour in the
// game reaches a point of this one's frame.
func hasOldNeighbour(room *indoor.Placed, p geom.Vec3) bool {
	return slices.ContainsFunc(room.Doorways, func(d *indoor.Doorway) bool {
		return isOriginal(d) && draws(d.Other.Room.Component.Model, d.Other.Room.Placement.Inverse().Point(room.Placement.Point(p)))
	})
}

// isOriginal reports whether a doorway is joined just as it was in the game.
func isOriginal(d *indoor.Doorway) bool {
	if d.Other == nil || d.Room.Component.Extra.Source.Model == "" || d.Room.Component.Kit != d.Other.Room.Component.Kit {
		return false
	}
	inGame := func(d *indoor.Doorway) geom.Vec3 { return d.Local.Position.Add(d.Room.Component.Extra.Source.Position) }
	return d.Room.Component != d.Other.Room.Component && d.Room.Placement.Mirrored() == d.Other.Room.Placement.Mirrored() &&
		geom.Distance(inGame(d), inGame(d.Other)) <= indoor.JoinDistance
}

func draws(model *kit.Model, p geom.Vec3) bool {
	shape, err := scene.ShapeOf(model)
	return err == nil && shape.Box.Grown(0.5).Contains(p)
}

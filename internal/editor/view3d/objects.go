package view3d

import (
	"context"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/obstacle"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// addObjects adds to the scene the creatures and items whose models are at hand,
// and takes what placeables cover out of the walker's floor.
func (w *world) addObjects(ctx context.Context, inst *game.Installation) (err error) {
	finder := blueprint.FinderFor(w.level, inst)
	shapes, instances := scene.NewObjectShapes(finder), w.scene.Instances
	for _, o := range w.level.Objects {
		if o.Kind != gamefile.Creature && o.Kind != gamefile.Item {
			continue
		}
		if shape, err := shapes.Of(o.Object); err == nil { // or else its pin stands for it
			instances = append(instances, scene.Instance{Name: o.Template, Kind: scene.Object, Room: o.Room, Object: o.ID, Shape: shape, Placement: o.Placement()})
		}
	}
	if len(instances) > len(w.scene.Instances) {
		w.scene = scene.New(instances)
	}
	w.obstacles = obstacle.Find(w.level, finder)
	w.floor, err = obstacle.Floor(ctx, w.level, w.obstacles)
	return err
}

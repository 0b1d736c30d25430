package scene

import (
	"cmp"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/doorfit"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/res"
)

// doorShapes finds the shapes of a level's doors. It is safe for concurrent use.
type doorShapes struct {
	*ObjectShapes
	fitted doorfit.Doors
}

func newDoorShapes(l *level.Level, inst *game.Installation, objects *ObjectShapes) doorShapes {
	target := res.K1
	if inst != nil {
		target = cmp.Or(inst.Game, res.K1)
	}
	fitted, _ := doorfit.Fit(l, target, inst) // a build reports what does not fit
	return doorShapes{objects, fitted}
}

// of returns a door's shape. Its errors are findings of the kind [LeftOut].
func (s doorShapes) of(door level.Door) (*Shape, error) {
	if door.Type == nil {
		return s.Of(object.Object{Kind: gamefile.Door, Template: door.Template})
	}
	fitted := s.fitted.ByType[door.Type]
	switch {
	case door.Type.Model != nil && (fitted == nil || !fitted.Replaced):
		return ShapeOf(door.Type.Model)
	case fitted == nil:
		return nil, LeftOut.New(door.Type.Name, "its blueprint cannot be read")
	}
	source, _ := s.finder.Source("")
	appearance := s.finder.Appearance(fitted.Blueprint.File, source)
	if appearance.Model == "" {
		return nil, LeftOut.New("genericdoors.2da", "the table is not at hand, or its row %d names no model", fitted.Blueprint.Row())
	}
	return s.shape(appearance, source)
}

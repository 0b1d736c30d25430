package scene

import (
	"cmp"
	"context"
	"fmt"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
)

// Of returns what a level shows: an instance for each row, then one for each
// door, and then the placeables and the doors that stand in no doorway. Doors and
// placeables get their models from their kit or module, or from inst, which may be
// nil. What has no model gets an empty shape and a warning. The error is only ctx's.
func Of(ctx context.Context, l *level.Level, inst *game.Installation) (*Scene, diag.List, error) {
	var instances []Instance
	var shapes []func() (*Shape, error)
	var findings diag.List
	for _, room := range l.Rooms {
		instances = append(instances, Instance{Name: nameOf(room), Kind: room.Kind, Room: room.Owner, Placement: room.Placement, Walkmesh: room.Walkmesh})
		shapes = append(shapes, func() (*Shape, error) {
			if room.Geometry == nil {
				return nil, nil
			}
			return ShapeOf(l.Drawn(room))
		})
		if room.WalkmeshErr != nil {
			findings.Add(leftOut(room.Name+".wok", room.WalkmeshErr))
		}
	}
	objects := NewObjectShapes(blueprint.FinderFor(l, inst))
	doors := newDoorShapes(l, inst, objects)
	for _, door := range l.Doors {
		in := Instance{Name: cmp.Or(door.Template, door.Tag), Kind: Door, Room: level.NoRoom, Placement: door.Placement()}
		if door.Doorway != nil {
			in.Room = door.Doorway.Room.Row
		}
		instances, shapes = append(instances, in), append(shapes, func() (*Shape, error) { return doors.of(door) })
	}
	for _, o := range l.Objects {
		if o.Kind == gamefile.Placeable || o.Kind == gamefile.Door {
			instances = append(instances, Instance{Name: cmp.Or(o.Template, o.Model, o.Kind.String()), Kind: Object, Room: o.Room, Object: o.ID, Placement: o.Placement()})
			shapes = append(shapes, func() (*Shape, error) { return objects.Of(o.Object) })
		}
	}
	errs, err := parallel.Try(ctx, len(instances), func(i int) (err error) {
		instances[i].Shape, err = shapes[i]()
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	for _, err := range errs {
		if err != nil {
			findings.Add(leftOut(diag.From(err).Subject, err))
		}
	}
	markSkies(instances)
	return New(instances), findings.Sorted(), nil
}

func nameOf(room *level.Room) string {
	switch {
	case room.Name != "" || room.Kind != Room:
		return room.Label
	case room.Geometry == nil:
		return fmt.Sprint("room_", room.Row)
	}
	return fmt.Sprintf("room_%d_%s", room.Row, room.Model.Name)
}

// markSkies tells a module's skies from its scenery, which its layout does not.
func markSkies(instances []Instance) {
	floors := geom.BoxOf()
	for _, in := range instances {
		if in.Kind == Room && in.Walkmesh != nil {
			floors.Join(in.Walkmesh.Box())
		}
	}
	for i, in := range instances {
		if in.Kind == Scenery && in.Room == level.NoRoom && in.Shape != nil && Surrounds(in.Placement.Frame().Box(in.Shape.Box), floors) {
			instances[i].Kind = Sky
		}
	}
}

// Surrounds reports whether a model with this box is a sky to the floors: it
// reaches past them on every side, and rises above them.
func Surrounds(model, floors geom.Box) bool {
	column := model.Column()
	return !floors.IsEmpty() && column.Contains(floors.Min) && column.Contains(floors.Max) && model.Max[2] > floors.Max[2]
}

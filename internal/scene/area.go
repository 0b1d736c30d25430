package scene

import (
	"context"
	"sync"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/parallel"
)

// FromArea returns an area's rooms, scenery and sky in the order of its layout,
// and then its doors and placeables. What cannot be read is left out, with a
// warning. The error is only ctx's.
func FromArea(ctx context.Context, a *gamefile.Area) (*Scene, diag.List, error) {
	rows, problems := make([]Instance, len(a.Rooms)), make([]diag.List, len(a.Rooms))
	blends := new(sync.Map)
	err := parallel.For(ctx, len(rows), func(i int) error {
		if rows[i], problems[i] = roomInstance(a, a.Rooms[i]); rows[i].Shape != nil {
			rows[i].Shape.blends = blends
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	var instances []Instance
	var findings diag.List
	floors := geom.BoxOf()
	for i, in := range rows {
		findings.Add(problems[i]...)
		if in.Shape != nil || in.Kind == Room {
			instances = append(instances, in)
		}
		if in.Kind == Room {
			floors.Join(in.Walkmesh.Box())
		}
	}
	for i := range instances {
		if in := &instances[i]; in.Kind == Scenery && Surrounds(in.Placement.Frame().Box(in.Shape.Box), floors) {
			in.Kind = Sky
		}
	}
	props := NewProps(a.Source)
	for _, object := range append(a.GIT.Objects(gamefile.Door), a.GIT.Objects(gamefile.Placeable)...) {
		in, err := props.instance(object)
		if err != nil {
			findings.Add(diag.From(err))
		} else if in.Shape != nil {
			instances = append(instances, in)
		}
	}
	return New(instances), findings.Sorted(), nil
}

// Surrounds reports whether a model with this box is a sky to the floors: it
// reaches past them on every side, and rises above them.
func Surrounds(model, floors geom.Box) bool {
	column := model.Column()
	return !floors.IsEmpty() && column.Contains(floors.Min) && column.Contains(floors.Max) && model.Max[2] > floors.Max[2]
}

func roomInstance(a *gamefile.Area, room *gamefile.Room) (in Instance, findings diag.List) {
	if room.IsPlaceholder() {
		return in, nil
	}
	in = Instance{Name: room.Name, Kind: Scenery, Room: room.Row, Placement: geom.Placement{Position: room.Position}}
	if walkmesh, err := room.Walkmesh(); err != nil {
		findings.Add(leftOut(room.Name+".wok", err))
	} else if walkmesh != nil && walkmesh.Walkable > 0 {
		in.Kind, in.Walkmesh = Room, walkmesh
	}
	if model, err := room.Model(); err != nil {
		findings.Add(leftOut(room.Name+".mdl", err))
	} else {
		in.Shape = NewShape(model, a.Source)
		in.Shape.Name = room.Name
	}
	return in, findings
}

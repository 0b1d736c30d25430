package build

import (
	"cmp"
	"context"
	"fmt"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// Scene returns what the module shows: an instance for each row, then one for
// each door, and then the placeables. Doors and placeables get their models
// from their kit or from inst, which may be nil. What has no model gets an
// empty shape and a warning. The error result is only ctx's.
func (p *Plan) Scene(ctx context.Context, inst *game.Installation) (*scene.Scene, diag.List, error) {
	var instances []scene.Instance
	var shapes []func() (*scene.Shape, error)
	for _, row := range p.Rows {
		instances = append(instances, scene.Instance{
			Name: p.rowLabel(row), Kind: row.Kind, Room: row.Room, Placement: row.Placement, Walkmesh: row.Walkmesh,
		})
		shapes = append(shapes, func() (*scene.Shape, error) {
			if row.Model == nil {
				return nil, nil // Resolve has reported it
			}
			return scene.ShapeOf(row.Model)
		})
	}
	props := newProps(p, inst)
	for _, door := range p.Doors {
		room := door.Doorway.Room.Index
		instances = append(instances, scene.Instance{Name: doorTag(room, door.Doorway.Hook), Kind: scene.Door, Room: room, Placement: door.At})
		shapes = append(shapes, func() (*scene.Shape, error) { return props.door(door.Door) })
	}
	for _, o := range p.Objects {
		if o.Kind == gamefile.Placeable {
			instances = append(instances, scene.Instance{Name: o.Template, Kind: scene.Object, Room: o.Room, Placement: o.Placement()})
			shapes = append(shapes, func() (*scene.Shape, error) { return props.Blueprint(res.NewID(o.Template, res.UTP)) })
		}
	}

	errs, err := parallel.Try(ctx, len(instances), func(i int) (err error) {
		instances[i].Shape, err = shapes[i]()
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	var findings diag.List
	for _, err := range errs {
		if err != nil {
			findings.Add(diag.From(err).WithSeverity(diag.Warning))
		}
	}
	return scene.New(instances), findings.Sorted(), nil
}

func (p *Plan) rowLabel(row Row) string {
	switch {
	case row.Kind != scene.Room:
		return row.Model.Name
	case row.Model == nil:
		return fmt.Sprint("room_", row.Room)
	}
	return fmt.Sprintf("room_%d_%s", row.Room, row.Model.Name)
}

// props finds the models of doors and placeables as the game would.
type props struct {
	*scene.Props
	joinery *joinery
}

func newProps(p *Plan, inst *game.Installation) props {
	var sources res.Chain
	for _, k := range p.Layout.UsedKits() {
		sources = append(sources, k)
	}
	target := res.K1
	if inst != nil {
		sources = append(res.Chain{inst}, sources...)
		target = cmp.Or(inst.Game, res.K1)
	}
	return props{scene.NewProps(sources), fitDoors(p, target, inst)}
}

func (p props) door(door *kit.Door) (*scene.Shape, error) {
	f := p.joinery.fittings[door]
	own, inKit := door.Kit.Model(kit.Models, door.Extra.Model)
	switch {
	case inKit && (f == nil || !f.replaced):
		return scene.ShapeOf(own)
	case f == nil:
		return nil, scene.LeftOut.New(doorName(door), "its blueprint cannot be read")
	}
	return p.Door(f.blueprint.Row())
}

package export

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
)

// Component returns the subject that is one room of a kit, in its own frame and
// without doors. Its package is a module of that room alone.
func Component(c *kit.Component, kits *kit.Library) Subject { return componentSubject{c, kits} }

type componentSubject struct {
	*kit.Component
	kits *kit.Library
}

func (c componentSubject) labelledScene(context.Context, Options) (*labelledScene, diag.List, error) {
	room, findings := componentInstance(c.Component)
	instances := []scene.Instance{room}
	for _, scenery := range c.Extra.Scenery {
		in := scene.Instance{Name: scenery.Model, Kind: scene.Scenery, Placement: geom.Placement{Position: scenery.Position}}
		var err error
		if model, ok := c.Kit.Model(kit.Models, scenery.Model); !ok {
			findings.Add(scene.LeftOut.New(c.String(), "its scenery %s is not in the kit", scenery.Model))
		} else if in.Shape, err = scene.ShapeOf(kitparts.Model(model)); err != nil {
			findings.Add(diag.From(err))
		} else {
			instances = append(instances, in)
		}
	}
	doorways, _ := c.Doorways() // componentInstance has reported a walkmesh that cannot be read
	return &labelledScene{Scene: scene.New(instances), title: cmp.Or(c.Name, c.ID), marks: doorwayMarks(c.Component), doorways: doorways, lights: lightsOf(c.Component)}, asWarnings(findings), nil
}

func (c componentSubject) pack(ctx context.Context, options Options) (*pack, diag.List, error) {
	m := indoor.New(indoor.PlainID("room_"+c.ID, "room"), cmp.Or(c.Name, c.ID))
	m.Add(c.Component, geom.Placement{})
	return mapSubject{m, c.kits}.pack(ctx, options)
}

// componentInstance goes without a model or a walkmesh that cannot be read.
func componentInstance(c *kit.Component) (in scene.Instance, findings diag.List) {
	in = scene.Instance{Name: c.ID, Kind: scene.Room}
	var err error
	if in.Shape, err = scene.ShapeOf(kitparts.Model(c.Model)); err != nil {
		findings.Add(diag.From(err))
	}
	if in.Walkmesh, err = c.Walkmesh(); err != nil {
		findings.Add(diag.From(err))
	}
	return in, asWarnings(findings)
}

func doorwayMarks(c *kit.Component) (marks []mark) {
	doorways, _ := c.Doorways() // componentInstance reports a walkmesh that cannot be read
	for i, d := range doorways {
		if d.Hook == i {
			marks = append(marks, mark{at: d.Position, heading: &d.Heading})
		}
	}
	return marks
}

// Kit returns the subject that is all rooms of a kit, side by side. It has no package.
func Kit(k *kit.Kit) Subject { return kitSubject{k} }

type kitSubject struct{ *kit.Kit }

// kitGap is the space between the rooms of a kit, in metres.
const kitGap = 5

// labelledScene sets the rooms out in rows, from north to south.
func (k kitSubject) labelledScene(ctx context.Context, _ Options) (*labelledScene, diag.List, error) {
	var instances []scene.Instance
	var findings diag.List
	var corner geom.Vec3
	columns, deepest := int(math.Ceil(math.Sqrt(float64(len(k.Components))))), 0.0
	for i, c := range k.Components {
		if i%columns == 0 {
			corner, deepest = geom.Vec3{0, corner[1] - deepest, 0}, 0
		}
		in, more := componentInstance(c)
		findings.Add(more...)
		box := geom.BoxOf(geom.Vec3{})
		if in.Shape != nil {
			box.Join(in.Shape.Box)
		}
		if in.Walkmesh != nil {
			box.Join(in.Walkmesh.Box())
		}
		in.Placement.Position = corner.Sub(geom.Vec3{box.Min[0], box.Max[1], 0})
		if in.Walkmesh != nil {
			in.Walkmesh = in.Walkmesh.Placed(in.Placement)
		}
		instances = append(instances, in)
		corner[0], deepest = corner[0]+box.Size()[0]+kitGap, max(deepest, box.Size()[1]+kitGap)
	}
	return &labelledScene{Scene: scene.New(instances), title: cmp.Or(k.Name, k.ID)}, findings, ctx.Err()
}

func (k kitSubject) pack(context.Context, Options) (*pack, diag.List, error) {
	return nil, nil, unknownFormat.New(k.ID, "a kit is not something that the game installs").
		WithRemedy("Export a map that is made of the kit, or one of its rooms with --component.")
}

func lightsOf(c *kit.Component) []mdl.Node {
	model, err := c.Model.Load()
	if err != nil { // componentInstance has reported it
		return nil
	}
	return slices.DeleteFunc(slices.Clone(model.Nodes), func(n mdl.Node) bool { return n.Light == nil })
}

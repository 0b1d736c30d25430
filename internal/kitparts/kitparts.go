// Package kitparts gives a kit's components, models and doors as the parts of a
// level. Each is made once, so what is derived from it is derived once.
package kitparts

import (
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// Source returns where a kit's models find what they name.
func Source(k *kit.Kit) *level.Source {
	source, _ := sourceOf(k)
	return source
}

var sourceOf = kit.Derive(func(k *kit.Kit) (*level.Source, error) {
	return &level.Source{Source: append(k.Sources(), AliasesOf(k)), Owner: k, Name: k.ID}, nil
})

// Model returns a kit's model.
func Model(m *kit.Model) *level.Model {
	model, _ := modelOf(m)
	return model
}

var modelOf = kit.Derive(func(m *kit.Model) (*level.Model, error) {
	return &level.Model{Name: m.Name, Path: m.String(), Source: Source(m.Kit), Cut: m.Changed, Load: m.Load}, nil
})

// Named returns the model of a kit's models folder with this name, or nil.
func Named(k *kit.Kit, name string) *level.Model {
	if m, ok := k.Model(kit.Models, name); ok {
		return Model(m)
	}
	return nil
}

// Geometry returns a component's geometry. It fails if the walkmesh cannot be read.
func Geometry(c *kit.Component) (*level.Geometry, error) { return geometryOf(c) }

// The geometries of a door's kit have doors in turn, so these are set late.
var (
	geometryOf func(*kit.Component) (*level.Geometry, error)
	doorTypeOf func(*kit.Door) (*level.DoorType, error)
)

func init() { geometryOf, doorTypeOf = kit.Derive(newGeometry), kit.Derive(newDoorType) }

func newGeometry(c *kit.Component) (*level.Geometry, error) {
	doorways, err := c.Doorways()
	if err != nil {
		return nil, err
	}
	g := &level.Geometry{Model: Model(c.Model), Reverb: c.Extra.Reverb}
	g.Floor, _ = c.Walkmesh() // Doorways has read it
	if before := c.Unchanged(); before != nil {
		g.Unchanged, _ = Geometry(before) // the change has read its walkmesh
	}
	for i, d := range doorways {
		extra := c.Hooks[i].Extra
		g.Hooks = append(g.Hooks, level.Hook{Opening: d.Opening, Door: DoorType(d.Door), Doorless: extra.Doorless, DoorOffset: extra.DoorOffset})
	}
	for _, scenery := range c.Extra.Scenery {
		g.Scenery = append(g.Scenery, level.Attachment{Name: scenery.Model, Model: Named(c.Kit, scenery.Model), Position: scenery.Position})
	}
	if source := c.Extra.Source; source.Model != "" {
		g.Origin = &level.Origin{Row: source.Row, Position: source.Position}
	}
	return g, nil
}

// DoorType returns a kit's door, and nil for nil.
func DoorType(d *kit.Door) *level.DoorType {
	if d == nil {
		return nil
	}
	door, _ := doorTypeOf(d)
	return door
}

func newDoorType(d *kit.Door) (*level.DoorType, error) {
	door := &level.DoorType{
		Name: fmt.Sprintf("%s/door %d", d.Kit.ID, d.Index), Width: d.Width, Height: d.Height, Source: Source(d.Kit),
		Game: d.Kit.Extra.Game, ModelName: res.Fold(d.Extra.Model), Model: Named(d.Kit, d.Extra.Model), Blueprint: d.Blueprint,
	}
	for _, piece := range d.Padding() {
		door.Padding = append(door.Padding, level.Padding{Model: Model(piece.Model), Top: piece.Top, Size: piece.Size})
	}
	door.MadeFor = func(yield func(*level.Geometry, int) bool) {
		for _, c := range d.Kit.Components {
			if hook := slices.IndexFunc(c.Hooks, func(h kit.Hook) bool { return h.Door == d.Index }); hook >= 0 {
				if g, err := Geometry(c); err == nil && !yield(g, hook) {
					return
				}
			}
		}
	}
	return door, nil
}

package cut

import (
	"fmt"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/kit"
)

// Backdrop returns a component whose meshes without a texture leave room for another
// component, placed in its frame. The games have such black walls and boxes behind
// doors that never open. If none is in the way, or a model cannot be read, it returns c.
func Backdrop(kits *kit.Library, c, other *kit.Component, place geom.Placement) *kit.Component {
	model, err := c.Model.Load()
	if err != nil {
		return c
	}
	box, err := spaceOf(other)
	if err != nil {
		return c
	}
	changes := carve(model, box, place, func(m *mdl.Mesh) bool { return m.Texture == "" })
	if len(changes) == 0 {
		return c
	}
	carved, err := kits.Changed(c, fmt.Sprint("backdrop", box, place), func() (kit.Change, error) {
		walkmesh, err := c.Walkmesh()
		return kit.Change{Hooks: c.Hooks, Walkmesh: walkmesh, AddsNoFace: true, Model: func() (*mdl.Model, error) { return model.WithFaces(changes, nil) }}, err
	})
	if err != nil {
		return c
	}
	return carved
}

// spaceOf returns the box around what a component draws, less any backdrop of its own.
var spaceOf = kit.Derive(func(c *kit.Component) (geom.Box, error) {
	const wallReach, seam = 3, 0.05 // metres
	walkmesh, err := c.Walkmesh()
	if err != nil {
		return geom.Box{}, err
	}
	model, err := c.Model.Load()
	if err != nil {
		return geom.Box{}, err
	}
	box := walkmesh.Box()
	around := box.Grown(wallReach).Column()
	for m := range model.Meshes() {
		if own := m.Box(); m.Drawn && around.Contains(own.Min) && around.Contains(own.Max) {
			box.Join(own)
		}
	}
	return box.Grown(seam), nil
})

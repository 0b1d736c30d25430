package cut

import (
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/style"
	"github.com/kotorkit/kotorkit/kit"
)

// MaxCuts is how many doorways can be cut in one room.
const MaxCuts = 32

// Component returns a component with cuts, whose hooks come after its own. It
// reads no model, and each result is made once.
func Component(kits *kit.Library, base *kit.Component, cuts []Cut) (*kit.Component, error) {
	if len(cuts) > MaxCuts {
		return nil, fmt.Errorf("it has %d cuts, and the limit is %d", len(cuts), MaxCuts)
	}
	c := base
	for i, cut := range cuts {
		before := c
		var err error
		cut.Unknown = nil
		if c, err = kits.Changed(before, fmt.Sprint(cut), func() (kit.Change, error) { return cut.change(base, before) }); err != nil {
			return nil, fmt.Errorf("its doorway %d cannot be cut: %w", len(base.Hooks)+i, err)
		}
	}
	return c, nil
}

// change returns what the cut does to a component, which may be base after other cuts.
func (c Cut) change(base, before *kit.Component) (kit.Change, error) {
	old, err := before.Walkmesh()
	if err != nil {
		return kit.Change{}, err
	}
	hook := kit.Hook{Rotation: geom.Wrap(c.Facing - 90), Edge: mesh.FirstLink, Extra: kit.HookExtra{Width: c.Width, Doorless: true}}
	for _, face := range old.Faces {
		hook.Edge = max(hook.Edge, slices.Max(face.Links[:])+1)
	}
	hook.SetPosition(c.Position)
	if door := kit.FittingDoor(c.Width, base.Kit); door != nil {
		hook.Door, hook.Extra.Doorless = door.Index, false
	}
	walkmesh, err := c.Walkmesh(old, hook.Edge)
	return kit.Change{Hooks: append(slices.Clip(before.Hooks), hook), Walkmesh: walkmesh, Model: func() (*mdl.Model, error) {
		g, err := kitparts.Geometry(base)
		if err != nil {
			return nil, err
		}
		roomStyle, err := style.Of(g)
		if err != nil {
			return nil, err
		}
		model, err := before.Model.Load()
		if err == nil {
			model, err = c.Model(model, roomStyle)
		}
		if err != nil {
			return nil, err
		}
		return model.Edit(mdl.Changes{Collision: walkmesh})
	}}, err
}

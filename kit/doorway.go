package kit

import (
	"cmp"

	"github.com/kotorkit/kotorkit/internal/doorway"
)

// An Opening is a stretch of a walkmesh's perimeter where another room can join.
type Opening = doorway.Opening

// A Doorway is the opening that a hook stands for, in the component's frame.
type Doorway struct {
	Opening
	// Door is the kit's door for the hook, or nil.
	Door *Door
}

// Doorways returns the doorway of each of the component's hooks, by hook index.
func (c *Component) Doorways() ([]Doorway, error) { return doorwaysOf(c) }

var doorwaysOf = Derive(func(c *Component) ([]Doorway, error) {
	mesh, err := c.Walkmesh()
	if err != nil {
		return nil, err
	}
	doorways, hooks := make([]Doorway, len(c.Hooks)), make([]doorway.Hook, len(c.Hooks))
	for i, hook := range c.Hooks {
		hooks[i] = doorway.Hook{Position: hook.Position(), Rotation: hook.Rotation, Link: hook.Edge, Width: hook.Extra.Width}
		if door := c.Kit.Door(hook.Door); door != nil {
			doorways[i].Door, hooks[i].Width = door, cmp.Or(hook.Extra.Width, door.Width)
		}
	}
	for i, opening := range doorway.AtHooks(mesh, hooks) {
		doorways[i].Opening = opening
	}
	return doorways, nil
})

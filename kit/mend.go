package kit

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/doorway"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/safefile"
)

// HookAt returns a hook for the stretch of the floor's boundary that is nearest to a
// point in plan: in the middle of a stretch that is about a doorway wide, and
// otherwise at the point.
func (c *Component) HookAt(at geom.Vec3, door int) (Hook, error) {
	mesh, err := c.Walkmesh()
	if err != nil {
		return Hook{}, err
	}
	hook := Hook{Door: door}
	width := 0.0
	if d := c.Kit.Door(door); d != nil {
		width = d.Width
	}
	found, ok := doorway.HookNear(mesh, at, width)
	if !ok {
		return Hook{}, notMendable.New(c.String(), "there is no edge of the floor near that place").
			WithRemedy("Put the hook on the edge of the floor, where the doorway is.")
	}
	hook.Edge, hook.Rotation = found.Link, found.Rotation
	hook.SetPosition(found.Position)
	return hook, nil
}

// isLike compares what a person can change about a hook.
func (h Hook) isLike(other Hook) bool {
	return h.Position() == other.Position() && h.Rotation == other.Rotation && h.Door == other.Door && h.Extra.Doorless == other.Extra.Doorless
}

// Mend gives a component of a kit on disk a name and hooks, by rewriting the
// kit's JSON. Its id stays, and maps that know it by its old name still find
// it. The loaded kit does not change: open it again to see the result.
func (c *Component) Mend(ctx context.Context, name string, hooks []Hook) error {
	if c.Kit.Path == "" {
		return notMendable.New(c.String(), "this kit is not in a folder")
	}
	if name = strings.TrimSpace(name); name == "" {
		return notMendable.New(c.String(), "a component needs a name").WithRemedy("Type a name.")
	}
	if other, err := c.Kit.Component(name); err == nil && other.ID != c.ID {
		return notMendable.New(c.String(), "the name %q belongs to %s", name, other).WithRemedy("Choose another name.")
	}
	return safefile.WriteIndex(ctx, c.Kit.Path, func(file *os.File) error {
		// From the file as it is now, so that changes by other tools stay.
		k, err := readKit(c.Kit.Path)
		if err != nil {
			return err
		}
		current, err := k.Component(c.ID)
		if err != nil {
			return err
		}
		if slices.EqualFunc(hooks, c.Hooks, Hook.isLike) {
			hooks = current.Hooks // only the name is to change
		}
		if current.Extra.Source.Model != c.Extra.Source.Model ||
			!slices.EqualFunc(current.Hooks, c.Hooks, Hook.isLike) && !slices.EqualFunc(current.Hooks, hooks, Hook.isLike) {
			return notMendable.New(c.String(), "another program has changed this room since the kit was opened")
		}
		if !sameName(current.Name, name) && !slices.Contains(current.Extra.FormerNames, current.Name) {
			current.Extra.FormerNames = append(current.Extra.FormerNames, current.Name)
		}
		current.Name, current.Hooks, k.Extra.Format = name, hooks, Format
		if err := current.validate(); err != nil {
			return notMendable.New(c.String(), "it %v", err)
		}
		description, err := jsonfile.Encode(k)
		if err == nil {
			_, err = file.Write(description)
		}
		return err
	})
}

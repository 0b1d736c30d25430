package kit

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/safefile"
)

// HookAt returns a hook for the stretch of the floor's rim that is nearest to a
// point in plan: in the middle of a stretch that is about a doorway wide, and
// otherwise at the point.
func (c *Component) HookAt(at geom.Vec3, door int) (Hook, error) {
	mesh, err := c.Walkmesh()
	if err != nil {
		return Hook{}, err
	}
	// A click in a plan has no height, so take that of the rim beside it.
	flat, least := geom.Flat(at), unmarkedReach
	for _, index := range slices.Concat(mesh.Perimeter()...) {
		edge := mesh.Edge(index)
		level := geom.Segment{A: geom.Flat(edge.A), B: geom.Flat(edge.B)}
		if distance := level.Distance(flat); distance < least {
			at, least = edge.At(level.Project(level.Nearest(flat))), distance
		}
	}
	edges := straightRim(mesh, at, func(geom.Segment) float64 { return 0 })
	if edges == nil {
		return Hook{}, notMendable.New(c.String(), "there is no edge of the floor near that place").
			WithRemedy("Put the hook on the edge of the floor, where the doorway is.")
	}
	hook := Hook{Door: door, Edge: edges[0], Rotation: geom.Round(geom.Heading(mesh.Span(edges).Direction()), 2)}
	hook.SetPosition(at)
	_, opening := unmarkedOpening(mesh, hook, expectedWidth(hook, c.Kit.Door(door)))
	hook.SetPosition(geom.RoundVec(opening.At(0.5), 6))
	return hook, nil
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
	return safefile.Write(ctx, c.Kit.Path, func(file *os.File) error {
		// From the file as it is now, so that changes by other tools stay.
		k, err := readKit(c.Kit.Path)
		if err != nil {
			return err
		}
		current, err := k.Component(c.ID)
		if err != nil {
			return err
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

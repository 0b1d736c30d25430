package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/kit"
)

// hookSlack is how far a hook may lie from its doorway before the gap shows.
const hookSlack = 0.1

// checkHooks finds hooks that do not describe their doorway.
func checkHooks(_ context.Context, c *component) (findings diag.List) {
	for i, hook := range c.Hooks {
		report := func(kind diag.Kind, format string, args ...any) {
			findings.Add(kind.New(c.String(), "hook %d %s", i, fmt.Sprintf(format, args...)).Near(hook.Position()))
		}
		doorway := c.doorways[i]
		if doorway.Door == nil && !hook.Extra.Doorless && len(c.Kit.Doors) > 0 {
			report(wrongHookDoor, "names door %d, but the kit has %s, counted from 0", hook.Door, diag.Plural(len(c.Kit.Doors), "door"))
		}
		if len(doorway.Edges) == 0 {
			report(hookAdrift, "is nowhere near the rim of the floor, so nobody can walk through it")
			continue
		}
		if gap := c.mesh.Distance(doorway.Edges, hook.Position()); gap > hookSlack {
			report(hookAdrift, "lies %.2f m from the rim of the floor", gap)
		}
		if doorway.Hook != i {
			report(looseHook, "is on the same doorway as hook %d", doorway.Hook)
		} else if turn := skew(hook.Rotation, doorway.Heading+90); turn > doorSkew && len(doorway.Edges) < 3 {
			report(looseHook, "is turned by %.0f degrees from its doorway", turn)
		}
		if c.mesh.Link(doorway.Edges[0]) != hook.Edge && !slices.Contains(doorway.Edges, hook.Edge) {
			report(looseHook, "has the edge %d, which is neither the number nor the marker of an edge of its doorway", hook.Edge)
		}
	}
	return findings
}

// checkHookDoors finds a kit whose hooks take their door from the walkmesh's
// transition, which is the row of the next room and says nothing about doors.
func checkHookDoors(_ context.Context, k *surveyedKit) diag.List {
	if k.Extra.Format != 0 || len(k.Doors) < 2 {
		return nil
	}
	rows := map[int]bool{}
	for _, c := range k.Components {
		if !doorsFollowLinks(c, rows) {
			return nil
		}
	}
	if len(rows) < 2 {
		return nil
	}
	return diag.List{wrongHookDoor.New(k.ID, "each hook's door is the layout row of the room behind it, not the door that stood there")}
}

// doorsFollowLinks adds the transitions of a component's doorways to rows.
func doorsFollowLinks(c *kit.Component, rows map[int]bool) bool {
	mesh, err := c.Walkmesh()
	if err != nil {
		return false
	}
	doorways, _ := c.Doorways() // fails only with the walkmesh
	for i, doorway := range doorways {
		if !doorway.Marked {
			continue
		}
		row := mesh.Link(doorway.Edges[0])
		if row == c.Hooks[i].Edge && row >= len(c.Kit.Doors) || c.Hooks[i].Door != min(row, len(c.Kit.Doors)-1) {
			return false
		}
		rows[row] = true
	}
	return true
}

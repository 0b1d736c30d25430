package rules

import (
	"context"
	"sort"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/obstacle"
)

var wayBlocked = diag.Kind{
	ID: "way-blocked", Severity: diag.Warning,
	Meaning: "Placeables stand so that a person cannot get from one doorway of a room to another.",
	Remedy:  "Move them aside, unless the player is meant to destroy them or a script takes them away.",
}

// checkObstacles finds the rooms that placeables close off.
func checkObstacles(ctx context.Context, m *module) diag.List {
	obstacles := obstacle.Find(m.level, blueprint.FinderFor(m.level, nil))
	if len(obstacles) == 0 {
		return nil
	}
	return gather(ctx, m.rooms, func(r *room) diag.List {
		blocks := func(obstacles []level.Obstacle) bool {
			return obstacle.Parts(ctx, r.Walkmesh, obstacle.Cut(r.Walkmesh, obstacles))
		}
		if !r.hasFloor() || !blocks(obstacles) {
			return nil
		}
		// Bisect for the one that closes the way, given those before it.
		last := obstacles[sort.Search(len(obstacles)-1, func(i int) bool { return blocks(obstacles[:i+1]) })]
		f := wayBlocked.New(r.Name, "a person cannot get past its %s", m.level.Objects[last.Object].Object)
		return diag.List{r.place(f.Near(geom.BoxOf(last.Outline...).Center()))}
	})
}

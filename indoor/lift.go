package indoor

import (
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/res"
)

// isLift reports whether an exit leads to the map's own module, and to no waypoint in particular.
func (l *Layout) isLift(exit Exit) bool {
	return res.Fold(exit.Module) == res.Fold(l.Map.ID) && exit.Waypoint == "" && exit.WayBack == nil
}

// checkLift finds an end of a lift that lacks the other.
func (l *Layout) checkLift(d *Doorway) (diag.Finding, bool) {
	exits := l.Exits()
	own := exits[slices.IndexFunc(exits, func(exit PlacedExit) bool { return exit.Doorway == d })]
	f := badSetting.New(d.String(), "its exit leads to this same module, and no other does to make a lift with it").
		WithRemedy("Make a second doorway an exit to this module, or give this one the tag of a waypoint.")
	return f.Near(d.Position).On(d.Target("exit.module")), !slices.ContainsFunc(exits, func(exit PlacedExit) bool { return exit.Arrival == own.Destination })
}

package rules

import (
	"context"
	"math"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
)

// entryDrop is how far above or below its floor the entry point passes for on it.
const entryDrop = 1

// checkEntry finds an entry point that is not on the floor.
func checkEntry(_ context.Context, m *module) diag.List {
	at := m.IFO.Entry().Position
	if !geom.InReach(at) {
		return diag.List{entryOffFloor.New(ifoFile, "the entry point is not a place in the world")}
	}
	if m.floors == 0 || m.isMinigame() {
		return nil
	}
	spot, ok := m.floor.Under(at)
	switch {
	case !ok && m.whole:
		return diag.List{entryOffFloor.New(ifoFile, "the entry point is not on any floor, so the player could not move").Near(at)}
	case !ok:
		return diag.List{warning(entryOffFloor.New(ifoFile, "the entry point is on none of the rooms that were found").Near(at))}
	case math.Abs(at[2]-spot.At[2]) > entryDrop:
		return diag.List{warning(entryOffFloor.New(ifoFile, "the entry point is at a height of %.1f m, and the floor there at %.1f m", at[2], spot.At[2]).Near(at).In(spot.Row))}
	}
	return nil
}

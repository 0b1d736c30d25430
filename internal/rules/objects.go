package rules

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
)

// checkObjects finds GIT entries that the engine skips, or that stand on no floor.
func checkObjects(_ context.Context, m *module) (findings diag.List) {
	for _, o := range m.GIT.All() {
		at := o.Pose().Position
		if !geom.InReach(at) {
			findings.Add(offFloor.New(o.String(), "its position is not a place in the world"))
			continue
		}
		if o.ID != o.Kind.StructID() {
			findings.Add(wrongField.New(o.String(), "its struct id is %d, and the game skips a %s unless that is %d", o.ID, o.Kind, o.Kind.StructID()).
				Near(at).WithRemedy("`kotorkit fix` corrects it."))
		}
		if m.whole && m.floors > 0 && !m.isMinigame() && m.isOffFloor(o.Kind, at) {
			findings.Add(offFloor.New(o.String(), "it does not stand on any floor").Near(at))
		}
	}
	return findings
}

// isOffFloor judges only the kinds that need a floor. Placeables also hang on walls.
func (m *module) isOffFloor(kind gamefile.Kind, at geom.Vec3) bool {
	switch kind {
	case gamefile.Creature, gamefile.Waypoint:
		_, ok := m.floor.Under(at)
		return !ok
	case gamefile.Door:
		// A door that closes a deep frame stands well beyond the floor.
		return m.ownLayout && m.rowsAround(at, level.DoorReach) == nil && m.rowsAround(at, 2*stride) == nil
	}
	return false
}

// near gives a finding an object's place, if that is a real one.
func near(o gamefile.Object, f diag.Finding) diag.Finding {
	if at := o.Pose().Position; geom.InReach(at) {
		return f.Near(at)
	}
	return f
}

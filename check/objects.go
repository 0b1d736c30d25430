package check

import (
	"context"

	"github.com/kotorkit/kotorkit/area"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
)

// checkObjects finds GIT entries that the engine skips, that stand on no floor,
// or that lead nowhere.
func checkObjects(_ context.Context, m *module) (findings diag.List) {
	objects, targets := m.GIT.All(), map[string]int{}
	for _, o := range objects {
		if o.Kind == area.Waypoint || o.Kind == area.Door {
			targets[res.Fold(o.Tag())]++
		}
	}
	for _, o := range objects {
		at := o.Pose().Position
		if !geom.InReach(at) {
			findings.Add(offFloor.New(o.String(), "its position is not a place in the world"))
			continue
		}
		if o.ID != o.Kind.StructID() {
			findings.Add(wrongField.New(o.String(), "its struct id is %d, and the game skips a %s unless that is %d", o.ID, o.Kind, o.Kind.StructID()).
				Near(at).WithRemedy("Correct the id with a GFF editor."))
		}
		if m.whole && m.floors > 0 && !m.isMinigame() && m.isAdrift(o.Kind, at) {
			findings.Add(offFloor.New(o.String(), "it does not stand on any floor").Near(at))
		}
		if reason := m.judgeExit(o, targets); reason != "" {
			findings.Add(brokenExit.New(o.String(), "%s", reason).Near(at))
		}
	}
	return findings
}

// isAdrift judges only the kinds that need a floor. Placeables also hang on walls.
func (m *module) isAdrift(kind area.Kind, at geom.Vec3) bool {
	switch kind {
	case area.Creature, area.Waypoint:
		_, ok := m.floor.Under(at)
		return !ok
	case area.Door:
		_, ok := m.levelWith(at)
		return m.ownLayout && !ok && len(m.rowsAround(at)) == 0
	}
	return false
}

// judgeExit says what is wrong with an object's link, or returns "". targets
// counts the doors and waypoints with each tag.
func (m *module) judgeExit(o area.Object, targets map[string]int) string {
	link, ok := o.Link()
	tag := res.Fold(link.Tag)
	switch {
	case !ok:
	case link.Module != "" && link.Module != res.Fold(m.Mounted.Name):
		if m.Installation != nil && m.ownLayout && !m.hasModule(link.Module) {
			return "it leads to the module " + link.Module + ", which is not installed"
		}
	case o.Kind == area.Door && link.Module != "" && (targets[tag] == 0 || tag == res.Fold(o.Tag())):
		return "it leads out of the module and back to where it stands, so opening it brings up a load screen"
	case tag != "" && targets[tag] == 0:
		return "it leads to the tag " + link.Tag + ", which no waypoint or door of the area has"
	}
	return ""
}

func (m *module) hasModule(name string) bool {
	for _, installed := range m.Installation.ModuleNames() {
		if res.Fold(installed) == name {
			return true
		}
	}
	return false
}

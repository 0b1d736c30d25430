package check

import (
	"context"

	"github.com/kotorkit/kotorkit/area"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/res"
)

// checkExits finds doors and triggers whose link leads nowhere.
func checkExits(_ context.Context, m *module) (findings diag.List) {
	objects, tags := m.GIT.All(), map[string]bool{}
	for _, o := range objects {
		if o.Kind == area.Waypoint || o.Kind == area.Door {
			tags[res.Fold(o.Tag())] = true
		}
	}
	var installed map[string]bool
	for _, o := range objects {
		link, ok := o.Link()
		if !ok {
			continue
		}
		if installed == nil {
			installed = m.installedModules()
		}
		// A mod's file may have been renamed since it was built.
		here := link.Module == res.Fold(m.Mounted.Name) || link.Module == m.Area.Name && m.ownLayout && !installed[link.Module]
		switch tag := res.Fold(link.Tag); {
		case link.Module != "" && !here:
			if m.Installation != nil && m.ownLayout && !installed[link.Module] {
				findings.Add(near(o, brokenExit.New(o.String(), "it leads to the module %s, which is not installed", link.Module)))
			}
		case here && o.Kind == area.Door && (!tags[tag] || tag == res.Fold(o.Tag())):
			findings.Add(near(o, brokenExit.New(o.String(), "it leads to its own module and to no other place there, so opening it only brings up a load screen")))
		case tag != "" && !tags[tag]:
			findings.Add(near(o, brokenExit.New(o.String(), "it leads to the tag %s, which no waypoint or door of the area has", link.Tag)))
		}
	}
	return findings
}

func (m *module) installedModules() map[string]bool {
	installed := map[string]bool{}
	if m.Installation != nil {
		for _, name := range m.Installation.ModuleNames() {
			installed[res.Fold(name)] = true
		}
	}
	return installed
}

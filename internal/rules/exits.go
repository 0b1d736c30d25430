package rules

import (
	"context"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// checkExits finds doors and triggers whose link leads nowhere.
func checkExits(_ context.Context, m *module) (findings diag.List) {
	objects, tags := m.GIT.All(), destinations(m.GIT)
	elsewhere := map[string]map[string]bool{} // the destinations of each other module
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
				findings.Add(near(o, BrokenExit.New(o.String(), "it leads to the module %s, which is not installed", link.Module)))
			} else if installed[link.Module] && m.ownLayout && m.lacks(link, elsewhere) {
				findings.Add(near(o, BrokenExit.New(o.String(), "it leads to the tag %s, which no waypoint or door of %s has", link.Tag, link.Module).
					WithRemedy("If the exit has a way back, install the package that `kotorkit export` makes as a .zip. Otherwise correct the tag.")))
			}
		case here && o.Kind == gamefile.Door && (!tags[tag] || tag == res.Fold(o.Tag())):
			findings.Add(near(o, BrokenExit.New(o.String(), "it leads to its own module and to no other place there, so opening it only brings up a load screen")))
		case tag != "" && !tags[tag]:
			findings.Add(near(o, BrokenExit.New(o.String(), "it leads to the tag %s, which no waypoint or door of the area has", link.Tag)))
		case link.Module == "" && o.Kind == gamefile.Trigger && m.ownLayout: // two doors are linked so to open together
			findings.Add(near(o, BrokenExit.New(o.String(), "its link names no module, so the game does not follow it").
				WithRemedy("Set its LinkedToModule, also for a place in its own module.")))
		}
	}
	return findings
}

// destinations returns the tags that a link can lead to.
func destinations(git gamefile.GIT) map[string]bool {
	tags := map[string]bool{}
	for _, o := range append(git.Objects(gamefile.Waypoint), git.Objects(gamefile.Door)...) {
		tags[res.Fold(o.Tag())] = true
	}
	return tags
}

// lacks reports whether the installed module that link names is known not to
// have its tag. known keeps what has been read.
func (m *module) lacks(link gamefile.Link, known map[string]map[string]bool) bool {
	tag := res.Fold(link.Tag)
	// The waypoint of a way back cannot be there before the module has been built.
	if tag == "" || m.built != nil && strings.HasPrefix(tag, indoor.ArrivalPrefix(m.Mounted.Name)) {
		return false
	}
	if _, read := known[link.Module]; !read {
		known[link.Module] = nil
		if other, err := m.Installation.Module(link.Module); err == nil {
			if a, _, err := gamefile.Load(other); err == nil {
				known[link.Module] = destinations(a.GIT)
			}
		}
	}
	return known[link.Module] != nil && !known[link.Module][tag]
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

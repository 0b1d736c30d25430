package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/internal/wayback"
	"github.com/kotorkit/kotorkit/res"
)

// addWaysBack works out the patch for each module to which an exit with a way back
// leads from one of the package's own.
func (p *pack) addWaysBack(ctx context.Context, from *pack) (findings diag.List) {
	exits := slices.DeleteFunc(slices.Clone(from.exits), func(exit indoor.PlacedExit) bool { return exit.WayBack == nil })
	for number, exit := range exits {
		other, err := p.openPatch(ctx, exit.Module)
		if err != nil {
			findings.Add(diag.From(err).In(exit.Doorway.Room.Index).On(exit.Doorway.Target("exit.module")))
			continue
		}
		name := fmt.Sprintf("to%d_%s", number+1, from.name)
		findings.Add(from.addWayBack(other, exit, text.Shorten(name, res.MaxNameLength))...)
	}
	return findings
}

// openPatch returns the patch of another module, with that module's level.
func (p *pack) openPatch(ctx context.Context, name string) (*patch, error) {
	target, inst := p.game, p.installation
	at := slices.IndexFunc(p.patches, func(other *patch) bool { return other.module == name })
	switch {
	case at >= 0 && p.patches[at].level != nil:
		return p.patches[at], nil
	case !isIniName(name):
		return nil, notInstallable.New(name, "the installers cannot patch a module of this name")
	case inst == nil:
		return nil, noWayBack.New(name, "no game was found in which to look this module up")
	case inst.Game != 0 && inst.Game != target:
		return nil, noWayBack.New(name, "the package is for %s, and the game that was found is %s", target, inst.Game)
	}
	var source res.Source
	own := slices.IndexFunc(p.modules(), func(own *pack) bool { return own.name == name })
	if own >= 0 {
		source = res.Chain{p.modules()[own].resources, inst} // the installers copy before they patch
	} else {
		module, err := inst.Module(name)
		if err != nil {
			return nil, err
		}
		source = module
	}
	l, _, err := level.Load(ctx, source)
	if err != nil {
		return nil, noWayBack.New(name, "%s", diag.From(err).Message)
	}
	a := l.Files
	if !isIniName(a.Name) {
		return nil, notInstallable.New(name, "the installers cannot patch its area, which is called %q", a.Name)
	}
	if at < 0 {
		other := newPatch(inst, name, a.Name)
		if other.was, other.now = documents(a), documents(a); own >= 0 {
			other.spelled, other.rims = name, nil // the package's .mod hides them
		}
		at = add(&p.patches, other)
	}
	p.patches[at].level = l
	return p.patches[at], nil
}

// addWayBack adds a door or a trigger to other, or takes over the door that stands
// there, with blueprints of this name.
func (p *pack) addWayBack(other *patch, exit indoor.PlacedExit, name string) (findings diag.List) {
	report := func(kind diag.Kind, format string, args ...any) {
		findings.Add(kind.New(exit.Doorway.String(), format, args...).Near(exit.Doorway.Position).In(exit.Doorway.Room.Index).On(exit.Doorway.Target("exit.way_back")))
	}
	site, err := wayback.Find(other.level, *exit.WayBack, p.name)
	switch at := exit.WayBack.Position; {
	case errors.Is(err, wayback.ErrNoFloor):
		report(wayBackOffFloor, "%s has no floor in front of its way back at (%.2f, %.2f, %.2f)", other.module, at[0], at[1], at[2])
	case err != nil:
		report(wayBackBlocked, "its way back in %s cannot stand at (%.2f, %.2f, %.2f): %v", other.module, at[0], at[1], at[2], err)
	case slices.Contains(other.takenDoors, site.Door):
		report(wayBackBlocked, "its way back in %s takes a door that another exit has taken", other.module)
	case other.hasWaypointNear(exit.Waypoint, site.Position):
		report(wayBackBlocked, "its way back in %s stands on the waypoint %s, where the player arrives", other.module, exit.Waypoint)
	}
	if len(findings) > 0 {
		return findings
	}
	blueprint := func(t res.Type, file *gff.File) {
		add(&other.files, res.Entry{ID: res.NewID(name, t), Data: res.Memory(file.Encode())})
	}
	label, _ := gamefile.LocalizeText(tlk.Locale{}, name, iniText(p.title, p.name)) // every code page has ASCII
	link := gamefile.Link{Module: p.name, Tag: exit.Arrival, Label: label}
	git := gamefile.GIT{File: other.now[res.GIT]}
	addWay := func(way gamefile.Object) {
		way.SetTag(name)
		way.SetLink(link)
		git.Add(way)
	}
	row, hasModel := p.doorRow(other, site.Position)
	switch {
	case site.Door >= 0:
		door := &other.level.Doors[site.Door]
		// Its own blueprint may be locked or static, and other doors may share it.
		if old, ok := other.doorBlueprint(door.Entry); ok {
			if row = old.Row(); !door.Static && hasScripts(old) {
				report(wayBackDropsScripts, "its way back takes over the door %s of %s, which loses its scripts and its dialogue", door.Tag, other.module)
			}
		}
		blueprint(res.UTD, gamefile.NewUTD(p.game, name, row).File)
		changed := git.Objects(gamefile.Door)[site.Door]
		changed.Set("TemplateResRef", gff.ResRef(name))
		changed.SetLink(link)
		add(&other.takenDoors, site.Door)
	case hasModel && !exit.WayBack.Trigger:
		addWay(gamefile.NewObject(p.game, gamefile.Door, name, site.Pose))
		blueprint(res.UTD, gamefile.NewUTD(p.game, name, row).File)
	default:
		if !exit.WayBack.Trigger {
			report(wayBackTrigger, "its way back in %s is a trigger, for want of a door's model", other.module)
		}
		trigger := gamefile.NewObject(p.game, gamefile.Trigger, name, site.Pose)
		trigger.SetOutline(triggerOutline(site.Pose))
		addWay(trigger)
		blueprint(res.UTT, gamefile.NewTransitionUTT(name))
	}

	if exit.Waypoint == "" {
		waypoint := gamefile.NewObject(p.game, gamefile.Waypoint, name, geom.Pose{Position: site.Arrival, Facing: site.Facing})
		waypoint.SetTag(exit.Destination)
		git.Add(waypoint)
		blueprint(res.UTW, gamefile.NewUTW(name))
	}
	return findings
}

func (p *patch) hasWaypointNear(tag string, at geom.Vec3) bool {
	return tag != "" && slices.ContainsFunc(p.level.Files.GIT.Objects(gamefile.Waypoint), func(o gamefile.Object) bool {
		return strings.EqualFold(o.Tag(), tag) && geom.Flat(o.Pose().Position.Sub(at)).Len() < wayback.LeastDistance
	})
}

func (p *patch) doorBlueprint(door gamefile.Object) (gamefile.UTD, bool) {
	id, _ := door.Template()
	entry, ok := p.level.Files.Source.Find(id.Name, res.UTD)
	if !ok {
		return gamefile.UTD{}, false
	}
	file, err := gamefile.Read(entry)
	return gamefile.UTD{File: file}, err == nil
}

func hasScripts(door gamefile.UTD) bool {
	return slices.ContainsFunc(door.Root.Fields, func(field gff.Field) bool {
		name, _ := field.Value.(gff.ResRef)
		return name != "" && (gamefile.IsScriptLabel(field.Label) || field.Label == "Conversation")
	})
}

func triggerOutline(pose geom.Pose) []geom.Vec3 {
	frame := pose.Placement().Frame()
	const x, y = wayback.TriggerWidth / 2, wayback.TriggerDepth / 2
	return []geom.Vec3{frame.Point(geom.Vec3{-x, -y, 0}), frame.Point(geom.Vec3{x, -y, 0}), frame.Point(geom.Vec3{x, y, 0}), frame.Point(geom.Vec3{-x, y, 0})}
}

// doorRow returns the look of the other module's nearest door, or else of one of
// ours. The model must be one that the other module can load.
func (p *pack) doorRow(other *patch, near geom.Vec3) (int, bool) {
	table, _ := game.Doors(p.installation) // without it no row has a model
	theirs := other.level.Files.GIT.Objects(gamefile.Door)
	slices.SortStableFunc(theirs, func(a, b gamefile.Object) int {
		return cmp.Compare(geom.Distance(a.Pose().Position, near), geom.Distance(b.Pose().Position, near))
	})
	var blueprints []res.Entry
	for _, door := range theirs {
		id, _ := door.Template()
		if entry, ok := other.level.Files.Source.Find(id.Name, res.UTD); ok {
			blueprints = append(blueprints, entry)
		}
	}
	for _, entry := range append(blueprints, p.resources.Entries()...) {
		if entry.Type != res.UTD {
			continue
		}
		if file, err := gamefile.Read(entry); err == nil {
			row := gamefile.UTD{File: file}.Row()
			model, _ := table.Model(row)
			if _, ok := other.level.Files.Source.Find(model, res.MDL); ok {
				return row, true
			}
		}
	}
	return 0, false
}

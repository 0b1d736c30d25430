package export

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// The measures of a way back, in metres.
const (
	triggerWidth, triggerDepth = 3.0, 1.5
	// arrivalDistance is how far in front of it a player arrives, where there is room.
	arrivalDistance = 2.5
	// leastDistance keeps a player who arrives from stepping straight back.
	leastDistance = triggerDepth/2 + 0.5
	// levelSlack is how far above or below the floor its spot may be given.
	levelSlack = 2.0
)

// A patch is what an installer adds to another module.
type patch struct {
	module     string
	spelled    string // its name as its files have it
	hasRIM     bool   // it is one of the game's own
	area       *gamefile.Area
	floor      *floor.Floor // nil if none of its walkmeshes can be read
	objects    []gamefile.Object
	blueprints []res.Entry
}

// addWaysBack works out the patch for each module to which an exit with a way back leads.
func (p *pack) addWaysBack(ctx context.Context, exits []indoor.PlacedExit) (findings diag.List) {
	exits = slices.DeleteFunc(exits, func(exit indoor.PlacedExit) bool { return exit.WayBack == nil })
	for number, exit := range exits {
		at := slices.IndexFunc(p.patches, func(other *patch) bool { return other.module == exit.Module })
		if at < 0 {
			other, err := openPatch(ctx, exit.Module, p.game, p.installation)
			if err != nil {
				findings.Add(diag.From(err))
				continue
			}
			at = add(&p.patches, other)
		}
		name := fmt.Sprintf("to%d_%s", number+1, p.name)
		findings.Add(p.addWayBack(p.patches[at], exit, name[:min(len(name), res.MaxNameLength)])...)
	}
	return findings
}

// openPatch reads the other module, since a patch must name its area's GIT.
func openPatch(ctx context.Context, name string, target res.Game, inst *game.Installation) (*patch, error) {
	switch {
	case !isIniName(name):
		return nil, notInstallable.New(name, "the installers cannot patch a module of this name")
	case inst == nil:
		return nil, noWayBack.New(name, "no game was found in which to look this module up")
	case inst.Game != 0 && inst.Game != target:
		return nil, noWayBack.New(name, "the package is for %s, and the game that was found is %s", target, inst.Game)
	}
	module, err := inst.Module(name)
	if err != nil {
		return nil, err
	}
	l, _, err := level.Load(ctx, module)
	if err != nil {
		return nil, noWayBack.New(name, "%s", diag.From(err).Message)
	}
	a := l.Files
	if !isIniName(a.Name) {
		return nil, notInstallable.New(name, "the installers cannot patch its area, which is called %q", a.Name)
	}
	other := &patch{module: name, spelled: name, area: a}
	if stem, _, _ := strings.Cut(filepath.Base(module.Files[0]), "."); strings.TrimSpace(stem) == stem && res.Fold(stem) == name {
		other.spelled = stem
	}
	other.hasRIM = slices.ContainsFunc(module.Files, func(path string) bool { return strings.HasSuffix(res.Fold(path), ".rim") })
	if l.Floors() > 0 {
		other.floor = l.Floor
	}
	return other, nil
}

// addWayBack adds a door or a trigger to other, with blueprints of this name.
func (p *pack) addWayBack(other *patch, exit indoor.PlacedExit, name string) (findings diag.List) {
	pose := gamefile.Pose{Position: exit.WayBack.Position, Facing: exit.WayBack.Facing}
	arrival, ok := other.arrivalBefore(&pose)
	if !ok {
		return diag.List{wayBackAstray.New(exit.Doorway.String(), "%s has no floor in front of its way back at (%.2f, %.2f, %.2f)",
			other.module, pose.Position[0], pose.Position[1], pose.Position[2]).Near(exit.Doorway.Position).In(exit.Doorway.Room.Index)}
	}
	blueprint := func(t res.Type, file *gff.File) {
		add(&other.blueprints, res.Entry{ID: res.NewID(name, t), Data: res.Memory(file.Encode())})
	}
	var way gamefile.Object
	if row, found := p.doorRow(other, pose.Position); found && !exit.WayBack.Trigger {
		way = gamefile.NewObject(p.game, gamefile.Door, name, pose)
		blueprint(res.UTD, gamefile.NewUTD(p.game, name, row).File)
	} else {
		if !exit.WayBack.Trigger {
			findings.Add(wayBackTrigger.New(exit.Doorway.String(), "its way back in %s is a trigger, for want of a door's model", other.module))
		}
		way = gamefile.NewObject(p.game, gamefile.Trigger, name, pose)
		way.SetOutline(triggerOutline(pose))
		blueprint(res.UTT, gamefile.NewTransitionUTT(name))
	}
	label, _ := gamefile.LocalizeText(name, iniText(p.title, p.name)) // every code page has ASCII
	way.SetTag(name)
	way.SetLink(gamefile.Link{Module: p.name, Tag: exit.Arrival, Label: label})
	add(&other.objects, way)

	if exit.Waypoint == "" {
		waypoint := gamefile.NewObject(p.game, gamefile.Waypoint, name, gamefile.Pose{Position: arrival, Facing: pose.Facing})
		waypoint.SetTag(exit.Destination)
		add(&other.objects, waypoint)
		blueprint(res.UTW, gamefile.NewUTW(name))
	}
	return findings
}

// arrivalBefore returns where on the floor in front of pose a player can stand,
// and lowers or raises pose to that floor.
func (p *patch) arrivalBefore(pose *gamefile.Pose) (geom.Vec3, bool) {
	ahead := geom.Toward(pose.Facing)
	if p.floor == nil {
		return pose.Position.Add(ahead.Mul(arrivalDistance)), true
	}
	// A door stands against a wall, so its own spot may be just off the floor.
	for distance := 0.0; distance < leastDistance; distance += floor.Radius {
		first, ok := p.floor.Under(pose.Position.Add(ahead.Mul(distance)))
		if !ok || math.Abs(first.At[2]-pose.Position[2]) > levelSlack {
			continue
		}
		last := p.floor.Step(first, ahead.Mul(arrivalDistance-distance), floor.Radius)
		if last.At.Sub(pose.Position).Dot(ahead) >= leastDistance {
			pose.Position[2] = first.At[2]
			return last.At, true
		}
	}
	return geom.Vec3{}, false
}

func triggerOutline(pose gamefile.Pose) []geom.Vec3 {
	frame := pose.Placement().Frame()
	const x, y = triggerWidth / 2, triggerDepth / 2
	return []geom.Vec3{frame.Point(geom.Vec3{-x, -y, 0}), frame.Point(geom.Vec3{x, -y, 0}), frame.Point(geom.Vec3{x, y, 0}), frame.Point(geom.Vec3{-x, y, 0})}
}

// doorRow returns the look of the other module's nearest door, or else of one of
// ours. The model must be one that the other module can load.
func (p *pack) doorRow(other *patch, near geom.Vec3) (int, bool) {
	table, _ := game.Doors(p.installation) // without it no row has a model
	theirs := other.area.GIT.Objects(gamefile.Door)
	slices.SortStableFunc(theirs, func(a, b gamefile.Object) int {
		return cmp.Compare(geom.Distance(a.Pose().Position, near), geom.Distance(b.Pose().Position, near))
	})
	var blueprints []res.Entry
	for _, door := range theirs {
		id, _ := door.Template()
		if entry, ok := other.area.Source.Find(id.Name, res.UTD); ok {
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
			if _, ok := other.area.Source.Find(model, res.MDL); ok {
				return row, true
			}
		}
	}
	return 0, false
}

package extract

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A Mode says what a map has of the module that it is imported from.
type Mode string

// The modes.
const (
	// Rooms is a new module of the same rooms, with plain doors.
	Rooms Mode = ""
	// Content is a copy under a new id, with all that stands in it.
	Content Mode = "content"
	// Extend is the module itself: a build changes only what the map has changed.
	Extend Mode = "extend"
)

// Imported is a module as a map.
type Imported struct {
	Map *indoor.Map
	// Kit is what the map's rooms come from. It is nil if the map is the one that a
	// module built by kotorkit carries, which names the kits that it was made from.
	Kit *Summary
	// Files belong in the map's project folder.
	Files []res.Entry
}

// Import returns the map that puts every room of a module back, with its doors,
// entry point, light, fog, sound and sky. It saves the kit that the map needs in
// the kits folder dir, unless the same kit is there already, and leaves saving
// the map to the caller.
func Import(ctx context.Context, module *game.Module, dir string, options Options) (*Imported, diag.List, error) {
	if entry, built := module.Own().Find(indoor.Stored.Name, indoor.Stored.Type); built && options.Mode != Content {
		m, err := indoor.LoadStored(entry)
		if err != nil {
			return nil, nil, err
		}
		// To extend an extension is to go on with its map.
		if m.Path = ""; options.Mode == Rooms || m.Settings.Extends != nil {
			return &Imported{Map: m}, nil, nil
		}
	}
	options.TexturesOnly = false
	var m *indoor.Map
	var findings diag.List
	makeMap := func(x *extraction) error {
		if len(x.rooms) == 0 {
			findings = slices.DeleteFunc(x.report.findings(), func(f diag.Finding) bool { return f.Severity == diag.Note })
			return nothingToImport.New(module.Name, "it has no room with a floor")
		}
		if name := res.Fold(module.Name); options.Mode == Extend && !res.IsPlainName(name) {
			return nothingToImport.New(module.Name, "the game cannot load a module of this name").WithRemedy("Give the file the name that it has in the game.")
		}
		if m = x.newMap(); options.Mode == Extend {
			return nil // its links stay as they are
		}
		return x.checkSeams(ctx, m)
	}
	x, saved, err := save(ctx, module, dir, options, makeMap)
	if kit.Exists.Matches(err) && !options.Force {
		if x = reuse(ctx, module, dir, options); x != nil {
			err = makeMap(x)
		}
	}
	if err != nil {
		return nil, findings, cmp.Or(ctx.Err(), err)
	}
	findings = append(x.report.findings(), saved...)
	imported := &Imported{Map: m, Kit: x.summary(dir)}
	if options.Mode == Content {
		imported.Files = x.contentFiles()
	}
	if options.Mode != Rooms { // the map has those doors
		findings = slices.DeleteFunc(findings, func(f diag.Finding) bool { return f.ID == strayDoor.ID })
	}
	return imported, findings, nil
}

// reuse returns the extraction of a module if the kit in dir has all of it, and otherwise nil.
func reuse(ctx context.Context, module *game.Module, dir string, options Options) *extraction {
	id, _ := kitID(module.Name, options) // saving has got past it
	saved, err := kit.Load(ctx, filepath.Join(dir, id+".json"))
	if err != nil || saved.ID != id {
		return nil
	}
	x, err := run(ctx, module, saved, options)
	if err != nil || !x.addsNothing() {
		return nil
	}
	x.report.add(kitReused.New(saved.Path, "this kit of %s was left as it is", module.Name))
	return x
}

func (x *extraction) newMap() *indoor.Map {
	m := indoor.New(mapID(x.area.Name), x.title())
	// A line of dialog.tlk would mean something else in the other game, so the map
	// gets its text, under the game's language.
	name, locale := x.area.ARE.Name(), x.module.Installation.Locale()
	texts := gamefile.Texts(locale, name)
	if title := x.title(); len(texts) == 0 || name.StrRef >= 0 && !slices.Contains(slices.Collect(maps.Values(texts)), title) {
		texts[2*int(locale.Language)] = title
	}
	m.Name.Texts = texts
	m.Target = x.game()
	settings := x.area.Settings()
	m.Lighting, m.Settings.Sound, m.Settings.Atmosphere = settings.Lighting, settings.Audio, settings.Atmosphere
	if fog := settings.Fog; fog != nil && geom.InReach(geom.Vec3{fog.Near, fog.Far}) {
		m.Settings.Fog = fog
	}
	if x.sky != nil {
		m.Skybox, m.Settings.SkyPosition = x.sky.name, geom.RoundVec(x.sky.origin, decimals)
	}
	for _, r := range x.rooms {
		m.Add(r.component, geom.Placement{Position: r.centre()})
	}
	entered, spot := x.spotOf(x.area.IFO.Entry())
	if entered != nil {
		m.Rooms[slices.Index(x.rooms, entered)].Extra.Entry = &indoor.Entry{Spot: spot}
	}
	if x.options.Mode == Extend {
		x.extend(m)
		return m
	}
	if entered == nil {
		x.report.add(notImported.New(x.module.Name, "its entry point is on none of its floors").
			WithRemedy("A build picks one, or you can set it in the editor."))
	}
	if x.options.Mode == Content {
		x.copyContent(m)
		return m
	}
	inMap := map[*room]*indoor.Room{}
	for i, r := range x.rooms {
		inMap[r] = &m.Rooms[i]
		for _, d := range r.doorways {
			if d.index != noHook {
				m.Rooms[i].SetDoorway(x.doorwaySetting(d))
			}
		}
	}
	x.importObjects(inMap)
	x.reportLostExits()
	return m
}

// mapID returns an id that is unlike the module's own: a module of the same name
// would take the original's place in the game, and break its story.
func mapID(areaName string) string {
	const longest = 11 // so that the name of its load screen fits
	id := "my_" + strings.ReplaceAll(res.Slug(areaName), "_", "")
	if id == "my_s" || id == "my_dlg" || id == "my_" { // endings that the game reserves
		id += "1"
	}
	return text.Shorten(id, longest)
}

// doorwaySetting returns what the hook itself does not say about a doorway's door.
func (x *extraction) doorwaySetting(d *doorway) indoor.DoorwaySetting {
	setting, other := indoor.DoorwaySetting{Hook: d.index}, x.across(d)
	if d.Found == nil || other != nil && other.Found == d.Found && other.room.row < d.room.row {
		return setting
	}
	setting.Exit = x.exitOf(d)
	if blueprint := d.door; blueprint != nil && blueprint.Locked() && (other != nil || setting.Exit != nil) {
		// Without the story, nothing would ever open a door that needs a key or a script.
		if setting.Locked = blueprint.Root.Byte("KeyRequired") == 0; !setting.Locked {
			x.report.add(notImported.New(blueprint.template+".utd", "this door needed a key or a script to open, and is now unlocked").
				WithRemedy("Lock it in the editor if the player should have to pick or bash it."))
		}
	}
	return setting
}

// exitOf returns where the door of an unused doorway leads, if that is another module.
func (x *extraction) exitOf(d *doorway) *indoor.Exit {
	if d.Found == nil || x.across(d) != nil {
		return nil
	}
	link, leaves := d.Found.Entry.Link()
	if !leaves || link.Tag == "" || !res.IsPlainName(res.Fold(link.Module)) {
		return nil
	}
	return &indoor.Exit{Module: res.Fold(link.Module), Waypoint: link.Tag, Label: x.module.Installation.Localized(link.Label)}
}

// spotOf returns the room whose floor a pose is on, and the pose in that room's frame.
func (x *extraction) spotOf(pose geom.Pose) (*room, indoor.Spot) {
	if !geom.InReach(pose.Position) || !geom.InReach(geom.Vec3{pose.Facing}) {
		return nil, indoor.Spot{}
	}
	spot, ok := x.floor.Under(pose.Position)
	if !ok {
		return nil, indoor.Spot{}
	}
	r := x.roomAt(spot.Row)
	return r, indoor.Spot{Position: r.local(spot.At), Facing: geom.Wrap(geom.Round(pose.Facing, 2))}
}

// importObjects brings the map notes along, and says what stays behind.
func (x *extraction) importObjects(inMap map[*room]*indoor.Room) {
	counts := map[gamefile.Kind]int{}
	for _, object := range x.area.GIT.All() {
		note, isNote := object.MapNote()
		text := x.module.Installation.Localized(note)
		if r, spot := x.spotOf(object.Pose()); object.Kind == gamefile.Waypoint && isNote && text != "" && r != nil {
			extra := &inMap[r].Extra
			extra.Objects = append(extra.Objects, indoor.Object{Kind: gamefile.Waypoint, Pose: spot, Tag: object.Tag(), Note: text})
		} else if object.Kind != gamefile.Door {
			counts[object.Kind]++
		}
	}
	var left []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		left = append(left, diag.Plural(counts[kind], kind.String()))
	}
	if len(left) > 0 {
		x.report.add(notImported.New(x.module.Name, "the map does not have its %s", strings.Join(left, ", ")).WithRemedy(useContent))
	}
}

const useContent = "To have all that, import the module with --content."

// reportLostExits names each door and trigger to another module that is no exit of the map.
func (x *extraction) reportLostExits() {
	kept := map[*gff.Struct]bool{}
	for _, r := range x.rooms {
		for _, d := range r.doorways {
			if d.index != noHook && x.exitOf(d) != nil {
				kept[d.Found.Entry.Struct] = true
			}
		}
	}
	for _, entry := range x.area.GIT.All() {
		if link, ok := entry.Link(); ok && link.Module != "" && !kept[entry.Struct] {
			f := notImported.New(entry.String(), "the map does not have this exit to %s", res.Fold(link.Module)).WithRemedy(useContent)
			if at := entry.Pose().Position; geom.InReach(at) {
				f = f.Near(at)
			}
			x.report.add(f)
		}
	}
}

// checkSeams reports each link between two rooms that the map does not make again.
func (x *extraction) checkSeams(ctx context.Context, m *indoor.Map) error {
	layout, _, err := indoor.Resolve(ctx, m, kit.NewLibrary(x.kit))
	if err != nil {
		return err
	}
	for i, r := range x.rooms {
		for _, d := range r.doorways {
			neighbour, placed := x.roomAt(d.Run.Link), layout.Rooms[i].Doorway(d.index)
			if neighbour != nil && neighbour != r && (placed == nil || placed.Other == nil) {
				x.report.add(seamLost.New(layout.Rooms[i].String(), "its doorway %d led to %s, and is joined to nothing", d.Hook, neighbour.component.ID).
					Near(d.Position).In(i))
			}
		}
	}
	return nil
}

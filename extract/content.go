package extract

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// copyContent gives the map the module's objects and doors, and the scripts and
// other fields of its ARE and IFO.
func (x *extraction) copyContent(m *indoor.Map) {
	// What led within the module leads within the copy.
	moduleOf := func(name string) string {
		if res.Fold(name) == res.Fold(x.module.Name) {
			return m.ID
		}
		return res.Fold(name)
	}
	inDoorway := x.importDoors(m, moduleOf)
	var left []string
	for _, entry := range x.area.GIT.All() {
		o, ok := x.objectOf(entry)
		switch {
		case inDoorway[entry.Struct]:
		case !ok || !x.hasBlueprint(entry):
			left = append(left, entry.String())
		default:
			if o.Exit != nil && o.Exit.Module != "" {
				o.Exit.Module = moduleOf(o.Exit.Module)
			}
			m.AddObject(x.roomNear(o.Position), o)
		}
	}
	if len(left) > 0 {
		x.report.add(notImported.New(x.module.Name, "%s with no blueprint or no place were left out: %s", diag.Plural(len(left), "object"), diag.Some(left)))
	}
	// The map's own settings, and what a build derives, must not be pinned by a field.
	fields := func(blank, file *gff.File, parts ...string) indoor.Fields {
		all := gamefile.Diff(blank, file)
		maps.DeleteFunc(all, func(path string, value any) bool {
			label, _, _ := strings.Cut(path, "/")
			return value == nil || slices.ContainsFunc(parts, func(part string) bool { return label == part || part[0] == '*' && strings.Contains(label, part[1:]) })
		})
		return all
	}
	are := gamefile.NewARE(x.game(), m.ID, nil)
	x.area.Settings().Apply(are, gamefile.NewGIT())
	m.Settings.AreaFields = fields(are.File, x.area.ARE.File, "Rooms", "Map", "Name", "DynAmbientColor", "*Fog", "*Grass_", "*Chance", "DefaultEnvMap")
	m.Settings.ModuleFields = fields(gamefile.NewIFO(m.ID).File, x.area.IFO.File, "Mod_Area_list", "Mod_Name", "Mod_ID", "*Mod_Entry_")
}

func (x *extraction) hasBlueprint(entry gamefile.Object) bool {
	id, _ := entry.Template()
	_, found := x.module.Find(id.Name, id.Type)
	return found || !entry.Kind.ReadsBlueprint()
}

// importDoors makes the doors that stand in doorways the settings of those, so that
// they follow when rooms are rearranged. It returns their entries.
func (x *extraction) importDoors(m *indoor.Map, moduleOf func(string) string) map[*gff.Struct]bool {
	inDoorway := map[*gff.Struct]bool{}
	for i, r := range x.rooms {
		for _, d := range r.doorways {
			if d.index == noHook || d.Found == nil || inDoorway[d.Found.Entry.Struct] || !x.hasBlueprint(d.Found.Entry) {
				continue
			}
			o, _ := x.objectOf(d.Found.Entry)
			setting := indoor.DoorwaySetting{Hook: d.index, DoorSettings: indoor.DoorSettings{Template: o.Template, Tag: o.Tag}}
			if link, ok := d.Found.Entry.Link(); ok && link.Tag != "" {
				setting.Exit = &indoor.Exit{Module: moduleOf(cmp.Or(link.Module, x.module.Name)), Waypoint: link.Tag, Label: x.module.Installation.Localized(link.Label)}
			}
			if setting.Exit != nil && x.across(d) != nil { // only an object can be an exit at a joint
				setting = indoor.DoorwaySetting{Hook: d.index, NoDoor: true}
			} else {
				inDoorway[d.Found.Entry.Struct] = true
			}
			m.Rooms[i].SetDoorway(setting)
		}
	}
	return inDoorway
}

// contentFiles returns the module's resources but for those that a build makes of a map and its kit.
func (x *extraction) contentFiles() []res.Entry {
	isRoom := func(name string) bool {
		return slices.ContainsFunc(x.level.Rooms, func(r *level.Room) bool { return r.Name == name })
	}
	hasModels := slices.ContainsFunc(x.ownOf(res.MDL), func(model res.Entry) bool { return !isRoom(model.Name) })
	return slices.DeleteFunc(slices.Clone(x.own.Entries()), func(file res.Entry) bool {
		switch _, inKit := x.textures[file.Name]; {
		case file.Type == res.TXT && strings.HasPrefix(file.Name, "kotorkit_"): // a build's own map and record
			return true
		case texture.IsImage(file.Type) || file.Type == res.TXI: // another model may share a room's
			return inKit && !hasModels || file.Name == gamefile.MinimapName(x.area.Name)
		case file.Type == res.MDL || file.Type == res.MDX || file.Type == res.WOK:
			return isRoom(file.Name)
		}
		return slices.Contains([]res.Type{res.IFO, res.ARE, res.GIT, res.LYT, res.VIS, res.PTH}, file.Type)
	})
}

// objectOf fails for an entry that no map can hold.
func (x *extraction) objectOf(entry gamefile.Object) (indoor.Object, bool) {
	if !geom.InReach(entry.Pose().Position) {
		return indoor.Object{}, false
	}
	o := object.FromGIT(entry, x.game())
	isFar := func(p geom.Vec3) bool { return !geom.InReach(p) }
	return o, !slices.ContainsFunc(o.Points(), isFar) && !slices.ContainsFunc(o.Faults(), func(f object.Fault) bool { return !f.Harmless })
}

// roomNear returns the index of the room whose floor is under a point, or else is nearest.
func (x *extraction) roomNear(p geom.Vec3) int {
	if spot, ok := x.floor.Under(p); ok {
		return slices.Index(x.rooms, x.roomAt(spot.Row))
	}
	at := geom.BoxOf(p)
	return slices.Index(x.rooms, slices.MinFunc(x.rooms, func(a, b *room) int { return cmp.Compare(a.gapTo(at), b.gapTo(at)) }))
}

package build

import (
	"fmt"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/assets"
	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/doorfit"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// addObjects lists the level's doors and objects in the GIT, sets the map's fields
// in the ARE and the IFO, and returns the files that all those need.
func (j job) addObjects(c content, m *modfile.Module, names *assets.Namer) ([]res.Entry, diag.List) {
	d := m.Documents
	doors := doorSet{fitted: c.doors, names: names, byVariety: map[doorVariety]string{}, byContent: map[string]string{}}
	var placed []blueprint.Placed
	var keys []string
	for _, door := range c.level.Doors {
		placed, keys = append(placed, doors.place(door)), append(keys, modfile.DoorKey(door.Doorway.Room.ID, door.Doorway.Hook))
	}
	counts := map[string]int{}
	for _, o := range c.level.Objects {
		if o.Kind.List() != "" {
			placed, keys = append(placed, j.place(o, c.level.Rooms[o.Room], names)), append(keys, editKey(o, c.level.Rooms[o.Room], counts))
		}
	}
	result := j.finder().Compile(j.target, placed,
		blueprint.Patch{File: d[res.ARE], Fields: j.Map.Settings.AreaFields, Key: "area_fields"},
		blueprint.Patch{File: d[res.IFO], Fields: j.Map.Settings.ModuleFields, Key: "module_fields"})
	m.Keys = map[*gff.Struct]string{}
	for i, entry := range result.Entries {
		if entry.Struct != nil {
			m.Keys[entry.Struct] = keys[i]
			gamefile.GIT{File: d[res.GIT]}.Add(entry)
		}
	}
	return append(doors.files, result.Files.Entries()...), result.Findings
}

// editKey returns what ties other tools' edits to an object, or "" for its tag.
func editKey(o level.Object, room *level.Room, counts map[string]int) string {
	switch {
	case o.Furniture != "":
		key := fmt.Sprint("furniture ", room.ID, " ", text.Hash(o.Furniture, 6))
		counts[key]++
		return fmt.Sprint(key, " ", counts[key])
	case o.Index != level.NoIndex:
		return modfile.ObjectKey(o.ID)
	}
	return ""
}

func (j job) place(o level.Object, room *level.Room, names *assets.Namer) blueprint.Placed {
	p := blueprint.Placed{
		Object: o.Object, ResRef: fmt.Sprintf("%s_%d", j.prefix(), o.ID), Subject: fmt.Sprintf("%s in %s", o.Object, room),
		Target: diag.Target{Kind: diag.ObjectTarget, Room: o.Room, Index: o.Index},
	}
	if o.Index == level.NoIndex {
		p.Target = diag.Target{Kind: diag.RoomTarget, Room: o.Room}
	}
	if o.Has("exit") && o.Exit.Module == "" && !o.Exact { // the engine follows no link without a module
		p.Exit = &object.Exit{Module: j.name, Waypoint: o.Exit.Waypoint, Label: o.Exit.Label}
	}
	switch {
	case o.Furniture != "":
		p.ResRef, p.Target.Key = names.Shared(assets.BlueprintLetter, o.Furniture), "furnished"
		if from := j.layout.Rooms[o.Room].Component.Kit.Extra.Game; from != 0 && from != j.target {
			p.Fields = p.Fields.With("Appearance", nil) // the model gives this game's row
		}
	case o.Template != "" && !o.HasStory() && !o.Customised() && o.Exit == nil:
		p.ResRef = names.Shared(assets.BlueprintLetter, o.Template)
	}
	return p
}

// A doorSet makes the UTDs of a kit's doors. Doors that are equal share one.
type doorSet struct {
	fitted    doorfit.Doors
	names     *assets.Namer
	byVariety map[doorVariety]string
	byContent map[string]string
	files     []res.Entry
}

type doorVariety struct {
	door           *level.DoorType
	static, locked bool
}

// place returns a doorway's door as an object.
func (s *doorSet) place(door level.Door) blueprint.Placed {
	d := door.Doorway
	p := blueprint.Placed{
		Object: door.Settings.Object(door.Pose), Subject: "the door in " + d.String(),
		Target: diag.Target{Kind: diag.DoorwayTarget, Room: d.Room.Row, Index: d.Hook},
	}
	if p.Tag = door.Tag; door.Exit != nil {
		p.Exit = &object.Exit{Module: door.Exit.Module, Waypoint: door.Exit.Destination, Label: door.Exit.Label}
	}
	v := doorVariety{door.Type, door.Static, door.Locked}
	switch {
	case door.Type == nil:
		if door.Locked {
			p.Locked = &door.Locked
		}
		if door.Static {
			p.Fields = p.Fields.With("Static", true)
		}
	case p.Customised() || door.Locked: // giving one a key with another tool leaves the others alone
		p.Base = s.blueprint(v).File
	default:
		p.Template = s.shared(v)
		return p
	}
	p.ResRef = s.names.Name(assets.DoorLetter, d.Tag())
	return p
}

func (s *doorSet) blueprint(v doorVariety) gamefile.UTD {
	utd := gamefile.UTD{File: s.fitted.ByType[v.door].Blueprint.Clone()}
	if utd.SetStatic(v.static); v.locked {
		utd.SetLocked(true)
	}
	return utd
}

// shared returns the name of the UTD of all doors of a variety.
func (s *doorSet) shared(v doorVariety) string {
	if s.byVariety[v] == "" {
		utd := s.blueprint(v)
		utd.Rename("")
		content := string(utd.Encode())
		if s.byContent[content] == "" {
			name := s.names.Name(assets.DoorLetter, fmt.Sprint(v.door.Name, v.static, v.locked))
			utd.Rename(name)
			s.byContent[content], s.files = name, append(s.files, newEntry(name, res.UTD, res.Memory(utd.Encode())))
		}
		s.byVariety[v] = s.byContent[content]
	}
	return s.byVariety[v]
}

package extend

import (
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/res"
)

var (
	doorOpened = diag.Kind{
		ID: "dummy-door-opened", Severity: diag.Note,
		Meaning: "A room was joined behind a door of the extended module that could never be opened. That door now has a blueprint of its own, which opens.",
		Remedy:  "To have it locked, give the door a lock or a key.",
	}
	doorLeaves = diag.Kind{
		ID: "door-leads-elsewhere", Severity: diag.Warning,
		Meaning: "A room was joined behind a door of the extended module that takes the player to another place.",
		Remedy:  "Remove the door's exit, or join the room elsewhere.",
	}
	objectGone = diag.Kind{
		ID: "original-object-gone", Severity: diag.Warning,
		Meaning: "The map changes an object that the extended module no longer has. Another mod may have removed it.",
		Remedy:  "To have the object all the same, place a new one.",
	}
)

// OpenDoors makes the doors among a map's objects that stand before new rooms
// open, where those are static or need a key that does not exist.
func OpenDoors(arranged *level.Level, finder *blueprint.Finder) (findings diag.List) {
	for i := range arranged.Objects {
		o := &arranged.Objects[i]
		if o.Kind != gamefile.Door || !slices.ContainsFunc(arranged.Joints, func(j level.Joint) bool { return !j.A.IsAsInGame() && j.A.Holds(o.Position) }) {
			continue
		}
		report := func(f diag.Finding) {
			findings.Add(f.Near(o.Position).In(o.Room).On(diag.Target{Kind: diag.ObjectTarget, Room: o.Room, Index: o.Index}))
		}
		if o.Has("exit") && o.Exit.Waypoint != "" {
			report(doorLeaves.New(o.String(), "it leads to %s, and not to the room behind it", o.Exit.Waypoint))
			continue
		}
		file, err := finder.Read(gamefile.Door, o.Template)
		if err != nil {
			continue // check reports it
		}
		utd := gamefile.UTD{File: file}
		if !utd.Static() && (!utd.Locked() || utd.Root.Byte("KeyRequired") == 0 || utd.Root.Text("KeyName") != "") {
			continue
		}
		labels := []string{"Static"}
		if o.Locked == nil && o.Key == "" && o.Difficulty == nil {
			labels = append(labels, "Locked")
		}
		if o.Key == "" {
			labels = append(labels, "KeyRequired")
		}
		for _, label := range labels {
			if o.Fields[label] == nil {
				o.Fields = o.Fields.With(label, false)
			}
		}
		report(doorOpened.New(o.String(), "it was only for show, and now opens"))
	}
	return findings
}

// Objects makes the module's GIT follow the map. built has the entries of all the
// map's doors and objects, and byID those of the objects. It returns the entry of
// the module's GIT that each of built became.
func (a *Area) Objects(built gamefile.GIT, byID map[int]*gff.Struct, locale tlk.Locale) (became map[*gff.Struct]*gff.Struct, findings diag.List) {
	became = map[*gff.Struct]*gff.Struct{}
	for _, kind := range gamefile.ListedKinds() {
		var imported []gamefile.Object
		var ids []int
		for _, o := range a.layout.Map.Settings.Extends.Objects {
			if o.Kind == kind {
				_, template := gamefile.SplitTemplate(o.Template)
				entry, _ := object.ToGIT(o, a.game, locale, res.Fold(template))
				imported, ids = append(imported, entry), append(ids, o.ID)
			}
		}
		own := a.Files.GIT.Objects(kind)
		matches := gamefile.Match(imported, own).To
		var removed []gamefile.Object
		for i, was := range imported {
			now := byID[ids[i]]
			switch at := matches[i]; {
			case now == nil && at >= 0:
				removed = append(removed, own[at])
			case at >= 0:
				became[now] = own[at].Struct
				copyChanges(own[at].Struct, was.Struct, now)
			case now != nil:
				if became[now] = nil; len(gamefile.ChangedFields(was.Struct, now)) > 0 {
					findings.Add(objectGone.New(was.String(), "the module no longer has it, so its changes are left out").Near(was.Pose().Position))
				}
			}
		}
		a.replace(kind, removed, built.Objects(kind), became)
	}
	return became, findings
}

// replace removes entries from one list of the GIT, and adds those of built that are
// new. One that stands where another is removed takes its place in the list.
func (a *Area) replace(kind gamefile.Kind, removed, built []gamefile.Object, became map[*gff.Struct]*gff.Struct) {
	git := a.Files.GIT
	for _, entry := range built {
		if _, isOriginal := became[entry.Struct]; isOriginal {
			continue
		}
		i := slices.IndexFunc(removed, func(o gamefile.Object) bool {
			return geom.Distance(o.Pose().Position, entry.Pose().Position) < level.DoorReach
		})
		if became[entry.Struct] = entry.Struct; i < 0 {
			git.Add(entry)
			continue
		}
		became[entry.Struct], removed[i].Fields = removed[i].Struct, entry.Fields
		removed = slices.Delete(removed, i, i+1)
	}
	for _, o := range removed {
		git.Root.Set(kind.List(), slices.DeleteFunc(git.Root.List(kind.List()), func(s *gff.Struct) bool { return s == o.Struct }))
	}
}

// copyChanges does to target what turned before into after.
func copyChanges(target, before, after *gff.Struct) {
	for _, field := range gamefile.ChangedFields(before, after) {
		inner, isStruct := field.Value.(*gff.Struct)
		if own := target.Struct(field.Label); isStruct && own != nil && before.Struct(field.Label) != nil {
			copyChanges(own, before.Struct(field.Label), inner)
		} else {
			target.Set(field.Label, field.Value)
		}
	}
	for _, field := range before.Fields {
		if after.Value(field.Label) == nil {
			target.Delete(field.Label)
		}
	}
}

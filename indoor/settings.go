package indoor

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// Setting returns what the map says about a doorway, from either side of its joint.
func (l *Layout) Setting(d *Doorway) DoorwaySetting {
	setting := l.Map.Rooms[d.Room.Index].Doorway(d.Hook)
	if d.Other == nil {
		return setting
	}
	other := l.Map.Rooms[d.Other.Room.Index].Doorway(d.Other.Hook)
	if !d.IsPrimary() {
		setting, other = other, setting
	}
	return DoorwaySetting{
		Hook: d.Hook, Door: cmp.Or(setting.Door, other.Door),
		NoDoor: setting.NoDoor || other.NoDoor, Locked: setting.Locked || other.Locked,
		DoorSettings: setting.Or(other.DoorSettings),
	}
}

// SetDoorway makes setting the only one for a doorway, on both sides of its
// joint. m is the layout's map or a clone of it.
func (m *Map) SetDoorway(d *Doorway, setting DoorwaySetting) {
	if d.Other != nil {
		m.Rooms[d.Other.Room.Index].SetDoorway(DoorwaySetting{Hook: d.Other.Hook})
	}
	setting.Hook = d.Hook
	m.Rooms[d.Room.Index].SetDoorway(setting)
}

// Door returns the kit door that ref names.
func (l *Layout) Door(ref DoorRef) (*kit.Door, error) {
	k, err := l.Kits.Kit(ref.Kit)
	if err != nil {
		// A module as a kit is in no folder.
		i := slices.IndexFunc(l.Rooms, func(r *Placed) bool { return r.Component != nil && r.Component.Kit.ID == ref.Kit })
		if i < 0 {
			return nil, err
		}
		k = l.Rooms[i].Component.Kit
	}
	if door := k.Door(ref.Index); door != nil {
		return door, nil
	}
	return nil, badSetting.New(k.ID, "the kit has %s, counted from 0, so there is no door %d", diag.Plural(len(k.Doors), "door"), ref.Index)
}

// A PlacedExit is an exit with the tags that tie the two modules together.
type PlacedExit struct {
	Exit
	Doorway *Doorway
	// Arrival is the tag of the waypoint inside the doorway, which a build adds
	// and the way back leads to.
	Arrival string
	// Destination is the tag in the other module that the exit leads to. Unless
	// the exit names a waypoint, the way back brings one with this tag.
	Destination string
}

// ArrivalPrefix starts the tag of each waypoint at which one arrives from a module.
func ArrivalPrefix(module string) string { return level.ArrivalPrefix(module) }

// Exits returns the unused doorways that lead to other modules.
func (l *Layout) Exits() []PlacedExit {
	var exits []PlacedExit
	// Tags count exits to one module only, so that other edits to the map do
	// not break a way back that is already installed.
	counts := map[string]int{}
	byRoomID := func(a, b *Doorway) int { return a.Room.ID - b.Room.ID }
	for _, d := range slices.SortedStableFunc(l.Doorways(), byRoomID) {
		setting := l.Setting(d)
		if setting.Exit == nil {
			continue
		}
		exit := PlacedExit{Exit: *setting.Exit, Doorway: d}
		exit.Module = res.Fold(exit.Module)
		counts[exit.Module]++
		number := strconv.Itoa(counts[exit.Module])
		exit.Arrival = ArrivalPrefix(exit.Module) + number
		if l.isLift(exit.Exit) { // the first and the second lead to each other, and so on
			number = strconv.Itoa(((counts[exit.Module] - 1) ^ 1) + 1)
		}
		exit.Destination = cmp.Or(exit.Waypoint, ArrivalPrefix(l.Map.ID)+number)
		exits = append(exits, exit)
	}
	return exits
}

// checkSettings reports what the map asks for that cannot be done.
func (l *Layout) checkSettings() diag.List {
	findings := append(l.checkValues(), l.checkExtension()...)
	if _, err := l.Map.ModuleName(); err != nil {
		id := PlainID(l.Map.ID, "myarea")
		findings.Add(diag.From(err).On(diag.Target{Kind: diag.MapTarget, Key: "module_id"}).WithFix(diag.Fix{Label: "Use " + id, Action: diag.Set, Value: id}))
	}
	if from := l.Map.restoredFrom; from != "" {
		findings.Add(keysRestored.New(l.Map.Path, "it was saved without its \"kotorkit\" keys, so they are taken from %s", from))
	}
	if l.Map.hasTiles() {
		findings.Add(tileLayout.New(l.Map.Path, "the map has a tile_layout, which kotorkit does not build"))
	}
	for _, room := range l.Rooms {
		if room.Component == nil {
			continue
		}
		extra := l.Map.Rooms[room.Index].Extra
		for _, setting := range extra.Doorways {
			if f, bad := l.checkDoorway(room, setting); bad {
				findings.Add(f.In(room.Index))
			}
		}
		findings.Add(l.checkObjects(room)...)
	}
	return findings
}

func (l *Layout) checkDoorway(room *Placed, setting DoorwaySetting) (diag.Finding, bool) {
	d := room.Doorway(setting.Hook)
	if d == nil {
		return staleSetting.New(room.String(), "the map has a setting for doorway %d, which the component lacks", setting.Hook).
			Near(room.Box.Center()).On(diag.Target{Kind: diag.DoorwayTarget, Room: room.Index, Index: setting.Hook}).
			WithFix(diag.Fix{Label: "Remove the setting", Action: diag.Remove}), true
	}
	if setting.Door != nil {
		if _, err := l.Door(*setting.Door); err != nil {
			return badSetting.New(d.String(), "its door cannot be found: %v", err).Near(d.Position).
				On(d.Target("door")).WithFix(diag.Fix{Label: "Use the kit's door", Action: diag.Remove}), true
		}
	}
	var f diag.Finding
	switch exit := setting.Exit; {
	case exit == nil:
		return f, false
	case d.Other != nil:
		f = staleSetting.New(d.String(), "it is joined to %s, so it is not an exit to %s", d.Other.Room, exit.Module).
			On(d.Target("exit")).WithFix(diag.Fix{Label: "Remove the exit", Action: diag.Remove})
	case !res.IsPlainName(res.Fold(exit.Module)):
		f = badSetting.New(d.String(), "its exit leads to %q, which cannot be a module's name", exit.Module).On(d.Target("exit.module"))
	case l.isLift(*exit):
		return l.checkLift(d)
	case exit.Waypoint == "" && exit.WayBack == nil:
		f = badSetting.New(d.String(), "its exit does not say where in %s the player arrives", exit.Module).
			WithRemedy("Give the exit the tag of a waypoint in that module, or a way back.").On(d.Target("exit.waypoint"))
	default:
		return f, false
	}
	return f.Near(d.Position), true
}

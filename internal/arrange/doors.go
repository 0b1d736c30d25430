package arrange

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/doorfit"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/seal"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// chooseDoors returns each joint and unused doorway, with a door if it is to have one.
func chooseDoors(l *level.Level, layout *indoor.Layout, exits []indoor.PlacedExit) (openings []opening, findings diag.List) {
	leadsTo := map[*level.Doorway]*level.Exit{}
	for _, exit := range exits {
		leadsTo[doorwayIn(l, exit.Doorway)] = &level.Exit{Module: exit.Module, Destination: exit.Destination, Label: exit.Label}
	}
	for d := range l.Doorways() {
		if !d.IsPrimary() {
			continue
		}
		setting, host := layout.Setting(layout.Rooms[d.Room.Row].Doorway(d.Hook)), hostOf(d)
		door := level.Door{
			Pose: doorPose(host), Doorway: d, Type: chooseDoor(layout, host, setting),
			Tag: cmp.Or(setting.Tag, d.Tag()), Exit: leadsTo[d], Settings: setting.DoorSettings,
		}
		door.Static = d.Other == nil && door.Exit == nil
		door.Locked = isLocked(setting) && !door.Static
		frame := seal.Opening{Doorway: d, Door: door.Type, At: door.Placement(), IsLocked: door.Locked}
		switch {
		case setting.Template != "" && !setting.NoDoor:
			door.Type, door.Template = nil, setting.Template
		case door.Type != nil:
		case door.Exit != nil:
			findings.Add(doorlessExit.New(d.String(), "it is an exit to %s, and no kit of this map has a door for it", door.Exit.Module).
				Near(d.Position).In(d.Room.Row))
		case door.Locked:
			findings.Add(nothingToLock.New(d.String(), "it is to be locked, but has no door").Near(d.Position).In(d.Room.Row))
		}
		openings = append(openings, opening{Opening: frame, door: door})
	}
	return openings, findings
}

// fitDoors narrows openings so that nobody walks round a locked door, or through a frame.
func fitDoors(openings []opening, inst *game.Installation) {
	var locked level.Level
	for _, o := range openings {
		if o.door.Locked {
			locked.Doors = append(locked.Doors, o.door)
		}
	}
	target := res.K1
	if inst != nil {
		target = cmp.Or(inst.Game, target)
	}
	fitted, _ := doorfit.Fit(&locked, target, inst) // the build reports what it finds
	for i := range openings {
		o, d := &openings[i], openings[i].Doorway
		if f := fitted.ByType[o.door.Type]; f != nil && o.door.Locked && d.Other != nil {
			// The door leaves gaps at its sides that together are wider than a walker.
			if size := f.Closed.Size(); size[0] > 0 && size[0] < min(d.Width(), d.Other.Width())-2*floor.Radius {
				o.Size = geom.Vec2{size[0], max(size[2], min(o.Door.Height, lowestDoor))}
			}
		}
		// A frame must stand on the seam, where the floor can be narrowed to it.
		if host := hostOf(d); hasFrame(host) && o.IsNarrowedByDoor() {
			o.door.Position = host.Position
			o.At = o.door.Placement()
		}
	}
}

// lowestDoor is the height of the game's lowest doors, whose walkmeshes can be flat.
const lowestDoor = 2.5

// isLocked reports whether a setting locks its door. A key or a difficulty does.
func isLocked(s indoor.DoorwaySetting) bool { return s.Locked || s.Key != "" || s.Difficulty != nil }

func chooseDoor(layout *indoor.Layout, host *level.Doorway, setting indoor.DoorwaySetting) *level.DoorType {
	if setting.NoDoor && setting.Exit == nil {
		return nil
	}
	if setting.Door != nil {
		if door, err := layout.Door(*setting.Door); err == nil { // Resolve has reported the error
			return kitparts.DoorType(door)
		}
	}
	if door := ownDoor(host); door != nil {
		return door
	}
	if setting.Exit != nil || (setting.Locked || !setting.IsZero()) && host.Other != nil {
		return kitparts.DoorType(borrowDoor(layout, host))
	}
	return nil
}

// ownDoor returns the door that a doorway had in the game, or nil.
func ownDoor(d *level.Doorway) *level.DoorType {
	if d.Local.Doorless {
		return nil
	}
	return d.Local.Door
}

// borrowDoor returns the door that best fits a doorway that needs one and has
// none of its own. Those of its own kit come first.
func borrowDoor(layout *indoor.Layout, d *level.Doorway) *kit.Door {
	for _, k := range append([]*kit.Kit{layout.Rooms[d.Room.Row].Component.Kit}, layout.UsedKits()...) {
		if len(k.Doors) > 0 {
			return slices.MinFunc(k.Doors, func(a, b *kit.Door) int {
				return cmp.Compare(level.Misfit(a.Width, d.Width()), level.Misfit(b.Width, d.Width()))
			})
		}
	}
	return nil
}

// hostOf returns the side of a joint whose door stands in it: the one that has
// a door, then the one that has the frame, then the one whose door fits best.
func hostOf(d *level.Doorway) *level.Doorway {
	other := d.Other
	if other == nil || ownDoor(other) == nil {
		return d
	}
	if ownDoor(d) == nil {
		return other
	}
	if hasFrame(d) != hasFrame(other) {
		if hasFrame(d) {
			return d
		}
		return other
	}
	// A smaller difference is within the error of measuring the doorways.
	const noticeable = 0.05
	passage := min(d.Width(), other.Width())
	if level.Misfit(doorWidth(other), passage) < level.Misfit(doorWidth(d), passage)-noticeable {
		return other
	}
	return d
}

// hasFrame reports whether the door stood inside the doorway's own room.
func hasFrame(d *level.Doorway) bool { return level.FrameSide(d.Local.DoorOffset) > 0 }

// doorWidth returns how wide a doorway's own door is. Kits declare that by
// hand and some are far out, so then the doorway that it was made for counts.
func doorWidth(d *level.Doorway) float64 {
	const believable = 0.3
	if declared := d.Local.Door.Width; math.Abs(declared-d.Width()) <= believable*d.Width() {
		return declared
	}
	return d.Width()
}

// deepestFrame is how far from its seam a door may stand. The games' own stand
// 0.43 m from it at most; further in, a player would change rooms before the door.
const deepestFrame = 0.45

// doorPose puts a door across its doorway: in the room's frame if it has one,
// and otherwise on the seam.
func doorPose(host *level.Doorway) geom.Pose {
	side := host
	if other := host.Other; other != nil && !hasFrame(other) && other.Local.DoorOffset < min(0, host.Local.DoorOffset) {
		side = other // it stood a little way in there
	}
	inset := min(max(0, -side.Local.DoorOffset), deepestFrame)
	return geom.Pose{Position: side.Position.Sub(geom.Toward(side.Heading).Mul(inset)), Facing: host.Heading}
}

// TargetOf returns inst for [Level], or nil if the map is meant for the other game.
func TargetOf(m *indoor.Map, inst *game.Installation) *game.Installation {
	if inst == nil || m.Target != 0 && inst.Game != 0 && m.Target != inst.Game {
		return nil
	}
	return inst
}

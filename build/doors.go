package build

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/seal"
	"github.com/kotorkit/kotorkit/kit"
)

// A Door stands in a joint or in an unused doorway.
type Door struct {
	// Doorway is the one that it stands in: at a joint, the earlier room's.
	Doorway *indoor.Doorway
	Door    *kit.Door
	// At places the door's model.
	At geom.Placement
	// Static makes the door scenery that never opens.
	Static, Locked bool
	// Exit is where the door leads, if that is another module.
	Exit *indoor.PlacedExit

	pose gamefile.Pose
}

// placeDoors puts a door in each joint and unused doorway that is to have one,
// and returns them all, with or without.
func (p *Plan) placeDoors() (openings []seal.Opening, findings diag.List) {
	exits := map[*indoor.Doorway]*indoor.PlacedExit{}
	for _, exit := range p.Layout.Exits() {
		exits[exit.Doorway] = &exit
	}
	for d := range p.Layout.Doorways() {
		if d.Other != nil && d.Other.Room.Index < d.Room.Index {
			continue
		}
		setting, host := p.Layout.Setting(d), hostOf(d)
		door := Door{Doorway: d, Door: p.chooseDoor(host, setting), Exit: exits[d], pose: doorPose(host)}
		door.At = door.pose.Placement()
		door.Static = d.Other == nil && door.Exit == nil
		door.Locked = setting.Locked && !door.Static
		openings = append(openings, seal.Opening{Doorway: d, Door: door.Door, At: door.At})
		switch {
		case door.Door != nil:
			p.Doors = append(p.Doors, door)
		case door.Exit != nil:
			findings.Add(doorlessExit.New(d.String(), "it is an exit to %s, and no kit of this map has a door for it", door.Exit.Module).
				Near(d.Position).In(d.Room.Index))
		case door.Locked:
			findings.Add(nothingToLock.New(d.String(), "it is to be locked, but has no door").Near(d.Position).In(d.Room.Index))
		}
	}
	return openings, findings
}

func (p *Plan) chooseDoor(host *indoor.Doorway, setting indoor.DoorwaySetting) *kit.Door {
	if setting.NoDoor && setting.Exit == nil {
		return nil
	}
	if setting.Door != nil {
		if door, err := p.Layout.Door(*setting.Door); err == nil { // Resolve has reported the error
			return door
		}
	}
	if door := ownDoor(host); door != nil {
		return door
	}
	if setting.Exit != nil || setting.Locked && host.Other != nil {
		return p.borrowDoor(host)
	}
	return nil
}

// ownDoor returns the door that a doorway had in the game, or nil.
func ownDoor(d *indoor.Doorway) *kit.Door {
	if d.Extra().Doorless {
		return nil
	}
	return d.Local.Door
}

// borrowDoor returns the door that best fits a doorway that needs one and has
// none of its own. Those of its own kit come first.
func (p *Plan) borrowDoor(d *indoor.Doorway) *kit.Door {
	for _, k := range append([]*kit.Kit{d.Room.Component.Kit}, p.Layout.UsedKits()...) {
		if len(k.Doors) > 0 {
			return slices.MinFunc(k.Doors, func(a, b *kit.Door) int {
				return cmp.Compare(misfit(a.Width, d.Width()), misfit(b.Width, d.Width()))
			})
		}
	}
	return nil
}

// hostOf returns the side of a joint whose door stands in it: the one that has
// a door, then the one that has the frame, then the one whose door fits best.
func hostOf(d *indoor.Doorway) *indoor.Doorway {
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
	// Less than this is the doorways' measuring, not the doors.
	const noticeable = 0.05
	passage := min(d.Width(), other.Width())
	if misfit(doorWidth(other), passage) < misfit(doorWidth(d), passage)-noticeable {
		return other
	}
	return d
}

// hasFrame reports whether the door stood inside the doorway's own room.
func hasFrame(d *indoor.Doorway) bool { return d.Extra().DoorOffset < 0 }

// doorWidth returns how wide a doorway's own door is. Kits declare that by
// hand and some are far out, so then the doorway that it was made for counts.
func doorWidth(d *indoor.Doorway) float64 {
	const believable = 0.3
	if declared := d.Local.Door.Width; math.Abs(declared-d.Width()) <= believable*d.Width() {
		return declared
	}
	return d.Width()
}

// misfit says how badly a door suits a passage. One that is too wide vanishes
// into the walls, while one that is too narrow needs a frame.
func misfit(door, passage float64) float64 { return max(door-passage, 2*(passage-door)) }

// deepestFrame is how far from its seam a door may stand. The games' own stand
// 0.43 m from it at most; further in, a player would change rooms before the door.
const deepestFrame = 0.45

// doorPose puts a door across its doorway: in the room's frame if it has one,
// and otherwise on the seam.
func doorPose(host *indoor.Doorway) gamefile.Pose {
	pose := gamefile.Pose{Position: host.Position, Facing: host.Heading}
	if hasFrame(host) {
		pose.Position = pose.Position.Sub(geom.Toward(host.Heading).Mul(min(-host.Extra().DoorOffset, deepestFrame)))
	}
	return pose
}

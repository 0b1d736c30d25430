package level

import "slices"

// Clone returns a level whose rooms, doorways and doors can be changed apart from
// l's. Geometries and walkmeshes are shared. l must be arranged, and not yet lit.
func (l *Level) Clone() *Level {
	clone := new(*l)
	clone.Rooms, clone.Joints, clone.Doors = slices.Clone(l.Rooms), slices.Clone(l.Joints), slices.Clone(l.Doors)
	copies := map[*Doorway]*Doorway{}
	for row, from := range l.Rooms {
		room := new(*from)
		clone.Rooms[row], room.Doorways = room, slices.Clone(from.Doorways)
		for i, d := range from.Doorways {
			room.Doorways[i] = new(*d)
			room.Doorways[i].Room, copies[d] = room, room.Doorways[i]
		}
	}
	for d := range clone.Doorways() {
		d.Other = copies[d.Other]
	}
	for i, joint := range l.Joints {
		clone.Joints[i] = Joint{copies[joint.A], copies[joint.B]}
	}
	for i, door := range l.Doors {
		clone.Doors[i].Doorway = copies[door.Doorway]
	}
	return clone
}

package indoor

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/kit"
)

// Clone returns a copy that edits to m do not reach. Bytes, and values behind
// pointers, are shared: replace those instead of changing them.
func (m *Map) Clone() *Map {
	clone := *m
	clone.Name.Texts = maps.Clone(m.Name.Texts)
	clone.Embedded = slices.Clone(m.Embedded)
	clone.Rooms = make([]Room, len(m.Rooms))
	for i, room := range m.Rooms {
		clone.Rooms[i] = room.clone()
	}
	return &clone
}

func (r Room) clone() Room {
	r.Extra.Hooks, r.Extra.Cuts = slices.Clone(r.Extra.Hooks), slices.Clone(r.Extra.Cuts)
	r.Extra.Doorways, r.Extra.Objects = slices.Clone(r.Extra.Doorways), slices.Clone(r.Extra.Objects)
	return r
}

// Add places a component of a kit, and returns the new room's index.
func (m *Map) Add(c *kit.Component, p geom.Placement) int {
	room := Room{Kit: c.Kit.ID, Component: c.ID}
	if m.dialect.byName && c.Kit.ID != kit.EmbeddedID {
		room.Kit, room.Component = c.DisplayNames()
	}
	room.Place(p)
	return m.addRoom(room)
}

// AddEmbedded places a component that the map is to hold itself, and returns
// the new room's index.
func (m *Map) AddEmbedded(e Embedded, p geom.Placement) int {
	room := Room{Kit: kit.EmbeddedID, Component: m.embed(e)}
	room.Place(p)
	return m.addRoom(room)
}

// embed stores e, unless the map has it, and returns the id that it has there.
func (m *Map) embed(e Embedded) string {
	for n, stem := 2, e.ID; ; n++ {
		held := m.embedded(e.ID)
		if held == nil {
			m.Embedded = append(m.Embedded, e)
			return e.ID
		}
		if held.isLike(&e) {
			return e.ID
		}
		e.ID = fmt.Sprintf("%s_%d", stem, n)
	}
}

// isLike reports whether either component could stand in for the other.
func (e *Embedded) isLike(other *Embedded) bool {
	return bytes.Equal(e.WOK, other.WOK) && bytes.Equal(e.MDL, other.MDL) && bytes.Equal(e.MDX, other.MDX) &&
		slices.EqualFunc(e.Hooks, other.Hooks, func(a, b EmbeddedHook) bool {
			return a.Edge == b.Edge && geom.Distance(a.Position, b.Position) < touchDistance
		})
}

func (m *Map) embedded(id string) *Embedded {
	if i := slices.IndexFunc(m.Embedded, func(e Embedded) bool { return e.ID == id }); i >= 0 {
		return &m.Embedded[i]
	}
	return nil
}

// Remove takes rooms out of the map, with all that is fixed to them.
func (m *Map) Remove(rooms ...int) {
	for _, i := range slices.Backward(slices.Compact(slices.Sorted(slices.Values(rooms)))) {
		m.Rooms = slices.Delete(m.Rooms, i, i+1)
	}
	m.Embedded = slices.DeleteFunc(m.Embedded, func(e Embedded) bool {
		return e.Extra.Generated && !slices.ContainsFunc(m.Rooms, func(r Room) bool { return r.Kit == kit.EmbeddedID && r.Component == e.ID })
	})
}

// Transform applies one more placement to rooms, in the world's frame.
func (m *Map) Transform(p geom.Placement, rooms ...int) {
	for _, i := range rooms {
		m.Rooms[i].Place(m.Rooms[i].Placement().Then(p))
	}
}

// About returns the placement that mirrors and turns as p does, but around
// pivot instead of the origin.
func About(pivot geom.Vec3, p geom.Placement) geom.Placement {
	return geom.Placement{Position: pivot.Mul(-1)}.Then(p).Then(geom.Placement{Position: pivot})
}

// Copy returns a map of just these rooms, for [Map.Paste].
func (m *Map) Copy(rooms ...int) *Map {
	part := New(m.ID, "")
	part.Settings = Settings{Identity: m.Settings.Identity, NextRoom: m.Settings.NextRoom, LastObject: m.Settings.LastObject}
	part.paste(m, rooms)
	return part
}

// Paste adds all rooms of another map, and returns their indices. They get new
// ids, unless they were cut from this map.
func (m *Map) Paste(other *Map) []int {
	rooms := make([]int, len(other.Rooms))
	for i := range rooms {
		rooms[i] = i
	}
	return m.paste(other, rooms)
}

func (m *Map) paste(from *Map, rooms []int) []int {
	var added []int
	sameMap := from.ID == m.ID && from.Settings.Identity == m.Settings.Identity
	for _, i := range rooms {
		room := from.Rooms[i].clone()
		room.Extra.Entry = nil
		if e := from.embedded(room.Component); room.Kit == kit.EmbeddedID && e != nil {
			room.Component = m.embed(*e)
		}
		if sameMap && m.hasRemoved(room) {
			added, m.Rooms = append(added, len(m.Rooms)), append(m.Rooms, room)
		} else {
			added = append(added, m.addRoom(room))
		}
	}
	return added
}

// Entry returns the room that has the entry point, and that point in the world.
func (m *Map) Entry() (room int, spot Spot, ok bool) {
	for i, r := range m.Rooms {
		if r.Extra.Entry != nil {
			return i, r.Extra.Entry.Placed(r.Placement()), true
		}
	}
	return 0, Spot{}, false
}

// ClearEntry leaves the entry point to the build.
func (m *Map) ClearEntry() {
	for i := range m.Rooms {
		m.Rooms[i].Extra.Entry = nil
	}
}

// SetEntry fixes the entry point to a room. The spot is in the world.
func (m *Map) SetEntry(room int, spot Spot) {
	var entry Entry
	if old, _, ok := m.Entry(); ok {
		entry = *m.Rooms[old].Extra.Entry
	}
	entry.Spot = spot.Placed(m.Rooms[room].Placement().Inverse())
	m.ClearEntry()
	m.Rooms[room].Extra.Entry = &entry
}

// Doorway returns the room's setting for a hook, which may be the default.
func (r *Room) Doorway(hook int) DoorwaySetting {
	if i := slices.IndexFunc(r.Extra.Doorways, func(s DoorwaySetting) bool { return s.Hook == hook }); i >= 0 {
		return r.Extra.Doorways[i]
	}
	return DoorwaySetting{Hook: hook}
}

// SetDoorway replaces the room's setting for a hook.
func (r *Room) SetDoorway(setting DoorwaySetting) {
	settings := slices.DeleteFunc(r.Extra.Doorways, func(s DoorwaySetting) bool { return s.Hook == setting.Hook })
	if !setting.IsDefault() {
		settings = append(settings, setting)
	}
	slices.SortFunc(settings, func(a, b DoorwaySetting) int { return a.Hook - b.Hook })
	if r.Extra.Doorways = settings; len(settings) == 0 {
		r.Extra.Doorways = nil
	}
}

package indoor

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// PlainID returns a map's id that is like name and that the game can load, or
// else fallback. A name that is cut short or loses letters gets a hash, so that
// different names give different ids.
func PlainID(name, fallback string) string {
	id := res.Slug(name)
	losesLetters := strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) })
	if len(id) > res.MaxNameLength || losesLetters {
		if id == "" {
			id = fallback
		}
		// The load screen's name has room for only 11 characters of the id.
		id = strings.TrimRight(id[:min(len(id), 6)], "_") + "_" + text.Hash(strings.ToLower(name), 4)
	}
	if _, err := New(id, "").ModuleName(); err != nil {
		return fallback
	}
	return id
}

// NewIdentity makes the map one that no module so far was built from.
func (m *Map) NewIdentity() { m.Settings.Identity = strings.ToLower(rand.Text()[:16]) }

const (
	noRoomID = -1
	// The largest ids that fit in a ResRef after the area's name.
	maxRoomID   = 99_999
	maxObjectID = 999_999
)

// UnmarshalJSONFrom tells a room without an id from room 0.
func (r *Room) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	type plain Room
	r.Extra.ID = noRoomID
	return json.UnmarshalDecode(decoder, (*plain)(r))
}

func (m *Map) checkIDs() error {
	for i, room := range m.Rooms {
		if room.Extra.ID > maxRoomID || slices.ContainsFunc(room.Extra.Objects, func(o Object) bool { return o.ID > maxObjectID }) {
			return fmt.Errorf("the id of room %d is over %d, or that of an object in it over %d", i, maxRoomID, maxObjectID)
		}
	}
	return nil
}

// addRoom appends a room, with new ids for it and its objects, and returns its index.
func (m *Map) addRoom(room Room) int {
	room.Extra.ID = m.newRoomID()
	for i := range room.Extra.Objects {
		room.Extra.Objects[i].ID = m.newObjectID()
	}
	m.Rooms = append(m.Rooms, room)
	return len(m.Rooms) - 1
}

func (m *Map) newRoomID() int {
	m.Settings.NextRoom++
	return m.Settings.NextRoom - 1
}

func (m *Map) newObjectID() int {
	m.Settings.LastObject++
	return m.Settings.LastObject
}

// hasRemoved reports whether the ids of a room and its objects were once the map's, and are free.
func (m *Map) hasRemoved(room Room) bool {
	return room.Extra.ID < m.Settings.NextRoom &&
		!slices.ContainsFunc(m.Rooms, func(r Room) bool { return r.Extra.ID == room.Extra.ID }) &&
		!slices.ContainsFunc(room.Extra.Objects, func(o Object) bool { return o.ID > m.Settings.LastObject || m.hasObject(o.ID) })
}

func (m *Map) hasObject(id int) bool {
	return slices.ContainsFunc(m.Rooms, func(r Room) bool {
		return slices.ContainsFunc(r.Extra.Objects, func(o Object) bool { return o.ID == id })
	})
}

// assignIDs gives a new id to each room and object that has none, or that has an
// earlier one's, as a copy made in a text editor does.
func (m *Map) assignIDs() {
	s := &m.Settings
	s.NextRoom, s.LastObject = max(s.NextRoom, 0), max(s.LastObject, 0)
	for _, room := range m.Rooms {
		s.NextRoom = max(s.NextRoom, room.Extra.ID+1)
		for _, object := range room.Extra.Objects {
			s.LastObject = max(s.LastObject, object.ID)
		}
	}
	rooms, objects := map[int]bool{}, map[int]bool{}
	for i := range m.Rooms {
		extra := &m.Rooms[i].Extra
		if extra.ID < 0 || rooms[extra.ID] {
			extra.ID = m.newRoomID()
		}
		rooms[extra.ID] = true
		for j := range extra.Objects {
			object := &extra.Objects[j]
			if object.ID <= 0 || objects[object.ID] {
				object.ID = m.newObjectID()
			}
			objects[object.ID] = true
		}
	}
}

// withIDs returns m, or a copy with ids if a program has appended rooms or
// objects to it without any.
func (m *Map) withIDs() *Map {
	rooms, objects := make(map[int]bool, len(m.Rooms)), map[int]bool{}
	valid := true
	for _, room := range m.Rooms {
		id := room.Extra.ID
		valid = valid && 0 <= id && id < m.Settings.NextRoom && !rooms[id]
		rooms[id] = true
		for _, o := range room.Extra.Objects {
			valid = valid && 0 < o.ID && o.ID <= m.Settings.LastObject && !objects[o.ID]
			objects[o.ID] = true
		}
	}
	if !valid {
		m = m.Clone()
		m.assignIDs()
	}
	return m
}

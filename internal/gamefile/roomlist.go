package gamefile

import (
	"slices"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// A LayoutRow is what [ARE.FitRooms] needs to know of a row of the LYT.
type LayoutRow struct {
	Name     string
	HasFloor bool
}

// FitRooms makes the list of rooms as short as the game allows for this layout,
// with every room's settings as they were.
//
// Both games match the entries by name, so only rooms with settings need one. But
// K2 also has a table from rows to entries, which it makes as long as the list. So
// there, a list that is not empty needs an entry for each row up to the last that
// has settings or can be stood in.
func (a ARE) FitRooms(game res.Game, rows []LayoutRow) {
	withSettings := map[string]*gff.Struct{}
	for _, entry := range slices.Backward(a.Root.List("Rooms")) { // the first of a name counts
		if name := res.Fold(entry.Text("RoomName")); hasSettings(entry) {
			withSettings[name] = entry
		} else {
			delete(withSettings, name)
		}
	}
	list, needed, anySettings := gff.List{}, 0, false
	for _, row := range rows {
		entry, has := withSettings[res.Fold(row.Name)]
		switch {
		case has:
			list = append(list, entry)
		case game == res.K2:
			list = append(list, NewRoomEntry(game, row.Name))
		}
		if anySettings = anySettings || has; has || row.HasFloor {
			needed = len(list)
		}
	}
	if !anySettings {
		needed = 0
	}
	a.Root.Set("Rooms", list[:needed])
}

// NewRoomEntry returns an entry without settings for an ARE's list of rooms.
func NewRoomEntry(game res.Game, name string) *gff.Struct {
	entry := forms()["ARE"].innerOf("Rooms").new(game)
	entry.Set("RoomName", gff.String(res.Fold(name)))
	return entry
}

// hasSettings reports whether a room would sound or play otherwise without its entry.
func hasSettings(entry *gff.Struct) bool {
	return entry.Float("AmbientScale") != 1 || slices.ContainsFunc(entry.Fields, func(field gff.Field) bool {
		return field.Label != "RoomName" && field.Label != "AmbientScale" && !isBlank(field.Value)
	})
}

// RoomListSize returns how many bytes the list of rooms takes in the message by
// which the game hands an area to its renderer.
func (a ARE) RoomListSize() (size int) {
	const lengthBytes, settingsBytes = 4, 8
	for _, entry := range a.Root.List("Rooms") {
		name := lengthBytes + len(entry.Text("RoomName"))
		size += name + settingsBytes
		for _, sound := range entry.List("PartSounds") {
			size += name + 2*lengthBytes + len(sound.Text("ModelPart")) + len(sound.Text("OmenEvent")) + res.MaxNameLength
		}
	}
	return size
}

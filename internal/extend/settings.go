package extend

import (
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// Describe sets in the module's IFO, ARE and GIT what the map has changed of its
// settings, and lists the new rooms.
func (a *Area) Describe(locale tlk.Locale) (findings diag.List) {
	m, files := a.layout.Map, a.Files
	was, now := files.Settings(), files.Settings()
	for _, key := range m.ChangedSettings() {
		switch key {
		case "name":
			var name gff.LocString
			name, findings = gamefile.Localize(locale, "the area's name", m.Name.StrRef, m.Name.Texts)
			files.ARE.SetName(name)
		case "entry":
			if _, _, isSet := m.Entry(); isSet {
				files.IFO.SetEntry(a.arranged.Entry.Pose)
			}
		case "lighting":
			now.Lighting = m.Lighting
		case "fog":
			now.Fog = m.Settings.Fog
		case "sound":
			now.Audio = m.Settings.Sound
		case "atmosphere":
			now.Atmosphere = m.Settings.Atmosphere
		}
	}
	// Applying settings sets more fields than they tell apart, such as the night's.
	apply := func(s gamefile.Settings) (are, git *gff.Struct) {
		areCopy, gitCopy := gamefile.ARE{File: files.ARE.Clone()}, gamefile.GIT{File: files.GIT.Clone()}
		s.Apply(areCopy, gitCopy)
		return areCopy.Root, gitCopy.Root
	}
	areBefore, gitBefore := apply(was)
	areAfter, gitAfter := apply(now)
	copyChanges(files.ARE.Root, areBefore, areAfter)
	copyChanges(files.GIT.Root, gitBefore, gitAfter)
	a.listRooms()
	return findings
}

// listRooms adds the new rooms to the ARE's list, where they need an entry: see [gamefile.ARE.FitRooms].
func (a *Area) listRooms() {
	are := a.Files.ARE
	add := func(name string, reverb int) {
		entry := gamefile.NewRoomEntry(a.game, name)
		entry.Set("EnvAudio", gff.Int(reverb))
		are.Root.Append("Rooms", entry)
	}
	for _, room := range a.arranged.Rooms {
		if room.Original || room.Kind != level.Walkable {
			continue
		}
		row, byRow := a.Rows[room.Row], a.game == res.K2 && (len(are.Rooms()) > 0 || room.Reverb != 0)
		for byRow && len(are.Rooms()) < row {
			add(a.Level.Rooms[len(are.Rooms())].Name, 0)
		}
		if byRow || room.Reverb != 0 {
			add(a.Level.Rooms[row].Name, room.Reverb)
		}
	}
}

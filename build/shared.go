package build

import (
	"maps"
	"slices"

	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
)

// withSharedSurfaces returns an extension's level in which the rooms that
// extraction has moved faces between are written all together, if one is. One alone
// would draw some faces twice, or leave them to nobody.
func (j job) withSharedSurfaces(l *level.Level) *level.Level {
	if j.original == nil {
		return l
	}
	hasOtherFaces := func(room *level.Room) bool {
		if !room.Original || room.Geometry == nil {
			return false
		}
		ours, ourErr := room.Model.Load()
		theirs, theirErr := gamefile.ReadModel(j.original, room.Name)
		return ourErr == nil && theirErr == nil && drawnFaces(ours) != drawnFaces(theirs)
	}
	if !slices.ContainsFunc(l.Rooms, func(room *level.Room) bool { return room.Original && j.isWritten(l, room) && hasOtherFaces(room) }) {
		return l
	}
	lit := map[*level.Room]*level.Model{}
	maps.Copy(lit, l.Lit)
	for _, room := range l.Rooms {
		if m := room.Model; !j.isWritten(l, room) && hasOtherFaces(room) {
			lit[room] = &level.Model{Name: m.Name, Path: m.Path, Source: m.Source, Load: m.Load}
		}
	}
	l = new(*l)
	l.Lit = lit
	return l
}

func drawnFaces(m *mdl.Model) (count int) {
	for mesh := range m.Meshes() {
		if mesh.Drawn {
			count += mesh.FaceCount
		}
	}
	return count
}

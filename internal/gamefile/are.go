package gamefile

import (
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// An ARE is what does not change in an area: its name, light and minimap.
type ARE struct{ *gff.File }

// NewARE returns an indoor area of these rooms, without light or minimap.
func NewARE(game res.Game, areaName string, rooms []string) ARE {
	are := ARE{newFile("ARE", game)}
	are.Root.Set("Tag", gff.String(res.Fold(areaName)))
	entries := make(gff.List, len(rooms))
	for i, room := range rooms {
		entries[i] = NewRoomEntry(game, room)
	}
	are.Root.Set("Rooms", entries)
	return are
}

// Game returns K2 if the area has most of the fields that only the sequel reads,
// else K1. Some tools add one or two of them to any area.
func (a ARE) Game() res.Game {
	fields, found := forms()["ARE"].k2, 0
	for _, field := range fields {
		if a.Root.Value(field.Label) != nil {
			found++
		}
	}
	if 2*found > len(fields) {
		return res.K2
	}
	return res.K1
}

// Name returns the name that the player sees.
func (a ARE) Name() gff.LocString { return a.Root.LocString("Name") }

// SetName sets the name that the player sees; see [Localize].
func (a ARE) SetName(name gff.LocString) { a.Root.Set("Name", name) }

// Rooms returns, in lower case, the rooms that have sound settings. The layout
// alone decides which rooms exist.
func (a ARE) Rooms() []string {
	var names []string
	for _, room := range a.Root.List("Rooms") {
		names = append(names, res.Fold(room.Text("RoomName")))
	}
	return names
}

// Textures returns the textures that the area itself names: its grass and its
// default reflection.
func (a ARE) Textures() []string {
	var names []string
	for _, label := range []string{"DefaultEnvMap", "Grass_TexName"} {
		if name := res.Fold(a.Root.ResRef(label)); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// inner returns the struct with this label, and adds it if the file lacks it.
func inner(file *gff.File, fileType, label string) *gff.Struct {
	if file.Root.Struct(label) == nil {
		file.Root.Set(label, forms()[fileType].innerOf(label).new(res.K1))
	}
	return file.Root.Struct(label)
}

package build

import (
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/rules"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// economise drops the walkmeshes of pieces from a module that has too many
// resources. They are the only ones that it plays without.
func (m *Module) economise(rows []string) (findings diag.List) {
	if m.file.Count() <= erf.MaxEntries {
		return nil
	}
	spare := map[res.ID]bool{}
	for i, row := range m.level.Rooms {
		spare[res.NewID(rows[i], res.WOK)] = row.Kind == level.Piece
	}
	wanted := m.file.Count()
	m.file.Files = slices.DeleteFunc(m.file.Files, func(file res.Entry) bool { return spare[file.ID] })
	if m.file.Count() <= erf.MaxEntries {
		findings.Add(economised.New(m.Name, "it would hold %d resources, and the game reads %d, so %d walkmeshes of walls are left out",
			wanted, erf.MaxEntries, wanted-m.file.Count()))
	}
	return findings
}

// fitToEngine trims the ARE's list of rooms, and refuses what the game could not
// take. No model has been made yet.
func (m *Module) fitToEngine() diag.List {
	are := gamefile.ARE{File: m.file.Documents[res.ARE]}
	are.FitRooms(m.Target, m.file.Rows)
	textures := 0
	for _, file := range m.file.Files {
		if texture.IsImage(file.Type) {
			textures++
		}
	}
	return append(rules.RoomListSize(m.Name, are), rules.TextureCount(m.Name, m.Target, textures)...)
}

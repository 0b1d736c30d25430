package build

import (
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/rules"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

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

package indoor

import (
	"slices"

	"github.com/kotorkit/kotorkit/internal/look"
	"github.com/kotorkit/kotorkit/kit"
)

// A Look replaces textures, tints light and hides meshes, in a whole map or in one room.
type Look = look.Look

// LookOf returns a room's look laid over the map's.
func (m *Map) LookOf(room int) Look { return m.Rooms[room].Extra.Look.Over(m.Settings.Look) }

// LookFiles returns the files that the map's looks name, by their paths in its
// project folder: each image, and the TXI that it may have.
func (m *Map) LookFiles() (files []string) {
	images := m.Settings.Look.Files()
	for i := range m.Rooms {
		images = append(images, m.Rooms[i].Extra.Look.Files()...)
	}
	slices.Sort(images)
	for _, image := range slices.Compact(images) {
		files = append(files, image, look.TXIOf(image))
	}
	return files
}

// Components returns the different components of some rooms.
func Components(rooms []*Placed) (components []*kit.Component) {
	for _, room := range rooms {
		if room.Component != nil && !slices.Contains(components, room.Component) {
			components = append(components, room.Component)
		}
	}
	return components
}

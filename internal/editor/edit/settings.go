package edit

import (
	"context"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// UsualID is the id of a new map.
const UsualID = "myarea"

// Settings is everything about a map as a whole. As an edit it replaces them all.
type Settings struct {
	ID string `json:"id"`
	// Names are keyed by language * 2 + gender. StrRef is a line of the game's
	// dialog.tlk to show instead, or -1.
	Names       map[int]string `json:"names"`
	StrRef      int            `json:"strRef"`
	Target      res.Game       `json:"target"`
	Lighting    gamefile.Color `json:"lighting"`
	Skybox      string         `json:"skybox"`
	SkyPosition geom.Vec3      `json:"skyPosition"`
	Fog         *gamefile.Fog  `json:"fog"`
	Sound       gamefile.Audio `json:"sound"`
	LoadScreen  string         `json:"loadScreen"`
	Light       indoor.Light   `json:"light"`
	// ReplacesModule is [indoor.Settings.ReplacesModule].
	ReplacesModule bool          `json:"replacesModule"`
	AreaFields     indoor.Fields `json:"areaFields,omitempty"`
	ModuleFields   indoor.Fields `json:"moduleFields,omitempty"`
}

// SettingsOf returns a map's settings.
func SettingsOf(m *indoor.Map) Settings {
	s := m.Settings
	return Settings{m.ID, m.Name.Texts, m.Name.StrRef, m.Target, m.Lighting, m.Skybox, s.SkyPosition, s.Fog, s.Sound, s.LoadScreen, s.Light, s.ReplacesModule, s.AreaFields, s.ModuleFields}
}

func (e *Settings) apply(_ context.Context, _ *indoor.Layout, m *indoor.Map) (Outcome, error) {
	if strings.TrimSpace(e.ID) == "" {
		return Outcome{}, cannot.New("", "a map needs an id").WithRemedy("Type up to 16 letters, digits and underscores.")
	}
	m.ID, m.Name.Texts, m.Name.StrRef = strings.TrimSpace(e.ID), e.Names, e.StrRef
	m.Target, m.Lighting, m.Skybox = e.Target, e.Lighting, e.Skybox
	s := &m.Settings
	s.SkyPosition, s.Fog, s.Sound, s.LoadScreen = e.SkyPosition, e.Fog, e.Sound, e.LoadScreen
	e.Light.Unknown = s.Light.Unknown
	s.Light, s.ReplacesModule = e.Light, e.ReplacesModule
	s.AreaFields, s.ModuleFields = e.AreaFields, e.ModuleFields
	return Outcome{Name: "Change map settings"}, nil
}

// SetDoorway replaces what the map says about a doorway, on both sides of a joint.
type SetDoorway struct {
	DoorwayRef
	Setting indoor.DoorwaySetting `json:"setting"`
}

func (e *SetDoorway) apply(_ context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	d, err := e.In(l)
	if err != nil {
		return Outcome{}, err
	}
	setDoorway(m, d, e.Setting)
	return Outcome{Name: "Change doorway"}, nil
}

// setDoorway keeps what a joint does not show: each side's unknown keys, and an
// exit that holds again once the rooms are parted.
func setDoorway(m *indoor.Map, d *indoor.Doorway, setting indoor.DoorwaySetting) {
	room := &m.Rooms[d.Room.Index]
	old := room.Doorway(d.Hook)
	setting.Hook, setting.Unknown = d.Hook, old.Unknown
	if d.Other != nil {
		other := &m.Rooms[d.Other.Room.Index]
		kept := other.Doorway(d.Other.Hook)
		other.SetDoorway(indoor.DoorwaySetting{Hook: kept.Hook, Exit: kept.Exit, Unknown: kept.Unknown})
		setting.Exit = old.Exit
	}
	room.SetDoorway(setting)
}

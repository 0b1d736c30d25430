package edit

import (
	"context"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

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
}

// SettingsOf returns a map's settings.
func SettingsOf(m *indoor.Map) Settings {
	s := m.Settings
	return Settings{m.ID, m.Name.Texts, m.Name.StrRef, m.Target, m.Lighting, m.Skybox, s.SkyPosition, s.Fog, s.Sound, s.LoadScreen}
}

func (e *Settings) apply(_ context.Context, _ *indoor.Layout, m *indoor.Map) (Outcome, error) {
	if strings.TrimSpace(e.ID) == "" {
		return Outcome{}, cannot.New("", "a map needs an id").WithRemedy("Type up to 16 letters, digits and underscores.")
	}
	m.ID, m.Name.Texts, m.Name.StrRef = strings.TrimSpace(e.ID), e.Names, e.StrRef
	m.Target, m.Lighting, m.Skybox = e.Target, e.Lighting, e.Skybox
	s := &m.Settings
	s.SkyPosition, s.Fog, s.Sound, s.LoadScreen = e.SkyPosition, e.Fog, e.Sound, e.LoadScreen
	return Outcome{Name: "Change map settings"}, nil
}

// Door is what a map can say about a doorway.
type Door struct {
	Door   *indoor.DoorRef `json:"door,omitzero"`
	NoDoor bool            `json:"noDoor,omitzero"`
	Locked bool            `json:"locked,omitzero"`
	Exit   *indoor.Exit    `json:"exit,omitzero"`
}

// DoorOf returns what the map says about a doorway.
func DoorOf(l *indoor.Layout, d *indoor.Doorway) Door {
	s := l.Setting(d)
	return Door{s.Door, s.NoDoor, s.Locked, s.Exit}
}

// SetDoorway replaces what the map says about a doorway, on both sides of a joint.
type SetDoorway struct {
	DoorwayRef
	Setting Door `json:"setting"`
}

func (e *SetDoorway) apply(_ context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	if err := exist(l, e.Room); err != nil {
		return Outcome{}, err
	}
	s := m.Rooms[e.Room].Doorway(e.Hook)
	s.Door, s.NoDoor, s.Locked, s.Exit = e.Setting.Door, e.Setting.NoDoor, e.Setting.Locked, e.Setting.Exit
	if d := l.Rooms[e.Room].Doorway(e.Hook); d != nil {
		m.SetDoorway(d, s)
	} else { // a setting that outlived its hook can still be taken away
		m.Rooms[e.Room].SetDoorway(indoor.DoorwaySetting{Hook: e.Hook})
	}
	return Outcome{Name: "Change doorway"}, nil
}

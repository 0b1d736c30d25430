package gamefile

import (
	"cmp"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/gff"
)

// Settings is how an area looks and sounds. The game keeps the look in the ARE
// and the sound in the GIT.
type Settings struct {
	Lighting   Color // the ambient light on creatures, doors and other unbaked things
	Fog        *Fog  // nil for none
	Audio      Audio
	Atmosphere Atmosphere
}

// A Color is red, green and blue, each from 0 to 1.
type Color [3]float64

// Fog hides what is far away. Distances are in metres.
type Fog struct {
	Color   Color           `json:"color"`
	Near    float64         `json:"near"`
	Far     float64         `json:"far"`
	Unknown *jsontext.Value `json:",embed"`
}

// Audio is an area's music and ambience. Row 0 of each table is silence.
type Audio struct {
	Music       int             `json:"music,omitzero"`        // a row of ambientmusic.2da
	BattleMusic int             `json:"battle_music,omitzero"` // a row of ambientmusic.2da
	Ambient     int             `json:"ambient,omitzero"`      // a row of ambientsound.2da
	Volume      int             `json:"volume,omitzero"`       // of the ambient sound, 1 to 127; zero means the usual
	Unknown     *jsontext.Value `json:",embed"`
}

const usualVolume, maxVolume = 64, 127

// ReadSettings returns an area's settings by day.
func ReadSettings(are ARE, git GIT) Settings {
	properties := git.Root.Struct("AreaProperties")
	s := Settings{
		Lighting:   colorOf(are.Root.Dword("DynAmbientColor")),
		Atmosphere: are.atmosphere(),
		Audio:      Audio{Music: properties.Int("MusicDay"), BattleMusic: properties.Int("MusicBattle")},
	}
	if ambient, volume := properties.Int("AmbientSndDay"), properties.Int("AmbientSndDayVol"); ambient != 0 && volume > 0 {
		s.Audio.Ambient, s.Audio.Volume = ambient, volume
	}
	if are.Root.Byte("SunFogOn") != 0 {
		s.Fog = &Fog{
			Color: colorOf(are.Root.Dword("SunFogColor")),
			Near:  geom.Round(are.Root.Float("SunFogNear"), 3),
			Far:   geom.Round(are.Root.Float("SunFogFar"), 3),
		}
	}
	return s
}

// Apply writes the settings into an area's files, for day and night alike.
func (s Settings) Apply(are ARE, git GIT) {
	are.Root.Set("DynAmbientColor", s.Lighting.dword())
	are.setAtmosphere(s.Atmosphere)
	for _, sky := range []string{"Sun", "Moon"} {
		are.Root.Set(sky+"FogOn", flag(s.Fog != nil))
		if s.Fog != nil {
			are.Root.Set(sky+"FogColor", s.Fog.Color.dword())
			are.Root.Set(sky+"FogNear", gff.Float(s.Fog.Near))
			are.Root.Set(sky+"FogFar", gff.Float(s.Fog.Far))
		}
	}
	volume := 0
	if s.Audio.Ambient != 0 {
		volume = min(cmp.Or(max(s.Audio.Volume, 0), usualVolume), maxVolume)
	}
	properties := inner(git.File, "GIT", "AreaProperties")
	set := func(value int, labels ...string) {
		for _, label := range labels {
			properties.Set(label, gff.Int(value))
		}
	}
	set(s.Audio.Music, "MusicDay", "MusicNight")
	set(s.Audio.BattleMusic, "MusicBattle")
	set(s.Audio.Ambient, "AmbientSndDay", "AmbientSndNight")
	set(volume, "AmbientSndDayVol", "AmbientSndNitVol")
}

// dword packs the colour as 0x00BBGGRR. It rounds down, as the Holocron Toolset
// does, with just enough slack for what colorOf returns to come back the same.
func (c Color) dword() (packed gff.Dword) {
	for i, share := range c {
		if share > 0 {
			packed |= gff.Dword(min(share*255+0.001, 255)) << (8 * i)
		}
	}
	return packed
}

func colorOf(packed uint32) (c Color) {
	for i := range c {
		c[i] = geom.Round(float64(uint8(packed>>(8*i)))/255, 6)
	}
	return c
}

// Package paint makes the textures of the demo game. It works in whole numbers,
// so every processor paints the same pixels.
package paint

import (
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
)

// The names of the textures.
const (
	Wall      = "dmo_wall"
	UpperWall = "dmo_upper"
	Floor     = "dmo_floor"
	Grating   = "dmo_grating"
	Ceiling   = "dmo_ceiling"
	Trim      = "dmo_trim"
	Hazard    = "dmo_hazard"
	Steel     = "dmo_steel" // its TXI names Reflection
	Door      = "dmo_door"
	Crate     = "dmo_crate"
	Screen    = "dmo_screen"
	Cloth     = "dmo_cloth"
	Glass     = "dmo_glass" // transparent
	Paving    = "dmo_paving"
	Leaves    = "dmo_leaves"
	Water     = "dmo_water"
	Sky       = "dmo_sky"

	WhiteLamp = "dmo_lampwhite"
	BlueLamp  = "dmo_lampblue"
	AmberLamp = "dmo_lampamber"
	GreenLamp = "dmo_lampgreen"

	Spark      = "dmo_spark"   // for the emitter
	Reflection = "dmo_reflect" // a cube map
)

// A Texture is a picture that is yet to be painted.
type Texture struct {
	Name  string
	TXI   string
	paint func() *canvas
}

// All returns every texture, the slowest to paint first.
func All() []Texture {
	return []Texture{
		{Sky, "", sky},
		{Wall, "", wall},
		{Floor, "", floor},
		{Door, "", door},
		{Paving, "", paving},
		{UpperWall, "", upperWall},
		{Grating, "", grating},
		{Ceiling, "", ceiling},
		{Crate, "", crate},
		{Screen, "", screen},
		{Leaves, "", leaves},
		{Trim, "", trim},
		{Hazard, "", hazard},
		{Steel, "envmaptexture " + Reflection + "\r\n", steel},
		{Cloth, "", cloth},
		{Glass, "", glass},
		{Water, "", water},
		{WhiteLamp, "", lamp(0xFFE9C4)},
		{BlueLamp, "", lamp(0x38C8FF)},
		{AmberLamp, "", lamp(0xFF9A2A)},
		{GreenLamp, "", lamp(0x4CF09A)},
		{Spark, "blending additive\r\n", spark},
		{Reflection, "cube 1\r\n", reflection},
	}
}

// Image paints the texture.
func (t Texture) Image() *bitmap.Image { return t.paint().image() }

// TPC paints the texture and compresses it as the games' packs are.
func (t Texture) TPC() ([]byte, error) {
	c, encoding := t.paint(), tpc.DXT1
	if c.alpha != nil {
		encoding = tpc.DXT5
	}
	return tpc.Encode(c.image(), encoding, []byte(t.TXI))
}

package gamefile

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// Atmosphere is what an area adds to its rooms' own looks. The zero value is
// still indoor air. Its textures are the game's, and keep their names.
type Atmosphere struct {
	Grass   Grass   `json:"grass,omitzero"`
	Weather Weather `json:"weather,omitzero"`
	// Reflection is the texture that shiny things mirror unless they name their own.
	Reflection string `json:"reflection,omitzero"`
	// Camera is a row of camerastyle.2da. Cramped areas have a closer camera.
	Camera  int             `json:"camera,omitzero"`
	Unknown *jsontext.Value `json:",embed"`
}

// Grass grows on every face of the floor that has a grassy material.
type Grass struct {
	Texture string  `json:"texture"`
	Density float64 `json:"density"`
	Size    float64 `json:"size"` // of a tuft, in metres
	Ambient Color   `json:"ambient"`
	Diffuse Color   `json:"diffuse"`
	// Shares says how often each quarter of the texture is taken: lower left,
	// lower right, upper left, upper right. All zero means equally often.
	Shares  [4]float64      `json:"shares,omitzero"`
	Unknown *jsontext.Value `json:",embed"`
}

// Weather is the wind, from 0 to 2, and the chances of the rest in per cent.
type Weather struct {
	Wind      int             `json:"wind,omitzero"`
	Rain      int             `json:"rain,omitzero"`
	Snow      int             `json:"snow,omitzero"`
	Lightning int             `json:"lightning,omitzero"`
	Unknown   *jsontext.Value `json:",embed"`
}

// indoors is the bit of an ARE's flags that turns the weather off.
const indoors = 1

var grassShares = [...]string{"Grass_Prob_LL", "Grass_Prob_LR", "Grass_Prob_UL", "Grass_Prob_UR"}

func (a ARE) atmosphere() Atmosphere {
	root := a.Root
	// What no map could hold, such as NaN, counts as absent.
	number := func(label string) float64 {
		if value := root.Float(label); geom.InReach(geom.Vec3{value}) {
			return geom.Round(value, 3)
		}
		return 0
	}
	name := func(label string) string {
		if name := res.Fold(root.ResRef(label)); res.IsPlainName(name) {
			return name
		}
		return ""
	}
	air := Atmosphere{Reflection: name("DefaultEnvMap"), Camera: root.Int("CameraStyle")}
	if texture, density := name("Grass_TexName"), number("Grass_Density"); texture != "" && density > 0 {
		air.Grass = Grass{
			Texture: texture, Density: density, Size: number("Grass_QuadSize"),
			Ambient: colorOf(root.Dword("Grass_Ambient")), Diffuse: colorOf(root.Dword("Grass_Diffuse")),
		}
		for i, label := range grassShares {
			air.Grass.Shares[i] = number(label)
		}
	}
	if root.Dword("Flags")&indoors == 0 {
		air.Weather = Weather{Wind: root.Int("WindPower"), Rain: root.Int("ChanceRain"), Snow: root.Int("ChanceSnow"), Lightning: root.Int("ChanceLightning")}
	}
	return air
}

func (a ARE) setAtmosphere(air Atmosphere) {
	root, grass := a.Root, air.Grass
	root.Set("DefaultEnvMap", resRef(air.Reflection))
	root.Set("CameraStyle", gff.Int(air.Camera))
	root.Set("Grass_TexName", resRef(grass.Texture))
	root.Set("Grass_Density", gff.Float(grass.Density))
	root.Set("Grass_QuadSize", gff.Float(grass.Size))
	root.Set("Grass_Ambient", grass.Ambient.dword())
	root.Set("Grass_Diffuse", grass.Diffuse.dword())
	if grass.Shares != [4]float64{} {
		for i, label := range grassShares {
			root.Set(label, gff.Float(grass.Shares[i]))
		}
	}
	root.Set("WindPower", gff.Int(air.Weather.Wind))
	root.Set("ChanceRain", gff.Int(air.Weather.Rain))
	root.Set("ChanceSnow", gff.Int(air.Weather.Snow))
	root.Set("ChanceLightning", gff.Int(air.Weather.Lightning))
	if air.Weather != (Weather{Unknown: air.Weather.Unknown}) {
		root.Set("Flags", gff.Dword(root.Dword("Flags")&^indoors))
	}
}

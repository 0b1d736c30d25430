package gamefile

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// The size of a minimap's picture, in pixels, in both games.
const (
	MinimapWidth  = 512
	MinimapHeight = 256
)

// MaxMinimapColumns is the largest [Minimap.Columns] that the engine has room for.
const MaxMinimapColumns = 88

// MinimapName returns the name of an area's minimap picture.
func MinimapName(areaName string) string { return "lbl_map" + res.Fold(areaName) }

// LoadScreenName returns the ResRef of a module's load screen, cut as the engine cuts it.
func LoadScreenName(module string) string {
	name := "load_" + module
	return name[:min(len(name), res.MaxNameLength)]
}

// MinimapShown returns how many columns of the picture, from the left, a game shows.
func MinimapShown(game res.Game) int {
	if game == res.K2 {
		return MinimapWidth
	}
	return 440
}

// A Minimap ties two points of the world to two points of the picture.
type Minimap struct {
	World [2]geom.Vec2
	// Map points are shares of the shown part of the picture, from its top left.
	Map [2]geom.Vec2
	// NorthAxis is 0 to 3 for +Y, -Y, +X and -X. With the last two, the
	// picture's columns follow the world's Y and its rows the world's X.
	NorthAxis int
	// Columns is the width of the grid by which the map is revealed. With 0 the
	// area has no map.
	Columns int
	Zoom    int
}

// NewMinimap returns the calibration of a picture that has +Y up and center in
// the middle of its shown part. It ties the corners, which the engine's
// rounding to whole pixels leaves where they are.
func NewMinimap(game res.Game, center geom.Vec2, metresPerPixel float64) Minimap {
	half := geom.Vec2{float64(MinimapShown(game)), -MinimapHeight}.Mul(metresPerPixel / 2)
	return Minimap{
		World:   [2]geom.Vec2{center.Sub(half), center.Add(half)},
		Map:     [2]geom.Vec2{{0, 0}, {1, 1}},
		Columns: 24, Zoom: 1,
	}
}

// IsCalibrated reports whether the tied points differ along both axes, in the
// world and on the picture. Otherwise [Minimap.Pixel] has no meaning.
func (m Minimap) IsCalibrated() bool {
	world, picture := m.World[1].Sub(m.World[0]), m.Map[1].Sub(m.Map[0])
	product := world[0] * world[1] * picture[0] * picture[1]
	return product != 0 && !math.IsNaN(product) && !math.IsInf(product, 0)
}

// Pixel returns where the game draws the marker of a player who stands at p,
// from the top left of the picture as it is displayed.
func (m Minimap) Pixel(game res.Game, p geom.Vec3) (pixel geom.Vec2) {
	for axis, size := range [2]float64{float64(MinimapShown(game)), MinimapHeight} {
		along := axis
		if m.NorthAxis >= 2 {
			along = 1 - axis
		}
		from, to := math.Round(m.Map[0][axis]*size), math.Round(m.Map[1][axis]*size)
		pixel[axis] = from + (p[along]-m.World[0][along])*(to-from)/(m.World[1][along]-m.World[0][along])
	}
	return pixel
}

// Minimap returns the area's calibration.
func (a ARE) Minimap() Minimap {
	s := a.Root.Struct("Map")
	m := Minimap{NorthAxis: s.Int("NorthAxis"), Columns: s.Int("MapResX"), Zoom: s.Int("MapZoom")}
	for i, n := range [2]string{"1", "2"} {
		m.World[i] = getVec(s, "WorldPt"+n+"X", "WorldPt"+n+"Y").Vec2()
		m.Map[i] = getVec(s, "MapPt"+n+"X", "MapPt"+n+"Y").Vec2()
	}
	return m
}

// SetMinimap sets the area's calibration.
func (a ARE) SetMinimap(m Minimap) {
	s := inner(a.File, "ARE", "Map")
	s.Set("NorthAxis", gff.Int(m.NorthAxis))
	s.Set("MapResX", gff.Int(m.Columns))
	s.Set("MapZoom", gff.Int(m.Zoom))
	for i, n := range [2]string{"1", "2"} {
		setVec(s, m.World[i].Vec3(0), "WorldPt"+n+"X", "WorldPt"+n+"Y")
		setVec(s, m.Map[i].Vec3(0), "MapPt"+n+"X", "MapPt"+n+"Y")
	}
}

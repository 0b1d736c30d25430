package rooms

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/demo/paint"
)

// A material is a texture and the way that it is laid on.
type material struct {
	texture string
	// tile is the metres that one repeat covers, across and up. A side that is
	// zero is stretched to fit the face.
	tile  geom.Vec2
	glow  geom.Vec3 // the light that it gives; it then needs no lightmap
	clear bool
}

var (
	wall      = material{texture: paint.Wall, tile: geom.Vec2{4, panelHeight}}
	upperWall = material{texture: paint.UpperWall, tile: geom.Vec2{3, 3}}
	plates    = material{texture: paint.Floor, tile: geom.Vec2{4, 4}}
	grating   = material{texture: paint.Grating, tile: geom.Vec2{0, 1.5}}
	ceiling   = material{texture: paint.Ceiling, tile: geom.Vec2{2.5, 2.5}}
	trim      = material{texture: paint.Trim}
	hazard    = material{texture: paint.Hazard, tile: geom.Vec2{1, 1}}
	steel     = material{texture: paint.Steel, tile: geom.Vec2{1, 1}}
	doorLeaf  = material{texture: paint.Door}
	crateSide = material{texture: paint.Crate}
	cloth     = material{texture: paint.Cloth, tile: geom.Vec2{1, 1}}
	paving    = material{texture: paint.Paving, tile: geom.Vec2{4, 4}}
	leaves    = material{texture: paint.Leaves, tile: geom.Vec2{2, 2}}
	water     = material{texture: paint.Water, tile: geom.Vec2{2, 2}}
	glass     = material{texture: paint.Glass, clear: true}

	screen    = material{texture: paint.Screen, glow: geom.Vec3{0.3, 0.7, 1}}
	whiteLamp = material{texture: paint.WhiteLamp, glow: geom.Vec3{1, 0.9, 0.74}}
	blueLamp  = material{texture: paint.BlueLamp, glow: geom.Vec3{0.16, 0.62, 1}}
	amberLamp = material{texture: paint.AmberLamp, glow: geom.Vec3{1, 0.5, 0.14}}
	greenLamp = material{texture: paint.GreenLamp, glow: geom.Vec3{0.22, 1, 0.55}}
)

func (m material) glows() bool { return m.glow != geom.Vec3{} }

// uv returns the place on the texture of a point of a face, whose corners span
// from low to high in its plane.
func (m material) uv(at, low, high geom.Vec2) (uv geom.Vec2) {
	for k, tile := range m.tile {
		if tile == 0 {
			uv[k] = (at[k] - low[k]) / (high[k] - low[k])
		} else {
			uv[k] = at[k] / tile
		}
		uv[k] = geom.Round(uv[k], decimals)
	}
	return uv
}

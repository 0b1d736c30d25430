package minimap

import (
	"bytes"
	"image"
	"image/color"
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/texture"
)

// PixelsPerMetre is the scale of a component's thumbnail.
const PixelsPerMetre = 10

const (
	leastSize = 256
	// greatestSize is where a thumbnail is cut off, 205 m from its centre. Scaling
	// it down instead would misplace it in the Holocron Toolset.
	greatestSize = 4096
	border       = 4 // pixels
)

// The palette's indices.
const (
	ground = iota
	blocked
	walkable
)

// Component returns the PNG that a kit keeps for a room: its walkmesh from
// above at 10 pixels a metre, with +Y up and the origin in the centre. The
// floor is white and the rest grey, on a transparent ground.
func Component(mesh *bwm.Mesh) []byte {
	size := image.Pt(leastSize, leastSize)
	for _, v := range mesh.Vertices {
		size.X, size.Y = max(size.X, sizeFor(v[0])), max(size.Y, sizeFor(v[1]))
	}
	palette := color.Palette{ground: color.NRGBA{}, blocked: color.Gray{Y: 128}, walkable: color.White}
	img := image.NewPaletted(image.Rectangle{Max: size}, palette)

	draw := func(first, end int, index byte) {
		paint := bytes.Repeat([]byte{index}, size.X)
		for face := first; face < end; face++ {
			t := mesh.Triangle(face)
			if geom.Side(t[0], t[1], t[2]) <= 0 {
				continue // a roof or a wall
			}
			var corners [3]geom.Vec2
			for k, v := range t {
				corners[k] = geom.Vec2{float64(size.X)/2 + v[0]*PixelsPerMetre, float64(size.Y)/2 - v[1]*PixelsPerMetre}
			}
			fill(size, corners[:], func(y, from, to int) { copy(img.Pix[y*img.Stride:][from:to], paint) })
		}
	}
	draw(mesh.Walkable, len(mesh.Faces), blocked)
	draw(0, mesh.Walkable, walkable)
	return texture.PNG(img)
}

// sizeFor returns the even number of pixels that reaches from the centre to a coordinate.
func sizeFor(coordinate float64) int {
	return min(greatestSize, 2*(int(math.Ceil(math.Abs(coordinate)*PixelsPerMetre))+border))
}

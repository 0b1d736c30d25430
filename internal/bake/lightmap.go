package bake

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
)

// A Lightmap is linear light from 0 to 1, with the bottom row first.
type Lightmap struct {
	Width, Height int
	texels        []vec
}

// At returns the light at a place, filtered as the game does it.
func (m *Lightmap) At(uv geom.Vec2) geom.Vec3 {
	var sum vec
	for _, t := range bilinear(uv, m.Width, m.Height) {
		sum = sum.add(m.texels[t.texel].scale(t.weight))
	}
	return sum.vec3()
}

// Image returns the lightmap in sRGB, added to base. base is nil or of the same
// size, and its pixels stay exactly as they are where no light is added.
func (m *Lightmap) Image(base *bitmap.Image) *bitmap.Image {
	image := bitmap.New(m.Width, m.Height)
	for i, color := range m.texels {
		if base != nil {
			color = color.add(decode(base.Pix[4*i:]))
		}
		color = color.clamped()
		copy(image.Pix[4*i:], []byte{encode(color.z), encode(color.y), encode(color.x), 255})
	}
	return image
}

// Sample returns the linear light of an sRGB lightmap at a place.
func Sample(image *bitmap.Image, uv geom.Vec2) geom.Vec3 {
	var sum vec // the game filters before anything is decoded
	for _, t := range bilinear(uv, image.Width, image.Height) {
		p := image.Pix[4*t.texel:]
		sum = sum.add(vec{float32(p[2]), float32(p[1]), float32(p[0])}.scale(t.weight / 255))
	}
	return Linear(sum.vec3())
}

// Linear returns the light that an sRGB colour stands for.
func Linear(color geom.Vec3) geom.Vec3 {
	for k, c := range color {
		if color[k] = max(c, 0) / 12.92; c > 0.04045 {
			color[k] = math.Pow((c+0.055)/1.055, 2.4)
		}
	}
	return color
}

// linearLevels has the light of each level of sRGB.
var linearLevels = func() (levels [256]float32) {
	for i := range levels {
		levels[i] = float32(Linear(geom.Vec3{float64(i) / 255})[0])
	}
	return levels
}()

// decode returns the light of a pixel of blue, green and red.
func decode(pixel []byte) vec {
	return vec{linearLevels[pixel[2]], linearLevels[pixel[1]], linearLevels[pixel[0]]}
}

// encode returns the level of sRGB that is nearest to some light.
func encode(light float32) byte {
	level := byte(0)
	for step := byte(128); step > 0; step /= 2 {
		if next := level + step; linearLevels[next-1]+linearLevels[next] <= 2*light {
			level = next
		}
	}
	return level
}

// A tap is one of the four texels that bilinear filtering reads.
type tap struct {
	texel  int32
	weight float32
}

func bilinear(uv geom.Vec2, width, height int) [4]tap {
	x, y := uv[0]*float64(width)-0.5, uv[1]*float64(height)-0.5
	column, row := math.Floor(x), math.Floor(y)
	right, up := float32(x-column), float32(y-row)
	at := func(dx, dy int) int32 { return int32(wrap(int(row)+dy, height)*width + wrap(int(column)+dx, width)) }
	return [4]tap{{at(0, 0), (1 - right) * (1 - up)}, {at(1, 0), right * (1 - up)}, {at(0, 1), (1 - right) * up}, {at(1, 1), right * up}}
}

// wrap repeats a texture beyond its sides.
func wrap(i, size int) int {
	if i >= 0 && i < size {
		return i
	}
	return (i%size + size) % size
}

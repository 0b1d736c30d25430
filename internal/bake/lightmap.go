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
	for _, t := range bilinear(uv[0], uv[1], m.Width, m.Height) {
		sum = sum.add(m.texels[t.texel].scale(t.weight))
	}
	return sum.vec3()
}

// Image returns the lightmap in sRGB. If there is a base, the light is added to
// it at its size, and its pixels stay exactly as they are where there is none.
func (m *Lightmap) Image(base *bitmap.Image) *bitmap.Image {
	width, height := m.Width, m.Height
	if base != nil {
		width, height = base.Width, base.Height
	}
	image := bitmap.New(width, height)
	for i := range width * height {
		var color vec
		if width == m.Width && height == m.Height {
			color = m.texels[i]
		} else {
			color = toVec(m.At(geom.Vec2{(float64(i%width) + 0.5) / float64(width), (float64(i/width) + 0.5) / float64(height)}))
		}
		if base != nil {
			color = color.add(decode(base.Pix[4*i:]))
		}
		pixel := image.Pix[4*i:][:4]
		pixel[0], pixel[1], pixel[2], pixel[3] = encode(color.z), encode(color.y), encode(color.x), 255
	}
	return image
}

// Sample returns an image's colour at a place, filtered as the game does it, from 0 to 1.
func Sample(image *bitmap.Image, uv geom.Vec2) geom.Vec3 {
	var sum vec
	for _, t := range bilinear(uv[0], uv[1], image.Width, image.Height) {
		sum = sum.add(colorOf(image.Pix[4*t.texel:]).scale(t.weight))
	}
	return sum.vec3()
}

// colorOf returns a pixel of blue, green and red as it is stored, from 0 to 1.
func colorOf(pixel []byte) vec {
	return vec{float32(pixel[2]), float32(pixel[1]), float32(pixel[0])}.scale(1.0 / 255)
}

func setColor(pixel []byte, color vec) {
	c := color.clamped().scale(255)
	pixel[0], pixel[1], pixel[2] = byte(c.z+0.5), byte(c.y+0.5), byte(c.x+0.5)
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

// levelBelow has, for each small step of light, the highest level that is not
// above it. Levels are never closer than two steps.
var levelBelow = func() (levels [1 << 13]byte) {
	level := 0
	for i := range levels {
		if linearLevels[level+1] <= float32(i)/float32(len(levels)) {
			level++
		}
		levels[i] = byte(level)
	}
	return levels
}()

// encode returns the level of sRGB that is nearest to some light.
func encode(light float32) byte {
	if !(light < 1) {
		return 255
	}
	level := levelBelow[int(positive(light)*float32(len(levelBelow)))]
	if linearLevels[level]+linearLevels[level+1] <= 2*light {
		level++
	}
	return level
}

// A tap is one of the four texels that bilinear filtering reads.
type tap struct {
	texel  int32
	weight float32
}

func bilinear(u, v float64, width, height int) [4]tap {
	x, y := u*float64(width)-0.5, v*float64(height)-0.5
	column, row := math.Floor(x), math.Floor(y)
	right, up := float32(x-column), float32(y-row)
	x0, x1 := int32(wrap(int(column), width)), int32(wrap(int(column)+1, width))
	y0, y1 := int32(wrap(int(row), height)*width), int32(wrap(int(row)+1, height)*width)
	return [4]tap{{y0 + x0, (1 - right) * (1 - up)}, {y0 + x1, right * (1 - up)}, {y1 + x0, (1 - right) * up}, {y1 + x1, right * up}}
}

// wrap repeats a texture beyond its sides.
func wrap(i, size int) int {
	if i >= 0 && i < size {
		return i
	}
	return (i%size + size) % size
}

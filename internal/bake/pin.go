package bake

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
)

// A Pin is what [Sample] should give at a place.
type Pin struct {
	UV    geom.Vec2
	Color geom.Vec3
}

// Pinned returns a copy of a lightmap in which the pixels under the pins are
// fitted to them, by a few rounds of simultaneous iterative reconstruction.
// More rounds would overshoot where pins disagree.
func Pinned(image *bitmap.Image, pins []Pin) *bitmap.Image {
	const rounds = 8
	type pixel struct {
		at          int32
		color, step vec
		weight      float32
	}
	var pixels []pixel
	numbers, taps := map[int32]int32{}, make([][4]tap, len(pins))
	for i, pin := range pins {
		taps[i] = bilinear(pin.UV[0], pin.UV[1], image.Width, image.Height)
		for k, t := range taps[i] {
			if _, known := numbers[t.texel]; !known {
				// The first weight keeps a pixel that pins barely touch from following them.
				numbers[t.texel] = int32(len(pixels))
				pixels = append(pixels, pixel{at: t.texel, color: colorOf(image.Pix[4*t.texel:]), weight: 0.3})
			}
			taps[i][k].texel = numbers[t.texel]
			pixels[numbers[t.texel]].weight += t.weight
		}
	}
	for range rounds {
		for i, pin := range pins {
			lacking := toVec(pin.Color)
			for _, t := range taps[i] {
				lacking = lacking.sub(pixels[t.texel].color.scale(t.weight))
			}
			for _, t := range taps[i] {
				pixels[t.texel].step = pixels[t.texel].step.add(lacking.scale(t.weight))
			}
		}
		for i := range pixels {
			p := &pixels[i]
			p.color, p.step = p.color.add(p.step.scale(1/p.weight)).clamped(), vec{}
		}
	}
	pinned := cloneImage(image)
	for _, p := range pixels {
		setColor(pinned.Pix[4*p.at:], p.color)
	}
	return pinned
}

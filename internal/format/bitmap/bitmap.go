// Package bitmap holds pixels in the order that the game's image formats share,
// so that converting between them moves no rows.
package bitmap

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/bits"
)

// The limits of an image. The game's own are at most 2,048 pixels a side.
const (
	MaxSide   = 16384
	MaxPixels = 8192 * 8192
)

// An Image has four bytes a pixel: blue, green, red and straight alpha. The
// bottom row comes first, so texture coordinate (0, 0) is the first pixel.
type Image struct {
	Width, Height int
	Pix           []byte
}

// CheckSize returns an error for a size that is empty or past the limits.
func CheckSize(width, height int) error {
	if width < 1 || height < 1 {
		return fmt.Errorf("an image of %d x %d pixels is empty", width, height)
	}
	if width > MaxSide || height > MaxSide || width*height > MaxPixels {
		return fmt.Errorf("an image of %d x %d pixels is over the limit of %d a side and %d million in all",
			width, height, MaxSide, MaxPixels/1_000_000)
	}
	return nil
}

// New returns a transparent black image.
func New(width, height int) *Image {
	return &Image{width, height, make([]byte, 4*width*height)}
}

// From returns a copy of any Go image.
func From(source image.Image) *Image {
	bounds := source.Bounds()
	straight, ok := source.(*image.NRGBA)
	if opaque, knows := source.(interface{ Opaque() bool }); !ok && knows && opaque.Opaque() {
		drawn := image.NewRGBA(bounds) // which image/draw has fast paths for
		draw.Draw(drawn, bounds, source, bounds.Min, draw.Src)
		straight = (*image.NRGBA)(drawn)
	} else if !ok {
		straight = image.NewNRGBA(bounds)
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			for x := bounds.Min.X; x < bounds.Max.X; x++ {
				straight.SetNRGBA(x, y, unpremultiplied(source.At(x, y)))
			}
		}
	}
	m := New(bounds.Dx(), bounds.Dy())
	for y := range m.Height {
		SwapRedBlue(m.Row(m.Height-1-y), straight.Pix[y*straight.Stride:])
	}
	return m
}

// unpremultiplied keeps the colour of a transparent pixel, which image/draw
// loses. In the game alpha is often a mask for reflections, and the colour shows.
func unpremultiplied(c color.Color) color.NRGBA {
	if deep, ok := c.(color.NRGBA64); ok {
		return color.NRGBA{R: byte(deep.R >> 8), G: byte(deep.G >> 8), B: byte(deep.B >> 8), A: byte(deep.A >> 8)}
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}

// FlipRows turns the image upside down.
func (m *Image) FlipRows() {
	saved := make([]byte, 4*m.Width)
	for low, high := 0, m.Height-1; low < high; low, high = low+1, high-1 {
		copy(saved, m.Row(low))
		copy(m.Row(low), m.Row(high))
		copy(m.Row(high), saved)
	}
}

// NRGBA returns a copy as a Go image, which has the top row first.
func (m *Image) NRGBA() *image.NRGBA {
	out := image.NewNRGBA(image.Rect(0, 0, m.Width, m.Height))
	for y := range m.Height {
		SwapRedBlue(out.Pix[y*out.Stride:][:out.Stride], m.Row(m.Height-1-y))
	}
	return out
}

// SwapRedBlue fills dst with the four-byte pixels of src, their first and third
// bytes exchanged.
func SwapRedBlue(dst, src []byte) {
	src = src[:len(dst)]
	for i := 0; i+4 <= len(dst); i += 4 {
		v := binary.LittleEndian.Uint32(src[i:])
		binary.LittleEndian.PutUint32(dst[i:], v&0xff00ff00|bits.RotateLeft32(v&0x00ff00ff, 16))
	}
}

// Row returns the pixels of row y, counted from the bottom.
func (m *Image) Row(y int) []byte { return m.Pix[4*m.Width*y:][:4*m.Width] }

// Opaque reports whether every pixel has full alpha.
func (m *Image) Opaque() bool {
	const alphas = 0xff000000ff000000
	pix := m.Pix
	for ; len(pix) >= 32; pix = pix[32:] {
		if binary.LittleEndian.Uint64(pix)&binary.LittleEndian.Uint64(pix[8:])&
			binary.LittleEndian.Uint64(pix[16:])&binary.LittleEndian.Uint64(pix[24:])&alphas != alphas {
			return false
		}
	}
	for ; len(pix) >= 4; pix = pix[4:] {
		if pix[3] != 255 {
			return false
		}
	}
	return true
}

// Grey reports whether every pixel has equal red, green and blue.
func (m *Image) Grey() bool {
	for i := 0; i+3 < len(m.Pix); i += 4 {
		if m.Pix[i] != m.Pix[i+1] || m.Pix[i] != m.Pix[i+2] {
			return false
		}
	}
	return true
}

// MeanAlpha returns the mean alpha, from 0 to 1.
func (m *Image) MeanAlpha() float64 {
	var sum uint64
	for i := 3; i < len(m.Pix); i += 4 {
		sum += uint64(m.Pix[i])
	}
	return float64(sum) / float64(255*len(m.Pix)/4)
}

// Crop returns a copy of the part whose lower left pixel is (x, y).
func (m *Image) Crop(x, y, width, height int) *Image {
	out := New(width, height)
	for row := range height {
		copy(out.Row(row), m.Row(y + row)[4*x:])
	}
	return out
}

// Paste copies part into the image, with its lower left pixel at (x, y).
func (m *Image) Paste(x, y int, part *Image) {
	for row := range part.Height {
		copy(m.Row(y + row)[4*x:], part.Row(row))
	}
}

// Half returns the next mipmap: each pixel is the mean of four. Colour is not
// weighted by alpha, which in the game is often a mask for reflections.
func (m *Image) Half() *Image {
	return m.halfIn(make([]byte, 4*max(1, m.Width/2)*max(1, m.Height/2)))
}

// halfIn is Half with the memory to use, which may be the image's own.
func (m *Image) halfIn(pix []byte) *Image {
	out := &Image{Width: max(1, m.Width/2), Height: max(1, m.Height/2)}
	out.Pix = pix[:4*out.Width*out.Height]
	right := min(4, 4*m.Width-4)
	for y := range out.Height {
		low, high, row := m.Row(2*y), m.Row(min(2*y+1, m.Height-1)), out.Row(y)
		for x := 0; x < len(row); x += 4 {
			sum := spread(low[2*x:]) + spread(low[2*x+right:]) + spread(high[2*x:]) + spread(high[2*x+right:])
			mean := (sum + 0x0002000200020002) >> 2 & lanes
			binary.LittleEndian.PutUint32(row[x:], uint32(mean|mean>>24))
		}
	}
	return out
}

const lanes = 0x00ff00ff00ff00ff

// spread gives each channel of a pixel 16 bits, so that one addition sums all four.
func spread(pixel []byte) uint64 {
	v := uint64(binary.LittleEndian.Uint32(pixel))
	return (v | v<<24) & lanes
}

// ReducedInPlace is Reduced for an image that is no longer needed. The result is
// the start of its memory.
func (m *Image) ReducedInPlace(maxSide int) *Image {
	for maxSide > 0 && max(m.Width, m.Height) > maxSide {
		m = m.halfIn(m.Pix)
	}
	return m
}

// Reduced returns the image halved until no side is longer than maxSide. With a
// maxSide of 0, or where it fits already, it returns the image itself.
func (m *Image) Reduced(maxSide int) *Image {
	for maxSide > 0 && max(m.Width, m.Height) > maxSide {
		m = m.Half()
	}
	return m
}

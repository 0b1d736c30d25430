// Package tpc reads and writes TPC, the engine's own texture format: a header of
// 128 bytes, the pixels with their mipmaps, and TXI text to the end of the file.
//
// A cube map holds six faces and an animation holds its frames, each followed by
// its own mipmaps. The file has no signature, and the text has no offset: it
// starts where the pixels end, on which the tools that write TPC disagree.
package tpc

import "math/bits"

const headerSize = 128

// An Encoding is the way pixels are stored.
type Encoding int

// The encodings.
const (
	Grey Encoding = iota + 1
	RGB
	RGBA
	DXT1
	DXT5
	// Swizzled is the Xbox's BGRA, which the PC engine takes for RGBA.
	Swizzled
)

var encodings = [...]struct {
	name string
	code uint8 // in the header
	unit int   // the bytes of a pixel, or of a block of 4 x 4
}{
	Grey:     {"grey", 1, 1},
	RGB:      {"rgb", 2, 3},
	RGBA:     {"rgba", 4, 4},
	DXT1:     {"dxt1", 2, 8},
	DXT5:     {"dxt5", 4, 16},
	Swizzled: {"swizzled", 12, 4},
}

func (e Encoding) String() string { return encodings[e].name }

// Compressed reports whether the encoding is one of the two DXT kinds.
func (e Encoding) Compressed() bool { return e == DXT1 || e == DXT5 }

// HasAlpha reports whether pixels can be other than opaque.
func (e Encoding) HasAlpha() bool { return e == RGBA || e == DXT5 || e == Swizzled }

// size returns the bytes of one level.
func (e Encoding) size(width, height int) int {
	if e.Compressed() {
		width, height = (width+3)/4, (height+3)/4
	}
	return width * height * encodings[e].unit
}

// chainSize returns the bytes of the first levels of an image, where a side
// shrinks no further than least: 1 in most tools, and 0 in the engine.
func (e Encoding) chainSize(width, height, levels, least int) int {
	total := 0
	for i := range levels {
		total += e.size(max(least, width>>i), max(least, height>>i))
	}
	return total
}

// levelsDownTo1 returns how many levels it takes for a side to reach one pixel.
func levelsDownTo1(side int) int { return bits.Len(uint(side)) }

func isPowerOfTwo(n int) bool { return n&(n-1) == 0 }

const cubeFaces = 6

// Package tga reads Truevision TGA images of every kind, and writes the two
// kinds that the engine reads without fault.
package tga

import (
	"encoding/binary"
	"slices"

	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
)

// HeaderSize is how many bytes [DecodeHeader] needs.
const HeaderSize = 18

// The image types. Adding runLength to one gives its packed form.
const (
	typePalette = 1
	typeColour  = 2
	typeGrey    = 3
	runLength   = 8
)

// A Header says what a file holds.
type Header struct {
	Width, Height int
	Depth         int  // bits a pixel
	Grey          bool // a pixel is a brightness, followed by alpha at depth 16
	Palette       bool // a pixel is an index
	RunLength     bool
	TopFirst      bool // rows run from the top
	RightFirst    bool // pixels run from the right
	PixelsAt      int  // where in the file they start

	paletteAt, paletteFirst, paletteCount, paletteDepth int
}

func bytesFor(depth int) int { return (depth + 7) / 8 }

// DecodeHeader reads the start of a file of size bytes, and refuses a file that
// is too short for its pixels.
func DecodeHeader(start []byte, size int64) (Header, error) {
	r := binio.NewReader("TGA", start)
	idLength, hasPalette, kind := int(r.U8()), r.U8() != 0, r.U8()
	h := Header{paletteFirst: int(r.U16()), paletteCount: int(r.U16()), paletteDepth: int(r.U8())}
	r.Skip(4) // a place on the screen
	h.Width, h.Height, h.Depth = int(r.U16()), int(r.U16()), int(r.U8())
	descriptor := r.U8()
	if r.Err() != nil {
		return Header{}, r.Err()
	}
	h.RightFirst, h.TopFirst = descriptor&0x10 != 0, descriptor&0x20 != 0
	h.RunLength, h.Grey, h.Palette = kind&runLength != 0, kind&^runLength == typeGrey, kind&^runLength == typePalette
	if !hasPalette {
		h.paletteCount = 0
	}
	h.paletteAt = HeaderSize + idLength
	h.PixelsAt = h.paletteAt + h.paletteCount*bytesFor(h.paletteDepth)

	colourDepths := []int{15, 16, 24, 32}
	switch {
	case !h.Grey && !h.Palette && kind&^runLength != typeColour:
		return Header{}, binio.Errorf("TGA", 2, "its image type is %d; it may be another format under this name", kind)
	case h.Palette && (h.paletteCount == 0 || !slices.Contains(colourDepths, h.paletteDepth)):
		return Header{}, binio.Errorf("TGA", 5, "its palette has %d colours of %d bits", h.paletteCount, h.paletteDepth)
	case (h.Grey || h.Palette) && h.Depth != 8 && h.Depth != 16,
		!h.Grey && !h.Palette && !slices.Contains(colourDepths, h.Depth):
		return Header{}, binio.Errorf("TGA", 16, "it has %d bits a pixel", h.Depth)
	}
	if err := bitmap.CheckSize(h.Width, h.Height); err != nil {
		return Header{}, binio.Errorf("TGA", 12, "%v", err)
	}
	least := h.Width * h.Height * bytesFor(h.Depth)
	if h.RunLength {
		least = (h.Width*h.Height + maxRun - 1) / maxRun * (1 + bytesFor(h.Depth))
	}
	if int64(h.PixelsAt+least) > size {
		return Header{}, h.cutOff(size)
	}
	return h, nil
}

func (h Header) cutOff(size int64) error {
	return binio.Errorf("TGA", size, "it is cut off before the end of its %d x %d pixels", h.Width, h.Height)
}

// HasAlpha reports whether the pixels can be other than opaque. It goes by the
// depth, since most real files with alpha declare no alpha bits.
func (h Header) HasAlpha() bool {
	return h.Depth == 32 || h.Grey && h.Depth == 16 || h.Palette && h.paletteDepth == 32
}

// Decode returns a file's pixels, the way up that an image viewer shows them.
// They may share memory with data.
func Decode(data []byte) (*bitmap.Image, error) {
	h, err := DecodeHeader(data, int64(len(data)))
	if err != nil {
		return nil, err
	}
	size, count := bytesFor(h.Depth), h.Width*h.Height
	stored := data[h.PixelsAt:]
	if h.RunLength {
		var whole bool
		if stored, whole = unpack(stored, count, size); !whole {
			return nil, h.cutOff(int64(len(data)))
		}
	}
	stored = stored[: count*size : count*size]
	m := &bitmap.Image{Width: h.Width, Height: h.Height}
	if h.Palette {
		if m.Pix, err = h.lookUp(stored, data); err != nil {
			return nil, err
		}
	} else {
		m.Pix = widen(stored, size, h.Grey)
	}
	return h.upright(m), nil
}

const maxRun = 128

// unpack undoes run-length packing, whose packets may cross rows.
func unpack(packed []byte, count, size int) (pixels []byte, whole bool) {
	pixels = make([]byte, 0, (count+maxRun)*size)
	for len(pixels) < count*size {
		if len(packed) < 1+size {
			return nil, false
		}
		run, used := int(packed[0]%maxRun)+1, size
		if packed[0] >= maxRun {
			for range run {
				pixels = append(pixels, packed[1:1+size]...)
			}
		} else {
			used = min(run*size, len(packed)-1)
			pixels = append(pixels, packed[1:1+used]...)
		}
		packed = packed[1+used:]
	}
	return pixels, true
}

// widen makes four bytes of each pixel of size bytes.
func widen(stored []byte, size int, grey bool) []byte {
	if size == 4 {
		return stored
	}
	pix := make([]byte, len(stored)/size*4)
	for i, at := 0, 0; i < len(pix); i, at = i+4, at+size {
		p := stored[at:]
		var pixel [4]byte
		switch {
		case size == 3:
			pixel = [4]byte{p[0], p[1], p[2], 255}
		case size == 1:
			pixel = [4]byte{p[0], p[0], p[0], 255}
		case grey:
			pixel = [4]byte{p[0], p[0], p[0], p[1]}
		default:
			v := binary.LittleEndian.Uint16(p)
			pixel = [4]byte{widen5(v), widen5(v >> 5), widen5(v >> 10), 255}
		}
		*(*[4]byte)(pix[i:]) = pixel
	}
	return pix
}

func widen5(v uint16) byte { return byte(v&31<<3 | v&31>>2) }

func (h Header) lookUp(indices, data []byte) ([]byte, error) {
	palette := widen(data[h.paletteAt:h.PixelsAt], bytesFor(h.paletteDepth), false)
	size := bytesFor(h.Depth)
	pix := make([]byte, 0, len(indices)/size*4)
	for at := 0; at < len(indices); at += size {
		index := int(indices[at]) - h.paletteFirst
		if size == 2 {
			index += int(indices[at+1]) << 8
		}
		if index < 0 || index >= h.paletteCount {
			return nil, binio.Errorf("TGA", int64(h.PixelsAt), "a pixel has colour %d, which its palette lacks", index+h.paletteFirst)
		}
		pix = append(pix, palette[4*index:][:4]...)
	}
	return pix, nil
}

func (h Header) upright(stored *bitmap.Image) *bitmap.Image {
	if !h.TopFirst && !h.RightFirst {
		return stored
	}
	m := bitmap.New(h.Width, h.Height)
	for y := range h.Height {
		row := m.Row(y)
		if h.TopFirst {
			row = m.Row(h.Height - 1 - y)
		}
		copy(row, stored.Row(y))
		if h.RightFirst {
			slices.Reverse(row)
			for pixel := range slices.Chunk(row, 4) {
				slices.Reverse(pixel)
			}
		}
	}
	return m
}

package tga

import (
	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
)

// Encode returns the image as an uncompressed 32-bit file, bottom row first.
func Encode(m *bitmap.Image) []byte {
	return append(AppendHeader(make([]byte, 0, HeaderSize+len(m.Pix)), m.Width, m.Height), m.Pix...)
}

// AppendHeader appends what [Encode] puts before the pixels, for callers that
// make the pixels as they write.
func AppendHeader(dst []byte, width, height int) []byte {
	return appendHeader(dst, typeColour, width, height, 32, 8)
}

// EncodeGrey returns the image's green channel as an uncompressed 8-bit file,
// the only kind of TGA that the engine takes as a bump map.
func EncodeGrey(m *bitmap.Image) []byte {
	out := appendHeader(make([]byte, 0, HeaderSize+m.Width*m.Height), typeGrey, m.Width, m.Height, 8, 0)
	for i := 1; i < len(m.Pix); i += 4 {
		out = append(out, m.Pix[i])
	}
	return out
}

func appendHeader(w binio.Writer, kind uint8, width, height int, depth, alphaBits uint8) []byte {
	w.Zeros(2) // no id, no palette
	w.U8(kind)
	w.Zeros(9) // the palette's shape, and a place on the screen
	w.U16(uint16(width))
	w.U16(uint16(height))
	w.U8(depth)
	w.U8(alphaBits)
	return w
}

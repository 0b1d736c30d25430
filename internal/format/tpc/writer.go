package tpc

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/dxt"
	"github.com/kotorkit/kotorkit/internal/format/txi"
)

// Encode returns a file with the image, its mipmaps and the TXI text. Where the
// text makes the image a cube map or an animation, the image is cut into the
// layers that [File.Image] tiles.
func Encode(m *bitmap.Image, encoding Encoding, text []byte) ([]byte, error) {
	if encoding < Grey || encoding > DXT5 {
		return nil, errors.New("a TPC is written as grey, RGB, RGBA, DXT1 or DXT5")
	}
	if err := bitmap.CheckSize(m.Width, m.Height); err != nil {
		return nil, err
	}
	columns, rows, animated := txi.Frames(text)
	// Only a compressed file can say how many bytes its frames take.
	if animated = animated && encoding.Compressed(); !animated {
		columns, rows = 1, 1
		if encoding.Compressed() && m.Height == cubeFaces*m.Width {
			rows = cubeFaces
		}
	}
	width, height := m.Width/columns, m.Height/rows
	if width*columns != m.Width || height*rows != m.Height || !isPowerOfTwo(width) || !isPowerOfTwo(height) {
		return nil, fmt.Errorf("a TPC needs sides that are powers of two, and this image has %d x %d pixels", m.Width, m.Height)
	}
	// Past the shorter side's last level, the engine and other readers would
	// look for the text in different places.
	levels := levelsDownTo1(min(width, height))
	pixelBytes := columns * rows * encoding.chainSize(width, height, levels, 1)

	w := make(binio.Writer, 0, headerSize+pixelBytes+2*len(text))
	switch {
	case animated:
		writeHeader(&w, m, encoding, pixelBytes, 1)
	case encoding.Compressed():
		writeHeader(&w, m, encoding, encoding.size(width, height), levels)
	default:
		writeHeader(&w, m, encoding, 0, levels)
	}
	for i := range columns * rows {
		level := m
		if columns*rows > 1 {
			level = m.Crop(i%columns*width, i/columns*height, width, height)
		}
		for range levels {
			w = encoding.appendLevel(w, level)
			level = level.Half()
		}
	}
	return append(w, txi.CRLF(text)...), nil
}

func writeHeader(w *binio.Writer, m *bitmap.Image, encoding Encoding, topSize, levels int) {
	meanAlpha := 1.0
	if encoding.HasAlpha() {
		meanAlpha = m.MeanAlpha()
	}
	w.Int(topSize)
	w.F32(float32(meanAlpha))
	w.U16(uint16(m.Width))
	w.U16(uint16(m.Height))
	w.U8(encodings[encoding].code)
	w.U8(uint8(levels))
	w.Zeros(headerSize - len(*w))
}

func (e Encoding) appendLevel(dst []byte, m *bitmap.Image) []byte {
	if e.Compressed() {
		return dxt.Append(dst, m, e == DXT5)
	}
	for p := range slices.Chunk(m.Pix, 4) {
		switch e {
		case Grey:
			dst = append(dst, p[1])
		case RGB:
			dst = append(dst, p[2], p[1], p[0])
		default:
			dst = append(dst, p[2], p[1], p[0], p[3])
		}
	}
	return dst
}

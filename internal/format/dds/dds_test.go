package dds_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/internal/format/dds"
)

func words(values ...uint32) []byte {
	out, _ := binary.Append(nil, binary.LittleEndian, values)
	return out
}

// standard spells out a file of 1 x 2 pixels. format is the flags, the FourCC, the
// depth, and the masks of red, green, blue and alpha.
func standard(format [7]uint32, rest ...[]byte) []byte {
	return slices.Concat([]byte("DDS "), words(124, 0x1007, 2, 1), make([]byte, 56), words(32), words(format[:]...), words(0x1000, 0, 0, 0, 0), slices.Concat(rest...))
}

func fourCC(code string) [7]uint32 { return [7]uint32{4, binary.LittleEndian.Uint32([]byte(code))} }

var (
	// The first row has index 0, which is red, and the second index 1, blue.
	redThenBlue = words(0x001f_f800, 0x0100)
	// With the colours in rising order, index 3 is black.
	blueThenBlack = words(0xf800_001f, 0x0300)
)

// Each wants blue, green, red and alpha of the bottom pixel, and then of the top one.
var files = map[string]struct{ file, want []byte }{
	"BioWare DXT1":    {slices.Concat(words(1, 2, 3, 8, 0), blueThenBlack), []byte{255, 0, 0, 255, 0, 0, 0, 255}},
	"BioWare DXT5":    {slices.Concat(words(1, 2, 4, 16, 0), words(0x1000_0709, 0), redThenBlue), []byte{0, 0, 255, 9, 255, 0, 0, 7}},
	"DXT1":            {standard(fourCC("DXT1"), blueThenBlack), []byte{0, 0, 0, 0, 255, 0, 0, 255}},
	"DXT3":            {standard(fourCC("DXT3"), words(0x0002_0001, 0), redThenBlue), []byte{255, 0, 0, 0x22, 0, 0, 255, 0x11}},
	"DXT5":            {standard(fourCC("DXT5"), words(0x1000_0709, 0), redThenBlue), []byte{255, 0, 0, 7, 0, 0, 255, 9}},
	"BC1 sRGB":        {standard(fourCC("DX10"), words(72, 3, 0, 1, 0), redThenBlue), []byte{255, 0, 0, 255, 0, 0, 255, 255}},
	"DX10 RGBA":       {standard(fourCC("DX10"), words(28, 3, 0, 1, 0), []byte{1, 2, 3, 4, 5, 6, 7, 8}), []byte{7, 6, 5, 8, 3, 2, 1, 4}},
	"BGRA":            {standard([7]uint32{0x41, 0, 32, 0xff0000, 0xff00, 0xff, 0xff000000}, []byte{1, 2, 3, 4, 5, 6, 7, 8}), []byte{5, 6, 7, 8, 1, 2, 3, 4}},
	"BGR":             {standard([7]uint32{0x40, 0, 24, 0xff0000, 0xff00, 0xff}, []byte{1, 2, 3, 4, 5, 6}), []byte{4, 5, 6, 255, 1, 2, 3, 255}},
	"5-6-5":           {standard([7]uint32{0x40, 0, 16, 0xf800, 0x7e0, 0x1f}, words(0x07e0_f800)), []byte{0, 255, 0, 255, 0, 0, 255, 255}},
	"grey":            {standard([7]uint32{0x20000, 0, 8, 0xff}, []byte{1, 2}), []byte{2, 2, 2, 255, 1, 1, 1, 255}},
	"grey with alpha": {standard([7]uint32{0x20001, 0, 16, 0xff, 0, 0, 0xff00}, []byte{1, 2, 3, 4}), []byte{3, 3, 3, 4, 1, 1, 1, 2}},
}

func TestDecode(t *testing.T) {
	for name, c := range files {
		m, err := dds.Decode(c.file)
		if err != nil || m.Width != 1 || !bytes.Equal(m.Pix, c.want) {
			t.Errorf("%s: got %v, %v; want %v", name, m, err, c.want)
		}
		for size := range len(c.file) {
			if _, err := dds.Decode(c.file[:size]); err == nil {
				t.Errorf("%s: %d of its %d bytes were accepted", name, size, len(c.file))
			}
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	cube := standard(fourCC("DXT1"), redThenBlue)
	cube[113] = 0xfe
	for want, file := range map[string][]byte{
		"BC7; save it":    standard(fourCC("DX10"), words(98, 3, 0, 1, 0), make([]byte, 16)),
		`"ATI2"; save it`: standard(fourCC("ATI2"), make([]byte, 16)),
		"cube map":        cube,
		"over the limit":  words(20_000, 4, 3, 0, 0),
		"another format":  words(4, 4, 9, 0, 0),
	} {
		if _, err := dds.Decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range files {
		f.Add(c.file)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := dds.Decode(data)
		if err != nil {
			return
		}
		h, err := dds.DecodeHeader(data[:min(len(data), dds.MaxHeaderSize)], int64(len(data)))
		if err != nil || len(m.Pix) != 4*h.Width*h.Height || !h.HasAlpha() && !m.Opaque() {
			t.Errorf("the header %+v does not fit the image: %v", h, err)
		}
	})
}

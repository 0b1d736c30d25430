package texture

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"

	"github.com/kotorkit/kotorkit/internal/deflate"
)

// PNG's colour types.
const (
	pngGrey    = 0
	pngRGB     = 2
	pngPalette = 3
	pngRGBA    = 6
)

// PNG returns an image of at least one pixel as a PNG file. It is several times
// faster than image/png, since it tries one filter only. Grey and paletted images
// keep one byte a pixel, and opaque ones lose their alpha channel.
func PNG(m image.Image) []byte {
	p := pixelsOf(m)
	size := m.Bounds().Size()
	header := binary.BigEndian.AppendUint32(nil, uint32(size.X))
	header = binary.BigEndian.AppendUint32(header, uint32(size.Y))
	header = append(header, 8, p.colourType, 0, 0, 0)

	out := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", header)
	if p.colourType == pngPalette {
		var colours, alphas []byte
		for _, entry := range p.palette {
			c := color.NRGBAModel.Convert(entry).(color.NRGBA)
			colours, alphas = append(colours, c.R, c.G, c.B), append(alphas, c.A)
		}
		out = appendChunk(out, "PLTE", colours)
		if alphas = bytes.TrimRight(alphas, "\xff"); len(alphas) > 0 {
			out = appendChunk(out, "tRNS", alphas)
		}
	}
	return appendChunk(appendChunk(out, "IDAT", p.deflate(size)), "IEND", nil)
}

func appendChunk(dst []byte, kind string, content []byte) []byte {
	dst = binary.BigEndian.AppendUint32(dst, uint32(len(content)))
	start := len(dst)
	dst = append(append(dst, kind...), content...)
	return binary.BigEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[start:]))
}

// pngPixels are an image's rows, at one byte a pixel or at four.
type pngPixels struct {
	colourType byte
	pix        []byte
	stride     int
	palette    color.Palette
}

func pixelsOf(m image.Image) pngPixels {
	switch m := m.(type) {
	case *image.Gray:
		return pngPixels{pngGrey, m.Pix, m.Stride, nil}
	case *image.Paletted:
		return pngPixels{pngPalette, m.Pix, m.Stride, m.Palette}
	case *image.NRGBA:
		if m.Opaque() {
			return pngPixels{pngRGB, m.Pix, m.Stride, nil}
		}
		return pngPixels{pngRGBA, m.Pix, m.Stride, nil}
	case *image.RGBA:
		if m.Opaque() {
			return pngPixels{pngRGB, m.Pix, m.Stride, nil}
		}
	}
	straight := image.NewNRGBA(m.Bounds())
	draw.Draw(straight, m.Bounds(), m, m.Bounds().Min, draw.Src)
	return pixelsOf(straight)
}

// deflate stores each row as its difference from the row above.
func (p pngPixels) deflate(size image.Point) []byte {
	const filterUp = 2
	channels := map[byte]int{pngGrey: 1, pngPalette: 1, pngRGB: 3, pngRGBA: 4}[p.colourType]
	const zlibHeader = "\x78\x5e"
	out, sum := bytes.NewBufferString(zlibHeader), adler32.New()
	w := deflate.NewWriter(out, deflate.Fast)
	line := make([]byte, 1+channels*size.X)
	line[0] = filterUp
	above := make([]byte, 4*size.X)
	for y := range size.Y {
		row := p.pix[y*p.stride:]
		if p.colourType == pngRGB {
			subtractColours(line[1:], row, above)
		} else {
			subtract(line[1:], row, above)
		}
		_, _ = w.Write(line) // a bytes.Buffer takes everything
		sum.Write(line)
		above = row
	}
	_ = w.Close()
	return sum.Sum(out.Bytes())
}

// difference subtracts eight bytes from eight, with no borrow between them.
func difference(a, b uint64) uint64 {
	const tops = 0x8080808080808080
	return ((a | tops) - (b &^ tops)) ^ ((a ^ ^b) & tops)
}

func subtract(dst, row, above []byte) {
	i := 0
	for ; i+8 <= len(dst); i += 8 {
		binary.LittleEndian.PutUint64(dst[i:], difference(binary.LittleEndian.Uint64(row[i:]), binary.LittleEndian.Uint64(above[i:])))
	}
	for ; i < len(dst); i++ {
		dst[i] = row[i] - above[i]
	}
}

func subtractColours(dst, row, above []byte) {
	for ; len(dst) >= 3; dst, row, above = dst[3:], row[4:], above[4:] {
		a, b := (*[4]byte)(row), (*[4]byte)(above)
		dst[0], dst[1], dst[2] = a[0]-b[0], a[1]-b[1], a[2]-b[2]
	}
}

package tpc

import (
	"bytes"
	"io"
	"sync"

	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/dxt"
	"github.com/kotorkit/kotorkit/res"
)

// level returns where one mipmap of one layer is stored, and its size.
func (f *File) level(layer, level int) (stored res.Data, width, height int) {
	e, width, height := f.Encoding, f.Width/f.Columns, f.Height/f.Rows
	offset := headerSize + layer*e.chainSize(width, height, f.Levels, 1) + e.chainSize(width, height, level, 1)
	width, height = max(1, width>>level), max(1, height>>level)
	return res.Part(f.data, int64(offset), int64(e.size(width, height))), width, height
}

// Layer decodes one mipmap of one layer. Level 0 is the largest.
func (f *File) Layer(layer, level int) (*bitmap.Image, error) {
	stored, width, height := f.level(layer, level)
	src, err := stored.Bytes()
	if err != nil {
		return nil, err
	}
	m := bitmap.New(width, height)
	f.Encoding.decode(m.Pix, src, width, height)
	return m, nil
}

// FirstRows decodes the bottom row of blocks of a compressed image, and reads no more.
func (f *File) FirstRows() ([]byte, error) {
	stored, width, height := f.level(0, 0)
	height = min(height, 4)
	src, err := res.Part(stored, 0, int64(f.Encoding.size(width, height))).Bytes()
	if err != nil {
		return nil, err
	}
	pix := make([]byte, 4*width*height)
	f.Encoding.decode(pix, src, width, height)
	return pix, nil
}

// Image decodes the largest mipmap. Layers are tiled in the order in which they
// are stored: from the left, and then from the bottom.
func (f *File) Image() (*bitmap.Image, error) {
	if !f.Layered() {
		return f.Layer(0, 0)
	}
	m := bitmap.New(f.Width, f.Height)
	for i := range f.Columns * f.Rows {
		layer, err := f.Layer(i, 0)
		if err != nil {
			return nil, err
		}
		m.Paste(i%f.Columns*layer.Width, i/f.Columns*layer.Height, layer)
	}
	return m, nil
}

// stripSize is how many bytes of pixels are decoded between writes: few enough
// to stay in the processor's cache.
const stripSize = 256 << 10

// scratch is reused from file to file, since fresh memory costs more than decoding does.
type scratch struct {
	stored bytes.Buffer
	strip  []byte
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// WritePixels writes prefix and then the Pix of [File.Image], which it never
// holds whole.
func (f *File) WritePixels(w io.Writer, prefix []byte) (int64, error) {
	if f.Layered() || f.Encoding == Swizzled {
		m, err := f.Image()
		if err != nil {
			return 0, err
		}
		return io.Copy(w, io.MultiReader(bytes.NewReader(prefix), bytes.NewReader(m.Pix)))
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	stored, width, height := f.level(0, 0)
	s.stored.Reset()
	s.stored.Grow(f.Encoding.size(width, height) + bytes.MinRead)
	if _, err := stored.WriteTo(&s.stored); err != nil {
		return 0, err
	}
	step := max(4, stripSize/(4*width)&^3)
	if need := len(prefix) + 4*width*step; len(s.strip) < need {
		s.strip = make([]byte, need)
	}
	// Each write leaves as many bytes to the next as the prefix has. Writes then
	// begin at round places in a file, which the system takes far more cheaply.
	var written int64
	for y := 0; y < height; y += step {
		rows, start := min(step, height-y), copy(s.strip, prefix)
		strip := s.strip[:start+4*width*rows]
		f.Encoding.decode(strip[start:], s.stored.Next(f.Encoding.size(width, rows)), width, rows)
		if y+rows < height {
			strip, prefix = strip[:len(strip)-start], strip[len(strip)-start:]
		}
		n, err := w.Write(strip)
		if written += int64(n); err != nil {
			return written, err
		}
	}
	return written, nil
}

// decode fills dst with the pixels of src, as a [bitmap.Image] has them.
func (e Encoding) decode(dst, src []byte, width, height int) {
	switch e {
	case DXT1:
		dxt.DXT1.Decode(dst, src, width, height)
	case DXT5:
		dxt.DXT5.Decode(dst, src, width, height)
	case RGBA:
		bitmap.SwapRedBlue(dst, src)
	case RGB:
		for i := range width * height {
			*(*[4]byte)(dst[4*i:]) = [4]byte{src[3*i+2], src[3*i+1], src[3*i], 255}
		}
	case Grey:
		for i, v := range src {
			*(*[4]byte)(dst[4*i:]) = [4]byte{v, v, v, 255}
		}
	case Swizzled:
		unswizzle(dst, src, width, height)
	}
}

func unswizzle(dst, src []byte, width, height int) {
	if !isPowerOfTwo(width) || !isPowerOfTwo(height) {
		copy(dst, src)
		return
	}
	// A pixel's index has the bits of x and y in turn, while both have any left.
	var xBits, yBits int
	for side, bit := 1, 1; side < max(width, height); side *= 2 {
		if side < width {
			xBits, bit = xBits|bit, bit*2
		}
		if side < height {
			yBits, bit = yBits|bit, bit*2
		}
	}
	// Subtracting a mask and masking again counts up within the mask's bits.
	for at, y := 0, 0; at < len(dst); y = (y - yBits) & yBits {
		for x, end := 0, at+4*width; at < end; at, x = at+4, (x-xBits)&xBits {
			copy(dst[at:at+4], src[4*(x|y):])
		}
	}
}

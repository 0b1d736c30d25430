package tpc

import (
	"bytes"
	"slices"

	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/res"
)

// A File is an opened TPC. Its pixels are read on demand. It is safe for
// concurrent use.
type File struct {
	Width, Height int // of all layers together
	Encoding      Encoding
	MeanAlpha     float32
	// Columns and Rows give the grid of layers: 1 x 6 for a cube map, the
	// frames of an animation, and otherwise 1 x 1.
	Columns, Rows int
	Levels        int // of each layer, the largest included
	TXI           []byte

	data       res.Data
	pixelBytes int // between header and text
}

// Open reads a file's header and text, and checks that its pixels are all there.
func Open(data res.Data) (*File, error) {
	size, err := data.Size()
	if err != nil {
		return nil, err
	}
	header, err := res.Part(data, 0, min(size, headerSize)).Bytes()
	if err != nil {
		return nil, err
	}
	f := &File{data: data, Columns: 1, Rows: 1}
	topSize, err := f.readHeader(header)
	if err != nil {
		return nil, err
	}
	if err := f.readText(f.possibleEnds(topSize), size-headerSize); err != nil {
		return nil, err
	}
	if !f.findLayers() {
		return nil, f.cutOff(size)
	}
	return f, nil
}

func (f *File) cutOff(size int64) error {
	return binio.Errorf("TPC", size, "it is cut off before the end of its %d x %d pixels and their mipmaps", f.Width, f.Height)
}

// readHeader returns the size field, which is 0 for uncompressed pixels.
func (f *File) readHeader(header []byte) (int, error) {
	r := binio.NewReader("TPC", header)
	topSize := r.Int()
	f.MeanAlpha, f.Width, f.Height = r.F32(), int(r.U16()), int(r.U16())
	code, levels := r.U8(), int(r.U8())
	if r.Bytes(headerSize - r.Offset()); r.Err() != nil {
		return 0, r.Err()
	}
	for e := Grey; e <= Swizzled; e++ {
		if encodings[e].code == code && e.Compressed() == (topSize != 0) {
			f.Encoding = e
		}
	}
	if f.Encoding == 0 {
		return 0, binio.Errorf("TPC", 12, "its encoding is %d; it may be another format under this name", code)
	}
	if err := bitmap.CheckSize(f.Width, f.Height); err != nil {
		return 0, binio.Errorf("TPC", 8, "%v", err)
	}
	f.Levels = max(1, min(levels, levelsDownTo1(max(f.Width, f.Height))))
	return topSize, nil
}

// possibleEnds returns each number of bytes that the pixels may take, the usual
// one first.
func (f *File) possibleEnds(topSize int) []int {
	e, width, height := f.Encoding, f.Width, f.Height
	plain := []int{e.chainSize(width, height, f.Levels, 1), e.chainSize(width, height, f.Levels, 0)}
	if height == cubeFaces*width {
		cube := cubeFaces * e.chainSize(width, width, min(f.Levels, levelsDownTo1(width)), 1)
		if e.Compressed() {
			return []int{cube}
		}
		return append(plain, cube)
	}
	// An animation's size field covers all of its frames with their mipmaps.
	if f.Levels == 1 && topSize > plain[0] {
		return append([]int{topSize}, plain...)
	}
	return plain
}

// readText finds where the pixels end, out of the available bytes.
func (f *File) readText(ends []int, available int64) error {
	ends = slices.DeleteFunc(ends, func(end int) bool { return int64(end) > available })
	if len(ends) == 0 {
		return f.cutOff(headerSize + available)
	}
	first := slices.Min(ends)
	f.pixelBytes = ends[0]
	if available == int64(f.pixelBytes) && first == f.pixelBytes {
		return nil
	}
	// The text ends the file, so of a long tail only the end is of use.
	start := max(int64(first), available-res.MaxTXISize)
	tail, err := res.Part(f.data, headerSize+start, available-start).Bytes()
	if err != nil {
		return err
	}
	tail = bytes.TrimRight(tail, "\x00")
	text := len(tail)
	for text > 0 && isText(tail[text-1]) {
		text--
	}
	slices.Sort(ends)
	at, found := f.textStart(tail, text, ends, int(start))
	if found {
		f.pixelBytes, f.TXI = int(start)+at, tail[at:]
	}
	return nil
}

// textStart returns where in tail the TXI starts. tail lies at byte start of the
// pixels, and could be text from byte text on.
func (f *File) textStart(tail []byte, text int, ends []int, start int) (int, bool) {
	for _, end := range ends {
		if at := end - start; at >= text && at < len(tail) && txi.Begins(tail[at:]) {
			return at, true
		}
	}
	if at := f.pixelBytes - start; at >= text && at < len(tail) {
		return at, true // it starts with a comment, or a keyword that we do not know
	}
	// Some writers give an animation a header that does not add up.
	for at := text; at < len(tail); at++ {
		if tail[at] > ' ' && txi.Begins(tail[at:]) {
			return at, true
		}
	}
	return 0, false
}

func isText(b byte) bool { return b >= ' ' || b == '\t' || b == '\r' || b == '\n' }

// findLayers works out the grid of layers, and reports whether the file holds them.
func (f *File) findLayers() bool {
	e := f.Encoding
	if f.Height == cubeFaces*f.Width {
		levels := min(f.Levels, levelsDownTo1(f.Width))
		if size := cubeFaces * e.chainSize(f.Width, f.Width, levels, 1); e.Compressed() || size == f.pixelBytes && txi.Number(f.TXI, "cube") != 0 {
			f.Rows, f.Levels = cubeFaces, levels
			return size <= f.pixelBytes
		}
	}
	if columns, rows, ok := txi.Frames(f.TXI); ok && f.Width%columns == 0 && f.Height%rows == 0 {
		// Frames have a full chain each, whatever the header says. A file that
		// has another size was written as one image.
		width, height := f.Width/columns, f.Height/rows
		for _, levels := range []int{levelsDownTo1(max(width, height)), levelsDownTo1(min(width, height))} {
			if columns*rows*e.chainSize(width, height, levels, 1) == f.pixelBytes {
				f.Columns, f.Rows, f.Levels = columns, rows, levels
				return true
			}
		}
	}
	for f.Levels > 0 && e.chainSize(f.Width, f.Height, f.Levels, 1) > f.pixelBytes {
		f.Levels--
	}
	return f.Levels > 0
}

// Layered reports whether the file is a cube map or an animation of several frames.
func (f *File) Layered() bool { return f.Columns*f.Rows > 1 }

// WithTXI returns the file's bytes with other text in place of its own.
func (f *File) WithTXI(text []byte) ([]byte, error) {
	pixels, err := res.Part(f.data, 0, int64(headerSize+f.pixelBytes)).Bytes()
	if err != nil {
		return nil, err
	}
	return slices.Concat(pixels, txi.CRLF(text)), nil
}

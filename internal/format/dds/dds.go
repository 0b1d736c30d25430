// Package dds reads the two formats that share the extension DDS: Microsoft's,
// which image editors save, and BioWare's, which is the only one that the engine
// reads. BioWare's has no signature, a header of 20 bytes, and DXT blocks with
// the bottom row first. Of either, only the largest mipmap is read.
package dds

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/dxt"
)

// MaxHeaderSize is the most bytes that [DecodeHeader] needs.
const MaxHeaderSize = 148

// A Header says what a file holds.
type Header struct {
	Width, Height int
	// Standard is set for Microsoft's format.
	Standard bool

	pixelsAt int
	blocks   dxt.Format // zero for uncompressed pixels, which have these:
	depth    int
	masks    [4]uint32 // of blue, green, red and alpha
}

// DecodeHeader reads the start of a file of size bytes, and refuses a file that
// is too short for its pixels.
func DecodeHeader(start []byte, size int64) (Header, error) {
	r := binio.NewReader("DDS", start)
	h := Header{Standard: bytes.HasPrefix(start, []byte("DDS "))}
	if h.Standard {
		h.readStandard(r)
	} else {
		h.readBioWare(r)
	}
	if r.Err() != nil {
		return Header{}, r.Err()
	}
	if err := bitmap.CheckSize(h.Width, h.Height); err != nil {
		return Header{}, binio.Errorf("DDS", 0, "%v", err)
	}
	h.pixelsAt = r.Offset()
	need := h.Width * h.Height * h.depth / 8
	if h.blocks != 0 {
		need = h.blocks.Size(h.Width, h.Height)
	}
	if int64(h.pixelsAt+need) > size {
		return Header{}, binio.Errorf("DDS", size, "it is cut off before the end of its %d x %d pixels", h.Width, h.Height)
	}
	return h, nil
}

func (h *Header) readBioWare(r *binio.Reader) {
	h.Width, h.Height = r.Int(), r.Int()
	switch channels := r.U32(); channels {
	case 3:
		h.blocks = dxt.DXT1
	case 4:
		h.blocks = dxt.DXT5
	default:
		r.Failf("it has %d channels; it may be another format under this name", channels)
	}
	r.Skip(8) // the size of the largest mipmap, and the mean alpha
}

const saveAgain = "save it as a flat DXT1, DXT5 or uncompressed image, or as a PNG"

func (h *Header) readStandard(r *binio.Reader) {
	const (
		hasAlpha, hasFourCC, isRGB, isGrey = 0x1, 0x4, 0x40, 0x20000 // flags of the pixel format
		cubeMap, volume                    = 0x200, 0x200000         // dwCaps2
	)
	r.Seek(12)
	h.Height, h.Width = r.Int(), r.Int()
	r.Seek(80)
	flags, fourCC, depth := r.U32(), r.Name(4), r.Int()
	red, green, blue, alpha := r.U32(), r.U32(), r.U32(), r.U32()
	r.Skip(4)
	if r.U32()&(cubeMap|volume) != 0 {
		r.Failf("it is a cube map or a volume; " + saveAgain)
	}
	r.Skip(12)
	if flags&hasAlpha == 0 {
		alpha = 0
	}
	switch {
	case flags&hasFourCC != 0 && fourCC == "DX10":
		h.readDX10(r)
	case flags&hasFourCC != 0:
		if h.blocks = map[string]dxt.Format{"DXT1": dxt.DXT1Alpha, "DXT3": dxt.DXT3, "DXT5": dxt.DXT5}[fourCC]; h.blocks == 0 {
			r.Failf("its pixel format is %q; "+saveAgain, fourCC)
		}
	case flags&(isRGB|isGrey) == 0 || depth < 8 || depth > 32 || depth%8 != 0:
		r.Failf("its pixel format has the flags %#x and %d bits; "+saveAgain, flags, depth)
	case flags&isGrey != 0:
		// Pillow writes masks that lie outside a grey pixel, so go by the depth.
		h.depth, h.masks = depth, [4]uint32{0xff, 0xff, 0xff}
		if grey := uint32(0xff) << (depth - 8); alpha == 0 {
			h.masks = [4]uint32{grey, grey, grey}
		} else if depth == 8 {
			h.masks = [4]uint32{0x0f, 0x0f, 0x0f, 0xf0}
		} else {
			h.masks[3] = 0xff00
		}
	default:
		h.depth, h.masks = depth, [4]uint32{blue, green, red, alpha}
	}
}

// readDX10 reads the extended header, which gives a DXGI_FORMAT. Each format has
// a typeless, a linear and an sRGB number, all with the same bytes.
func (h *Header) readDX10(r *binio.Reader) {
	format := r.U32()
	r.Skip(16)
	switch format {
	case 27, 28, 29:
		h.depth, h.masks = 32, [4]uint32{0xff0000, 0xff00, 0xff, 0xff000000}
	case 87, 90, 91:
		h.depth, h.masks = 32, [4]uint32{0xff, 0xff00, 0xff0000, 0xff000000}
	case 88, 92, 93:
		h.depth, h.masks = 32, [4]uint32{0xff, 0xff00, 0xff0000}
	case 70, 71, 72:
		h.blocks = dxt.DXT1Alpha
	case 73, 74, 75:
		h.blocks = dxt.DXT3
	case 76, 77, 78:
		h.blocks = dxt.DXT5
	case 97, 98, 99:
		r.Failf("its pixel format is BC7; " + saveAgain)
	default:
		r.Failf("its pixel format is DXGI %d; "+saveAgain, format)
	}
}

// HasAlpha reports whether the pixels can be other than opaque.
func (h Header) HasAlpha() bool { return h.masks[3] != 0 || h.blocks != 0 && h.blocks != dxt.DXT1 }

// Decode returns a file's pixels. A standard file is the way up that an image
// viewer shows it.
func Decode(data []byte) (*bitmap.Image, error) {
	h, err := DecodeHeader(data, int64(len(data)))
	if err != nil {
		return nil, err
	}
	m := bitmap.New(h.Width, h.Height)
	if h.blocks != 0 {
		h.blocks.Decode(m.Pix, data[h.pixelsAt:], h.Width, h.Height)
	} else {
		h.unpack(m.Pix, data[h.pixelsAt:])
	}
	if h.Standard {
		m.FlipRows()
	}
	return m, nil
}

// unpack scales the bits under each mask to a byte.
func (h Header) unpack(dst, src []byte) {
	size := h.depth / 8
	for ; len(dst) > 0; dst, src = dst[4:], src[size:] {
		var stored [4]byte
		copy(stored[:], src[:size])
		pixel := binary.LittleEndian.Uint32(stored[:])
		dst[3] = 255
		for channel, mask := range h.masks {
			if mask != 0 {
				shift := bits.TrailingZeros32(mask)
				dst[channel] = byte(uint64(pixel&mask>>shift) * 255 / uint64(mask>>shift))
			}
		}
	}
}

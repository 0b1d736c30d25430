// Package dxt is S3 texture compression, which TPC and DDS share.
//
// A block holds 4 x 4 pixels. Its colour half is two 5-6-5 colours and a 2-bit
// index a pixel. Before it, DXT3 puts 4 bits of alpha a pixel, and DXT5 two alphas
// and a 3-bit index a pixel.
package dxt

import "encoding/binary"

// A Format is a kind of block.
type Format int

// The formats.
const (
	DXT1      Format = iota + 1 // as the engine loads it: the black of a three-colour block is opaque
	DXT1Alpha                   // as image editors mean it: that black is transparent
	DXT3
	DXT5
)

// Size returns the bytes of an image.
func (f Format) Size(width, height int) int {
	blocks := (width + 3) / 4 * ((height + 3) / 4)
	if f == DXT1 || f == DXT1Alpha {
		return 8 * blocks
	}
	return 16 * blocks
}

// A wide colour has blue, green and red 21 bits apart, so that one
// multiplication blends all three.
type wide uint64

// widen makes 8 bits of each channel by repeating its top bits.
func widen(c uint16) wide {
	v := wide(c)
	rb, g := v&0x1f|v&0xf800<<31, v&0x7e0<<16
	return (rb<<3 | rb>>2 | g<<2 | g>>4) & (0xff | 0xff<<21 | 0xff<<42)
}

func (v wide) pixel() uint32 { return uint32(v&0xff | v>>13&0xff00 | v>>26&0xff0000) }

// third divides each channel by 3, rounding down.
func (v wide) third() wide { return v * 683 >> 11 }

// fillColours sets the four colours of a block, with this alpha in their top byte.
func fillColours(palette *[4]uint32, c0, c1 uint16, fourColours bool, alpha uint32) {
	a, b := widen(c0), widen(c1)
	palette[0], palette[1] = a.pixel()|alpha, b.pixel()|alpha
	if fourColours {
		palette[2], palette[3] = (2*a+b).third().pixel()|alpha, (a+2*b).third().pixel()|alpha
	} else {
		palette[2], palette[3] = ((a+b)>>1).pixel()|alpha, alpha
	}
}

// fillAlphas sets the eight alphas of a block, each in the top byte.
func fillAlphas(palette *[8]uint32, a0, a1 uint32) {
	palette[0], palette[1] = a0<<24, a1<<24
	if a0 > a1 {
		for i := uint32(1); i < 7; i++ {
			palette[i+1] = ((7-i)*a0 + i*a1) / 7 << 24
		}
		return
	}
	for i := uint32(1); i < 5; i++ {
		palette[i+1] = ((5-i)*a0 + i*a1) / 5 << 24
	}
	palette[6], palette[7] = 0, 255<<24
}

// Decode fills dst with blue, green, red and alpha, in the order of src's rows.
func (f Format) Decode(dst, src []byte, width, height int) {
	decodeRow := [...]func(dst, src []byte, stride int){
		DXT1: decodeDXT1Row, DXT1Alpha: decodeDXT1AlphaRow, DXT3: decodeDXT3Row, DXT5: decodeDXT5Row,
	}[f]
	blocks, blockSize := (width+3)/4, f.Size(4, 4)
	var padded []byte
	for y := 0; y < height; y, src = y+4, src[blocks*blockSize:] {
		if width%4 == 0 && y+4 <= height {
			decodeRow(dst[4*width*y:], src[:blocks*blockSize], 4*width)
			continue
		}
		if padded == nil {
			padded = make([]byte, 64*blocks)
		}
		decodeRow(padded, src[:blocks*blockSize], 16*blocks)
		for row := range min(4, height-y) {
			copy(dst[4*width*(y+row):][:4*width], padded[16*blocks*row:])
		}
	}
}

func decodeDXT1AlphaRow(dst, src []byte, stride int) {
	decodeDXT1Row(dst, src, stride)
	for x := 0; len(src) >= 8; x, src = x+16, src[8:] {
		block := binary.LittleEndian.Uint64(src)
		for i := range 16 {
			if uint16(block) <= uint16(block>>16) && block>>(32+2*i)&3 == 3 {
				dst[x+i/4*stride+i%4*4+3] = 0
			}
		}
	}
}

func decodeDXT3Row(dst, src []byte, stride int) {
	var colours [4]uint32
	for x := 0; len(src) >= 16; x, src = x+16, src[16:] {
		alphas, block := binary.LittleEndian.Uint64(src), binary.LittleEndian.Uint64(src[8:])
		fillColours(&colours, uint16(block), uint16(block>>16), true, 0)
		for i := range 16 {
			binary.LittleEndian.PutUint32(dst[x+i/4*stride+i%4*4:], colours[block>>(32+2*i)&3]|uint32(alphas>>(4*i)&15)*0x11<<24)
		}
	}
}

// These two row decoders are most of the work of extracting a kit, so their inner
// steps are written out.

func decodeDXT1Row(dst, src []byte, stride int) {
	var colours [4]uint32
	for x := 0; len(src) >= 8; x, src = x+16, src[8:] {
		block := binary.LittleEndian.Uint64(src)
		c0, c1 := uint16(block), uint16(block>>16)
		fillColours(&colours, c0, c1, c0 > c1, 255<<24)
		putRow(dst[x:], &colours, block>>32)
		putRow(dst[x+stride:], &colours, block>>40)
		putRow(dst[x+2*stride:], &colours, block>>48)
		putRow(dst[x+3*stride:], &colours, block>>56)
	}
}

func putRow(dst []byte, colours *[4]uint32, indices uint64) {
	row := (*[16]byte)(dst)
	binary.LittleEndian.PutUint32(row[0:], colours[indices&3])
	binary.LittleEndian.PutUint32(row[4:], colours[indices>>2&3])
	binary.LittleEndian.PutUint32(row[8:], colours[indices>>4&3])
	binary.LittleEndian.PutUint32(row[12:], colours[indices>>6&3])
}

func decodeDXT5Row(dst, src []byte, stride int) {
	var colours [4]uint32
	var alphas [8]uint32
	for x := 0; len(src) >= 16; x, src = x+16, src[16:] {
		a, c := binary.LittleEndian.Uint64(src), binary.LittleEndian.Uint64(src[8:])
		fillAlphas(&alphas, uint32(a&0xff), uint32(a>>8&0xff))
		fillColours(&colours, uint16(c), uint16(c>>16), true, 0)
		a, c = a>>16, c>>32
		for y := range 4 {
			row := (*[16]byte)(dst[x+y*stride:])
			binary.LittleEndian.PutUint32(row[0:], colours[c&3]|alphas[a&7])
			binary.LittleEndian.PutUint32(row[4:], colours[c>>2&3]|alphas[a>>3&7])
			binary.LittleEndian.PutUint32(row[8:], colours[c>>4&3]|alphas[a>>6&7])
			binary.LittleEndian.PutUint32(row[12:], colours[c>>6&3]|alphas[a>>9&7])
			a, c = a>>12, c>>8
		}
	}
}

package dxt

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/kotorkit/kotorkit/internal/format/bitmap"
)

// The encoder works in whole numbers, so every processor gives the same bytes.

// A colour is blue, green and red, from 0 to 255.
type colour [3]int32

func colourOf(pixel uint32) colour {
	return colour{int32(pixel & 0xff), int32(pixel >> 8 & 0xff), int32(pixel >> 16 & 0xff)}
}

// A block is 4 x 4 pixels, channel by channel: blue, green, red, alpha.
type block [4][16]int32

func (b *block) at(i int) colour { return colour{b[0][i], b[1][i], b[2][i]} }

// Append appends the blocks of an image whose sides are powers of two: DXT5
// withAlpha, and otherwise DXT1.
func Append(dst []byte, m *bitmap.Image, withAlpha bool) []byte {
	var b block
	for y := 0; y < m.Height; y += 4 {
		for x := 0; x < m.Width; x += 4 {
			for i := range 16 {
				// Sides are powers of two, so masking repeats a level smaller than a block.
				p := m.Pix[4*((y+i/4)&(m.Height-1)*m.Width+(x+i%4)&(m.Width-1)):][:4]
				b[0][i], b[1][i], b[2][i], b[3][i] = int32(p[0]), int32(p[1]), int32(p[2]), int32(p[3])
			}
			if withAlpha {
				dst = binary.LittleEndian.AppendUint64(dst, encodeAlphas(&b[3]))
			}
			dst = binary.LittleEndian.AppendUint64(dst, b.encodeColours())
		}
	}
	return dst
}

// A fit is one way to store a block's colours.
type fit struct {
	c0, c1  uint16
	indices uint32
	loss    int32 // the sum of squared errors
}

// maxRefinements bounds the search; later rounds gain under 0.01 dB.
const maxRefinements = 3

// encodeColours starts from the two pixels at the ends of the block's main axis,
// and then moves the ends to where least squares puts them while that helps.
func (b *block) encodeColours() uint64 {
	low, high, mean := b.extremes()
	best := b.fitEnds(quantise(high), quantise(low))
	for range maxRefinements {
		if best.loss == 0 {
			break
		}
		c0, c1, ok := b.refine(best.indices)
		if !ok || c0 == best.c0 && c1 == best.c1 {
			break
		}
		next := b.fitEnds(c0, c1)
		if next.loss >= best.loss {
			break
		}
		best = next
	}
	// In a smooth block, a blend of two colours comes nearer than any one does.
	if best.loss > 0 && distance(low, high) < 3*16*16 {
		if flat := b.fitEnds(blendFor(mean)); flat.loss < best.loss {
			best = flat
		}
	}
	// Four colours need c0 > c1. With equal ends, index 0 is right in either mode.
	if best.c0 < best.c1 {
		best.c0, best.c1, best.indices = best.c1, best.c0, best.indices^0x55555555
	} else if best.c0 == best.c1 {
		best.indices = 0
	}
	return uint64(best.c0) | uint64(best.c1)<<16 | uint64(best.indices)<<32
}

func distance(a, b colour) int32 {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return x*x + y*y + z*z
}

// extremes returns the pixels at both ends of the axis along which the block's
// colours vary most, and their mean.
func (b *block) extremes() (low, high, mean colour) {
	var sx, sy, sz, xx, xy, xz, yy, yz, zz int64
	for i := range 16 {
		x, y, z := int64(b[0][i]), int64(b[1][i]), int64(b[2][i])
		sx, sy, sz = sx+x, sy+y, sz+z
		xx, xy, xz, yy, yz, zz = xx+x*x, xy+x*y, xz+x*z, yy+y*y, yz+y*z, zz+z*z
	}
	xx, xy, xz, yy, yz, zz = 16*xx-sx*sx, 16*xy-sx*sy, 16*xz-sx*sz, 16*yy-sy*sy, 16*yz-sy*sz, 16*zz-sz*sz
	// One step of power iteration, from the covariance's strongest row.
	x, y, z := xy, yy, yz
	if xx > yy && xx >= zz {
		x, y, z = xx, xy, xz
	} else if zz > yy {
		x, y, z = xz, yz, zz
	}
	x, y, z = xx*x+xy*y+xz*z, xy*x+yy*y+yz*z, xz*x+yz*y+zz*z
	// The low four bits of a key carry the pixel's index.
	least, most := int64(math.MaxInt64), int64(math.MinInt64)
	for i := range 16 {
		key := (x*int64(b[0][i])+y*int64(b[1][i])+z*int64(b[2][i]))<<4 | int64(i)
		least, most = min(least, key), max(most, key)
	}
	return b.at(int(least & 15)), b.at(int(most & 15)), colour{int32(sx+8) / 16, int32(sy+8) / 16, int32(sz+8) / 16}
}

func quantise(c colour) uint16 {
	return uint16((c[0]*31+127)/255 | (c[1]*63+127)/255<<5 | (c[2]*31+127)/255<<11)
}

// fitEnds gives each pixel the nearest of the four colours between two ends.
func (b *block) fitEnds(c0, c1 uint16) fit {
	var palette [4]uint32
	fillColours(&palette, c0, c1, true, 0)
	p0, p1, p2, p3 := colourOf(palette[0]), colourOf(palette[1]), colourOf(palette[2]), colourOf(palette[3])
	f := fit{c0: c0, c1: c1}
	for i := range 16 {
		x, y, z := b[0][i], b[1][i], b[2][i]
		key := func(p *colour) int32 {
			dx, dy, dz := x-p[0], y-p[1], z-p[2]
			return (dx*dx + dy*dy + dz*dz) << 2
		}
		nearest := min(key(&p0), key(&p1)|1, key(&p2)|2, key(&p3)|3)
		f.indices = f.indices>>2 | uint32(nearest)<<30
		f.loss += nearest >> 2
	}
	return f
}

// refine returns the ends that fit the block best for these indices. It fails
// when all pixels have one index.
func (b *block) refine(indices uint32) (c0, c1 uint16, ok bool) {
	var uu, uv, vv int32
	var weighted, sum colour
	for i := range 16 {
		u := [4]int32{3, 0, 2, 1}[indices&3] // thirds of c0
		v := 3 - u
		indices >>= 2
		uu, uv, vv = uu+u*u, uv+u*v, vv+v*v
		weighted[0], weighted[1], weighted[2] = weighted[0]+u*b[0][i], weighted[1]+u*b[1][i], weighted[2]+u*b[2][i]
		sum[0], sum[1], sum[2] = sum[0]+b[0][i], sum[1]+b[1][i], sum[2]+b[2][i]
	}
	determinant := uu*vv - uv*uv
	if determinant == 0 {
		return 0, 0, false
	}
	var first, second colour
	for k := range 3 {
		up, vp := 3*weighted[k], 3*(3*sum[k]-weighted[k])
		first[k] = max(0, min(255, (vv*up-uv*vp+determinant/2)/determinant))
		second[k] = max(0, min(255, (uu*vp-uv*up+determinant/2)/determinant))
	}
	return quantise(first), quantise(second), true
}

// blends holds, for 5 and for 6 bits, the ends whose first blend is nearest to each level.
var blends = sync.OnceValue(func() *[2][256][2]uint16 {
	table := new([2][256][2]uint16)
	for k, bits := range []int{5, 6} {
		level := func(v int) int { return v<<(8-bits) | v>>(2*bits-8) }
		for want := range 256 {
			// Graphics cards blend with slight errors, which near ends keep small.
			nearest, least := want>>(8-bits), math.MaxInt
			for a := max(0, nearest-1); a <= min(1<<bits-1, nearest+1); a++ {
				for b := max(0, nearest-2); b <= min(1<<bits-1, nearest+2); b++ {
					miss := (2*level(a)+level(b))/3 - want
					if cost := 16*miss*miss + (a-b)*(a-b); cost < least {
						least, table[k][want] = cost, [2]uint16{uint16(a), uint16(b)}
					}
				}
			}
		}
	}
	return table
})

func blendFor(c colour) (c0, c1 uint16) {
	table := blends()
	blue, green, red := table[0][c[0]], table[1][c[1]], table[0][c[2]]
	return blue[0] | green[0]<<5 | red[0]<<11, blue[1] | green[1]<<5 | red[1]<<11
}

// encodeAlphas tries both forms of an alpha block: eight steps over the whole
// range, and six steps with 0 and 255 apart.
func encodeAlphas(alphas *[16]int32) uint64 {
	low, high, innerLow, innerHigh := int32(255), int32(0), int32(255), int32(0)
	for _, a := range alphas {
		low, high = min(low, a), max(high, a)
		if a != 0 && a != 255 {
			innerLow, innerHigh = min(innerLow, a), max(innerHigh, a)
		}
	}
	if low == high {
		return uint64(low) | uint64(low)<<8
	}
	best, loss := fitAlphas(alphas, high, low)
	if loss > 0 {
		if other, otherLoss := fitAlphas(alphas, innerLow, innerHigh); otherLoss < loss {
			return other
		}
	}
	return best
}

func fitAlphas(alphas *[16]int32, a0, a1 int32) (stored uint64, loss int32) {
	var palette [8]uint32
	fillAlphas(&palette, uint32(a0), uint32(a1))
	stored = uint64(a0) | uint64(a1)<<8
	for i, a := range alphas {
		nearest := int32(math.MaxInt32)
		for k, step := range palette {
			miss := a - int32(step>>24)
			nearest = min(nearest, miss*miss<<3|int32(k))
		}
		stored |= uint64(nearest&7) << (16 + 3*i)
		loss += nearest >> 3
	}
	return stored, loss
}

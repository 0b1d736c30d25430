package binio

import (
	"encoding/binary"
	"math"
)

// A Writer is a file's bytes so far. Its methods append to them.
type Writer []byte

// Bytes appends b.
func (w *Writer) Bytes(b []byte) { *w = append(*w, b...) }

// Text appends s, without a terminator.
func (w *Writer) Text(s string) { *w = append(*w, s...) }

// Zeros appends n zero bytes.
func (w *Writer) Zeros(n int) { *w = append(*w, make([]byte, n)...) }

// U8 appends a byte.
func (w *Writer) U8(v uint8) { *w = append(*w, v) }

// U16 appends an unsigned 16-bit number.
func (w *Writer) U16(v uint16) { *w = binary.LittleEndian.AppendUint16(*w, v) }

// U32 appends an unsigned 32-bit number.
func (w *Writer) U32(v uint32) { *w = binary.LittleEndian.AppendUint32(*w, v) }

// U64 appends an unsigned 64-bit number.
func (w *Writer) U64(v uint64) { *w = binary.LittleEndian.AppendUint64(*w, v) }

// Int appends a count, an offset or an index as 32 bits; -1 becomes all ones.
func (w *Writer) Int(v int) { w.U32(uint32(v)) }

// F32 appends a 32-bit float.
func (w *Writer) F32(v float32) { w.U32(math.Float32bits(v)) }

// Vec3 appends three 32-bit floats.
func (w *Writer) Vec3(v [3]float32) {
	w.F32(v[0])
	w.F32(v[1])
	w.F32(v[2])
}

// Name appends s as a field of size bytes, cut or padded with NULs.
func (w *Writer) Name(s string, size int) {
	w.Zeros(size)
	copy((*w)[len(*w)-size:], s)
}

// SetInt overwrites the 32 bits at offset, for a value that is known only later.
func (w *Writer) SetInt(offset, v int) { binary.LittleEndian.PutUint32((*w)[offset:], uint32(v)) }

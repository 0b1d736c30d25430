// Package binio reads and writes the little-endian records that all of the
// game's binary formats are made of.
package binio

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
)

// A FormatError says where and how a file breaks its format.
type FormatError struct {
	Format string // such as "GFF"
	Offset int64
	Reason string
}

func (e *FormatError) Error() string {
	return fmt.Sprintf("damaged %s at byte %d: %s", e.Format, e.Offset, e.Reason)
}

// Errorf returns a [FormatError].
func Errorf(format string, offset int64, reason string, args ...any) error {
	return &FormatError{format, offset, fmt.Sprintf(reason, args...)}
}

// A Reader is a cursor over a file's bytes. After the first fault every read
// gives zeros and Err gives that fault, so a parser checks once for many reads.
type Reader struct {
	format string
	data   []byte
	at     int
	err    error
}

// NewReader returns a cursor at the start of data. format names it in errors.
func NewReader(format string, data []byte) *Reader { return &Reader{format: format, data: data} }

// Err returns the first fault.
func (r *Reader) Err() error { return r.err }

// Failf records a fault at the cursor, unless there is one already.
func (r *Reader) Failf(reason string, args ...any) {
	if r.err == nil {
		r.err = Errorf(r.format, int64(r.at), reason, args...)
	}
}

// Offset returns where the cursor is.
func (r *Reader) Offset() int { return r.at }

// Seek moves the cursor. A place outside the data fails at the next read.
func (r *Reader) Seek(offset int) { r.at = offset }

// Skip moves the cursor n bytes on.
func (r *Reader) Skip(n int) { r.at += n }

// Table moves the cursor to a table of count records of size bytes, and returns
// count. If the data does not hold them all, it fails and returns 0. Every count
// from a file passes through here before anything is allocated for it.
func (r *Reader) Table(what string, offset, count, size int) int {
	if r.err != nil || count == 0 {
		return 0
	}
	r.at = offset
	if offset < 0 || count < 0 || offset > len(r.data) || count > (len(r.data)-offset)/size {
		r.Failf("%d %s do not fit in its %d bytes", count, what, len(r.data))
		return 0
	}
	return count
}

// Bytes returns the next n bytes without copying them, or nil after a fault.
func (r *Reader) Bytes(n int) []byte {
	if r.err == nil && (n < 0 || r.at < 0 || n > len(r.data)-r.at) {
		r.Failf("it is cut off: %d more bytes are needed, and it has %d in all", n, len(r.data))
	}
	if r.err != nil {
		return nil
	}
	r.at += n
	return r.data[r.at-n : r.at : r.at]
}

var zeros [12]byte

func (r *Reader) number(size int) []byte {
	if b := r.Bytes(size); b != nil {
		return b
	}
	return zeros[:]
}

// U8 reads a byte.
func (r *Reader) U8() uint8 { return r.number(1)[0] }

// U16 reads an unsigned 16-bit number.
func (r *Reader) U16() uint16 { return binary.LittleEndian.Uint16(r.number(2)) }

// U32 reads an unsigned 32-bit number.
func (r *Reader) U32() uint32 { return binary.LittleEndian.Uint32(r.number(4)) }

// U64 reads an unsigned 64-bit number.
func (r *Reader) U64() uint64 { return binary.LittleEndian.Uint64(r.number(8)) }

// I32 reads a signed 32-bit number.
func (r *Reader) I32() int32 { return int32(r.U32()) }

// Int reads an unsigned 32-bit count or offset.
func (r *Reader) Int() int { return int(r.U32()) }

// F32 reads a 32-bit float.
func (r *Reader) F32() float32 { return math.Float32frombits(r.U32()) }

// Vec3 reads three 32-bit floats.
func (r *Reader) Vec3() [3]float32 {
	b := r.number(12)
	at := func(i int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b[i:])) }
	return [3]float32{at(0), at(4), at(8)}
}

// Name reads a field of size bytes and returns what stands before its first NUL.
func (r *Reader) Name(size int) string { return CString(r.Bytes(size)) }

// Signature reads the bytes that must stand at the cursor, and fails on others.
func (r *Reader) Signature(want string) {
	if got := r.Bytes(len(want)); got != nil && string(got) != want {
		r.Skip(-len(want))
		r.Failf("it has %q where %q belongs", got, want)
	}
}

// CString returns what stands before the first NUL of field. Real files have
// junk after it.
func CString(field []byte) string {
	name, _, _ := bytes.Cut(field, []byte{0})
	return string(name)
}

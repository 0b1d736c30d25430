package gff

import (
	"math"
	"strings"

	"github.com/kotorkit/kotorkit/internal/binio"
)

// maxSharing is how many times its own size a file may unfold to. Two fields
// may point at one struct or one string, and a few nested lists of such fields
// would otherwise fill any memory.
const maxSharing = 4

// Decode reads a GFF file of any type. The result shares nothing with data.
func Decode(data []byte) (*File, error) {
	if len(data) > MaxSize {
		return nil, binio.Errorf("GFF", MaxSize, "it is larger than the limit of %d MB", MaxSize>>20)
	}
	d := decoder{Reader: binio.NewReader("GFF", data), allowance: min(maxSharing*len(data), MaxSize)}
	fileType := strings.TrimRight(string(d.Bytes(4)), " ")
	d.Signature(version)
	d.readSections()
	root := d.readStruct(0, 0)
	if err := d.Err(); err != nil {
		return nil, err
	}
	return &File{fileType, root}, nil
}

// A section is one of the file's six tables: count elements of size bytes.
type section struct {
	what                string
	offset, count, size int
}

type decoder struct {
	*binio.Reader
	structs, fields, data, fieldIndices, listIndices section

	labels    []string
	allowance int // how many more bytes the tree may unfold to
}

func (d *decoder) readSections() {
	next := func(what string, size int) section {
		s := section{what, d.Int(), d.Int(), size}
		header := d.Offset()
		d.Table(what, s.offset, s.count, size)
		d.Seek(header)
		return s
	}
	d.structs = next("structs", recordSize)
	d.fields = next("fields", recordSize)
	labels := next("labels", labelSize)
	d.data = next("bytes of field data", 1)
	d.fieldIndices = next("bytes of field indices", 1)
	d.listIndices = next("bytes of list indices", 1)

	d.labels = make([]string, d.Table(labels.what, labels.offset, labels.count, labelSize))
	for i := range d.labels {
		d.labels[i] = d.Name(labelSize)
	}
}

// enter moves the cursor to n elements of a section, from index on, and reports
// whether they are all there.
func (d *decoder) enter(s *section, index, n int) bool {
	if index > s.count || n > s.count-index {
		d.Failf("it points past its %d %s", s.count, s.what)
	}
	if d.allowance -= n * s.size; d.allowance < 0 {
		d.Failf("its parts are shared so often that they unfold to over %d times its size, or over %d MB", maxSharing, MaxSize>>20)
	}
	d.Seek(s.offset + index*s.size)
	return d.Err() == nil
}

func (d *decoder) readStruct(index, depth int) *Struct {
	if depth > MaxDepth {
		d.Failf("its structs contain themselves, or are nested over %d deep", MaxDepth)
	}
	if !d.enter(&d.structs, index, 1) {
		return nil
	}
	s := &Struct{ID: d.U32()}
	first, count := d.Int(), d.Int()
	switch {
	case count == 1:
		s.Fields = []Field{d.readField(first, depth)}
	case count > 1 && d.enter(&d.fieldIndices, first, 4*count):
		s.Fields = make([]Field, count)
		for i := 0; i < count && d.Err() == nil; i++ {
			d.Seek(d.fieldIndices.offset + first + 4*i)
			s.Fields[i] = d.readField(d.Int(), depth)
		}
	}
	return s
}

func (d *decoder) readField(index, depth int) Field {
	if !d.enter(&d.fields, index, 1) {
		return Field{}
	}
	k, label, word := kind(d.U32()), d.Int(), d.U32()
	if label >= len(d.labels) {
		d.Failf("it points past its %d labels", len(d.labels))
		return Field{}
	}
	return Field{d.labels[label], d.readValue(k, word, depth)}
}

// readValue returns the value that word is, or points at.
func (d *decoder) readValue(k kind, word uint32, depth int) Value {
	switch k {
	case kindByte:
		return Byte(word)
	case kindChar:
		return Char(word)
	case kindWord:
		return Word(word)
	case kindShort:
		return Short(word)
	case kindDword:
		return Dword(word)
	case kindInt:
		return Int(word)
	case kindFloat:
		return Float(math.Float32frombits(word))
	case kindStruct:
		return d.readStruct(int(word), depth+1)
	case kindList:
		return d.readList(int(word), depth+1)
	}
	return d.readData(k, int(word))
}

// readData returns a value that lies in the field data.
func (d *decoder) readData(k kind, at int) Value {
	// After a fault the reader gives zeros, so enter's answer is not needed.
	fixed := func(size int) *binio.Reader {
		d.enter(&d.data, at, size)
		return d.Reader
	}
	switch k {
	case kindDword64:
		return Dword64(fixed(8).U64())
	case kindInt64:
		return Int64(fixed(8).U64())
	case kindDouble:
		return Double(math.Float64frombits(fixed(8).U64()))
	case kindOrientation:
		return Orientation{fixed(16).F32(), d.F32(), d.F32(), d.F32()}
	case kindVector:
		return Vector(fixed(12).Vec3())
	case kindString:
		return String(d.readText(at+4, fixed(4).Int()))
	case kindVoid:
		return Void(d.readText(at+4, fixed(4).Int()))
	case kindResRef:
		return ResRef(d.readText(at+1, int(fixed(1).U8())))
	case kindLocString:
		return d.readLocString(at+4, fixed(4).Int())
	}
	d.Failf("a field has the unknown type %d", k)
	return nil
}

func (d *decoder) readText(at, size int) string {
	d.enter(&d.data, at, size)
	return string(d.Bytes(size))
}

func (d *decoder) readLocString(at, size int) LocString {
	d.enter(&d.data, at, size)
	end := d.Offset() + size
	value := LocString{StrRef: d.I32()}
	for count := d.Int(); count > 0 && d.Offset() <= end && d.Err() == nil; count-- {
		value.Substrings = append(value.Substrings, Substring{d.U32(), string(d.Bytes(d.Int()))})
	}
	// The engine drops such a string, so a reader that took it would hide the fault.
	if d.Offset() != end {
		d.Failf("a localized string is not the %d bytes that it says", size)
	}
	return value
}

func (d *decoder) readList(at, depth int) List {
	d.enter(&d.listIndices, at, 4)
	count := d.Int()
	if !d.enter(&d.listIndices, at+4, 4*count) {
		return nil
	}
	list := make(List, count)
	for i := 0; i < count && d.Err() == nil; i++ {
		d.Seek(d.listIndices.offset + at + 4 + 4*i)
		list[i] = d.readStruct(d.Int(), depth)
	}
	return list
}

package gff

import (
	"math"

	"github.com/kotorkit/kotorkit/internal/binio"
)

// Encode returns the file's bytes. The tree must hold no nil and no cycle.
func (f *File) Encode() []byte {
	e := encoder{labelIndex: map[string]int{}}
	e.writeStruct(f.Root)

	sections := []struct {
		bytes []byte
		size  int
	}{
		{e.structs, recordSize}, {e.fields, recordSize}, {e.labels, labelSize},
		{e.data, 1}, {e.fieldIndices, 1}, {e.listIndices, 1},
	}
	var header binio.Writer
	header.Text((f.Type + "    ")[:4] + version)
	offset := headerSize
	for _, s := range sections {
		header.Int(offset)
		header.Int(len(s.bytes) / s.size)
		offset += len(s.bytes)
	}
	out := append(make([]byte, 0, offset), header...)
	for _, s := range sections {
		out = append(out, s.bytes...)
	}
	return out
}

type encoder struct {
	structs, fields, labels, data, fieldIndices, listIndices binio.Writer

	labelIndex map[string]int
}

// writeStruct returns the struct's index. It takes its places in the tables
// before its children do, and fills them in afterwards.
func (e *encoder) writeStruct(s *Struct) int {
	record := len(e.structs)
	e.structs.U32(s.ID)
	e.structs.Int(-1)
	e.structs.Int(len(s.Fields))
	switch len(s.Fields) {
	case 0:
	case 1:
		field := e.writeField(s.Fields[0])
		e.structs.SetInt(record+4, field)
	default:
		indices := len(e.fieldIndices)
		e.structs.SetInt(record+4, indices)
		e.fieldIndices.Zeros(4 * len(s.Fields))
		for i := range s.Fields {
			field := e.writeField(s.Fields[i])
			e.fieldIndices.SetInt(indices+4*i, field)
		}
	}
	return record / recordSize
}

func (e *encoder) writeField(field Field) int {
	record := len(e.fields)
	e.fields.U32(uint32(field.Value.kind()))
	e.fields.Int(e.writeLabel(cut(field.Label)))
	e.fields.Int(0)
	word := e.writeValue(field.Value)
	e.fields.SetInt(record+8, word)
	return record / recordSize
}

func (e *encoder) writeLabel(label string) int {
	index, ok := e.labelIndex[label]
	if !ok {
		index = len(e.labelIndex)
		e.labelIndex[label] = index
		e.labels.Name(label, labelSize)
	}
	return index
}

// writeValue returns the last word of a field: the value, or where it lies.
func (e *encoder) writeValue(value Value) int {
	switch value := value.(type) {
	case Byte:
		return int(value)
	case Char:
		return int(value)
	case Word:
		return int(value)
	case Short:
		return int(value)
	case Dword:
		return int(value)
	case Int:
		return int(value)
	case Float:
		return int(math.Float32bits(float32(value)))
	case *Struct:
		return e.writeStruct(value)
	case List:
		return e.writeList(value)
	}
	at := len(e.data)
	e.writeData(value)
	return at
}

func (e *encoder) writeList(list List) int {
	at := len(e.listIndices)
	e.listIndices.Int(len(list))
	e.listIndices.Zeros(4 * len(list))
	for i, entry := range list {
		index := e.writeStruct(entry)
		e.listIndices.SetInt(at+4+4*i, index)
	}
	return at
}

func (e *encoder) writeData(value Value) {
	w := &e.data
	switch value := value.(type) {
	case Dword64:
		w.U64(uint64(value))
	case Int64:
		w.U64(uint64(value))
	case Double:
		w.U64(math.Float64bits(float64(value)))
	case Orientation:
		w.F32(value[0])
		w.Vec3([3]float32(value[1:]))
	case Vector:
		w.Vec3(value)
	case String:
		e.writeText(string(value))
	case Void:
		e.writeText(string(value))
	case ResRef:
		size := min(len(value), math.MaxUint8)
		w.U8(uint8(size))
		w.Text(string(value[:size]))
	case LocString:
		at := len(*w)
		w.Int(0)
		w.Int(int(value.StrRef))
		w.Int(len(value.Substrings))
		for _, substring := range value.Substrings {
			w.U32(substring.ID)
			e.writeText(substring.Text)
		}
		w.SetInt(at, len(*w)-at-4)
	}
}

func (e *encoder) writeText(text string) {
	e.data.Int(len(text))
	e.data.Text(text)
}

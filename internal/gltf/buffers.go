package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"net/url"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
)

// unpack returns the JSON of a .glb or a .gltf, and the former's own buffer.
func unpack(data []byte) (text, buffer []byte, err error) {
	const headerSize = 12
	if !bytes.HasPrefix(data, []byte("glTF")) {
		return data, nil, nil
	}
	rest := data[min(headerSize, len(data)):]
	var chunks [2][]byte
	for i := 0; i < len(chunks) && len(rest) > 0; i++ {
		if len(rest) < 8 || int64(binary.LittleEndian.Uint32(rest)) > int64(len(rest)-8) {
			return nil, nil, errors.New("it is cut off")
		}
		end := 8 + int(binary.LittleEndian.Uint32(rest))
		chunks[i], rest = rest[8:end], rest[end:]
	}
	return chunks[0], chunks[1], nil
}

// item returns an element of one of the document's lists, or a blank one after a failure.
func item[T any](r *reader, what string, list []T, index int) *T {
	if index < 0 || index >= len(list) {
		r.failf("it uses %s %d of %d", what, index, len(list))
		return new(T)
	}
	return &list[index]
}

// load returns the content at a URI: the data in it, or a file beside the document.
func (r *reader) load(uri string) []byte {
	content, known := r.files[uri]
	if known || r.err != nil {
		return content
	}
	var err error
	if _, encoded, ok := strings.Cut(uri, ";base64,"); ok && strings.HasPrefix(uri, "data:") {
		content, err = base64.StdEncoding.DecodeString(encoded)
	} else if path, bad := url.PathUnescape(uri); bad == nil {
		content, err = r.open(path)
	} else {
		content, err = r.open(uri)
	}
	if err != nil {
		r.failf("%.60q cannot be read: %v", uri, err)
	}
	if r.loaded += len(content); r.loaded > MaxSize {
		r.failf("its files have more than %d MB", MaxSize>>20)
	}
	r.files[uri] = content
	return content
}

func (r *reader) view(index int) (content []byte, stride int) {
	v := item(r, "buffer view", r.Views, index)
	buffer := r.load(item(r, "buffer", r.Buffers, v.Buffer).URI)
	if v.Offset < 0 || v.Length < 0 || v.Offset > len(buffer) || v.Length > len(buffer)-v.Offset || v.Stride < 0 || v.Stride > 252 {
		r.failf("buffer view %d lies outside its buffer", index)
		return nil, 0
	}
	return buffer[v.Offset:][:v.Length], v.Stride
}

// accessor returns the numbers of an accessor, which must have so many columns.
func (r *reader) accessor(index, columns int) []float64 {
	a := item(r, "accessor", r.Accessors, index)
	if a.Type != [...]string{1: "SCALAR", 2: "VEC2", 3: "VEC3"}[columns] {
		r.failf("accessor %d is a %.10q, where %d numbers are needed", index, a.Type, columns)
	}
	values := r.numbers(a.stretch, a.Count, columns, a.Normalized)
	if s := a.Sparse; s != nil {
		s.Values.ComponentType = a.ComponentType
		rows, changed := r.numbers(s.Indices, s.Count, 1, false), r.numbers(s.Values, s.Count, columns, a.Normalized)
		for i, row := range rows {
			if r.err != nil || row < 0 || int(row) >= a.Count {
				r.failf("accessor %d changes a row that it lacks", index)
				return nil
			}
			copy(values[int(row)*columns:], changed[i*columns:][:columns])
		}
	}
	return values
}

// maxNumbers bounds the work for a file whose meshes share their accessors.
const maxNumbers = 100 * MaxTriangles

func (r *reader) numbers(at stretch, count, columns int, normalized bool) []float64 {
	if count < 0 || count > (maxNumbers-r.read)/columns {
		r.failf("it has too many vertices: the limit is %d triangles", MaxTriangles)
	}
	size := map[int]int{glByte: 1, glUnsignedByte: 1, glShort: 2, glUnsignedShort: 2, glUnsignedInt: 4, glFloat: 4}[at.ComponentType]
	if size == 0 {
		r.failf("an accessor has numbers of the unknown type %d", at.ComponentType)
	}
	if r.err != nil || count == 0 {
		return nil
	}
	r.read += count * columns
	if at.View == nil {
		return make([]float64, count*columns)
	}
	content, stride := r.view(*at.View)
	stride = max(stride, size*columns)
	if at.Offset < 0 || at.Offset > len(content) || int64(count-1)*int64(stride)+int64(size*columns) > int64(len(content)-at.Offset) {
		r.failf("an accessor lies outside buffer view %d", *at.View)
		return nil
	}
	values := make([]float64, count*columns)
	for i := range values {
		value, top := number(content[at.Offset+i/columns*stride+i%columns*size:], at.ComponentType)
		if normalized {
			value = max(-1, value/top)
		}
		if !(math.Abs(value) <= geom.Reach*geom.Reach) {
			r.failf("buffer view %d holds %v, which is no real coordinate", *at.View, value)
			return nil
		}
		values[i] = value
	}
	return values
}

// number returns the number at the start of b, and the one that stands for 1 if it is normalized.
func number(b []byte, componentType int) (value, top float64) {
	switch componentType {
	case glByte:
		return float64(int8(b[0])), math.MaxInt8
	case glUnsignedByte:
		return float64(b[0]), math.MaxUint8
	case glShort:
		return float64(int16(binary.LittleEndian.Uint16(b))), math.MaxInt16
	case glUnsignedShort:
		return float64(binary.LittleEndian.Uint16(b)), math.MaxUint16
	case glUnsignedInt:
		return float64(binary.LittleEndian.Uint32(b)), math.MaxUint32
	}
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))), 1
}

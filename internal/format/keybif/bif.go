package keybif

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/ulikunitz/xz/lzma"

	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/format/archive"
	"github.com/kotorkit/kotorkit/res"
)

const (
	bifSignature  = "BIFFV1  "
	bzfSignature  = "BZF V1.0"
	bifHeaderSize = 20
	bifEntrySize  = 16
)

// Compressed marks the content of a BZF file. Only the file's extension tells
// it from a BIF: most have the same signature.
type Compressed struct{ res.Data }

type bif struct {
	file       *archive.File
	table      []byte
	compressed bool
}

func readBIF(data res.Data) (*bif, error) {
	packed, compressed := data.(Compressed)
	if compressed {
		data = packed.Data
	}
	file, header, err := archive.Open("BIF", data, bifHeaderSize)
	if err != nil {
		return nil, err
	}
	if string(header.Bytes(len(bzfSignature))) == bzfSignature {
		compressed = true
	} else {
		header.Seek(0)
		header.Signature(bifSignature)
	}
	count := header.U32()
	header.Skip(4) // entries of a fixed size, which no game has
	tableAt := header.U32()
	if header.Err() != nil {
		return nil, header.Err()
	}
	table, err := file.Table("the directory", int64(tableAt), count, bifEntrySize)
	if err != nil {
		return nil, err
	}
	return &bif{file, table.Bytes(int(count) * bifEntrySize), compressed}, nil
}

func (b *bif) count() int { return len(b.table) / bifEntrySize }

// span returns where an entry starts, and its size when unpacked.
func (b *bif) span(position int) (offset, size int64) {
	entry := b.table[position*bifEntrySize:]
	return int64(binary.LittleEndian.Uint32(entry[4:])), int64(binary.LittleEndian.Uint32(entry[8:]))
}

func (b *bif) content(id res.ID, position int) (res.Data, error) {
	if position >= b.count() {
		return nil, fmt.Errorf("%s should be its entry %d, and it has only %d", id, position, b.count())
	}
	offset, size := b.span(position)
	if !b.compressed || size == 0 {
		return b.file.Part(id, offset, size)
	}
	if size > res.MaxSize {
		return nil, fmt.Errorf("%s is over the limit of %d MB for one resource", id, res.MaxSize>>20)
	}
	end := b.file.Size()
	if position+1 < b.count() {
		end, _ = b.span(position + 1)
	}
	packed, err := b.file.Part(id, offset, end-offset)
	if err != nil {
		return nil, err
	}
	return res.Computed(func() ([]byte, error) {
		content, err := unpack(packed, size)
		if err != nil {
			return nil, binio.Errorf("BZF", offset, "%s cannot be unpacked: %v", id, err)
		}
		return content, nil
	}), nil
}

// unpack reads an entry of a BZF: LZMA with a header that lacks the size.
func unpack(data res.Data, size int64) ([]byte, error) {
	const propertiesSize, largestWindow = 5, 32 << 20
	packed, err := data.Bytes()
	if err != nil {
		return nil, err
	}
	if len(packed) < propertiesSize {
		return nil, io.ErrUnexpectedEOF
	}
	// The window is allocated whole, and never needs to exceed the content.
	window := min(int64(binary.LittleEndian.Uint32(packed[1:])), size, largestWindow)
	header := binio.Writer{packed[0]}
	header.Int(int(window))
	header.U64(uint64(size))
	r, err := lzma.NewReader(io.MultiReader(bytes.NewReader(header), bytes.NewReader(packed[propertiesSize:])))
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer // grows with what is really there, whatever size claims
	_, err = io.CopyN(&content, r, size)
	return content.Bytes(), err
}

// Package rim reads and writes RIM archives, in which the games ship their
// modules: a 120-byte header, one table, and the content.
package rim

import (
	"cmp"
	"io"

	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/format/archive"
	"github.com/kotorkit/kotorkit/res"
)

const (
	signature  = "RIM V1.0"
	headerSize = 120
	entrySize  = 32
)

// Read reads the directory of the archive in data, and gives each entry this
// origin. Content is read on demand.
func Read(data res.Data, origin string) (*res.Set, error) {
	file, header, err := archive.Open("RIM", data, headerSize)
	if err != nil {
		return nil, err
	}
	header.Signature(signature)
	header.Skip(4)
	count := header.U32()
	tableAt := cmp.Or(header.U32(), headerSize) // some tools leave it 0
	if header.Err() != nil {
		return nil, header.Err()
	}
	table, err := file.Table("the directory", int64(tableAt), count, entrySize)
	if err != nil {
		return nil, err
	}
	entries := make([]res.Entry, count)
	for i := range entries {
		entry := &entries[i]
		entry.ID, entry.Origin = res.NewID(table.Name(res.MaxNameLength), res.Type(table.U32())), origin
		table.Skip(4) // the entry's position again
		if entry.Data, err = file.Entry(&entry.ID, int64(table.U32()), int64(table.U32())); err != nil {
			return nil, err
		}
	}
	return res.NewSet(entries), nil
}

// Write writes an archive of the entries, in their order.
func Write(w io.Writer, entries []res.Entry) error {
	if err := archive.CheckNames(entries); err != nil {
		return err
	}
	size := headerSize + len(entries)*entrySize
	return archive.Write(w, entries, size, func(spans []archive.Span) []byte {
		out := make(binio.Writer, 0, size)
		out.Text(signature)
		out.Int(0)
		out.Int(len(entries))
		out.Int(headerSize)
		out.Zeros(headerSize - len(out))
		for i, entry := range entries {
			out.Name(entry.Name, res.MaxNameLength)
			out.Int(int(entry.Type))
			out.Int(i)
			out.Int(spans[i].Offset)
			out.Int(spans[i].Length)
		}
		return out
	})
}

// Package erf reads and writes ERF archives, the container behind .erf, .mod,
// .hak and .sav files.
//
// An archive is a 160-byte header, a key (name and type) for each entry, a table
// of where each entry lies, and the content.
package erf

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/format/archive"
	"github.com/kotorkit/kotorkit/res"
)

// A Kind is the first four bytes of an archive. The engine mounts an archive
// only if they fit its extension.
type Kind string

// The kinds of archive.
const (
	ERF Kind = "ERF "
	HAK Kind = "HAK "
	MOD Kind = "MOD " // also for .sav
)

// MaxEntries is the most entries that the engine can address in one archive.
const MaxEntries = 1 << 14

const (
	version    = "V1.0"
	headerSize = 160
	keySize    = 24
	spanSize   = 8
)

// Open reads the directory of the archive at path. The entries have the file's
// name as their origin.
func Open(path string) (*res.Set, error) { return Read(res.File(path), filepath.Base(path)) }

// Read reads the directory of the archive in data, whatever its kind, and gives
// each entry this origin. Content is read on demand.
func Read(data res.Data, origin string) (*res.Set, error) {
	file, h, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	keys, err := file.Table("the list of names", h.keysAt, h.count, keySize)
	if err != nil {
		return nil, err
	}
	spans, err := file.Table("the list of places", h.spansAt, h.count, spanSize)
	if err != nil {
		return nil, err
	}
	entries := make([]res.Entry, h.count)
	for i := range entries {
		entry := &entries[i]
		name := keys.Name(res.MaxNameLength)
		keys.Skip(4) // the entry's position again
		entry.ID, entry.Origin = res.NewID(name, res.Type(keys.U16())), origin
		keys.Skip(2)
		if entry.Data, err = file.Entry(&entry.ID, int64(spans.U32()), int64(spans.U32())); err != nil {
			return nil, err
		}
	}
	return res.NewSet(entries), nil
}

type header struct {
	kind            Kind
	count           uint32
	keysAt, spansAt int64
}

func readHeader(data res.Data) (file *archive.File, h header, err error) {
	file, r, err := archive.Open("ERF", data, headerSize)
	if err != nil {
		return nil, h, err
	}
	// Some tools write "SAV ", which the engine never does.
	if h.kind = Kind(r.Bytes(4)); h.kind != ERF && h.kind != HAK && h.kind != MOD && h.kind != "SAV " {
		r.Seek(0)
		if h.kind == "PK\x03\x04" {
			return nil, h, errors.New("it is a ZIP file, which must be unzipped first")
		}
		r.Failf("it starts with %q, not with ERF, MOD or HAK", h.kind)
	}
	r.Signature(version)
	r.Skip(8) // descriptions, which the game never shows
	h.count = r.U32()
	r.Skip(4)
	h.keysAt, h.spansAt = int64(r.U32()), int64(r.U32())
	return file, h, r.Err()
}

// Write writes an archive of the entries, in their order and without a date, so
// that the same entries always give the same bytes. Content goes from file to
// file where it can, and [res.Computed] content is made on all cores; if w cannot
// seek, it is made twice.
func Write(w io.Writer, kind Kind, entries []res.Entry) error {
	if len(entries) > MaxEntries {
		return fmt.Errorf("%d resources are more than the %d that the game reads from one archive", len(entries), MaxEntries)
	}
	if err := archive.CheckNames(entries); err != nil {
		return err
	}
	spansAt := headerSize + len(entries)*keySize
	size := spansAt + len(entries)*spanSize
	return archive.Write(w, entries, size, func(spans []archive.Span) []byte {
		out := make(binio.Writer, 0, size)
		out.Name(string(kind), 4)
		out.Text(version)
		out.Zeros(8) // no descriptions
		out.Int(len(entries))
		out.Int(headerSize)
		out.Int(headerSize)
		out.Int(spansAt)
		out.Zeros(8) // no date
		out.Int(-1)  // no description in the talk table
		out.Zeros(headerSize - len(out))
		for i, entry := range entries {
			out.Name(entry.Name, res.MaxNameLength)
			out.Int(i)
			out.U16(uint16(entry.Type))
			out.U16(0)
		}
		for _, span := range spans {
			out.Int(span.Offset)
			out.Int(span.Length)
		}
		return out
	})
}

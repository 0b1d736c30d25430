package keybif

import (
	"fmt"
	"io"
	"strings"

	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/format/archive"
	"github.com/kotorkit/kotorkit/res"
)

// maxBIFEntries is the most entries that the engine can address in one BIF.
const maxBIFEntries = 1 << 14

// A BIF is one data file to write.
type BIF struct {
	Path    string // from the game's folder, such as "data/models.bif"
	Entries []res.Entry
}

// WriteBIF writes bifs[number].
func WriteBIF(w io.Writer, bifs []BIF, number int) error {
	entries := bifs[number].Entries
	size := bifHeaderSize + len(entries)*bifEntrySize
	return archive.Write(w, entries, size, func(spans []archive.Span) []byte {
		out := make(binio.Writer, 0, size)
		out.Text(bifSignature)
		out.Int(len(entries))
		out.Int(0)
		out.Int(bifHeaderSize)
		for position, entry := range entries {
			out.Int(number<<positionBits | position)
			out.Int(spans[position].Offset)
			out.Int(spans[position].Length)
			out.Int(int(entry.Type))
		}
		return out
	})
}

// WriteKey writes the key file that names the entries of all the bifs.
func WriteKey(w io.Writer, bifs []BIF) error {
	if len(bifs) > maxBIFs {
		return fmt.Errorf("%d BIF files are more than the %d that a key can list", len(bifs), maxBIFs)
	}
	var files, names, keys binio.Writer
	namesAt := keyHeaderSize + len(bifs)*fileEntrySize
	for number, b := range bifs {
		size, err := b.size()
		if err != nil {
			return fmt.Errorf("%s: %w", b.Path, err)
		}
		files.Int(int(size))
		files.Int(namesAt + len(names))
		files.U16(uint16(len(b.Path) + 1))
		files.U16(1) // on the hard disk
		names.Name(strings.ReplaceAll(b.Path, "/", `\`), len(b.Path)+1)
		for position, entry := range b.Entries {
			keys.Name(entry.Name, res.MaxNameLength)
			keys.U16(uint16(entry.Type))
			keys.Int(number<<positionBits | position)
		}
	}
	var out binio.Writer
	out.Text(keySignature)
	out.Int(len(bifs))
	out.Int(len(keys) / keyEntrySize)
	out.Int(keyHeaderSize)
	out.Int(namesAt + len(names))
	out.Zeros(keyHeaderSize - len(out)) // no date
	out.Bytes(files)
	out.Bytes(names)
	out.Bytes(keys)
	_, err := w.Write(out)
	return err
}

// size returns the length of the file, and fails if a key cannot describe it.
func (b BIF) size() (int64, error) {
	if len(b.Entries) > maxBIFEntries {
		return 0, fmt.Errorf("%d resources are more than the %d that the game reads from one BIF", len(b.Entries), maxBIFEntries)
	}
	if len(b.Path) >= maxPathSize {
		return 0, fmt.Errorf("the path has over %d characters", maxPathSize-1)
	}
	total := int64(bifHeaderSize + len(b.Entries)*bifEntrySize)
	for _, entry := range b.Entries {
		size, err := entry.Size()
		if err != nil {
			return 0, err
		}
		total += size
	}
	return total, archive.CheckNames(b.Entries)
}

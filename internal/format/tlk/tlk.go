// Package tlk reads and writes talk tables, which hold the games' text by
// number, and knows the code page of each language.
package tlk

import (
	"fmt"
	"math"

	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/format/archive"
	"github.com/kotorkit/kotorkit/res"
)

const (
	signature  = "TLK V3.0"
	headerSize = 20
	entrySize  = 40
	// maxTextSize is far above the longest text of either game.
	maxTextSize = 1 << 20

	hasText, hasSound, hasSeconds = 1, 2, 4
)

// An Entry is one numbered text.
type Entry struct {
	Text    []byte  // in the code page of the table's language
	Sound   string  // the name of the recording, if any
	Seconds float32 // how long that lasts
}

// A Table is a talk table. Only its header is in memory, and it is safe for
// concurrent use.
type Table struct {
	Locale // the file gives only the language
	file   *archive.File
	count  int
	textAt int64
}

// Read reads the header of the talk table in data.
func Read(data res.Data) (*Table, error) {
	file, header, err := archive.Open("TLK", data, headerSize)
	if err != nil {
		return nil, err
	}
	header.Signature(signature)
	t := &Table{file: file, Locale: Locale{Language: Language(header.U32())}, count: header.Int(), textAt: int64(header.U32())}
	if header.Err() != nil {
		return nil, header.Err()
	}
	if _, err := file.Part(archive.Label("the list of texts"), headerSize, int64(t.count)*entrySize); err != nil {
		return nil, err
	}
	return t, nil
}

// Len returns how many entries the table has.
func (t *Table) Len() int { return t.count }

// Entry reads the entry with this number.
func (t *Table) Entry(number int) (Entry, error) {
	if number < 0 || number >= t.count {
		return Entry{}, fmt.Errorf("there is no text %d in a talk table of %d", number, t.count)
	}
	at := headerSize + int64(number)*entrySize
	r, err := t.file.Read("an entry", at, entrySize)
	if err != nil {
		return Entry{}, err
	}
	flags, sound := r.U32(), r.Name(res.MaxNameLength)
	r.Skip(8) // volume and pitch, never used
	offset, length, seconds := int64(r.U32()), r.Int(), r.F32()
	entry := Entry{Sound: sound, Seconds: seconds}
	if flags&hasText == 0 {
		return entry, nil
	}
	if length > maxTextSize {
		return Entry{}, binio.Errorf("TLK", at, "text %d has %d bytes, and the limit is %d", number, length, maxTextSize)
	}
	text, err := t.file.Read("a text", t.textAt+offset, int64(length))
	if err != nil {
		return Entry{}, err
	}
	entry.Text = text.Bytes(length)
	return entry, nil
}

// Text reads the text with this number, and decodes it.
func (t *Table) Text(number int) (string, error) {
	entry, err := t.Entry(number)
	return t.Decode([]byte(binio.CString(entry.Text))), err
}

// Encode returns a talk table of the entries.
func Encode(language Language, entries []Entry) []byte {
	var out, texts binio.Writer
	out.Text(signature)
	out.U32(uint32(language))
	out.Int(len(entries))
	out.Int(headerSize + len(entries)*entrySize)
	for _, entry := range entries {
		out.U32(entry.flags())
		out.Name(entry.Sound, res.MaxNameLength)
		out.Zeros(8)
		out.Int(len(texts))
		out.Int(len(entry.Text))
		out.F32(entry.Seconds)
		texts.Bytes(entry.Text)
	}
	return append(out, texts...)
}

func (e Entry) flags() (flags uint32) {
	if len(e.Text) > 0 {
		flags |= hasText
	}
	if e.Sound != "" {
		flags |= hasSound
	}
	if math.Float32bits(e.Seconds) != 0 {
		flags |= hasSeconds
	}
	return flags
}

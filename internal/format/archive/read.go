// Package archive has what the game's containers share: a directory of tables
// at the start of a file, and content that is left there until it is wanted.
package archive

import (
	"fmt"

	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/res"
)

// MaxEntries is the most entries that one directory may have. The largest in
// either game, K2's talk table, has under 140,000.
const MaxEntries = 1 << 19

// maxContent is as much as 32-bit offsets can lay out without sharing.
const maxContent = 4 << 30

// A File is a container that is read a part at a time.
type File struct {
	format string
	size   int64
	part   func(offset, length int64) res.Data
	listed int64 // bytes in the entries so far
}

// Open returns the container in data, and a cursor over as much of its header as
// it has. format names it in errors. No more is read of a file, or of a stretch of one.
func Open(format string, data res.Data, headerSize int64) (*File, *binio.Reader, error) {
	file, err := newFile(format, data)
	if err != nil {
		return nil, nil, err
	}
	header, err := file.Read("the header", 0, min(file.size, headerSize))
	return file, header, err
}

func newFile(format string, data res.Data) (*File, error) {
	if path, ok := data.(res.File); ok {
		size, err := path.Size()
		if err != nil {
			return nil, err
		}
		data = res.Section{Path: string(path), Length: size}
	}
	if whole, ok := data.(res.Section); ok {
		return &File{format: format, size: whole.Length, part: func(offset, length int64) res.Data {
			return res.Section{Path: whole.Path, Offset: whole.Offset + offset, Length: length}
		}}, nil
	}
	content, err := data.Bytes()
	if err != nil {
		return nil, err
	}
	return &File{format: format, size: int64(len(content)), part: func(offset, length int64) res.Data {
		return res.Memory(content[offset : offset+length : offset+length])
	}}, nil
}

// Size returns the length of the container.
func (f *File) Size() int64 { return f.size }

// Part returns a stretch of the container without reading it. what names the
// stretch in the error for one that the container does not hold.
func (f *File) Part(what fmt.Stringer, offset, length int64) (res.Data, error) {
	if length == 0 {
		return res.Memory(nil), nil // tools leave any offset on an empty entry
	}
	if offset < 0 || length < 0 || offset+length > f.size {
		return nil, binio.Errorf(f.format, f.size, "it is cut off: %s should end at byte %d", what, offset+length)
	}
	return f.part(offset, length), nil
}

// Entry is Part for the entries of a directory, each of which is asked for once.
// Entries may share bytes, but not so often that copying them would fill a disk.
func (f *File) Entry(what fmt.Stringer, offset, length int64) (res.Data, error) {
	data, err := f.Part(what, offset, length)
	if f.listed += length; err == nil && f.listed > max(f.size, maxContent) {
		return nil, binio.Errorf(f.format, offset, "its entries share bytes so often that they come to over the limit of %d GB", maxContent>>30)
	}
	return data, err
}

// Read returns a cursor over a stretch of the container.
func (f *File) Read(what Label, offset, length int64) (*binio.Reader, error) {
	part, err := f.Part(what, offset, length)
	if err != nil {
		return nil, err
	}
	content, err := part.Bytes()
	return binio.NewReader(f.format, content), err
}

// Table returns a cursor over count records of size bytes.
func (f *File) Table(what Label, offset int64, count uint32, size int64) (*binio.Reader, error) {
	if count > MaxEntries {
		return nil, binio.Errorf(f.format, offset, "%s has %d entries, and the limit is %d", what, count, MaxEntries)
	}
	return f.Read(what, offset, int64(count)*size)
}

// A Label names a part of a container in an error.
type Label string

func (l Label) String() string { return string(l) }

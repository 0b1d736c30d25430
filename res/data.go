package res

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"syscall"

	"github.com/kotorkit/kotorkit/internal/disk"
)

// Data is the content of a resource. It is read on demand, holds no file open,
// and is safe for concurrent use. Callers must not change what Bytes returns.
type Data interface {
	// Size returns the length of the content.
	Size() (int64, error)
	// Bytes returns the whole content.
	Bytes() ([]byte, error)
	// WriteTo streams the content, from file to file where it can.
	io.WriterTo
}

// Memory is content that is already at hand.
type Memory []byte

// Size implements [Data].
func (m Memory) Size() (int64, error) { return int64(len(m)), nil }

// Bytes implements [Data].
func (m Memory) Bytes() ([]byte, error) { return m, nil }

// WriteTo implements [Data].
func (m Memory) WriteTo(w io.Writer) (int64, error) { return bytes.NewReader(m).WriteTo(w) }

// Computed is content that is made anew at each use, and so takes no memory
// between uses.
type Computed func() ([]byte, error)

// Size implements [Data]. It costs as much as Bytes.
func (c Computed) Size() (int64, error) {
	content, err := c()
	return int64(len(content)), err
}

// Bytes implements [Data].
func (c Computed) Bytes() ([]byte, error) { return c() }

// WriteTo implements [Data].
func (c Computed) WriteTo(w io.Writer) (int64, error) {
	content, err := c()
	if err != nil {
		return 0, err
	}
	return Memory(content).WriteTo(w)
}

// A File is the content of the file with this path.
type File string

// Size implements [Data].
func (f File) Size() (int64, error) {
	section, err := f.whole()
	return section.Length, err
}

// Bytes implements [Data].
func (f File) Bytes() ([]byte, error) {
	section, err := f.whole()
	if err != nil {
		return nil, err
	}
	return section.Bytes()
}

// WriteTo implements [Data].
func (f File) WriteTo(w io.Writer) (int64, error) {
	section, err := f.whole()
	if err != nil {
		return 0, err
	}
	return section.WriteTo(w)
}

func (f File) whole() (Section, error) {
	info, err := os.Stat(string(f))
	if err != nil {
		return Section{}, err
	}
	if !disk.IsFileMode(info.Mode()) {
		return Section{}, fmt.Errorf("%s is not a file", string(f))
	}
	return Section{Path: string(f), Length: info.Size()}, nil
}

// A Section is a stretch of a file, such as one entry of an archive.
type Section struct {
	Path           string
	Offset, Length int64
}

// Size implements [Data].
func (s Section) Size() (int64, error) { return s.Length, nil }

// Bytes implements [Data].
func (s Section) Bytes() ([]byte, error) {
	if err := checkSize(s.Length, MaxSize); err != nil {
		return nil, err
	}
	if s.Length == 0 { // as most of a kit's TXIs are
		return nil, nil
	}
	file, err := s.open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := make([]byte, s.Length)
	if _, err := file.ReadAt(content, s.Offset); err != nil {
		return nil, s.explain(err)
	}
	return content, nil
}

// WriteTo implements [Data].
func (s Section) WriteTo(w io.Writer) (int64, error) {
	file, err := s.open()
	if err != nil {
		return 0, err
	}
	defer file.Close()
	if _, err := file.Seek(s.Offset, io.SeekStart); err != nil {
		return 0, err
	}
	buffer := copyBuffers.Get().(*[copyBufferSize]byte)
	defer copyBuffers.Put(buffer)
	// Given two files, this lets the system move the bytes.
	n, err := io.CopyBuffer(w, io.LimitReader(file, s.Length), buffer[:])
	if err == nil && n < s.Length {
		err = io.EOF
	}
	return n, s.explain(err)
}

const copyBufferSize = 128 << 10

var copyBuffers = sync.Pool{New: func() any { return new([copyBufferSize]byte) }}

// open asks for a file that does not block, which changes nothing for one on a
// disk. Without that, Go tries to make it so, at four system calls a file.
func (s Section) open() (*os.File, error) {
	return os.OpenFile(s.Path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (s Section) explain(err error) error {
	if errors.Is(err, io.EOF) {
		return fmt.Errorf("%s is cut off: it ends before byte %d", s.Path, s.Offset+s.Length)
	}
	return err
}

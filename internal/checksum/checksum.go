// Package checksum tells whether content has changed. It guards against no one,
// so it uses CRC-32C, which processors compute as fast as they can read.
package checksum

import (
	"fmt"
	"hash/crc32"
	"io"
	"sync"
	"sync/atomic"

	"github.com/kotorkit/kotorkit/res"
)

// A Sum stands for some content.
type Sum struct {
	Size int64
	CRC  uint32
}

func (s Sum) String() string { return fmt.Sprintf("%d:%08x", s.Size, s.CRC) }

var castagnoli = sync.OnceValue(func() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) })

// Write adds content to what the sum stands for.
func (s *Sum) Write(content []byte) (int, error) {
	s.Size += int64(len(content))
	s.CRC = crc32.Update(s.CRC, castagnoli(), content)
	return len(content), nil
}

// Of returns the sum of data. It reads data unless that knows its sum.
func Of(data res.Data) (sum Sum, err error) {
	if d, ok := data.(*summed); ok {
		if known := d.sum.Load(); known != nil {
			return *known, nil
		}
	}
	_, err = data.WriteTo(&sum)
	return sum, err
}

type summed struct {
	res.Data
	sum atomic.Pointer[Sum]
}

// Known returns data that knows its sum.
func Known(data res.Data, sum Sum) res.Data {
	d := &summed{Data: data}
	d.sum.Store(&sum)
	return d
}

// Remembering returns data that takes its sum when it is first written, so that
// no content is made twice.
func Remembering(data res.Data) res.Data {
	if _, ok := data.(*summed); ok {
		return data
	}
	return &summed{Data: data}
}

// Unwrap lets [res.Part] read just a part.
func (d *summed) Unwrap() res.Data { return d.Data }

func (d *summed) Size() (int64, error) {
	if known := d.sum.Load(); known != nil {
		return known.Size, nil
	}
	return d.Data.Size()
}

func (d *summed) WriteTo(w io.Writer) (int64, error) {
	if d.sum.Load() != nil {
		return d.Data.WriteTo(w)
	}
	var sum Sum
	n, err := d.Data.WriteTo(io.MultiWriter(&sum, w))
	if err == nil {
		d.sum.Store(&sum)
	}
	return n, err
}

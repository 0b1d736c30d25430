package build

import (
	"fmt"
	"hash/crc32"
	"io"
	"sync"
	"sync/atomic"

	"github.com/kotorkit/kotorkit/res"
)

// A fingerprint tells whether content has changed. It guards against no one, so
// it is the checksum that processors compute as fast as they can read.
type fingerprint struct {
	size int64
	sum  uint32
}

func (f fingerprint) String() string { return fmt.Sprintf("%d:%08x", f.size, f.sum) }

var castagnoli = sync.OnceValue(func() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) })

// Write adds content to what the fingerprint stands for.
func (f *fingerprint) Write(content []byte) (int, error) {
	f.size += int64(len(content))
	f.sum = crc32.Update(f.sum, castagnoli(), content)
	return len(content), nil
}

func fingerprintOf(data res.Data) (f fingerprint, err error) {
	_, err = data.WriteTo(&f)
	return f, err
}

// A resource is one entry of a module. It takes its fingerprint while it is
// written, unless that is known, so that no content is made twice.
type resource struct {
	res.Entry
	// needed marks what the module cannot do without.
	needed bool

	known atomic.Pointer[fingerprint]
}

func newResource(name string, t res.Type, data res.Data) *resource {
	return &resource{Entry: res.Entry{ID: res.NewID(name, t), Data: data}}
}

func neededResource(name string, t res.Type, data res.Data) *resource {
	r := newResource(name, t, data)
	r.needed = true
	return r
}

// WriteTo implements [res.Data].
func (r *resource) WriteTo(w io.Writer) (int64, error) {
	if r.known.Load() != nil {
		return r.Data.WriteTo(w)
	}
	var f fingerprint
	n, err := r.Data.WriteTo(io.MultiWriter(&f, w))
	if err == nil {
		r.known.Store(&f)
	}
	return n, err
}

func (r *resource) fingerprint() (fingerprint, error) {
	if r.known.Load() == nil {
		f, err := fingerprintOf(r.Data)
		if err != nil {
			return f, err
		}
		r.known.Store(&f)
	}
	return *r.known.Load(), nil
}

package build

import (
	"io"
	"sync/atomic"

	"github.com/kotorkit/kotorkit/internal/checksum"
	"github.com/kotorkit/kotorkit/res"
)

type fingerprint = checksum.Sum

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
		f, err := checksum.Of(r.Data)
		if err != nil {
			return f, err
		}
		r.known.Store(&f)
	}
	return *r.known.Load(), nil
}

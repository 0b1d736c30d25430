package export

import (
	"bytes"
	"io"
	"runtime"
	"sync"

	"github.com/klauspost/compress/flate"
)

// blockSize is large enough that starting each block afresh loses next to nothing.
const blockSize = 1 << 20

// A deflater compresses blocks on all cores. They are cut by size alone, so the
// stream is the same on any number.
type deflater struct {
	w       io.Writer
	block   []byte
	pending []chan *bytes.Buffer // in order
}

var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.DefaultCompression) // only a wrong level fails
	return w
}}

func (d *deflater) Write(content []byte) (written int, err error) {
	for written < len(content) && err == nil {
		part := content[written:min(len(content), written+blockSize-len(d.block))]
		d.block, written = append(d.block, part...), written+len(part)
		if len(d.block) == blockSize {
			// A flushed block ends on a whole byte, so that another can follow it.
			d.start((*flate.Writer).Flush)
			d.block, err = make([]byte, 0, blockSize), d.drain(runtime.GOMAXPROCS(0))
		}
	}
	return written, err
}

func (d *deflater) Close() error {
	d.start((*flate.Writer).Close)
	return d.drain(0)
}

func (d *deflater) start(end func(*flate.Writer) error) {
	block, done := d.block, make(chan *bytes.Buffer, 1)
	d.pending = append(d.pending, done)
	go func() {
		compressor, out := compressors.Get().(*flate.Writer), new(bytes.Buffer)
		defer compressors.Put(compressor)
		compressor.Reset(out)
		_, _ = compressor.Write(block) // a bytes.Buffer takes everything
		_ = end(compressor)
		done <- out
	}()
}

// drain writes blocks until only so many are pending.
func (d *deflater) drain(most int) (err error) {
	for ; len(d.pending) > most && err == nil; d.pending = d.pending[1:] {
		_, err = (<-d.pending[0]).WriteTo(d.w)
	}
	return err
}

// Package deflate compresses a stream on all cores.
package deflate

import (
	"bytes"
	"io"
	"runtime"
	"sync"

	"github.com/klauspost/compress/flate"
)

// blockSize is large enough that starting each block afresh loses next to nothing.
const blockSize = 1 << 20

// A Level trades time against size.
type Level struct{ compressors sync.Pool }

// The levels. Fast is the fastest that is not much larger than the best.
var (
	Fast    = newLevel(2)
	Default = newLevel(flate.DefaultCompression)
)

func newLevel(level int) *Level {
	return &Level{sync.Pool{New: func() any {
		w, _ := flate.NewWriter(nil, level) // only a wrong level fails
		return w
	}}}
}

// NewWriter returns a compressor that writes to w. Its blocks are cut by size
// alone, so the stream is the same on any number of cores.
func NewWriter(w io.Writer, level *Level) io.WriteCloser { return &deflater{w: w, level: level} }

type deflater struct {
	w       io.Writer
	level   *Level
	block   []byte
	pending []chan *bytes.Buffer // in order
}

// blocks holds those that have been compressed, since fresh memory costs more than copying does.
var blocks = sync.Pool{New: func() any { return new([blockSize]byte) }}

func (d *deflater) Write(content []byte) (written int, err error) {
	for written < len(content) && err == nil {
		if d.block == nil {
			d.block = blocks.Get().(*[blockSize]byte)[:0]
		}
		part := content[written:min(len(content), written+blockSize-len(d.block))]
		d.block, written = append(d.block, part...), written+len(part)
		if len(d.block) == blockSize {
			// A flushed block ends on a whole byte, so that another can follow it.
			d.start((*flate.Writer).Flush)
			d.block, err = nil, d.drain(runtime.GOMAXPROCS(0))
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
		compressor, out := d.level.compressors.Get().(*flate.Writer), new(bytes.Buffer)
		defer d.level.compressors.Put(compressor)
		compressor.Reset(out)
		_, _ = compressor.Write(block) // a bytes.Buffer takes everything
		_ = end(compressor)
		if block != nil {
			blocks.Put((*[blockSize]byte)(block[:blockSize]))
		}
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

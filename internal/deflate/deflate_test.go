package deflate

import (
	"bytes"
	"compress/flate"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestDeflatedBlocksMakeOneStream(t *testing.T) {
	random, content := rand.New(rand.NewPCG(1, 2)), make([]byte, 3*blockSize+5)
	for i := range content {
		content[i] = byte(random.IntN(4))
	}
	for _, size := range []int{0, 1, blockSize, len(content)} {
		var stream bytes.Buffer
		d := NewWriter(&stream, Default)
		for part := range slices.Chunk(content[:size], 700_001) {
			if n, err := d.Write(part); n != len(part) || err != nil {
				t.Fatalf("wrote %d of %d bytes: %v", n, len(part), err)
			}
		}
		if err := d.Close(); err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(flate.NewReader(&stream)); err != nil || !bytes.Equal(got, content[:size]) {
			t.Errorf("%d bytes came back as %d others (%v)", size, len(got), err)
		}
	}
}

package tpc_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
)

// describe prints a TPC's size, levels, text and pixels, as blue, green, red and alpha.
const describe = `
import sys
from pykotor.resource.formats.tpc import TPCTextureFormat, read_tpc
for path in sys.argv[1:]:
    tpc = read_tpc(path)
    levels = len(tpc.layers[0].mipmaps)
    tpc.convert(TPCTextureFormat.RGBA)
    top = tpc.layers[0].mipmaps[0]
    top.data[0::4], top.data[2::4] = top.data[2::4], top.data[0::4]
    print(top.width, top.height, levels, tpc.txi.strip(), bytes(top.data).hex())
`

func TestPyKotorReadsWhatWeWrite(t *testing.T) {
	// Red and blue, which every decoder widens alike.
	m := bitmap.New(16, 16)
	for i := range 256 {
		copy(m.Pix[4*i:], [][]byte{{0, 0, 255, 255}, {255, 0, 0, 255}}[i*i/7%2])
	}
	var paths []string
	var want string
	for _, encoding := range []tpc.Encoding{tpc.RGB, tpc.RGBA, tpc.DXT1, tpc.DXT5} {
		if encoding.HasAlpha() {
			m.Pix[7] = 40
		} else {
			m.Pix[7] = 255
		}
		data, err := tpc.Encode(m, encoding, []byte("envmaptexture sky\n"))
		path := filepath.Join(t.TempDir(), "wall.tpc")
		if err != nil || os.WriteFile(path, data, 0o600) != nil {
			t.Fatalf("%v cannot be written (%v)", encoding, err)
		}
		paths, want = append(paths, path), want+fmt.Sprintf("16 16 5 envmaptexture sky %x\n", m.Pix)
	}
	if got := corpus.PyKotor(t, describe, paths...); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

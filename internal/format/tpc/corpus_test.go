package tpc_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/res"
)

func TestSamples(t *testing.T) {
	// What each sample's text starts with; the others have none.
	texts := map[string]string{
		"dxt1_lightmap": "islightmap 1\r\n", "dxt1_small": "clamp 3\r\n", "dxt1_txi": "blending additive\r\n",
		"dxt5_alpha": "blending punchthrough\r\n", "dxt5_cube_32": "cube 1\r\n", "dxt5_cube_64": "cube 1\r\n",
		"dxt5_glass": "envmaptexture CM_M02int\r\n", "dxt5_txi": "envmaptexture CM_Baremetal",
		"rgba_bumpmap": "isbumpmap 1\r\n", "rgba_lightmap": "mipmap 0\r\n", "rgba_lightmap_k2": "islightmap 1\r\n",
		"synthetic_animated_2x2": "proceduretype cycle\r\n",
	}
	layers := map[string]int{"dxt5_cube_32": 6, "dxt5_cube_64": 6, "synthetic_animated_2x2": 4}
	for _, path := range corpus.Glob(t, "samples/tpc/*.tpc") {
		name := strings.TrimSuffix(filepath.Base(path), ".tpc")
		t.Run(name, func(t *testing.T) {
			f, err := tpc.Open(res.File(path))
			if err != nil {
				t.Fatal(err)
			}
			if want := texts[name]; !strings.HasPrefix(string(f.TXI), want) || want == "" && len(f.TXI) > 0 {
				t.Errorf("TXI %q, want one that starts with %q", f.TXI, want)
			}
			if got := f.Columns * f.Rows; got != max(1, layers[name]) {
				t.Errorf("%d layers, want %d", got, max(1, layers[name]))
			}
			m, err := f.Image()
			if err != nil {
				t.Fatal(err)
			}
			var streamed bytes.Buffer
			if _, err := f.WritePixels(&streamed, tga.AppendHeader(nil, f.Width, f.Height)); err != nil || !bytes.Equal(streamed.Bytes(), tga.Encode(m)) {
				t.Errorf("WritePixels differs from Image (%v)", err)
			}
			if !f.Layered() {
				want, err := os.ReadFile(corpus.Path(t, "samples", "tpc_decoded", name+".tga"))
				if err != nil || !bytes.Equal(streamed.Bytes(), want) {
					t.Errorf("the TGA is not the expected one (%v)", err)
				}
			}
		})
	}
}

func TestSamplesReadBackEqual(t *testing.T) {
	for _, path := range corpus.Glob(t, "samples/tpc/*.tpc") {
		f := open(t, corpus.Read(t, path))
		if same, err := f.WithTXI(f.TXI); err != nil || !bytes.Equal(same, corpus.Read(t, path)) {
			t.Errorf("%s: WithTXI changed the file (%v)", path, err)
		}
		if f.Rows == 6 {
			continue // a cube map is written compressed only, which loses a little
		}
		m := pixels(t, f)
		lossless, err := tpc.Encode(m, tpc.RGBA, f.TXI)
		if err != nil {
			t.Fatal(err)
		}
		if again := open(t, lossless); !bytes.Equal(pixels(t, again).Pix, m.Pix) || !bytes.Equal(again.TXI, f.TXI) {
			t.Errorf("%s does not read back equal", path)
		}
	}
}

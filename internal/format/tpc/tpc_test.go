package tpc_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/res"
)

// file spells out a TPC.
func file(sizeField, width, height, encoding, levels int, rest ...string) []byte {
	var w binio.Writer
	w.Int(sizeField)
	w.F32(1) // mean alpha
	w.U16(uint16(width))
	w.U16(uint16(height))
	w.U8(uint8(encoding))
	w.U8(uint8(levels))
	w.Zeros(114)
	w.Text(strings.Join(rest, ""))
	return w
}

func open(t testing.TB, data []byte) *tpc.File {
	t.Helper()
	f, err := tpc.Open(res.Memory(data))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func pixels(t testing.TB, f *tpc.File) *bitmap.Image {
	t.Helper()
	m, err := f.Image()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestEncodings(t *testing.T) {
	const red, blue, steps = "\x00\xf8", "\x1f\x00", "\xe4\x00\x00\x00" // indices 0, 1, 2, 3 in the first row
	for name, test := range map[string]struct {
		data []byte
		want []byte // blue, green, red, alpha
	}{
		"grey": {file(0, 2, 1, 1, 1, "\x07\x09"), []byte{7, 7, 7, 255, 9, 9, 9, 255}},
		"rgb":  {file(0, 1, 1, 2, 1, "\x01\x02\x03"), []byte{3, 2, 1, 255}},
		"rgba": {file(0, 1, 1, 4, 1, "\x01\x02\x03\x04"), []byte{3, 2, 1, 4}},
		"dxt1 with four colours": {file(8, 4, 1, 2, 1, red, blue, steps),
			[]byte{0, 0, 255, 255, 255, 0, 0, 255, 85, 0, 170, 255, 170, 0, 85, 255}},
		"dxt1 with three colours and opaque black": {file(8, 4, 1, 2, 1, blue, red, steps),
			[]byte{255, 0, 0, 255, 0, 0, 255, 255, 127, 0, 127, 255, 0, 0, 0, 255}},
		"dxt5 with eight alphas always has four colours": {file(16, 4, 1, 4, 1, "\xd2\x00\x88\x0e\x00\x00\x00\x00", blue, red, steps),
			[]byte{255, 0, 0, 210, 0, 0, 255, 0, 170, 0, 85, 180, 85, 0, 170, 30}},
		"dxt5 with six alphas": {file(16, 3, 1, 4, 1, "\x0a\x3c\xf2\x01\x00\x00\x00\x00", red, red, steps),
			[]byte{0, 0, 255, 20, 0, 0, 255, 0, 0, 0, 255, 255}},
		"swizzled": {file(0, 4, 2, 12, 1, "aaaabbbbeeeeffffccccddddgggghhhh"), []byte("aaaabbbbccccddddeeeeffffgggghhhh")},
	} {
		if diff := cmp.Diff(test.want, pixels(t, open(t, test.data)).Pix); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

// flat returns DXT1 blocks of one shade of blue, whose indices are letters.
func flat(shade byte, blocks int) string {
	return strings.Repeat(string([]byte{shade, 0, shade, 0})+"AAAA", blocks)
}

func TestReportPixelsReadAsTXIText(t *testing.T) {
	const animation = "proceduretype cycle\r\nnumx 2\r\nnumy 2\r\nfps 4\r\n"
	layers := func(count int) (data string) {
		for i := range count {
			data += flat(byte(i), 3) // 4 x 4, 2 x 2 and 1 x 1
		}
		return data
	}
	for name, test := range map[string]struct {
		data          []byte
		text          string
		columns, rows int
	}{
		"mipmaps and no text":    {file(0, 2, 2, 2, 2, "mipmap 0 abc", "xyz"), "", 1, 1},
		"mipmaps and text":       {file(8, 4, 4, 2, 3, layers(1), "decal 1\r\n"), "decal 1\r\n", 1, 1},
		"cube map":               {file(8, 4, 24, 2, 3, layers(6), "cube 1\r\n"), "cube 1\r\n", 1, 6},
		"animation":              {file(96, 8, 8, 2, 1, layers(4), animation), animation, 2, 2},
		"animation, odd header":  {file(8, 8, 8, 2, 4, layers(3), flat(3, 2), "\x03\x00\x03\x00\x00\x00\x00\x00", animation), animation, 2, 2},
		"last level held at one": {file(0, 2, 1, 1, 2, "\x00\x00", "A", "decal 1"), "decal 1", 1, 1},
		"the engine's own sum":   {file(0, 2, 1, 1, 2, "\x00\x00", "decal 1"), "decal 1", 1, 1},
		"closing NULs":           {file(0, 1, 1, 1, 1, "\x00", "decal 1\x00\x00"), "decal 1", 1, 1},
		"unknown keyword":        {file(0, 1, 1, 1, 1, "\x00", "shimmer 1"), "shimmer 1", 1, 1},
		"undeclared mipmaps":     {file(0, 2, 2, 1, 1, "\x00\x00\x00\x00", "\x01"), "", 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			f := open(t, test.data)
			if string(f.TXI) != test.text || f.Columns != test.columns || f.Rows != test.rows {
				t.Fatalf("text %q and %d x %d layers, want %q and %d x %d", f.TXI, f.Columns, f.Rows, test.text, test.columns, test.rows)
			}
			m := pixels(t, f)
			for i := 0; f.Layered() && i < f.Columns*f.Rows; i++ {
				if got := m.Row(i / f.Columns * 4)[i%f.Columns*16]; int(got>>3) != i {
					t.Errorf("layer %d lies where layer %d belongs", got>>3, i)
				}
			}
		})
	}
}

func TestDamaged(t *testing.T) {
	for _, test := range []struct {
		data []byte
		want string
	}{
		{nil, "cut off"},
		{file(0, 1, 1, 4, 1)[:100], "cut off"},
		{file(0, 2, 2, 4, 1, "only 15 bytes.."), "cut off"},
		{file(8, 4, 4, 2, 3, flat(0, 2)), "cut off"},
		{file(8, 4, 24, 2, 1, flat(0, 5)), "cut off"},
		{file(0, 8192, 8192, 4, 1), "cut off"},
		{file(0, 1, 1, 3, 1, "abcd"), "encoding is 3"},
		{file(8, 4, 4, 1, 1, flat(0, 1)), "encoding is 1"},
		{file(0, 0, 4, 4, 1), "is empty"},
		{file(0, 65535, 65535, 4, 1), "over the limit"},
	} {
		if _, err := tpc.Open(res.Memory(test.data)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %q", test.data[:min(14, len(test.data))], err, test.want)
		}
	}
}

func TestEncodeSpellsOutTheFile(t *testing.T) {
	m := &bitmap.Image{Width: 2, Height: 2, Pix: []byte{0, 4, 8, 255, 4, 8, 12, 255, 8, 12, 16, 255, 12, 16, 20, 255}}
	got, err := tpc.Encode(m, tpc.RGB, []byte("decal 1\n"))
	want := file(0, 2, 2, 2, 2, "\x08\x04\x00\x0c\x08\x04\x10\x0c\x08\x14\x10\x0c", "\x0e\x0a\x06", "decal 1\r\n")
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
	if _, err := tpc.Encode(bitmap.New(3, 4), tpc.DXT1, nil); err == nil {
		t.Error("a side of 3 was taken")
	}
}

// Blocks of two colours that DXT can hold come back exactly, whatever the layout.
func TestEncodeKeepsWhatDXTCanHold(t *testing.T) {
	corpus.Property(t, func(t *rapid.T) {
		layout := rapid.SampledFrom([]struct {
			text          string
			columns, rows int
		}{{"", 1, 1}, {"cube 1\r\n", 1, 6}, {"proceduretype cycle\r\nnumx 3\r\nnumy 2\r\n", 3, 2}}).Draw(t, "layout")
		width, height := 1<<rapid.IntRange(0, 4).Draw(t, "width"), 1<<rapid.IntRange(0, 4).Draw(t, "height")
		if layout.rows == 6 {
			height = width
		}
		encoding := rapid.SampledFrom([]tpc.Encoding{tpc.DXT1, tpc.DXT5}).Draw(t, "encoding")
		var colours [2][]byte
		for i := range colours {
			v := rapid.Uint32().Draw(t, "colour")
			b, g, r := byte(v&31), byte(v>>5&63), byte(v>>11&31)
			if colours[i] = []byte{b<<3 | b>>2, g<<2 | g>>4, r<<3 | r>>2, byte(v >> 16)}; encoding == tpc.DXT1 {
				colours[i][3] = 255
			}
		}
		m, pattern := bitmap.New(width*layout.columns, height*layout.rows), rapid.Uint64().Draw(t, "pattern")
		for i := range m.Width * m.Height {
			copy(m.Pix[4*i:], colours[pattern>>(i%61)&1])
		}
		data, err := tpc.Encode(m, encoding, []byte(layout.text))
		if err != nil {
			t.Fatal(err)
		}
		f, err := tpc.Open(res.Memory(data))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := f.Image(); err != nil || !slices.Equal(got.Pix, m.Pix) || string(f.TXI) != layout.text || f.Columns != layout.columns {
			t.Fatalf("it does not read back equal (%v): %+v", err, f.TXI)
		}
	})
}

func FuzzOpen(f *testing.F) {
	f.Add(file(8, 4, 24, 2, 1, flat(1, 6), "cube 1"))
	f.Add(file(48, 8, 4, 2, 1, flat(1, 6), "proceduretype cycle\nnumx 2\n"))
	f.Add(file(0, 4, 2, 12, 2, strings.Repeat("x", 40)))
	f.Add(file(16, 3, 3, 4, 1, flat(1, 2)))
	f.Fuzz(func(t *testing.T, data []byte) {
		opened, err := tpc.Open(res.Memory(data))
		if err != nil {
			return
		}
		var streamed bytes.Buffer
		if _, err := opened.WritePixels(&streamed, nil); err != nil || !bytes.Equal(streamed.Bytes(), pixels(t, opened).Pix) {
			t.Errorf("WritePixels differs from Image (%v)", err)
		}
		if _, err := opened.Layer(opened.Columns*opened.Rows-1, opened.Levels-1); err != nil {
			t.Error(err)
		}
	})
}

func noisy(side int) *bitmap.Image {
	m := bitmap.New(side, side)
	for i := range m.Pix {
		m.Pix[i] = byte(i/4%side/3 + i/4/side/5 + i%4*40 + i/4*7919%23)
	}
	return m
}

func BenchmarkDXT(b *testing.B) {
	m := noisy(512)
	for _, encoding := range []tpc.Encoding{tpc.DXT1, tpc.DXT5} {
		data, _ := tpc.Encode(m, encoding, nil)
		f := open(b, data)
		b.Run(fmt.Sprint("decode/", encoding), func(b *testing.B) {
			b.SetBytes(int64(len(m.Pix)))
			for b.Loop() {
				_, _ = f.WritePixels(io.Discard, nil)
			}
		})
		b.Run(fmt.Sprint("encode/", encoding), func(b *testing.B) {
			b.SetBytes(int64(len(m.Pix)))
			for b.Loop() {
				_, _ = tpc.Encode(m, encoding, nil)
			}
		})
	}
}

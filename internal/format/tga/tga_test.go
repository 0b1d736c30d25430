package tga_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tga"
)

// file spells out a TGA with a two-byte id. Its palette starts at index 1.
func file(kind, width, height, depth, descriptor int, palette, pixels string) []byte {
	var w binio.Writer
	w.U8(2)
	w.U8(uint8(min(1, len(palette))))
	w.U8(uint8(kind))
	w.U16(1)
	w.U16(uint16(len(palette) / 3))
	w.U8(24)
	w.Zeros(4)
	w.U16(uint16(width))
	w.U16(uint16(height))
	w.U8(uint8(depth))
	w.U8(uint8(descriptor))
	w.Text("id" + palette + pixels)
	return w
}

var kinds = map[string]struct {
	data []byte
	want string
}{
	"32 bits that declare no alpha": {file(2, 1, 1, 32, 0, "", "bgra and a footer"), "bgra"},
	"24 bits":                       {file(2, 2, 1, 24, 0, "", "bgrBGR"), "bgr\xffBGR\xff"},
	"16 bits":                       {file(2, 1, 1, 16, 0, "", "\x10\x7c"), "\x84\x00\xff\xff"},
	"grey":                          {file(3, 1, 1, 8, 0, "", "g"), "ggg\xff"},
	"grey with alpha":               {file(3, 1, 1, 16, 8, "", "ga"), "ggga"},
	"palette":                       {file(1, 2, 1, 8, 0, "bgrBGR", "\x02\x01"), "BGR\xffbgr\xff"},
	"packed palette":                {file(9, 2, 1, 8, 0, "bgrBGR", "\x81\x02"), "BGR\xffBGR\xff"},
	"a run across rows":             {file(10, 2, 2, 32, 0, "", "\x82aaaa\x00bbbb"), "aaaaaaaaaaaabbbb"},
	"a run past the end":            {file(11, 1, 1, 8, 0, "", "\xffg"), "ggg\xff"},
	"top row first":                 {file(2, 1, 2, 32, 0x20, "", "highdown"), "downhigh"},
	"right pixel first":             {file(2, 2, 1, 32, 0x10, "", "eastwest"), "westeast"},
}

func TestDecode(t *testing.T) {
	for name, test := range kinds {
		if m, err := tga.Decode(test.data); err != nil || string(m.Pix) != test.want {
			t.Errorf("%s: got %v, %v; want %q", name, m, err, test.want)
		}
	}
}

func TestDamaged(t *testing.T) {
	for _, test := range []struct {
		data []byte
		want string
	}{
		{[]byte("short"), "cut off"},
		{[]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01"), "another format"},
		{file(2, 2, 1, 32, 0, "", "7 bytes"), "cut off"},
		{file(10, 4, 1, 32, 0, "", "\x03aaaabbbb"), "cut off"},
		{file(10, 8192, 8192, 32, 0, "", "\xffaaaa"), "cut off"},
		{file(2, 65535, 65535, 32, 0, "", ""), "over the limit"},
		{file(2, 0, 1, 32, 0, "", ""), "is empty"},
		{file(2, 1, 1, 12, 0, "", "ab"), "12 bits"},
		{file(1, 1, 1, 8, 0, "", "a"), "palette has 0"},
		{file(1, 1, 1, 8, 0, "bgr", "\x00"), "palette lacks"},
	} {
		if _, err := tga.Decode(test.data); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %q", test.data, err, test.want)
		}
	}
}

func TestEncode(t *testing.T) {
	m := &bitmap.Image{Width: 1, Height: 2, Pix: []byte("bgraBGRA")}
	const zeros, size = "\x00\x00\x00\x00\x00\x00\x00\x00\x00", "\x01\x00\x02\x00"
	if got, want := string(tga.Encode(m)), "\x00\x00\x02"+zeros+size+"\x20\x08bgraBGRA"; got != want {
		t.Errorf("Encode: got %q, want %q", got, want)
	}
	if got, want := string(tga.EncodeGrey(m)), "\x00\x00\x03"+zeros+size+"\x08\x00gG"; got != want {
		t.Errorf("EncodeGrey: got %q, want %q", got, want)
	}
}

func TestSamples(t *testing.T) {
	// The start of the SHA-256 of each image as Pillow decodes it: RGBA, top row first.
	want := map[string]string{
		"cube_cm_506ond.tga":         "94da7eeecf07",
		"file1.tga":                  "b29b18179a86",
		"file2.tga":                  "14f1f3fd0acc",
		"icon.tga":                   "82ecbdf6d0ff",
		"icon_class9.tga":            "157c5a86f233",
		"lightmap_24.tga":            "1fc004896aef",
		"lightmap_32.tga":            "0e446fac672f",
		"loadscreen_k1.tga":          "866094406dc7",
		"rle_minimap.tga":            "d0495895e68d",
		"rle_texture.tga":            "e8be5827429e",
		"synthetic_24_rle.tga":       "219ce3f716f5",
		"synthetic_32.tga":           "1e7e44c19e10",
		"synthetic_32_top_first.tga": "1e7e44c19e10",
		"synthetic_grey.tga":         "312e8cb9b883",
		"synthetic_grey_rle.tga":     "312e8cb9b883",
	}
	for _, path := range corpus.Glob(t, "samples/tga/*.tga") {
		m, err := tga.Decode(corpus.Read(t, path))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if got := fmt.Sprintf("%x", sha256.Sum256(m.NRGBA().Pix))[:12]; got != want[filepath.Base(path)] {
			t.Errorf("%s: the pixels' hash is %s", path, got)
		}
		if again, err := tga.Decode(tga.Encode(m)); err != nil || !bytes.Equal(again.Pix, m.Pix) {
			t.Errorf("%s does not read back equal (%v)", path, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, test := range kinds {
		f.Add(test.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := tga.Decode(data)
		if err != nil {
			return
		}
		if again, err := tga.Decode(tga.Encode(m)); err != nil || !bytes.Equal(again.Pix, m.Pix) {
			t.Errorf("it does not read back equal (%v)", err)
		}
	})
}

package texture_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// asBioWareDDS has the blocks of asTPC(8, "").
func asBioWareDDS() string {
	return "\x08\x00\x00\x00\x08\x00\x00\x00\x03\x00\x00\x00\x20\x00\x00\x00\x00\x00\x80\x3f" + asTPC(8, "")[128:]
}

func asPNG(m image.Image) string {
	var out bytes.Buffer
	must(0, png.Encode(&out, m))
	return out.String()
}

func TestPNGAndDDSBecomeTGA(t *testing.T) {
	// Alpha 0 is a full reflection in the game, so the colour under it must stay.
	deep, paletted := image.NewNRGBA64(image.Rect(0, 0, 1, 1)), image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.NRGBA{R: 3, G: 2, B: 1}})
	deep.SetNRGBA64(0, 0, color.NRGBA64{R: 0x0303, G: 0x0202, B: 0x0101})
	masked := string(tga.Encode(&bitmap.Image{Width: 1, Height: 1, Pix: []byte{1, 2, 3, 0}}))
	fromTPC := must(must(find(t, place("wall.tpc", asTPC(8, ""))).KitFiles())[0].Bytes())
	for name, c := range map[string]struct{ file, content, want string }{
		"opaque PNG":     {"wall.png", asPNG(gradient(8, 255).NRGBA()), asTGA(255)},
		"PNG with alpha": {"wall.png", asPNG(gradient(8, 9).NRGBA()), asTGA(9)},
		"16-bit PNG":     {"wall.png", asPNG(deep), masked},
		"paletted PNG":   {"wall.png", asPNG(paletted), masked},
		"BioWare's DDS":  {"wall.dds", asBioWareDDS(), string(fromTPC)},
	} {
		// The TGA beside it is the stock one.
		found := find(t, place(c.file, c.content, "wall.tga", asTGA(77), "wall.txi", "envmaptexture sky"))
		for _, files := range [][]res.Entry{must(found.KitFiles()), must(found.ModuleFiles(texture.Changes{}))} {
			if names(files) != "wall.tga wall.txi" || string(must(files[0].Bytes())) != c.want {
				t.Errorf("%s gives %s, or other pixels", name, names(files))
			}
		}
	}
}

func TestConvertedBumpMapIsTPC(t *testing.T) {
	found := find(t, place("wall.dds", asBioWareDDS(), "wall.txi", "isbumpmap 1"))
	for _, files := range [][]res.Entry{must(found.KitFiles()), must(found.ModuleFiles(texture.Changes{}))} {
		if names(files) != "wall.tpc" {
			t.Errorf("got %s", names(files))
		}
	}
}

func TestDamagedPNGAndDDS(t *testing.T) {
	whole := asPNG(gradient(8, 255).NRGBA())
	for _, c := range [][3]string{
		{"wall.png", whole[:len(whole)-20], "damaged PNG"},
		{"wall.png", "a text file", "not a PNG"},
		{"wall.dds", asBioWareDDS()[:40], "cut off"},
		{"wall.dds", whole, "damaged DDS"},
	} {
		if _, err := find(t, place(c[0], c[1])).Info(); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[0], err, c[2])
		}
	}
}

// Whatever image is accepted can be read again as the largest file that is made
// of it: an uncompressed TPC with mipmaps and text.
func TestLargestImageIsWithinTheSizeLimit(t *testing.T) {
	const largest = 128 + 4*bitmap.MaxPixels*4/3 + res.MaxTXISize
	for _, kind := range texture.Types {
		if kind.MaxSize() < largest {
			t.Errorf("a %s may have %d bytes, and an image can take %d", kind, kind.MaxSize(), largest)
		}
	}
}

package texture_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// gradient is 8 pixels wide, and differs from row to row.
func gradient(height int, alpha byte) *bitmap.Image {
	m := bitmap.New(8, height)
	for i := range 8 * height {
		copy(m.Pix[4*i:], []byte{byte(2 * (i / 8)), 65, 132, alpha})
	}
	return m
}

func asTGA(alpha byte) string { return string(tga.Encode(gradient(8, alpha))) }

func asTPC(height int, text string) string {
	return string(must(tpc.Encode(gradient(height, 255), tpc.DXT1, []byte(text))))
}

// place is an archive of files, given as names and contents in turn.
func place(files ...string) *res.Set {
	set := &res.Set{}
	for pair := range slices.Chunk(files, 2) {
		name, ext, _ := strings.Cut(pair[0], ".")
		kind, _ := res.TypeOf(ext)
		set.Add(res.Entry{ID: res.NewID(name, kind), Data: res.Memory(pair[1])})
	}
	return set
}

func find(t *testing.T, src res.Source) *texture.Texture {
	t.Helper()
	found, ok := texture.Find(src, "Wall")
	if !ok {
		t.Fatal("the texture was not found")
	}
	return found
}

func names(entries []res.Entry) string {
	var list []string
	for _, entry := range entries {
		list = append(list, entry.String())
	}
	return strings.Join(list, " ")
}

func TestWhichTextApplies(t *testing.T) {
	inner, outer := place("wall.tpc", asTPC(8, "decal 1")), place("wall.txi", "clamp 3")
	for name, test := range map[string]struct {
		src  res.Source
		want string
	}{
		"the TPC's own":                     {inner, "decal 1"},
		"an earlier TXI":                    {res.Chain{outer, inner}, "clamp 3"},
		"a TXI beside the TPC":              {place("wall.tpc", asTPC(8, "decal 1"), "wall.txi", "clamp 3"), "clamp 3"},
		"not a later TXI":                   {res.Chain{inner, outer}, "decal 1"},
		"not an empty TXI":                  {res.Chain{place("wall.txi", "\r\n"), inner}, "decal 1"},
		"a later TXI if the TPC has none":   {res.Chain{place("wall.tpc", asTPC(8, "")), outer}, "clamp 3"},
		"a later TXI for a TGA":             {res.Chain{place("wall.tga", asTGA(255)), outer}, "clamp 3"},
		"not the text of a TPC that is hid": {res.Chain{place("wall.tga", asTGA(255)), inner}, ""},
	} {
		if got := must(find(t, test.src).Info()).TXI; string(got) != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestKitFiles(t *testing.T) {
	for _, test := range []struct {
		height     int
		text, want string
	}{
		{8, "", "wall.tga wall.txi"},
		{8, "blending additive", "wall.tga wall.txi"},
		{8, "isbumpmap 1", "wall.tpc"},
		{48, "cube 1", "wall.tpc"},
		{8, "proceduretype cycle\r\nnumx 2", "wall.tpc"},
	} {
		stored := asTPC(test.height, test.text)
		files := must(find(t, place("wall.tpc", stored)).KitFiles())
		want := []string{stored}
		if len(files) == 2 {
			want = []string{string(tga.Encode(must(must(tpc.Open(res.Memory(stored))).Image()))), test.text}
		}
		if names(files) != test.want {
			t.Fatalf("%q gives %s, want %s", test.text, names(files), test.want)
		}
		for i, file := range files {
			if string(must(file.Bytes())) != want[i] || must(file.Size()) != int64(len(want[i])) {
				t.Errorf("%q: %s has the wrong content", test.text, file.ID)
			}
		}
	}
}

func TestReportMaterialsLost(t *testing.T) {
	const text, renamed = "envmaptexture CM_Sky\r\nblending additive\r\n", "envmaptexture new_cm_sky\r\nblending additive\r\n"
	original := find(t, place("wall.tpc", asTPC(8, text)))
	inKit := find(t, res.NewSet(must(original.KitFiles())))
	for _, from := range []*texture.Texture{original, inKit} {
		if got := must(from.Info()).References; !slices.Equal(got, []string{"cm_sky"}) {
			t.Errorf("%s names %q", from.Image.ID, got)
		}
		for _, compress := range []bool{false, true} {
			files := must(from.ModuleFiles(texture.Changes{Name: "new_wall", Compress: compress, Rename: func(name string) string { return "new_" + name }}))
			if built, ok := texture.Find(res.NewSet(files), "new_wall"); !ok || string(must(built.Info()).TXI) != renamed {
				t.Errorf("%s, compressed %v: the text did not travel in %s", from.Image.ID, compress, names(files))
			}
		}
	}
}

func TestModuleFilesMendWhatTheEngineMisreads(t *testing.T) {
	header := func(kind, depth, descriptor byte) string {
		return string([]byte{2: kind, 12: 1, 14: 2, 16: depth, 17: descriptor})
	}
	swizzled := must(tpc.Encode(gradient(8, 9), tpc.RGBA, nil))
	swizzled[12] = 12
	for name, test := range map[string]struct {
		src  res.Source
		want string
	}{
		"top row first":       {place("wall.tga", header(2, 32, 0x20)+"highdown"), "wall.tga"},
		"run-length grey":     {place("wall.tga", header(11, 8, 0)+"\x81g"), "wall.tga"},
		"16 bits":             {place("wall.tga", header(2, 16, 0)+"abcd"), "wall.tga"},
		"swizzled":            {place("wall.tpc", string(swizzled)), "wall.tga"},
		"normal map as a TGA": {place("wall.tga", asTGA(255), "wall.txi", "isbumpmap 1"), "wall.tpc"},
		"widened height map":  {place("wall.tga", header(2, 24, 0)+"aaabbb", "wall.txi", "isbumpmap 1"), "wall.tga wall.txi"},
	} {
		before := find(t, test.src)
		files := must(before.ModuleFiles(texture.Changes{}))
		after := find(t, res.NewSet(files))
		if must(before.Misread()) == "" || must(after.Misread()) != "" || names(files) != test.want {
			t.Errorf("%s: %q became %s with %q", name, must(before.Misread()), names(files), must(after.Misread()))
		}
		if !bytes.Equal(must(before.Look(0)).Image.Pix, must(after.Look(0)).Image.Pix) {
			t.Errorf("%s: the picture changed", name)
		}
	}
}

func TestCompress(t *testing.T) {
	noise := bitmap.New(8, 8)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	for name, test := range map[string]struct {
		image, text string
		want        tpc.Encoding // 0 if it stays a TGA
	}{
		"opaque":             {asTGA(255), "", tpc.DXT1},
		"with alpha":         {asTGA(99), "envmaptexture sky", tpc.DXT5},
		"noise":              {string(tga.Encode(noise)), "", 0},
		"odd size":           {string(tga.Encode(gradient(12, 255))), "", 0},
		"shaped like a cube": {string(tga.Encode(gradient(48, 255))), "", 0},
		"lightmap":           {asTGA(255), "islightmap 1", 0},
		"forbidden":          {asTGA(255), "compresstexture 0", 0},
		"animated":           {asTGA(255), "proceduretype cycle", 0},
	} {
		stored := must(find(t, place("wall.tga", test.image, "wall.txi", test.text)).ModuleFiles(texture.Changes{Compress: true}))[0]
		if test.want == 0 {
			if string(must(stored.Bytes())) != test.image {
				t.Errorf("%s was changed", name)
			}
		} else if f := must(tpc.Open(stored)); f.Encoding != test.want || f.Levels != 4 || string(f.TXI) != test.text {
			t.Errorf("%s: %v with %d levels and %q", name, f.Encoding, f.Levels, f.TXI)
		}
	}
}

func TestLook(t *testing.T) {
	for _, test := range []struct {
		alpha byte
		text  string
		blend texture.Blend
		shown byte
	}{
		{255, "", texture.Opaque, 255},
		{99, "", texture.Translucent, 99},
		{99, "envmaptexture sky", texture.Opaque, 255},
		{99, "islightmap 1", texture.Opaque, 255},
		{99, "blending punchthrough", texture.Cutout, 99},
		{255, "Blending Additive", texture.Additive, 255},
		{255, "wateralpha 0.5", texture.Translucent, 127},
	} {
		found := find(t, place("wall.tga", asTGA(test.alpha), "wall.txi", test.text))
		look := must(found.Look(4))
		if look.Blend != test.blend || must(found.Blend()) != test.blend || look.Image.Pix[3] != test.shown || look.Image.Width != 4 {
			t.Errorf("alpha %d with %q: %s, alpha %d, %d wide", test.alpha, test.text, look.Blend, look.Image.Pix[3], look.Image.Width)
		}
	}
	const animated = "proceduretype cycle\nnumx 2\nnumy 4"
	for _, src := range []res.Source{place("wall.tpc", asTPC(8, animated)), place("wall.tga", asTGA(255), "wall.txi", animated)} {
		if m := must(find(t, src).Look(0)).Image; m.Width != 4 || m.Height != 2 {
			t.Errorf("an animation shows %d x %d pixels, not one frame", m.Width, m.Height)
		}
	}
}

func TestProcedural(t *testing.T) {
	for text, want := range map[string]bool{"proceduretype water": true, "proceduretype cycle": false, "decal 1": false} {
		if _, got := texture.Procedural(place("wall.txi", text), "wall"); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestPNGIsReadByTheStandardLibrary(t *testing.T) {
	bounds := image.Rect(3, 2, 14, 7)
	noise, opaque := image.NewNRGBA(bounds), image.NewRGBA(bounds)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	draw.Draw(opaque, bounds, image.White, bounds.Min, draw.Src)
	draw.Draw(opaque, bounds, noise, bounds.Min, draw.Over)
	grey, paletted := image.NewGray(bounds), image.NewPaletted(bounds, color.Palette{color.Transparent, color.White, color.Black})
	draw.Draw(grey, bounds, noise, bounds.Min, draw.Src)
	draw.Draw(paletted, bounds, noise, bounds.Min, draw.Src)
	for _, m := range []image.Image{noise, noise.SubImage(bounds.Inset(1)), opaque, grey, paletted} {
		if got := must(png.Decode(bytes.NewReader(texture.PNG(m)))); !bytes.Equal(bitmap.From(got).Pix, bitmap.From(m).Pix) {
			t.Errorf("%T does not read back equal", m)
		}
	}
}

// Whatever has a sound header gives files that can be read again, or an error.
func FuzzTexture(f *testing.F) {
	f.Add([]byte(asTGA(9)), "isbumpmap 1", "tga")
	f.Add([]byte(asTGA(255)), "proceduretype cycle\nnumx 2", "tga")
	f.Add([]byte(asTPC(48, "cube 1")), "envmaptexture a", "tpc")
	f.Add(texture.PNG(gradient(8, 9).NRGBA()), "isbumpmap 1", "png")
	f.Add([]byte(asBioWareDDS()), "", "dds")
	f.Fuzz(func(t *testing.T, content []byte, text, ext string) {
		if kind, _ := res.TypeOf(ext); !texture.IsImage(kind) {
			return
		}
		found := find(t, place("wall."+ext, string(content), "wall.txi", text))
		_, _ = found.Blend()
		if _, err := found.Look(4); err != nil {
			return
		}
		inModule, _ := found.ModuleFiles(texture.Changes{Compress: true, Rename: func(string) string { return "other" }})
		for _, files := range [][]res.Entry{must(found.KitFiles()), inModule} {
			if again, ok := texture.Find(res.NewSet(files), "wall"); ok {
				if _, err := again.Look(0); err != nil {
					t.Errorf("%s: %v", names(files), err)
				}
			}
		}
	})
}

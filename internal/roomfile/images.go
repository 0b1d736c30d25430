package roomfile

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // glTF's two image formats
	_ "image/png"
	"math"
	"regexp"
	"slices"

	"golang.org/x/image/draw"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/internal/gltf"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// images turns the materials of a glTF file into textures.
type images struct {
	others res.Source
	files  *res.Set
	names  map[imageUse]string
	pixels int
}

// The limits of a file's textures.
const (
	maxTextureSide = 2048 // as the game's largest
	maxPixels      = 512 << 20
)

// An imageUse is all that decides a texture's content.
type imageUse struct {
	image                     *gltf.Image // nil for a plain colour
	tint                      geom.Vec3
	lightmap, blended, masked bool
}

func newImages(others res.Source) *images {
	return &images{others: others, files: new(res.Set), names: map[imageUse]string{}}
}

var white = geom.Vec3{1, 1, 1}

func (x *images) mesh(part gltf.Part) (spec mdl.MeshSpec, err error) {
	m := part.Material
	spec = mdl.MeshSpec{Vertices: part.Vertices, Faces: part.Faces, Glow: m.Emissive}
	if m.Blended {
		spec.Transparency, spec.TransparencyHint = 1-max(0, min(1, m.Alpha)), 1
	}
	if spec.Texture, err = x.name(imageUse{image: m.Texture, tint: m.Color, blended: m.Blended, masked: m.Masked}); err != nil {
		return spec, err
	}
	if m.Occlusion != nil {
		spec.Lightmap, err = x.name(imageUse{image: m.Occlusion, tint: white, lightmap: true})
	}
	if m.DoubleSided { // the game draws only the front of a face
		count := len(part.Vertices)
		for _, v := range part.Vertices {
			v.Normal = v.Normal.Mul(-1)
			spec.Vertices = append(spec.Vertices, v)
		}
		for _, f := range part.Faces {
			f.Vertices = [3]int{count + f.Vertices[0], count + f.Vertices[2], count + f.Vertices[1]}
			spec.Faces = append(spec.Faces, f)
		}
	}
	return spec, err
}

var fileEnding = regexp.MustCompile(`(?i)(\.(png|jpe?g|tga|\d{3}))+$`)

// name returns the ResRef of a texture, which it makes on first use.
func (x *images) name(use imageUse) (string, error) {
	if name, known := x.names[use]; known {
		return name, nil
	}
	pixels, stem, err := x.decode(use)
	if err != nil {
		return "", err
	}
	text := ""
	switch {
	case use.lightmap:
		text = txi.Lightmap
	case use.masked:
		text = "blending punchthrough\r\n"
	}
	// An exported texture that comes back unchanged is the original, with its TXI and its alpha.
	if original, ok := texture.Find(x.others, stem); ok {
		look, err := original.Look(0)
		if err == nil && look.Blend == texture.Additive && use.blended {
			text = "blending additive\r\n"
			premultiply(pixels)
		}
		if _, taken := x.files.Find(stem, res.TGA); err == nil && !taken && sameColors(look.Image, pixels) {
			x.names[use] = stem
			return stem, nil
		}
	}
	for i := 3; i < len(pixels.Pix) && !use.blended && !use.masked; i += 4 {
		pixels.Pix[i] = 0xFF
	}
	file := res.Entry{Data: res.Memory(tga.Encode(pixels))}
	name := freeName(stem, func(name string) bool {
		other, taken := texture.Find(res.Chain{x.files, x.others}, name)
		return !taken || res.SameBytes(other.Image, file)
	})
	file.ID = res.NewID(name, res.TGA)
	x.files.Add(file)
	x.files.Add(res.Entry{ID: res.NewID(name, res.TXI), Data: res.Memory(text)})
	x.names[use] = name
	return name, nil
}

// freeName returns the first ResRef like stem that is free.
func freeName(stem string, free func(string) bool) string {
	name := shortened(stem, res.MaxNameLength)
	for n := 2; !free(name); n++ {
		ending := fmt.Sprint("_", n)
		name = shortened(stem, res.MaxNameLength-len(ending)) + ending
	}
	return name
}

// decode returns the tinted pixels at a size that the game takes, and a name for them.
func (x *images) decode(use imageUse) (*bitmap.Image, string, error) {
	var tint [3]float64
	for k := range tint {
		tint[k] = math.Pow(max(0, min(1, use.tint[k])), 1/2.2)
	}
	if use.image == nil {
		plain := color.NRGBA{uint8(255 * tint[0]), uint8(255 * tint[1]), uint8(255 * tint[2]), 255}
		m := image.NewNRGBA(image.Rect(0, 0, 8, 8))
		draw.Draw(m, m.Rect, image.NewUniform(plain), image.Point{}, draw.Src)
		return bitmap.From(m), fmt.Sprintf("color_%02x%02x%02x", plain.R, plain.G, plain.B), nil
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(use.image.Data))
	if err == nil {
		err = bitmap.CheckSize(config.Width, config.Height)
	}
	if x.pixels += config.Width * config.Height; x.pixels > maxPixels {
		return nil, "", fmt.Errorf("its images have more than %d million pixels", maxPixels>>20)
	}
	var decoded image.Image
	if err == nil {
		decoded, _, err = image.Decode(bytes.NewReader(use.image.Data))
	}
	if err != nil {
		return nil, "", fmt.Errorf("its image %.60q is no whole PNG or JPEG: %w", use.image.Name, err)
	}
	if size := image.Rect(0, 0, powerOfTwo(config.Width), powerOfTwo(config.Height)); size != decoded.Bounds() {
		scaled := image.NewNRGBA(size)
		draw.BiLinear.Scale(scaled, size, decoded, decoded.Bounds(), draw.Src, nil)
		decoded = scaled
	}
	m := bitmap.From(decoded)
	for pixel := range slices.Chunk(m.Pix, 4) {
		for k, share := range tint {
			pixel[2-k] = byte(float64(pixel[2-k]) * share)
		}
	}
	return m, cmp.Or(res.Slug(fileEnding.ReplaceAllString(use.image.Name, "")), "texture"), nil
}

// powerOfTwo returns the nearest side that a texture can have.
func powerOfTwo(side int) int {
	return min(maxTextureSide, 1<<int(math.Round(math.Log2(float64(side)))))
}

// premultiply undoes what an export does to an additive texture.
func premultiply(m *bitmap.Image) {
	for p := range slices.Chunk(m.Pix, 4) {
		for k := range 3 {
			p[k] = byte(int(p[k]) * int(p[3]) / 255)
		}
		p[3] = 0xFF
	}
}

// sameColors reports whether two images differ by rounding at most.
func sameColors(a, b *bitmap.Image) bool {
	const rounding = 3
	if a.Width != b.Width || a.Height != b.Height {
		return false
	}
	for i := range a.Pix {
		if d := int(a.Pix[i]) - int(b.Pix[i]); i%4 != 3 && max(d, -d) > rounding {
			return false
		}
	}
	return true
}

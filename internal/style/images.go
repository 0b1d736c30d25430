package style

import (
	"math"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
)

// imagesOf lets the rooms of a kit share the textures and lightmaps that were read.
var imagesOf = level.Derive(func(*level.Source) (*sync.Map, error) { return new(sync.Map), nil })

// reduced returns a texture or a lightmap at a small size. One that is absent or
// damaged has no image, and is for the build to report.
func reduced(source *level.Source, name string) texture.Look {
	const side = 64
	images, _ := imagesOf(source)
	read, known := images.Load(name)
	if !known {
		read, _ = images.LoadOrStore(name, sync.OnceValue(func() (look texture.Look) {
			if t, ok := texture.Find(source, name); ok {
				look, _ = t.Look(side)
			}
			return look
		}))
	}
	return read.(func() texture.Look)()
}

// IsSolid reports whether a mesh is opaque, or has an alpha that is a mask for
// reflections. The published kits have lost the TXI that says so.
func IsSolid(source *level.Source, m *scene.Mesh) bool {
	if m.Alpha < 1 || m.Opaque() {
		return m.Alpha == 1
	}
	look := reduced(source, m.Texture)
	return look.Blend == texture.Translucent && look.Image.MeanAlpha() > 0.7
}

// detail returns 1 for a texture with panels or stripes, down to a third for a blank one.
func (r *reader) detail(name string) float64 {
	const enough = 15
	return max(1.0/3, min(1, Contrast(r.Model.Source, name)/enough))
}

// Contrast returns the standard deviation of a texture's green, of 255, or 0 if it cannot be read.
func Contrast(source *level.Source, name string) float64 {
	m := reduced(source, name).Image
	if m == nil {
		return 0
	}
	sum, squares, count := 0.0, 0.0, float64(len(m.Pix)/4)
	for pixel := range slices.Chunk(m.Pix, 4) {
		sum, squares = sum+float64(pixel[1]), squares+float64(pixel[1])*float64(pixel[1])
	}
	return math.Sqrt(max(0, squares/count-sum*sum/count/count))
}

// light returns the colour of the lightmap at a hit, which is black without one.
func (r *reader) light(hit *scene.Hit) geom.Vec3 {
	return r.colorAt(hit.Mesh.Lightmap, hit.LightmapUV())
}

func (r *reader) colorAt(name string, uv geom.Vec2) geom.Vec3 {
	m := reduced(r.Model.Source, name).Image
	if m == nil {
		return geom.Vec3{}
	}
	texel := func(share float64, size int) int { return min(size-1, int((share-math.Floor(share))*float64(size))) }
	pixel := m.Row(texel(uv[1], m.Height))[4*texel(uv[0], m.Width):]
	return geom.Vec3{float64(pixel[2]), float64(pixel[1]), float64(pixel[0])}.Mul(1.0 / 255)
}

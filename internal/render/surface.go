package render

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
)

// A colour has four channels from 0 to 255, 16 bits apart, so that one
// multiplication scales them all. From the lowest: blue, red, green, alpha.
type colour uint64

const channels colour = 0x00ff00ff00ff00ff

func rgba(r, g, b, a uint32) colour { return colour(b) | colour(r)<<16 | colour(g)<<32 | colour(a)<<48 }

func (c colour) rgba() (r, g, b, a uint32) {
	return uint32(c >> 16 & 0xffff), uint32(c >> 32 & 0xffff), uint32(c & 0xffff), uint32(c >> 48)
}

// mix returns c with weight/256 of other in its place.
func (c colour) mix(other, weight colour) colour {
	return (c*(256-weight) + other*weight) >> 8 & channels
}

func opaque(rgb geom.Vec3) colour {
	level := func(k int) uint32 { return uint32(255 * minFloat(1, maxFloat(0, rgb[k]))) }
	return rgba(level(0), level(1), level(2), 255)
}

// A sampler is a texture with its mipmaps.
type sampler struct {
	levels []*bitmap.Image
	blend  texture.Blend
}

// sample blends four pixels of the mipmap in which one covers about this many
// of the largest.
func (s *sampler) sample(u, v, texels float64) colour {
	exponent := int(math.Float64bits(texels)>>52&0x7ff) - 1023
	m := s.levels[max(0, min(len(s.levels)-1, exponent/2))]
	left, right, across := bilinearTexels(u, m.Width)
	low, high, up := bilinearTexels(v, m.Height)
	pixel := func(i int) colour {
		p := colour(binary.LittleEndian.Uint32(m.Pix[4*i : 4*i+4 : 4*i+4]))
		return (p | p<<24) & channels
	}
	low, high = low*m.Width, high*m.Width
	return pixel(low+left).mix(pixel(low+right), across).mix(pixel(high+left).mix(pixel(high+right), across), up)
}

// bilinearTexels returns the two pixels on either side of a coordinate that repeats,
// and the second one's weight, of 256.
func bilinearTexels(coordinate float64, side int) (first, second int, weight colour) {
	fixed := int(int64(coordinate*(1<<24))&(1<<24-1)*int64(side)>>16) + 128
	first, second = fixed>>8-1, fixed>>8
	if first < 0 {
		first = side - 1
	} else if second == side {
		second = 0
	}
	return first, second, colour(fixed & 255)
}

func (p *Painter) sampler(shape *scene.Shape, name string) *sampler {
	t := p.textures.Find(shape, name)
	if t == nil {
		return nil
	}
	once, _ := p.samplers.LoadOrStore(t, sync.OnceValue(func() *sampler {
		look, ok := p.textures.Look(t, p.maxSide)
		if !ok {
			return nil
		}
		s := &sampler{[]*bitmap.Image{look.Image}, look.Blend}
		for m := look.Image; m.Width*m.Height > 1; s.levels = append(s.levels, m) {
			m = m.Half()
		}
		return s
	}))
	return once.(func() *sampler)()
}

// A surface is a mesh's material, with its textures decoded.
type surface struct {
	texture, lightmap *sampler // either may be nil
	plain             colour   // in place of a texture
	glow              geom.Vec3
	alpha             uint32 // of 256
	blend             texture.Blend
}

// plainSurface stands in for a texture that is absent.
var plainSurface = geom.Vec3{0.6, 0.6, 0.62}

func (j *job) surface(shape *scene.Shape, mesh *scene.Mesh) *surface {
	if known, ok := j.surfaces.Load(mesh); ok {
		return known.(*surface)
	}
	s := &surface{
		texture: j.sampler(shape, mesh.Texture), lightmap: j.sampler(shape, mesh.Lightmap),
		plain: opaque(mesh.Diffuse.Mul(0.6)), glow: mesh.Glow, alpha: uint32(256 * mesh.Alpha), blend: texture.Opaque,
	}
	if s.texture != nil {
		s.blend = s.texture.blend
	} else if mesh.Texture != "" {
		s.plain = opaque(plainSurface)
	}
	if s.blend == texture.Opaque && mesh.Alpha < 1 {
		s.blend = texture.Translucent
	}
	j.surfaces.Store(mesh, s)
	return s
}

// A face is a triangle that is ready to be coloured.
type face struct {
	triangle
	*surface
	texture, lightmap textureMapping
	light             colour  // added to the lightmap's
	order             float64 // the nearness of its middle
	exact             bool    // it has its plain colour, unlit
}

// sun lights what has no lightmap, from a side that tells walls apart.
var sun = geom.Unit(geom.Vec3{0.3, 0.5, 0.8})

func (it *item) face(t *triangle, s *surface, mesh *scene.Mesh, c [3]int) face {
	f := face{triangle: *t, surface: s, light: opaque(s.glow)}
	if s.texture != nil {
		f.texture = t.mapped(s.texture, mesh.UV(c[0]), mesh.UV(c[1]), mesh.UV(c[2]))
	}
	switch {
	case it.Kind == scene.Sky || s.blend == texture.Additive:
		f.light = channels
	case s.lightmap != nil:
		f.lightmap = t.mapped(s.lightmap, mesh.LightmapUV(c[0]), mesh.LightmapUV(c[1]), mesh.LightmapUV(c[2]))
	default:
		var turned geom.Triangle
		for k, vertex := range c {
			turned[2-k] = it.frame.Direction(mesh.Point(vertex))
		}
		level := 0.5 + 0.22*turned.Normal().Dot(sun)
		f.light = opaque(s.glow.Add(geom.Vec3{level, level, level}))
	}
	return f
}

// shade returns the face's colour at a place, with straight alpha.
func (f *face) shade(x, y float64, brighten bool) colour {
	if f.exact {
		return f.plain
	}
	base, light, w := f.plain, f.light, 1/at(&f.inverseW, x, y)
	if f.texture.sampler != nil {
		base = f.texture.at(x, y, w)
	}
	if f.lightmap.sampler != nil {
		light += f.lightmap.at(x, y, w)
	}
	r, g, b, a := base.rgba()
	red, green, blue, _ := light.rgba()
	red, green, blue = min(red, 255), min(green, 255), min(blue, 255)
	if brighten {
		// Shadows are lifted, and then the whole is raised along a curve.
		r, g, b = r*(red+lift)/(255+lift), g*(green+lift)/(255+lift), b*(blue+lift)/(255+lift)
		return rgba(brightened(r), brightened(g), brightened(b), a*f.alpha>>8)
	}
	return rgba(r*red/255, g*green/255, b*blue/255, a*f.alpha>>8)
}

const lift = 70

// brightened makes dark levels three times as bright, and leaves white as it is.
func brightened(level uint32) uint32 { return uint32(brightLevels[byte(level)]) }

var brightLevels = func() (levels [256]byte) {
	for level := range levels {
		levels[level] = byte(3 * 255 * level / (255 + 2*level))
	}
	return levels
}()

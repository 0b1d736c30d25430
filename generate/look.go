package generate

import (
	"image"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
)

// A look is the floor, the wall and the ceiling of one half of a connector.
type look = aperture.Surfaces

// dressed returns the connector in the textures and the light of its neighbours.
func (t *tunnel) dressed(s *site) indoor.Embedded {
	a, b := t.mouths[0].port.piece, t.mouths[1].port.piece
	looks, lenders := [2]look{lookOf(a), lookOf(b)}, slices.Concat(s.lenders(a), s.lenders(b))
	if a.Kit == b.Kit {
		both := lookOf(a, b)
		looks = [2]look{both, both}
	} else if hasAnyOf(a.Kit, &looks[1]) {
		looks[1] = looks[0] // pictures are found by name, in the first kit that has one
	}
	embedded, _ := t.embedded(looks) // it was made once already, but for the names of pictures
	embedded.Extra.Kits = slices.Compact(lenders)
	return *embedded
}

// lenders returns the kits that hold a piece's pictures.
func (s *site) lenders(p *piece) []string {
	if p.Kit.ID != kit.EmbeddedID {
		return []string{p.Kit.ID}
	}
	if i := slices.IndexFunc(s.base.Embedded, func(e indoor.Embedded) bool { return e.ID == p.ID }); i >= 0 {
		return s.base.Embedded[i].Extra.Kits
	}
	return nil
}

func hasAnyOf(k *kit.Kit, l *look) bool {
	return slices.ContainsFunc([]string{l.Floor.Texture, l.Floor.Lightmap, l.Wall.Texture, l.Wall.Lightmap, l.Ceiling.Texture, l.Ceiling.Lightmap},
		func(name string) bool {
			_, ok := texture.Find(k, name)
			return ok
		})
}

// The roles of a surface.
const (
	floorRole = iota
	wallRole
	ceilingRole
)

// A swatch is a surface beside a doorway, with its colours from 0 to 255.
type swatch struct {
	aperture.Surface
	role        int
	shade, tint int // how light the texture is, and how far from grey
	light       int // of the place on the lightmap; -1 without one
}

// lookOf chooses among the surfaces beside all doorways of some pieces of one
// kit. What lies right at a doorway is often a black frame or a warning stripe,
// in shadow, which would not do for a whole corridor.
func lookOf(pieces ...*piece) look {
	var swatches []swatch
	for _, p := range pieces {
		own, _ := swatchesOf(p.Component) // its apertures gave the connector its measures
		swatches = append(swatches, own...)
	}
	// Floors are lit best and ceilings least, which keeps their edges visible.
	return look{Floor: choose(swatches, floorRole, 135), Wall: choose(swatches, wallRole, 115), Ceiling: choose(swatches, ceilingRole, 85)}
}

// choose returns the commonest plain texture of a role, with the nearest to some light.
func choose(swatches []swatch, role, light int) aperture.Surface {
	const lightEnough, vote = 90, 8
	var textures, lights []ranked[swatch]
	for _, s := range swatches {
		if s.light >= 0 {
			lights = append(lights, ranked[swatch]{max(s.light-light, 4*(light-s.light)), s})
		}
		cost := s.tint/2 - min(s.shade, lightEnough)
		for _, other := range swatches {
			cost -= price(other.role == role && other.Texture == s.Texture, vote)
		}
		if s.role == role {
			textures = append(textures, ranked[swatch]{cost, s})
		}
	}
	rank(textures)
	rank(lights)
	surface := textures[0].choice.Surface
	if len(lights) > 0 {
		surface.Lightmap, surface.Light = lights[0].choice.Lightmap, lights[0].choice.Light
	}
	return surface
}

var swatchesOf = kit.Derive(func(c *kit.Component) ([]swatch, error) {
	holes, err := aperture.Of(c)
	if err != nil {
		return nil, err
	}
	const mostDoorways, side = 4, 64
	pictures := map[string]*image.NRGBA{}
	picture := func(name string) *image.NRGBA {
		if _, known := pictures[name]; !known {
			pictures[name] = nil
			// A picture that is absent or damaged is for the build to report.
			if t, ok := texture.Find(c.Kit, name); ok {
				if seen, err := t.Look(side); err == nil {
					pictures[name] = seen.Image.NRGBA()
				}
			}
		}
		return pictures[name]
	}
	var swatches []swatch
	for _, hole := range holes[:min(len(holes), mostDoorways)] {
		around := hole.Surfaces()
		for role, surface := range []aperture.Surface{floorRole: around.Floor, wallRole: around.Wall, ceilingRole: around.Ceiling} {
			s := swatch{Surface: surface, role: role, light: -1}
			if p := picture(surface.Texture); p != nil {
				s.shade, s.tint = meanColour(p, p.Rect)
			}
			if p := picture(surface.Lightmap); p != nil {
				s.light, _ = meanColour(p, texel(p.Rect, surface.Light))
			}
			swatches = append(swatches, s)
		}
	}
	return swatches, nil
})

// texel returns the pixel at a texture coordinate, whose V counts from the bottom.
func texel(picture image.Rectangle, uv geom.Vec2) image.Rectangle {
	pixel := func(share float64, size int) int {
		share = snap(share)
		return min(size-1, int((share-math.Floor(share))*float64(size)))
	}
	x, y := pixel(uv[0], picture.Dx()), picture.Dy()-1-pixel(uv[1], picture.Dy())
	return image.Rect(x, y, x+1, y+1)
}

func meanColour(picture *image.NRGBA, part image.Rectangle) (shade, tint int) {
	var red, green, blue int
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			c := picture.NRGBAAt(x, y)
			red, green, blue = red+int(c.R), green+int(c.G), blue+int(c.B)
		}
	}
	pixels := part.Dx() * part.Dy()
	return (red + green + blue) / (3 * pixels), (max(red, green, blue) - min(red, green, blue)) / pixels
}

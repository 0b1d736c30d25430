package generate

import (
	"image"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
)

// surfaces are the floor, the wall and the ceiling of one half of a connector.
type surfaces = aperture.Surfaces

// textured returns the connector in the textures and the light of its neighbours.
func (t *connector) textured(s *floorPlan) indoor.Embedded {
	a, b := t.ends[0].local.template, t.ends[1].local.template
	surfacesByEnd, textureKits := [2]surfaces{chooseSurfaces(a), chooseSurfaces(b)}, slices.Concat(s.textureKits(a), s.textureKits(b))
	if a.Kit == b.Kit {
		both := chooseSurfaces(a, b)
		surfacesByEnd = [2]surfaces{both, both}
	} else if hasAnyOf(a.Kit, &surfacesByEnd[1]) {
		surfacesByEnd[1] = surfacesByEnd[0] // textures are found by name, in the first kit that has one
	}
	embedded, _ := t.embedded(surfacesByEnd) // it was made once already, but for the names of textures
	embedded.Extra.Kits = slices.Compact(textureKits)
	return *embedded
}

// textureKits returns the kits that hold a template's textures.
func (s *floorPlan) textureKits(p *template) []string {
	if p.Kit.ID != kit.EmbeddedID {
		return []string{p.Kit.ID}
	}
	if i := slices.IndexFunc(s.base.Embedded, func(e indoor.Embedded) bool { return e.ID == p.ID }); i >= 0 {
		return s.base.Embedded[i].Extra.Kits
	}
	return nil
}

func hasAnyOf(k *kit.Kit, l *surfaces) bool {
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

// A surfaceSample is a surface beside a doorway, with its colours from 0 to 255.
type surfaceSample struct {
	aperture.Surface
	role                   int
	brightness, saturation int // how light the texture is, and how far from grey
	light                  int // of the place on the lightmap; -1 without one
}

// chooseSurfaces chooses among the surfaces beside all doorways of some templates of one
// kit. What lies right at a doorway is often a black frame or a warning stripe,
// in shadow, which would not do for a whole corridor.
func chooseSurfaces(templates ...*template) surfaces {
	var samples []surfaceSample
	for _, p := range templates {
		own, _ := surfaceSamplesOf(p.Component) // its apertures gave the connector its measures
		samples = append(samples, own...)
	}
	// Floors are lit best and ceilings least, which keeps their edges visible.
	return surfaces{Floor: chooseSurface(samples, floorRole, 135), Wall: chooseSurface(samples, wallRole, 115), Ceiling: chooseSurface(samples, ceilingRole, 85)}
}

// chooseSurface returns the commonest plain texture of a role, with the nearest to some light.
func chooseSurface(samples []surfaceSample, role, light int) aperture.Surface {
	const lightEnough, vote = 90, 8
	var textures, lights []ranked[surfaceSample]
	for _, s := range samples {
		if s.light >= 0 {
			lights = append(lights, ranked[surfaceSample]{max(s.light-light, 4*(light-s.light)), s})
		}
		cost := s.saturation/2 - min(s.brightness, lightEnough)
		for _, other := range samples {
			cost -= valueIf(other.role == role && other.Texture == s.Texture, vote)
		}
		if s.role == role {
			textures = append(textures, ranked[surfaceSample]{cost, s})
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

var surfaceSamplesOf = kit.Derive(func(c *kit.Component) ([]surfaceSample, error) {
	g, err := kitparts.Geometry(c)
	if err != nil {
		return nil, err
	}
	holes, err := aperture.Of(g)
	if err != nil {
		return nil, err
	}
	const mostDoorways, side = 4, 64
	images := map[string]*image.NRGBA{}
	imageOf := func(name string) *image.NRGBA {
		if _, known := images[name]; !known {
			images[name] = nil
			// A texture that is absent or damaged is for the build to report.
			if t, ok := texture.Find(c.Kit, name); ok {
				if seen, err := t.Look(side); err == nil {
					images[name] = seen.Image.NRGBA()
				}
			}
		}
		return images[name]
	}
	var samples []surfaceSample
	for _, hole := range holes[:min(len(holes), mostDoorways)] {
		around := hole.Surfaces()
		for role, surface := range []aperture.Surface{floorRole: around.Floor, wallRole: around.Wall, ceilingRole: around.Ceiling} {
			s := surfaceSample{Surface: surface, role: role, light: -1}
			if p := imageOf(surface.Texture); p != nil {
				s.brightness, s.saturation = meanColour(p, p.Rect)
			}
			if p := imageOf(surface.Lightmap); p != nil {
				s.light, _ = meanColour(p, texel(p.Rect, surface.Light))
			}
			samples = append(samples, s)
		}
	}
	return samples, nil
})

// texel returns the pixel at a texture coordinate, whose V counts from the bottom.
func texel(bounds image.Rectangle, uv geom.Vec2) image.Rectangle {
	pixel := func(fraction float64, size int) int {
		fraction = snap(fraction)
		return min(size-1, int((fraction-math.Floor(fraction))*float64(size)))
	}
	x, y := pixel(uv[0], bounds.Dx()), bounds.Dy()-1-pixel(uv[1], bounds.Dy())
	return image.Rect(x, y, x+1, y+1)
}

func meanColour(img *image.NRGBA, part image.Rectangle) (brightness, saturation int) {
	var red, green, blue int
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			c := img.NRGBAAt(x, y)
			red, green, blue = red+int(c.R), green+int(c.G), blue+int(c.B)
		}
	}
	pixels := part.Dx() * part.Dy()
	return (red + green + blue) / (3 * pixels), (max(red, green, blue) - min(red, green, blue)) / pixels
}

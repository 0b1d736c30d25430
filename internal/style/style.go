// Package style reads off a room how it is built: its floor, its ceiling, the
// cross-section of its walls, its trim and its lamps. It then draws walls, ribs
// and frames that look the same.
package style

import (
	"cmp"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/level"
)

// A Style is how a room is built. What the room lacks, another part stands in for.
type Style struct {
	Basics
	Ceiling Surface
	Lamp    *Strip // glows; nil if nothing in the room does
	// DoorLamp lines the room's own doorways, or is nil.
	DoorLamp *Strip
	// Doorway is the width and the height of a new doorway.
	Doorway geom.Vec2
	// Ground is the material of most of the walkmesh.
	Ground bwm.Material
}

// Basics are the part of a style that seals need, which every build reads of most rooms.
type Basics struct {
	Floor Surface
	Wall  Profile
	Trim  Strip
	// Light is the mean colour of the light on the floor.
	Light geom.Vec3
}

// Of returns the style of a room, which is read only once. Cuts do not change it.
func Of(g *level.Geometry) (*Style, error) { return styleOf(cmp.Or(g.Unchanged, g)) }

// BasicsOf is [Of] for less work.
func BasicsOf(g *level.Geometry) (*Basics, error) { return basicsOf(cmp.Or(g.Unchanged, g)) }

var basicsOf = level.Derive(func(g *level.Geometry) (*Basics, error) {
	r, err := newReader(g)
	if err != nil {
		return nil, err
	}
	defer r.release()
	floors := r.floors()
	b := &Basics{Floor: r.commonest(floors), Light: r.meanLight(floors)}
	b.Wall = r.wall(b.Floor)
	b.Floor, b.Trim = cmp.Or(b.Floor, b.Wall.Main()), r.trim(b.Wall.Main())
	b.lendLight(&b.Floor)
	b.lendLight(&b.Trim.Surface)
	for i := range b.Wall {
		b.lendLight(&b.Wall[i].Surface)
	}
	return b, nil
})

var styleOf = level.Derive(func(g *level.Geometry) (*Style, error) {
	b, err := basicsOf(g)
	if err != nil {
		return nil, err
	}
	r, _ := newReader(g) // the basics were read
	defer r.release()
	s := &Style{Basics: *b, Ceiling: cmp.Or(r.commonest(r.ceilings()), b.Floor), Doorway: DoorwaySize(g), Ground: r.ground()}
	b.lendLight(&s.Ceiling)
	s.Lamp, s.DoorLamp = r.lamps()
	return s, nil
})

// lendLight gives the wall's light, or else the floor's, to a surface without a
// lightmap or a glow. In the game, only the room's own lights would light it.
func (b *Basics) lendLight(s *Surface) {
	lit := b.Wall.Main()
	if lit.Lightmap == "" {
		lit = b.Floor
	}
	if s.Lightmap == "" && s.Glow == (geom.Vec3{}) {
		s.Lightmap, s.Light = lit.Lightmap, lit.Light
	}
}

// Plain is the style of a room that is only measured, and has no textures.
var Plain = &Style{Basics: Basics{Wall: Profile{{Top: Point{Z: 4}}}, Trim: Strip{Width: 1}}}

// Textures returns the names of the style's textures and lightmaps.
func (s *Style) Textures() (names []string) {
	surfaces := []Surface{s.Floor, s.Ceiling, s.Trim.Surface}
	for _, band := range s.Wall {
		surfaces = append(surfaces, band.Surface)
	}
	for _, lamp := range []*Strip{s.Lamp, s.DoorLamp} {
		if lamp != nil {
			surfaces = append(surfaces, lamp.Surface)
		}
	}
	for _, surface := range surfaces {
		names = append(names, surface.Texture, surface.Lightmap)
	}
	return names
}

// DoorwaySize returns the width and the height of a room's narrowest doorway
// with a door, so that the kit's doors and rooms fit a new one.
func DoorwaySize(g *level.Geometry) geom.Vec2 {
	const narrowest, widest, lowest, highest = 2, 7, 2.4, 4.5
	size, found := geom.Vec2{3, 2.8}, false
	holes, _ := aperture.Of(g) // without a model there are none
	for i, hole := range holes {
		hook := &g.Hooks[i]
		if width := hook.Width(); hook.Door != nil && !hook.Doorless && narrowest <= width && width <= widest && (!found || width < size[0]-0.1) {
			size, found = geom.Vec2{geom.Round(width, 2), geom.Round(max(lowest, min(highest, hole.High[1])), 2)}, true
		}
	}
	return size
}

package generate

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
)

const (
	// ribSpacing is about how far apart a connector's ribs are. Its light is even, so
	// they are what shows its depth.
	ribSpacing = 3.2
	ribWidth   = 0.3137
	ribDepth   = 0.11 // less than the least by which a wall stands off the floor
	chamfer    = 0.55 // between wall and ceiling
)

// outline returns the cross-section from the right foot of the wall, over the
// floor and up the left wall, and round again. The walls and the ceiling are
// brought in by inset.
func (p profile) outline(inset float64) [6]geom.Vec2 {
	side, top := p.wall-inset, p.height-inset
	return [6]geom.Vec2{{-side, 0}, {side, 0}, {side, top - chamfer}, {side - chamfer, top}, {chamfer - side, top}, {-side, top - chamfer}}
}

// A meshBuilder collects what is drawn of a connector, in one mesh for each texture.
type meshBuilder struct {
	*connector
	surfacesByEnd [2]surfaces
	meshes        []mdl.MeshSpec
}

func (t *connector) meshes(surfacesByEnd [2]surfaces) []mdl.MeshSpec {
	s := meshBuilder{connector: t, surfacesByEnd: surfacesByEnd}
	length := t.sections[len(t.sections)-1].along
	spacing := length / float64(max(1, roundInt(length/ribSpacing)))
	rib := spacing // how far along the next one belongs
	for i, to := range t.sections[1:] {
		from := t.sections[i]
		between := func(along float64) crossSection {
			fraction := (along - from.along) / (to.along - from.along)
			return crossSection{geom.Lerp(from.at, to.at, fraction), geom.Unit(geom.Lerp(from.way, to.way, fraction)), along}
		}
		// A rib that belongs on a kink moves on to just behind it.
		start := from
		for ; max(rib, start.along+ribWidth) < to.along-ribWidth; rib += spacing {
			middle := max(rib, start.along+ribWidth)
			before, after := between(middle-ribWidth/2), between(middle+ribWidth/2)
			s.segment(start, before, 0)
			s.rib(before, after)
			start = after
		}
		s.segment(start, to, 0)
	}
	return s.meshes
}

// segment draws the floor, the walls and the ceiling between two cross-sections.
func (s *meshBuilder) segment(from, to crossSection, inset float64) {
	surfaces := &s.surfacesByEnd[s.nearerEnd(from)]
	near, far := s.profileAt(from).outline(inset), s.profileAt(to).outline(inset)
	for k, surface := range []*aperture.Surface{&surfaces.Floor, &surfaces.Wall, &surfaces.Ceiling, &surfaces.Ceiling, &surfaces.Ceiling, &surfaces.Wall} {
		upright := surface == &surfaces.Wall
		if inset > 0 && k > 0 {
			surface = &surfaces.Ceiling
		}
		corner := func(at crossSection, across geom.Vec2) mdl.Vertex {
			if upright {
				return surface.Vertex(at.point(across), at.along, across[1])
			}
			return surface.Vertex(at.point(across), -across[0], at.along)
		}
		next := (k + 1) % len(near)
		s.polygon(surface, corner(from, near[k]), corner(to, far[k]), corner(to, far[next]), corner(from, near[next]))
	}
}

// rib draws a stretch that stands proud of the walls, with its two faces.
func (s *meshBuilder) rib(from, to crossSection) {
	s.segment(from, to, ribDepth)
	surface := &s.surfacesByEnd[s.nearerEnd(from)].Wall
	for _, at := range []crossSection{from, to} {
		outer, inner := s.profileAt(at).outline(0), s.profileAt(at).outline(ribDepth)
		for k := 1; k < len(outer); k++ {
			next := (k + 1) % len(outer)
			var corners []mdl.Vertex
			for _, across := range []geom.Vec2{outer[k], inner[k], inner[next], outer[next]} {
				corners = append(corners, surface.Vertex(at.point(across), across[0], across[1]))
			}
			if at == to {
				slices.Reverse(corners)
			}
			s.polygon(surface, corners...)
		}
	}
}

func (s *meshBuilder) polygon(surface *aperture.Surface, corners ...mdl.Vertex) {
	for k := range corners {
		c := &corners[k]
		c.UV, c.LightmapUV = snapVec(c.UV.Vec3(0)).Vec2(), snapVec(c.LightmapUV.Vec3(0)).Vec2()
	}
	s.meshes = surface.AddPolygon(s.meshes, corners...)
}

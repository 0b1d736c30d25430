package generate

import (
	"slices"

	"github.com/kotorkit/kotorkit/format/mdl"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
)

const (
	// bay is about how far apart a connector's ribs are. Its light is even, so
	// they are what shows its depth.
	bay      = 3.2
	ribWidth = 0.3137
	ribDepth = 0.11 // less than the least by which a wall stands off the floor
	chamfer  = 0.55 // between wall and ceiling
)

// outline returns the cross-section from the right foot of the wall, over the
// floor and up the left wall, and round again. The walls and the ceiling are
// brought in by inset.
func (p profile) outline(inset float64) [6]geom.Vec2 {
	side, top := p.wall-inset, p.height-inset
	return [6]geom.Vec2{{-side, 0}, {side, 0}, {side, top - chamfer}, {side - chamfer, top}, {chamfer - side, top}, {-side, top - chamfer}}
}

// A shell collects what is drawn of a tunnel, in one mesh for each look.
type shell struct {
	*tunnel
	looks  [2]look
	meshes []mdl.MeshSpec
}

func (t *tunnel) shell(looks [2]look) []mdl.MeshSpec {
	s := shell{tunnel: t, looks: looks}
	length := t.stations[len(t.stations)-1].along
	spacing := length / float64(max(1, whole(length/bay)))
	rib := spacing // how far along the next one belongs
	for i, to := range t.stations[1:] {
		from := t.stations[i]
		between := func(along float64) station {
			share := (along - from.along) / (to.along - from.along)
			return station{geom.Lerp(from.at, to.at, share), geom.Unit(geom.Lerp(from.way, to.way, share)), along}
		}
		// A rib that belongs on a kink moves on to just behind it.
		start := from
		for ; max(rib, start.along+ribWidth) < to.along-ribWidth; rib += spacing {
			middle := max(rib, start.along+ribWidth)
			before, after := between(middle-ribWidth/2), between(middle+ribWidth/2)
			s.stretch(start, before, 0)
			s.rib(before, after)
			start = after
		}
		s.stretch(start, to, 0)
	}
	return s.meshes
}

// stretch draws the floor, the walls and the ceiling between two stations.
func (s *shell) stretch(from, to station, inset float64) {
	look := &s.looks[s.half(from)]
	near, far := s.profileAt(from).outline(inset), s.profileAt(to).outline(inset)
	for k, surface := range []*aperture.Surface{&look.Floor, &look.Wall, &look.Ceiling, &look.Ceiling, &look.Ceiling, &look.Wall} {
		upright := surface == &look.Wall
		if inset > 0 && k > 0 {
			surface = &look.Ceiling
		}
		corner := func(at station, across geom.Vec2) mdl.Vertex {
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
func (s *shell) rib(from, to station) {
	s.stretch(from, to, ribDepth)
	surface := &s.looks[s.half(from)].Wall
	for _, at := range []station{from, to} {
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

func (s *shell) polygon(surface *aperture.Surface, corners ...mdl.Vertex) {
	for k := range corners {
		c := &corners[k]
		c.UV, c.LightmapUV = snapVec(c.UV.Vec3(0)).Vec2(), snapVec(c.LightmapUV.Vec3(0)).Vec2()
	}
	s.meshes = surface.AddPolygon(s.meshes, corners...)
}

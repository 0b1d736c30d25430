package seal

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/scene/aperture"
)

// A hole is an aperture with the place of its frame in the world.
type hole struct {
	aperture.Aperture
	frame geom.Placement
}

// A side is a placed doorway with its hole.
type side struct {
	hole
	doorway *indoor.Doorway
}

func sideOf(d *indoor.Doorway) (*side, error) {
	all, err := aperture.Of(d.Room.Component)
	if err != nil {
		return nil, err
	}
	s := &side{hole{all[d.Hook], aperture.Frame(d.Position, d.Heading)}, d}
	if d.Room.Placement.Mirrored() {
		s.Aperture = s.Mirrored()
	}
	return s, nil
}

func (s *side) surfaces() *aperture.Surfaces {
	surfaces, _ := aperture.SurfacesOf(s.doorway.Room.Component, s.doorway.Hook) // sideOf has read all that this needs
	return surfaces
}

// rimIn returns the corners of the hole's rim in another frame.
func (h *hole) rimIn(frame geom.Placement) []geom.Vec3 {
	to := h.frame.Then(frame.Inverse()).Frame()
	corners := make([]geom.Vec3, len(h.Outline))
	for i, p := range h.Outline {
		corners[i] = to.Point(geom.Vec3{p[0], h.Rim, p[1]})
	}
	return corners
}

// exceeds reports whether h reaches beyond other by more than tolerance, when
// one looks through both.
func (h *hole) exceeds(other *hole, tolerance float64) bool {
	return slices.ContainsFunc(h.rimIn(other.frame), func(p geom.Vec3) bool {
		return other.Outside(geom.Vec2{p[0], p[2]}) > tolerance
	})
}

// turned returns the same hole as seen from behind.
func (h *hole) turned() *hole {
	behind := hole{h.Mirrored(), geom.Placement{Rotation: 180}.Then(h.frame)}
	behind.Rim = -h.Rim
	return &behind
}

// around returns the rectangle in frame that covers the holes, with a margin
// that the rooms' own shells hide.
func around(frame geom.Placement, holes ...*hole) geom.Box {
	const margin = 0.05
	box := geom.BoxOf()
	for _, h := range holes {
		box.Join(geom.BoxOf(h.rimIn(frame)...))
	}
	return box.Grown(margin)
}

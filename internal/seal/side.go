package seal

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A hole is an aperture whose frame is in the world.
type hole struct{ aperture.Aperture }

// A side is a placed doorway with its hole.
type side struct {
	hole
	doorway *level.Doorway
}

func sideOf(d *level.Doorway) (*side, error) {
	all, err := aperture.Of(d.Room.Geometry)
	if err != nil {
		return nil, err
	}
	return &side{hole{all[d.Hook].Placed(d.Room.Placement)}, d}, nil
}

// rimIn returns the corners of the hole's rim in another frame.
func (h *hole) rimIn(frame geom.Placement) []geom.Vec3 {
	to := h.Frame.Then(frame.Inverse()).Frame()
	corners := make([]geom.Vec3, len(h.Outline))
	for i, p := range h.Outline {
		corners[i] = to.Point(geom.Vec3{p[0], h.Rim, p[1]})
	}
	return corners
}

// exceeds reports whether h reaches beyond other by more than tolerance, when
// one looks through both.
func (h *hole) exceeds(other *hole, tolerance float64) bool {
	return slices.ContainsFunc(h.rimIn(other.Frame), func(p geom.Vec3) bool {
		return other.Outside(geom.Vec2{p[0], p[2]}) > tolerance
	})
}

func (h *hole) turned() *hole { return &hole{h.Turned()} }

// around returns the rectangle in frame that just covers the holes.
func around(frame geom.Placement, holes ...*hole) geom.Box {
	box := geom.BoxOf()
	for _, h := range holes {
		box.Join(geom.BoxOf(h.rimIn(frame)...))
	}
	return box.Grown(0.05)
}

// backing is by how much more a sheet behind the hole is grown. The room's own
// shell hides that, except at the cracks that published kits have between a
// door's frame and its wall.
func (h *hole) backing() float64 {
	if h.Open {
		return 0
	}
	return 0.5
}

// frameReach is how far from the seam a frame may stand: where the door or the other room's shell does.
const frameReach = 1.5

// clearPart returns what is left of the doorway's width beside the room's own
// model, some generated faces in the world, and padding.
func (s *side) clearPart(faces []geom.Triangle, padding []Piece) (part geom.Segment, narrowed bool) {
	p, local := s.Floor, s.Frame.Inverse().Frame()
	if !s.Open && !s.doorway.IsAsInGame() && !s.Passage.IsShut() {
		p = s.Passage
	}
	p = p.Narrowed(func(yield func(geom.Triangle) bool) {
		for _, t := range faces {
			if !yield(geom.Triangle{local.Point(t[0]), local.Point(t[1]), local.Point(t[2])}) {
				return
			}
		}
	}, p.Way(-frameReach, frameReach))
	for _, piece := range padding {
		if shape, err := scene.ShapeOf(piece.Model); err == nil {
			p = p.Beside(shape, s.Frame.Then(piece.Placement.Inverse()), p.Way(-frameReach, frameReach))
		}
	}
	return geom.Segment{A: s.Frame.Point(geom.Vec3{p.Left}), B: s.Frame.Point(geom.Vec3{p.Right})}, p != s.Floor
}

// Package aperture measures doorways in what is drawn, not in the walkmesh: the
// outline of the hole that a room leaves there.
//
// Everything is in the doorway's frame: the origin at the doorway's position, X
// to the right as one leaves the room, Y the way out, and Z up.
package aperture

import (
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// An Aperture is the hole in a room's drawn shell at a doorway.
type Aperture struct {
	// Frame takes the doorway's frame to the geometry's.
	Frame geom.Placement
	// Outline is the hole's edge as (X, Z), counter-clockwise. All of it can be
	// seen from Center.
	Outline []geom.Vec2
	Center  geom.Vec2
	// Low and High are the corners of a rectangle around the hole.
	Low, High geom.Vec2
	// Rim is the Y, zero or less, at which the shell ends. Some rooms stop short
	// of the seam, and leave the rest to their neighbour in the game.
	Rim float64
	// Open says that no shell surrounds the doorway, as outdoors. The outline is
	// then a plain rectangle over the doorway's width.
	Open bool
	// Floor is the doorway's walkable width, and Passage what the model leaves of
	// it: nothing, where a hook was put on a wall.
	Floor, Passage Passage
	// Edges are those of the geometry's walkmesh, for a hole that [Strays] found.
	Edges []int

	slits      func() []Slit
	isMirrored bool
}

// frameAt returns the placement that takes a doorway's frame to the one in which
// it has this position and heading.
func frameAt(position geom.Vec3, heading float64) geom.Placement {
	return geom.Placement{Position: position, Rotation: heading - 90}
}

// Of returns the aperture of each of a geometry's doorways, by hook index.
func Of(g *level.Geometry) ([]Aperture, error) { return apertures(g) }

var apertures = level.Derive(func(g *level.Geometry) ([]Aperture, error) {
	shape, err := scene.ShapeOf(g.Model)
	if err != nil {
		return nil, err
	}
	all := make([]Aperture, len(g.Hooks))
	for i, hook := range g.Hooks {
		view := viewOf(shape, hook.Position, hook.Span)
		all[i] = view.finish(view.measure())
		if len(hook.Edges) > 0 {
			all[i].Passage = view.passage(view.frame.Inverse().Point(hook.Span.At(0.5))[1], hook.Marked)
		}
	}
	return all, nil
})

// A doorwayView is one doorway of a drawn room.
type doorwayView struct {
	shape       *scene.Shape
	frame       geom.Placement
	left, right float64 // the ends of the doorway's floor
}

// viewOf returns the view from this origin, of this stretch of the floor's perimeter.
func viewOf(shape *scene.Shape, origin geom.Vec3, span geom.Segment) doorwayView {
	frame := frameAt(origin, geom.Heading(span.Direction())-90)
	return doorwayView{shape, frame, frame.Inverse().Point(span.B)[0], frame.Inverse().Point(span.A)[0]}
}

// faces yields the faces that touch a box. Both are in the doorway's frame.
func (s doorwayView) faces(box geom.Box) iter.Seq[scene.Face] {
	return func(yield func(scene.Face) bool) {
		local := s.frame.Inverse().Frame()
		for face := range s.shape.Near(s.frame.Frame().Box(box)) {
			for k := range face.Triangle {
				local.Place(&face.Triangle[k])
			}
			if own := face.Triangle.Box(); own.Touches(&box) && !yield(face) {
				return
			}
		}
	}
}

const (
	eyeHeight = 1.2
	// overshoot is how far beyond the seam a wall may stand and still be this room's.
	overshoot = 0.1
	// openHeight is given to a doorway without a shell.
	openHeight = 4
	// crack is the angle, in radians, below which a gap in the shell is a flaw
	// of the model and not a part of the opening.
	crack = 0.02
)

// searchBounds limit the search beside, above and below a doorway's floor.
type searchBounds struct{ side, top, bottom float64 }

// Most holes lie within the usual bounds, which have far fewer faces to look at.
// A shell beyond the widest counts as none.
var usualBounds, widestBounds = searchBounds{0.8, 3.6, 0.3}, searchBounds{8, 12, 1.5}

// depths are tried in turn until the shell, cut that far inside, closes round.
var depths = []float64{0.002, 0.03, 0.12, 0.45, 0.8, 1.3}

// finish ties a measured hole to its doorway.
func (s doorwayView) finish(a Aperture) Aperture {
	a.Floor, a.slits = Passage{s.left, s.right}, sync.OnceValue(func() []Slit { return s.slits(&a) })
	a.Frame = s.frame
	return a
}

func (s doorwayView) measure() Aperture {
	if a, closed := s.section(depths[0], usualBounds); closed {
		return a
	}
	if a, closed := s.hole(depths, widestBounds); closed {
		return a
	}
	a := Rectangle(geom.Vec2{s.left, 0}, geom.Vec2{s.right, openHeight})
	a.Open = true
	return a
}

// hole returns the section at the first of the depths at which it is closed.
func (s doorwayView) hole(depths []float64, within searchBounds) (Aperture, bool) {
	for _, depth := range depths {
		a, closed := s.section(depth, within)
		if !closed {
			continue
		}
		// The shell may widen between the cut and its end.
		if a.Rim > -depth+0.01 {
			if atRim, closed := s.section(depths[0]-a.Rim, within); closed {
				a = atRim
			}
		}
		return a, true
	}
	return Aperture{}, false
}

// Rectangle returns the aperture with these corners, such as a door fills.
func Rectangle(low, high geom.Vec2) Aperture {
	return Aperture{
		Outline: []geom.Vec2{low, {high[0], low[1]}, high, {low[0], high[1]}},
		Center:  low.Add(high).Mul(0.5), Low: low, High: high,
	}
}

// section flattens the room from a depth inside it to the seam, and returns the
// hole that is left around the doorway's middle.
func (s doorwayView) section(depth float64, within searchBounds) (Aperture, bool) {
	a, closed := s.sectionWithout(nil, depth, within)
	if !closed {
		return a, false
	}
	// What floats in the hole, as the light bars of some doors do, notches its outline.
	const noticeable = 0.02
	hull := a.hull()
	if !slices.ContainsFunc(a.Outline, func(p geom.Vec2) bool { return hull.depthOf(p) > noticeable }) {
		return a, true
	}
	floats := func(t *geom.Triangle) bool {
		return !slices.ContainsFunc(t[:], func(p geom.Vec3) bool { return hull.depthOf(geom.Vec2{p[0], p[2]}) < noticeable })
	}
	plain, closed := s.sectionWithout(floats, depth, within)
	// If the hole now reaches much farther, they were a part of the shell.
	if closed && !slices.ContainsFunc(plain.Outline, func(p geom.Vec2) bool { return hull.Outside(p) > 0.25 }) {
		return plain, true
	}
	return a, true
}

// hull returns the convex hole around this one.
func (a *Aperture) hull() (hull Aperture) {
	corners := make([]geom.Vec3, len(a.Outline))
	for i, p := range a.Outline {
		corners[i] = p.Vec3(0)
	}
	for _, p := range mesh.ConvexHull(corners) {
		hull.Outline = append(hull.Outline, p.Vec2())
	}
	return hull
}

// depthOf returns how far a point lies inside a convex hole; negative is outside.
func (a *Aperture) depthOf(p geom.Vec2) float64 {
	depth := math.Inf(1)
	for i, from := range a.Outline {
		side := a.Outline[(i+1)%len(a.Outline)].Sub(from)
		depth = min(depth, cross(side, p.Sub(from))/side.Len())
	}
	return depth
}

// sectionWithout is section without the faces that skip, if given, picks.
func (s doorwayView) sectionWithout(skip func(*geom.Triangle) bool, depth float64, within searchBounds) (a Aperture, closed bool) {
	center, from := geom.Vec2{(s.left + s.right) / 2, eyeHeight}, -depth
	low, high := geom.Vec2{s.left - within.side, -within.bottom}, geom.Vec2{s.right + within.side, within.top}
	view := newVisibility(pointOf(low.Sub(center)), pointOf(high.Sub(center)))
	var ends []float64 // how far out each blocker's face reaches
	var first, second [5]geom.Vec3
	for face := range s.faces(geom.Box{Min: geom.Vec3{low[0], from, low[1]}, Max: geom.Vec3{high[0], overshoot, high[1]}}) {
		t := face.Triangle
		if skip != nil && skip(&t) {
			continue
		}
		part := geom.Clip(second[:0], geom.Clip(first[:0], t[:], geom.Vec3{0, 1, 0}, from), geom.Vec3{0, -1, 0}, -overshoot)
		for k, p := range part {
			q := part[(k+1)%len(part)]
			view.block(wedge{point{p[0] - center[0], p[2] - center[1]}, point{q[0] - center[0], q[2] - center[1]}, len(ends)})
		}
		ends = append(ends, max(t[0][1], t[1][1], t[2][1]))
	}
	a = Aperture{Center: center, Low: center, High: center}
	unclosed := 0.0
	for i, w := range view.wedges {
		if w.blocker == window {
			unclosed += w.angle()
			continue
		}
		before, after := view.wedges[(i+len(view.wedges)-1)%len(view.wedges)], view.wedges[(i+1)%len(view.wedges)]
		if w.angle() < crack && w.from.length() > before.to.length()+0.05 && w.to.length() > after.from.length()+0.05 {
			continue
		}
		if w.angle() >= crack {
			a.Rim = min(a.Rim, ends[w.blocker])
		}
		a.addCorner(w.from.vec().Add(center))
		a.addCorner(w.to.vec().Add(center))
	}
	return a, unclosed < 2*crack && len(a.Outline) >= 3
}

// addCorner extends the outline, leaving out corners that do not bend it.
func (a *Aperture) addCorner(p geom.Vec2) {
	const straight = 0.0005
	if n := len(a.Outline); n > 0 && p.Sub(a.Outline[n-1]).Len() < straight {
		return
	} else if n > 1 && (geom.Segment{A: a.Outline[n-2].Vec3(0), B: p.Vec3(0)}).Distance(a.Outline[n-1].Vec3(0)) < straight {
		a.Outline = a.Outline[:n-1]
	}
	a.Outline = append(a.Outline, p)
	for k := range 2 {
		a.Low[k], a.High[k] = min(a.Low[k], p[k]), max(a.High[k], p[k])
	}
}

// Placed returns the aperture of a placed geometry: its Frame leads to the world.
func (a Aperture) Placed(p geom.Placement) Aperture {
	a.Frame = frameAt(p.Point(a.Frame.Position), p.Heading(a.Frame.Rotation+90))
	if p.Mirrored() {
		return a.mirrored()
	}
	return a
}

// Turned returns the same hole as seen from the other side.
func (a Aperture) Turned() Aperture {
	a.Frame.Rotation, a.Rim = a.Frame.Rotation+180, -a.Rim
	return a.mirrored()
}

func (a Aperture) mirrored() Aperture {
	a.Outline, a.isMirrored = slices.Clone(a.Outline), !a.isMirrored
	slices.Reverse(a.Outline)
	for i := range a.Outline {
		a.Outline[i][0] *= -1
	}
	a.Center[0], a.Low[0], a.High[0] = -a.Center[0], -a.High[0], -a.Low[0]
	a.Floor, a.Passage = Passage{-a.Floor.Right, -a.Floor.Left}, Passage{-a.Passage.Right, -a.Passage.Left}
	return a
}

// Outside returns how far a point lies outside the hole, or 0.
func (a *Aperture) Outside(p geom.Vec2) float64 {
	inside, nearest := false, math.Inf(1)
	for i, from := range a.Outline {
		to := a.Outline[(i+1)%len(a.Outline)]
		if from[1] > p[1] != (to[1] > p[1]) && cross(to.Sub(from), p.Sub(from)) > 0 == (to[1] > from[1]) {
			inside = !inside
		}
	}
	if inside {
		return 0
	}
	for i, from := range a.Outline {
		to := a.Outline[(i+1)%len(a.Outline)]
		nearest = min(nearest, geom.Segment{A: from.Vec3(0), B: to.Vec3(0)}.Distance(p.Vec3(0)))
	}
	return nearest
}

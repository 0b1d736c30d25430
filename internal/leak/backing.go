package leak

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A Quad has its corners counter-clockwise from the front.
type Quad [4]geom.Vec3

// A Cover is a face behind a crack.
type Cover struct {
	Quad
	// Ray is a line of sight through the crack.
	Ray geom.Ray
}

// These are in metres.
const (
	// A gap that is wider than widestCrack, or whose sides lie further apart in depth than deepestCrack, is a window.
	widestCrack, deepestCrack = 0.32, 0.6
	// Within windowMargin of a window, a gap that is wider than a hairline is a corner of that.
	windowMargin, hairline = 1, 0.04
	// The sides of a crack are flush if they lie no further apart in depth.
	flushCrack = 0.1
	// doorwayMargin is what seals take care of.
	doorwayMargin, doorwayHeight = 0.6, 5
)

// Viewpoints is from how many places a room is looked at.
const Viewpoints = 12

var backingOf = level.Derive(func(g *level.Geometry) (covers []Cover, _ error) {
	shape, err := scene.ShapeOf(g.Model)
	if err != nil {
		return nil, err
	}
	room, ground := scene.New([]scene.Instance{{Shape: shape}}), floor.Samples(g.Floor, Viewpoints)
	var windows []geom.Segment
	var cracks []crack
	// Each edge is looked at from its nearest eyes, so a second set finds other gaps.
	in, edges := &room.Instances[0], slices.Values(slices.Collect(boundary(shape)))
	for _, gap := range slices.Concat(find(room, in, ground, edges), find(room, in, floor.Samples(g.Floor, 3*Viewpoints), edges)) {
		if slices.ContainsFunc(g.Hooks, gap.isAt) || slices.ContainsFunc(cracks, func(c crack) bool { return c.Edge == gap.Edge }) {
			continue
		}
		if c, ok := gap.measure(room); ok {
			cracks = append(cracks, c)
		} else {
			windows = append(windows, gap.Edge)
		}
	}
	for _, c := range cracks {
		eyes := append(ground, c.Ray.Origin.Sub(geom.Vec3{0, 0, eyeHeight}))
		byWindow := slices.ContainsFunc(windows, func(w geom.Segment) bool { return w.Distance(c.Edge.At(0.5)) < windowMargin })
		if quad, ok := c.backing(room, eyes, byWindow); ok {
			covers = append(covers, Cover{quad, c.Ray})
		}
	}
	return covers, nil
})

// Backing returns the faces that close the cracks in a room's shell from behind,
// in its frame. They leave doorways and windows open. They are found once.
func Backing(g *level.Geometry) ([]Cover, error) { return backingOf(g) }

// isAt reports whether the gap is the rim of a doorway, or is seen through one.
func (g Gap) isAt(hook level.Hook) bool {
	span := hook.Span.Flat()
	if span.Distance(geom.Flat(g.Edge.At(0.5))) < doorwayMargin {
		return true
	}
	before, after := geom.Side(span.A, span.B, g.Ray.Origin), geom.Side(span.A, span.B, g.Ray.At(1))
	if distance := before / (before - after); distance > 0 && distance < geom.Reach {
		at := g.Ray.At(distance)
		return span.Distance(geom.Flat(at)) < doorwayMargin && at[2] > hook.Span.A[2] && at[2] < hook.Span.A[2]+doorwayHeight
	}
	return false
}

// A crack is a gap whose other side is near.
type crack struct {
	Gap
	across       geom.Vec3 // from the edge towards the other side
	width, depth float64
}

// measure aims further and further past the edge, until a face is met.
func (g Gap) measure(room *scene.Scene) (crack, bool) {
	c, eye, middle := crack{Gap: g, across: g.Edge.Direction().Cross(g.Normal)}, g.Ray.Origin, g.Edge.At(0.5)
	if c.Normal.Dot(g.Ray.Direction) > 0 {
		c.Normal = c.Normal.Mul(-1)
	}
	for c.width = 2 * narrowest; c.width <= widestCrack; c.width *= 2 {
		ray := geom.Ray{Origin: eye, Direction: geom.Unit(middle.Add(c.across.Mul(c.width)).Sub(eye))}
		if hit, ok := room.Cast(ray, geom.Reach, scene.Filter{}); ok {
			c.depth = max(0, middle.Sub(hit.Point).Dot(c.Normal))
			return c, c.depth <= deepestCrack
		}
	}
	return c, false
}

// backing returns the widest face behind the crack that covers none of the
// room's own. A margin serves other angles of view.
func (c crack) backing(room *scene.Scene, ground []geom.Vec3, byWindow bool) (Quad, bool) {
	const leastMargin = 0.02
	for _, try := range []struct{ margin, deeper float64 }{{0.4, 0}, {0.15, 0}, {0.06, 0}, {0.15, 0.15}, {0.06, 0.15}, {leastMargin, 0}} {
		moved := c
		moved.depth += try.deeper
		if quad := moved.quad(try.margin); !byWindow && !quad.hidesSurface(room, ground) {
			return quad, true
		}
	}
	return c.quad(leastMargin), c.depth < flushCrack && c.width <= hairline
}

// quad returns a face just behind both sides of the crack, that reaches past it by a margin.
func (c crack) quad(margin float64) Quad {
	const clearance, overhang = 0.005, 0.03
	back := c.Normal.Mul(-clearance).Add(c.Ray.Direction.Mul(-c.depth / c.Ray.Direction.Dot(c.Normal)))
	along := c.Edge.Direction().Mul(overhang)
	a, b := c.Edge.A.Add(back).Sub(along), c.Edge.B.Add(back).Add(along)
	near, far := c.across.Mul(-margin), c.across.Mul(c.width+margin)
	q := Quad{a.Add(near), a.Add(far), b.Add(far), b.Add(near)}
	if (geom.Triangle{q[0], q[1], q[2]}).Normal().Dot(c.Normal) < 0 {
		slices.Reverse(q[:])
	}
	return q
}

// hidesSurface reports whether the quad's rim stands before a face that shows from above some points of the floor.
func (q Quad) hidesSurface(room *scene.Scene, ground []geom.Vec3) bool {
	normal := geom.Triangle{q[0], q[1], q[2]}.Normal()
	rim := []geom.Vec3{q[0], q[1], q[2], q[3], geom.Lerp(q[0], q[3], 0.5), geom.Lerp(q[1], q[2], 0.5)} // its sides along the crack
	for _, p := range ground {
		eye := p.Add(geom.Vec3{0, 0, eyeHeight})
		for i := 0; i < len(rim) && eye.Sub(q[0]).Dot(normal) > 0; i++ {
			aim := rim[i]
			hit, ok := room.Cast(geom.Ray{Origin: eye, Direction: geom.Unit(aim.Sub(eye))}, geom.Reach, scene.Filter{FrontOnly: true})
			if ok && hit.Distance > geom.Distance(eye, aim) {
				return true
			}
		}
	}
	return false
}

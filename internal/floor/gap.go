package floor

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

const (
	// longestMove is the widest gap that is closed by moving vertices. Wider ones
	// get new faces, so that the walls beside the doorway stay where they are.
	longestMove = 0.15
	// leastShrink is the share of its area that a face keeps when a vertex moves.
	leastShrink = 0.05
	// levelEnough is the least upward part of the normal of a face that is no wall.
	levelEnough = 0.7
)

// closeGap brings the two lines together, as near as may be to at.
func closeGap(a, b *doorwayLine, at geom.Vec3) {
	shortA, shortB := a.gapTo(at), b.gapTo(at)
	if shortA < shortB {
		a, b = b, a
	}
	if min(shortA, shortB) > longestMove {
		b.advance(a, min(shortA, shortB)/(shortA+shortB))
	}
	a.advance(b, 1)
	b.advance(a, 1) // where b has a bend that a lacks
}

// retreat draws back a doorway that juts past its hook. Otherwise a walker
// could go on through the door's frame and into the next room's walls.
func (c *doorwayLine) retreat(hook geom.Vec3) {
	depth := -c.gapTo(hook)
	if depth <= longestMove || depth > widestGap || c.span != (geom.Segment{}) && length(c.span) < c.length()-longestMove {
		return
	}
	_, _, edge := c.nearest(hook)
	for i, v := range c.vertices {
		c.tryMove(v, c.point(i).Add(inward(edge).Mul(depth)))
	}
}

// extend lays floor from a doorway that falls short of its hook up to there.
func (c *doorwayLine) extend(hook geom.Vec3) {
	gap := c.gapTo(hook)
	if c.edges() == 0 || gap <= longestMove || gap > widestGap {
		return
	}
	_, _, edge := c.nearest(hook)
	c.cutTo(c.between(c.span))
	before := slices.Clone(c.vertices)
	for i := range c.vertices {
		c.vertices[i] = c.addVertex(c.point(i).Sub(inward(edge).Mul(gap)))
	}
	c.bridgeFrom(before)
}

// goals returns for each vertex its place on the other line, or its own if it has no gap before it.
func (c *doorwayLine) goals(other *doorwayLine) []geom.Vec3 {
	goals := make([]geom.Vec3, len(c.vertices))
	along, scale := c.length(), other.length()/max(epsilon, c.length())
	for i := range goals {
		goals[i] = c.point(i)
		if i > 0 {
			along -= length(c.segment(i - 1))
		}
		// Where the doorways are askew, the nearest points would leave an end
		// of the other line uncovered.
		if gap := other.gapTo(goals[i]); gap > longestMove || gap > snapDistance && (i == 0 || i == c.edges()) {
			goals[i] = other.at(along * scale)
		} else if gap > closedGap {
			goals[i], _, _ = other.nearest(goals[i])
		}
	}
	return goals
}

// advance takes each vertex that has a gap before it a share of the way to the other line.
func (c *doorwayLine) advance(other *doorwayLine, share float64) {
	before := slices.Clone(c.vertices)
	for i, goal := range c.goals(other) {
		v, from := before[i], c.point(i)
		if goal == from {
			continue
		}
		goal = geom.Lerp(from, goal, share)
		if distance(from, goal) <= longestMove {
			goal[2] = from[2] // the engine takes a small step, but not a steep sliver
			if c.tryMove(v, goal) {
				continue
			}
		}
		c.vertices[i] = c.addVertex(goal)
	}
	c.bridgeFrom(before)
}

// tryMove moves a vertex, unless that would turn a face of the floor over or
// open a seam that is closed already.
func (c *doorwayLine) tryMove(vertex int, to geom.Vec3) bool {
	isLinked := slices.ContainsFunc(c.mesh.Faces[:c.mesh.Walkable], func(face bwm.Face) bool {
		k := slices.Index(face.Vertices[:], vertex)
		return k >= 0 && (face.Links[k] != bwm.NoLink || face.Links[(k+2)%3] != bwm.NoLink)
	})
	if isLinked || !keepsFaces(c.mesh, vertex, to) {
		return false
	}
	c.mesh.Vertices[vertex] = to
	return true
}

// bridgeFrom lays floor between where the line was and where it is.
func (c *doorwayLine) bridgeFrom(before []int) {
	for i := range c.edges() {
		a, b, newA, newB := before[i], before[i+1], c.vertices[i], c.vertices[i+1]
		if a == newA && b == newB {
			continue
		}
		material := bwm.Stone
		if edge, ok := findEdge(c.mesh, a, b); ok {
			material = c.mesh.Faces[edge/3].Material
		}
		if a != newA {
			c.addFloor(bwm.NewFace(b, a, newA, material))
		}
		if b != newB {
			c.addFloor(bwm.NewFace(b, newA, newB, material))
		}
	}
}

// addFloor adds a face of floor, and takes away the unwalkable ground in its place:
// the engine could find either under a walker.
func (c *doorwayLine) addFloor(face bwm.Face) {
	m := c.mesh
	paved := m.Triangle(m.AddFloor(face))
	for i := len(m.Faces) - 1; i >= m.Walkable; i-- {
		t := m.Triangle(i)
		if t.Normal()[2] > levelEnough && math.Abs(t.Center()[2]-paved.Center()[2]) < stepHeight && !separates(t, paved) && !separates(paved, t) {
			m.Faces = slices.Delete(m.Faces, i, i+1)
		}
	}
}

// separates reports whether an edge of one triangle has all of another outside it.
func separates(t, other geom.Triangle) bool {
	for k := range 3 {
		in := inward(t.Edge(k))
		if max(in.Dot(other[0]), in.Dot(other[1]), in.Dot(other[2])) < in.Dot(t[k])+snapDistance {
			return true
		}
	}
	return false
}

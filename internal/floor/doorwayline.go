package floor

import (
	"iter"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// trimStep is how finely an overlapping doorway is searched for the other room's floor.
const trimStep = 0.05

// A doorwayLine is a doorway while it is being joined. It is held as vertices, since
// their numbers, unlike those of edges, outlast every change to the mesh.
type doorwayLine struct {
	mesh     *bwm.Mesh
	vertices []int
	span     geom.Segment
	touched  []int // every vertex that the doorway had or was given
	firstNew int   // the number of the first vertex that the mesh did not come with
	isExit   bool
	stays    bool // see Joint.Stay
}

func newDoorwayLine(s Side) *doorwayLine {
	c := &doorwayLine{mesh: s.Mesh, span: s.Span}
	for i, edge := range s.Edges {
		from, to := s.Mesh.Ends(edge)
		if i == 0 {
			c.vertices = append(c.vertices, from)
		} else if from != c.vertices[i] {
			break
		}
		c.vertices = append(c.vertices, to)
	}
	for _, edge := range s.Edges {
		s.Mesh.SetLink(edge, bwm.NoLink)
		c.firstNew = len(s.Mesh.Vertices)
	}
	c.touched = slices.Clone(c.vertices)
	return c
}

func (c *doorwayLine) addVertex(p geom.Vec3) int {
	c.touched = append(c.touched, c.mesh.AddVertex(p))
	return c.touched[len(c.touched)-1]
}

// ends returns the straight segment from the doorway's first vertex to its last.
func (c *doorwayLine) ends() geom.Segment { return geom.Segment{A: c.point(0), B: c.point(c.edges())} }

func (c *doorwayLine) edges() int { return max(0, len(c.vertices)-1) }

func (c *doorwayLine) point(i int) geom.Vec3 { return c.mesh.Vertices[c.vertices[i]] }

func (c *doorwayLine) segment(i int) geom.Segment {
	return geom.Segment{A: c.point(i), B: c.point(i + 1)}
}

func (c *doorwayLine) length() float64 {
	sum := 0.0
	for i := range c.edges() {
		sum += length(c.segment(i))
	}
	return sum
}

// distances returns how far along the line each of its vertices is.
func (c *doorwayLine) distances() []float64 {
	all := make([]float64, len(c.vertices))
	for i := range c.edges() {
		all[i+1] = all[i] + length(c.segment(i))
	}
	return all
}

// edge returns the mesh's number for an edge of the line. It fails if the
// joint of another doorway on the same edge has cut it up.
func (c *doorwayLine) edge(i int) (int, bool) {
	return findEdge(c.mesh, c.vertices[i], c.vertices[i+1])
}

// findEdge returns the edge of a floor that runs from one vertex to another.
func findEdge(mesh *bwm.Mesh, from, to int) (int, bool) {
	for edge := range 3 * mesh.Walkable {
		if a, b := mesh.Ends(edge); a == from && b == to {
			return edge, true
		}
	}
	return 0, false
}

// between returns the stretch of the doorway between the ends of a segment, or all of it for the zero segment.
func (c *doorwayLine) between(line geom.Segment) interval {
	if line == (geom.Segment{}) {
		return interval{0, c.length()}
	}
	_, a, _ := c.nearest(line.A)
	_, b, _ := c.nearest(line.B)
	return interval{min(a, b), max(a, b)}
}

// open yields what lies within the span of each edge, and how far along the line that starts.
func (c *doorwayLine) open() iter.Seq2[geom.Segment, float64] {
	return func(yield func(geom.Segment, float64) bool) {
		span, start := c.between(c.span), 0.0
		for i := range c.edges() {
			s := c.segment(i)
			low, high := max(0, span.from-start), min(length(s), span.to-start)
			if low < high && !yield(geom.Segment{A: s.At(low / length(s)), B: s.At(high / length(s))}, start+low) {
				return
			}
			start += length(s)
		}
	}
}

// locate returns the edge that lies some metres along the line, and the share of it.
func (c *doorwayLine) locate(along float64) (i int, share float64) {
	for ; i < c.edges()-1 && along > length(c.segment(i)); i++ {
		along -= length(c.segment(i))
	}
	return i, min(1, along/max(epsilon, length(c.segment(i))))
}

// at returns the point some metres along the line.
func (c *doorwayLine) at(along float64) geom.Vec3 {
	i, share := c.locate(along)
	return c.segment(i).At(share)
}

// nearest returns the line's point that is nearest to p, how far along the
// line it lies, and its edge.
func (c *doorwayLine) nearest(p geom.Vec3) (at geom.Vec3, along float64, edge geom.Segment) {
	least, start := math.Inf(1), 0.0
	for i := range c.edges() {
		s := c.segment(i)
		if q := nearest(s, p); distance(p, q) < least && length(s) > 0 {
			least, at, along, edge = distance(p, q), q, start+distance(s.A, q), s
		}
		start += length(s)
	}
	return at, along, edge
}

// gapTo returns how far p lies outside the doorway; negative is inside the room.
func (c *doorwayLine) gapTo(p geom.Vec3) float64 {
	at, _, edge := c.nearest(p)
	return inward(edge).Dot(at.Sub(p))
}

// trimToFloor shortens a stretch that overlaps the other room until both its ends
// have that room's floor under them.
func (c *doorwayLine) trimToFloor(s interval, other *doorwayLine) interval {
	behind := room{Mesh: other.mesh}
	void := func(along float64) bool {
		p := c.at(along)
		if other.gapTo(p) > -trimStep {
			return false
		}
		_, ok := behind.spotNear(p)
		return !ok
	}
	for s.length() > 0 && void(s.from+snapDistance) {
		s.from += max(trimStep, s.length()/100)
	}
	for s.length() > 0 && void(s.to-snapDistance) {
		s.to -= max(trimStep, s.length()/100)
	}
	return s
}

// cutTo drops all of the line but a stretch.
func (c *doorwayLine) cutTo(s interval) {
	last := c.cut(s.to, snapDistance)
	c.vertices = c.vertices[:last+1]
	if last > 0 {
		first := c.cut(s.from, snapDistance)
		c.vertices = c.vertices[first:]
	}
}

// cut returns the place in the line of the vertex some metres along it. If
// there is none within snap, it splits the face there in two.
func (c *doorwayLine) cut(along, snap float64) int {
	i, share := c.locate(along)
	s := c.segment(i)
	edge, ok := c.edge(i)
	if !ok || min(share, 1-share)*length(s) <= snap {
		return i + int(math.Round(share))
	}
	m, next := c.mesh, bwm.NextEdge(edge)
	middle := c.addVertex(s.At(share))
	end, apex := m.Ends(next)
	half := bwm.NewFace(middle, end, apex, m.Faces[edge/3].Material)
	half.Links[1] = m.Link(next)
	m.Faces[edge/3].Vertices[next%3] = middle
	m.SetLink(next, bwm.NoLink)
	m.AddFloor(half)
	c.vertices = slices.Insert(c.vertices, i+1, middle)
	return i + 1
}

func (c *doorwayLine) link(row int) {
	for i := range c.edges() {
		if edge, ok := c.edge(i); ok {
			c.mesh.SetLink(edge, row)
		}
	}
}

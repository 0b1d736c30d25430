package floor

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

const (
	// widestGap is how far apart two doorways can be, or how deep they can
	// overlap. Published hooks lie up to 1.2 m from their doorways, on both sides.
	widestGap = 3.0
	// leastFacing is the cosine of the most by which two edges may fail to face each other.
	leastFacing = 0.65
	// gapJump is how suddenly the gap may widen from one pair of edges to the next.
	gapJump = 0.5
	// snapDistance is by how much a linked edge may be longer than the other
	// room's. Cutting off less would only make a sliver.
	snapDistance = 0.01
	// closedGap is the widest gap that is left as it is.
	closedGap = 0.001
)

// A Side is one room's half of a joint.
type Side struct {
	Mesh *bwm.Mesh // in world space
	Row  int       // the room's row in the layout
	// Edges are the doorway's outer edges, head to tail. Those at its ends that
	// face nothing, such as a jamb, stay walls.
	Edges []int
	// Span, unless it is zero, narrows the doorway to the part of the edges
	// between its ends.
	Span geom.Segment
	// Clear, unless it is zero, is the part of the opening that nothing is drawn across.
	Clear geom.Segment
}

// A Joint is two doorways that meet. Without side B it is a doorway that leads
// to no room, and gets a wall.
type Joint struct {
	A, B Side
	// At is where the hooks lie. The floors are brought up to there.
	At geom.Vec3
	// Stay leaves the floor of a doorway without side B where it is.
	Stay bool
	// Exit says that a door to another area stands at At, which a walker must get into.
	Exit bool
}

// A Seam is the stretch over which a joint's rooms were linked. For a joint
// without side B it has no width, and tells where the floor ends.
type Seam struct {
	// Span runs from one end to the other, with the floor of side A on its left.
	Span geom.Segment
	// Width is the length of the seam. It is 0 if the doorways do not face each
	// other anywhere, in which case they were left as walls.
	Width float64
}

// Join links the rooms of each joint both ways, by changing their meshes, and
// returns a seam for each.
//
// Only the stretch that the doorways share and that is clear is linked: edges
// are cut where it ends, and the rest of each doorway gets a wall. A gap is
// closed, by moving vertices if it is small and by adding faces if not. A floor
// that juts past its hook is drawn back to it, if its faces allow. Both sides
// of the seam end up with the same vertices in plan.
//
// Cutting renumbers edges, so pass all of an area's joints in one call.
func Join(joints ...Joint) []Seam {
	lines := make([][2]*doorwayLine, len(joints))
	for i, j := range joints {
		lines[i] = [2]*doorwayLine{newDoorwayLine(j.A), newDoorwayLine(j.B)}
	}
	seams := make([]Seam, len(joints))
	var pairs [][2]meshVertex
	for i, j := range joints {
		a, b := lines[i][0], lines[i][1]
		if j.B.Mesh == nil {
			if a.endAt(j); a.edges() > 0 {
				seams[i].Span = a.ends()
			}
		} else if a.meet(b, j) {
			pairs = append(pairs, matchVertices(a, b, j.At)...)
			a.link(j.B.Row)
			b.link(j.A.Row)
			seams[i] = Seam{a.ends(), a.length()}
		}
	}
	weld(pairs)
	byMesh := map[*bwm.Mesh][]*doorwayLine{}
	for _, pair := range lines {
		for _, c := range pair {
			if len(c.touched) > 0 {
				byMesh[c.mesh] = append(byMesh[c.mesh], c)
			}
		}
	}
	for mesh, doorways := range byMesh { // in any order, as each changes only its own mesh
		wallOff(mesh, doorways)
	}
	return seams
}

// meet cuts two doorways down to the stretch that they share, and brings them
// together. It fails if there is none.
func (c *doorwayLine) meet(other *doorwayLine, j Joint) bool {
	if c.edges() == 0 || other.edges() == 0 {
		return false
	}
	c.retreat(j.At)
	other.retreat(j.At)
	own, theirs := sharedInterval(c, other)
	for _, clear := range [2]geom.Segment{j.A.Clear, j.B.Clear} {
		own, theirs = own.intersect(c.between(clear)), theirs.intersect(other.between(clear))
	}
	if min(own.length(), theirs.length()) < 2*snapDistance {
		return false
	}
	c.cutTo(own)
	other.cutTo(theirs)
	if min(c.length(), other.length()) < snapDistance {
		return false // both ends of the stretch fell on one vertex
	}
	was, otherWas := c.ends(), other.ends()
	closeGap(c, other, j.At)
	if min(c.edges(), other.edges()) == 0 {
		return false
	}
	c.clearPassage(was)
	other.clearPassage(otherWas)
	return true
}

// endAt brings a doorway that leads to no room up to its door.
func (c *doorwayLine) endAt(j Joint) {
	if c.stays = j.Stay; c.edges() == 0 || j.Stay {
		return
	}
	c.retreat(j.At)
	if open := c.between(c.span).intersect(c.between(j.A.Clear)); j.Exit && open.length() > 2*snapDistance {
		c.cutTo(open)
		c.isExit = true
	}
	if c.edges() > 0 {
		was := c.ends()
		c.extend(j.At)
		if c.edges() > 0 && (c.isExit || was != c.ends()) {
			c.clearPassage(was)
		}
	}
}

// An interval is a part of a line, in metres from the line's start.
type interval struct{ from, to float64 }

func (s interval) length() float64 { return s.to - s.from }

func (s interval) union(other interval) interval {
	return interval{min(s.from, other.from), max(s.to, other.to)}
}

func (s interval) intersect(other interval) interval {
	return interval{max(s.from, other.from), min(s.to, other.to)}
}

// A match is the parts of two edges that lie opposite each other.
type match struct {
	onA, onB          interval
	nearest, farthest float64 // how far apart they are
}

// sharedInterval returns the part of each line that has the other opposite it.
func sharedInterval(a, b *doorwayLine) (onA, onB interval) {
	var matches []match
	for edgeA, startA := range a.open() {
		for edgeB, startB := range b.open() {
			if m, ok := matchEdges(edgeA, edgeB, startA, startB); ok && m.nearest <= widestGap {
				matches = append(matches, m)
			}
		}
	}
	onA = interval{math.Inf(1), math.Inf(-1)}
	onB = onA
	// Where a seam winds, an edge also faces others across the bend, but from farther off.
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.nearest, b.nearest) })
	farthest := 0.0
	for i, m := range matches {
		if i == 0 || m.nearest <= farthest+gapJump {
			onA, onB, farthest = onA.union(m.onA), onB.union(m.onB), max(farthest, m.farthest)
		}
	}
	return a.trimToFloor(onA, b), b.trimToFloor(onB, a)
}

// matchEdges projects two edges onto the direction between theirs. Each comes
// with how far along its line it starts.
func matchEdges(a, b geom.Segment, startA, startB float64) (match, bool) {
	alongA, backB := direction(a.A, a.B), direction(b.B, b.A)
	if alongA.Dot(backB) < leastFacing {
		return match{}, false
	}
	axis := geom.Unit(alongA.Add(backB))
	low, high := max(axis.Dot(a.A), axis.Dot(b.B)), min(axis.Dot(a.B), axis.Dot(b.A))
	if high-low < closedGap {
		return match{}, false
	}
	at := func(s geom.Segment, x float64) geom.Vec3 { return s.At((x - axis.Dot(s.A)) / axis.Dot(s.B.Sub(s.A))) }
	wholeA, wholeB := a, b
	a, b = geom.Segment{A: at(a, low), B: at(a, high)}, geom.Segment{A: at(b, high), B: at(b, low)}
	m := match{
		onA:      interval{startA + distance(wholeA.A, a.A), startA + distance(wholeA.A, a.B)},
		onB:      interval{startB + distance(wholeB.A, b.A), startB + distance(wholeB.A, b.B)},
		nearest:  min(distance(a.A, b.B), distance(a.At(0.5), b.At(0.5)), distance(a.B, b.A)),
		farthest: max(distance(a.A, b.B), distance(a.B, b.A)),
	}
	return m, math.Abs(a.At(0.5)[2]-b.At(0.5)[2]) <= stepHeight
}

package floor

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/disjoint"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// The engine never welds walkmeshes, and looks only 1 mm ahead for the next
// room's floor. So both sides of a seam get the same vertices in plan: these
// round to the same 32-bit numbers wherever the area is moved.

// deepestWeld is the deepest overlap that is taken back. The engine crosses any overlap.
const deepestWeld = 2 * longestMove

type meshVertex struct {
	mesh  *bwm.Mesh
	index int
}

func (v meshVertex) point() geom.Vec3 { return v.mesh.Vertices[v.index] }

// matchVertices cuts two lines until each vertex has a twin in the other, and
// returns the twins, with the one that should stay put first.
func matchVertices(a, b *doorwayLine, hook geom.Vec3) (pairs [][2]meshVertex) {
	if a.gapTo(hook) < b.gapTo(hook) {
		a, b = b, a // the one that juts out moves
	}
	// Both from a's start on, in metres along their own line.
	onA, onB, lengthB := a.distances(), b.distances(), b.length()
	slices.Reverse(onB)
	for j := range onB {
		onB[j] = lengthB - onB[j]
	}
	var cutsA, cutsB []float64
	anchors := anchorsOf(a, b)
	for k, to := range anchors[1:] {
		from := anchors[k]
		scale := (onB[to[1]] - onB[from[1]]) / max(rounding, onA[to[0]]-onA[from[0]])
		for _, along := range onA[from[0]+1 : to[0]] {
			cutsB = append(cutsB, lengthB-onB[from[1]]-(along-onA[from[0]])*scale)
		}
		for _, along := range onB[from[1]+1 : to[1]] {
			cutsA = append(cutsA, onA[from[0]]+(along-onB[from[1]])/max(rounding, scale))
		}
	}
	for _, along := range cutsA {
		a.cut(along, epsilon)
	}
	for _, along := range cutsB {
		b.cut(along, epsilon)
	}
	for i := 0; i <= a.edges() && a.edges() == b.edges(); i++ {
		pair := [2]meshVertex{{a.mesh, a.vertices[i]}, {b.mesh, b.vertices[b.edges()-i]}}
		apart := distance(pair[0].point(), pair[1].point())
		if apart <= closedGap && pair[0].index >= a.firstNew {
			pair[0], pair[1] = pair[1], pair[0]
		}
		if apart <= deepestWeld {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// anchorsOf returns the vertices that are twins already, ends included, as their
// places from the start of a and from the end of b.
func anchorsOf(a, b *doorwayLine) [][2]int {
	anchors := [][2]int{{0, 0}}
	apart := func(i, j int) float64 { return distance(a.point(i), b.point(b.edges()-j)) }
	for i := 1; i < a.edges(); i++ {
		for j := anchors[len(anchors)-1][1] + 1; j < b.edges(); j++ {
			if d := apart(i, j); d <= min(deepestWeld, apart(i+1, j), apart(i, j+1)) && d <= math.Abs(b.gapTo(a.point(i)))+snapDistance {
				anchors = append(anchors, [2]int{i, j})
				break
			}
		}
	}
	return append(anchors, [2]int{a.edges(), b.edges()})
}

// weld brings paired vertices to one place in plan. Three rooms can share a
// corner, so the pairs of all joints are grouped first, by union-find.
func weld(pairs [][2]meshVertex) {
	var vertices []meshVertex
	numbers, groups := map[meshVertex]int{}, disjoint.New(2*len(pairs))
	number := func(v meshVertex) int {
		if _, known := numbers[v]; !known {
			numbers[v], vertices = len(vertices), append(vertices, v)
		}
		return numbers[v]
	}
	for _, pair := range pairs {
		groups.Join(number(pair[0]), number(pair[1]))
	}
	members := make([][]meshVertex, len(vertices))
	for i, v := range vertices {
		members[groups.Find(i)] = append(members[groups.Find(i)], v)
	}
	for _, group := range members {
		for _, fixed := range group {
			if moveAllTo(group, fixed.point()) {
				break
			}
		}
	}
}

// moveAllTo moves vertices to one place in plan, or none if one cannot go.
func moveAllTo(vertices []meshVertex, p geom.Vec3) bool {
	goal := func(v meshVertex) geom.Vec3 { return geom.Vec3{p[0], p[1], v.point()[2]} }
	if slices.ContainsFunc(vertices, func(v meshVertex) bool { return goal(v) != v.point() && !keepsFaces(v.mesh, v.index, goal(v)) }) {
		return false
	}
	for _, v := range vertices {
		v.mesh.Vertices[v.index] = goal(v)
	}
	return true
}

// keepsFaces reports whether a vertex can move without turning a face of the floor over.
func keepsFaces(mesh *bwm.Mesh, vertex int, to geom.Vec3) bool {
	for i := range mesh.Faces[:mesh.Walkable] {
		if k := slices.Index(mesh.Faces[i].Vertices[:], vertex); k >= 0 {
			t := mesh.Triangle(i)
			before := geom.Side(t[0], t[1], t[2])
			if t[k] = to; before > leastSide && geom.Side(t[0], t[1], t[2]) < before*leastShrink {
				return false
			}
		}
	}
	return true
}

// WidestSeam is the widest gap between two rooms that the engine is sure to cross.
const WidestSeam = 0.0002

// Gap returns how far some linked edges lie from the floor of the room that they
// lead to, at the most, and where. It is 0 where the floors meet or overlap.
// Stretches with no floor within 0.2 m do not count: they are walls.
func (f *Floor) Gap(row int, edges []int) (widest float64, at geom.Vec3) {
	for _, edge := range edges {
		if gap, p := f.gapAt(row, edge); gap > widest {
			widest, at = gap, p
		}
	}
	return widest, at
}

func (f *Floor) gapAt(row, edge int) (widest float64, at geom.Vec3) {
	r := &f.rooms[row]
	link, s := r.Link(edge), r.Edge(edge)
	if link < 0 || link >= len(f.rooms) || length(s) <= 2*wallSlack {
		return 0, s.A
	}
	next, in := &f.rooms[link], inward(s)
	next.neighbours()
	// A gap is widest at a vertex of either side. The very ends can jut past the other room's.
	s = lengthened(s, -wallSlack)
	places := []geom.Vec3{s.A, s.B}
	var opposite []geom.Segment
	for _, face := range next.doorFaces {
		for edge := 3 * face; edge < 3*face+3; edge++ {
			if back := next.Edge(edge); next.Link(edge) == row && within(&s.A, &s.B, &back.A, &back.B, farthestProbe) {
				opposite, places = append(opposite, back), append(places, nearest(s, back.A))
			}
		}
	}
	for _, p := range places {
		gap := math.Inf(1)
		for _, back := range opposite {
			// A point that lies off the end of an edge has no floor opposite.
			if q := nearest(back, p); distance(p, q) < gap && (distance(p, q) <= WidestSeam || math.Abs(direction(p, q).Dot(in)) > math.Sqrt2/2) {
				gap = distance(p, q)
			}
		}
		if gap > max(widest, rounding) && gap <= farthestProbe {
			if _, overlaps := next.spotNear(p); !overlaps || gap <= epsilon {
				widest, at = gap, p
			}
		}
	}
	return widest, at
}

package bwm

import (
	"fmt"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/binio"
)

// A Part is a table of a walkmesh file that can be wrong.
type Part string

// The parts that [Verify] looks at.
const (
	PartFile      Part = "file"      // it cannot be read at all
	PartOrder     Part = "order"     // walls are listed before floors
	PartPlanes    Part = "planes"    // normals and distances
	PartTree      Part = "tree"      // the boxes by which the game finds the floor
	PartAdjacency Part = "adjacency" // which faces are neighbours
	PartPerimeter Part = "perimeter" // the list of outer edges
	PartLinks     Part = "links"     // a transition on an edge that is not an outer one
	PartLoops     Part = "loops"     // how the outer edges chain up, to which the game clips every step
)

// A Flaw is the first fault in one part of a file.
type Flaw struct {
	Part   Part
	Reason string
}

// Tolerances, well above the rounding in the games' own files.
const (
	boxSlack    = 0.011 // metres
	planeSlack  = 0.05  // metres
	seamSlack   = 0.011 // metres between ends that should be one point
	normalSlack = 0.99  // cosine
	sliverArea  = 1e-3  // square metres, below which a face has no sure normal
)

// Verify holds the tables that a file stores against its geometry. The game
// trusts them, though [Decode] does not.
func Verify(data []byte) []Flaw {
	m, l, err := decodeAsStored(data)
	if err != nil {
		return []Flaw{{PartFile, err.Error()}}
	}
	if m.Object {
		return nil // its planes are the only such table, and real placeables have junk there
	}
	v := &verifier{Mesh: m, layout: l}
	type step struct {
		part  Part
		check func(*binio.Reader) string
	}
	var flaws []Flaw
	for _, s := range []step{
		{PartOrder, v.checkOrder}, {PartPlanes, v.checkPlanes}, {PartTree, v.checkTree}, {PartAdjacency, v.checkAdjacency},
		{PartPerimeter, v.checkPerimeter}, {PartLinks, v.checkLinks}, {PartLoops, v.checkLoops},
	} {
		r := binio.NewReader("walkmesh", data)
		reason := s.check(r)
		if r.Err() != nil {
			reason = r.Err().Error()
		}
		if reason != "" {
			flaws = append(flaws, Flaw{s.part, reason})
		}
	}
	return flaws
}

// A verifier's checks each return what is wrong, or "".
type verifier struct {
	*Mesh
	*layout
	neighbours []int // the stored adjacency, or the right one if that is unsound
	outer      []int // the stored perimeter, if it is sound
}

func (v *verifier) checkOrder(*binio.Reader) string {
	if v.wallsComeFirst() {
		return "walls are listed before floors, so the game takes them for the floor"
	}
	return ""
}

func (v *verifier) checkPlanes(r *binio.Reader) string {
	normals := make([]geom.Vec3, r.Table("normals", v.normals, len(v.Faces), 12))
	for i := range normals {
		normals[i] = geom.From32(r.Vec3())
	}
	for i := range r.Table("plane distances", v.distances, len(normals), 4) {
		t, distance := v.Triangle(i), float64(r.F32())
		switch {
		case t.Area() < sliverArea:
		case !(normals[i].Dot(t.Normal()) >= normalSlack):
			return fmt.Sprintf("the normal of face %d does not fit its corners", i)
		case !(math.Abs(normals[i].Dot(t.Center())+distance) <= planeSlack):
			return fmt.Sprintf("the plane of face %d does not pass through it", i)
		}
	}
	return ""
}

func (v *verifier) checkTree(r *binio.Reader) string {
	count := v.tree.seek(r, "tree nodes", nodeSize)
	type visit struct {
		node   int
		within geom.Box // what all nodes above it have in common
	}
	var stack []visit
	if count > 0 {
		stack = append(stack, visit{0, geom.BoxOf(geom.Vec3{}).Grown(math.Inf(1))})
	}
	seen, found := make([]bool, count), make([]bool, len(v.Faces))
	for len(stack) > 0 {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if at.node < 0 || at.node >= count || seen[at.node] {
			return fmt.Sprintf("the tree leads to node %d of %d, which is absent or in use already", at.node, count)
		}
		seen[at.node] = true
		r.Seek(v.tree.offset + at.node*nodeSize)
		low, high, face := geom.From32(r.Vec3()), geom.From32(r.Vec3()), int(r.I32())
		for k := range 3 {
			at.within.Min[k], at.within.Max[k] = max(at.within.Min[k], low[k]), min(at.within.Max[k], high[k])
		}
		if face < 0 {
			r.Skip(8)
			stack = append(stack, visit{int(r.I32()), at.within}, visit{int(r.I32()), at.within})
			continue
		}
		if face >= len(found) {
			return fmt.Sprintf("the tree names face %d of %d", face, len(found))
		}
		if box, room := v.Triangle(face).Box(), at.within.Grown(boxSlack); !room.Contains(box.Min) || !room.Contains(box.Max) {
			return fmt.Sprintf("face %d lies outside the tree's boxes that lead to it", face)
		}
		found[face] = true
	}
	if face := slices.Index(found, false); face >= 0 {
		return fmt.Sprintf("face %d is not in the tree", face)
	}
	return ""
}

func (v *verifier) checkAdjacency(r *binio.Reader) string {
	v.neighbours = v.Adjacency()
	stored := make([]int, 3*v.adjacency.seek(r, "adjacencies", 12))
	for edge := range stored {
		stored[edge] = int(r.I32())
	}
	for edge, other := range stored {
		switch right := v.neighbours[edge]; {
		case other == Open:
			if right != Open && stored[right] == Open {
				return fmt.Sprintf("faces %d and %d share an edge, but are not listed as neighbours", edge/3, right/3)
			}
		case other < 0 || other >= len(stored) || stored[other] != edge:
			return fmt.Sprintf("edge %d names edge %d as its neighbour, which does not name it back", edge, other)
		case !v.leadsTo(edge, other) || !v.leadsTo(other, edge):
			return fmt.Sprintf("edges %d and %d are listed as neighbours, but do not lie together", edge, other)
		}
	}
	if r.Err() == nil {
		v.neighbours = stored
	}
	return ""
}

// leadsTo reports whether one edge ends where another starts.
func (v *verifier) leadsTo(edge, next int) bool {
	return geom.Distance(v.Edge(edge).B, v.Edge(next).A) <= seamSlack
}

func (v *verifier) isOuter(edge int) bool {
	return 0 <= edge && edge < len(v.neighbours) && v.neighbours[edge] == Open
}

func (v *verifier) checkPerimeter(r *binio.Reader) string {
	outer, listed := make([]int, v.perimeter.seek(r, "perimeter edges", 8)), make([]bool, len(v.neighbours))
	for i := range outer {
		edge := int(r.I32())
		r.Skip(4)
		if !v.isOuter(edge) || listed[edge] {
			return fmt.Sprintf("the perimeter lists edge %d twice, or it is no outer edge of the floor", edge)
		}
		outer[i], listed[edge] = edge, true
	}
	for edge := range listed {
		if v.isOuter(edge) && !listed[edge] {
			return fmt.Sprintf("the perimeter lacks edge %d, an outer edge of the floor", edge)
		}
	}
	v.outer = outer
	return ""
}

func (v *verifier) checkLinks(*binio.Reader) string {
	for edge := range 3 * len(v.Faces) {
		if v.Link(edge) != NoLink && !v.isOuter(edge) {
			return fmt.Sprintf("the link to room %d lies on edge %d, which is no outer edge of the floor", v.Link(edge), edge)
		}
	}
	return ""
}

func (v *verifier) checkLoops(r *binio.Reader) string {
	if len(v.outer) == 0 {
		return ""
	}
	start := 0
	for i := range v.loops.seek(r, "loops", 4) {
		end := r.Int()
		if end <= start || end > len(v.outer) {
			return fmt.Sprintf("loop %d runs from outer edge %d to %d of %d", i, start, end, len(v.outer))
		}
		loop := v.outer[start:end]
		for k, edge := range loop {
			if !v.leadsTo(edge, loop[(k+1)%len(loop)]) {
				return fmt.Sprintf("loop %d breaks off after edge %d", i, edge)
			}
		}
		start = end
	}
	if start < len(v.outer) {
		return fmt.Sprintf("the loops hold only %d of the %d outer edges", start, len(v.outer))
	}
	return ""
}

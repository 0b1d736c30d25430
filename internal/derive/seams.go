package derive

import (
	"context"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
)

const (
	// leastFacing is the cosine of the most by which two edges of a seam may fail to face each other.
	leastFacing = 0.9
	// widestSeam is how far apart in plan, and highestStep in height, they may lie.
	widestSeam, highestStep = 0.1, 0.3
	// leastOverlap is how much of an edge must lie along the other for it to count.
	leastOverlap = 0.02
	// mostAlongside bounds the work where thousands of edges are piled on one spot.
	mostAlongside = 64
)

// A rimEdge is a perimeter edge of a room's walkmesh.
type rimEdge struct {
	geom.Segment
	room *level.Room
	edge int
	// facing has the other rooms' edges that lie along this one, by their index.
	facing []int
}

// Unlinked returns the places where the floors of two rooms touch, with no wall
// between them, and are not linked both ways. Give them to [Links] to link them.
// The error is only ctx's.
func Unlinked(ctx context.Context, l *level.Level) ([]level.Joint, error) {
	edges, loops := rimEdges(l)
	boxes := make([]geom.Box, len(edges))
	for i, e := range edges {
		boxes[i] = geom.BoxOf(e.A, e.B)
	}
	tree := bvh.New(boxes)
	err := parallel.For(ctx, len(edges), func(i int) error {
		tried := 0
		for j := range tree.Touching(boxes[i].Grown(highestStep)) {
			if edges[j].room != edges[i].room && alongside(edges[i].Segment, edges[j].Segment) {
				edges[i].facing = append(edges[i].facing, j)
			}
			if tried++; tried == mostAlongside {
				break
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var sides []*side
	sideOf := map[[2]int]*side{} // by an edge and the row that it faces
	for _, loop := range loops {
		for _, s := range sidesOf(edges, loop) {
			sides = append(sides, s)
			for _, i := range s.edges {
				sideOf[[2]int{i, s.toward}] = s
			}
		}
	}
	var joints []level.Joint
	for _, a := range sides {
		for _, b := range a.opposite(edges, sideOf) {
			if row := edges[a.edges[0]].room.Row; row < a.toward && (!a.isLinked(edges) || !b.isLinked(edges)) {
				if j := (level.Joint{A: a.doorway(edges), B: b.doorway(edges)}); isOpen(j) {
					joints = append(joints, j)
				}
			}
		}
	}
	return joints, ctx.Err()
}

// rimEdges returns the perimeter edges of all rooms, and their loops by index.
func rimEdges(l *level.Level) (edges []rimEdge, loops [][]int) {
	for _, room := range l.Rooms {
		if !room.HasFloor() {
			continue
		}
		for _, perimeter := range room.Walkmesh.Perimeter() {
			var loop []int
			for _, edge := range perimeter {
				loop, edges = append(loop, len(edges)), append(edges, rimEdge{Segment: room.Walkmesh.Edge(edge), room: room, edge: edge})
			}
			loops = append(loops, loop)
		}
	}
	return edges, loops
}

// alongside reports whether two edges run against each other for some way.
func alongside(a, b geom.Segment) bool {
	flatA, flatB := a.Flat(), b.Flat()
	if flatA.Length() < leastOverlap || flatB.Length() < leastOverlap || flatA.Direction().Dot(flatB.Direction()) > -leastFacing {
		return false
	}
	from, to := max(0, flatA.Project(flatB.B)), min(1, flatA.Project(flatB.A))
	middle := a.At((from + to) / 2)
	gap := b.At(flatB.Project(geom.Flat(middle))).Sub(middle)
	return (to-from)*flatA.Length() >= leastOverlap && geom.Flat(gap).Len() <= widestSeam && math.Abs(gap[2]) <= highestStep
}

// A side is the edges of one room, head to tail, that face one other room.
type side struct {
	edges  []int
	toward int
}

func sidesOf(edges []rimEdge, loop []int) (sides []*side) {
	faces := func(i, row int) bool {
		return slices.ContainsFunc(edges[loop[(i+len(loop))%len(loop)]].facing, func(j int) bool { return edges[j].room.Row == row })
	}
	var rows []int
	for _, i := range loop {
		for _, j := range edges[i].facing {
			rows = append(rows, edges[j].room.Row)
		}
	}
	for _, row := range slices.Compact(slices.Sorted(slices.Values(rows))) {
		before := len(sides)
		for start := range loop {
			if faces(start, row) && !faces(start-1, row) {
				s := &side{toward: row}
				for i := start; faces(i, row); i++ {
					s.edges = append(s.edges, loop[i%len(loop)])
				}
				sides = append(sides, s)
			}
		}
		if len(sides) == before { // that room lies all around
			sides = append(sides, &side{loop, row})
		}
	}
	return sides
}

func (s *side) opposite(edges []rimEdge, sideOf map[[2]int]*side) (others []*side) {
	for _, i := range s.edges {
		for _, j := range edges[i].facing {
			if other := sideOf[[2]int{j, edges[i].room.Row}]; other != nil && edges[j].room.Row == s.toward && !slices.Contains(others, other) {
				others = append(others, other)
			}
		}
	}
	return others
}

func (s *side) isLinked(edges []rimEdge) bool {
	return slices.ContainsFunc(s.edges, func(i int) bool { return edges[i].room.Walkmesh.Link(edges[i].edge) == s.toward })
}

func (s *side) doorway(edges []rimEdge) *level.Doorway {
	d := &level.Doorway{Room: edges[s.edges[0]].room}
	for _, i := range s.edges {
		d.Edges = append(d.Edges, edges[i].edge)
	}
	d.Position = d.Room.Walkmesh.Middle(d.Edges)
	return d
}

// isOpen reports whether a person could cross a joint somewhere without going
// through a wall of either room, be it drawn or in its walkmesh.
func isOpen(j level.Joint) bool {
	narrow := j.A
	if j.B.Room.Walkmesh.Length(j.B.Edges) < j.A.Room.Walkmesh.Length(j.A.Edges) {
		narrow = j.B
	}
	if narrow.Room.Walkmesh.Length(narrow.Edges) < floor.Radius {
		return false
	}
	const chest, reach = 1.1, 0.3
	for _, index := range narrow.Edges {
		edge := narrow.Room.Walkmesh.Edge(index)
		out := geom.Toward(geom.Heading(edge.Direction()) - 90)
		for _, share := range [...]float64{0.5, 0.25, 0.75} {
			from := edge.At(share).Add(geom.Vec3{0, 0, chest}).Sub(out.Mul(reach))
			if to := from.Add(out.Mul(2 * reach)); edge.Length() > leastOverlap && !blocks(j.A.Room, from, to) && !blocks(j.B.Room, from, to) {
				return true
			}
		}
	}
	return false
}

// blocks reports whether a wall of the room lies between two points.
func blocks(room *level.Room, from, to geom.Vec3) bool {
	crosses := func(t geom.Triangle, from, to geom.Vec3) bool {
		crossing, ok := t.Cross(&geom.Ray{Origin: from, Direction: geom.Unit(to.Sub(from))})
		return ok && crossing.Distance <= geom.Distance(from, to)
	}
	mesh := room.Walkmesh
	for face := mesh.Walkable; face < len(mesh.Faces); face++ {
		if mesh.Faces[face].Material.Solid() && crosses(mesh.Triangle(face), from, to) {
			return true
		}
	}
	shape, err := scene.ShapeOf(room.Model)
	if err != nil {
		return false // check reports the model
	}
	back := room.Placement.Inverse()
	from, to = back.Point(from), back.Point(to)
	for face := range shape.Near(geom.BoxOf(from, to)) {
		if crosses(face.Triangle, from, to) && face.Mesh.Opaque() {
			return true
		}
	}
	return false
}

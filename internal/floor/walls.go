package floor

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/disjoint"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

const (
	// wallHeight is that of a new wall with none beside it to go by: that of the
	// games' doors, under which the camera passes.
	wallHeight = 2.5
	// lowestTop is the least height of a wall beside it that it takes after.
	lowestTop = 2.2
	// exitDepth is how far behind an exit its wall stands. An exit works only for
	// a player whose centre gets into its door.
	exitDepth = Radius + 0.05
)

// wallOff stands a wall on each edge of the floor that has no link and no wall,
// and runs between two vertices that a doorway had or was given.
func wallOff(mesh *bwm.Mesh, doorways []*doorwayLine) {
	ofDoorway := make([]bool, len(mesh.Vertices))
	exits, stays := map[[2]int]bool{}, map[int]bool{}
	for _, c := range doorways {
		for _, v := range c.touched {
			ofDoorway[v], stays[v] = true, c.stays
		}
		for i := 0; c.isExit && i < c.edges(); i++ {
			exits[[2]int{c.vertices[i], c.vertices[i+1]}] = true
		}
	}
	var bare []int
	before := room{Mesh: mesh}
	for edge := range 3 * mesh.Walkable {
		if from, to := mesh.Ends(edge); ofDoorway[from] && ofDoorway[to] && mesh.Link(edge) == bwm.NoLink &&
			length(mesh.Edge(edge)) > epsilon && !hasEdge(mesh, to, from) && !before.isWalled(mesh.Edge(edge)) {
			bare = append(bare, edge)
		}
	}
	for len(bare) > 0 {
		var s geom.Segment
		from, to := mesh.Ends(bare[0])
		s, bare = takeStraightRun(mesh, bare, exits)
		if exits[[2]int{from, to}] {
			back := inward(s).Mul(-exitDepth)
			s = geom.Segment{A: s.A.Add(back), B: s.B.Add(back)}
		}
		// Away from hooks a wall leans a little rather than add vertices, by which
		// other tools tell that the walkmesh is still the kit's.
		lean := wallSlack
		if stays[from] && stays[to] && length(s) > 2*deepestLean {
			lean = deepestLean
		}
		topA, topB := wallTop(mesh, s.A, lean), wallTop(mesh, s.B, lean)
		mesh.AddWall(geom.Triangle{s.B, s.A, topA})
		mesh.AddWall(geom.Triangle{s.B, topA, topB})
	}
}

func hasEdge(mesh *bwm.Mesh, from, to int) bool {
	_, ok := findEdge(mesh, from, to)
	return ok
}

// takeStraightRun takes out of edges the first and those that continue it in a
// straight line, and returns that line. One wall serves for all of them.
func takeStraightRun(mesh *bwm.Mesh, edges []int, exits map[[2]int]bool) (geom.Segment, []int) {
	isExit := func(edge int) bool { from, to := mesh.Ends(edge); return exits[[2]int{from, to}] }
	first, run := edges[0], mesh.Edge(edges[0])
	edges = edges[1:]
	for i := 0; i < len(edges); i++ {
		s := mesh.Edge(edges[i])
		joined, bend := geom.Segment{A: run.A, B: s.B}, s.A
		if s.B == run.A {
			joined, bend = geom.Segment{A: s.A, B: run.B}, s.B
		} else if s.A != run.B {
			continue
		}
		if joined.Distance(bend) < closedGap && isExit(edges[i]) == isExit(first) {
			run, edges, i = joined, slices.Delete(edges, i, i+1), -1
		}
	}
	return run, edges
}

// wallTop returns the top of a new wall's end: that of the wall which ends there, if any.
func wallTop(mesh *bwm.Mesh, foot geom.Vec3, lean float64) geom.Vec3 {
	top, least := foot.Add(geom.Vec3{0, 0, wallHeight}), lean
	for face := mesh.Walkable; face < len(mesh.Faces); face++ {
		for _, v := range &mesh.Faces[face].Vertices {
			if corner := &mesh.Vertices[v]; math.Abs(corner[0]-foot[0]) < least && corner[2]-foot[2] > lowestTop && distance(*corner, foot) < least {
				top, least = *corner, distance(*corner, foot)
			}
		}
	}
	return top
}

// clearPassage cuts the unwalkable faces out of a straight doorway, if they stop
// a walker in its middle: its hook was added where the walkmesh had a wall.
// was is the doorway before the floor was brought up to the other room's.
func (c *doorwayLine) clearPassage(was geom.Segment) {
	seam := c.ends()
	if length(seam) <= 2*Radius || c.length() > length(seam)+snapDistance {
		return
	}
	along, in := direction(seam.A, seam.B), inward(seam)
	inner, outer := max(in.Dot(was.A), in.Dot(was.B), in.Dot(seam.A))+Radius, in.Dot(seam.A)-Radius-penetration
	middle := seam.At(0.5)
	way := geom.Segment{A: middle.Add(in.Mul(inner - Radius - in.Dot(middle))), B: middle}
	isBlocked, r := false, room{Mesh: c.mesh}
	for w := range r.wallsIn(bodyBox(geom.BoxOf(way.A, way.B), Radius)) {
		isBlocked = isBlocked || within(&w.A, &w.B, &way.A, &way.B, Radius-penetration)
	}
	if isBlocked {
		cutOut(c.mesh, bodyBox(geom.BoxOf(seam.A, seam.B, way.A), math.Inf(1)), []plane{
			{along, along.Dot(seam.A)}, {along.Mul(-1), -along.Dot(seam.B)}, {in, outer}, {in.Mul(-1), -inner},
		})
	}
}

// A plane bounds the points p at which normal·p is at least offset.
type plane struct {
	normal geom.Vec3
	offset float64
}

// cutOut subtracts a convex prism from the unwalkable faces that touch a box.
func cutOut(mesh *bwm.Mesh, box geom.Box, prism []plane) {
	for face := len(mesh.Faces) - 1; face >= mesh.Walkable; face-- {
		t, material := mesh.Triangle(face), mesh.Faces[face].Material
		if own := t.Box(); !own.Touches(&box) {
			continue
		}
		inside, deep := t[:], t[:]
		var outside [][]geom.Vec3
		for _, p := range prism {
			outside = append(outside, geom.Clip(nil, inside, p.normal.Mul(-1), -p.offset))
			inside, deep = geom.Clip(nil, inside, p.normal, p.offset), geom.Clip(nil, deep, p.normal, p.offset+closedGap)
		}
		if len(deep) == 0 {
			continue
		}
		mesh.Faces = slices.Delete(mesh.Faces, face, face+1)
		for _, polygon := range outside {
			for i := 2; i < len(polygon); i++ {
				if part := (geom.Triangle{polygon[0], polygon[i-1], polygon[i]}); part.Area() > epsilon {
					mesh.AddWall(part)
					mesh.Faces[len(mesh.Faces)-1].Material = material
				}
			}
		}
	}
}

// upright is the most upward part of the normal of a face that nobody can stand on.
const upright = 0.1

// WallOffUpright makes walls of a floor's upright faces, but for the risers of
// steps, which join one level to the next. It renumbers faces and edges.
func WallOffUpright(mesh *bwm.Mesh) {
	isUpright := func(face int) bool {
		t := mesh.Triangle(face)
		return t.Box().Size()[2] > wallSlack && t.Area() > epsilon && math.Abs(t.Normal()[2]) < upright
	}
	var faces []int
	for face := range mesh.Walkable {
		if isUpright(face) {
			faces = append(faces, face)
		}
	}
	if faces == nil {
		return
	}
	adjacency, groups := mesh.Adjacency(), disjoint.New(mesh.Walkable)
	for edge, other := range adjacency {
		if other != bwm.Open && isUpright(edge/3) && isUpright(other/3) {
			groups.Join(edge/3, other/3)
		}
	}
	// For each group, the box round the edges by which one steps onto it.
	sills := slices.Repeat([]geom.Box{geom.BoxOf()}, mesh.Walkable)
	for _, face := range faces {
		for edge := 3 * face; edge < 3*face+3; edge++ {
			if other := adjacency[edge]; other != bwm.Open && !isUpright(other/3) || mesh.Link(edge) != bwm.NoLink {
				sills[groups.Find(face)].Add(mesh.Edge(edge).At(0.5))
			}
		}
	}
	for _, face := range slices.Backward(faces) {
		sill, height := sills[groups.Find(face)], mesh.Triangle(face).Box().Size()[2]
		if sill.IsEmpty() || sill.Size()[2] < height/2 || height > stepHeight {
			v := mesh.Faces[face].Vertices
			mesh.Faces = append(slices.Delete(mesh.Faces, face, face+1), bwm.NewFace(v[0], v[1], v[2], bwm.NonWalk))
			mesh.Walkable--
		}
	}
}

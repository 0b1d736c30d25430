package floor_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// A judge measures against plain lists of walls and triangles, with none of the
// package's walking from face to face.
type judge struct {
	*floor.Floor
	walls     []geom.Segment
	wallIndex bvh.Tree
}

func newJudge(f *floor.Floor) *judge {
	j := &judge{Floor: f}
	var boxes []geom.Box
	for row := range f.Rows() {
		for edge, linked := range f.Perimeter(row) {
			if !linked || f.Rows() == 1 {
				j.walls, boxes = append(j.walls, edge), append(boxes, geom.BoxOf(edge.A, edge.B))
			}
		}
	}
	j.wallIndex = bvh.New(boxes)
	return j
}

// clearance returns how near a line comes to a wall on its level, up to 1 m.
func (j *judge) clearance(a, b geom.Vec3) float64 {
	least, line := 1.0, geom.Segment{A: geom.Flat(a), B: geom.Flat(b)}
	for i := range j.wallIndex.Touching(geom.BoxOf(a, b).Grown(1)) {
		w := geom.Segment{A: geom.Flat(j.walls[i].A), B: geom.Flat(j.walls[i].B)}
		if geom.Side(a, b, w.A)*geom.Side(a, b, w.B) < 0 && geom.Side(w.A, w.B, a)*geom.Side(w.A, w.B, b) < 0 {
			return 0
		}
		least = min(least, w.Distance(line.A), w.Distance(line.B), line.Distance(w.A), line.Distance(w.B))
	}
	return least
}

// checkWalls requires an unwalkable face along each outer edge that has no link.
func checkWalls(t reporter, meshes ...*bwm.Mesh) {
	t.Helper()
	for row, mesh := range meshes {
		for _, edge := range slices.Concat(mesh.Perimeter()...) {
			if middle := mesh.Edge(edge).At(0.5); mesh.Link(edge) == bwm.NoLink && wallDistance(mesh, middle) > 0.03 {
				t.Errorf("room %d has no wall at %v", row, middle)
			}
		}
	}
}

// wallDistance returns how far p is from an edge of an unwalkable face, in plan.
func wallDistance(mesh *bwm.Mesh, p geom.Vec3) float64 {
	least := math.Inf(1)
	for edge := 3 * mesh.Walkable; edge < 3*len(mesh.Faces); edge++ {
		s := mesh.Edge(edge)
		if min(s.A[0], s.B[0])-p[0] < least && p[0]-max(s.A[0], s.B[0]) < least && min(s.A[1], s.B[1])-p[1] < least && p[1]-max(s.A[1], s.B[1]) < least {
			least = min(least, geom.Segment{A: geom.Flat(s.A), B: geom.Flat(s.B)}.Distance(geom.Flat(p)))
		}
	}
	return least
}

func covers(mesh *bwm.Mesh, p geom.Vec3) bool {
	for face := range mesh.Walkable {
		if _, ok := mesh.Triangle(face).HeightAt(p); ok {
			return true
		}
	}
	return false
}

// checkLinks requires sound files, in which each link has the named room's floor
// right behind it, and is answered.
func checkLinks(t reporter, meshes []*bwm.Mesh) {
	t.Helper()
	for row, mesh := range meshes {
		file := mesh.Encode()
		if flaws := bwm.Verify(file); flaws != nil {
			t.Errorf("room %d: %v", row, flaws)
		}
		stored, _ := bwm.Decode(file)
		for _, run := range stored.Runs() {
			answered := false
			for _, back := range meshes[run.Link].Runs() {
				answered = answered || back.Link == row
			}
			if !answered {
				t.Errorf("room %d does not answer room %d", run.Link, row)
			}
			for _, edge := range run.Edges {
				s := stored.Edge(edge)
				if !hasTwin(meshes[run.Link], row, mesh.Edge(edge)) && !covers(meshes[run.Link], s.At(0.5)) {
					t.Errorf("room %d: the edge %v is not one of room %d too", row, s, run.Link)
				}
				out := geom.Toward(geom.Heading(s.Direction()) - 90)
				for along := 0.025; along < s.Length()-0.025; along += 0.1 {
					if p := s.At(along / s.Length()).Add(out.Mul(0.002)); !covers(meshes[run.Link], p) {
						t.Fatalf("room %d links to room %d at %v, where that has no floor", row, run.Link, p)
					}
				}
			}
		}
	}
}

// hasTwin reports whether an edge that links to a row runs back exactly along s, in plan.
func hasTwin(mesh *bwm.Mesh, row int, s geom.Segment) bool {
	for edge := range 3 * mesh.Walkable {
		if back := mesh.Edge(edge); mesh.Link(edge) == row && geom.Flat(back.A) == geom.Flat(s.B) && geom.Flat(back.B) == geom.Flat(s.A) {
			return true
		}
	}
	return false
}

// A verdict sums up a graph.
type verdict struct {
	scrapes int // links that come nearer to a wall than a walker's radius
	blind   int // sampled places of a walker from which no point is in sight
	lost    int // those of them from which none is after a step aside either
	places  int
}

// checkPaths requires a graph in one piece that stays on the reachable floor and
// enters every reachable room.
func (j *judge) checkPaths(t reporter, entry floor.Spot, g floor.Graph) (v verdict) {
	t.Helper()
	reach, _ := j.Reach(context.Background(), entry, floor.Radius)
	if pieces := piecesOf(g); pieces != 1 {
		t.Fatalf("the graph is in %d pieces", pieces)
	}
	entered := make([]bool, j.Rows())
	var boxes []geom.Box
	for _, p := range g.Points {
		spot := spotAt(t, j.Floor, geom.From32(geom.To32(p)))
		if !reach.Contains(spot) {
			t.Errorf("the point at %v cannot be reached", p)
		}
		entered[spot.Row], boxes = true, append(boxes, geom.BoxOf(p))
	}
	for _, link := range g.Links {
		if clearance := j.clearance(g.Points[link[0]], g.Points[link[1]]); clearance == 0 {
			t.Errorf("the link from %v to %v leaves the floor", g.Points[link[0]], g.Points[link[1]])
		} else if clearance < floor.Radius-0.001 {
			v.scrapes++
		}
	}
	points, random := bvh.New(boxes), rand.New(rand.NewPCG(1, 2))
	for row := range j.Rows() {
		if reach.Room(row) != entered[row] {
			t.Errorf("room %d: reached is %v, but has points is %v", row, reach.Room(row), entered[row])
		}
		for face, triangle := range j.Ground(row) {
			for range 1 + int(triangle.Area()) {
				p := geom.Lerp(triangle[0], geom.Lerp(triangle[1], triangle[2], random.Float64()), math.Sqrt(random.Float64()))
				if j.clearance(p, p) < floor.Radius || !reach.Contains(floor.Spot{At: p, Row: row, Face: face}) {
					continue
				}
				v.places++
				if !j.seesAny(p, g.Points, points) {
					v.blind++
					if !slices.ContainsFunc([]float64{0, 45, 90, 135, 180, 225, 270, 315}, func(heading float64) bool {
						aside := p.Add(geom.Toward(heading).Mul(floor.Radius))
						return j.seesAny(aside, g.Points, points)
					}) {
						v.lost++
					}
				}
			}
		}
	}
	return v
}

func (j *judge) seesAny(p geom.Vec3, points []geom.Vec3, index bvh.Tree) bool {
	for _, reach := range []float64{4, 15} {
		for i := range index.Touching(geom.BoxOf(p).Grown(reach)) {
			if j.clearance(p, points[i]) > 0 {
				return true
			}
		}
	}
	return false
}

func piecesOf(g floor.Graph) int {
	neighbours, seen, pieces := make([][]int, len(g.Points)), make([]bool, len(g.Points)), 0
	for _, link := range g.Links {
		neighbours[link[0]], neighbours[link[1]] = append(neighbours[link[0]], link[1]), append(neighbours[link[1]], link[0])
	}
	var visit func(int)
	visit = func(i int) {
		if !seen[i] {
			seen[i] = true
			for _, next := range neighbours[i] {
				visit(next)
			}
		}
	}
	for i := range seen {
		if !seen[i] {
			pieces++
			visit(i)
		}
	}
	return pieces
}

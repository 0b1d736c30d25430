package floor_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

func at(x, y float64) geom.Vec3 { return geom.Vec3{x, y, 0} }

// fan returns the triangles of a convex polygon.
func fan(corners ...geom.Vec3) []geom.Triangle {
	var triangles []geom.Triangle
	for i := 2; i < len(corners); i++ {
		triangles = append(triangles, geom.Triangle{corners[0], corners[i-1], corners[i]})
	}
	return triangles
}

func slab(x0, y0, x1, y1, z float64) []geom.Triangle {
	return fan(geom.Vec3{x0, y0, z}, geom.Vec3{x1, y0, z}, geom.Vec3{x1, y1, z}, geom.Vec3{x0, y1, z})
}

// meshOf returns a floor with a wall on each outer edge.
func meshOf(parts ...[]geom.Triangle) *bwm.Mesh {
	mesh := bareMesh(parts...)
	for _, edge := range slices.Concat(mesh.Perimeter()...) {
		addWall(mesh, mesh.Edge(edge).A, mesh.Edge(edge).B)
	}
	return mesh
}

func addWall(mesh *bwm.Mesh, a, b geom.Vec3) {
	up := geom.Vec3{0, 0, 2.5}
	mesh.AddWall(geom.Triangle{b, a, a.Add(up)})
	mesh.AddWall(geom.Triangle{b, a.Add(up), b.Add(up)})
}

func bareMesh(parts ...[]geom.Triangle) *bwm.Mesh {
	var triangles []geom.Triangle
	var materials []bwm.Material
	for _, part := range parts {
		for _, t := range part {
			triangles, materials = append(triangles, t), append(materials, bwm.Stone)
		}
	}
	return bwm.New(triangles, materials)
}

// tiles returns a floor with a square for each '#'. The last line lies on the X axis.
func tiles(size float64, plan string) *bwm.Mesh {
	var parts [][]geom.Triangle
	lines := strings.Fields(plan)
	for i, line := range lines {
		for x, tile := range line {
			if x, y := float64(x), float64(len(lines)-1-i); tile == '#' {
				parts = append(parts, slab(x*size, y*size, (x+1)*size, (y+1)*size, 0))
			}
		}
	}
	return meshOf(parts...)
}

// maze draws a floor of warped tiles with holes, and so with necks of all widths.
func maze(t *rapid.T, side int, size float64) *bwm.Mesh {
	warp := rapid.IntRange(-24, 24)
	grid := make([]geom.Vec3, (side+1)*(side+1))
	for i := range grid {
		grid[i] = at(float64(i%(side+1))+float64(warp.Draw(t, "x"))/100, float64(i/(side+1))+float64(warp.Draw(t, "y"))/100).Mul(size)
	}
	var triangles []geom.Triangle
	for i := range side * side {
		k := i + i/side
		both := fan(grid[k], grid[k+1], grid[k+side+2], grid[k+side+1])
		switch rapid.IntRange(0, 9).Draw(t, "tile") {
		case 1:
			both = both[:1]
		case 2:
			both = both[1:]
		case 3:
			both = both[:max(0, 1-i)]
		}
		triangles = append(triangles, both...)
	}
	return meshOf(triangles)
}

// doorway returns the side of a joint made of the outer edges that keep says, and takes their walls away.
func doorway(mesh *bwm.Mesh, row int, keep func(geom.Segment) bool) floor.Side {
	for _, loop := range mesh.Perimeter() {
		for _, edge := range loop {
			if keep(mesh.Edge(edge)) {
				mesh.SetLink(edge, 99)
				s := geom.Segment{A: geom.Flat(mesh.Edge(edge).A), B: geom.Flat(mesh.Edge(edge).B)}
				walls := slices.DeleteFunc(mesh.Faces[mesh.Walkable:], func(f bwm.Face) bool {
					return !slices.ContainsFunc(f.Vertices[:], func(v int) bool { return s.Distance(geom.Flat(mesh.Vertices[v])) > 1e-9 })
				})
				mesh.Faces = mesh.Faces[:mesh.Walkable+len(walls)]
			}
		}
	}
	side := floor.Side{Mesh: mesh, Row: row, Edges: mesh.Runs()[0].Edges}
	mesh.ClearLinks()
	return side
}

func onX(x float64) func(geom.Segment) bool {
	return func(s geom.Segment) bool { return s.A[0] == x && s.B[0] == x }
}

// pair returns two rooms that are joined where x is 0.
func pair(west, east *bwm.Mesh) *floor.Floor {
	floor.Join(floor.Joint{A: doorway(west, 0, onX(0)), B: doorway(east, 1, onX(0))})
	return floor.New([]*bwm.Mesh{west, east})
}

func alone(mesh *bwm.Mesh) *floor.Floor { return floor.New([]*bwm.Mesh{mesh}) }

// A reporter is a *testing.T or a *rapid.T.
type reporter interface {
	Helper()
	Errorf(string, ...any)
	Fatalf(string, ...any)
}

func spotAt(t reporter, f *floor.Floor, p geom.Vec3) floor.Spot {
	t.Helper()
	spot, ok := f.Under(p)
	if !ok {
		t.Fatalf("no floor under %v", p)
	}
	return spot
}

func reachFrom(t *testing.T, f *floor.Floor, from floor.Spot, radius float64) *floor.Reach {
	t.Helper()
	reach, err := f.Reach(t.Context(), from, radius)
	if err != nil {
		t.Fatal(err)
	}
	return reach
}

package generate

import (
	"math"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// isCorridor reports whether the template is only a way through. Shape alone cannot
// tell a wide corridor from a narrow room, so the name decides doubtful cases.
func (p *template) isCorridor(mesh *bwm.Mesh) bool {
	const timesDoorway, widestJunction, widestCorridor = 1.58 + tieMargin, 9.7 + tieMargin, 12.1 + tieMargin
	if len(p.passable) < 2 {
		return false
	}
	widest := 0.0
	for _, local := range p.passable {
		widest = max(widest, min(widestJunction, timesDoorway*local.Width()))
	}
	name := strings.ToLower(p.Name)
	named := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	if named("hall", "corridor", "passage", "corner", "tunnel", "connector") {
		widest = widestCorridor
	} else if named("junction", "cross") {
		widest = widestJunction
	}
	return breadth(mesh) < widest
}

// breadth returns about the width of the largest circle within the floor's
// outer walls. Furniture does not count.
func breadth(mesh *bwm.Mesh) float64 {
	const mostSamples = 200
	var walls []wall
	for _, loop := range mesh.Perimeter() {
		turning := 0.0
		for _, edge := range loop {
			turning += geom.Side(geom.Vec3{}, mesh.Edge(edge).A, mesh.Edge(edge).B)
		}
		for _, edge := range loop {
			if e := mesh.Edge(edge); turning > 0 && geom.Flat(e.A) != geom.Flat(e.B) {
				walls = append(walls, wall{e.A[0], e.A[1], e.B[0] - e.A[0], e.B[1] - e.A[1]})
			}
		}
	}
	radius := 0.0 // squared
	for face := 0; face < mesh.Walkable && len(walls) > 0; face += 1 + mesh.Walkable/mostSamples {
		t := mesh.Triangle(face)
		for _, at := range []geom.Vec3{t.Center(), t.Edge(0).At(0.5), t.Edge(1).At(0.5), t.Edge(2).At(0.5)} {
			nearest := math.Inf(1)
			for i := 0; i < len(walls) && nearest > radius; i++ {
				nearest = min(nearest, walls[i].squaredDistance(at[0], at[1]))
			}
			radius = max(radius, nearest)
		}
	}
	return 2 * math.Sqrt(radius)
}

// A wall is an edge in plan: its start, and the way to its end.
type wall struct{ x, y, dx, dy float64 }

func (w *wall) squaredDistance(x, y float64) float64 {
	x, y = x-w.x, y-w.y
	along := max(0, min(1, (x*w.dx+y*w.dy)/(w.dx*w.dx+w.dy*w.dy)))
	x, y = x-along*w.dx, y-along*w.dy
	return x*x + y*y
}

package aperture

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/doorway"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// Strays returns the holes of a geometry that are shaped like a doorway but
// have no hook. In the game a door to another module stood there, or a room that
// the kit does not join.
func Strays(g *level.Geometry) ([]Aperture, error) { return strays(g) }

// The sizes that a hole must have to be taken for a doorway. Anything else may
// be a window or a balcony.
const (
	leastWidth, mostWidth   = 2.4, 9
	leastHeight, mostHeight = 2, 6
	mostSill                = 0.35
)

var strays = level.Derive(func(g *level.Geometry) ([]Aperture, error) {
	known, err := Of(g)
	if err != nil {
		return nil, err
	}
	// A hook that is off its doorway closes nothing.
	known = slices.DeleteFunc(slices.Clone(known), func(a Aperture) bool { return a.Passage.IsShut() })
	floor := g.Floor
	shape, _ := scene.ShapeOf(g.Model) // Of has read it
	var found []Aperture
	// A doorway that the walkmesh marks can be several edges.
	var candidates [][]int
	for _, marked := range doorway.Marked(floor) {
		candidates = append(candidates, marked.Edges)
	}
	for _, edge := range slices.Concat(floor.Perimeter()...) {
		candidates = append(candidates, []int{edge})
	}
	for _, edges := range candidates {
		edge := floor.Span(edges)
		isThere := func(a Aperture) bool {
			return slices.Contains(a.Edges, edges[0]) || geom.Distance(a.Frame.Position, edge.At(0.5)) < (a.High[0]-a.Low[0])/2
		}
		isHook := func(h level.Hook) bool { return slices.Equal(h.Edges, edges) }
		if edge.Length() < leastWidth || edge.Length() > mostWidth || slices.ContainsFunc(g.Hooks, isHook) || slices.ContainsFunc(known, isThere) || slices.ContainsFunc(found, isThere) {
			continue
		}
		if hole, ok := strayAt(shape, edge); ok {
			hole.Edges = edges
			found = append(found, hole)
		}
	}
	return found, nil
})

func strayAt(shape *scene.Shape, edge geom.Segment) (Aperture, bool) {
	out := geom.Toward(geom.Heading(edge.Direction()) - 90)
	eye := func(share float64) geom.Vec3 { return edge.At(share).Add(geom.Vec3{0, 0, eyeHeight}).Sub(out.Mul(0.5)) }
	// A ray nearly always meets a wall at once, so a short stretch is searched first.
	for _, length := range []float64{2, shape.Box.Size().Len()} {
		for _, share := range []float64{0.25, 0.5, 0.75} {
			if isStopped(shape, geom.Ray{Origin: eye(share), Direction: out}, length) {
				return Aperture{}, false
			}
		}
	}
	// The floor can end before the wall that has the hole.
	for _, step := range []float64{0, 0.5, 1} {
		origin := edge.At(0.5).Add(out.Mul(step))
		view := viewOf(shape, origin, edge)
		hole, closed := view.hole(depths[:4], searchBounds{0.35 * edge.Length(), mostHeight, mostSill})
		if closed && hole.High[1] > leastHeight && hole.Low[1] < mostSill {
			return view.finish(hole), true
		}
	}
	return Aperture{}, false
}

// isStopped reports whether a ray meets a face near its first stretch.
func isStopped(shape *scene.Shape, ray geom.Ray, length float64) bool {
	for face := range shape.Near(geom.BoxOf(ray.Origin, ray.At(length))) {
		if _, ok := face.Triangle.Cross(&ray); ok {
			return true
		}
	}
	return false
}

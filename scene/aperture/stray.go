package aperture

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/scene"
)

// Strays returns the holes of a component that are shaped like a doorway but
// have no hook. In the game a door to another module stood there, or a room that
// the kit does not join.
func Strays(c *kit.Component) ([]Aperture, error) { return strays(c) }

// The sizes that a hole must have to be taken for a doorway. Anything else may
// be a window or a balcony.
const (
	leastWidth, mostWidth   = 2.4, 9
	leastHeight, mostHeight = 2, 6
	mostSill                = 0.35
)

var strays = kit.Derive(func(c *kit.Component) ([]Aperture, error) {
	known, err := Of(c)
	if err != nil {
		return nil, err
	}
	// Of has read both.
	floor, _ := c.Walkmesh()
	shape, _ := scene.ShapeOf(c.Model)
	var found []Aperture
	for _, index := range slices.Concat(floor.Perimeter()...) {
		edge := floor.Edge(index)
		isThere := func(a Aperture) bool { return geom.Distance(a.Frame.Position, edge.At(0.5)) < (a.High[0]-a.Low[0])/2 }
		if edge.Length() < leastWidth || edge.Length() > mostWidth || slices.ContainsFunc(known, isThere) || slices.ContainsFunc(found, isThere) {
			continue
		}
		if hole, ok := strayAt(shape, edge); ok {
			found = append(found, hole)
		}
	}
	return found, nil
})

func strayAt(shape *scene.Shape, edge geom.Segment) (Aperture, bool) {
	out := geom.Toward(geom.Heading(edge.Direction()) - 90)
	// Not from the very middle, where two halves of a wall tend to meet.
	for _, share := range []float64{0.47, 0.27, 0.73} {
		if isStopped(shape, geom.Ray{Origin: edge.At(share).Add(geom.Vec3{0, 0, eyeHeight}).Sub(out.Mul(0.5)), Direction: out}) {
			return Aperture{}, false
		}
	}
	// The floor can end before the wall that has the hole.
	for _, step := range []float64{0, 0.5, 1} {
		hole := siteOf(shape, edge.At(0.5).Add(out.Mul(step)), edge).aperture()
		size := hole.High.Sub(hole.Low)
		if !hole.Open && size[0] < min(mostWidth, 1.7*edge.Length()) && leastHeight < size[1] && size[1] < mostHeight &&
			-mostSill < hole.Low[1] && hole.Low[1] < mostSill {
			return hole, true
		}
	}
	return Aperture{}, false
}

// isStopped reports whether a level ray meets the shape. It nearly always meets a
// wall at once, so a short stretch is searched first.
func isStopped(shape *scene.Shape, ray geom.Ray) bool {
	for _, length := range []float64{2, shape.Box.Size().Len()} {
		for face := range shape.Near(geom.BoxOf(ray.Origin, ray.At(length))) {
			if _, ok := face.Triangle.Cross(&ray); ok {
				return true
			}
		}
	}
	return false
}

package floor

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// Samples returns count points that are spread over a floor by its area.
func Samples(mesh *bwm.Mesh, count int) []geom.Vec3 {
	const golden = 0.6180339887498949
	total := Area(mesh)
	points, passed := make([]geom.Vec3, 0, count), 0.0
	for face := range mesh.Walkable {
		t := mesh.Triangle(face)
		area := groundArea(t)
		for area > 0 && len(points) < count {
			next := (float64(len(points)) + 0.5) / float64(count) * total
			if next > passed+area {
				break
			}
			_, across := math.Modf(float64(len(points)+1) * golden)
			points = append(points, geom.Lerp(t[0], geom.Lerp(t[1], t[2], across), math.Sqrt(max(0, next-passed)/area)))
		}
		passed += area
	}
	return points
}

// groundArea returns a face's area in plan, or 0 if it faces down.
func groundArea(t geom.Triangle) float64 { return max(0, geom.Side(t[0], t[1], t[2])/2) }

// Area returns that of a floor in plan.
func Area(mesh *bwm.Mesh) (total float64) {
	for face := range mesh.Walkable {
		total += groundArea(mesh.Triangle(face))
	}
	return total
}

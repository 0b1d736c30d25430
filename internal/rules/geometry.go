package rules

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// mostNearby bounds the work where thousands of things are piled on one spot.
const mostNearby = 16

// nearby returns the first few items of a tree that touch a box.
func nearby(tree bvh.Tree, box geom.Box) (items []int) {
	for item := range tree.Touching(box) {
		if items = append(items, item); len(items) == mostNearby {
			break
		}
	}
	return items
}

// skew returns by how many degrees two lines differ, from 0 to 90.
func skew(a, b float64) float64 {
	turn := math.Abs(geom.Turn(a, b))
	return min(turn, 180-turn)
}

// sampleFloor returns count points that are spread over a floor by its area.
func sampleFloor(mesh *bwm.Mesh, count int) []geom.Vec3 {
	const golden = 0.6180339887498949
	total := floorArea(mesh)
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

func floorArea(mesh *bwm.Mesh) (total float64) {
	for face := range mesh.Walkable {
		total += groundArea(mesh.Triangle(face))
	}
	return total
}

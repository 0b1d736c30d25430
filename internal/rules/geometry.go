package rules

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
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

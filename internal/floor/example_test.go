package floor_test

import (
	"fmt"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

func Example() {
	// A room of 6 by 4 m, without walls, whose edge 1 is the doorway at x = 0.
	west := bwm.New([]geom.Triangle{
		{{-6, -2, 0}, {0, -2, 0}, {0, 2, 0}},
		{{-6, -2, 0}, {0, 2, 0}, {-6, 2, 0}},
	}, []bwm.Material{bwm.Stone, bwm.Stone})
	// The same room, turned round and a metre to the side.
	placement := geom.Placement{Rotation: 180, Position: geom.Vec3{0, 1, 0}}
	east := west.Placed(placement)

	seams := floor.Join(floor.Joint{
		A: floor.Side{Mesh: west, Row: 0, Edges: []int{1}},
		B: floor.Side{Mesh: east, Row: 1, Edges: bwm.PlacedRun([]int{1}, placement)},
	})
	fmt.Printf("linked over %.1f m\n", seams[0].Width)

	f := floor.New([]*bwm.Mesh{west, east})
	spot, _ := f.Standing(0)
	spot = f.Step(spot, geom.Vec3{20, 0, 0}, floor.Radius)
	fmt.Printf("stopped in room %d at x = %.2f\n", spot.Row, spot.At.X())
	// Output:
	// linked over 3.0 m
	// stopped in room 1 at x = 6.00
}

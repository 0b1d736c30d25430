package leak

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/scene"
)

const (
	// FloorSamples is at how many places in a room the drawn floor is sought.
	FloorSamples = 48
	// floorSlack is how far from the walkmesh it may lie, as on stairs.
	floorSlack = 0.5
)

// DrawsFloor reports whether a shape has a face under or just over a point of a walkmesh.
func DrawsFloor(shape *scene.Shape, p geom.Vec3) bool {
	slack := geom.Vec3{0, 0, floorSlack}
	for face := range shape.Near(geom.BoxOf(p.Sub(slack), p.Add(slack))) {
		if z, ok := face.Triangle.HeightAt(p); ok && math.Abs(z-p[2]) <= floorSlack {
			return true
		}
	}
	return false
}

// Undrawn returns those of a walkmesh's [FloorSamples] under which a shape at origin draws nothing.
func Undrawn(walkmesh *bwm.Mesh, shape *scene.Shape, origin geom.Vec3) []geom.Vec3 {
	return slices.DeleteFunc(floor.Samples(walkmesh, FloorSamples), func(p geom.Vec3) bool { return DrawsFloor(shape, p.Sub(origin)) })
}

// LacksFloor reports whether so many samples are more than grilles and seams account for.
func LacksFloor(undrawn []geom.Vec3) bool { return 12*len(undrawn) >= FloorSamples }

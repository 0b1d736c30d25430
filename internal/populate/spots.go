package populate

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/obstacle"
	"github.com/kotorkit/kotorkit/kit"
)

// In metres.
const (
	wallClearance    = 0.8 // of an enemy
	doorwayClearance = 2.0
	// furnitureClearance is kept from a placeable's middle, also where its size is not known.
	furnitureClearance = 1.5
	containerDepth     = 0.55 // from the wall to a container's middle
	gridStep           = 1.25
)

// mostSamples bounds the points tried in a room, however large.
const mostSamples = 150

// spots are the places of a component where things can stand, in its frame.
type spots struct {
	component *kit.Component
	furniture []geom.Vec3
	obstacles []level.Obstacle

	floor      *floor.Floor // without what the furniture covers
	open       []geom.Vec3
	containers []geom.Pose
}

func newSpots(c *kit.Component, furnished bool, footprints *obstacle.Footprints) *spots {
	s := &spots{component: c}
	for _, o := range kitparts.Furniture(c) {
		if furnished && o.Kind == gamefile.Placeable {
			s.furniture, s.obstacles = append(s.furniture, o.Position), append(s.obstacles, footprints.Of(o)...)
			// In a mirrored room its model is not mirrored, so to the room it seems so.
			flip := o.Placement().Inverse().Then(geom.Placement{FlipX: true}).Then(o.Placement())
			for _, flipped := range footprints.Of(o) {
				for i, corner := range flipped.Outline {
					flipped.Outline[i] = flip.Point(corner)
				}
				slices.Reverse(flipped.Outline)
				s.obstacles = append(s.obstacles, flipped)
			}
		}
	}
	return s
}

// isClear reports whether a person at p is out of the furniture.
func (s *spots) isClear(p geom.Vec3) bool {
	spot, ok := s.floor.Under(p)
	return len(s.furniture) == 0 || ok && s.floor.Clearance(spot, floor.Radius) >= floor.Radius && !s.isNearFurniture(spot.At)
}

func (s *spots) isNearFurniture(p geom.Vec3) bool {
	return slices.ContainsFunc(s.furniture, func(other geom.Vec3) bool { return millimetres(p, other) < 1000*furnitureClearance })
}

func (s *spots) find() {
	walkmesh, _ := s.component.Walkmesh() // Resolve has read both
	doorways, _ := s.component.Doorways()
	s.floor = floor.New([]*bwm.Mesh{obstacle.Cut(walkmesh, s.obstacles)})
	reach, ok := s.floor.MainReach(0)
	if !ok {
		return
	}
	// has reports whether a spot can be walked to, and has so much room.
	has := func(spot floor.Spot, clearance float64) bool {
		return !slices.ContainsFunc(doorways, func(d kit.Doorway) bool { return geom.Round(d.Span.Distance(spot.At), 3) < doorwayClearance }) &&
			!s.isNearFurniture(spot.At) && geom.Round(s.floor.Clearance(spot, clearance), 3) >= clearance && reach.Contains(spot)
	}
	box := walkmesh.Box()
	size, middle := box.Size(), geom.RoundVec(box.Center(), 1)
	step := max(gridStep, geom.Round(math.Sqrt(size[0]*size[1]/mostSamples), 1))
	columns, rows := min(int(size[0]/2/step), mostSamples), min(int(size[1]/2/step), mostSamples)
	for column := -columns; column <= columns; column++ {
		for row := -rows; row <= rows; row++ {
			at := geom.RoundVec(middle.Add(geom.Vec3{float64(column) * step, float64(row) * step}), 3)
			if spot, ok := s.floor.Under(at); ok && has(spot, wallClearance) {
				s.open = append(s.open, geom.RoundVec(spot.At, 3))
			}
		}
	}
	s.findContainerPoses(walkmesh, has)
}

// findContainerPoses finds places with a wall behind, and room to pass in front.
// A room without any takes a container in the open.
func (s *spots) findContainerPoses(walkmesh *bwm.Mesh, has func(floor.Spot, float64) bool) {
	const width, passage = 1.3, 1.2
	for _, edge := range slices.Concat(walkmesh.Perimeter()...) {
		wall := walkmesh.Edge(edge)
		if geom.Round(wall.Length(), 3) < width {
			continue
		}
		inward := mesh.Left(wall)
		spot, onFloor := s.floor.Under(wall.At(0.5).Add(inward.Mul(containerDepth)))
		front, inFront := s.floor.Under(spot.At.Add(inward.Mul(passage)))
		if onFloor && inFront && has(spot, containerDepth-0.05) && has(front, wallClearance) {
			s.containers = append(s.containers, geom.Pose{Position: geom.RoundVec(spot.At, 3), Facing: geom.Wrap(geom.Round(geom.Heading(inward), 1))})
		}
	}
	if len(s.containers) > 0 {
		return
	}
	for _, at := range s.open {
		if spot, ok := s.floor.Under(at); ok && has(spot, passage+0.3) {
			s.containers = append(s.containers, geom.Pose{Position: at})
		}
	}
}

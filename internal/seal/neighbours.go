package seal

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/mesh"
)

// neighbours returns the spaces, in the world, of the other doorways in a doorway's
// wall. Its pieces keep out of them: a sheet that the wall hides would show there.
func (s *side) neighbours() (spaces []mesh.Volume) {
	const widestTurn, farthest, jamb, inset = 60, 10, 0.3, 0.01
	for _, d := range s.doorway.Room.Doorways {
		if d == s.doorway || math.Abs(geom.Turn(d.Heading, s.doorway.Heading)) > widestTurn || s.doorway.Span.Distance(d.Position) > farthest {
			continue
		}
		if other, err := sideOf(d); err == nil && !other.Open && !other.Passage.IsShut() {
			low := geom.Vec3{max(other.Low[0], other.Floor.Left-jamb), -frameReach, other.Low[1]}
			high := geom.Vec3{min(other.High[0], other.Floor.Right+jamb), frameReach, other.High[1]}
			spaces = append(spaces, mesh.BoxVolume(geom.Box{Min: low, Max: high}.Grown(-inset), other.Frame))
		}
	}
	return spaces
}

// Package drawn makes a room from an outline, in the style of another room.
package drawn

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/object"
)

// Outline returns the corners of the walls, counter-clockwise.
func (s *Room) Outline() mesh.Outline { return s.outline }

// DistanceToWall returns how far a point is from the nearest wall, in plan.
func (s *Room) DistanceToWall(p geom.Vec3) float64 {
	p = geom.Flat(p)
	return s.outline.Edge(s.nearestWall(p)).Distance(p)
}

// Fitting returns those of some doorways that fit the walls, each with no earlier one in its way.
func (s *Room) Fitting(doorways []indoor.DrawnDoorway) (fitting []indoor.DrawnDoorway) {
	var taken []opening
	for _, d := range doorways {
		if o, err := s.fit(d); err == nil && !slices.ContainsFunc(taken, o.collides) {
			fitting, taken = append(fitting, d), append(taken, o)
		}
	}
	return fitting
}

// DoorwayNear returns a doorway of about a size that fits beside the others,
// in the wall that is nearest to a point, or why none fits at the point.
func (s *Room) DoorwayNear(p geom.Vec3, size geom.Vec2) (indoor.DrawnDoorway, error) {
	const step = 0.25
	size[0] = min(size[0], MaxSide) // a map can give any width, and the search grows with it
	taken, reason := s.openings()
	wall := s.outline.Edge(s.nearestWall(geom.Flat(p)))
	var best indoor.DrawnDoorway
	widest := 0.0
	for i := 0; float64(i)*step <= size[0]+2; i++ {
		at := wall.Nearest(wall.Nearest(geom.Flat(p)).Add(wall.Direction().Mul(float64((i+1)/2*(1-i%2*2)) * step)))
		d := indoor.DrawnDoorway{Position: geom.RoundVec(at, 4).Vec2(), Width: size[0], Height: size[1], Kept: true}
		o, err := s.fit(d)
		if err == nil && slices.ContainsFunc(taken, o.collides) {
			err = errTaken
		}
		if err == nil && o.Width > widest {
			best, widest = d, o.Width
		} else if i == 0 {
			reason = err
		}
	}
	if widest > 0 {
		return best, nil
	}
	if size[0] > narrowestDoorway { // it may fit on a landing, or between two others
		return s.DoorwayNear(p, geom.Vec2{max(narrowestDoorway, geom.Round(size[0]*2/3, 1)), size[1]})
	}
	return best, reason
}

// Lamps returns the objects that light the room about as its style's own is lit.
func (s *Room) Lamps() (lamps []indoor.Object) {
	const drop = 0.7 // under the ceiling, which is then lit too
	const dimmest = 0.45
	places, radius := s.lamps(), geom.Round(max(10, 2.5*s.Height), 0)
	surface := 2 * math.Abs(s.outline.Area())
	for i := range s.outline {
		surface += s.outline.Edge(i).Length() * s.Height
	}
	// What white lamps would give on the mean. Colours go about as its square root.
	white := 4 * math.Pi * object.LampPower(radius) * float64(len(places)) / surface
	light := s.style.Light
	peak := max(light[0], light[1], light[2], 0.01)
	color := gamefile.Color(geom.RoundVec(light.Mul(min(1, max(peak, dimmest)/math.Sqrt(white))/peak), 2))
	for _, at := range places {
		at[2] = geom.Round(s.FloorAt(at)+s.Height-drop, 2)
		lamps = append(lamps, indoor.Object{Kind: gamefile.Lamp, Pose: geom.Pose{Position: at}, Color: &color, Radius: radius})
	}
	return lamps
}

// DoorwayPlaces returns the stretches of the walls in which another doorway fits.
func (s *Room) DoorwayPlaces() (places []geom.Segment) {
	taken, _ := s.openings()
	for i := range s.outline {
		wall := s.outline.Edge(i)
		for k, count := 0.0, math.Ceil(wall.Length()); k < count; k++ {
			o, err := s.fit(indoor.DrawnDoorway{Position: wall.At((k + 0.5) / count).Vec2(), Width: narrowestDoorway, Height: MinHeight})
			if err == nil && !slices.ContainsFunc(taken, o.collides) {
				places = append(places, geom.Segment{A: wall.At(k / count), B: wall.At((k + 1) / count)})
			}
		}
	}
	return places
}

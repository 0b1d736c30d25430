package style

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/mesh"
)

// The measures of what is drawn, in metres.
const (
	FrameWidth = 0.3
	RibWidth   = 0.36
	RibDepth   = 0.12
	// Chamfer is by how much a frame's opening widens at its front.
	Chamfer = 0.08
	// Footing is how far frames reach under the floor, which may be uneven.
	Footing = 0.35
)

// A Frame lines a doorway. It is drawn in the doorway's frame: X to the right as
// one leaves the room, Y the way out and Z up, with the seam at Y = 0.
type Frame struct {
	Width, Height float64 // of the opening
	Depth         float64 // from the seam into the room
	Sill          float64 // the height of the threshold's inner edge
}

// Hole returns the space that must be cut from the wall. Its edges lie within the frame.
func (f Frame) Hole() geom.Box {
	const tuck = 0.01
	half := f.Width/2 + FrameWidth - tuck
	return geom.Box{Min: geom.Vec3{-half, tuck - f.Depth, tuck - Footing}, Max: geom.Vec3{half, tuck, f.Height + FrameWidth - tuck}}
}

// DrawFrame draws the jambs and the lintel.
func (s *Style) DrawFrame(c Canvas, f Frame) {
	ring := func(grow, y float64) [4]geom.Vec3 {
		x, top := f.Width/2+grow, f.Height+grow
		return [4]geom.Vec3{{-x, y, -Footing}, {-x, y, top}, {x, y, top}, {x, y, -Footing}}
	}
	lined := min(0, 2*Chamfer+FrameWidth-f.Depth)
	if lined > -FrameWidth {
		lined = 0
	}
	rings := [][4]geom.Vec3{
		ring(0, 0), ring(0, lined), ring(0, Chamfer-f.Depth), ring(Chamfer, -f.Depth), ring(FrameWidth, -f.Depth), ring(FrameWidth, lined), ring(FrameWidth, 0),
	}
	wall := s.Wall.Main()
	for i, to := range rings[1:] {
		for k, from := 0, rings[i]; k < 3; k++ {
			switch isPassage := i == 0 || i == len(rings)-2; { // behind the trim
			case isPassage && k != 1:
				s.Wall.DrawFlat(c, from[k], from[k+1], to[k+1], to[k])
			case isPassage:
				wall.Draw(c, from[k], from[k+1], to[k+1], to[k])
			case i == 2 && s.DoorLamp != nil: // the chamfer
				s.DoorLamp.Draw(c, from[k], from[k+1], to[k+1], to[k])
			default:
				s.Trim.Draw(c, from[k], from[k+1], to[k+1], to[k])
			}
		}
	}
}

// DrawThreshold draws the floor within a frame, which closes its ring.
func (s *Style) DrawThreshold(c Canvas, f Frame) {
	x := f.Width/2 + Chamfer
	s.Floor.Draw(c, geom.Vec3{-x, -f.Depth, f.Sill}, geom.Vec3{x, -f.Depth, f.Sill}, geom.Vec3{x, 0, 0}, geom.Vec3{-x, 0, 0})
	s.Trim.Draw(c, geom.Vec3{-x, -f.Depth, -Footing}, geom.Vec3{x, -f.Depth, -Footing}, geom.Vec3{x, -f.Depth, f.Sill}, geom.Vec3{-x, -f.Depth, f.Sill})
}

// DrawRib draws an upright rib that stands a little before a wall. It lies along
// X about the origin, with the wall at Y = 0 and the room towards +Y.
func (s *Style) DrawRib(c Canvas, wall Profile) {
	// The rib leans with the wall above a person's height, in one straight piece.
	low := wall.Depth(PersonHeight) + RibDepth
	spine, knee := []Point{{low, -Footing}}, wall.Height()
	for z := wall.Height(); z > PersonHeight && wall.Depth(z) > low-RibDepth/2; z -= 0.05 {
		knee = z - 0.2
	}
	if knee < wall.Height() {
		spine = append(spine, Point{low, knee})
	}
	spine = append(spine, Point{wall.Depth(wall.Height()) + RibDepth, wall.Height()})
	const x = RibWidth / 2
	for i, top := range spine[1:] {
		bottom := spine[i]
		at := func(x float64, p Point) geom.Vec3 { return geom.Vec3{x, p.Depth, p.Z} }
		s.Trim.Draw(c, at(-x, bottom), at(-x, top), at(x, top), at(x, bottom))
		s.Trim.Draw(c, at(x, bottom), at(x, top), at(x, Point{0, top.Z}), at(x, Point{0, bottom.Z}))
		s.Trim.Draw(c, at(-x, top), at(-x, bottom), at(-x, Point{0, bottom.Z}), at(-x, Point{0, top.Z}))
	}
}

// LampSize returns the width and the length of a lamp.
func (s *Style) LampSize() (width, length float64) {
	if s.Lamp == nil {
		return 0, 0
	}
	return max(0.2, min(0.8, s.Lamp.Width)), max(1, min(2.4, s.Lamp.Length))
}

// DrawLamp draws a lamp in its housing, along Y, under a ceiling at the origin.
// A style without lamps draws nothing.
func (s *Style) DrawLamp(c Canvas) {
	const drop, rim = 0.08, 0.1
	if s.Lamp == nil {
		return
	}
	width, length := s.LampSize()
	corners := func(grow, z float64) [4]geom.Vec3 {
		x, y := width/2+grow, length/2+grow
		return [4]geom.Vec3{{-x, -y, z}, {-x, y, z}, {x, y, z}, {x, -y, z}}
	}
	glass, housing := corners(0, -drop), corners(rim, 0)
	var face mesh.Polygon
	for k, uv := range [4]geom.Vec2{{0, 0}, {s.Lamp.Length, 0}, {s.Lamp.Length, 1}, {0, 1}} {
		face = append(face, s.Lamp.Vertex(glass[k], uv[0], uv[1]))
		s.Trim.Draw(c, housing[k], housing[(k+1)%4], glass[(k+1)%4], glass[k])
	}
	c(s.Lamp.Material, face)
}

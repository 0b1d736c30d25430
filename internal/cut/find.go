package cut

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/style"
)

// Reach is how far from a wall, in metres, a cut may be asked for.
const Reach = 4

// ErrFarFromWall is why no cut is sought beyond Reach.
var ErrFarFromWall = fmt.Errorf("no wall of the room is within %d m of that place", Reach)

// Why a cut does not fit.
var (
	errNoWall  = errors.New("there is no wall there, only the edge of the floor")
	errDoorway = errors.New("another doorway is in the way")
	errCorner  = errors.New("the wall is too short there: a corner or an obstacle is in the way")
	errProp    = errors.New("something stands before the wall there")
	errLow     = errors.New("the ceiling is too low there")
	errSlope   = errors.New("the floor slopes there")
	errBehind  = errors.New("more of the same room lies behind the wall there")
)

// A Finder finds where doorways can be cut in one room.
type Finder struct {
	room  *level.Geometry
	shape *scene.Shape
	edges []geom.Segment // the floor's perimeter
	walls []geom.Segment // the same without the holes in the floor
	// sizes are the widths and heights to try, in order.
	sizes []geom.Vec2
	// Accept, if set, may refuse a cut, or move its seam further out.
	Accept func(*Cut) error
}

// NewFinder returns a finder of doorways of a width. Zero prefers that of the room's own.
func NewFinder(room *level.Geometry, width float64) (*Finder, error) {
	shape, err := scene.ShapeOf(room.Model)
	if err != nil {
		return nil, err
	}
	usual := style.DoorwaySize(room)
	f := &Finder{room: room, shape: shape, sizes: []geom.Vec2{{width, usual[1]}}}
	for _, loop := range room.Floor.Perimeter() {
		var outline mesh.Outline
		for _, edge := range loop {
			f.edges, outline = append(f.edges, room.Floor.Edge(edge)), append(outline, room.Floor.Edge(edge).A)
		}
		if outline.Area() > 0 {
			f.walls = append(f.walls, f.edges[len(f.edges)-len(loop):]...)
		}
	}
	if width == 0 {
		f.sizes = slices.DeleteFunc([]geom.Vec2{usual, {3, 2.8}, {2, 2.6}, {1.5, 2.4}}, func(size geom.Vec2) bool {
			return size != usual && size[0] > usual[0]-0.5
		})
	}
	return f, nil
}

// Near returns the widest cut that fits close to a point in plan, or why none does at the point itself.
func (f *Finder) Near(p geom.Vec3) (Cut, error) {
	const further = 2
	foot, out, nearest := f.wallNear(p, nil)
	if nearest > Reach {
		return Cut{}, ErrFarFromWall
	}
	c, reason := f.along(foot, out)
	// The nearest edge may be the side of some furniture, with the wall round its corner.
	for tried := []geom.Vec3{out}; errors.Is(reason, errNoWall); tried = append(tried, out) {
		var distance float64
		if foot, out, distance = f.wallNear(p, tried); distance > nearest+further {
			break
		}
		if c, err := f.along(foot, out); err == nil {
			return c, nil
		}
	}
	return c, reason
}

// along returns the best cut that fits close to a point of the perimeter, in the same wall.
func (f *Finder) along(foot, out geom.Vec3) (Cut, error) {
	const slide, step = 2.0, 0.25
	var reason error
	for _, size := range f.sizes {
		var best Cut
		least := math.Inf(1)
		for i := 0.0; i <= 2*slide/step && math.Ceil(i/2)*step < least; i++ {
			aside := math.Ceil(i/2) * step * (1 - 2*math.Mod(i, 2))
			at, atOut := foot, out
			if i > 0 {
				at, atOut, _ = f.wallNear(foot.Add(geom.Vec3{out[1], -out[0]}.Mul(aside)), nil)
			}
			if atOut.Dot(out) < 0.7 {
				continue
			}
			c, err := f.at(at, atOut, size)
			// A step aside is worth it for a frame that stands back in the wall, and has its whole height.
			jut := c.Depth - c.Position.Sub(at).Dot(atOut)
			if cost := math.Abs(aside) + 3*max(0, jut-0.4) + 2*(size[1]-c.Height); err == nil && cost < least {
				if _, err = c.Walkmesh(f.room.Floor, mesh.FirstLink); err == nil {
					best, least = c, cost
				}
			}
			if i == 0 {
				reason = err
			}
		}
		if best.Width > 0 {
			return best, nil
		}
	}
	return Cut{}, reason
}

// DoorwayPlaces returns the stretches of the floor's perimeter at which a doorway fits.
func (f *Finder) DoorwayPlaces() (places []geom.Segment) {
	const most = 400
	total := 0.0
	for _, e := range f.walls {
		total += e.Length()
	}
	for _, e := range f.walls {
		count := math.Round(e.Length() / max(0.75, total/most))
		for i := 0.0; i < count; i++ {
			part := geom.Segment{A: e.At(i / count), B: e.At((i + 1) / count)}
			if _, err := f.at(part.At(0.5), mesh.Left(e).Mul(-1), f.sizes[len(f.sizes)-1]); err == nil {
				places = append(places, part)
			}
		}
	}
	return places
}

// wallNear returns the point of the floor's perimeter that is nearest in plan, and the way out there,
// which is unlike those that were tried.
func (f *Finder) wallNear(p geom.Vec3, tried []geom.Vec3) (foot, out geom.Vec3, distance float64) {
	distance = math.Inf(1)
	for _, e := range f.walls {
		flat := e.Flat()
		// A short edge says little about the direction of its wall.
		if d := flat.Distance(geom.Flat(p)) + max(0, 0.5-flat.Length()); d < distance && flat.Length() > 0.01 &&
			!slices.ContainsFunc(tried, func(out geom.Vec3) bool { return out.Dot(mesh.Left(e)) < -0.7 }) {
			foot, out, distance = e.At(max(0, min(1, flat.Project(geom.Flat(p))))), mesh.Left(e).Mul(-1), d
		}
	}
	return foot, out, distance
}

// A site is a place on the perimeter, in a frame with its origin there and Y the way out.
type site struct {
	*Finder
	place geom.Placement
	local geom.Frame
	faces []scene.Face
}

// Distances from the edge of the floor, in metres.
const (
	searchedBefore = 1.6 // a wall may lean in so far above a person's head
	thickest       = 3.5
	clearBehind    = 3 // of the seam, so that a room can follow
	searchedAside  = 2.5
	curb           = 0.13 // what is lower is floor
)

func (f *Finder) siteAt(foot geom.Vec3, heading float64, size geom.Vec2) *site {
	s := &site{Finder: f, place: geom.Placement{Position: foot, Rotation: heading - 90}}
	s.local = s.place.Inverse().Frame()
	x := size[0]/2 + searchedAside
	box := geom.Box{Min: geom.Vec3{-x, -searchedBefore, -style.Footing}, Max: geom.Vec3{x, thickest + clearBehind, size[1] + style.FrameWidth}}
	for face := range f.shape.Near(s.place.Frame().Box(box)) {
		if face.Mesh.Glow != (geom.Vec3{}) && !face.Mesh.Opaque() {
			continue // a shaft of light
		}
		for k := range face.Triangle {
			s.local.Place(&face.Triangle[k])
		}
		if own := face.Triangle.Box(); own.Touches(&box) {
			s.faces = append(s.faces, face)
		}
	}
	return s
}

// clipped returns the part of a convex polygon that lies in a box.
func clipped(corners []geom.Vec3, box geom.Box, buffers *[2][12]geom.Vec3) []geom.Vec3 {
	for k := range 3 {
		var axis geom.Vec3
		axis[k] = 1
		corners = geom.Clip(buffers[1][:0], geom.Clip(buffers[0][:0], corners, axis, box.Min[k]), axis.Mul(-1), -box.Max[k])
	}
	return corners
}

// drawnIn returns the box around what is drawn within another.
func (s *site) drawnIn(box geom.Box) geom.Box {
	found := geom.BoxOf()
	var buffers [2][12]geom.Vec3
	for i := range s.faces {
		if own := s.faces[i].Triangle.Box(); own.Touches(&box) {
			found.Join(geom.BoxOf(clipped(s.faces[i].Triangle[:], box, &buffers)...))
		}
	}
	return found
}

// linesIn returns the box around the parts of lines that lie within another.
func (s *site) linesIn(box geom.Box, lines ...geom.Segment) geom.Box {
	found := geom.BoxOf()
	var buffers [2][12]geom.Vec3
	for _, line := range lines {
		found.Join(geom.BoxOf(clipped([]geom.Vec3{s.local.Point(line.A), s.local.Point(line.B)}, box, &buffers)...))
	}
	return found
}

// squareHeading returns the way out that is square to the drawn wall, which the
// edge of a walkmesh follows only roughly. It fails if there is no wall.
func (s *site) squareHeading(size geom.Vec2) (float64, bool) {
	const columns, rows = 5, 3
	var turns []float64
	hits := 0
	for i := range columns * rows {
		ray := geom.Ray{Origin: geom.Vec3{size[0] * (float64(i%columns)/(columns-1) - 0.5), -0.3, 0.5 + 0.8*float64(i/columns)}, Direction: geom.Vec3{0, 1, 0}}
		var nearest *geom.Triangle
		reach := float64(thickest)
		for k := range s.faces {
			if crossing, ok := s.faces[k].Triangle.Cross(&ray); ok && crossing.Front && crossing.Distance < reach {
				nearest, reach = &s.faces[k].Triangle, crossing.Distance
			}
		}
		if nearest == nil {
			continue
		}
		if hits++; math.Abs(geom.Turn(270, geom.Heading(nearest.Normal()))) < 25 {
			turns = append(turns, geom.Turn(270, geom.Heading(nearest.Normal())))
		}
	}
	heading := s.place.Rotation + 90
	if slices.Sort(turns); len(turns) > 0 {
		heading += turns[len(turns)/2]
	}
	if square := 90 * math.Round(heading/90); math.Abs(heading-square) < 0.5 {
		heading = square
	}
	return geom.Wrap(geom.Round(heading, 2)), 3*hits >= 2*columns*rows
}

// at returns the cut of a size, or lower if need be, at a point of the perimeter.
func (f *Finder) at(foot, out geom.Vec3, size geom.Vec2) (Cut, error) {
	s := f.siteAt(foot, geom.Heading(out), size)
	half := size[0]/2 + style.FrameWidth
	for _, hook := range f.room.Hooks {
		if !s.linesIn(geom.Box{Min: geom.Vec3{-half - 0.3, -1, -2}, Max: geom.Vec3{half + 0.3, thickest + 1, 3}}, hook.Span).IsEmpty() {
			return Cut{}, errDoorway
		}
	}
	heading, isWall := s.squareHeading(size)
	if !isWall {
		return Cut{}, errNoWall
	}
	if math.Abs(geom.Turn(heading, geom.Heading(out))) > 1e-6 {
		s = f.siteAt(foot, heading, size)
	}
	floorEnd, err := s.floorEnd(size[0])
	if err != nil {
		return Cut{}, err
	}
	height, front, err := s.front(size, floorEnd)
	if err != nil {
		return Cut{}, err
	}
	seam, err := s.seam(half, height, front)
	if err != nil {
		return Cut{}, err
	}
	if s.showsOtherModel(geom.Box{Min: geom.Vec3{-half, front, curb}, Max: geom.Vec3{half, seam, height}}) {
		return Cut{}, errProp
	}
	sill := s.drawnIn(geom.Box{Min: geom.Vec3{-half, front - 0.02, -style.Footing}, Max: geom.Vec3{half, front + 0.02, curb}}).Max[2]
	c := Cut{
		Pose:  geom.Pose{Position: geom.RoundVec(s.place.Point(geom.Vec3{0, seam, 0}), 4), Facing: heading},
		Width: size[0], Height: height, Depth: geom.Round(seam-front, 3), Passage: geom.Round(seam-min(front, floorEnd), 3), Sill: geom.Round(max(0, sill)+0.002, 3),
	}
	if f.Accept != nil {
		err = f.Accept(&c)
	}
	return c, cmp.Or(err, c.check())
}

// showsOtherModel reports whether a model that the room only refers to, and so cannot cut, reaches into a box.
func (s *site) showsOtherModel(box geom.Box) bool {
	model, _ := s.room.Model.Load() // its shape was made from it
	return len(model.References()) > 0 && slices.ContainsFunc(s.faces, func(face scene.Face) bool {
		own := face.Triangle.Box()
		return own.Touches(&box) && !slices.ContainsFunc(model.Nodes, func(n mdl.Node) bool { return n.Mesh == face.Mesh.Source() })
	})
}

// floorEnd returns the Y up to which there is level floor all across the doorway.
func (s *site) floorEnd(width float64) (float64, error) {
	const ragged = 1.2
	edges := s.linesIn(geom.Box{Min: geom.Vec3{-width / 2, -ragged, -1}, Max: geom.Vec3{width / 2, 0.2, 1}}, s.edges...)
	end := min(0, edges.Min[1]) - 0.02
	if end < -ragged {
		return 0, errCorner
	}
	for _, x := range []float64{-width / 2, 0, width / 2} {
		z, ok := heightAt(s.room.Floor, s.place.Point(geom.Vec3{x, end, 0}))
		if !ok {
			return 0, errCorner
		}
		if math.Abs(z-s.place.Position[2]) > 0.1 {
			return 0, errSlope
		}
	}
	return end, nil
}

func heightAt(floor *bwm.Mesh, p geom.Vec3) (float64, bool) {
	for face := range floor.Walkable {
		if z, ok := floor.Triangle(face).HeightAt(p); ok && math.Abs(z-p[2]) < 1 {
			return z, true
		}
	}
	return 0, false
}

// front returns the height that fits, and the Y before all that the cut goes through.
func (s *site) front(size geom.Vec2, floorEnd float64) (height, front float64, err error) {
	const standOut, lowest, jut = 0.08, 2.2, 0.6
	half := size[0]/2 + style.FrameWidth
	nearestBelow := func(z float64) float64 {
		return s.drawnIn(geom.Box{Min: geom.Vec3{-half, -searchedBefore, curb}, Max: geom.Vec3{half, thickest, z}}).Min[1]
	}
	if nearestBelow(style.PersonHeight) < max(floorEnd-jut, 0.01-searchedBefore) {
		return 0, 0, errProp
	}
	// A lower doorway is better than one whose frame juts far into the room.
	best := max(nearestBelow(lowest+style.FrameWidth)-0.4, standOut-searchedBefore)
	for height = size[1]; height >= lowest-0.1; height = geom.Round(height-0.1, 3) {
		if nearest := nearestBelow(height + style.FrameWidth); nearest > best {
			return height, min(nearest, thickest) - standOut, nil
		}
	}
	return 0, 0, errLow
}

// seam returns the Y behind the wall at which the next room can begin.
func (s *site) seam(half, height, front float64) (float64, error) {
	const shallowest, gap = 0.5, 0.1
	behind := func(half, from, to float64) geom.Box {
		return s.drawnIn(geom.Box{Min: geom.Vec3{-half, from, 0.02}, Max: geom.Vec3{half, to, height + style.FrameWidth}})
	}
	seam := max(front+shallowest, behind(half, front, thickest).Max[1]+gap)
	if seam > thickest || !behind(half, seam, seam+clearBehind).IsEmpty() {
		return 0, errBehind
	}
	// A niche beside the doorway would stand in the next room.
	if beside := behind(half+searchedAside-style.FrameWidth, seam, thickest).Max[1] + gap; seam < beside && beside < thickest &&
		behind(half, beside, beside+clearBehind).IsEmpty() {
		seam = beside
	}
	// The engine allows one floor over a point, whatever its height.
	column := geom.Box{Min: geom.Vec3{-half, seam, -geom.Reach}, Max: geom.Vec3{half, seam + clearBehind, geom.Reach}}
	if !s.linesIn(column, s.edges...).IsEmpty() {
		return 0, errBehind
	}
	return seam, nil
}

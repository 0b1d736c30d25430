package drawn

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/style"
)

// The limits of a drawn room, in metres.
const (
	MaxCorners = 200
	MaxSide    = 200
	MinHeight  = 2.5
	MaxHeight  = 30
	// MaxRamp is the slope above which a room gets stairs unasked.
	MaxRamp  = 0.3
	maxSlope = 0.75

	narrowest        = 0.2 // between two walls
	leastArea        = 2
	clearance        = 0.03 // before a wall
	narrowestDoorway = 1.2
	landing          = 1.5 // the level floor at each end of a slope
)

// A Room is a drawing that has been checked and measured.
type Room struct {
	*indoor.Drawing
	style   *style.Style
	outline mesh.Outline // counter-clockwise
	wall    style.Profile
	margin  float64 // from the outline to the walkmesh
	ribs    bool
	// The floor rises along Y from foot to head.
	foot, head float64
}

// New returns the room of a drawing, which it keeps, or why there can be none.
func New(d *indoor.Drawing, roomStyle *style.Style) (*Room, error) {
	if len(d.Outline) > 2*MaxCorners { // some may lie in line, and do not count
		return nil, errCorners(len(d.Outline))
	}
	s := &Room{Drawing: d, style: roomStyle, outline: outlineOf(d)}
	box := geom.BoxOf(s.outline...)
	run := box.Size()[1]
	s.foot, s.head = box.Min[1]+min(landing, run/4), box.Max[1]-min(landing, run/4)
	switch {
	case len(s.outline) < 3 || len(s.outline) > MaxCorners:
		return nil, errCorners(len(s.outline))
	case !(max(box.Size()[0], run) <= MaxSide) || !geom.InReach(box.Min):
		return nil, fmt.Errorf("it is over %d m long", MaxSide)
	case !(MinHeight <= d.Height && d.Height <= MaxHeight):
		return nil, fmt.Errorf("it is %g m high, and a room is %g to %d m", d.Height, MinHeight, MaxHeight)
	}
	if distance, _ := s.outline.Narrowest(); distance < narrowest {
		return nil, errors.New("its walls cross or touch each other")
	}
	if s.outline.Area() < leastArea {
		return nil, fmt.Errorf("it has less than %d square metres", leastArea)
	}
	if !(s.slope() <= maxSlope) {
		return nil, fmt.Errorf("it is too steep: a rise of %g m needs a length of %.1f m", d.Rise, math.Ceil(10*(math.Abs(d.Rise)/maxSlope+2*landing))/10)
	}
	s.fitWall()
	return s, nil
}

func errCorners(count int) error {
	return fmt.Errorf("it has %d corners, and a room has 3 to %d", count, MaxCorners)
}

// outlineOf returns a drawing's corners counter-clockwise, without those that do not bend it.
func outlineOf(d *indoor.Drawing) (o mesh.Outline) {
	for _, p := range d.Outline {
		o = append(o, geom.RoundVec(p.Vec3(0), 5))
	}
	for i := 0; i < len(o) && len(o) > 2; {
		if (geom.Segment{A: o[(i+len(o)-1)%len(o)], B: o[(i+1)%len(o)]}).Distance(o[i]) < 0.001 {
			o = slices.Delete(o, i, i+1)
		} else {
			i++
		}
	}
	if o.Area() < 0 {
		slices.Reverse(o)
	}
	return o
}

func (s *Room) slope() float64 { return math.Abs(s.Rise) / (s.head - s.foot) }

// FloorAt returns the height of the floor over a point.
func (s *Room) FloorAt(p geom.Vec3) float64 {
	return geom.Round(s.Rise*max(0, min(1, (p[1]-s.foot)/(s.head-s.foot))), 5)
}

// lifted returns a polygon of the level room as it lies in the sloping one.
func (s *Room) lifted(p mesh.Polygon) []mesh.Polygon {
	if s.Rise == 0 {
		return []mesh.Polygon{p}
	}
	north := geom.Vec3{0, 1, 0}
	rest, low := p.Split(mesh.Plane{Normal: north, Offset: s.foot})
	high, middle := rest.Split(mesh.Plane{Normal: north, Offset: s.head})
	parts := slices.DeleteFunc([]mesh.Polygon{low, middle, high}, func(p mesh.Polygon) bool { return len(p) == 0 })
	for _, part := range parts {
		for i := range part {
			part[i].Position[2] += s.FloorAt(part[i].Position)
		}
	}
	return parts
}

// fitWall gives the walls as much of their relief as the outline has room for.
func (s *Room) fitWall() {
	const usualLow, usualHigh = 0.45, 1.0
	whole := s.style.Wall.WithHeight(s.Height)
	gap, _ := s.outline.Narrowest()
	for share := min(1, gap/4); ; share /= 2 {
		s.wall, s.ribs = whole.WithDepth(share*usualLow, share*usualHigh), share > 0.4
		s.margin = s.wall.Depth(style.PersonHeight) + share*clearance
		if s.ribs {
			s.margin += style.RibDepth
		}
		if s.holds(max(s.margin, s.wall.Depth(s.Height))) || share < 1e-3 {
			return
		}
	}
}

// holds reports whether all walls can move inwards so far without one turning round or meeting another.
func (s *Room) holds(depth float64) bool {
	const longestMiter = 2
	inset := s.outline.Inset(depth)
	for i := range inset {
		if inset.Edge(i).Direction().Dot(s.outline.Edge(i).Direction()) < 0.5 || geom.Distance(inset[i], s.outline[i]) > longestMiter {
			return false
		}
	}
	before, _ := s.outline.Narrowest()
	after, _ := inset.Narrowest()
	return after > min(before/2, 1)
}

var errTaken = errors.New("another doorway is in the way")

// An opening is a doorway as it fits its wall.
type opening struct {
	style.Frame
	wall  int
	along float64        // from the wall's first corner to its middle
	place geom.Placement // of its frame, in the level room
}

// fit returns a doorway as its wall has room for it.
func (s *Room) fit(d indoor.DrawnDoorway) (opening, error) {
	at := d.Position.Vec3(0)
	o := opening{wall: s.nearestWall(at)}
	o.Height = min(d.Height, s.Height-style.FrameWidth/2)
	// The walls beside it may lean in further at its lintel than they stand from the walkmesh.
	inset := max(s.margin, s.wall.Depth(o.Height+style.Chamfer)+clearance)
	wall, inner := s.outline.Edge(o.wall), s.outline.Inset(inset).Edge(o.wall)
	if wall.Distance(at) > indoor.JoinDistance {
		return o, errors.New("it lies on none of the walls")
	}
	o.along = wall.Project(at) * wall.Length()
	o.place = geom.Placement{Position: geom.RoundVec(wall.Nearest(at), 5), Rotation: geom.Wrap(geom.Round(geom.Heading(wall.Direction())+180, 6))}
	first, last := max(0, wall.Project(inner.A))*wall.Length(), min(1, wall.Project(inner.B))*wall.Length()
	o.Width = geom.Round(min(d.Width, 2*(min(o.along-first, last-o.along)-0.05)), 4)
	o.Depth = geom.Round(max(0.25, s.margin+0.02, s.wall.Depth(o.Height+style.FrameWidth)+0.06), 4)
	if !(o.Width >= narrowestDoorway && o.Height >= style.PersonHeight) {
		return o, errors.New("its wall is too short there")
	}
	frame := o.place.Frame()
	for _, corner := range []geom.Vec3{{-o.Width / 2, 0}, {o.Width / 2, 0}} {
		if math.Abs(s.FloorAt(frame.Point(corner))-s.FloorAt(at)) > 0.001 {
			return o, errors.New("the floor slopes there")
		}
	}
	return o, nil
}

func (s *Room) nearestWall(p geom.Vec3) (nearest int) {
	for i := range s.outline {
		if s.outline.Edge(i).Distance(p) < s.outline.Edge(nearest).Distance(p) {
			nearest = i
		}
	}
	return nearest
}

// collides reports whether two openings leave no room for their frames.
func (o opening) collides(other opening) bool {
	return o.wall == other.wall && math.Abs(o.along-other.along) < (o.Width+other.Width)/2+2*style.FrameWidth
}

// openings returns all doorways, fitted.
func (s *Room) openings() (all []opening, err error) {
	for i, d := range s.Doorways {
		o, err := s.fit(d)
		if err == nil && slices.ContainsFunc(all, o.collides) {
			err = errTaken
		}
		if err != nil {
			return nil, fmt.Errorf("doorway %d does not fit: %w", i, err)
		}
		all = append(all, o)
	}
	return all, nil
}

package floor

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// Good places for a walker are the centres of discs that touch walls on two
// sides: they lie on the medial axis, along the middle of every passage. They are
// found by growing a disc from places along the walls.

const (
	// widestDisc is the radius beyond which more room makes a place no better.
	widestDisc = 2.5
	// wallSpacing is how far apart discs are grown along a wall, and
	// fieldSpacing how far apart they are laid in the open.
	wallSpacing  = 2.5
	fieldSpacing = 4.0
	// fanAngle is how far apart, in radians, discs are grown round a corner.
	fanAngle = math.Pi / 4
	// mostSamples bounds each kind of disc in an enormous room, which gets
	// wider spacings instead.
	mostSamples = 4000
	// crowding is the share of its radius within which a wider disc replaces one.
	crowding = 0.6
	// recentDiscs is how many discs a new one is held against at once.
	recentDiscs = 4
	// cornerDepth is how near to a wall the spots lie that must see a path point.
	cornerDepth = Radius / 2
)

// A disc is a spot with the distance to the nearest wall.
type disc struct {
	Spot
	radius float64
}

// crowds reports whether d makes another disc needless.
func (d *disc) crowds(centre *geom.Vec3, radius float64) bool {
	x, y, z := d.At[0]-centre[0], d.At[1]-centre[1], d.At[2]-centre[2]
	return d.radius > radius-0.01 && x*x+y*y+z*z < crowding*crowding*radius*radius
}

func (p *wallSearch) discAt(spot Spot) disc {
	return disc{spot, p.clearance(spot, widestDisc)}
}

// coarseness returns the factor on all spacings that keeps a room's samples few.
func (r *room) coarseness() float64 {
	size, rim := r.Box().Size(), 0.0
	for edge, other := range r.neighbours() {
		if other < 0 {
			rim += length(r.Edge(edge))
		}
	}
	return max(1, math.Sqrt(size[0]*size[1]/mostSamples)/fieldSpacing,
		max(size[0], size[1], rim/2)/mostSamples/wallSpacing)
}

// A sampler collects the discs of a room whose links lead nowhere.
type sampler struct {
	*wallSearch
	room    *room
	walls   []geom.Segment // those that a disc on the present wall can meet
	discs   []disc
	corners []Spot
}

// sample returns discs all over a room, and corners: the spots along its walls
// and in its corners, which are the hardest to see.
func (p *wallSearch) sample(r *room) (discs []disc, corners []Spot) {
	s := &sampler{wallSearch: p, room: r}
	coarseness := r.coarseness()
	for _, loop := range r.perimeter() {
		var before geom.Vec3 // the way in from the last wall that had a length
		for _, edge := range loop {
			if wall := r.Edge(edge); length(wall) > epsilon {
				before = inward(wall)
			}
		}
		for _, edge := range loop {
			if wall := r.Edge(edge); length(wall) > epsilon && p.work < mostWork/2 {
				s.alongWall(edge, before, wallSpacing*coarseness)
				before = inward(wall)
			}
		}
	}
	s.inTheOpen(fieldSpacing * coarseness)
	return s.discs, s.corners
}

func (s *sampler) alongWall(edge int, before geom.Vec3, spacing float64) {
	wall, start := s.room.Edge(edge), s.room.spotOn(edge, 0)
	s.walls = s.walls[:0]
	for _, other := range s.edgesNear(start, wall.B, 2*widestDisc) {
		s.walls = append(s.walls, s.room.Edge(other))
	}
	s.walls = slices.AppendSeq(s.walls, s.room.obstaclesNear(wall.A, wall.B, 2*widestDisc))
	in := inward(wall)
	turn := math.Atan2(before[0]*in[1]-before[1]*in[0], before.Dot(in))
	if turn > 0 {
		s.addCorner(start, wall.A.Add(before.Add(in).Mul(cornerDepth/max(0.1, 1+before.Dot(in)))))
	} else if turn < -0.01 {
		// The corner juts into the room.
		rays := math.Ceil(-turn/fanAngle - 0.1)
		for ray := range int(rays) + 1 {
			sin, cos := math.Sincos(-turn * float64(ray) / max(1, rays))
			s.grow(start, geom.Vec3{in[0]*cos - in[1]*sin, in[0]*sin + in[1]*cos, 0}, wall.A)
		}
	}
	count := 1 + 2*math.Floor(length(wall)/spacing/2+0.25) // odd, so that one is in the middle
	for i := range int(count) {
		foot := s.room.spotOn(edge, (float64(i)+0.5)/count)
		s.addCorner(foot, foot.At.Add(in.Mul(cornerDepth)))
		s.grow(foot, in, foot.At)
	}
}

func (s *sampler) addCorner(from Spot, at geom.Vec3) {
	if corner, wall := s.room.trace(from, at, nil); wall == noWall {
		s.corners = append(s.corners, corner)
	}
}

// grow adds the largest disc that touches the wall at foot and has its centre
// in the direction in, if a walker fits in it.
func (s *sampler) grow(from Spot, in, foot geom.Vec3) {
	radius := widestDisc
	for i := range s.walls {
		radius = shrinkTo(&s.walls[i], &foot, &in, radius)
	}
	centre := foot.Add(in.Mul(radius))
	if radius < Radius || slices.ContainsFunc(s.discs[max(0, len(s.discs)-recentDiscs):], func(d disc) bool { return d.crowds(&centre, radius) }) {
		return
	}
	spot, wall := s.room.trace(from, centre, nil)
	if wall != noWall {
		// Round a corner, the way in starts in another face.
		var ok bool
		if spot, ok = s.room.spotNear(foot.Add(in.Mul(Radius / 2))); ok {
			spot, wall = s.room.trace(spot, centre, nil)
		}
	}
	if wall == noWall && distance(spot.At, centre) < epsilon {
		s.discs = append(s.discs, disc{spot, radius})
	}
}

// shrinkTo returns the radius, up to limit, at which a disc that grows from foot
// in the direction in first touches a wall.
func shrinkTo(wall *geom.Segment, foot, in *geom.Vec3, limit float64) float64 {
	centre := geom.Vec3{foot[0] + in[0]*limit, foot[1] + in[1]*limit}
	if squaredTo(&wall.A, &wall.B, &centre) >= (limit-epsilon)*(limit-epsilon) {
		return limit
	}
	for _, end := range [2]*geom.Vec3{&wall.A, &wall.B} {
		x, y := end[0]-foot[0], end[1]-foot[1]
		if ahead := x*in[0] + y*in[1]; ahead > epsilon {
			limit = min(limit, (x*x+y*y)/(2*ahead))
		}
	}
	normal := inward(*wall)
	if closing := 1 - normal.Dot(*in); closing > 1e-9 {
		radius := normal.Dot(foot.Sub(wall.A)) / closing
		centre = foot.Add(in.Mul(radius))
		if t := nearestShare(&wall.A, &wall.B, &centre); radius > epsilon && 0 < t && t < 1 {
			limit = min(limit, radius)
		}
	}
	return limit
}

// inTheOpen adds the points of a grid through the room's middle that are far from all walls.
func (s *sampler) inTheOpen(spacing float64) {
	box := s.room.Box()
	columns, rows := int(box.Size()[0]/2/spacing), int(box.Size()[1]/2/spacing)
	for x := -columns; x <= columns; x++ {
		for y := -rows; y <= rows; y++ {
			for spot := range s.room.levels(box.Center().Add(geom.Vec3{float64(x) * spacing, float64(y) * spacing})) {
				if !s.anyWall(spot, spot.At, widestDisc) {
					s.discs = append(s.discs, disc{spot, widestDisc})
				}
			}
		}
	}
}

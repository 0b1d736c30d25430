package generate

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// A course is the middle line of a connector, which leaves the origin along +X.
// It runs straight from corner to corner, and rounds each corner on the level.
type course struct {
	points []geom.Vec3 // in plan: the start, the corners and the end
	end    geom.Vec3   // the direction in which it arrives
	rise   float64
	radius float64 // of its bends
	length float64
	// straight is how much of the length may slope.
	straight float64
}

const (
	// steepest is the most that a connector rises in a metre.
	steepest = 0.3
	// lead is how far a connector runs straight from a doorway before it bends.
	lead = 0.5137
	// shortest is the least length of a connector.
	shortest = 0.2137
	// wallRoom is the most by which a connector's walls stand off its floor.
	wallRoom = 0.5
)

// legs are the lengths that are tried for the two ends of a course with two bends.
var legs = [...]float64{1.3, 2.2, 3.4, 5, 7.5, 11, 16, 23}

// plot returns the courses from one doorway to another for a floor of some
// width, best first.
func plot(from, to pose, width, longest float64) []course {
	local := from.placement().Inverse()
	target := snapVec(local.Point(to.at))
	base := course{end: geom.Toward(local.Heading(to.heading.degrees() + 180)), rise: target[2], radius: width/2 + wallRoom + 0.25}
	target = geom.Flat(target)
	var courses []course
	consider := func(points ...geom.Vec3) {
		if base.measure(points) && base.length <= longest && math.Abs(base.rise) <= steepest*base.straight+0.0137 {
			c := base
			c.points = slices.Clone(points)
			courses = append(courses, c)
		}
	}
	// A slight offset or angle needs no bend: the walls just run a little askew.
	const askew = 0.1537
	sine := base.end[1]
	if base.end[0] > 0 && math.Abs(sine) < askew && math.Abs(target[1]) < askew*target[0] && target[0] > shortest+base.radius*math.Abs(sine) {
		consider(geom.Vec3{}, target)
		return courses
	}
	if math.Abs(sine) > askew {
		consider(geom.Vec3{}, geom.Vec3{target[0] - base.end[0]*target[1]/sine, 0, 0}, target)
	}
	for _, first := range legs {
		for _, last := range legs {
			if first+last < longest {
				consider(geom.Vec3{}, geom.Vec3{first, 0, 0}, geom.Vec3{target[0] - base.end[0]*last, target[1] - base.end[1]*last, 0}, target)
			}
		}
	}
	slices.SortStableFunc(courses, func(a, b course) int { return a.cost() - b.cost() })
	return courses
}

// A leg is the straight line between two points of a course.
type leg struct{ x, y, length float64 } // x and y make a direction of length 1

func legOf(from, to *geom.Vec3) leg {
	x, y := to[0]-from[0], to[1]-from[1]
	length := math.Sqrt(x*x + y*y)
	return leg{x / length, y / length, length}
}

// measure sets the lengths of the course through some points. It fails if that
// leaves or arrives the wrong way, or if its bends do not have the room.
func (c *course) measure(points []geom.Vec3) bool {
	now := legOf(&points[0], &points[1])
	c.length, c.straight = now.length, now.length
	if len(points) == 2 {
		return true
	}
	if points[1][0] <= 0 {
		return false
	}
	free := now.length // what bends have left of the present leg
	for i := 2; i < len(points); i++ {
		next := legOf(&points[i-1], &points[i])
		setback := c.setback(now, next)
		if !(free-setback >= lead) {
			return false
		}
		c.length, c.straight = c.length+next.length, c.straight+next.length-2*setback
		now, free = next, next.length-setback
	}
	return free >= lead && now.x*c.end[0]+now.y*c.end[1] > 0
}

// setback returns how far before and after a corner its bend reaches.
func (c *course) setback(in, out leg) float64 {
	const sharpest = -0.5137 // the cosine of about 120 degrees
	cosine := in.x*out.x + in.y*out.y
	if cosine < sharpest {
		return math.Inf(1)
	}
	return c.radius * math.Abs(in.x*out.y-in.y*out.x) / (1 + cosine)
}

func (c *course) cost() int {
	return whole(metreCost*(c.length+2*math.Abs(c.rise))) + bendCost*(len(c.points)-2)
}

// A station is a cross-section of a course.
type station struct {
	at, way geom.Vec3 // way is level, and of length 1
	along   float64   // metres from the start
}

func (s station) left() geom.Vec3 { return geom.Vec3{-s.way[1], s.way[0], 0} }

// stations returns the cross-sections between which the course is straight.
func (c *course) stations() []station {
	const sharpestKink = 23.7 // degrees
	stations := []station{{way: geom.Vec3{1, 0, 0}}}
	climbed := 0.0
	add := func(at, way geom.Vec3, slopes bool) {
		before := stations[len(stations)-1]
		step := geom.Distance(geom.Flat(before.at), at)
		if slopes {
			climbed += step
		}
		at[2] = c.rise * climbed / c.straight
		stations = append(stations, station{at, way, before.along + step})
	}
	for i, corner := range c.points[1 : len(c.points)-1] {
		before, after := legOf(&c.points[i], &corner), legOf(&corner, &c.points[i+2])
		in := geom.Vec3{before.x, before.y, 0}
		turn := geom.Turn(geom.Heading(in), geom.Heading(geom.Vec3{after.x, after.y, 0}))
		start := station{at: corner.Sub(in.Mul(c.setback(before, after))), way: in}
		add(start.at, in, true)
		radius := math.Copysign(c.radius, turn)
		pivot, kinks := start.at.Add(start.left().Mul(radius)), int(math.Abs(turn)/sharpestKink)+1
		for k := 1; k <= kinks && math.Abs(turn) > 1; k++ {
			bent := station{way: geom.Toward(geom.Heading(in) + turn*float64(k)/float64(kinks))}
			add(pivot.Sub(bent.left().Mul(radius)), bent.way, false)
		}
	}
	add(c.points[len(c.points)-1], c.end, true)
	stations[len(stations)-1].at[2] = c.rise
	return stations
}

// soundings returns points at chest height that the connector would hold, clear
// of its doorways.
func (c *course) soundings() []geom.Vec3 {
	const apart = 1.5
	var points []geom.Vec3
	stations := c.stations()
	length := stations[len(stations)-1].along
	for along := apart; along < length-apart; along += apart {
		for stations[1].along < along {
			stations = stations[1:]
		}
		from, to := stations[0], stations[1]
		middle := geom.Lerp(from.at, to.at, (along-from.along)/(to.along-from.along)).Add(geom.Vec3{0, 0, chestHeight})
		aside := from.left().Mul(c.radius / 2)
		points = append(points, snapVec(middle.Add(aside)), snapVec(middle.Sub(aside)))
	}
	return points
}

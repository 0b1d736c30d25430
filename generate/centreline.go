package generate

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// A centreLine is the path of a connector, which leaves the origin along +X.
// It runs straight from corner to corner, and rounds each corner on the level.
type centreLine struct {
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
	// minStraight is how far a connector runs straight from a doorway before it bends.
	minStraight = 0.5 + tieMargin
	// shortest is the least length of a connector.
	shortest = 0.2 + tieMargin
	// wallMargin is the most by which a connector's walls stand off its floor.
	wallMargin = 0.5
)

// legs are the lengths that are tried for the two ends of a centre line with two bends.
var legs = [...]float64{1.3, 2.2, 3.4, 5, 7.5, 11, 16, 23}

// centreLinesBetween returns the centre lines from one doorway to another for a floor of some
// width, best first.
func centreLinesBetween(from, to pose, width, longest float64) []centreLine {
	local := from.placement().Inverse()
	target := snapVec(local.Point(to.at))
	base := centreLine{end: geom.Toward(local.Heading(to.heading.degrees() + 180)), rise: target[2], radius: width/2 + wallMargin + 0.25}
	target = geom.Flat(target)
	var lines []centreLine
	consider := func(points ...geom.Vec3) {
		if base.measure(points) && base.length <= longest && math.Abs(base.rise) <= steepest*base.straight+tieMargin {
			c := base
			c.points = slices.Clone(points)
			lines = append(lines, c)
		}
	}
	// A slight offset or angle needs no bend: the walls just run a little askew.
	const maxSkew = 0.14 + tieMargin
	sine := base.end[1]
	if base.end[0] > 0 && math.Abs(sine) < maxSkew && math.Abs(target[1]) < maxSkew*target[0] && target[0] > shortest+base.radius*math.Abs(sine) {
		consider(geom.Vec3{}, target)
		return lines
	}
	if math.Abs(sine) > maxSkew {
		consider(geom.Vec3{}, geom.Vec3{target[0] - base.end[0]*target[1]/sine, 0, 0}, target)
	}
	for _, first := range legs {
		for _, last := range legs {
			if first+last < longest {
				consider(geom.Vec3{}, geom.Vec3{first, 0, 0}, geom.Vec3{target[0] - base.end[0]*last, target[1] - base.end[1]*last, 0}, target)
			}
		}
	}
	slices.SortStableFunc(lines, func(a, b centreLine) int { return a.cost() - b.cost() })
	return lines
}

// A leg is the straight line between two points of a centre line.
type leg struct{ x, y, length float64 } // x and y make a direction of length 1

func legOf(from, to *geom.Vec3) leg {
	x, y := to[0]-from[0], to[1]-from[1]
	length := math.Sqrt(x*x + y*y)
	return leg{x / length, y / length, length}
}

// measure sets the lengths of the centre line through some points. It fails if that
// leaves or arrives the wrong way, or if its bends do not have the room.
func (c *centreLine) measure(points []geom.Vec3) bool {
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
		if !(free-setback >= minStraight) {
			return false
		}
		c.length, c.straight = c.length+next.length, c.straight+next.length-2*setback
		now, free = next, next.length-setback
	}
	return free >= minStraight && now.x*c.end[0]+now.y*c.end[1] > 0
}

// setback returns how far before and after a corner its bend reaches.
func (c *centreLine) setback(in, out leg) float64 {
	const sharpest = -0.5 - tieMargin // the cosine of about 120 degrees
	cosine := in.x*out.x + in.y*out.y
	if cosine < sharpest {
		return math.Inf(1)
	}
	return c.radius * math.Abs(in.x*out.y-in.y*out.x) / (1 + cosine)
}

func (c *centreLine) cost() int {
	return roundInt(metreCost*(c.length+2*math.Abs(c.rise))) + bendCost*(len(c.points)-2)
}

// A crossSection is a place on a centre line, with its direction there.
type crossSection struct {
	at, way geom.Vec3 // way is level, and of length 1
	along   float64   // metres from the start
}

func (s crossSection) left() geom.Vec3 { return geom.Vec3{-s.way[1], s.way[0], 0} }

// sections returns the cross-sections between which the centre line is straight.
func (c *centreLine) sections() []crossSection {
	const sharpestKink = 23.7 // degrees
	sections := []crossSection{{way: geom.Vec3{1, 0, 0}}}
	climbed := 0.0
	add := func(at, way geom.Vec3, slopes bool) {
		before := sections[len(sections)-1]
		step := geom.Distance(geom.Flat(before.at), at)
		if slopes {
			climbed += step
		}
		at[2] = c.rise * climbed / c.straight
		sections = append(sections, crossSection{at, way, before.along + step})
	}
	for i, corner := range c.points[1 : len(c.points)-1] {
		before, after := legOf(&c.points[i], &corner), legOf(&corner, &c.points[i+2])
		in := geom.Vec3{before.x, before.y, 0}
		turn := geom.Turn(geom.Heading(in), geom.Heading(geom.Vec3{after.x, after.y, 0}))
		start := crossSection{at: corner.Sub(in.Mul(c.setback(before, after))), way: in}
		add(start.at, in, true)
		radius := math.Copysign(c.radius, turn)
		pivot, kinks := start.at.Add(start.left().Mul(radius)), int(math.Abs(turn)/sharpestKink)+1
		for k := 1; k <= kinks && math.Abs(turn) > 1; k++ {
			bent := crossSection{way: geom.Toward(geom.Heading(in) + turn*float64(k)/float64(kinks))}
			add(pivot.Sub(bent.left().Mul(radius)), bent.way, false)
		}
	}
	add(c.points[len(c.points)-1], c.end, true)
	sections[len(sections)-1].at[2] = c.rise
	return sections
}

// samplePoints returns points at chest height that the connector would hold, clear
// of its doorways.
func (c *centreLine) samplePoints() []geom.Vec3 {
	const apart = 1.5
	var points []geom.Vec3
	sections := c.sections()
	length := sections[len(sections)-1].along
	for along := apart; along < length-apart; along += apart {
		for sections[1].along < along {
			sections = sections[1:]
		}
		from, to := sections[0], sections[1]
		middle := geom.Lerp(from.at, to.at, (along-from.along)/(to.along-from.along)).Add(geom.Vec3{0, 0, chestHeight})
		aside := from.left().Mul(c.radius / 2)
		points = append(points, snapVec(middle.Add(aside)), snapVec(middle.Sub(aside)))
	}
	return points
}

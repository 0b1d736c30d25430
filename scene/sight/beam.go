package sight

import (
	"maps"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

const (
	// cameraReach is how far the camera trails the player. It can be in the next
	// room while the game still draws for the player's.
	cameraReach = 3.5
	// steepest is the slope of the most glancing line through a doorway.
	steepest = 50
	// mostSteps bounds the search from one room. Only a large grid of wide
	// seams gets there, and there everything is in sight anyway.
	mostSteps = 50_000
)

// A search follows the sight lines that start in one room.
type search struct {
	seen  map[int]bool
	steps int
}

func (w *world) seenFrom(r *room) []int {
	s := search{seen: map[int]bool{}}
	s.standIn(r)
	for i := range r.portals {
		s.standBeyond(&r.portals[i], true)
	}
	if s.steps > mostSteps {
		for _, other := range w.rooms {
			s.seen[other.Index] = true
		}
	}
	return slices.Collect(maps.Keys(s.seen))
}

// standIn adds a room that the camera can be in, and all that its outlook shows.
func (s *search) standIn(r *room) {
	s.seen[r.Index] = true
	for _, g := range r.outside {
		s.seen[g.room] = true
	}
}

// standBeyond adds what is seen from anywhere just beyond a portal. That takes
// in every line that comes through the portal itself.
func (s *search) standBeyond(p *portal, first bool) {
	s.standIn(p.into)
	across := geom.Unit(p.right.Sub(p.left)).Mul(cameraReach / 2)
	out := p.frame.Frame().Direction(geom.Vec3{0, cameraReach, 0})
	left, right := p.left.Sub(across), p.right.Add(across)
	zone := []geom.Vec3{left, right, left.Add(out), right.Add(out)}
	for i := range p.into.portals {
		next := &p.into.portals[i]
		if next.doorway == p.back {
			continue
		}
		if first && geom.Distance(next.frame.Position, p.frame.Position) < cameraReach {
			s.standBeyond(next, false) // a room so short that the camera passes it
		}
		for _, b := range beamsThrough(zone, next) {
			s.follow(b, next)
		}
	}
}

// A beam is a convex set of lines in plan. In its frame a line is x = m*y + c,
// and the set is a polygon of points (m, c).
type beam struct {
	heading float64 // of the frame's Y axis
	local   geom.Frame
	lines   []geom.Vec3
	passed  []*portal
}

// beamsThrough returns the lines that start in a zone and leave by a portal.
// Those that lean left and those that lean right are each a convex set.
func beamsThrough(zone []geom.Vec3, p *portal) []beam {
	local := p.frame.Inverse().Frame()
	box := geom.BoxOf()
	for _, corner := range zone {
		box.Add(local.Point(corner))
	}
	if box.Min[1] > 0 {
		return nil // the zone lies beyond the portal
	}
	near, far := min(box.Max[1], 0), box.Min[1]
	left, right := local.Point(p.left)[0], local.Point(p.right)[0]
	var beams []beam
	for _, lean := range []struct{ slope, leftY, rightY float64 }{{steepest, near, far}, {-steepest, far, near}} {
		b := beam{heading: p.doorway.Heading, local: local, lines: []geom.Vec3{{0, left}, {lean.slope, left}, {lean.slope, right}, {0, right}}}
		if b = b.between(geom.Vec3{box.Min[0], lean.leftY}, geom.Vec3{box.Max[0], lean.rightY}); len(b.lines) > 0 {
			beams = append(beams, b)
		}
	}
	return beams
}

// between returns the lines that have one point on their left and another on
// their right. The points are in the beam's frame.
func (b beam) between(left, right geom.Vec3) beam {
	var buffer [16]geom.Vec3
	b.lines = geom.Clip(nil, geom.Clip(buffer[:0], b.lines, geom.Vec3{left[1], 1}, left[0]), geom.Vec3{-right[1], -1}, -right[0])
	return b
}

// headings returns the middle of the beam's directions, and how far they spread from it.
func (b beam) headings() (middle, spread float64) {
	slopes := geom.BoxOf(b.lines...)
	low, high := math.Atan(slopes.Min[0])*180/math.Pi, math.Atan(slopes.Max[0])*180/math.Pi
	return b.heading - (low+high)/2, (high - low) / 2
}

// follow takes a beam that has passed a portal on through the room behind it.
func (s *search) follow(b beam, p *portal) {
	if s.steps++; s.steps > mostSteps {
		return
	}
	s.seen[p.into.Index] = true
	if len(p.into.outside) > 0 {
		middle, spread := b.headings()
		for _, g := range p.into.outside {
			if math.Abs(geom.Turn(middle, g.heading)) <= spread+g.spread {
				s.seen[g.room] = true
			}
		}
	}
	b.passed = append(b.passed, p)
	for i := range p.into.portals {
		next := &p.into.portals[i]
		if next.doorway == p.back || slices.Contains(b.passed, next) {
			continue
		}
		if narrowed := b.between(b.local.Point(next.left), b.local.Point(next.right)); len(narrowed.lines) > 0 {
			s.follow(narrowed, next)
		}
	}
}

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
	for _, g := range r.outside {
		s.seen[g.room.Row] = true
	}
	for i := range r.portals {
		p := &r.portals[i]
		s.standBeyond(p, true)
		behind := p.frame.Frame().Direction(geom.Vec3{0, -0.01, 0})
		for _, b := range beamsThrough([]geom.Vec3{p.left.Add(behind), p.right.Add(behind)}, p) {
			s.lookOut(b, p)
		}
	}
	if s.steps > mostSteps {
		for _, other := range w.rooms {
			s.seen[other.Row] = true
		}
	}
	return slices.Collect(maps.Keys(s.seen))
}

// standBeyond adds what is seen from anywhere just beyond a portal. That takes
// in every line that comes through the portal itself.
func (s *search) standBeyond(p *portal, first bool) {
	s.seen[p.into.Row] = true
	across := geom.Unit(p.right.Sub(p.left)).Mul(cameraReach / 2)
	out := p.frame.Frame().Direction(geom.Vec3{0, cameraReach, 0})
	left, right := p.left.Sub(across), p.right.Add(across)
	zone := []geom.Vec3{left, right, left.Add(out), right.Add(out)}
	camera := geom.BoxOf(zone...)
	camera.Min[2], camera.Max[2] = camera.Min[2]+lowestEye, camera.Max[2]+highestEye
	for i := range p.into.outside {
		if g := &p.into.outside[i]; g.from.Touches(&camera) && g.holdsFrom(camera) {
			s.seen[g.room.Row] = true
		}
	}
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
	start   geom.Vec3 // on the floor, near where the lines begin
	heading float64   // of the frame's Y axis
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
		b := beam{start: zone[0].Add(zone[1]).Mul(0.5), heading: p.doorway.Heading, local: local, lines: []geom.Vec3{{0, left}, {lean.slope, left}, {lean.slope, right}, {0, right}}}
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

// shows reports whether a line of the beam that has come as far as a portal can
// go on to a room that is glimpsed from behind that portal.
func (b beam) shows(g *glimpse, p *portal) bool {
	// A line that rises enough to clear the walls must still pass under the lintel.
	if g.slope*(geom.Flat(p.frame.Position.Sub(b.start)).Len()-cameraReach) > p.top-b.start[2]-lowestEye {
		return false
	}
	slopes := geom.BoxOf(b.lines...)
	low, high := math.Atan(slopes.Min[0])*180/math.Pi, math.Atan(slopes.Max[0])*180/math.Pi
	if math.Abs(geom.Turn(b.heading-(low+high)/2, g.heading)) > (high-low)/2+sectorReach {
		return false
	}
	box := b.local.Box(g.room.drawn)
	if box.Max[1] < b.local.Point(p.frame.Position)[1]-cameraReach {
		return false
	}
	if slopes.Min[0] < 0 {
		box.Min[1], box.Max[1] = box.Max[1], box.Min[1]
	}
	return len(b.between(geom.Vec3{box.Min[0], box.Max[1]}, geom.Vec3{box.Max[0], box.Min[1]}).lines) > 0
}

// follow takes a beam that has passed a portal on through the room behind it.
func (s *search) follow(b beam, p *portal) {
	if s.steps++; s.steps > mostSteps {
		return
	}
	s.seen[p.into.Row] = true
	s.lookOut(b, p)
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

// lookOut adds the rooms that a beam sees out of the room behind a portal.
func (s *search) lookOut(b beam, p *portal) {
	for i := range p.into.outside {
		if g := &p.into.outside[i]; !s.seen[g.room.Row] && b.shows(g, p) {
			s.seen[g.room.Row] = true
		}
	}
}

package sight

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

const (
	// cameraReach is how far the camera trails the player. It can be in the next
	// room while the game still draws for the player's.
	cameraReach = 3.5
	// steepest is the slope, in plan, of the most glancing line through a doorway.
	steepest = 50
	// mostSteps bounds the search from one room. Only a large grid of wide
	// seams gets there, and there everything is in sight anyway.
	mostSteps = 50_000
)

// A search is a depth-first search for the sequences of portals that one line
// can stab, after Teller and Séquin's cell-to-cell visibility.
type search struct {
	seen  []bool // by row
	steps int
}

// seenFrom returns the rows that are seen from a room, which may include its own.
func (w *world) seenFrom(r *room) (rows []int) {
	if !r.HasFloor() {
		return nil
	}
	s := search{seen: make([]bool, len(w.rooms))}
	// A model can reach into a room that it is not joined to.
	for row := range w.tree.Touching(r.own) {
		s.seen[row] = w.rooms[row].own.Touches(&r.own)
	}
	for _, v := range r.views {
		for _, other := range v.rooms {
			s.seen[other.Row] = true
		}
	}
	for i := range r.portals {
		p := &r.portals[i]
		s.standBeyond(p, true)
		behind := p.frame.Frame().Direction(geom.Vec3{0, -0.01, 0})
		for _, lines := range linesThrough([]geom.Vec3{p.left.Add(behind), p.right.Add(behind)}, p) {
			s.lookOut(lines, p)
		}
	}
	for row, seen := range s.seen {
		if seen || s.steps > mostSteps && w.rooms[row].HasFloor() {
			rows = append(rows, row)
		}
	}
	return rows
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
	for i := range p.into.views {
		if v := &p.into.views[i]; v.eyes.Touches(&camera) {
			for _, other := range v.rooms {
				s.seen[other.Row] = s.seen[other.Row] || v.shows(other, camera)
			}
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
		for _, lines := range linesThrough(zone, next) {
			s.follow(lines, next)
		}
	}
}

// A lineSet is a convex set of lines in plan. In its frame a line is x = m*y + c,
// so the set is a polygon in the dual space of points (m, c), and passing a
// portal clips that polygon by two half-planes.
type lineSet struct {
	start   geom.Vec3 // on the floor, near where the lines begin
	heading float64   // of the frame's Y axis
	local   geom.Frame
	dual    []geom.Vec3
	passed  []*portal
}

// linesThrough returns the lines that start in a zone and leave by a portal.
// Those that lean left and those that lean right are each a convex set.
func linesThrough(zone []geom.Vec3, p *portal) (sets []lineSet) {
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
	for _, lean := range []struct{ slope, leftY, rightY float64 }{{steepest, near, far}, {-steepest, far, near}} {
		lines := lineSet{
			start: zone[0].Add(zone[1]).Mul(0.5), heading: p.doorway.Heading, local: local,
			dual: []geom.Vec3{{0, left}, {lean.slope, left}, {lean.slope, right}, {0, right}},
		}
		if lines = lines.between(geom.Vec3{box.Min[0], lean.leftY}, geom.Vec3{box.Max[0], lean.rightY}); len(lines.dual) > 0 {
			sets = append(sets, lines)
		}
	}
	return sets
}

// between returns the lines that have one point on their left and another on
// their right. The points are in the set's frame.
func (l lineSet) between(left, right geom.Vec3) lineSet {
	var buffer [16]geom.Vec3
	l.dual = geom.Clip(nil, geom.Clip(buffer[:0], l.dual, geom.Vec3{left[1], 1}, left[0]), geom.Vec3{-right[1], -1}, -right[0])
	return l
}

// follow takes lines that have passed a portal on through the room behind it.
func (s *search) follow(lines lineSet, p *portal) {
	if s.steps++; s.steps > mostSteps {
		return
	}
	s.seen[p.into.Row] = true
	s.lookOut(lines, p)
	lines.passed = append(lines.passed, p)
	for i := range p.into.portals {
		next := &p.into.portals[i]
		if next.doorway == p.back || slices.Contains(lines.passed, next) {
			continue
		}
		if narrowed := lines.between(lines.local.Point(next.left), lines.local.Point(next.right)); len(narrowed.dual) > 0 {
			s.follow(narrowed, next)
		}
	}
}

// lookOut adds the rooms that the lines reach by a view out of the room behind a portal.
func (s *search) lookOut(lines lineSet, p *portal) {
	if len(p.into.views) == 0 {
		return
	}
	slopes := geom.BoxOf(lines.dual...)
	low, high := math.Atan(slopes.Min[0])*180/math.Pi, math.Atan(slopes.Max[0])*180/math.Pi
	run, rise := geom.Flat(p.frame.Position.Sub(lines.start)).Len()-cameraReach, p.top-lines.start[2]-lowestEye
	nearest := lines.local.Point(p.frame.Position)[1] - cameraReach
	for _, v := range p.into.views {
		// A line that rises enough to clear the walls must still pass under the lintel.
		if v.slope*run > rise || math.Abs(geom.Turn(lines.heading-(low+high)/2, v.heading)) > (high-low)/2+sectorReach {
			continue
		}
		for _, other := range v.rooms {
			if s.seen[other.Row] {
				continue
			}
			box := lines.local.Box(other.drawn)
			if box.Max[1] < nearest {
				continue
			}
			if slopes.Min[0] < 0 {
				box.Min[1], box.Max[1] = box.Max[1], box.Min[1]
			}
			s.seen[other.Row] = len(lines.between(geom.Vec3{box.Min[0], box.Max[1]}, geom.Vec3{box.Max[0], box.Min[1]}).dual) > 0
		}
	}
}

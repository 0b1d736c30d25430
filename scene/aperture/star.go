package aperture

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// A star is the part of a plane that can be seen from its origin: wedges that
// go once round it, counter-clockwise. Blockers cut it down one by one.
type star struct {
	wedges, spare []wedge
	low, high     geom.Vec2 // around all wedges, to dismiss far blockers quickly
}

// A wedge is the triangle from the origin to a stretch of one blocker.
type wedge struct {
	from, to geom.Vec2
	blocker  int
}

// window is the blocker of the wedges that nothing has closed.
const window = -1

func cross(a, b geom.Vec2) float64 { return float64(a[0]*b[1]) - float64(a[1]*b[0]) }

func newStar(low, high geom.Vec2) *star {
	corners := []geom.Vec2{low, {high[0], low[1]}, high, {low[0], high[1]}}
	s := &star{low: low, high: high}
	for i, corner := range corners {
		s.wedges = append(s.wedges, wedge{corner, corners[(i+1)%4], window})
	}
	return s
}

// along returns where the ray through direction meets the wedge's line.
func (w wedge) along(direction geom.Vec2) geom.Vec2 {
	return direction.Mul(cross(w.from, w.to) / cross(direction, w.to.Sub(w.from)))
}

// depth is above zero for a point on the origin's side of the wedge's line.
func (w wedge) depth(p geom.Vec2) float64 { return cross(w.to.Sub(w.from), p.Sub(w.from)) }

// hair is an area below which a triangle counts as a line.
const hair = 1e-9

// block hides what lies behind a segment.
func (s *star) block(b wedge) {
	for k := range 2 {
		if b.from[k] >= s.high[k] && b.to[k] >= s.high[k] || b.from[k] <= s.low[k] && b.to[k] <= s.low[k] {
			return
		}
	}
	if area := cross(b.from, b.to); math.Abs(area) < hair {
		return
	} else if area < 0 {
		b.from, b.to = b.to, b.from
	}
	next, changed := s.spare[:0], false
	for _, w := range s.wedges {
		front, ok := w.hiddenBy(b)
		if !ok {
			next = appendWedge(next, w)
			continue
		}
		changed = true
		next = appendWedge(next, wedge{w.from, w.along(front.from), w.blocker})
		next = appendWedge(next, front)
		next = appendWedge(next, wedge{w.along(front.to), w.to, w.blocker})
	}
	if s.spare = next; changed {
		s.wedges, s.spare = next, s.wedges
		s.measure()
	}
}

// hiddenBy returns the part of b that lies inside w.
func (w wedge) hiddenBy(b wedge) (wedge, bool) {
	enter, leave := 0.0, 1.0
	for _, sides := range [3][2]float64{
		{cross(w.from, b.from), cross(w.from, b.to)},
		{cross(b.from, w.to), cross(b.to, w.to)},
		{w.depth(b.from) - hair, w.depth(b.to) - hair},
	} {
		switch from, to := sides[0], sides[1]; {
		case from <= 0 && to <= 0:
			return wedge{}, false
		case from < 0:
			enter = max(enter, from/(from-to))
		case to < 0:
			leave = min(leave, from/(from-to))
		}
	}
	run := b.to.Sub(b.from)
	inside := wedge{b.from.Add(run.Mul(enter)), b.from.Add(run.Mul(leave)), b.blocker}
	return inside, cross(inside.from, inside.to) > hair
}

func appendWedge(wedges []wedge, w wedge) []wedge {
	if !(cross(w.from, w.to) > hair) {
		return wedges
	}
	if last := len(wedges) - 1; last >= 0 && w.blocker != window && wedges[last].blocker == w.blocker && wedges[last].to.Sub(w.from).Len() < 1e-6 {
		wedges[last].to = w.to
		return wedges
	}
	return append(wedges, w)
}

func (s *star) measure() {
	s.low, s.high = geom.Vec2{}, geom.Vec2{}
	for _, w := range s.wedges {
		for k := range 2 {
			s.low[k], s.high[k] = min(s.low[k], w.from[k], w.to[k]), max(s.high[k], w.from[k], w.to[k])
		}
	}
}

// angle returns how many radians the wedge takes of the view.
func (w wedge) angle() float64 { return math.Atan2(cross(w.from, w.to), w.from.Dot(w.to)) }

package aperture

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// A visibility is a visibility polygon, the part of a plane that can be seen from
// its origin: wedges that go once round it, counter-clockwise. Blockers cut it down
// one by one.
type visibility struct {
	wedges, spare []wedge
	low, high     point // around all wedges, to dismiss far blockers quickly
}

// A point is a struct, not a geom.Vec2, because the compiler keeps only the
// former in registers.
type point struct{ x, y float64 }

func pointOf(v geom.Vec2) point { return point{v[0], v[1]} }

func (p point) vec() geom.Vec2        { return geom.Vec2{p.x, p.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) cross(q point) float64 { return float64(p.x*q.y) - float64(p.y*q.x) }
func (p point) length() float64       { return math.Sqrt(p.x*p.x + p.y*p.y) }
func (p point) toward(q point, share float64) point {
	return point{p.x + share*(q.x-p.x), p.y + share*(q.y-p.y)}
}

// A wedge is the triangle from the origin to a stretch of one blocker.
type wedge struct {
	from, to point
	blocker  int
}

// window is the blocker of the wedges that nothing has closed.
const window = -1

func newVisibility(low, high point) *visibility {
	corners := []point{low, {high.x, low.y}, high, {low.x, high.y}}
	s := &visibility{low: low, high: high, wedges: make([]wedge, 0, 32), spare: make([]wedge, 0, 32)}
	for i, corner := range corners {
		s.wedges = append(s.wedges, wedge{corner, corners[(i+1)%4], window})
	}
	return s
}

// along returns where the ray through direction meets the wedge's line.
func (w *wedge) along(direction point) point {
	return point{}.toward(direction, w.from.cross(w.to)/direction.cross(w.to.minus(w.from)))
}

// epsilon is an area below which a triangle counts as a line.
const epsilon = 1e-9

// block hides what lies behind a segment.
func (s *visibility) block(b wedge) {
	if b.from.x >= s.high.x && b.to.x >= s.high.x || b.from.x <= s.low.x && b.to.x <= s.low.x ||
		b.from.y >= s.high.y && b.to.y >= s.high.y || b.from.y <= s.low.y && b.to.y <= s.low.y {
		return
	}
	if area := b.from.cross(b.to); math.Abs(area) < epsilon {
		return
	} else if area < 0 {
		b.from, b.to = b.to, b.from
	}
	next, copied := s.spare[:0], 0
	for i := range s.wedges {
		w := &s.wedges[i]
		if w.from.cross(b.to) <= 0 && w.from.cross(b.from) <= 0 || b.from.cross(w.to) <= 0 && b.to.cross(w.to) <= 0 {
			continue // to one side, as nearly all are
		}
		if front, ok := w.hiddenBy(&b); ok {
			next, copied = append(next, s.wedges[copied:i]...), i+1
			next = appendWedge(next, wedge{w.from, w.along(front.from), w.blocker})
			next = appendWedge(next, front)
			next = appendWedge(next, wedge{w.along(front.to), w.to, w.blocker})
		}
	}
	if copied > 0 {
		s.wedges, s.spare = append(next, s.wedges[copied:]...), s.wedges
		s.measure()
	}
}

// hiddenBy returns the part of b that lies inside w.
func (w *wedge) hiddenBy(b *wedge) (wedge, bool) {
	enter, leave := 0.0, 1.0
	// keep narrows b to where a value, given at its two ends, is above zero.
	keep := func(from, to float64) bool {
		if from < 0 && to > 0 {
			enter = max(enter, from/(from-to))
		} else if to < 0 && from > 0 {
			leave = min(leave, from/(from-to))
		}
		return from > 0 || to > 0
	}
	rim := w.to.minus(w.from)
	if !keep(rim.cross(b.from.minus(w.from))-epsilon, rim.cross(b.to.minus(w.from))-epsilon) ||
		!keep(w.from.cross(b.from), w.from.cross(b.to)) || !keep(b.from.cross(w.to), b.to.cross(w.to)) {
		return wedge{}, false
	}
	inside := wedge{b.from.toward(b.to, enter), b.from.toward(b.to, leave), b.blocker}
	return inside, inside.from.cross(inside.to) > epsilon
}

func appendWedge(wedges []wedge, w wedge) []wedge {
	if !(w.from.cross(w.to) > epsilon) {
		return wedges
	}
	if last := len(wedges) - 1; last >= 0 && w.blocker != window && wedges[last].blocker == w.blocker && wedges[last].to.minus(w.from).length() < 1e-6 {
		wedges[last].to = w.to
		return wedges
	}
	return append(wedges, w)
}

func (s *visibility) measure() {
	s.low, s.high = point{}, point{}
	for i := range s.wedges {
		s.include(s.wedges[i].from)
		s.include(s.wedges[i].to)
	}
}

func (s *visibility) include(p point) {
	if p.x < s.low.x {
		s.low.x = p.x
	} else if p.x > s.high.x {
		s.high.x = p.x
	}
	if p.y < s.low.y {
		s.low.y = p.y
	} else if p.y > s.high.y {
		s.high.y = p.y
	}
}

// angle returns how many radians the wedge takes of the view.
func (w *wedge) angle() float64 {
	return math.Atan2(w.from.cross(w.to), w.from.x*w.to.x+w.from.y*w.to.y)
}

func cross(a, b geom.Vec2) float64 { return pointOf(a).cross(pointOf(b)) }

package sight

import (
	"math"
	"math/bits"

	"github.com/kotorkit/kotorkit/geom"
)

// A rayMask is a coverage mask, with a bit for each of 64 slopes along a section.
// Floors never lie one above another, so steeper rays meet no other room.
type rayMask = uint64

const lowestSlope, slopeStep = -0.15, 0.018

// views returns the views out of a section, forwards and backwards.
func (s *section) views(axis geom.Vec3) (views [2]outsideView) {
	if len(s.floor) == 0 {
		return views
	}
	// From the ends of the floor one sees lowest over the far wall, and most of
	// a window in the near one.
	first, last := s.floor[0], s.floor[0]
	for _, cut := range s.floor {
		if cut.x0 < first.x0 {
			first = cut
		}
		if cut.x1 > last.x1 {
			last = cut
		}
	}
	const clearOfWall = 0.4
	if last.x1-first.x0 < 2*clearOfWall {
		return views
	}
	for i, x := range []float32{first.x0 + clearOfWall, (first.x0 + last.x1) / 2, last.x1 - clearOfWall} {
		ground, ok := s.groundAt(x)
		if !ok {
			continue
		}
		z := ground + [...]float32{highestEye, lowestEye, highestEye}[i]
		if s.isOutside(x, ground, z) {
			z = ground + lowestEye
			if s.isOutside(x, ground, z) {
				continue
			}
		}
		for way, open := range s.openRays(x, z) {
			// A single ray is a crack.
			if open &= open >> 1; open != 0 {
				foot := axis.Mul(float64(x)).Add(geom.Vec3{-axis[1] * s.offset, axis[0] * s.offset, float64(z)})
				views[way].join(outsideView{true, lowestSlope + slopeStep*float64(bits.TrailingZeros64(open)), geom.BoxOf(foot)})
			}
		}
	}
	return views
}

// spans is one comparison that nearly always fails, where two would each be a mispredicted branch.
func (c *segment) spans(x float32) bool { return (x-c.x0)*(c.x1-x) >= 0 }

func (c segment) heightAt(x float32) (float32, bool) {
	return c.z0 + (c.z1-c.z0)*(x-c.x0)/(c.x1-c.x0), c.x0 <= x && x < c.x1
}

func (s *section) groundAt(x float32) (float32, bool) {
	for _, cut := range s.floor {
		if z, ok := cut.heightAt(x); ok {
			return z, true
		}
	}
	return 0, false
}

// isOutside reports whether a camera would be beyond the shell. A floor can run
// on under a sloping wall, or past the end of what is drawn.
func (s *section) isOutside(x, ground, eye float32) bool {
	const ankle = 0.3
	drawnFloor, roofed := false, false
	meet := func(cut segment) {
		if z, ok := cut.heightAt(x); ok {
			drawnFloor, roofed = drawnFloor || z < ground+ankle, roofed || ground+ankle <= z && z < eye
		}
	}
	for i := range s.solid {
		if s.solid[i].spans(x) {
			meet(s.solid[i])
		}
	}
	for i := range s.unlit {
		if s.unlit[i].spans(x) {
			meet(s.unlit[i].segment)
		}
	}
	return roofed || !drawnFloor
}

// openRays returns the rays that get out from a point, forwards and backwards.
func (s *section) openRays(x, z float32) [2]rayMask {
	var forwards, backwards rayMask = math.MaxUint64, math.MaxUint64
	for i := range s.solid {
		ahead, behind := s.solid[i].hides(x, z)
		if forwards, backwards = forwards&^ahead, backwards&^behind; forwards|backwards == 0 {
			return [2]rayMask{}
		}
	}
	for i := range s.unlit {
		if ahead, behind := s.unlit[i].hides(x, z); forwards&ahead|backwards&behind != 0 && s.unlit[i].mesh.Opaque() {
			forwards, backwards = forwards&^ahead, backwards&^behind
		}
	}
	return [2]rayMask{forwards, backwards}
}

// hides returns the rays from a point that the segment stops.
func (c *segment) hides(x, z float32) (ahead, behind rayMask) {
	if c.front*((c.x1-c.x0)*(z-c.z0)-(c.z1-c.z0)*(x-c.x0)) < 0 {
		return 0, 0 // the game culls back faces
	}
	from, to := below((c.z0-z)/abs(c.x0-x)), below((c.z1-z)/abs(c.x1-x))
	if c.spans(x) {
		var upright rayMask
		if over, _ := c.heightAt(x); over >= z {
			upright = math.MaxUint64
		}
		return to ^ upright, from ^ upright
	}
	if c.x0 > x {
		return from ^ to, 0
	}
	return 0, from ^ to
}

func abs(v float32) float32 { return float32(math.Abs(float64(v))) }

// below returns the rays that are less steep than a slope.
func below(slope float32) rayMask {
	count := (slope-lowestSlope)*(1/slopeStep) + 1
	if !(count < 64) {
		return math.MaxUint64
	}
	return 1<<max(0, int(max(count, -1))) - 1
}

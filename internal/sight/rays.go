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
		if cut.x0 <= x && x < cut.x1 {
			z, _ := cut.heightAt(x)
			drawnFloor, roofed = drawnFloor || z < ground+ankle, roofed || ground+ankle <= z && z < eye
		}
	}
	for _, cut := range s.solid {
		meet(cut)
	}
	for i := range s.unlit {
		meet(s.unlit[i].segment)
	}
	return roofed || !drawnFloor
}

// openRays returns the rays that get out from a point, forwards and backwards.
func (s *section) openRays(x, z float32) [2]rayMask {
	var forwards, backwards rayMask = math.MaxUint64, math.MaxUint64
	for _, cut := range s.solid {
		ahead, behind := cut.hides(x, z)
		if forwards, backwards = forwards&^ahead, backwards&^behind; forwards|backwards == 0 {
			return [2]rayMask{}
		}
	}
	for _, cut := range s.unlit {
		if ahead, behind := cut.hides(x, z); forwards&ahead|backwards&behind != 0 && cut.mesh.Opaque() {
			forwards, backwards = forwards&^ahead, backwards&^behind
		}
	}
	return [2]rayMask{forwards, backwards}
}

// hides returns the rays from a point that the segment stops.
func (c segment) hides(x, z float32) (ahead, behind rayMask) {
	if c.front*((c.x1-c.x0)*(z-c.z0)-(c.z1-c.z0)*(x-c.x0)) < 0 {
		return 0, 0 // the game culls back faces
	}
	switch from, to := (c.z0-z)/(c.x0-x), (c.z1-z)/(c.x1-x); {
	case c.x0 > x:
		return slopes(from, to), 0
	case c.x1 < x:
		return 0, slopes(-from, -to)
	default:
		over, _ := c.heightAt(x)
		upright := float32(math.Copysign(10, float64(over-z)))
		return slopes(to, upright), slopes(-from, upright)
	}
}

// slopes returns the rays between two slopes.
func slopes(a, b float32) rayMask { return below(a) ^ below(b) }

func below(slope float32) rayMask {
	switch count := (slope-lowestSlope)*(1/slopeStep) + 1; {
	case count >= 64:
		return math.MaxUint64
	case count > 0:
		return 1<<int(count) - 1
	}
	return 0
}

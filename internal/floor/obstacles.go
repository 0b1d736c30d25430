package floor

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// barObstacles adds a barrier along each obstacle, and from it to whatever is
// too near to pass between. Unlike others, these barriers can end inside a face.
func (g *regions) barObstacles(p *wallSearch, radius float64) {
	plan := g.wallPlan()
	for i := range plan.obstacles {
		w := &plan.obstacles[i]
		if !plan.divides[i] || p.work >= mostWork {
			continue
		}
		bar := func(line geom.Segment) {
			barrier := wall{lengthened(line, offCorner), w.low, w.high}
			for face := range g.facesUnder(&barrier) {
				p.work++
				g.hasEnds[face] = true
				g.bar(face, barrier.Segment)
			}
		}
		barBetween := func(other geom.Segment, width float64) {
			p.work++
			s, t := nearestShares(w.Segment, other)
			// Walls that touch need nothing between them, as each barrier juts past its ends.
			if line := (geom.Segment{A: w.At(s), B: other.At(t)}); length(line) > epsilon && length(line) < width {
				bar(line)
			}
		}
		bar(w.Segment)
		for k := range plan.edgeIndex.Touching(w.feetBox(2 * radius)) {
			if edge := plan.perimeter[k]; g.Link(edge) == bwm.NoLink {
				barBetween(g.Edge(edge), radius+plan.standOff(edge, radius))
			}
		}
		for k := range plan.index.Touching(w.feetBox(2 * radius)) {
			if k > i && plan.divides[k] {
				barBetween(plan.obstacles[k].Segment, 2*radius)
			}
		}
	}
}

// standOff returns how far a walker's centre stays from an edge of the perimeter.
func (p *wallPlan) standOff(edge int, radius float64) float64 {
	if p.walled[edge] {
		return radius
	}
	return 0
}

// touchesPastEnds yields where the cells of a face touch, on the line of a
// barrier but beyond its ends.
func (g *regions) touchesPastEnds(face int, yield func(touch) bool) bool {
	for _, barrier := range g.barriers[face] {
		if line, ok := g.partIn(face, barrier, math.Inf(-1), math.Inf(1)); ok && !g.touchesAlong(line, face, face, yield) {
			return false
		}
	}
	return true
}

// isBarred reports whether a point of a face lies on one of its barriers.
func (g *regions) isBarred(face int, p geom.Vec3) bool {
	return slices.ContainsFunc(g.barriers[face], func(b geom.Segment) bool { return squaredTo(&b.A, &b.B, &p) < 4*rounding*rounding })
}

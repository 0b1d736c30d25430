package floor

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/disjoint"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// A walker cannot pass between two walls that are nearer than its width, nor
// between a wall and a bare edge that are nearer than its radius. So the line
// between them is a barrier, and what a walker reaches is what is left in one
// piece when the floor is cut along all barriers. The line of each barrier cuts
// the faces on its way into convex cells.

const (
	// mostBarriers bounds the cuts through one face, and mostCells roughly those in a room.
	mostBarriers = 64
	mostCells    = 1 << 17
	// offCorner keeps a barrier's ends off the vertices, so that it never runs
	// along an edge, where it would cut no face.
	offCorner = 0.002
)

// regions divides a room into the parts that a walker of one radius cannot leave,
// other than through links.
type regions struct {
	*room
	barriers  [][]geom.Segment // of each face
	hasEnds   []bool           // for each face, whether a barrier may end in it or lie on its edge
	cellBound int              // the most cells that they can add
	cells     []cell
	first     []int // each face's first cell, and the count of all
	list      []region
}

// A cell is the part of a face that is on the same side of each of its barriers.
type cell struct {
	sides  uint64
	region int
	area   float64
	middle geom.Vec3
}

type region struct {
	area   float64
	at     Spot // in its largest cell
	linked bool // one of its outer edges has a link
}

// regions keeps those for a person, which most questions about a room need.
func (p *wallSearch) regions(r *room, radius float64) *regions {
	if radius != Radius {
		return p.newRegions(r, radius)
	}
	r.regionsOnce.Do(func() { r.regions = p.newRegions(r, radius) })
	return r.regions
}

func (p *wallSearch) newRegions(r *room, radius float64) *regions {
	g := &regions{room: r, barriers: make([][]geom.Segment, r.Walkable), hasEnds: make([]bool, r.Walkable),
		cells: make([]cell, 0, r.Walkable), first: make([]int, r.Walkable+1)}
	if radius > 0 {
		p.work = 0
		g.findBarriers(p, radius)
		g.barObstacles(p, radius)
		p.work = 0
	}
	for face := range r.Walkable {
		t := r.Triangle(face)
		g.cut(t[:], g.barriers[face], 0, 0)
		g.first[face+1] = len(g.cells)
	}
	g.group()
	return g
}

func (g *regions) findBarriers(p *wallSearch, radius float64) {
	plan, width := g.wallPlan(), 2*radius
	var passed []int
	for _, edge := range plan.perimeter {
		a := g.Edge(edge)
		if g.Link(edge) != bwm.NoLink || length(a) < 2*offCorner {
			continue
		}
		for _, other := range p.edgesNear(g.spotOn(edge, 0), a.B, width) {
			b := g.Edge(other)
			if other <= edge || g.Link(other) != bwm.NoLink || length(b) < 2*offCorner || a.B == b.A || a.A == b.B {
				continue
			}
			// So short a piece of wall encloses no place to stand.
			isShort := func(s, t float64) bool {
				return math.Abs(plan.places[edge]+s*length(a)-plan.places[other]-t*length(b)) < 2*width
			}
			if isShort(0, 1) && isShort(1, 0) {
				continue // wherever they are nearest
			}
			if s, t := nearestShares(a, b); !isShort(s, t) && distance(a.At(s), b.At(t)) < plan.standOff(edge, radius)+plan.standOff(other, radius) {
				passed = g.addBarrier(edge, s, b.At(t), passed[:0])
				p.work += len(passed)
			}
		}
	}
}

// nearestShares returns where along each of two walls they are nearest.
func nearestShares(a, b geom.Segment) (s, t float64) {
	s, t = 0, nearestShare(&b.A, &b.B, &a.A)
	least := distance(a.A, b.At(t))
	for _, try := range [...][2]float64{
		{1, nearestShare(&b.A, &b.B, &a.B)}, {nearestShare(&a.A, &a.B, &b.A), 0}, {nearestShare(&a.A, &a.B, &b.B), 1},
	} {
		if d := distance(a.At(try[0]), b.At(try[1])); d < least {
			s, t, least = try[0], try[1], d
		}
	}
	inside := func(share, margin float64) float64 { return max(min(0.5, margin), min(1-margin, share)) }
	return inside(s, offCorner/length(a)), inside(t, offCorner/length(b))
}

// addBarrier bars the way from a point of a wall to a point of another, if there is floor between.
func (g *regions) addBarrier(edge int, share float64, to geom.Vec3, passed []int) []int {
	from := g.spotOn(edge, share)
	way := direction(from.At, to)
	if way.Dot(inward(g.Edge(edge))) < 0.01 {
		return passed
	}
	if _, wall := g.trace(from, to.Add(way.Mul(offCorner)), &passed); wall != noWall && g.Link(wall) == bwm.NoLink {
		for _, face := range passed {
			g.bar(face, geom.Segment{A: from.At, B: to})
		}
	}
	return passed
}

func (g *regions) bar(face int, barrier geom.Segment) {
	if cuts := len(g.barriers[face]); cuts < mostBarriers && g.cellBound < mostCells {
		g.cellBound += cuts + 1
		g.barriers[face] = append(g.barriers[face], barrier)
	}
}

// cut adds the cells of a convex polygon. sides has a bit for each barrier before the next.
func (g *regions) cut(polygon []geom.Vec3, barriers []geom.Segment, next int, sides uint64) {
	if next == len(barriers) {
		c := cell{sides: sides, region: len(g.cells)}
		var moment geom.Vec3
		for i := 2; i < len(polygon); i++ {
			area := side(&polygon[0], &polygon[i-1], &polygon[i]) / 2
			c.area, moment = c.area+area, moment.Add(geom.Triangle{polygon[0], polygon[i-1], polygon[i]}.Center().Mul(area))
		}
		if c.middle = polygon[0]; c.area > leastSide {
			c.middle = moment.Mul(1 / c.area)
		}
		c.area = max(0, c.area)
		g.cells = append(g.cells, c)
		return
	}
	var buffer [8]geom.Vec3
	for half := range uint64(2) {
		if part := appendHalf(buffer[:0], polygon, &barriers[next], half); len(part) > 0 {
			g.cut(part, barriers, next+1, sides|half<<next)
		}
	}
}

// appendHalf appends the part of a convex polygon that has this bit for a barrier.
func appendHalf(part, polygon []geom.Vec3, b *geom.Segment, half uint64) []geom.Vec3 {
	for i := range polygon {
		v, w := &polygon[i], &polygon[(i+1)%len(polygon)]
		here, there := side(&b.A, &b.B, v), side(&b.A, &b.B, w)
		if bit(here) == half {
			part = append(part, *v)
		}
		if bit(here) != bit(there) {
			part = append(part, geom.Lerp(*v, *w, here/(here-there)))
		}
	}
	return part
}

func bit(side float64) uint64 {
	if side > 0 {
		return 1
	}
	return 0
}

// cellAt returns the cell of a face that p lies in.
func (g *regions) cellAt(face int, p geom.Vec3) (int, bool) {
	var sides uint64
	for i, b := range g.barriers[face] {
		sides |= bit(side(&b.A, &b.B, &p)) << i
	}
	i := slices.IndexFunc(g.cells[g.first[face]:g.first[face+1]], func(c cell) bool { return c.sides == sides })
	return g.first[face] + max(0, i), i >= 0
}

// of returns the region that a spot lies in.
func (g *regions) of(spot Spot) int {
	// A spot on the very perimeter is taken as one just inside.
	c, _ := g.cellAt(spot.Face, g.justInside(&spot))
	return g.cells[c].region
}

// appendCuts appends the shares at which a face's barriers cross a line, or end on it.
func (g *regions) appendCuts(shares []float64, line geom.Segment, face int) []float64 {
	for _, b := range g.barriers[face] {
		if here, there := side(&b.A, &b.B, &line.A), side(&b.A, &b.B, &line.B); bit(here) != bit(there) {
			shares = append(shares, here/(here-there))
		}
		if g.hasEnds[face] {
			shares = append(shares, nearestShare(&line.A, &line.B, &b.A), nearestShare(&line.A, &line.B, &b.B))
		}
	}
	return shares
}

// A touch is a line in a face along which two cells meet, with no barrier between.
type touch struct {
	cells [2]int
	face  int
	line  geom.Segment
}

func (g *regions) touches(yield func(touch) bool) {
	for edge, other := range g.neighbours() {
		if other > edge && !g.touchesAlong(g.Edge(edge), edge/3, other/3, yield) {
			return
		}
	}
	for face, hasEnds := range g.hasEnds {
		if hasEnds && !g.touchesPastEnds(face, yield) {
			return
		}
	}
}

// touchesAlong yields the touches on a line, between the faces on its left and its right.
func (g *regions) touchesAlong(line geom.Segment, left, right int, yield func(touch) bool) bool {
	shares := g.appendCuts(append(make([]float64, 0, 32), 0, 1), line, left)
	hasEnds := g.hasEnds[left] || g.hasEnds[right]
	var aside geom.Vec3
	if hasEnds {
		if aside = inward(line).Mul(rounding / 4); right != left {
			shares = g.appendCuts(shares, line, right)
		}
	}
	slices.Sort(shares)
	for i, to := range shares[1:] {
		if to-shares[i] <= rounding {
			continue
		}
		piece := geom.Segment{A: line.At(shares[i]), B: line.At(to)}
		p := piece.At(0.5)
		if hasEnds && (g.isBarred(left, p) || right != left && g.isBarred(right, p)) {
			continue
		}
		a, inA := g.cellAt(left, p.Add(aside))
		b, inB := g.cellAt(right, p.Sub(aside))
		if inA && inB && !yield(touch{[2]int{a, b}, left, piece}) {
			return false
		}
	}
	return true
}

// group joins the cells that touch into regions.
func (g *regions) group() {
	sets := disjoint.New(len(g.cells))
	for t := range g.touches {
		sets.Join(t.cells[0], t.cells[1])
	}
	var largest []float64
	for face := range g.Walkable {
		for i := g.first[face]; i < g.first[face+1]; i++ {
			c := &g.cells[i]
			if root := sets.Find(i); root < i {
				c.region = g.cells[root].region
			} else {
				c.region, g.list, largest = len(g.list), append(g.list, region{}), append(largest, -1)
			}
			g.list[c.region].area += c.area
			if c.area > largest[c.region] {
				largest[c.region], g.list[c.region].at = c.area, Spot{c.middle, g.row, face}
			}
		}
	}
	for edge, other := range g.neighbours() {
		if other == bwm.Open && g.Link(edge) != bwm.NoLink {
			g.list[g.of(g.spotOn(edge, 0.5))].linked = true
		}
	}
}

// main returns the largest region with a doorway, or without any, the largest.
// It fails for a room without floor.
func (g *regions) main() (int, bool) {
	best := -1
	for i, r := range g.list {
		if r.area > 0 && (best < 0 || r.outranks(g.list[best])) {
			best = i
		}
	}
	return best, best >= 0
}

func (r region) outranks(other region) bool {
	if entered := r.linked && r.area >= leastRegion; entered != (other.linked && other.area >= leastRegion) {
		return entered
	}
	return r.area > other.area
}

package floor

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// deepestLean is how far an obstacle may be from one edge and count as a part of its wall.
const deepestLean = 1.0

// A wallPlan sorts a room's walls by how they bound its floor. Nearly all lie
// along its perimeter, or behind those that do.
type wallPlan struct {
	perimeter []int
	edgeIndex bvh.Tree // of the perimeter; nil in a room that has only plain walls
	walled    []bool   // for each edge of the floor
	// places has each outer edge's start in metres along the perimeter. Loops are
	// far apart, and so are the two sides of a bare edge, where a body has room.
	places []float64
	// obstacles are the other walls that matter: those that stand on the floor
	// or lean over it, and those beside an edge that has no wall.
	obstacles []wall
	index     bvh.Tree // of the obstacles
	divides   []bool   // for each obstacle, whether it may cut the floor in two
}

func (r *room) wallPlan() *wallPlan {
	r.planOnce.Do(func() {
		p, loops := &r.plan, r.perimeter()
		p.walled, p.perimeter = make([]bool, 3*r.Walkable), slices.Concat(loops...)
		p.addObstacles(slices.Concat(p.markWalled(r), p.besideBareEdges(r)))
		p.measurePlaces(r, loops)
		if p.obstacles != nil {
			p.findDividing(r)
		}
	})
	return &r.plan
}

func (p *wallPlan) edgesIn(r *room, box geom.Box, visit func(edge int)) {
	if p.edgeIndex == nil {
		boxes := make([]geom.Box, len(p.perimeter))
		for i, edge := range p.perimeter {
			boxes[i] = geom.BoxOf(r.Edge(edge).A, r.Edge(edge).B)
		}
		p.edgeIndex = bvh.New(boxes)
	}
	for i := range p.edgeIndex.Touching(box) {
		visit(p.perimeter[i])
	}
}

// markWalled notes the edges that a wall lies along, and returns the other walls over the floor.
func (p *wallPlan) markWalled(r *room) (overFloor []wall) {
	// Most walls are found by a vertex that they share with their edge.
	edgesAt := slices.Repeat([][2]int{{bwm.Open, bwm.Open}}, len(r.Vertices))
	for _, edge := range p.perimeter {
		from, to := r.Ends(edge)
		edgesAt[from][0], edgesAt[to][1] = edge, edge
	}
	for face := r.Walkable; face < len(r.Faces); face++ {
		if !r.Faces[face].Material.Solid() {
			continue
		}
		if edge, ok := r.edgeUnder(face, edgesAt); ok {
			p.walled[edge] = true
			continue
		}
		for w := range wallsOf(r.Mesh, face) {
			isOnEdge := false
			p.edgesIn(r, w.feetBox(wallSlack), func(edge int) {
				if covers(w.Segment, r.Edge(edge)) {
					p.walled[edge], isOnEdge = true, isOnEdge || covers(r.Edge(edge), w.Segment)
				}
			})
			if !isOnEdge && r.standsOnFloor(&w) {
				overFloor = append(overFloor, w)
			}
		}
	}
	return overFloor
}

// edgeUnder returns the outer edge that an upright face stands on, from end to end.
func (r *room) edgeUnder(face int, edgesAt [][2]int) (int, bool) {
	corners := &r.Faces[face].Vertices
	for _, v := range corners {
		for _, edge := range edgesAt[v] {
			if edge == bwm.Open {
				continue
			}
			from, to := r.Ends(edge)
			var atFrom, atTo int
			for _, corner := range corners {
				if distance(r.Vertices[corner], r.Vertices[from]) <= wallSlack {
					atFrom++
				} else if distance(r.Vertices[corner], r.Vertices[to]) <= wallSlack {
					atTo++
				}
			}
			if atFrom > 0 && atTo > 0 && atFrom+atTo == len(corners) {
				return edge, true
			}
		}
	}
	return 0, false
}

func (p *wallPlan) isBare(r *room, edge int) bool {
	return !p.walled[edge] && r.Link(edge) == bwm.NoLink
}

func (p *wallPlan) besideBareEdges(r *room) (walls []wall) {
	for _, edge := range p.perimeter {
		if s := r.Edge(edge); p.isBare(r, edge) {
			for w := range r.wallsIn(bodyBox(geom.BoxOf(s.A, s.B), Radius)) {
				if within(&s.A, &s.B, &w.A, &w.B, Radius) {
					walls = append(walls, w)
				}
			}
		}
	}
	return walls
}

// addObstacles keeps each of some walls once.
func (p *wallPlan) addObstacles(walls []wall) {
	var boxes []geom.Box
	seen := map[wall]bool{}
	for _, w := range walls {
		key := wall{w.Flat(), w.low, w.high}
		if slices.Compare(key.A[:], key.B[:]) > 0 {
			key.A, key.B = key.B, key.A
		}
		if !seen[key] {
			seen[key], p.obstacles, boxes = true, append(p.obstacles, w), append(boxes, w.feetBox(0))
		}
	}
	p.index = bvh.New(boxes)
}

func (p *wallPlan) measurePlaces(r *room, loops [][]int) {
	const farApart = 100
	p.places = make([]float64, 3*r.Walkable)
	along := 0.0
	for _, loop := range loops {
		for _, edge := range loop {
			p.places[edge] = along
			if along += length(r.Edge(edge)); p.isBare(r, edge) {
				along += farApart
			}
		}
		along += farApart
	}
}

// findDividing tells the obstacles that need barriers. Most are a wall that leans
// in from its edge, which narrows the room a little and cuts nothing off unless
// something else is near.
func (p *wallPlan) findDividing(r *room) {
	p.divides = make([]bool, len(p.obstacles))
	bases, depths, tight := make([][]int, len(p.obstacles)), map[int]float64{}, map[int]bool{}
	for i := range p.obstacles {
		w := &p.obstacles[i]
		if bases[i], p.divides[i] = p.basesOf(r, w, depths); p.divides[i] {
			p.edgesIn(r, w.feetBox(2*Radius+deepestLean), func(edge int) { tight[edge] = true })
		}
	}
	for base := range depths { // in any order, as edges are only added
		s := r.Edge(base)
		p.edgesIn(r, geom.BoxOf(s.A, s.B).Grown(2*Radius+2*deepestLean), func(other int) {
			if r.Link(other) == bwm.NoLink && p.isNeck(r, base, other, 2*Radius+depths[base]+depths[other]) {
				tight[base] = true
			}
		})
	}
	for i := range bases {
		p.divides[i] = p.divides[i] || slices.ContainsFunc(bases[i], func(edge int) bool { return tight[edge] })
	}
}

// basesOf returns the edges that an obstacle leans in from, and raises their
// depths to how far it does. It is free if it gets far from all of them, or
// stands where one of them has no wall.
func (p *wallPlan) basesOf(r *room, w *wall, depths map[int]float64) (bases []int, isFree bool) {
	const spacing, mostSamples = 0.25, 256
	var near []int
	p.edgesIn(r, w.feetBox(deepestLean), func(edge int) { near = append(near, edge) })
	samples := min(mostSamples, math.Ceil(length(w.Segment)/spacing))
	for i := 0.0; i <= samples; i++ {
		at, base, least := w.At(i/samples), bwm.Open, deepestLean*deepestLean
		for _, edge := range near {
			from, to := r.Ends(edge)
			if d := squaredTo(&r.Vertices[from], &r.Vertices[to], &at); d < least && r.Link(edge) == bwm.NoLink {
				base, least = edge, d
			}
		}
		if base == bwm.Open || !p.walled[base] {
			return nil, true
		}
		if depth := math.Sqrt(least); depth > wallSlack {
			bases, depths[base] = append(bases, base), max(depths[base], depth)
		}
	}
	return bases, false
}

// isNeck reports whether two outer edges come nearer than width, with so much of
// the perimeter between them that it can enclose a place to stand.
func (p *wallPlan) isNeck(r *room, edge, other int, width float64) bool {
	a, b := r.Edge(edge), r.Edge(other)
	if edge == other || min(length(a), length(b)) <= epsilon || !within(&a.A, &a.B, &b.A, &b.B, width) {
		return false
	}
	s, t := nearestShares(a, b)
	between := math.Abs(p.places[edge] + s*length(a) - p.places[other] - t*length(b))
	isShort := between < 4*Radius || between < 1.5*distance(a.At(s), b.At(t))
	// Back to back, with a wall between them, they are no neck.
	return !isShort && (!p.walled[other] || direction(a.At(s), b.At(t)).Dot(inward(a)) >= 0)
}

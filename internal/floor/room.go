package floor

import (
	"iter"
	"math"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

const (
	// fewFaces is the most faces that are quicker to scan than to index.
	fewFaces = 256
	// foldWidth is how wide a downward face must be to be a roof. Narrower ones
	// are slips of the modeller's, which the floor goes on across.
	foldWidth = 0.25
	// leastSide is twice the least area in plan of a face that can be stood on.
	leastSide = 1e-9
)

// A room is one walkmesh, with what is derived from it on first need.
type room struct {
	*bwm.Mesh
	row       int
	firstFace int // the number of its face 0 among the faces of all rooms

	joinOnce  sync.Once
	adjacency []int
	doorFaces []int // those with a link

	indexOnce sync.Once
	index     bvh.Tree

	wallOnce  sync.Once
	wallBoxes []geom.Box // of the unwalkable faces
	wallIndex bvh.Tree   // over those, unless they are few

	planOnce sync.Once
	plan     wallPlan

	regionsOnce sync.Once
	regions     *regions
}

// neighbours returns the mesh's adjacency, with roofs cut off from the floor.
func (r *room) neighbours() []int {
	r.joinOnce.Do(func() {
		r.adjacency = r.Adjacency()
		for edge, other := range r.adjacency {
			if other != bwm.Open && r.isRoof(edge/3) {
				r.adjacency[edge], r.adjacency[other] = bwm.Open, bwm.Open
			}
			if r.Link(edge) != bwm.NoLink {
				r.doorFaces = append(r.doorFaces, edge/3)
			}
		}
	})
	return r.adjacency
}

// side returns twice a face's area in plan, negative if it faces down.
func (r *room) side(face int) float64 {
	v := &r.Faces[face].Vertices
	return side(&r.Vertices[v[0]], &r.Vertices[v[1]], &r.Vertices[v[2]])
}

func (r *room) isRoof(face int) bool {
	side := r.side(face)
	if side >= 0 {
		return false
	}
	t := r.Triangle(face)
	return -side > foldWidth*max(distance(t[0], t[1]), distance(t[1], t[2]), distance(t[2], t[0]))
}

func (r *room) ground(yield func(int, geom.Triangle) bool) {
	for face := range r.Walkable {
		if r.side(face) > leastSide && !yield(face, r.Triangle(face)) {
			return
		}
	}
}

// perimeter returns the loops of outer edges, without those of roofs.
func (r *room) perimeter() [][]int {
	var loops [][]int
	for _, loop := range bwm.Loops(r.neighbours()) {
		if !r.isRoof(loop[0] / 3) {
			loops = append(loops, loop)
		}
	}
	return loops
}

// levels yields the room's spots straight above or below p.
func (r *room) levels(p geom.Vec3) iter.Seq[Spot] {
	return func(yield func(Spot) bool) {
		try := func(face int) bool {
			z, ok := r.heightAt(face, &p)
			return !ok || yield(Spot{geom.Vec3{p[0], p[1], z}, r.row, face})
		}
		if r.Walkable > fewFaces {
			r.faceIndex().Touching(geom.BoxOf(p).Column())(try)
			return
		}
		for face := 0; face < r.Walkable && try(face); {
			face++
		}
	}
}

// heightAt returns the height of a face at p, if that is ground to stand on.
func (r *room) heightAt(face int, p *geom.Vec3) (float64, bool) {
	v := &r.Faces[face].Vertices
	a, b, c := &r.Vertices[v[0]], &r.Vertices[v[1]], &r.Vertices[v[2]]
	if side(a, b, p) < -epsilon || side(b, c, p) < -epsilon || side(a, b, c) <= leastSide {
		return 0, false
	}
	return geom.Triangle{*a, *b, *c}.HeightAt(*p)
}

func (r *room) faceIndex() bvh.Tree {
	r.indexOnce.Do(func() {
		boxes := make([]geom.Box, r.Walkable)
		for face := range boxes {
			boxes[face] = r.Triangle(face).Box().Grown(epsilon)
		}
		r.index = bvh.New(boxes)
	})
	return r.index
}

// spotNear returns the room's spot at p that is nearest in height, within a step.
func (r *room) spotNear(p geom.Vec3) (best Spot, found bool) {
	least := stepHeight
	for spot := range r.levels(p) {
		if rise := math.Abs(spot.At[2] - p[2]); rise < least {
			best, found, least = spot, true, rise
		}
	}
	return best, found
}

// spotAtDoor is spotNear among the few faces that have a link.
func (r *room) spotAtDoor(p geom.Vec3) (Spot, bool) {
	r.neighbours()
	for _, face := range r.doorFaces {
		if z, ok := r.heightAt(face, &p); ok && math.Abs(z-p[2]) < stepHeight {
			return Spot{geom.Vec3{p[0], p[1], z}, r.row, face}, true
		}
	}
	return Spot{}, false
}

// spotIn returns the spot of a face at p, which lies in it or just outside.
func (r *room) spotIn(face int, p geom.Vec3) Spot {
	v := &r.Faces[face].Vertices
	a, b, c := &r.Vertices[v[0]], &r.Vertices[v[1]], &r.Vertices[v[2]]
	p[2] = a[2]
	if whole := side(a, b, c); (a[2] != b[2] || a[2] != c[2]) && math.Abs(whole) > leastSide {
		p[2] += (side(c, a, &p)*(b[2]-a[2]) + side(a, b, &p)*(c[2]-a[2])) / whole
		p[2] = max(min(a[2], b[2], c[2]), min(p[2], max(a[2], b[2], c[2])))
	}
	return Spot{p, r.row, face}
}

// middleOf returns the spot at the centre of a face.
func (r *room) middleOf(face int) Spot { return Spot{r.Triangle(face).Center(), r.row, face} }

// justInside returns a spot's place in plan, moved off the edges of its face by far less than epsilon.
func (r *room) justInside(spot *Spot) geom.Vec3 {
	const share = 1e-6
	v := &r.Faces[spot.Face].Vertices
	a, b, c, p := &r.Vertices[v[0]], &r.Vertices[v[1]], &r.Vertices[v[2]], &spot.At
	return geom.Vec3{p[0] + (a[0]+b[0]+c[0]-3*p[0])*(share/3), p[1] + (a[1]+b[1]+c[1]-3*p[1])*(share/3)}
}

// spotOn returns the spot the share t of the way along an edge.
func (r *room) spotOn(edge int, t float64) Spot { return Spot{r.Edge(edge).At(t), r.row, edge / 3} }

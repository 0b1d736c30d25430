package extract

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// nameComponents gives each room a component named after its shape, and returns
// the rooms in the order of those names. Rooms of one shape are numbered by the
// names of their models, so that reordering a layout renames nothing. A room that
// the previous kit has keeps its id and name, and no other gets them.
func (x *extraction) nameComponents() []*room {
	rooms, previous := x.rooms, x.previous
	shapes := map[*room]string{}
	for _, r := range rooms {
		shapes[r] = r.shape()
	}
	sorted := slices.SortedFunc(slices.Values(rooms), func(a, b *room) int {
		return cmp.Or(cmp.Compare(shapes[a], shapes[b]), cmp.Compare(a.name, b.name))
	})
	counts, taken := map[string]int{}, map[string]bool{}
	for _, c := range previous.Components {
		for _, name := range append([]string{c.ID, c.Name}, c.Extra.FormerNames...) {
			taken[res.Slug(name)] = true
		}
	}
	for _, r := range sorted {
		if r.previous = x.componentOf(previous, r.name); r.previous != nil {
			r.component = &kit.Component{ID: r.previous.ID, Name: r.previous.Name}
		}
		for shape := shapes[r]; r.component == nil; {
			counts[shape]++
			name := fmt.Sprintf("%s %d", shape, counts[shape])
			if id := res.Slug(name); !taken[id] {
				r.component = &kit.Component{ID: id, Name: name}
			}
		}
	}
	return sorted
}

// shape says what a room is.
func (r *room) shape() string {
	const straight = -0.7 // the cosine between two doorways that lead opposite ways
	switch {
	case len(r.doorways) < 2 || !r.isPassage():
		return "Room"
	case len(r.doorways) > 2:
		return "Junction"
	case geom.Toward(r.doorways[0].heading).Dot(geom.Toward(r.doorways[1].heading)) < straight:
		return "Hall"
	}
	return "Corner"
}

// isPassage reports whether the room has little more floor than it takes to lead
// each doorway to its middle, or is hardly wider than its doorways, or is long
// and not much wider. The factors come from looking at the games' own rooms.
func (r *room) isPassage() bool {
	var size, needed, doorway float64
	var middle geom.Vec3
	for face := range r.mesh.Walkable {
		t := r.mesh.Triangle(face)
		size, middle = size+t.Area(), middle.Add(t.Center().Mul(t.Area()))
	}
	for _, d := range r.doorways {
		needed, doorway = needed+d.width*geom.Distance(d.Position, middle.Mul(1/size)), max(doorway, d.width)
	}
	width := r.inscribedDiameter()
	breadth, length := width/doorway, size/(width*width)
	return breadth < 1.7 || breadth < 2.4 && length > 2 || breadth < 3 && (length > 4 || size < 1.8*needed)
}

// inscribedDiameter estimates the diameter of the largest circle that fits in the
// floor's outline. Furniture and pillars do not count.
func (r *room) inscribedDiameter() float64 {
	const samples = 100
	outline := slices.MaxFunc(r.mesh.Perimeter(), func(a, b []int) int { return cmp.Compare(r.mesh.Length(a), r.mesh.Length(b)) })
	walls := make([]geom.Segment, len(outline))
	for i, edge := range outline {
		wall := r.mesh.Edge(edge)
		walls[i] = wall.Flat()
	}
	var widest float64
	for edge, edges := 0, 3*r.mesh.Walkable; edge < edges; edge += 1 + edges/samples {
		p, clearance := geom.Flat(r.mesh.Edge(edge).At(0.5)), math.Inf(1)
		for i, wall := range walls {
			if clearance = min(clearance, wall.Distance(p)); clearance <= widest {
				walls[0], walls[i] = wall, walls[0] // it is likely to be near the next edge too
				break
			}
		}
		widest = max(widest, clearance)
	}
	return 2 * widest
}

package extract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/kit"
)

// nameComponents gives each room a component named after its shape, and returns
// the rooms in the order of those names. Rooms of one shape are numbered by the
// names of their models, so that reordering a layout renames nothing.
func nameComponents(rooms []*room) []*room {
	shapes := map[*room]string{}
	for _, r := range rooms {
		shapes[r] = r.shape()
	}
	sorted := slices.SortedFunc(slices.Values(rooms), func(a, b *room) int {
		return cmp.Or(cmp.Compare(shapes[a], shapes[b]), cmp.Compare(a.name, b.name))
	})
	counts := map[string]int{}
	for _, r := range sorted {
		shape := shapes[r]
		counts[shape]++
		r.component = &kit.Component{
			ID:   fmt.Sprintf("%s_%d", strings.ToLower(shape), counts[shape]),
			Name: fmt.Sprintf("%s %d", shape, counts[shape]),
		}
	}
	return sorted
}

// shape says what a room is. A passage has little more floor than it takes to
// lead each doorway to the middle.
func (r *room) shape() string {
	const passage, straight = 2.0, -0.7 // times that floor; the cosine between ways out
	if len(r.doorways) < 2 {
		return "Room"
	}
	var size, needed float64
	var middle geom.Vec3
	for face := range r.mesh.Walkable {
		t := r.mesh.Triangle(face)
		size, middle = size+t.Area(), middle.Add(t.Center().Mul(t.Area()))
	}
	for _, d := range r.doorways {
		needed += d.width * geom.Distance(d.middle, middle.Mul(1/size))
	}
	switch {
	case !(size < passage*needed): // also without any area
		return "Room"
	case len(r.doorways) > 2:
		return "Junction"
	case r.doorways[0].direction.Dot(r.doorways[1].direction) < straight:
		return "Hall"
	}
	return "Corner"
}

package extract

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// skyMargin is how far, in metres, a sky stands off from every floor. It tells a
// sky from the walls of a room that were modelled apart from its floor.
const skyMargin = 5

// surrounds reports whether a model's box lies all around the floors and above them.
func surrounds(box, floors geom.Box) bool {
	if floors.IsEmpty() {
		return couldSurround(box, floors)
	}
	return scene.Surrounds(box, floors.Grown(skyMargin))
}

// couldSurround is surrounds for a model that the layout gives no place.
func couldSurround(box, floors geom.Box) bool {
	const smallestSky = 50
	needed := geom.Vec3{smallestSky, smallestSky, 0}
	if !floors.IsEmpty() {
		needed = geom.Flat(floors.Grown(skyMargin).Size())
	}
	size := box.Size()
	return !box.IsEmpty() && size[0] >= needed[0] && size[1] >= needed[1] && size[2] > skyMargin
}

// addFloorless sorts the layout's rooms without a floor into skies and scenery.
func (x *extraction) addFloorless(rooms []*room) {
	floors := x.floorBox()
	var skies []*room
	for _, r := range rooms {
		r.box = geom.Placement{Position: r.origin}.Frame().Box(r.extent())
		if !r.Box().IsEmpty() && surrounds(r.box, floors) {
			skies = append(skies, r)
			x.store(kit.Skyboxes, r.model)
		}
	}
	// A map has one sky, so any nearer ones are placed as scenery.
	for _, r := range skies {
		if x.sky == nil || r.box.Size().Len() > x.sky.box.Size().Len() {
			x.sky = r
		}
	}
	owners := x.newOwners()
	for _, r := range slices.DeleteFunc(rooms, func(r *room) bool { return r == x.sky }) {
		x.store(kit.Models, r.model)
		if owner := owners.of(r); owner != nil && geom.InReach(owner.local(r.origin)) {
			owner.addScenery(r.name, r.origin)
		} else if len(x.rooms) > 0 {
			x.report.add(unreadableResource.New(r.name, "it lies too far from every floor to belong to a room"))
		}
	}
}

func (r *room) addScenery(model string, origin geom.Vec3) {
	r.component.Extra.Scenery = append(r.component.Extra.Scenery, kit.Scenery{Model: model, Position: r.local(origin)})
}

// owners finds the room with a floor that a scenery model belongs to.
type owners struct {
	rooms  []*room
	tree   bvh.Tree
	linked map[int]*room      // by the row that one of its doorways leads to
	seen   map[[2]string]bool // pairs of rooms of which one sees the other, in both orders
}

func (x *extraction) newOwners() owners {
	o := owners{rooms: x.rooms, linked: map[int]*room{}, seen: map[[2]string]bool{}}
	boxes := make([]geom.Box, len(x.rooms))
	for i, r := range x.rooms {
		boxes[i] = r.box
		for _, d := range r.doorways {
			if o.linked[d.Run.Link] == nil {
				o.linked[d.Run.Link] = r
			}
		}
	}
	o.tree = bvh.New(boxes)
	for _, entry := range x.area.VIS {
		for _, other := range entry.Sees {
			a, b := res.Fold(entry.Name), res.Fold(other)
			o.seen[[2]string{a, b}], o.seen[[2]string{b, a}] = true, true
		}
	}
	return o
}

// of returns the room whose doorway leads to the scenery, or else the nearest.
// Among near ones, a room that sees it comes first.
func (o owners) of(scenery *room) *room {
	const unseen = 1000 // metres added for a room that does not see it
	if r := o.linked[scenery.row]; r != nil || len(o.rooms) == 0 {
		return r
	}
	var best *room
	least := math.Inf(1)
	for reach := 10.0; best == nil && reach < 100*geom.Reach; reach *= 4 {
		for i := range o.tree.Touching(scenery.box.Grown(reach)) {
			r := o.rooms[i]
			// Where scenery overlaps several rooms, their middles decide.
			score := r.gapTo(scenery.box) + geom.Distance(r.centre(), scenery.box.Center())/10
			if !o.seen[[2]string{r.name, scenery.name}] {
				score += unseen
			}
			if score < least {
				best, least = r, score
			}
		}
	}
	return best
}

// gapTo returns how near the room's walkmesh comes to a box.
func (r *room) gapTo(box geom.Box) float64 {
	least := math.Inf(1)
	for _, v := range r.mesh.Vertices {
		var gap geom.Vec3
		for k := range gap {
			gap[k] = max(0, box.Min[k]-v[k], v[k]-box.Max[k])
		}
		least = min(least, gap.Len())
	}
	return least
}

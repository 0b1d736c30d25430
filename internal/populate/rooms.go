package populate

import (
	"cmp"
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/obstacle"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
)

// A room is a node of the breadth-first tree from the entry.
type room struct {
	*indoor.Placed
	parent *room
	way    *indoor.Doorway // to the parent
	depth  int
	joints int
	// empty says that the map had nothing here that a player meets.
	empty bool

	spots    *spots
	taken    []geom.Vec3 // by objects, in the room's frame
	contents []string    // of its container
	// zone is the innermost lock that the room is behind, or nil.
	zone *lock
}

// spacing is the least way between two objects, in millimetres.
const spacing = 1500

func (r *room) isFree(p geom.Vec3) bool {
	return !slices.ContainsFunc(r.taken, func(other geom.Vec3) bool { return millimetres(p, other) < spacing })
}

// containerPose returns the free place for a container that is farthest from the way in.
func (r *room) containerPose() (geom.Pose, bool) {
	free := slices.DeleteFunc(slices.Clone(r.spots.containers), func(p geom.Pose) bool { return !r.isFree(p.Position) })
	if len(free) == 0 || r.way == nil {
		return cmp.Or(free...), len(free) > 0
	}
	return slices.MaxFunc(free, func(a, b geom.Pose) int {
		return millimetres(a.Position, r.way.Local.Position) - millimetres(b.Position, r.way.Local.Position)
	}), true
}

func (r *room) takesContainer() bool {
	_, ok := r.containerPose()
	return ok && r.empty
}

// survey furnishes the rooms, orders them by depth, and finds where things can stand.
func (d *dungeon) survey(ctx context.Context, footprints *obstacle.Footprints) error {
	first, entry, given := d.m.Entry()
	if len(d.layout.Rooms) == 0 || d.layout.Rooms[first].Component == nil {
		return leftEmpty.New("", "the map has no room to start in").WithSeverity(diag.Error)
	}
	d.rooms, d.entry = []*room{{Placed: d.layout.Rooms[first]}}, entry.Position
	seen := map[*indoor.Placed]bool{d.rooms[0].Placed: true}
	for i := 0; i < len(d.rooms); i++ {
		r := d.rooms[i]
		for _, doorway := range r.Doorways {
			if other := doorway.Other; other != nil {
				if r.joints++; !seen[other.Room] {
					seen[other.Room], d.rooms = true, append(d.rooms, &room{Placed: other.Room, parent: r, way: other, depth: r.depth + 1})
				}
			}
		}
	}
	d.furnish()
	if err := d.findSpots(ctx, footprints); err != nil {
		return err
	}
	if given {
		d.clearEntry(entry)
	}
	return nil
}

func (d *dungeon) furnish() {
	furnished := 0
	for _, r := range d.rooms {
		extra := &d.m.Rooms[r.Index].Extra
		r.empty = !slices.ContainsFunc(extra.Objects, func(o indoor.Object) bool {
			return !slices.Contains([]gamefile.Kind{gamefile.Waypoint, gamefile.Sound, gamefile.Camera, gamefile.Lamp}, o.Kind)
		})
		if d.Furnish && r.empty {
			extra.Furnished = true
		}
		if extra.Furnished {
			furnished += len(r.Component.Extra.Furniture)
		}
	}
	if d.Furnish && furnished == 0 {
		d.findings.Add(leftEmpty.New("", "the kits know of no furniture for these rooms").
			WithRemedy("Extract the kit from its module, with --force if you have it already: that records the furniture."))
	}
}

// findSpots measures each kind of room once.
func (d *dungeon) findSpots(ctx context.Context, footprints *obstacle.Footprints) error {
	type key struct {
		component *kit.Component
		furnished bool
	}
	byKey := map[key]*spots{}
	var all []*spots
	for _, r := range d.rooms {
		k := key{r.Component, d.m.Rooms[r.Index].Extra.Furnished}
		if byKey[k] == nil {
			byKey[k] = newSpots(k.component, k.furnished, footprints)
			all = append(all, byKey[k])
		}
		r.spots = byKey[k]
	}
	return parallel.For(ctx, len(all), func(i int) error {
		all[i].find()
		return nil
	})
}

// clearEntry moves the entry point out of the furniture, and keeps containers off it.
func (d *dungeon) clearEntry(entry geom.Pose) {
	r := d.rooms[0]
	at := r.Placement.Inverse().Point(entry.Position)
	if !r.spots.isClear(at) && len(r.spots.open) > 0 {
		at = slices.MinFunc(r.spots.open, func(a, b geom.Vec3) int { return millimetres(a, at) - millimetres(b, at) })
		d.entry = r.Placement.Point(at)
		d.m.SetEntry(r.Index, geom.Pose{Position: d.entry, Facing: entry.Facing})
	}
	if spot, ok := r.spots.floor.Under(at); ok {
		r.taken = append(r.taken, spot.At)
	}
}

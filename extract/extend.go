package extract

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/aperture"
	opening "github.com/kotorkit/kotorkit/internal/doorway"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

// extend makes the map stand for the module, with all its objects.
func (x *extraction) extend(m *indoor.Map) {
	module := res.Fold(x.module.Name)
	for _, entry := range x.area.GIT.All() {
		if o, ok := x.objectOf(entry); ok {
			if o.Template != "" {
				o.Template = module + "/" + o.Template
			}
			m.AddObject(x.roomNear(o.Position), o)
		}
	}
	for i := range x.level.Doors {
		if r, hook, ok := x.hookAt(&x.level.Doors[i]); ok {
			extra := &m.Rooms[slices.Index(x.rooms, r)].Extra
			extra.Hooks = append(extra.Hooks, hook)
		}
	}
	m.Extend(module)
}

// hookAt returns a hook for a door that leads nowhere: the floor ends at it, and it is no exit.
func (x *extraction) hookAt(door *level.Door) (*room, indoor.Hook, bool) {
	if link, ok := door.Entry.Link(); door.Doorway != nil || !door.IsSomewhere() || ok && link.Tag != "" {
		return nil, indoor.Hook{}, false
	}
	r := x.roomEndingAt(door.Pose)
	if r == nil {
		return nil, indoor.Hook{}, false
	}
	found := opening.AtHooks(r.mesh, []opening.Hook{{Position: door.Position, Rotation: door.Facing + 90, Link: -1}})[0]
	out := geom.Toward(found.Heading)
	const across = 0.9 // the cosine of the most by which the door may be askew
	if _, isBehind := x.floorAt(door.Position.Add(out)); isBehind || found.Marked || len(found.Edges) == 0 || math.Abs(out.Dot(geom.Toward(door.Facing))) < across {
		return nil, indoor.Hook{}, false
	}
	// The next room starts at the door, or where the floor ends if that is further.
	at := found.Span.Nearest(door.Position)
	at = at.Add(out.Mul(max(0, door.Position.Sub(at).Dot(out))))
	if geom.Distance(at, door.Position) >= level.DoorReach || x.isWalledUp(r, geom.Pose{Position: at, Facing: found.Heading}, found.Width()) {
		return nil, indoor.Hook{}, false
	}
	return r, indoor.Hook{Position: r.local(at), Facing: geom.Wrap(geom.Round(found.Heading, 2)), Width: geom.Round(found.Width(), 4)}, true
}

// isWalledUp reports whether a door stands before a wall, which has to be cut. A backdrop,
// which has no texture, makes room by itself.
func (x *extraction) isWalledUp(r *room, door geom.Pose, width float64) bool {
	const reach = 1.2 // metres before and behind the door
	place := geom.Placement{Position: door.Position.Sub(r.origin), Rotation: door.Facing - 90}
	passage, local := aperture.Passage{Left: -width / 2, Right: width / 2}, place.Inverse().Frame()
	way := passage.Way(-reach, reach)
	var walls []geom.Triangle
	for face := range scene.NewShape(r.Model, x.module).Near(place.Frame().Box(way)) {
		if t := face.Triangle; face.Mesh.Source().Texture != "" && face.Mesh.Opaque() {
			walls = append(walls, geom.Triangle{local.Point(t[0]), local.Point(t[1]), local.Point(t[2])})
		}
	}
	return passage.Narrowed(slices.Values(walls), way).IsShut()
}

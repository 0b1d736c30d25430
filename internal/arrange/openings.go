package arrange

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/seal"
)

// An opening is a joint or an unused doorway, with its door.
type opening struct {
	seal.Opening
	door level.Door // it has neither a type nor a template if there is none
	// isShut says that a wall is drawn across it, so it needs no seal and gets no link.
	isShut bool
}

func (o *opening) hasDoor() bool { return o.door.Type != nil || o.door.Template != "" }

// at gives a finding the place and the rooms of a doorway.
func at(d *level.Doorway, f diag.Finding) diag.Finding {
	f = f.Near(d.Position).In(d.Room.Row).On(diag.Target{Kind: diag.DoorwayTarget, Room: d.Room.Row, Index: d.Hook})
	if d.Other != nil {
		f = f.In(d.Room.Row, d.Other.Room.Row)
	}
	return f
}

// hookOffFloor is the finding for a hook that is not at the edge of its floor.
func hookOffFloor(d *level.Doorway, isExit bool) diag.Finding {
	if isExit {
		return at(d, noDoorway.New(d.String(), "it is an exit, but its hook is not at the edge of the floor")).WithSeverity(diag.Error)
	}
	return at(d, noDoorway.New(d.String(), "its hook is not at the edge of the floor, so it gets no door"))
}

// checkOpenings drops the unused doorways that must get no door and no wall, and
// marks the openings that a wall is drawn across.
func checkOpenings(l *level.Level, openings []opening) (kept []opening, findings diag.List) {
	seams := newSeamIndex(l.Joints)
	for _, o := range openings {
		d, isExit := o.Doorway, o.door.Exit != nil
		if d.Other == nil && len(d.Edges) == 0 {
			findings.Add(hookOffFloor(d, isExit))
			continue
		}
		if joint, ok := seams.crossedBy(d); ok {
			if isExit {
				findings.Add(at(d, blockedDoorway.New(d.String(), "it is an exit, but its door would shut the way through %s", joint.A)))
			}
			continue
		}
		for _, side := range []*level.Doorway{d, d.Other} {
			if what := whatShuts(side); what != "" && !o.isShut {
				if o.isShut = true; d.Other != nil || isExit {
					findings.Add(at(side, blockedDoorway.New(side.String(), "%s is drawn across it", what)))
				}
			}
		}
		kept = append(kept, o)
	}
	return kept, findings
}

// whatShuts names what is drawn across a doorway for good, or returns "".
func whatShuts(d *level.Doorway) string {
	if d == nil || d.IsAsInGame() {
		return ""
	}
	holes, err := aperture.Of(d.Room.Geometry)
	if err != nil {
		return "" // sealing reports it
	}
	if hole := &holes[d.Hook]; len(d.Edges) > 0 && hole.Passage.IsShut() && !hole.Floor.IsShut() {
		return "a wall of the room"
	}
	across, _ := sceneryAcross(d.Room.Geometry)
	if i := slices.IndexFunc(across, func(s sceneryAt) bool { return s.hook == d.Hook && !s.isDoor }); i >= 0 {
		return "the scenery " + d.Room.Scenery[across[i].index].Name
	}
	return ""
}

// A sceneryAt is a geometry's scenery that stands across one of its hooks.
type sceneryAt struct {
	index, hook int
	isDoor      bool // small enough to go without being missed
}

// isDoorSized reports whether scenery is small enough to be taken for a door.
func isDoorSized(shape *scene.Shape) bool {
	const longestSide = 12
	size := shape.Box.Size()
	return slices.Max(size[:]) <= longestSide
}

var sceneryAcross = level.Derive(func(g *level.Geometry) (all []sceneryAt, _ error) {
	holes, _ := aperture.Of(g)
	for i, scenery := range g.Scenery {
		if scenery.Model == nil {
			continue
		}
		shape, err := scene.ShapeOf(scenery.Model)
		for hook := 0; err == nil && hook < len(holes); hook++ {
			if holes[hook].IsBlockedBy(shape, geom.Placement{Position: scenery.Position}) {
				all = append(all, sceneryAt{i, hook, isDoorSized(shape)})
			}
		}
	}
	return all, nil
})

// isReplaced reports whether a room's scenery is a dummy door in a doorway that is now in use.
func isReplaced(room *level.Room, index int, inUse map[*level.Doorway]bool) bool {
	across, _ := sceneryAcross(room.Geometry)
	return slices.ContainsFunc(across, func(s sceneryAt) bool {
		d := room.Doorway(s.hook)
		return s.index == index && s.isDoor && d != nil && inUse[d] && !d.IsAsInGame()
	})
}

// standsInOtherRoom reports whether a room's scenery is a dummy door over the floor
// of a room that was not its neighbour in the game.
func standsInOtherRoom(l *level.Level, room *level.Room, scenery level.Attachment) bool {
	if scenery.Model == nil {
		return false
	}
	shape, err := scene.ShapeOf(scenery.Model)
	if err != nil || !isDoorSized(shape) {
		return false
	}
	foot := shape.Box.Center()
	foot[2] = shape.Box.Min[2]
	other, ok := l.Floor.OtherRoomAt(room.Placement.Point(foot.Add(scenery.Position)), room.Row)
	return ok && !level.AsInGame(room, l.Rooms[other])
}

// A seamIndex finds the joints that an unused doorway lies on.
type seamIndex struct {
	joints []level.Joint
	tree   bvh.Tree
}

func newSeamIndex(joints []level.Joint) seamIndex {
	boxes := make([]geom.Box, len(joints))
	for i, j := range joints {
		boxes[i] = geom.BoxOf(j.A.Span.A, j.A.Span.B, j.A.Position)
	}
	return seamIndex{joints, bvh.New(boxes)}
}

// crossedBy returns a joint that a door or a wall in an unused doorway would stand in.
func (s seamIndex) crossedBy(d *level.Doorway) (level.Joint, bool) {
	// A door's thickness and a walker's body, and for the height a flight of steps.
	const reach, rise = 1.0, 1.5
	if d.Other != nil {
		return level.Joint{}, false
	}
	shift := geom.Flat(d.Position.Sub(d.Span.Nearest(d.Position)))
	wall := geom.Segment{A: geom.Flat(d.Span.A).Add(shift), B: geom.Flat(d.Span.B).Add(shift)}
	for i := range s.tree.Touching(geom.BoxOf(d.Span.A, d.Span.B, d.Position).Grown(rise)) {
		j := s.joints[i]
		middle := geom.Lerp(j.A.Position, j.B.Position, 0.5)
		if math.Abs(middle[2]-d.Position[2]) <= rise && wall.Distance(geom.Flat(middle)) < reach && j.A.Room != d.Room && j.B.Room != d.Room {
			return j, true
		}
	}
	return level.Joint{}, false
}

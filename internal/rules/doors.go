package rules

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

const (
	// doorSkew is by how many degrees a door or a hook may be turned from its doorway.
	doorSkew = 15
	// stride is a long step, along or up.
	stride = 1.5
)

// A placedDoor is a door of the GIT with its blueprint.
type placedDoor struct {
	gamefile.Object
	pose   geom.Pose
	static bool
	known  bool // the blueprint was found
}

// checkDoors finds doors that do not lie across their opening, stand twice, never
// open, or open onto nothing.
func checkDoors(ctx context.Context, m *module) diag.List {
	doors := m.placedDoors()
	places := make([]geom.Box, len(doors))
	for i, door := range doors {
		places[i] = geom.BoxOf(door.pose.Position)
	}
	tree := bvh.New(places)
	findings := gather(ctx, doors, m.judgeDoor)
	for i, door := range doors {
		if slices.ContainsFunc(nearby(tree, places[i].Grown(0.1)), func(j int) bool { return j < i }) {
			findings.Add(doubleDoor.New(door.String(), "another door stands at the same place").Near(door.pose.Position))
		}
	}
	return findings
}

func (m *module) placedDoors() (doors []placedDoor) {
	for _, door := range m.level.Doors {
		if geom.InReach(door.Position) {
			_, known := m.find(door.Template, res.UTD)
			doors = append(doors, placedDoor{door.Entry, door.Pose, door.Static, known})
		}
	}
	return doors
}

func (m *module) judgeDoor(door placedDoor) diag.List {
	at := door.pose.Position
	rows := m.rowsAround(at, level.DoorReach)
	turn, seam := m.seamSkew(door.pose, rows)
	if turn > doorSkew {
		return diag.List{doorAskew.New(door.String(), "it is turned by %.0f degrees from its doorway in %s", turn, seam.Name).Near(at).In(seam.Row)}
	}
	// The games' own scripts open doors that lead nowhere, and keep others shut.
	if _, leads := door.Link(); !m.ownLayout || !m.whole || !door.known || leads || len(rows) == 0 {
		return nil
	}
	way := geom.Toward(door.pose.Facing)
	_, before := m.levelWith(at.Add(way.Mul(level.DoorReach)))
	_, behind := m.levelWith(at.Sub(way.Mul(level.DoorReach)))
	switch {
	case door.static && seam != nil && before && behind:
		return diag.List{doorStuck.New(door.String(), "it is static, so it never opens, but it stands in a doorway of %s", seam.Name).Near(at).In(seam.Row)}
	case !door.static && before != behind:
		return diag.List{doorToNowhere.New(door.String(), "it opens, but there is no floor behind it").Near(at).In(rows[0])}
	}
	return nil
}

// levelWith returns the row whose floor is at p, give or take a flight of steps.
func (m *module) levelWith(p geom.Vec3) (int, bool) {
	for spot := range m.floor.Levels(p) {
		if rise := spot.At[2] - p[2]; -stride <= rise && rise <= stride {
			return spot.Row, true
		}
	}
	return 0, false
}

// rowsAround returns the rooms that have floor at some distance from p.
func (m *module) rowsAround(p geom.Vec3, distance float64) (rows []int) {
	for heading := 20.0; heading < 360; heading += 90 {
		if row, ok := m.levelWith(p.Add(geom.Toward(heading).Mul(distance))); ok && !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// seamSkew returns by how many degrees a door is turned from the doorway that it
// stands in the middle of, and that doorway's room. It is nil if there is none.
func (m *module) seamSkew(pose geom.Pose, rows []int) (least float64, owner *room) {
	for _, row := range rows {
		r := m.rooms[row]
		for _, d := range r.Doorways {
			for _, line := range [...]geom.Segment{d.Span, r.mesh.Span(d.Run.Edges)} {
				if geom.Distance(line.At(0.5), pose.Position) > level.DoorReach {
					continue
				}
				if turn := skew(geom.Heading(line.Direction()), pose.Facing+90); owner == nil || turn < least {
					least, owner = turn, r
				}
			}
		}
	}
	return least, owner
}

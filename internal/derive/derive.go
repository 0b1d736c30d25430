// Package derive works out from a level's geometry what a module must say besides:
// the links between walkmeshes, the VIS, the PTH and the minimap.
package derive

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/vis"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/minimap"
	"github.com/kotorkit/kotorkit/internal/obstacle"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/sight"
	"github.com/kotorkit/kotorkit/res"
)

// Links links the walkmeshes of each joint's rooms, which it changes, and returns
// the joints whose floors do not face each other.
func Links(joints []level.Joint) (unwalkable []level.Joint) {
	var all []floor.Joint
	for _, j := range joints {
		all = append(all, floor.Joint{A: Side(j.A), B: Side(j.B), At: geom.Lerp(j.A.Position, j.B.Position, 0.5)})
	}
	for i, seam := range floor.Join(all...) {
		if seam.Width == 0 {
			unwalkable = append(unwalkable, joints[i])
		}
	}
	return unwalkable
}

// Side returns a doorway as [floor.Join] takes it.
func Side(d *level.Doorway) floor.Side {
	return floor.Side{Mesh: d.Room.Walkmesh, Row: d.Room.Row, Edges: d.Edges, Span: d.Span}
}

// Visibility returns for each row the other rows that are drawn from it, in
// order. Every pair is mutual.
func Visibility(ctx context.Context, l *level.Level) ([][]int, error) {
	rooms, err := sight.Rooms(ctx, l)
	if err != nil {
		return nil, err
	}
	sees := make([][]int, len(l.Rooms))
	var walkable []int
	for _, r := range l.Rooms {
		if sees[r.Row] = slices.Clone(rooms[r.Row]); r.Kind == level.Walkable {
			walkable = append(walkable, r.Row)
		}
	}
	for _, r := range l.Rooms {
		if r.Kind == level.Walkable || r.Kind == level.Placeholder {
			continue
		}
		if r.Owner == level.NoRoom {
			sees[r.Row] = slices.Clone(walkable)
		} else {
			var seen []int
			for _, owner := range append([]int{r.Owner}, r.Owners...) {
				seen = append(append(seen, owner), rooms[owner]...)
			}
			slices.Sort(seen)
			sees[r.Row] = slices.Compact(seen)
		}
		for _, room := range sees[r.Row] {
			sees[room] = append(sees[room], r.Row)
		}
	}
	for _, seen := range sees {
		slices.Sort(seen)
	}
	return sees, nil
}

// VIS returns [Visibility] as the game reads it. names has the ResRef of each row.
func VIS(ctx context.Context, l *level.Level, names []string) (vis.Table, error) {
	sees, err := Visibility(ctx, l)
	var table vis.Table
	for row, seen := range sees {
		if l.Rooms[row].Kind != level.Placeholder {
			entry := vis.Room{Name: names[row], Sees: make([]string, len(seen))}
			for i, other := range seen {
				entry.Sees[i] = names[other]
			}
			table = append(table, entry)
		}
	}
	return table, err
}

var roomPathsOf = level.Derive(func(g *level.Geometry) (*floor.RoomPaths, error) { return floor.NewRoomPaths(g.Floor), nil })

// Paths returns the graph that party members and enemies follow, over all the
// floor that can be reached from the entry. Where that is on no floor, the first
// room stands in for it.
func Paths(ctx context.Context, l *level.Level) (floor.Graph, error) {
	open, err := openFloor(ctx, l)
	if err != nil {
		return floor.Graph{}, err
	}
	start, ok := open.Under(l.Entry.Position)
	if !ok && l.Entry.Room != level.NoRoom && len(l.Obstacles) > 0 {
		start, ok = open.Standing(l.Entry.Room)
	}
	for row := 0; !ok && row < len(l.Rooms); row++ {
		start, ok = open.Standing(row)
	}
	if !ok {
		return floor.Graph{}, nil
	}
	rooms, err := parallel.Map(ctx, l.Rooms, func(room *level.Room) (floor.PlacedPaths, error) {
		if !room.HasFloor() {
			return floor.PlacedPaths{}, nil
		}
		if mesh := open.Mesh(room.Row); room.Walkmesh != nil && mesh != room.Walkmesh {
			return floor.PlacedPaths{RoomPaths: floor.NewRoomPaths(mesh)}, nil
		}
		paths, err := roomPathsOf(room.Geometry)
		return floor.PlacedPaths{RoomPaths: paths, Placement: room.Placement}, err
	})
	if err != nil {
		return floor.Graph{}, err
	}
	var arrivals []floor.Spot
	for _, lift := range l.Lifts() {
		if spot, ok := open.Under(lift.To.Position); ok {
			arrivals = append(arrivals, spot)
		}
	}
	return open.Paths(start, rooms, arrivals...), nil
}

// openFloor returns the floor without what obstacles cover. A room that they close
// off stays whole: its paths count once the player has cleared the way.
func openFloor(ctx context.Context, l *level.Level) (*floor.Floor, error) {
	if len(l.Obstacles) == 0 {
		return l.Floor, nil
	}
	meshes, err := parallel.Map(ctx, l.Rooms, func(room *level.Room) (*bwm.Mesh, error) {
		if cut := obstacle.Cut(room.Walkmesh, l.Obstacles); !obstacle.Parts(ctx, room.Walkmesh, cut) {
			return cut, nil
		}
		return room.Walkmesh, nil
	})
	return floor.New(meshes), err
}

// Minimap returns the minimap's texture, and what ties it to the world.
func Minimap(l *level.Level, game res.Game) (*bitmap.Image, gamefile.Minimap) {
	var doors []geom.Segment
	for _, door := range l.Doors {
		if d := door.Doorway; d != nil && !door.Static {
			if d.Other != nil && d.Other.Width() < d.Width() {
				d = d.Other
			}
			doors = append(doors, d.Span)
		}
	}
	drawn, calibration := minimap.Draw(l.Floor, doors, game)
	return bitmap.From(drawn), calibration
}

package view3d

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/derive"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/level"
)

// A Walkmesh is the floor as it will be built.
type Walkmesh struct {
	Rooms map[int]RoomFloor `json:"rooms"`
}

// A RoomFloor is one room's part of the floor, as lists of x, y and z.
type RoomFloor struct {
	// Faces has three points for each face that can be stood on.
	Faces []float64 `json:"faces"`
	// Walls and Links have two points for each outer edge: those that stop a
	// walker, and those that lead into another room.
	Walls []float64 `json:"walls"`
	Links []float64 `json:"links"`
}

type walkmeshRequest struct {
	// Rooms, if any, are the only ones whose floors are wanted.
	Rooms []int `json:"rooms"`
}

func (w *world) walkmesh(_ context.Context, request walkmeshRequest) (*Walkmesh, error) {
	slices.Sort(request.Rooms)
	rooms, f := map[int]RoomFloor{}, w.level.Floor
	for i, row := range w.level.Rooms {
		if _, wanted := slices.BinarySearch(request.Rooms, w.ownerID(i)); row.Walkmesh == nil || !wanted && len(request.Rooms) > 0 {
			continue
		}
		room := rooms[w.ownerID(i)]
		for _, face := range f.Ground(i) {
			room.Faces = appendPoints(room.Faces, face[:]...)
		}
		for edge, linked := range f.Perimeter(i) {
			if linked {
				room.Links = appendPoints(room.Links, edge.A, edge.B)
			} else {
				room.Walls = appendPoints(room.Walls, edge.A, edge.B)
			}
		}
		rooms[w.ownerID(i)] = room
	}
	return &Walkmesh{rooms}, nil
}

func appendPoints(list []float64, points ...geom.Vec3) []float64 {
	for _, p := range points {
		p = rounded(p)
		list = append(list, p[:]...)
	}
	return list
}

// Paths are the net that creatures follow.
type Paths struct {
	Points []geom.Vec3 `json:"points"`
	// Rooms has the id of each point's room.
	Rooms []int    `json:"rooms"`
	Links [][2]int `json:"links"`
}

func (w *world) paths(ctx context.Context, _ rpc.None) (*Paths, error) {
	l := *w.level
	l.Obstacles = w.obstacles
	graph, err := derive.Paths(ctx, &l)
	paths := &Paths{Links: graph.Links}
	for _, p := range graph.Points {
		room := level.NoRoom
		if spot, ok := w.level.Floor.Under(p); ok {
			room = w.ownerID(spot.Row)
		}
		paths.Points, paths.Rooms = append(paths.Points, rounded(p)), append(paths.Rooms, room)
	}
	return paths, err
}

// Sight is the module's VIS.
type Sight struct {
	// Rooms has, by the id of each room, the others that the game draws from it. What
	// belongs to a room is drawn with it, and the sky always is.
	Rooms map[int][]int `json:"rooms"`
}

func (w *world) sight(ctx context.Context, _ rpc.None) (*Sight, error) {
	rows, err := derive.Visibility(ctx, w.level)
	if err != nil {
		return nil, err
	}
	rooms, floors := map[int][]int{}, w.level.Floors()
	for row, seen := range rows[:floors] {
		var ids []int
		for _, other := range seen {
			if other < floors {
				ids = append(ids, w.ownerID(other))
			}
		}
		rooms[w.ownerID(row)] = ids
	}
	return &Sight{rooms}, nil
}

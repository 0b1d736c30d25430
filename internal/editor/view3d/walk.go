package view3d

import (
	"context"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/floor"
)

// A Spot is a [floor.Spot]. The page hands it back with each step, so that floors
// above each other never mix and the server keeps no walker.
type Spot struct {
	At   geom.Vec3 `json:"at"`
	Row  int       `json:"row"`
	Face int       `json:"face"`
}

// A Stance is where a walker is, and what happens there.
type Stance struct {
	Spot Spot `json:"spot"`
	Room int  `json:"room"`
	// Facing is set on arriving at the entry point.
	Facing *float64 `json:"facing,omitzero"`
	// Open are the instances of the doors that stand open.
	Open []int `json:"open"`
	// Note says why the nearest door stays shut, if it does.
	Note string `json:"note"`
}

type standRequest struct {
	At   *geom.Vec3 `json:"at"`
	Room *int       `json:"room"`
}

// stand puts a walker at the first of these that has a floor: the point, the
// room, and the entry point. It returns nil for a map without any floor.
func (w *world) stand(_ context.Context, request standRequest) (*Stance, error) {
	f := w.floor
	if request.At != nil {
		if spot, ok := f.Under(*request.At); ok && !f.ShutIn(spot) && (request.Room == nil || w.ownerID(spot.Row) == *request.Room) {
			return w.stance(spot), nil
		}
	}
	for row, room := range w.level.Rooms[:w.level.Floors()] {
		if request.Room == nil || room.ID != *request.Room {
			continue
		}
		if spot, ok := f.Standing(row); ok {
			return w.stance(spot), nil
		}
	}
	spot, ok := f.Under(w.level.Entry.Position)
	if !ok {
		return nil, nil
	}
	stance := w.stance(spot)
	stance.Facing = new(w.level.Entry.Facing)
	return stance, nil
}

type stepRequest struct {
	From Spot      `json:"from"`
	Move geom.Vec2 `json:"move"`
}

const (
	longestMove = 50 // metres; the page asks for a fraction of one
	// stride is too short to pass a shut door unnoticed.
	stride = doorClearance / 2
)

// step moves a walker as the floor allows, and keeps it out of shut doors.
func (w *world) step(_ context.Context, request stepRequest) (*Stance, error) {
	spot, length := floor.Spot(request.From), request.Move.Len()
	if !w.isOnFloor(spot) || length > longestMove {
		return nil, rpc.BadRequest.New("", "the step does not start on the floor, or is longer than %d m", longestMove)
	}
	strides := math.Ceil(length / stride)
	for range int(strides) {
		spot = w.stride(spot, request.Move.Mul(1/strides).Vec3(0))
	}
	return w.stance(spot), nil
}

func (w *world) stride(from floor.Spot, move geom.Vec3) floor.Spot {
	f := w.floor
	to := f.Step(from, move, floor.Radius)
	d := w.doors.blocking(from.At, to.At)
	if d == nil {
		return to
	}
	along := geom.Unit(geom.Flat(d.sill.Direction()))
	if to = f.Step(from, along.Mul(along.Dot(move)), floor.Radius); w.doors.blocking(from.At, to.At) == nil {
		return to
	}
	return from
}

func (w *world) isOnFloor(spot floor.Spot) bool {
	f := w.floor
	if spot.Row < 0 || spot.Row >= f.Rows() {
		return false
	}
	mesh := f.Mesh(spot.Row)
	const slack = 0.5 // a seam may leave a walker a little outside its face
	return 0 <= spot.Face && spot.Face < mesh.Walkable && mesh.Triangle(spot.Face).Box().Grown(slack).Contains(spot.At)
}

func (w *world) stance(spot floor.Spot) *Stance {
	stance, nearest := &Stance{Spot: Spot(spot), Room: w.ownerID(spot.Row)}, math.Inf(1)
	for d, distance := range w.doors.near(spot.At, doorRange) {
		if d.shut == "" {
			stance.Open = append(stance.Open, d.instance)
		}
		if distance < nearest {
			stance.Note, nearest = d.shut, distance
		}
	}
	slices.Sort(stance.Open)
	return stance
}

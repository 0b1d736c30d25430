package arrange

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/leak"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/seal"
	"github.com/kotorkit/kotorkit/internal/style"
	"github.com/kotorkit/kotorkit/res"
)

var undrawnOf = level.Derive(func(g *level.Geometry) ([]geom.Vec3, error) {
	shape, err := scene.ShapeOf(g.Model)
	if err != nil {
		return nil, err
	}
	return leak.Undrawn(g.Floor, shape, geom.Vec3{}), nil
})

// coverFloors draws the floors that rooms lack where their looks ask for that, and tells of the rest.
func coverFloors(ctx context.Context, l *level.Level, m *indoor.Map) (findings diag.List, err error) {
	rooms := l.Rooms[:len(m.Rooms)]
	undrawn, err := parallel.Map(ctx, rooms, func(room *level.Room) (points []geom.Vec3, _ error) {
		if room.Geometry != nil && !room.Original {
			points, _ = undrawnOf(room.Geometry) // sealing reports a model that cannot be read
		}
		return points, nil
	})
	for row, points := range undrawn {
		room := rooms[row]
		if len(points) > 0 && (m.Settings.Look.AddFloor || m.Rooms[row].Extra.Look.AddFloor) {
			if model, _ := generatedFloorOf(room.Geometry); model != nil {
				l.AddRoom(floorless(level.Piece, row, model, room.Placement))
				continue
			}
		}
		if leak.LacksFloor(points) {
			points = slices.DeleteFunc(slices.Clone(points), func(p geom.Vec3) bool { return anyDrawsFloor(l, room.Placement.Point(p)) })
		}
		if leak.LacksFloor(points) && !room.Original {
			findings.Add(absentFloor.New(room.String(), "nothing is drawn under %d%% of its floor", 100*len(points)/leak.FloorSamples).
				In(row).Near(room.Placement.Point(points[0])).On(diag.Target{Kind: diag.RoomTarget, Room: row, Key: "look.add_floor"}).
				WithFix(diag.Fix{Label: "Generate a floor", Action: diag.Set, Value: "true"}))
		}
	}
	return findings, err
}

func anyDrawsFloor(l *level.Level, p geom.Vec3) bool {
	return slices.ContainsFunc(l.Rooms, func(r *level.Room) bool {
		if r.Geometry == nil {
			return false
		}
		shape, err := scene.ShapeOf(r.Model)
		return err == nil && leak.DrawsFloor(shape, r.Placement.Inverse().Point(p))
	})
}

const (
	// floorDrop keeps a generated floor under what the model does draw.
	floorDrop = 0.03
	// floorSkirt is how far it reaches past the walkmesh, which keeps off the walls.
	floorSkirt = 1.2
)

// generatedFloorOf returns a floor in the room's style for each face of its walkmesh that is not wholly drawn.
var generatedFloorOf = level.Derive(func(g *level.Geometry) (*level.Model, error) {
	shape, err := scene.ShapeOf(g.Model)
	if err != nil {
		return nil, err
	}
	look, err := style.Of(g)
	if err != nil {
		return nil, err
	}
	var builder mesh.Builder
	draw := func(drop float64, corners ...geom.Vec3) {
		for i := range corners {
			corners[i][2] -= drop
		}
		look.Floor.Draw(builder.Add, corners...)
	}
	isBare := func(p geom.Vec3) bool { return !leak.DrawsFloor(shape, p) }
	bare := make([]bool, g.Floor.Walkable)
	for face := range bare {
		t := g.Floor.Triangle(face)
		bare[face] = isBare(t.Center()) || slices.ContainsFunc(t[:], func(p geom.Vec3) bool { return isBare(geom.Lerp(p, t.Center(), 0.2)) })
		if bare[face] {
			draw(floorDrop, t[:]...)
		}
	}
	// Skirts overlap at corners. They agree in texture there, since that follows X and Y.
	isWall := func(edge int) bool {
		return bare[edge/3] && g.Floor.Link(edge) == bwm.NoLink && !slices.ContainsFunc(g.Hooks, func(h level.Hook) bool { return slices.Contains(h.Edges, edge) })
	}
	for _, loop := range g.Floor.Perimeter() {
		for i, edge := range loop {
			if !isWall(edge) {
				continue
			}
			s, next := g.Floor.Edge(edge), loop[(i+1)%len(loop)]
			out := mesh.Left(s).Mul(-floorSkirt)
			draw(floorDrop, s.B, s.A, s.A.Add(out), s.B.Add(out))
			if turned := mesh.Left(g.Floor.Edge(next)).Mul(-floorSkirt); isWall(next) && out.Cross(turned)[2] > 0 {
				draw(floorDrop, s.B, s.B.Add(out), s.B.Add(out).Add(turned), s.B.Add(turned))
			}
		}
	}
	model, err := mdl.New(mdl.Spec{Name: "floor", Game: res.K1, Meshes: builder.Meshes()})
	if err != nil {
		return nil, err
	}
	return g.Model.Source.Generated(model), nil
})

var absentFloor = diag.Kind{
	ID: "room-without-floor", Severity: diag.Warning,
	Meaning: "A room's model leaves some of its floor to a model that the map lacks, so the player walks on the void.",
	Remedy:  "Extract its kit again, or have a floor generated: kotorkit look MAP ROOM --add-floor.",
}

// addBacking closes the cracks in rooms, unless all that shows through them is black already.
func addBacking(ctx context.Context, l *level.Level, m *indoor.Map) error {
	if fog := m.Settings.Fog; m.Skybox == "" && (fog == nil || fog.Color == indoor.Color{}) {
		return nil
	}
	pieces, err := seal.Back(ctx, l)
	addPieceRows(l, pieces)
	return err
}

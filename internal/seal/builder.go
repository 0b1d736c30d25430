package seal

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// generatedName is the name of every generated model.
const generatedName = "seal"

// A pieceBuilder gathers the faces that are generated for one room. Its methods
// take corners in a doorway's frame, in which the room lies towards -Y.
type pieceBuilder struct {
	origin geom.Vec3 // of the model, in the world
	meshes []mdl.MeshSpec
	faces  []geom.Triangle // those of the meshes again, in the world
}

// corners returns a box's rectangle at one Y, counter-clockwise as the room sees it.
func corners(box geom.Box, y float64) []geom.Vec3 {
	return []geom.Vec3{{box.Min[0], y, box.Min[2]}, {box.Max[0], y, box.Min[2]}, {box.Max[0], y, box.Max[2]}, {box.Min[0], y, box.Max[2]}}
}

// add draws a flat, convex polygon.
func (w *pieceBuilder) add(surfaces *aperture.Surfaces, frame geom.Placement, polygon []geom.Vec3) {
	var normal geom.Vec3
	for i := 2; i < len(polygon); i++ {
		normal = normal.Add(polygon[i-1].Sub(polygon[0]).Cross(polygon[i].Sub(polygon[0])))
	}
	if normal.Len() < 1e-7 {
		return
	}
	normal = geom.Unit(normal)
	surface, across, along := &surfaces.Wall, geom.Unit(geom.Vec3{-normal[1], normal[0], 0}), geom.Vec3{0, 0, 1}
	if math.Abs(normal[2]) > 0.8 {
		surface, across, along = &surfaces.Floor, geom.Vec3{1, 0, 0}, geom.Vec3{0, 1, 0}
		if normal[2] < 0 {
			surface = &surfaces.Ceiling
		}
	}
	world := frame.Frame()
	vertices := make([]mdl.Vertex, len(polygon))
	for i, p := range polygon {
		vertices[i] = surface.Vertex(geom.RoundVec(world.Point(p).Sub(w.origin), 5), p.Dot(across), p.Dot(along))
		vertices[i].Normal = world.Direction(normal)
	}
	w.meshes = surface.AddPolygon(w.meshes, vertices...)
	for i := 2; i < len(polygon); i++ {
		w.faces = append(w.faces, geom.Triangle{world.Point(polygon[0]), world.Point(polygon[i-1]), world.Point(polygon[i])})
	}
}

// frame draws a box's rectangle at one Y of the hole's frame, less the hole.
func (w *pieceBuilder) frame(surfaces *aperture.Surfaces, h *hole, box geom.Box, y float64) {
	center := geom.Vec3{h.Center[0], y, h.Center[1]}
	edgePoint := func(i int) geom.Vec3 {
		p := h.Outline[i%len(h.Outline)]
		corner := geom.Vec3{p[0], y, p[1]}
		return corner.Add(geom.Unit(center.Sub(corner)).Mul(tolerance))
	}
	rectangle := corners(box, y)
	var buffers [2][8]geom.Vec3
	// Seen from the hole's centre, each of its edges hides one convex part.
	for i := range h.Outline {
		a, b := edgePoint(i), edgePoint(i+1)
		part := rectangle
		for k, line := range []geom.Segment{{A: center, B: a}, {A: b, B: center}, {A: b, B: a}} {
			run := line.B.Sub(line.A)
			left := geom.Vec3{-run[2], 0, run[0]}
			part = geom.Clip(buffers[k%2][:0], part, left, left.Dot(line.A))
		}
		w.add(surfaces, h.Frame, part)
	}
}

// sleeve draws a tube from one rectangle to another, to be seen from inside.
func (w *pieceBuilder) sleeve(surfaces *aperture.Surfaces, frame geom.Placement, start, end []geom.Vec3) {
	for i := range start {
		next := (i + 1) % len(start)
		w.add(surfaces, frame, []geom.Vec3{start[i], start[next], end[next], end[i]})
	}
}

func (w *pieceBuilder) finish(room *level.Room) (Piece, error) {
	piece := Piece{Room: room.Row, Placement: geom.Placement{Position: w.origin}}
	model, err := mdl.New(mdl.Spec{Name: generatedName, Game: res.K1, Meshes: w.meshes})
	if err != nil {
		return Piece{}, err
	}
	piece.Model = room.Model.Source.Generated(model)
	return piece, nil
}

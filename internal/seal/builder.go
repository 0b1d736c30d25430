package seal

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/style"
	"github.com/kotorkit/kotorkit/res"
)

// generatedName is the name of every generated model.
const generatedName = "seal"

// A pieceBuilder gathers the faces that are generated for one room. Its methods
// take corners in a doorway's frame, in which the room lies towards -Y.
type pieceBuilder struct {
	origin geom.Vec3 // of the model, in the world
	room   *level.Geometry
	// floors are those of all rooms before they are linked, and row is this room's.
	floors *floor.Floor
	row    int
	probes []probe
	// keepOut is where nothing is drawn for the doorway at hand.
	keepOut []mesh.Volume
	meshes  mesh.Builder
	faces   []geom.Triangle // those of the meshes again, in the world
}

// corners returns a box's rectangle at one Y, counter-clockwise as the room sees it.
func corners(box geom.Box, y float64) []geom.Vec3 {
	return []geom.Vec3{{box.Min[0], y, box.Min[2]}, {box.Max[0], y, box.Min[2]}, {box.Max[0], y, box.Max[2]}, {box.Min[0], y, box.Max[2]}}
}

// canvas returns where to draw in a doorway's frame.
func (w *pieceBuilder) canvas(frame geom.Placement) style.Canvas {
	world := frame.Frame()
	return func(material mesh.Material, polygon mesh.Polygon) {
		if polygon.Area() < 1e-7 {
			return
		}
		normal := geom.RoundVec(world.Direction(polygon.Normal()), 6)
		for i := range polygon {
			world.Place(&polygon[i].Position)
		}
		for _, part := range mesh.Subtract(polygon, w.keepOut...) {
			for i := 2; i < len(part); i++ {
				w.faces = append(w.faces, geom.Triangle{part[0].Position, part[i-1].Position, part[i].Position})
			}
			for i := range part {
				part[i].Position, part[i].Normal = geom.RoundVec(part[i].Position.Sub(w.origin), 5), normal
			}
			w.meshes.Add(material, part)
		}
	}
}

// style returns that of the room, whose model was read for its holes.
func (w *pieceBuilder) style() *style.Basics {
	s, _ := style.BasicsOf(w.room)
	return s
}

// add draws a flat, convex polygon of which little is seen.
func (w *pieceBuilder) add(frame geom.Placement, polygon []geom.Vec3) {
	surface := w.style().Wall.Main()
	if mesh.PolygonOf(polygon...).Normal()[2] > 0.8 {
		surface = w.style().Floor
	}
	surface.Draw(w.canvas(frame), polygon...)
}

// addWall draws an upright polygon as a wall of the room, with its skirting and stripes.
func (w *pieceBuilder) addWall(frame geom.Placement, polygon []geom.Vec3) {
	if len(polygon) > 2 {
		w.style().Wall.DrawFlat(w.canvas(frame), polygon...)
	}
}

// addRelief draws a box's rectangle as a wall of the room with its ledges and slopes, none of
// which stands before some Y of the hole's frame. It returns the Y of the wall's back.
func (w *pieceBuilder) addRelief(h *hole, box geom.Box, front float64) (back float64) {
	wall := w.style().Wall.Between(box.Min[2], box.Max[2]).WithDepth(deepestRelief, deepestRelief)
	back = front + wall.Depth(wall.Height())
	left, right, inward := box.Min[0], box.Max[0], geom.Vec3{0, -1, 0}
	wall.Sweep(w.canvas(h.Frame), style.Post{Foot: geom.Vec3{right, back}, Inward: inward}, style.Post{Foot: geom.Vec3{left, back}, Inward: inward}, -right)
	floor := h.Low[1] - overlap
	w.add(h.Frame, []geom.Vec3{{left, front, floor}, {right, front, floor}, {right, back, floor}, {left, back, floor}})
	return back
}

// casing draws trim round a hole, which stands before a sheet at one Y and gives that a thickness.
func (w *pieceBuilder) casing(h *hole, y float64) {
	const width, depth, curb = 0.22, 0.12, 0.15
	corner := func(i int, grow, standOut float64) geom.Vec3 {
		p := h.Outline[i%len(h.Outline)]
		if out := p.Sub(h.Center); p[1] < h.Low[1]+curb {
			p[0] += math.Copysign(grow, out[0])
		} else {
			// As if the hole were a square, so that its sides and its top get the same width.
			out = geom.Vec2{out[0] / max(h.High[0]-h.Center[0], 0.1), out[1] / max(h.High[1]-h.Center[1], 0.1)}
			p = p.Add(out.Mul(grow / max(math.Abs(out[0]), math.Abs(out[1]))))
		}
		return geom.Vec3{p[0], y - standOut, p[1]}
	}
	canvas, steps := w.canvas(h.Frame), [][2]float64{{0, 0}, {0, depth}, {width, depth}, {width, 0}}
	for i, from := range h.Outline {
		if max(from[1], h.Outline[(i+1)%len(h.Outline)][1]) < h.Low[1]+curb {
			continue // the floor
		}
		for k, far := range steps[1:] {
			near := steps[k]
			w.style().Trim.Draw(canvas, corner(i+1, near[0], near[1]), corner(i, near[0], near[1]), corner(i, far[0], far[1]), corner(i+1, far[0], far[1]))
		}
	}
}

// frame draws a box's rectangle at one Y of the hole's frame, less the hole.
// seen says that it is wide enough to be looked at.
func (w *pieceBuilder) frame(h *hole, box geom.Box, y float64, seen bool) {
	draw := w.add
	if seen {
		draw = w.addWall
		w.casing(h, y)
	}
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
		draw(h.Frame, part)
	}
}

// sleeve draws a tube from one rectangle to another, to be seen from inside.
func (w *pieceBuilder) sleeve(frame geom.Placement, start, end []geom.Vec3) {
	for i := range start {
		next := (i + 1) % len(start)
		w.add(frame, []geom.Vec3{start[i], start[next], end[next], end[i]})
	}
}

func (w *pieceBuilder) finish() (Piece, error) {
	piece := Piece{Placement: geom.Placement{Position: w.origin}}
	model, err := mdl.New(mdl.Spec{Name: generatedName, Game: res.K1, Meshes: w.meshes.Meshes()})
	if err != nil {
		return Piece{}, err
	}
	piece.Model = w.room.Model.Source.Generated(model)
	return piece, nil
}

// isOverOtherRoom reports whether a point of a frame, at floor level, is in another room.
func (w *pieceBuilder) isOverOtherRoom(frame geom.Placement, p geom.Vec3) bool {
	at := frame.Point(p)
	_, ok := w.floors.OtherRoomAt(at, w.row)
	w.probes = append(w.probes, probe{at, ok})
	return ok
}

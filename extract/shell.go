package extract

import (
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/leak"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A shellSearch finds the rows that draw what a room's own model leaves out.
type shellSearch struct {
	rows    []*room
	shapes  map[*room]func() *scene.Shape
	floors  geom.Box
	nearest func() *floorIndex
}

func (x *extraction) newShellSearch(rows []*room) *shellSearch {
	s := &shellSearch{rows, map[*room]func() *scene.Shape{}, x.floorBox(), sync.OnceValue(func() *floorIndex { return newFloorIndex(x.rooms) })}
	for _, r := range rows {
		s.shapes[r] = sync.OnceValue(func() *scene.Shape { return scene.NewShape(r.Model, x.module) })
	}
	return s
}

// shellGaps are the samples of a room, in the world, at which its own model draws nothing.
type shellGaps struct {
	floor     []geom.Vec3
	openLines []geom.Segment
}

func (s *shellSearch) gapsOf(r *room) shellGaps {
	own := s.shapes[r]()
	return shellGaps{leak.Undrawn(r.mesh, own, r.origin), r.openLines(own)}
}

// floorDonors returns the rows that draw a floor at some points, and the points at which none does.
func (s *shellSearch) floorDonors(points []geom.Vec3) (donors []*room, undrawn []geom.Vec3) {
	if !leak.LacksFloor(points) {
		return nil, points
	}
	var drawn []geom.Vec3
	for _, p := range points {
		if i := slices.IndexFunc(s.rows, func(r *room) bool { return leak.DrawsFloor(s.shapes[r](), p.Sub(r.origin)) }); i >= 0 {
			drawn, donors = append(drawn, p), append(donors, s.rows[i])
		} else {
			undrawn = append(undrawn, p)
		}
	}
	if !leak.LacksFloor(drawn) { // so little is a neighbour's threshold
		return nil, undrawn
	}
	return donors, undrawn
}

// wallDonors returns the rows that draw walls or a ceiling of a room, across some of its lines of sight.
func (s *shellSearch) wallDonors(r *room, openLines []geom.Segment) (donors []*room) {
	if len(openLines) < leastWallHits {
		return nil
	}
	for _, other := range s.rows {
		if other == r || !s.mayDrawWalls(other, r) {
			continue
		}
		for _, line := range openLines {
			// What is seen through a window is nearer to a neighbour's floor.
			if before, ok := other.faceAlong(line, s.shapes[other]()); ok && s.nearest().roomAt(before) == r {
				donors = append(donors, other)
			}
		}
	}
	if len(donors) < leastWallHits {
		return nil
	}
	return donors
}

// mayDrawWalls leaves out skies, and scenery that is so near to a room that it goes with it whole.
func (s *shellSearch) mayDrawWalls(row, of *room) bool {
	shape := s.shapes[row]()
	if len(shape.Meshes) == 0 {
		return false
	}
	box, near := geom.Placement{Position: row.origin}.Frame().Box(shape.Box), of.box.Grown(maxAside).Column()
	isFloorless := row.mesh == nil || row.mesh.Walkable == 0
	if isFloorless && (surrounds(box, s.floors) || near.Contains(box.Min) && near.Contains(box.Max)) {
		return false
	}
	return box.Touches(&near)
}

// Walls and ceilings are sought along five rays from each of a few viewpoints in a room.
const (
	viewpoints = 12
	// leastWallHits is a quarter of the rays that look at a ceiling, or at one wall of four.
	leastWallHits = viewpoints / 4
	// wallReach is how far beyond the floor's box a wall is sought, in metres.
	wallReach = 3
)

// eyeHeights are taken in turn, since a wall may be drawn in bands by several rows.
var eyeHeights = []float64{0.6, 1.3, 2, 2.7}

// openLines returns the lines of sight, in the world, that leave the room's own shape, and not by
// a doorway. They run along the axes, so that their boxes are thin and no BVH is needed.
func (r *room) openLines(own *scene.Shape) (lines []geom.Segment) {
	bounds := r.box.Grown(wallReach)
	for eye, ground := range floor.Samples(r.mesh, viewpoints) {
		for i, end := range []float64{bounds.Min[0], bounds.Max[0], bounds.Min[1], bounds.Max[1], ground[2] + maxAbove} {
			line := geom.Segment{A: ground.Add(geom.Vec3{0, 0, eyeHeights[eye%len(eyeHeights)]})}
			line.B = line.A
			line.B[i/2] = end
			if r.passesDoorway(line) {
				continue
			}
			if _, ends := r.faceAlong(line, own); !ends {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// passesDoorway reports whether a line comes, in plan, to where a neighbour may draw the door's frame.
func (r *room) passesDoorway(line geom.Segment) bool {
	const frameReach = 1
	around := geom.BoxOf(line.A, line.B).Grown(frameReach).Column()
	for _, d := range r.doorways {
		span := r.mesh.Span(d.Edges)
		if box := geom.BoxOf(span.A, span.B); box.Touches(&around) {
			return true
		}
	}
	return false
}

// faceAlong returns the point before any face of the room's shape that is seen along a line of the world.
func (r *room) faceAlong(line geom.Segment, shape *scene.Shape) (geom.Vec3, bool) {
	ray := geom.Ray{Origin: line.A.Sub(r.origin), Direction: line.B.Sub(line.A)}
	for face := range shape.Near(geom.BoxOf(ray.Origin, ray.At(1))) {
		if c, ok := face.Triangle.Cross(&ray); ok && c.Front && c.Distance <= 1 {
			return line.At(c.Distance).Add(face.Triangle.Normal().Mul(inFront)), true
		}
	}
	return geom.Vec3{}, false
}

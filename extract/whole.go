package extract

import (
	"context"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/leak"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

// makeWhole gives each room whose floor, walls or ceiling other rows draw the part of those
// rows that is nearest to it, and takes that part from them. Each face is in one
// model afterwards, so rooms that stand as in the game draw nothing twice.
func (x *extraction) makeWhole(ctx context.Context, floorless []*room) error {
	if x.options.TexturesOnly {
		return nil
	}
	all := slices.Concat(x.rooms, floorless)
	shapes, undrawn, escapes := make([]*scene.Shape, len(all)), make([][]geom.Vec3, len(x.rooms)), make([][]geom.Segment, len(x.rooms))
	shapeOf := func(i int) *scene.Shape {
		if shapes[i] == nil {
			shapes[i] = scene.NewShape(all[i].Model, x.module)
		}
		return shapes[i]
	}
	if err := parallel.For(ctx, len(x.rooms), func(i int) error {
		undrawn[i], escapes[i] = leak.Undrawn(all[i].mesh, shapeOf(i), all[i].origin), all[i].escapes(shapeOf(i))
		return nil
	}); err != nil {
		return err
	}
	gains, donors := map[*room]*mesh.Builder{}, map[*room]bool{}
	floors, nearest := x.floorBox(), sync.OnceValue(func() *floorIndex { return newFloorIndex(x.rooms) })
	for i, r := range x.rooms {
		var walls []wallHit
		for k, other := range all {
			if len(escapes[i]) >= leastWallHits && other != r && other.mayDrawWallsOf(r, floors) {
				walls = append(walls, other.wallsAlong(escapes[i], shapeOf(k))...)
			}
		}
		if len(walls) >= leastWallHits { // some are a neighbour's, seen through a window
			walls = slices.DeleteFunc(walls, func(w wallHit) bool { return nearest().roomAt(w.before) != r })
		}
		if len(walls) >= leastWallHits {
			gains[r] = new(mesh.Builder)
			for _, w := range walls {
				donors[w.drawer] = true
			}
		}
		if !leak.LacksFloor(undrawn[i]) {
			continue
		}
		var drawn []geom.Vec3
		var drawers []*room
		for k, other := range all {
			undrawn[i] = slices.DeleteFunc(undrawn[i], func(p geom.Vec3) bool {
				draws := leak.DrawsFloor(shapeOf(k), p.Sub(other.origin))
				if draws {
					drawn, drawers = append(drawn, p), append(drawers, other)
				}
				return draws
			})
		}
		if leak.LacksFloor(drawn) { // less is a neighbour's threshold
			gains[r] = new(mesh.Builder)
			for _, other := range drawers {
				donors[other] = true
			}
		}
		if leak.LacksFloor(undrawn[i]) {
			x.report.add(absentFloor.New(r.name, "no model of the module draws %d%% of its floor", 100*len(undrawn[i])/leak.FloorSamples))
		}
	}
	if len(donors) == 0 {
		return nil
	}
	involved := slices.DeleteFunc(all, func(r *room) bool { return gains[r] == nil && !donors[r] })
	for _, r := range involved {
		if !x.readVertices(r) {
			delete(gains, r)
			delete(donors, r)
		}
	}
	p, losses := newPartition(nearest(), x.rooms, gains), map[*room][]mdl.FaceChange{}
	for _, r := range involved {
		if err := ctx.Err(); err != nil {
			return err
		}
		if donors[r] {
			losses[r] = p.shareOut(r)
		}
	}
	for _, r := range involved {
		x.remodel(r, losses[r], gains[r])
	}
	return nil
}

func (x *extraction) readVertices(r *room) bool {
	vertices, err := r.vertices.Bytes()
	var whole *mdl.Model
	if err == nil {
		whole, err = mdl.Decode(r.MDL(), vertices)
	}
	if err != nil {
		x.report.unreadable(r.name+".mdx", err, "the room "+r.name)
		return false
	}
	r.Model = whole
	return true
}

// remodel gives a room's model its changes. gain may be nil.
func (x *extraction) remodel(r *room, losses []mdl.FaceChange, gain *mesh.Builder) {
	var meshes []mdl.MeshSpec
	if gain != nil {
		meshes = gain.Meshes()
	}
	if len(losses)+len(meshes) == 0 {
		return
	}
	model, err := r.WithFaces(losses, meshes)
	if err != nil {
		x.report.unreadable(r.name+".mdl", err, "the room "+r.name)
		return
	}
	r.Model, r.vertices = model, res.Memory(model.MDX())
	if len(meshes) > 0 {
		x.report.add(sharedSurfaces.New(r.name, "other models drew its floor, walls or ceiling, so its component has their surfaces around it"))
	}
}

// Walls and ceilings are sought along five rays from each of some eyes.
const (
	eyesInARoom = 12
	// leastWallHits is a quarter of the rays that look at a ceiling, or at one wall of four.
	leastWallHits = eyesInARoom / 4
	// wallReach is how far beyond the floor's box a wall is sought, in metres.
	wallReach = 3
)

// eyeHeights are taken in turn, since a wall may be drawn in bands by several rows.
var eyeHeights = []float64{0.6, 1.3, 2, 2.7}

// escapes returns the lines of sight, in the world, that leave the room's own shape, and not by
// a doorway. They run along the axes, so that their boxes are thin and no BVH is needed.
func (r *room) escapes(own *scene.Shape) (lines []geom.Segment) {
	bounds := r.box.Grown(wallReach)
	for eye, ground := range floor.Samples(r.mesh, eyesInARoom) {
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
			return line.At(c.Distance).Add(face.Triangle.Normal().Mul(facing)), true
		}
	}
	return geom.Vec3{}, false
}

// mayDrawWallsOf leaves out skies, and scenery that is so near to a room that it goes with it whole.
func (r *room) mayDrawWallsOf(other *room, floors geom.Box) bool {
	box, near := geom.Placement{Position: r.origin}.Frame().Box(r.Box()), other.box.Grown(maxAside).Column()
	isFloorless := r.mesh == nil || r.mesh.Walkable == 0
	return box.Touches(&near) && !(isFloorless && (surrounds(box, floors) || near.Contains(box.Min) && near.Contains(box.Max)))
}

// A wallHit is a wall or a ceiling that one row draws, and that is seen from another.
type wallHit struct {
	drawer *room
	before geom.Vec3
}

func (r *room) wallsAlong(lines []geom.Segment, shape *scene.Shape) (hits []wallHit) {
	for _, line := range lines {
		if before, ok := r.faceAlong(line, shape); ok {
			hits = append(hits, wallHit{r, before})
		}
	}
	return hits
}

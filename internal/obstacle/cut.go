package obstacle

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/parallel"
)

// reach is how far above or below an obstacle a floor is still blocked by it.
const reach = 1.0

// onEdge is within how many metres a point lies on an edge.
const onEdge = 0.005

func boxOf(o level.Obstacle) geom.Box {
	box := geom.BoxOf(o.Outline...)
	box.Min[2], box.Max[2] = box.Min[2]-reach, box.Max[2]+reach
	return box
}

func volumeOf(o level.Obstacle) mesh.Volume {
	box, outline := boxOf(o), mesh.Outline(o.Outline)
	volume := mesh.Volume{mesh.PlaneAt(box.Min, geom.Vec3{0, 0, -1}), mesh.PlaneAt(box.Max, geom.Vec3{0, 0, 1})}
	for i, corner := range outline {
		volume = append(volume, mesh.PlaneAt(corner, mesh.Left(outline.Edge(i)).Mul(-1)))
	}
	return volume
}

// Cut returns a walkmesh without the floor that the obstacles cover, and with a
// wall round each. If they cover nothing, that is the walkmesh itself.
func Cut(walkmesh *bwm.Mesh, obstacles []level.Obstacle) *bwm.Mesh {
	if walkmesh == nil || walkmesh.Walkable == 0 {
		return walkmesh
	}
	var boxes []geom.Box
	var volumes []mesh.Volume
	var rest mesh.Walkmesh
	whole := walkmesh.Box()
	for _, o := range obstacles {
		if box := boxOf(o); box.Touches(&whole) {
			boxes, volumes = append(boxes, box), append(volumes, volumeOf(o))
		}
	}
	if len(volumes) == 0 {
		return walkmesh
	}
	covered := false
	for face := range walkmesh.Walkable {
		t := walkmesh.Triangle(face)
		around := t.Box()
		var near []mesh.Volume
		for i, box := range boxes {
			if box.Touches(&around) {
				near = append(near, volumes[i])
			}
		}
		parts := mesh.Subtract(mesh.PolygonOf(t[:]...), near...)
		covered = covered || len(parts) != 1 || !slices.Equal(parts[0].Corners(), t[:])
		for _, part := range parts {
			rest.Add(walkmesh.Faces[face].Material, part.Corners()...)
		}
	}
	if !covered {
		return walkmesh
	}
	for face := walkmesh.Walkable; face < len(walkmesh.Faces); face++ {
		t := walkmesh.Triangle(face)
		rest.Add(walkmesh.Faces[face].Material, t[:]...)
	}
	cut := rest.Mesh()
	mesh.Stitch(cut)
	copyLinks(walkmesh, cut)
	// A wall that stands on an edge costs a search far less than one across the floor.
	mesh.Enclose(cut, func(edge geom.Segment) float64 {
		beyond := edge.At(0.5).Sub(mesh.Left(edge).Mul(onEdge))
		for i := range boxes {
			if boxes[i].Contains(beyond) && !slices.ContainsFunc(volumes[i], func(p mesh.Plane) bool { return p.Height(beyond) > 0 }) {
				return 2 * reach
			}
		}
		return 0
	})
	return cut
}

// copyLinks links what is left of each linked edge.
func copyLinks(from, to *bwm.Mesh) {
	perimeter := slices.Concat(to.Perimeter()...)
	for _, run := range from.Runs() {
		for _, edge := range perimeter {
			if e := to.Edge(edge); max(from.Distance(run.Edges, e.A), from.Distance(run.Edges, e.At(0.5)), from.Distance(run.Edges, e.B)) < onEdge {
				to.SetLink(edge, run.Link)
			}
		}
	}
}

// Floor returns a level's floor without what the obstacles cover. A row's mesh is
// the room's own unless it was cut. The error is only ctx's.
func Floor(ctx context.Context, l *level.Level, obstacles []level.Obstacle) (*floor.Floor, error) {
	if len(obstacles) == 0 {
		return l.Floor, nil
	}
	meshes, err := parallel.Map(ctx, l.Rooms, func(room *level.Room) (*bwm.Mesh, error) { return Cut(room.Walkmesh, obstacles), nil })
	return floor.New(meshes), err
}

// Parts reports whether cut, which [Cut] made of a room's walkmesh, keeps a person
// from a doorway of it: one is covered, or two are no longer connected.
func Parts(ctx context.Context, walkmesh, cut *bwm.Mesh) bool {
	if cut == walkmesh {
		return false
	}
	runs := walkmesh.Runs()
	after := connected(ctx, cut, walkmesh, runs)
	return after < len(runs) && after < connected(ctx, walkmesh, walkmesh, runs)
}

// connected returns how many doorways of a walkmesh a person on m gets to from the first.
func connected(ctx context.Context, m, walkmesh *bwm.Mesh, runs []bwm.Run) (most int) {
	alone := floor.New([]*bwm.Mesh{m})
	inside := make([][]floor.Spot, len(runs))
	for i, run := range runs {
		inside[i] = spotsInside(alone, walkmesh, run)
	}
	if len(runs) == 0 {
		return 0
	}
	var reaches []*floor.Reach
	for _, start := range inside[0] {
		if slices.ContainsFunc(reaches, func(r *floor.Reach) bool { return r.Contains(start) }) {
			continue
		}
		reach, err := alone.Reach(ctx, start, floor.Radius)
		if err != nil {
			break
		}
		count := 0
		for _, spots := range inside {
			if slices.ContainsFunc(spots, reach.Contains) {
				count++
			}
		}
		reaches, most = append(reaches, reach), max(most, count)
	}
	return most
}

// spotsInside returns the places just inside a doorway where a person has room.
func spotsInside(f *floor.Floor, walkmesh *bwm.Mesh, run bwm.Run) (spots []floor.Spot) {
	const spacing, inset = 0.25, floor.Radius + 0.05
	for _, edge := range run.Edges {
		e := walkmesh.Edge(edge)
		steps := 1 + int(min(e.Length()/spacing, 64))
		for step := range steps {
			at := e.At((float64(step) + 0.5) / float64(steps)).Add(mesh.Left(e).Mul(inset))
			if spot, ok := f.Under(at); ok && f.Clearance(spot, floor.Radius) >= floor.Radius {
				spots = append(spots, spot)
			}
		}
	}
	return spots
}

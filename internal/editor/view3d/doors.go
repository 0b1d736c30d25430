package view3d

import (
	"cmp"
	"iter"
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

const (
	// doorRange is how near a walker comes before a door opens, or says why not.
	doorRange = 2.5
	// storey is how far above or below a walker a door is on another floor.
	storey = 2
)

// doors are a level's doors as a walker meets them.
type doors struct {
	list []door
	tree bvh.Tree
}

type door struct {
	instance int
	// sill runs along the foot of the door, as wide as its doorway.
	sill geom.Segment
	// shut says why the door stays shut. It is empty for one that opens.
	shut string
}

func doorsOf(l *level.Level) doors {
	list, boxes := make([]door, len(l.Doors)), make([]geom.Box, len(l.Doors))
	for i, d := range l.Doors {
		// A door may stand a little before or behind its doorway.
		span, out := d.Doorway.Span, geom.Toward(d.Doorway.Heading)
		shift := out.Mul(out.Dot(d.Position.Sub(span.At(0.5))))
		list[i] = door{len(l.Rooms) + i, geom.Segment{A: span.A.Add(shift), B: span.B.Add(shift)}, whyShut(d)}
		boxes[i] = geom.BoxOf(list[i].sill.A, list[i].sill.B)
	}
	return doors{list, bvh.New(boxes)}
}

func whyShut(d level.Door) string {
	switch {
	case d.Locked:
		return "This door is locked."
	case d.Exit != nil:
		return "This door leads to " + cmp.Or(d.Exit.Module, "another module") + "."
	case d.Static:
		return "This door never opens: no room is joined to it."
	}
	return ""
}

// near yields each door within a distance of p, with that distance.
func (ds doors) near(p geom.Vec3, within float64) iter.Seq2[*door, float64] {
	return func(yield func(*door, float64) bool) {
		for i := range ds.tree.Touching(geom.BoxOf(p).Grown(max(within, storey))) {
			if d := &ds.list[i]; d.distance(p) <= within && !yield(d, d.distance(p)) {
				return
			}
		}
	}
}

// distance is in plan, and infinite from another storey.
func (d *door) distance(p geom.Vec3) float64 {
	gap := p.Sub(d.sill.Nearest(p))
	if math.Abs(gap[2]) > storey {
		return math.Inf(1)
	}
	return geom.Flat(gap).Len()
}

// doorClearance keeps a walker's eye out of the thickness of a door.
const doorClearance = floor.Radius + 0.35

// blocking returns the shut door that a short move would walk into, or nil.
func (ds doors) blocking(from, to geom.Vec3) *door {
	const epsilon = 1e-6 // so that one can slide along it
	for d, distance := range ds.near(to, doorClearance) {
		if d.shut != "" && distance < d.distance(from)-epsilon {
			return d
		}
	}
	return nil
}

// leavesOf returns the meshes of a door that open, as against its frame: those
// that stand in a person's way, and the fittings that lie within them. A door's
// model spans its X, with its origin in the middle of the sill.
func leavesOf(shape *scene.Shape) map[*scene.Mesh]bool {
	// The lowest leaf of the Endar Spire's door shows only 0.27 m above the floor.
	way := geom.Box{Min: geom.Vec3{-0.5, -geom.Reach, 0.2}, Max: geom.Vec3{0.5, geom.Reach, 1.9}}
	leaves, extent := map[*scene.Mesh]bool{}, geom.BoxOf()
	for face := range shape.Near(way) {
		leaves[face.Mesh] = true
		extent.Join(face.Mesh.Box)
	}
	if extent.IsEmpty() {
		return nil
	}
	const margin = 0.02 // by which a fitting may stick out past a leaf's edge
	extent = extent.Grown(margin)
	extent.Min[1], extent.Max[1] = way.Min[1], way.Max[1]
	for _, mesh := range shape.Meshes {
		if extent.Contains(mesh.Box.Min) && extent.Contains(mesh.Box.Max) {
			leaves[mesh] = true
		}
	}
	return leaves
}

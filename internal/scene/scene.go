// Package scene is placed rooms as triangles and materials, for rays, sight
// lines, drawing and export.
//
// A model is flattened once into a [Shape], however often it is placed. A
// [Scene] is a list of placements of shapes.
package scene

import (
	"iter"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/level"
)

// A Kind says what an instance is: a row of the layout, a door or a placeable.
type Kind = level.Kind

// The kinds of instance.
const (
	Room         = level.Walkable
	Piece        = level.Piece
	Scenery      = level.Scenery
	Sky          = level.Sky
	Door    Kind = "door"
	Object  Kind = "object" // a placeable
)

// An Instance is a shape at a place.
type Instance struct {
	Name string
	Kind Kind
	// Room is the row of the room that it is or belongs to, or [level.NoRoom].
	Room int
	// Object is the id of the map's object that it shows, or 0.
	Object    int
	Shape     *Shape
	Placement geom.Placement
	Walkmesh  *bwm.Mesh // in the world; nil if it has none

	box         geom.Box
	frame, back geom.Frame
}

// Box returns a box around the instance in the world. The instance must be a scene's.
func (in *Instance) Box() geom.Box { return in.box }

// place takes a face from the shape's frame into the world.
func (in *Instance) place(f Face) Face {
	f.Instance = in
	for k, p := range f.Triangle {
		f.Triangle[k] = in.frame.Point(p)
	}
	if in.Placement.Mirrored() {
		f.Triangle[1], f.Triangle[2] = f.Triangle[2], f.Triangle[1]
		f.Corners[1], f.Corners[2] = f.Corners[2], f.Corners[1]
	}
	return f
}

// A Scene is placed shapes. It never changes, and is safe for concurrent use.
type Scene struct {
	Instances []Instance

	tree bvh.Tree
}

// New returns the scene of these instances, which it keeps. One without a shape
// gets an empty one.
func New(instances []Instance) *Scene {
	boxes := make([]geom.Box, len(instances))
	for i := range instances {
		in := &instances[i]
		if in.Shape == nil {
			in.Shape = &Shape{Name: in.Name}
		}
		in.frame, in.back = in.Placement.Frame(), in.Placement.Inverse().Frame()
		// An empty box has no centre, by which the tree sorts.
		in.box = geom.BoxOf(in.Placement.Position)
		if len(in.Shape.Meshes) > 0 {
			in.box = in.frame.Box(in.Shape.Box)
		}
		boxes[i] = in.box
	}
	return &Scene{instances, bvh.New(boxes)}
}

// Near yields each face whose box touches box, in the world. It builds no tree.
func (s *Scene) Near(box geom.Box) iter.Seq[Face] {
	return func(yield func(Face) bool) {
		for i := range s.tree.Touching(box) {
			in := &s.Instances[i]
			for face := range in.Shape.Near(in.back.Box(box)) {
				face = in.place(face)
				if around := face.Triangle.Box(); around.Touches(&box) && !yield(face) {
					return
				}
			}
		}
	}
}

// Cast returns the first face that the ray meets within limit and that filter takes.
func (s *Scene) Cast(ray geom.Ray, limit float64, filter Filter) (Hit, bool) {
	var nearest Hit
	var met *Instance
	s.tree.Cast(ray, limit, func(i int, limit float64) float64 {
		in := &s.Instances[i]
		if filter.skips(in) {
			return limit
		}
		local := geom.Ray{Origin: in.back.Point(ray.Origin), Direction: in.back.Direction(ray.Direction)}
		hit, ok := in.Shape.Cast(local, limit, filter)
		if !ok {
			return limit
		}
		if nearest, met = hit, in; filter.anyHit {
			return -1
		}
		return hit.Distance
	})
	if met == nil {
		return Hit{}, false
	}
	nearest.Face, nearest.Point = met.place(nearest.Face), ray.At(nearest.Distance)
	if met.Placement.Mirrored() {
		nearest.U, nearest.V = nearest.V, nearest.U
	}
	return nearest, true
}

// Package overlap judges whether placed rooms run into each other.
//
// A room is surfaces and space. Its surfaces are all that it draws; its space is
// what lies between its floors and its ceilings, where a player looks around.
// Two rooms overlap when the surfaces or the space of one is in the space of the
// other. So walls may stand back to back, and hulls that nobody sees may cross.
//
// Floors also overlap when one passes over the other, however high. The engine
// finds a walker's room by a vertical ray, and takes the first row that it hits.
//
// Both are kept as columns on a grid, which makes a test take microseconds. An
// intrusion of two thirds of a metre is always found, and mere touching never counts.
// Floors are also compared exactly, as they must not lap by a walker's radius.
package overlap

import (
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/level"
)

const (
	// finestCell is the side of a cell, unless that would give more than mostCells.
	finestCell = 1.0 / 3
	// mostCells bounds each side of the grid, and with it time and memory.
	mostCells = 384
	// mostFilled bounds the work for a model that piles up huge faces. The
	// largest real rooms fill a hundredth as many cells.
	mostFilled = 50_000_000
	// backdropReach is how far beyond the floor a mesh may reach. One that
	// reaches further is a sky or a distant view, which no layout can avoid.
	backdropReach = 30
	// shaftReach is the same up and down.
	shaftReach = 300
)

// A Body is the shape of a room in its own frame. It never changes.
type Body struct {
	grid
	surfaces, space, floor layer
	unwalkable             *layer // nil if there is none; see unwalkableGround
	box, floorBox          geom.Box
	openAir                bool
	perimeter, doorways    []geom.Segment
}

// BodyOf returns the body of a geometry, which is prepared once. One whose model
// cannot be read is judged by its walkmesh alone.
func BodyOf(g *level.Geometry) *Body {
	body, _ := bodyOf(g) // it cannot fail
	return body
}

var bodyOf = level.Derive(func(g *level.Geometry) (*Body, error) {
	model, _ := g.Model.Load() // whoever needs the model reports it
	return bodyWith(g, model), nil
})

// FloorOf returns the body of a geometry's floor with a person's height above
// it, but no walls. It reads no model and keeps nothing, so it suits asking once
// about very many geometries.
func FloorOf(g *level.Geometry) *Body { return bodyWith(g, nil) }

func bodyWith(g *level.Geometry, model *mdl.Model) *Body {
	spans := make([]geom.Segment, len(g.Hooks))
	for i, d := range g.Hooks {
		// Rooms meet at the hook, which may lie off the boundary of the floor.
		step := geom.RoundVec(d.Position.Sub(d.Span.At(d.Span.Project(d.Position))), 3)
		spans[i] = geom.Segment{A: d.Span.A.Add(step), B: d.Span.B.Add(step)}
	}
	return NewBody(model, g.Floor, spans)
}

// NewBody returns the body of a room from its model, which may be nil, and its
// walkmesh in the same frame. Each doorway has the floor on its left.
func NewBody(model *mdl.Model, floor *bwm.Mesh, doorways []geom.Segment) *Body {
	box := geom.BoxOf()
	for face := range floor.Walkable {
		box.Join(floor.Triangle(face).Box())
	}
	if box.IsEmpty() {
		return &Body{box: box}
	}
	floorBox := box
	r := rasters.Get().(*raster)
	defer rasters.Put(r)
	bounds := box.Grown(backdropReach)
	bounds.Min[2], bounds.Max[2] = box.Min[2]-shaftReach, box.Max[2]+shaftReach
	drawn := r.gather(model, bounds)
	box.Max[2] += headroom
	box.Join(drawn)
	unwalkable := unwalkableGround(floor, bounds)
	for _, t := range unwalkable {
		box.Join(t.Box())
	}

	grid := newGrid(box)
	unwalkableLayer := r.layerOf(grid, unwalkable)
	r.reset(grid)
	r.drawFloor(floor)
	r.drawModel()
	walked := r.newLayer(slices.Clone(r.walked))
	roofless := r.enclose(&walked, r.height(box.Max[2]))
	for _, doorway := range doorways {
		r.clearDoorway(doorway)
	}
	var perimeter []geom.Segment
	for _, edge := range slices.Concat(floor.Perimeter()...) {
		perimeter = append(perimeter, floor.Edge(edge))
	}
	return &Body{
		perimeter: perimeter, doorways: doorways,
		grid: grid, box: box, floorBox: floorBox, openAir: 4*roofless > walked.count(rect{0, 0, r.columns, r.rows}),
		floor: walked, unwalkable: unwalkableLayer, surfaces: r.newLayer(slices.Clone(r.surfaces)), space: r.newLayer(r.core()),
	}
}

// unwalkableGround returns the ground within bounds that nobody walks on. The engine
// takes it for a room's floor all the same when it looks for the room.
func unwalkableGround(floor *bwm.Mesh, bounds geom.Box) (unwalkable []geom.Triangle) {
	const level = 0.2 // the least upward part of the normal
	for face := floor.Walkable; face < len(floor.Faces); face++ {
		t := floor.Triangle(face)
		if box := t.Box(); floor.Faces[face].Material.Solid() && t.Normal()[2] > level && bounds.Contains(box.Min) && bounds.Contains(box.Max) {
			unwalkable = append(unwalkable, t)
		}
	}
	return unwalkable
}

var rasters = sync.Pool{New: func() any { return new(raster) }}

// Box returns a box around all of the body.
func (b *Body) Box() geom.Box { return b.box }

// IsOpenAir reports whether more than a quarter of the floor has no ceiling.
func (b *Body) IsOpenAir() bool { return b.openAir }

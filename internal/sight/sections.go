package sight

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A room is searched for ways to see out by cutting it along upright planes, in
// several directions. That takes one pass over its faces, where rays would need
// a BVH over them all, and each section then answers for 64 rays at once.
const directions = 8

// A density says how closely the planes of one direction lie.
type density struct {
	spacing    float64 // in metres, unless that would take more than mostPlanes
	mostPlanes int     // their count must fit in a byte; see [slicer.cells]
}

var coarse, fine = density{1.5, 14}, density{0.3, 200}

// sectorHeading is a little off the axes, along which walls and cracks run.
func sectorHeading(sector int) float64 { return 7 + float64(sector)*sectorWidth }

// A section is what one plane cuts of a room.
type section struct {
	offset float64 // of the plane, across its direction
	floor  []segment
	solid  []segment
	// unlit has the segments of meshes without a lightmap, which may be windows.
	// To tell can take reading a texture, so it waits until it matters.
	unlit []unlitSegment
}

// A segment is the cut through one face, from (x0, z0) to (x1, z1). X runs along the plane.
type segment struct {
	x0, z0, x1, z1 float32
	// front is 1 if the face's front is on the left of that way, -1 if it is on
	// the right, and 0 for a face with two fronts.
	front float32
}

type unlitSegment struct {
	segment
	mesh *scene.Mesh
}

type slicer struct {
	axes     [directions]geom.Vec3
	sections [directions][]section
	// A point's place among a direction's planes is across·point + shift.
	acrossX, acrossY, shift [directions]float64
}

// slicers keeps the memory of the segments from one geometry to the next.
var slicers = sync.Pool{New: func() any { return new(slicer) }}

// slice fills the sections with a geometry's segments.
func (s *slicer) slice(g *level.Geometry, d density) error {
	faces, err := doorwayFaces(g)
	if err != nil {
		return err
	}
	floor := g.Floor
	shape, _ := scene.ShapeOf(g.Model) // doorwayFaces has read it
	s.layPlanes(floor.Box(), d)
	for face := range floor.Walkable {
		s.cutWhole(floor.Triangle(face), func(into *section, cut segment) { into.floor = append(into.floor, cut) })
	}
	solid := func(into *section, cut segment) { into.solid = append(into.solid, cut) }
	for _, face := range faces {
		s.cutWhole(face, func(into *section, cut segment) {
			cut.front = 0
			solid(into, cut)
		})
	}
	var cells []uint64
	for _, mesh := range shape.Meshes {
		keep := solid
		switch {
		case mesh.Alpha < 1:
			continue
		case mesh.Lightmap == "":
			// Where a lightmapped mesh has alpha, it is a sheen or a stain on something solid.
			keep = func(into *section, cut segment) { into.unlit = append(into.unlit, unlitSegment{cut, mesh}) }
		}
		cells = cells[:0]
		for i := range mesh.VertexCount() {
			cells = append(cells, s.cells(mesh.Point(i)))
		}
		for face := range mesh.FaceCount() {
			c := mesh.Corners(face)
			if crossed := cells[c[0]] ^ cells[c[1]] | (cells[c[0]] ^ cells[c[2]]); crossed != 0 {
				s.cut(&geom.Triangle{mesh.Point(c[0]), mesh.Point(c[1]), mesh.Point(c[2])}, crossed, keep)
			}
		}
	}
	return nil
}

// doorwayFaces returns faces that close the holes which a build joins or seals.
func doorwayFaces(g *level.Geometry) ([]geom.Triangle, error) {
	holes, err := aperture.Of(g)
	if err != nil {
		return nil, err
	}
	strays, err := aperture.Strays(g)
	var faces []geom.Triangle
	for _, hole := range slices.Concat(holes, strays) {
		if hole.Open {
			continue
		}
		const margin = 0.1
		frame, y := hole.Frame.Frame(), hole.Rim-0.01
		corner := func(x, z float64) geom.Vec3 { return frame.Point(geom.Vec3{x, y, z}) }
		left, right, bottom, top := hole.Low[0]-margin, hole.High[0]+margin, hole.Low[1]-margin, hole.High[1]+margin
		faces = append(faces,
			geom.Triangle{corner(left, bottom), corner(right, bottom), corner(right, top)},
			geom.Triangle{corner(left, bottom), corner(right, top), corner(left, top)})
	}
	return faces, err
}

// layPlanes gives the slicer empty sections that cover a floor.
func (s *slicer) layPlanes(floor geom.Box, density density) {
	if floor.IsEmpty() {
		*s = slicer{}
		return
	}
	for d := range directions {
		axis := geom.Toward(sectorHeading(d))
		across := geom.Placement{Rotation: -sectorHeading(d)}.Frame().Box(floor)
		width := across.Size()[1]
		step := max(density.spacing, width/float64(density.mostPlanes))
		count := int(width/step) + 1
		s.axes[d], s.sections[d] = axis, slices.Grow(s.sections[d][:0], count)[:count]
		first := across.Center()[1] - step*float64(count-1)/2
		for i, old := range s.sections[d] {
			s.sections[d][i] = section{first + step*float64(i), old.floor[:0], old.solid[:0], old.unlit[:0]}
		}
		s.acrossX[d], s.acrossY[d], s.shift[d] = -axis[1]/step, axis[0]/step, 1-first/step
	}
}

// cells packs, a byte for each direction, how many of its planes a point is past.
func (s *slicer) cells(p geom.Vec3) (packed uint64) {
	x, y := p[0], p[1]
	for d := range directions {
		packed |= uint64(max(0, min(len(s.sections[d]), int(s.acrossX[d]*x+s.acrossY[d]*y+s.shift[d])))) << (8 * d)
	}
	return packed
}

func (s *slicer) cutWhole(t geom.Triangle, keep func(*section, segment)) {
	s.cut(&t, math.MaxUint64, keep)
}

// cut hands keep the triangle's segments in each direction whose byte of crossed is set.
func (s *slicer) cut(t *geom.Triangle, crossed uint64, keep func(*section, segment)) {
	type corner struct{ place, x, z float64 }
	between := func(a, b corner, place float64) (x, z float32) {
		share := (place - a.place) / (b.place - a.place)
		return float32(a.x + share*(b.x-a.x)), float32(a.z + share*(b.z-a.z))
	}
	for crossed != 0 {
		d := bits.TrailingZeros64(crossed) / 8
		crossed &^= 0xff << (8 * d)
		project := func(p *geom.Vec3) corner {
			return corner{s.acrossX[d]*p[0] + s.acrossY[d]*p[1] + s.shift[d], s.axes[d][0]*p[0] + s.axes[d][1]*p[1], p[2]}
		}
		low, middle, high := project(&t[0]), project(&t[1]), project(&t[2])
		front := float32(1) // each swap turns the winding round
		if low.place > middle.place {
			low, middle, front = middle, low, -front
		}
		if middle.place > high.place {
			middle, high, front = high, middle, -front
		}
		if low.place > middle.place {
			low, middle, front = middle, low, -front
		}
		for plane := max(0, int(low.place)) + 1; plane <= min(len(s.sections[d]), int(high.place)); plane++ {
			cut := segment{front: front}
			place := float64(plane)
			cut.x0, cut.z0 = between(low, high, place)
			if place <= middle.place {
				cut.x1, cut.z1 = between(low, middle, place)
			} else {
				cut.x1, cut.z1 = between(middle, high, place)
			}
			if cut.x0 > cut.x1 {
				cut = segment{cut.x1, cut.z1, cut.x0, cut.z0, -front}
			}
			keep(&s.sections[d][plane-1], cut)
		}
	}
}

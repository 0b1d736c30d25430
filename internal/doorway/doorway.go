// Package doorway finds the openings in the perimeter of a walkmesh: those that
// its transitions mark, and those that a kit's hooks stand for.
package doorway

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// An Opening is a stretch of a walkmesh's perimeter where another room can join.
type Opening struct {
	// Hook numbers the opening in its room. PyKotor's extractor writes a hook for
	// each edge, so there can be several on one opening: this is the first.
	Hook int
	// Position is where rooms meet and the door stands.
	Position geom.Vec3
	// Heading is the way out of the room.
	Heading float64
	// Span runs from one end of the opening to the other, with the floor on its left.
	Span geom.Segment
	// Edges are the opening's perimeter edges, head to tail. There are none for a
	// hook that is nowhere near the perimeter.
	Edges []int
	// Marked tells whether the walkmesh marks the opening with a transition.
	Marked bool
	// Run is all the edges with that transition, which may include a jamb.
	Run bwm.Run
}

// Width returns how wide the opening is.
func (o Opening) Width() float64 { return geom.Flat(o.Span.B.Sub(o.Span.A)).Len() }

// Placed returns the same opening of the walkmesh after [bwm.Mesh.Placed].
func (o Opening) Placed(p geom.Placement) Opening {
	frame := p.Frame()
	o.Position, o.Heading = frame.Point(o.Position), p.Heading(o.Heading)
	o.Span = geom.Segment{A: frame.Point(o.Span.A), B: frame.Point(o.Span.B)}
	if p.Mirrored() {
		o.Span.A, o.Span.B = o.Span.B, o.Span.A
		o.Edges, o.Run.Edges = bwm.PlacedRun(o.Edges, p), bwm.PlacedRun(o.Run.Edges, p)
	}
	return o
}

// Marked returns the openings that a walkmesh's transitions mark.
func Marked(mesh *bwm.Mesh) []Opening {
	var openings []Opening
	for _, whole := range mesh.Runs() {
		for _, edges := range splitRing(mesh, whole.Edges) {
			o := onRun(mesh, bwm.Run{Link: whole.Link, Edges: edges}, mesh.Middle(edges))
			o.Hook = len(openings)
			openings = append(openings, o)
		}
	}
	return openings
}

func onRun(mesh *bwm.Mesh, run bwm.Run, at geom.Vec3) Opening {
	edges := withoutJambs(mesh, run.Edges, at)
	span := mesh.Span(edges)
	return Opening{Position: at, Heading: wayOut(span), Span: span, Edges: edges, Marked: true, Run: run}
}

func wayOut(span geom.Segment) float64 {
	return geom.Wrap(geom.Round(geom.Heading(span.B.Sub(span.A))-90, 6))
}

// splitRing returns a run as it is, unless it is a ring because one room lies all
// around the other. That has no way out, so it is cut in two at its outermost
// corners, which are the same from both sides.
func splitRing(mesh *bwm.Mesh, run []int) [][]int {
	if span := mesh.Span(run); span.A != span.B {
		return [][]int{run}
	}
	// Along an odd direction, so that the corners of a straight side do not tie.
	compare := func(a, b int) int { return cmp.Compare(mesh.Edge(a).A.Sub(mesh.Edge(b).A).Dot(geom.Toward(31)), 0) }
	start := slices.Index(run, slices.MinFunc(run, compare))
	run = slices.Concat(run[start:], run[:start])
	if cut := slices.Index(run, slices.MaxFunc(run, compare)); cut > 0 {
		return [][]int{run[:cut], run[cut:]}
	}
	return [][]int{run}
}

// withoutJambs returns the part of a marked run that is the opening. Published
// kits also mark the wall edge that follows a doorway, which must stay a wall.
// An outdoor seam that bends as a whole is told by its hook, which is half way along.
func withoutJambs(mesh *bwm.Mesh, run []int, hook geom.Vec3) []int {
	const corner = 40 // degrees
	nearest := 0
	for i, edge := range run {
		if mesh.Edge(edge).Distance(hook) < mesh.Edge(run[nearest]).Distance(hook) {
			nearest = i
		}
	}
	first, last := nearest, nearest
	for first > 0 && bend(mesh, run[nearest], run[first-1]) < corner {
		first--
	}
	for last < len(run)-1 && bend(mesh, run[nearest], run[last+1]) < corner {
		last++
	}
	straight := run[first : last+1]
	if geom.Distance(mesh.Middle(run), hook) < 0.02 && mesh.Length(run)-mesh.Length(straight) > 1 {
		return run
	}
	return straight
}

// bend returns by how many degrees two edges differ in direction.
func bend(mesh *bwm.Mesh, a, b int) float64 {
	return math.Abs(geom.Turn(geom.Heading(mesh.Edge(a).Direction()), geom.Heading(mesh.Edge(b).Direction())))
}

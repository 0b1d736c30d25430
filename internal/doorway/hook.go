package doorway

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// A Hook is what a kit says about where an opening is.
type Hook struct {
	Position geom.Vec3
	Rotation float64 // along the opening, either way
	Link     int     // the transition that its edges are said to carry
	Width    float64 // 0 if it is not known
}

const (
	// markedReach is how far a hook may lie from the edges that carry its marker.
	markedReach = 0.75
	// unmarkedReach is how far the perimeter is searched otherwise. Published hooks lie
	// up to 1.2 m from it.
	unmarkedReach = 1.5
	// straightEnough is the most degrees by which edges of one opening may bend
	// when only their shape tells that they belong together.
	straightEnough = 5
	// usualWidth is assumed for an opening that nothing gives a width for.
	usualWidth = 4
)

// AtHooks returns the opening of each hook.
func AtHooks(mesh *bwm.Mesh, hooks []Hook) []Opening {
	runs := mesh.Runs()
	openings := make([]Opening, len(hooks))
	for i, hook := range hooks {
		o := Opening{Position: hook.Position}
		if run, ok := markedRun(mesh, runs, hook); ok {
			o = onRun(mesh, run, hook.Position)
		} else {
			o.Edges, o.Span = unmarkedOpening(mesh, hook, cmp.Or(hook.Width, usualWidth))
			o.Heading = wayOut(o.Span)
		}
		o.Hook = i
		if first := slices.IndexFunc(openings[:i], o.isSame); first >= 0 {
			if geom.Distance(openings[first].Position, o.Position) > 0.01 {
				openings[first].Position = mesh.Middle(o.Edges)
			}
			o.Hook = first
		}
		openings[i] = o
	}
	return openings
}

// HookNear returns a hook for the stretch of the perimeter that is nearest to a
// point in plan: in the middle of a stretch that is about width wide, and
// otherwise at the point. Its Link is the stretch's first edge.
func HookNear(mesh *bwm.Mesh, at geom.Vec3, width float64) (Hook, bool) {
	// A click in a plan has no height, so take that of the perimeter beside it.
	flat, least := geom.Flat(at), unmarkedReach
	for _, index := range slices.Concat(mesh.Perimeter()...) {
		edge := mesh.Edge(index)
		inPlan := edge.Flat()
		if distance := inPlan.Distance(flat); distance < least {
			at, least = edge.At(inPlan.Project(inPlan.Nearest(flat))), distance
		}
	}
	edges := straightStretch(mesh, at, func(geom.Segment) float64 { return 0 })
	if edges == nil {
		return Hook{}, false
	}
	hook := Hook{Position: at, Link: edges[0], Rotation: geom.Round(geom.Heading(mesh.Span(edges).Direction()), 2)}
	_, opening := unmarkedOpening(mesh, hook, cmp.Or(width, usualWidth))
	hook.Position = geom.RoundVec(opening.At(0.5), 6)
	return hook, true
}

func (o Opening) isSame(other Opening) bool {
	return len(o.Edges) > 0 && slices.Equal(o.Edges, other.Edges) && o.Span == other.Span
}

// markedRun returns the run of marked edges that the hook lies on. Markers
// can be wrong or meaningless, so the hook's own only breaks a near tie.
func markedRun(mesh *bwm.Mesh, runs []bwm.Run, hook Hook) (best bwm.Run, found bool) {
	least := markedReach
	for _, run := range runs {
		distance := mesh.Distance(run.Edges, hook.Position)
		if run.Link != hook.Link {
			distance += markedReach / 2
		}
		if distance < least {
			best, found, least = run, true, distance
		}
	}
	return best, found
}

// unmarkedOpening returns the straight stretch of the perimeter that lies before the
// hook, no wider than width.
func unmarkedOpening(mesh *bwm.Mesh, hook Hook, width float64) ([]int, geom.Segment) {
	at := hook.Position
	edges := straightStretch(mesh, at, func(edge geom.Segment) float64 {
		// Of two edges about as near, take the one that runs as the hook says.
		return 0.5 * math.Abs(geom.Side(geom.Vec3{}, edge.Direction(), geom.Toward(hook.Rotation)))
	})
	if edges == nil {
		// Published hooks lead out along their rotation plus 90 degrees.
		half := geom.Toward(hook.Rotation).Mul(width / 2)
		return nil, geom.Segment{A: at.Add(half), B: at.Sub(half)}
	}
	span := mesh.Span(edges)
	middle, half := span.Project(at), width/2/span.Length()
	// A stretch that is only a little wider than expected is the opening itself.
	if span.Length() < 1.25*width {
		return edges, span
	}
	opening := geom.Segment{A: span.At(max(0, middle-half)), B: span.At(min(1, middle+half))}
	inside := slices.DeleteFunc(slices.Clone(edges), func(edge int) bool {
		return opening.Project(mesh.Edge(edge).B) < 0.01 || opening.Project(mesh.Edge(edge).A) > 0.99
	})
	if len(inside) == 0 {
		return edges, span
	}
	return inside, opening
}

// straightStretch returns the perimeter edge nearest to a point, with those that
// continue it in a straight line. penalty adds to an edge's distance.
func straightStretch(mesh *bwm.Mesh, at geom.Vec3, penalty func(geom.Segment) float64) []int {
	var loop []int
	nearest, least := 0, math.Inf(1)
	for _, edges := range mesh.Perimeter() {
		for i, index := range edges {
			edge := mesh.Edge(index)
			distance := edge.Distance(at)
			if distance > unmarkedReach || edge.Length() < 0.01 {
				continue
			}
			// A doorway lies straight before its hook, not off to one side.
			aside := geom.Distance(edge.At(edge.Project(at)), edge.Nearest(at))
			if distance += aside + penalty(edge); distance < least {
				loop, nearest, least = edges, i, distance
			}
		}
	}
	if loop == nil {
		return nil
	}
	edgeAt := func(i int) int { return loop[(i+len(loop))%len(loop)] }
	continues := func(i int) bool { return bend(mesh, loop[nearest], edgeAt(i)) < straightEnough }
	first, last := nearest, nearest
	for last-first+1 < len(loop) && continues(first-1) {
		first--
	}
	for last-first+1 < len(loop) && continues(last+1) {
		last++
	}
	var edges []int
	for i := first; i <= last; i++ {
		edges = append(edges, edgeAt(i))
	}
	return edges
}

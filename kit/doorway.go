package kit

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/format/bwm"
	"github.com/kotorkit/kotorkit/geom"
)

// A Doorway is the opening in a component's walkmesh that a hook stands for.
// Everything is in the component's frame.
type Doorway struct {
	// Hook is the index of the first hook on this opening. PyKotor's extractor
	// writes a hook for each edge, so there can be several.
	Hook int
	// Position is where rooms meet and the door stands: the hook, as a rule.
	Position geom.Vec3
	// Heading is the way out of the room.
	Heading float64
	// Span runs from one end of the opening to the other, with the floor on its left.
	Span geom.Segment
	// Edges are the opening's perimeter edges, head to tail. There are none if
	// the hook is nowhere near the rim of the floor.
	Edges []int
	// Marked tells whether the walkmesh marks the opening with a transition. If
	// not, it was found by the hook's position.
	Marked bool
	// Door is the kit's door for the hook, or nil.
	Door *Door
}

// Width returns how wide the opening is.
func (d Doorway) Width() float64 { return geom.Flat(d.Span.B.Sub(d.Span.A)).Len() }

// Doorways returns the doorway of each of the component's hooks, by hook index.
func (c *Component) Doorways() ([]Doorway, error) { return doorwaysOf(c) }

const (
	// markedReach is how far a hook may lie from the edges that carry its marker.
	markedReach = 0.75
	// unmarkedReach is how far the rim is searched otherwise. Published hooks lie
	// up to 1.2 m from it.
	unmarkedReach = 1.5
	// straightEnough is the most degrees by which edges of one opening may bend
	// when only their shape tells that they belong together.
	straightEnough = 5
	// usualWidth is assumed for an opening that nothing gives a width for.
	usualWidth = 4
)

var doorwaysOf = Derive(func(c *Component) ([]Doorway, error) {
	mesh, err := c.Walkmesh()
	if err != nil {
		return nil, err
	}
	runs := mesh.Runs()
	doorways := make([]Doorway, len(c.Hooks))
	for i, hook := range c.Hooks {
		d := Doorway{Hook: i, Position: hook.Position(), Door: c.Kit.Door(hook.Door)}
		if run := markedRun(mesh, runs, hook); run != nil {
			d.Marked, d.Edges = true, withoutJambs(mesh, run, hook.Position())
			d.Span = mesh.Span(d.Edges)
		} else {
			d.Edges, d.Span = unmarkedOpening(mesh, hook, expectedWidth(hook, d.Door))
		}
		d.Heading = geom.Wrap(geom.Round(geom.Heading(d.Span.B.Sub(d.Span.A))-90, 6))
		if first := slices.IndexFunc(doorways[:i], d.sameOpening); first >= 0 {
			if geom.Distance(doorways[first].Position, d.Position) > 0.01 {
				doorways[first].Position = mesh.Middle(d.Edges)
			}
			d.Hook = first
		}
		doorways[i] = d
	}
	return doorways, nil
})

func (d Doorway) sameOpening(other Doorway) bool {
	return len(d.Edges) > 0 && slices.Equal(d.Edges, other.Edges) && d.Span == other.Span
}

func expectedWidth(hook Hook, door *Door) float64 {
	if door != nil {
		return cmp.Or(hook.Extra.Width, door.Width, usualWidth)
	}
	return cmp.Or(hook.Extra.Width, usualWidth)
}

// markedRun returns the run of marked edges that the hook lies on. Markers
// can be wrong or meaningless, so the hook's own only breaks a near tie.
func markedRun(mesh *bwm.Mesh, runs []bwm.Run, hook Hook) []int {
	var best []int
	least := markedReach
	for _, run := range runs {
		distance := mesh.Distance(run.Edges, hook.Position())
		if run.Link != hook.Edge {
			distance += markedReach / 2
		}
		if distance < least {
			best, least = run.Edges, distance
		}
	}
	return best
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

// unmarkedOpening returns the straight stretch of the rim that lies before the
// hook, no wider than width.
func unmarkedOpening(mesh *bwm.Mesh, hook Hook, width float64) ([]int, geom.Segment) {
	at := hook.Position()
	edges := straightRim(mesh, at, func(edge geom.Segment) float64 {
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

// straightRim returns the perimeter edge nearest to a point, with those that
// continue it in a straight line. penalty adds to an edge's distance.
func straightRim(mesh *bwm.Mesh, at geom.Vec3, penalty func(geom.Segment) float64) []int {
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

package roomfile

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/doorway"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
)

// A marker says where a doorway is.
type marker struct {
	number   int
	position geom.Vec3
	foot     []geom.Segment // none if only the position is known
}

// findDoorways sets the hooks and marks the walkmesh: from the file's markers,
// or else from the walkmesh's transitions, or else from where the walls are open.
// Markers that are empty but not nil say that there are none.
func (r *Room) findDoorways(markers []marker, solid *solids) {
	if markers == nil {
		for _, o := range doorway.Marked(r.Walkmesh) {
			m := marker{position: r.Walkmesh.Middle(o.Edges)}
			for _, edge := range o.Edges {
				m.foot = append(m.foot, r.Walkmesh.Edge(edge))
			}
			markers = append(markers, m)
		}
	}
	if markers == nil {
		for _, gap := range openings(r.Walkmesh, solid) {
			markers = append(markers, marker{position: solid.between(gap), foot: []geom.Segment{gap}})
		}
	}
	r.Walkmesh.ClearLinks()
	for i, m := range markers[:min(len(markers), kit.MaxHooks+1)] {
		r.Hooks = append(r.Hooks, m.hook(r.Walkmesh, mesh.FirstLink+i))
	}
}

// hook marks the doorway's edges with a link, and returns its hook.
func (m marker) hook(walkmesh *bwm.Mesh, link int) kit.Hook {
	hook := kit.Hook{Edge: link}
	hook.SetPosition(m.position)
	// A sheet that was placed by hand stands only near the edge of the floor.
	for _, tolerance := range []float64{0.01, 0.5} {
		for _, segment := range m.foot {
			mesh.Link(walkmesh, segment, tolerance, link)
		}
		runs := walkmesh.Runs()
		i := slices.IndexFunc(runs, func(run bwm.Run) bool { return run.Link == link })
		if i < 0 {
			continue
		}
		span, middle := walkmesh.Span(runs[i].Edges), walkmesh.Middle(runs[i].Edges)
		hook.Rotation, hook.Extra.Width = geom.Wrap(geom.Round(geom.Heading(span.Direction())+180, 4)), geom.Round(geom.Flat(span.B.Sub(span.A)).Len(), 4)
		// Published hooks lie up to 1.2 m from their doorways. An origin further off is no hook.
		if step := m.position.Sub(middle); step.Len() > 1.25 || math.Abs(step[2]) > 0.3 || tolerance > 0.01 {
			hook.SetPosition(middle)
		}
		break
	}
	return hook
}

// between returns the middle of a gap: between the drawn jambs, if it ends near them.
func (s *solids) between(gap geom.Segment) geom.Vec3 {
	const near = 0.25
	middle, along := gap.At(0.5), geom.Unit(geom.Flat(gap.Direction()))
	inside := middle.Add(mesh.Left(gap).Mul(0.01))
	ahead, found := s.wall(inside, along, gap.Length()/2+near)
	if behind, also := s.wall(inside, along.Mul(-1), gap.Length()/2+near); found && also && math.Abs(ahead.Distance-behind.Distance) < 2*near {
		return middle.Add(along.Mul((ahead.Distance - behind.Distance) / 2))
	}
	return middle
}

// narrowestDoorway is in metres.
const narrowestDoorway = 1

// openings returns the stretches of a floor's outer perimeter that nothing closes.
func openings(walkmesh *bwm.Mesh, solid *solids) (found []geom.Segment) {
	blocked := map[[2]int]bool{}
	var walls []scene.Face
	for face := walkmesh.Walkable; face < len(walkmesh.Faces); face++ {
		walls = append(walls, scene.Face{Triangle: walkmesh.Triangle(face)})
		for k := range 3 {
			from, to := walkmesh.Ends(3*face + k)
			blocked[[2]int{from, to}], blocked[[2]int{to, from}] = true, true
		}
	}
	wallTree := scene.NewFaceTree(walls)
	for _, stretch := range straightStretches(walkmesh, blocked) {
		out := mesh.Left(stretch).Mul(-1)
		found = append(found, intervals(stretch, func(p geom.Vec3) bool {
			for _, height := range bodyHeights {
				ray := geom.Ray{Origin: p.Sub(out.Mul(0.1)).Add(geom.Vec3{0, 0, height}), Direction: out}
				// Beyond a pit there is a wall, and beyond a doorway at most the back of one.
				_, far := solid.Cast(ray, 12, scene.Filter{FrontOnly: true})
				_, near := solid.Cast(ray, 1, scene.Filter{})
				if _, wall := wallTree.Cast(ray, 0.5, scene.Filter{}); far || near || wall {
					return false
				}
			}
			return true
		})...)
	}
	return found
}

// straightStretches returns the outer perimeter, but for the blocked edges, as straight lines.
func straightStretches(walkmesh *bwm.Mesh, blocked map[[2]int]bool) (stretches []geom.Segment) {
	continues := func(a, b geom.Segment) bool {
		return a.B == b.A && geom.Segment{A: a.A, B: b.B}.Distance(a.B) < 0.005
	}
	for _, loop := range walkmesh.Perimeter() {
		var outline mesh.Outline
		var own []geom.Segment
		for _, edge := range loop {
			e := walkmesh.Edge(edge)
			outline = append(outline, e.A)
			if from, to := walkmesh.Ends(edge); blocked[[2]int{from, to}] {
				continue
			}
			if n := len(own); n > 0 && continues(own[n-1], e) {
				own[n-1].B = e.B
			} else {
				own = append(own, e)
			}
		}
		if n := len(own); n > 1 && continues(own[n-1], own[0]) {
			own[0].A, own = own[n-1].A, own[:n-1]
		}
		if outline.Area() > 0 {
			stretches = append(stretches, own...)
		}
	}
	return stretches
}

// intervals returns the parts of a line that are open and wide enough for a doorway.
func intervals(line geom.Segment, open func(geom.Vec3) bool) (parts []geom.Segment) {
	const step, snap = 0.2, 0.05
	length := line.Length()
	count := min(int(length/step)+1, 10_000)
	sample := func(i int) float64 { return (float64(i) + 0.5) / float64(count) }
	end := func(inside, outside int) float64 {
		share := bisect(sample(inside), max(0, min(1, sample(outside))), func(share float64) bool { return open(line.At(share)) })
		if nearest := geom.Round(share, 0); math.Abs(share-nearest)*length < snap {
			return nearest
		}
		return share
	}
	for first := 0; first < count; first++ {
		last := first
		for last < count && open(line.At(sample(last))) {
			last++
		}
		if last > first {
			if part := (geom.Segment{A: line.At(end(first, first-1)), B: line.At(end(last-1, last))}); part.Length() >= narrowestDoorway-snap {
				parts = append(parts, part)
			}
		}
		first = last
	}
	return parts
}

// bisect returns how far from inside towards outside a test holds.
func bisect(inside, outside float64, holds func(float64) bool) float64 {
	for range 10 {
		if middle := (inside + outside) / 2; holds(middle) {
			inside = middle
		} else {
			outside = middle
		}
	}
	return inside
}

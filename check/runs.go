package check

import (
	"github.com/kotorkit/kotorkit/format/bwm"
	"github.com/kotorkit/kotorkit/geom"
)

// span returns the straight line between the ends of a run.
func (r *room) span(run bwm.Run) geom.Segment { return r.mesh.Span(run.Edges) }

// distance returns how far p is from a run.
func (r *room) distance(run bwm.Run, p geom.Vec3) float64 { return r.mesh.Distance(run.Edges, p) }

// isLinked reports whether a link leads to a room with a floor.
func (m *module) isLinked(run bwm.Run) bool {
	return 0 <= run.Link && run.Link < len(m.rooms) && m.rooms[run.Link].hasFloor()
}

// An opening is the straight part of a run. Kits also mark a jamb.
type opening struct {
	room *room
	span geom.Segment
}

func (r *room) opening(run bwm.Run) opening {
	longest := r.mesh.Edge(run.Edges[0])
	for _, edge := range run.Edges {
		if s := r.mesh.Edge(edge); s.Length() > longest.Length() {
			longest = s
		}
	}
	if !(longest.Length() > 0) {
		return opening{r, longest}
	}
	whole := r.span(run)
	return opening{r, geom.Segment{A: longest.At(min(0, longest.Project(whole.A))), B: longest.At(max(1, longest.Project(whole.B)))}}
}

// links calls join for each doorway between two rooms for which keep holds.
func (m *module) links(keep func(row int) bool) func(join func(a, b int)) {
	return func(join func(a, b int)) {
		for _, r := range m.rooms {
			for _, run := range r.runs {
				if m.isLinked(run) && keep(r.Row) && keep(run.Link) {
					join(r.Row, run.Link)
				}
			}
		}
	}
}

package rules

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// spanOf returns the straight line between the ends of a run.
func (r *room) spanOf(run bwm.Run) geom.Segment { return r.mesh.Span(run.Edges) }

// distance returns how far p is from a run.
func (r *room) distance(run bwm.Run, p geom.Vec3) float64 { return r.mesh.Distance(run.Edges, p) }

// isLinked reports whether a link leads to a room with a floor.
func (m *module) isLinked(run bwm.Run) bool {
	return 0 <= run.Link && run.Link < len(m.rooms) && m.rooms[run.Link].hasFloor()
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

package rules

import (
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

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

package generate

import (
	"math"

	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/kit"
)

// A Match says how well two doorways suit each other. Less is better. A build
// closes the holes that any of them leaves.
type Match int

// The matches, best first.
const (
	Exact      Match = iota // one kit, one size, and one door frame between them
	OtherFrame              // both bring a frame, or neither does
	OtherKit                // the same size in another kit's style
	OtherSize
)

// String describes the match for people.
func (m Match) String() string {
	return [...]string{"exact", "other frame", "other kit", "other size"}[m]
}

// A style is what decides the match of a doorway.
type style struct {
	kit      *kit.Kit
	width    float64
	door     *kit.Door // nil if it has none
	frame    int       // see [level.FrameSide]
	doorless bool
}

func styleOf(c *kit.Component, d *kit.Doorway) style {
	extra := c.Hooks[d.Hook].Extra
	return style{kit: c.Kit, width: snap(d.Width()), door: d.Door, frame: level.FrameSide(extra.DoorOffset), doorless: extra.Doorless}
}

func (s *style) match(other *style) Match {
	switch {
	case !s.sameSize(other):
		return OtherSize
	case s.kit != other.kit:
		return OtherKit
	case s.frame+other.frame != 0 || s.doorless != other.doorless:
		return OtherFrame
	}
	return Exact
}

func (s *style) sameSize(other *style) bool {
	// Floors are cut more freely than doors, so within one kit the door decides.
	const near, freely = 0.3, 0.2
	apart := math.Abs(s.width - other.width)
	if s.door == nil || other.door == nil || s.doorless || other.doorless {
		return apart <= near
	}
	if math.Abs(s.door.Height-other.door.Height) > near {
		return false
	}
	if s.kit == other.kit && math.Abs(s.door.Width-other.door.Width) <= near {
		return apart <= freely*max(s.width, other.width)
	}
	return apart <= near
}

package overlap

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

const (
	// deepestLap is how far one floor may lie over another. A walker's centre keeps
	// a little more from its own walls, and so never gets onto the other floor.
	deepestLap = 0.3437
	// jointReach is how far from their doorways joined floors lap, until a build trims them.
	jointReach = 1.5
)

// lapsOver returns a corner of the solid's floor that lies on the host's floor. It
// finds exactly the laps that are too shallow for the grid.
func (s *Solid) lapsOver(host *Solid) (geom.Vec3, bool) {
	b, bounds := host.body, host.frame.Box(host.body.floorBox).Grown(-deepestLap).Column()
	if !bounds.Touches(&s.box) {
		return geom.Vec3{}, false
	}
	for i := range s.body.perimeter {
		corner := s.body.perimeter[i].A
		at := corner
		if s.frame.Place(&at); !bounds.Contains(at) {
			continue
		}
		p := host.toLocal(at.Sub(host.frame.Origin)).Vec3(0)
		x, y := int(math.Floor((p[0]-b.origin[0])/b.cell)), int(math.Floor((p[1]-b.origin[1])/b.cell))
		if b.floor.count(rect{x, y, x + 1, y + 1}.within(&b.grid)) == 0 || anyWithin(b.perimeter, p, max(deepestLap, b.cell)) {
			continue
		}
		if !anyWithin(b.doorways, p, jointReach) || !anyWithin(s.body.doorways, corner, jointReach) {
			return at, true
		}
	}
	return geom.Vec3{}, false
}

// anyWithin reports whether a segment comes near a point in plan.
func anyWithin(segments []geom.Segment, p geom.Vec3, reach float64) bool {
	for i := range segments {
		a, b := &segments[i].A, &segments[i].B
		if min(a[0], b[0])-reach < p[0] && p[0] < max(a[0], b[0])+reach && segments[i].Flat().Distance(geom.Flat(p)) < reach {
			return true
		}
	}
	return false
}

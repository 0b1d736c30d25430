package floor

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// arrivalClearance is how far from walls a party has room to arrive.
const arrivalClearance = 2.0

// Standing returns a good place to stand in the room of a row: on its main
// floor, never on an island, clear of walls and doorways, and near the middle.
// It fails if the room has no floor.
func (f *Floor) Standing(row int) (Spot, bool) {
	alone := f // in which links lead nowhere
	if f.Rows() > 1 {
		alone = New([]*bwm.Mesh{f.Mesh(row)})
	}
	p := alone.wallSearch()
	g := p.regions(&alone.rooms[0], Radius)
	main, ok := g.main()
	if !ok {
		return Spot{}, false
	}
	var middle geom.Vec3
	for _, c := range g.cells {
		if c.region == main {
			middle = middle.Add(c.middle.Mul(c.area / g.list[main].area))
		}
	}
	discs, _ := p.sample(g.room)
	for spot := range g.levels(middle) {
		discs = append(discs, p.discAt(spot))
	}
	best, score := g.list[main].at, math.Inf(-1)
	for _, d := range discs {
		// A centimetre of room outweighs a metre from the middle.
		if s := 100*min(d.radius, arrivalClearance) - distance(d.At, middle); s > score && g.of(d.Spot) == main {
			best, score = d.Spot, s
		}
	}
	best.Row = row
	return best, true
}

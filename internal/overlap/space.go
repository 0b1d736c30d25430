package overlap

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

const (
	// alcoveDepth is how far from the floor a player is taken to look into a wall.
	alcoveDepth = 2.5
	// headroom is the least height of the space over a floor.
	headroom = 2
	// heightSlack is by how much surfaces may sink into a ceiling or a floor.
	heightSlack = 0.25
)

// enclose makes r.inside the room's space, and adds that to the surfaces. A floor
// without a ceiling has space up to the top of the room; it returns how many
// such cells there are.
func (r *raster) enclose(floor *layer, top int16) (roofless int) {
	reach := int(math.Ceil(alcoveDepth / r.cell))
	for y := range r.rows {
		for x := range r.columns {
			i := y*r.columns + x
			inside, walked := &r.inside[i], r.walked[i]
			switch {
			case !walked.isEmpty():
				if inside.high <= walked.low {
					inside.high = top
					roofless++
				}
				inside.join(walked)
			case inside.isEmpty() || floor.count(rect{x, y, x + 1, y + 1}.grown(reach).within(&r.grid)) == 0:
				*inside = nothing
			}
			r.surfaces[i].join(*inside)
		}
	}
	return roofless
}

// Rooms of the games draw things on their neighbour's side of a doorway. Such a
// thing shows whatever the neighbour is, so it cannot count against one.
const (
	// The frame is given up whole. It starts a little inside the doorway.
	frameStart, frameDepth, frameSide = -0.2, 0.8, 2
	// The porch is given up to the height of a door, except where it is floor.
	porchDepth, porchSide, porchHeight = 3, 1, 4
)

// clearDoorway gives up what the room has just beyond a doorway.
func (r *raster) clearDoorway(doorway geom.Segment) {
	a, b := geom.Flat(doorway.A), geom.Flat(doorway.B)
	width := geom.Round(geom.Distance(a, b), 3)
	if width == 0 {
		return
	}
	box := geom.BoxOf(a, b).Grown(porchDepth + frameSide)
	low, high := box.Min.Sub(r.origin).Mul(1/r.cell), box.Max.Sub(r.origin).Mul(1/r.cell)
	cells := rect{int(low[0]), int(low[1]), int(high[0]) + 1, int(high[1]) + 1}.within(&r.grid)
	middle, lintel := a.Add(b).Mul(0.5), r.height(doorway.A[2]+porchHeight)
	ahead := middle.Add(geom.Vec3{b[1] - a[1], a[0] - b[0], 0})
	for y := cells.y0; y < cells.y1; y++ {
		for x := cells.x0; x < cells.x1; x++ {
			i, p := y*r.columns+x, r.at(float64(x)+0.5, float64(y)+0.5)
			out := -geom.Side(a, b, p) / width
			if r.surfaces[i].isEmpty() || out < frameStart || out > porchDepth {
				continue
			}
			switch aside := math.Abs(geom.Side(middle, ahead, p))/width - width/2; {
			case out <= frameDepth && aside <= frameSide:
				r.surfaces[i] = nothing
				if out > 0 {
					r.inside[i] = nothing
				}
			case aside <= porchSide && r.walked[i].isEmpty():
				r.surfaces[i].low, r.inside[i] = max(r.surfaces[i].low, lintel), nothing
			}
		}
	}
}

// core returns the space less its outer cells and the slack.
func (r *raster) core() []span {
	const slack = heightSlack * heightSteps
	core := make([]span, len(r.inside))
	for i, s := range r.inside {
		core[i] = nothing
		if s.isEmpty() {
			continue // as is all of the grid's outer ring
		}
		for _, neighbour := range [...]int{i - 1, i + 1, i - r.columns, i + r.columns} {
			s = span{max(s.low, r.inside[neighbour].low), min(s.high, r.inside[neighbour].high)}
		}
		if int(s.high)-int(s.low) > 2*slack {
			core[i] = span{s.low + slack, s.high - slack}
		}
	}
	return core
}

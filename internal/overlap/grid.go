package overlap

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// A grid lays square cells over a plan, with a ring of empty ones around it.
type grid struct {
	origin        geom.Vec3
	cell          float64
	columns, rows int
}

func newGrid(box geom.Box) grid {
	size := box.Size()
	cell := max(finestCell, geom.Round(max(size[0], size[1])/mostCells, 3))
	// An odd margin keeps the round numbers of models off the lines of the grid.
	margin := float64(1.37 * cell)
	return grid{
		origin:  geom.RoundVec(box.Min, 3).Sub(geom.Vec3{margin, margin, 0}),
		cell:    cell,
		columns: int(size[0]/cell) + 4,
		rows:    int(size[1]/cell) + 4,
	}
}

const (
	heightSteps = 32    // in a metre
	topStep     = 32000 // leaves room for sums in 16 bits
)

// height returns z in steps above the grid.
func (g *grid) height(z float64) int16 {
	return int16(max(0, min(topStep, int((z-g.origin[2])*heightSteps))))
}

// at returns the point that lies x and y cells from the grid's corner.
func (g *grid) at(x, y float64) geom.Vec3 {
	return g.origin.Add(geom.Vec3{float64(x * g.cell), float64(y * g.cell), 0})
}

// A span is a range of heights in one cell.
type span struct{ low, high int16 }

var nothing = span{math.MaxInt16, -1}

func (s span) isEmpty() bool { return s.low > s.high }

func (s *span) join(other span) { s.low, s.high = min(s.low, other.low), max(s.high, other.high) }

// A rect is the cells from x0, y0 up to, but not including, x1, y1.
type rect struct{ x0, y0, x1, y1 int }

func (r rect) within(g *grid) rect {
	return rect{max(r.x0, 0), max(r.y0, 0), min(r.x1, g.columns), min(r.y1, g.rows)}
}

func (r rect) grown(cells int) rect {
	return rect{r.x0 - cells, r.y0 - cells, r.x1 + cells, r.y1 + cells}
}

func (r rect) area() int { return max(0, r.x1-r.x0) * max(0, r.y1-r.y0) }

// A layer has a span for each cell, and counts the filled cells of any rect at
// once, with a summed-area table.
type layer struct {
	spans      []span
	summedArea []int32 // how many cells are filled below and left of each corner
	stride     int
}

func (g *grid) newLayer(spans []span) layer {
	l := layer{spans, make([]int32, (g.columns+1)*(g.rows+1)), g.columns + 1}
	for y := range g.rows {
		below, here := l.summedArea[y*l.stride+1:][:g.columns], l.summedArea[(y+1)*l.stride+1:][:g.columns]
		var inRow int32
		for x, s := range spans[y*g.columns:][:g.columns] {
			if !s.isEmpty() {
				inRow++
			}
			here[x] = below[x] + inRow
		}
	}
	return l
}

// count returns how many cells are filled in r, which must lie within the grid.
func (l *layer) count(r rect) int {
	if r.x0 >= r.x1 || r.y0 >= r.y1 {
		return 0
	}
	low, high := r.y0*l.stride, r.y1*l.stride
	return int(l.summedArea[high+r.x1] - l.summedArea[high+r.x0] - l.summedArea[low+r.x1] + l.summedArea[low+r.x0])
}

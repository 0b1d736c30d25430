package generate

import (
	"iter"
	"math"
	"math/bits"
)

// An endTable finds the runs that end at a place in plan. A search asks it
// hundreds of thousands of times, mostly in vain, which is too slow with a map.
type endTable struct {
	heads   []int32 // the first entry of each bucket, or 0
	entries []endEntry
}

type endEntry struct {
	x, y float32
	next int32
	node *node
}

// newEndTable returns a table for a few times so many runs.
func newEndTable(runs int) endTable {
	return endTable{heads: make([]int32, 4<<bits.Len(uint(runs))), entries: make([]endEntry, 1, runs)}
}

// endCell returns the number of the half metre that a coordinate lies in.
func endCell(v float64) int { return int(math.Floor(v + v)) }

func (t *endTable) bucket(x, y int) *int32 {
	const odd = 0x9E3779B1
	return &t.heads[(uint32(x)*odd>>7+uint32(y))&uint32(len(t.heads)-1)]
}

// add files a run under each cell in which an end could join it.
func (t *endTable) add(n *node) {
	at := &n.end.at
	for x := endCell(at[0] - joinGap); x <= endCell(at[0]+joinGap); x++ {
		for y := endCell(at[1] - joinGap); y <= endCell(at[1]+joinGap); y++ {
			head := t.bucket(x, y)
			t.entries = append(t.entries, endEntry{float32(at[0]), float32(at[1]), *head, n})
			*head = int32(len(t.entries) - 1)
		}
	}
}

// first returns the entry to start from, or 0 if no run ends near the place.
func (t *endTable) first(x, y float64) int32 { return *t.bucket(endCell(x), endCell(y)) }

// from yields the runs, from an entry on, that end about at the place.
func (t *endTable) from(entry int32, x, y float64) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for ; entry != 0; entry = t.entries[entry].next {
			e := &t.entries[entry]
			if math.Abs(float64(e.x)-x) < 2*joinGap && math.Abs(float64(e.y)-y) < 2*joinGap && !yield(e.node) {
				return
			}
		}
	}
}

package overlap

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// An Index holds solids under numbers that the caller chooses, and finds those
// that another overlaps. The zero value is empty. Searches may run at once, but
// not while the index is changed.
type Index struct {
	members map[int]*member
	tiles   map[[2]int32][]*member
	large   []*member // those that would fill too many tiles
}

type member struct {
	Solid
	id    int
	tiles rect
}

// A Hit is a solid of an index that is overlapped, and a place where it is.
type Hit struct {
	ID int
	At geom.Vec3
}

const (
	tileSize  = 40 // metres: about two rooms
	mostTiles = 256
)

func tilesOf(box geom.Box) rect {
	if box.IsEmpty() {
		return rect{}
	}
	tile := func(v float64) int { return int(math.Floor(v / tileSize)) }
	return rect{tile(box.Min[0]), tile(box.Min[1]), tile(box.Max[0]) + 1, tile(box.Max[1]) + 1}
}

// Add puts a solid in the index, in place of any with that number.
func (x *Index) Add(id int, s Solid) {
	if x.members == nil {
		x.members, x.tiles = map[int]*member{}, map[[2]int32][]*member{}
	}
	x.Remove(id)
	m := &member{s, id, tilesOf(s.box)}
	x.members[id] = m
	x.change(m, func(list []*member) []*member { return append(list, m) })
}

// Remove takes the solid with this number out of the index, if it is there.
func (x *Index) Remove(id int) {
	if m := x.members[id]; m != nil {
		delete(x.members, id)
		x.change(m, func(list []*member) []*member {
			return slices.DeleteFunc(list, func(other *member) bool { return other == m })
		})
	}
}

// change replaces each list that m belongs in.
func (x *Index) change(m *member, edit func([]*member) []*member) {
	if m.tiles.area() > mostTiles {
		x.large = edit(x.large)
		return
	}
	for row := m.tiles.y0; row < m.tiles.y1; row++ {
		for column := m.tiles.x0; column < m.tiles.x1; column++ {
			key := [2]int32{int32(column), int32(row)}
			x.tiles[key] = edit(x.tiles[key])
		}
	}
}

// Hits yields each solid that s overlaps, once. The order depends only on the
// calls that were made.
func (x *Index) Hits(s *Solid) iter.Seq[Hit] { return x.hits(s, math.MaxInt) }

// Blocks reports whether s overlaps any solid of the index.
func (x *Index) Blocks(s *Solid) bool {
	for range x.Hits(s) {
		return true
	}
	return false
}

// Holds reports whether a point lies in the space of any solid of the index.
func (x *Index) Holds(p geom.Vec3) bool {
	for m := range x.near(tilesOf(geom.BoxOf(p))) {
		if m.Holds(p) {
			return true
		}
	}
	return false
}

// hits is [Index.Hits] for the numbers below a limit.
func (x *Index) hits(s *Solid, below int) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		for m := range x.near(tilesOf(s.box)) {
			if m.id >= below {
				continue
			}
			if at, ok := m.Meets(s); ok && !yield(Hit{m.id, at}) {
				return
			}
		}
	}
}

// near yields once each member that may lie in these tiles.
func (x *Index) near(tiles rect) iter.Seq[*member] {
	return func(yield func(*member) bool) {
		few, tiles := x.large, tiles
		if tiles.area() > mostTiles {
			few, tiles = slices.SortedFunc(maps.Values(x.members), func(a, b *member) int { return cmp.Compare(a.id, b.id) }), rect{}
		}
		for _, m := range few {
			if !yield(m) {
				return
			}
		}
		for row := tiles.y0; row < tiles.y1; row++ {
			for column := tiles.x0; column < tiles.x1; column++ {
				for _, m := range x.tiles[[2]int32{int32(column), int32(row)}] {
					firstShared := column == max(tiles.x0, m.tiles.x0) && row == max(tiles.y0, m.tiles.y0)
					if firstShared && !yield(m) {
						return
					}
				}
			}
		}
	}
}

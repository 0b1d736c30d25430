package bake

import "slices"

// A keyed is an index under a key of 30 bits.
type keyed struct {
	key   uint32
	index int32
}

// sortByKey is a radix sort, and so keeps the order of equal keys. It overwrites items.
func sortByKey(items []keyed) []keyed {
	const bits, mask = 10, 1<<10 - 1
	var starts [3][1 << bits]int32
	for _, it := range items {
		starts[0][it.key&mask]++
		starts[1][it.key>>bits&mask]++
		starts[2][it.key>>(2*bits)&mask]++
	}
	sorted := slices.Clone(items)
	for digit := range starts {
		next, total := &starts[digit], int32(0)
		for i, count := range next {
			next[i], total = total, total+count
		}
		for _, it := range items {
			at := &next[it.key>>(digit*bits)&mask]
			sorted[*at] = it
			*at++
		}
		items, sorted = sorted, items
	}
	return items
}

// gridCells is the number of cells along each axis of [cellKey]'s grid, after which it repeats.
const gridCells = 1 << 9

// cellKey returns a key that sorts by which of six ways a surface faces, and then
// in Morton order by its cell. The position is in cells.
func cellKey(position, normal vec) uint32 {
	size := func(x float32) int32 { return ordered(x) & (1<<31 - 1) }
	way, along := uint32(0), normal.x
	// The factors keep rounding from deciding for a surface at 45 degrees.
	if size(normal.y*1.1) > size(along) {
		way, along = 2, normal.y
	}
	if size(normal.z*1.2) > size(along) {
		way, along = 4, normal.z
	}
	way |= uint32(ordered(along)) >> 31
	return way<<27 | spreadBits(position.x) | spreadBits(position.y)<<1 | spreadBits(position.z)<<2
}

// spreadBits puts two zeros between the bits of the cell in which x lies.
func spreadBits(x float32) uint32 {
	n := uint32(int64(x+16*gridCells)) % gridCells // the sum rounds down where x is negative
	n = (n | n<<16) & 0x030000FF
	n = (n | n<<8) & 0x0300F00F
	n = (n | n<<4) & 0x030C30C3
	return (n | n<<2) & 0x09249249
}

// search returns the first index at which rising numbers, none of them negative, are
// above at, or else the last. It has no branch that depends on them.
func search(rising []float32, at float32) (index int) {
	for n := len(rising); n > 1; n -= n / 2 {
		index += n / 2 & int((ordered(rising[index+n/2-1])-ordered(at)-1)>>31)
	}
	return index
}

package mdl

import (
	"cmp"
	"slices"
	"sort"

	"github.com/kotorkit/kotorkit/internal/binio"
)

// A splice replaces some bytes of an MDL with more or fewer.
//
// What follows moves, and every offset is corrected. New names and headers
// could be appended instead, but other tools expect the parts of a model in
// their usual order.
type splice struct {
	at, removed int
	inserted    []byte
	growth      int // of the file, by this splice and all before it
}

func (s splice) end() int { return s.at + s.removed }

type splices []splice

func (list *splices) add(at, removed int, inserted []byte) {
	*list = append(*list, splice{at: at, removed: removed, inserted: inserted})
}

// settle puts the list in order. It must be called before the list is used.
func (list *splices) settle() error {
	slices.SortStableFunc(*list, func(a, b splice) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.removed, b.removed))
	})
	// Two flares may share one name.
	*list = slices.CompactFunc(*list, func(a, b splice) bool {
		return a.at == b.at && a.removed == b.removed && slices.Equal(a.inserted, b.inserted)
	})
	growth, end := 0, modelSize
	for i := range *list {
		s := &(*list)[i]
		if s.at < end {
			return binio.Errorf("MDL", int64(prefixSize+s.at), "its parts overlap")
		}
		growth += len(s.inserted) - s.removed
		s.growth, end = growth, s.end()
	}
	return nil
}

func (list splices) growth() int {
	if len(list) == 0 {
		return 0
	}
	return list[len(list)-1].growth
}

// moved returns the new place of the byte that was at a place.
func (list splices) moved(at int) int {
	if len(list) == 0 || at >= list[len(list)-1].end() {
		return at + list.growth()
	}
	if before := sort.Search(len(list), func(i int) bool { return list[i].end() > at }); before > 0 {
		return at + list[before-1].growth
	}
	return at
}

// removes reports whether the byte at a place is cut out.
func (list splices) removes(at int) bool {
	if len(list) == 0 || at >= list[len(list)-1].end() {
		return false
	}
	return list[sort.Search(len(list), func(i int) bool { return list[i].end() > at })].at <= at
}

// apply returns a spliced copy of m's MDL, in buffer if that is large enough.
func (list splices) apply(buffer []byte, m *Model) []byte {
	// A damaged file's parts can lie inside a stretch that is cut out. Room for
	// the uncut file keeps writes to them within bounds.
	room := len(m.mdl)
	for _, s := range list {
		room += len(s.inserted)
	}
	mdl := append(slices.Grow(buffer[:0], room), m.mdl[:prefixSize]...)
	from := 0
	for _, s := range list {
		mdl = append(append(mdl, m.body[from:s.at]...), s.inserted...)
		from = s.end()
	}
	mdl = append(mdl, m.body[from:]...)
	if len(list) == 0 {
		return mdl
	}
	block(mdl).setInt(4, len(mdl)-prefixSize)
	out := whole(mdl)
	for _, at := range m.pointers {
		// Offsets that lead nowhere, as those of empty arrays may, stay as they are.
		if target := m.body.int(int(at)); target <= len(m.body) && !list.removes(int(at)) {
			out.setInt(list.moved(int(at)), list.moved(target))
		}
	}
	return mdl
}

// whole returns the body of a spliced MDL, with the spare room behind it.
func whole(mdl []byte) block { return mdl[prefixSize:cap(mdl)] }

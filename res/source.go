package res

// An Entry is one resource of a [Source].
type Entry struct {
	ID
	Data
	// Origin names the archive or folder that holds the resource, for people.
	Origin string
}

// A Source holds resources.
type Source interface {
	// Find returns the resource with this name and one of these types. Where
	// one place has several, the type listed first wins.
	Find(name string, types ...Type) (Entry, bool)
}

// A Chain searches its sources in order. The first that has the name in any of
// the types wins.
type Chain []Source

// Find implements [Source].
func (c Chain) Find(name string, types ...Type) (Entry, bool) {
	for _, source := range c {
		if entry, ok := source.Find(name, types...); ok {
			return entry, true
		}
	}
	return Entry{}, false
}

// A Set is a [Source] that lists its entries in the order they came. The zero
// value is empty, and a nil Set can be read.
type Set struct {
	entries []Entry
	index   map[ID]int
}

// NewSet returns a set that takes over entries. Of two with one identity the
// first wins, as in the engine.
func NewSet(entries []Entry) *Set {
	s := &Set{entries: entries[:0], index: make(map[ID]int, len(entries))}
	for _, entry := range entries {
		s.Add(entry)
	}
	return s
}

// Add puts entry in the set unless its identity is taken, and reports whether
// it did.
func (s *Set) Add(entry Entry) bool {
	if _, taken := s.index[entry.ID]; taken {
		return false
	}
	if s.index == nil {
		s.index = map[ID]int{}
	}
	s.index[entry.ID] = len(s.entries)
	s.entries = append(s.entries, entry)
	return true
}

// Put puts entry in the set, in place of any with its identity.
func (s *Set) Put(entry Entry) {
	if !s.Add(entry) {
		s.entries[s.index[entry.ID]] = entry
	}
}

// Entries returns the set's entries. Callers must not change them.
func (s *Set) Entries() []Entry {
	if s == nil {
		return nil
	}
	return s.entries
}

// Find implements [Source].
func (s *Set) Find(name string, types ...Type) (Entry, bool) {
	if s == nil {
		return Entry{}, false
	}
	name = Fold(name)
	for _, t := range types {
		if i, ok := s.index[ID{name, t}]; ok {
			return s.entries[i], true
		}
	}
	return Entry{}, false
}

package rules

import (
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/format/vis"
	"github.com/kotorkit/kotorkit/res"
)

// shippedFile returns the game's own version of one of the area's files, or nil.
func (m *module) shippedFile(t res.Type) []byte {
	if m.Installation == nil {
		return nil
	}
	entry, ok := m.Installation.Shipped().Find(m.Area.Name, t)
	if !ok {
		return nil
	}
	data, _ := entry.Bytes() // one that cannot be read excuses nothing
	return data
}

// gameRows returns how many rows the game's own layout has, if the module's is that with more, and else 0.
func (m *module) gameRows() int {
	shipped, err := lyt.Decode(m.shippedFile(res.LYT))
	if err != nil || m.Layout == nil || len(shipped.Rooms) >= len(m.Layout.Rooms) {
		return 0
	}
	if !slices.EqualFunc(shipped.Rooms, m.Layout.Rooms[:len(shipped.Rooms)], func(a, b lyt.Room) bool {
		return a.IsPlaceholder() || b.IsPlaceholder() || res.Fold(a.Name) == res.Fold(b.Name)
	}) {
		return 0
	}
	return len(shipped.Rooms)
}

// excuseGameVIS drops the findings about two rooms of an extended area that the
// game's own VIS hides from each other too.
func (m *module) excuseGameVIS(findings diag.List) diag.List {
	if m.Area == nil || m.ownLayout {
		return findings
	}
	rows := m.gameRows()
	table, _ := vis.Decode(m.shippedFile(res.VIS))
	return slices.DeleteFunc(findings, func(f diag.Finding) bool {
		if f.ID != hiddenRoom.ID || len(f.Rooms) != 2 || slices.Max(f.Rooms) >= rows || table == nil {
			return false
		}
		pair := pairOf(m.rooms[f.Rooms[0]].Name, m.rooms[f.Rooms[1]].Name)
		return !slices.ContainsFunc(table, func(r vis.Room) bool {
			return slices.ContainsFunc(r.Sees, func(name string) bool { return pairOf(res.Fold(r.Name), res.Fold(name)) == pair })
		})
	})
}

func pairOf(a, b string) [2]string { return [2]string{min(a, b), max(a, b)} }

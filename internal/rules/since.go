package rules

import (
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/res"
)

// ShadowedID is the id of the finding for a file that the game's own beats.
var ShadowedID = shadowed.ID

// Since returns the findings about a changed module that were not known of it before.
func Since(known, findings diag.List) diag.List {
	return slices.DeleteFunc(findings, func(f diag.Finding) bool {
		return slices.ContainsFunc(known, func(k diag.Finding) bool {
			// A message may count rooms or name a file that has changed, but the place stays.
			samePlace := k.At != nil && f.At != nil && geom.Distance(*k.At, *f.At) < 0.01
			return k.ID == f.ID && k.Subject == f.Subject && (samePlace || k.Message == f.Message)
		})
	})
}

// extendsGameLayout reports whether the layout is one of the game's, perhaps with more rows.
func (m *module) extendsGameLayout() bool {
	if m.Installation == nil || m.Layout == nil {
		return false
	}
	entry, ok := m.Installation.Shipped().Find(m.Area.Name, res.LYT)
	if !ok {
		return false
	}
	data, _ := entry.Bytes() // nothing decodes to no rooms
	shipped, err := lyt.Decode(data)
	if err != nil || len(shipped.Rooms) == 0 || len(shipped.Rooms) >= len(m.Layout.Rooms) {
		return false
	}
	return slices.EqualFunc(shipped.Rooms, m.Layout.Rooms[:len(shipped.Rooms)], func(a, b lyt.Room) bool {
		return a.IsPlaceholder() || b.IsPlaceholder() || res.Fold(a.Name) == res.Fold(b.Name)
	})
}

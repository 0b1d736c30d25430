package rules

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/res"
)

// startupTables are read before any module is mounted.
var startupTables = []string{"genericdoors", "placeables", "surfacemat", "loadscreens"}

// checkArchive finds what keeps the game from mounting a module, or from seeing
// a part of it.
func checkArchive(_ context.Context, m *module) (findings diag.List) {
	name := m.Mounted.Name
	if len(name) > res.MaxNameLength {
		findings.Add(longName.New(name, "the game takes only the first %d characters of a module's name, and would not find this one", res.MaxNameLength))
	}
	if count := len(m.Own.Entries()); count > erf.MaxEntries && len(m.Files) == 0 {
		findings.Add(unsoundArchive.New(name, "it has %d resources, and the game reads at most %d from one archive", count, erf.MaxEntries).
			WithRemedy("Split the area into two modules."))
	}
	for _, table := range startupTables {
		if entry, ok := m.Own.Find(table, res.TwoDA); ok {
			findings.Add(unreadResource.New(entry.String(), "the game reads this table before it opens any module").
				WithRemedy("Ship the table for the Override folder, best as a patch to the player's own."))
		}
	}
	if m.isModFile() {
		findings.Add(checkMod(m)...)
	}
	return findings
}

// isModFile reports whether the module is on disk as a .mod, rather than as .rim files.
func (m *module) isModFile() bool {
	return len(m.Files) > 0 && strings.EqualFold(filepath.Ext(m.Files[0]), ".mod")
}

func checkMod(m *module) (findings diag.List) {
	name := filepath.Base(m.Files[0])
	for _, flaw := range erf.Verify(res.File(m.Files[0]), erf.MOD) {
		findings.Add(unsoundArchive.New(name, "%s", flaw))
	}
	if len(m.Files) == 1 {
		return findings
	}
	mod, err := erf.Open(m.Files[0])
	if err != nil {
		return findings // Verify has said so
	}
	var hidden []string
	fatal := false
	for _, entry := range m.Own.Entries() {
		if _, ok := mod.Find(entry.Name, entry.Type); !ok {
			hidden, fatal = append(hidden, entry.String()), fatal || entry.Type == res.IFO || entry.Type == res.ARE
		}
	}
	if hidden != nil {
		findings.Add(errorIf(fatal, unreadResource.New(name, "the game does not open the .rim files beside a .mod, and only they have %s", diag.Some(hidden))))
	}
	return findings
}

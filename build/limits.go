package build

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// maxModuleSize is the engine's 2 GB, less a margin for the directory and for
// the few files whose size is not known before they are written.
const maxModuleSize = math.MaxInt32 - 64<<20

// count returns how many resources the module's file will hold.
func (m *Module) count() int {
	const mapAndRecord = 2
	return len(m.files) + len(documentTypes) + mapAndRecord
}

// economise drops the walkmeshes of pieces from a module that has too many
// resources. They are the only ones that it plays without.
func (m *Module) economise(rows []string) (findings diag.List) {
	if m.count() <= erf.MaxEntries {
		return nil
	}
	spare := map[res.ID]bool{}
	for i, row := range m.level.Rooms {
		spare[res.NewID(rows[i], res.WOK)] = row.Kind == level.Piece
	}
	wanted := m.count()
	m.files = slices.DeleteFunc(m.files, func(file *resource) bool { return spare[file.ID] })
	if m.count() <= erf.MaxEntries {
		findings.Add(economised.New(m.Name, "it would hold %d resources, and the game reads %d, so %d walkmeshes of walls are left out",
			wanted, erf.MaxEntries, wanted-m.count()))
	}
	return findings
}

// checkSize fails for a module that the game could not read.
func (m *Module) checkSize() error {
	if m.count() > erf.MaxEntries {
		return tooLarge.New(m.Name, "it would hold %d resources, and the game reads %d from one module", m.count(), erf.MaxEntries)
	}
	total := int64(len(m.storedMap))
	for _, file := range m.files {
		if known := file.known.Load(); known != nil {
			total += known.Size
		} else if _, deferred := file.Data.(res.Computed); !deferred {
			size, _ := file.Size() // writing meets the error again
			total += size
		}
	}
	if total > maxModuleSize {
		return tooLarge.New(m.Name, "it would take %.1f GB, and the game reads 2 GB from one module", float64(total)/1e9)
	}
	return nil
}

package rules

import (
	"context"
	"fmt"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// checkFields holds the area's own files against what the engine reads.
func checkFields(_ context.Context, m *module) diag.List {
	findings := checkTypes(ifoFile, m.IFO.File)
	findings.Add(checkTypes(m.file(res.ARE), m.ARE.File)...)
	findings.Add(checkTypes(m.file(res.GIT), m.GIT.File)...)
	findings.Add(checkTypes(m.file(res.PTH), m.PTH.File)...)
	if entry := m.IFO.EntryArea(); entry != m.Area.Name {
		findings.Add(wrongField.New(ifoFile, "the player is to arrive in the area %q, but the module's area is %s", entry, m.Area.Name).
			WithSeverity(diag.Error).WithRemedy("Set Mod_Entry_Area to %s.", m.Area.Name))
	}
	if _, ok := m.find(m.Area.Name, res.GIT); !ok {
		findings.Add(missingResource.New(m.file(res.GIT), "the file was not found, so the area has no doors or anything else"))
	} else if m.ignoresBlueprints() {
		findings.Add(wrongField.New(m.file(res.GIT), "UseTemplates is not 1, so the game ignores the blueprints of all objects").
			WithRemedy("Set the byte UseTemplates to 1."))
	}
	return findings
}

func (m *module) ignoresBlueprints() bool {
	return m.GIT.Root.Byte("UseTemplates") == 0 && len(m.GIT.All()) > 0 && m.IFO.Root.Byte("Mod_IsSaveGame") == 0
}

// checkTypes returns one finding for each label that has the wrong type.
func checkTypes(subject string, file *gff.File) (findings diag.List) {
	mistypes, counts := gamefile.Mistypes(file), map[string]int{}
	for _, mistype := range mistypes {
		counts[mistype.Label]++
	}
	for _, mistype := range mistypes {
		count := counts[mistype.Label]
		if count == 0 {
			continue
		}
		counts[mistype.Label] = 0
		message := fmt.Sprintf("%s is stored as %s, and the game ignores it unless it is %s", mistype.Path, mistype.Is, mistype.Want)
		if count > 1 {
			message += fmt.Sprintf(" (%d fields)", count)
		}
		findings.Add(errorIf(strings.HasPrefix(mistype.Label, "Mod_Entry_") && !strings.Contains(mistype.Label, "Dir"), wrongField.New(subject, "%s", message)))
	}
	return findings
}

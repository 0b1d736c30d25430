package rules

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/floor"
)

// checkIslands lists the pieces of floor that nobody can walk onto or off.
func checkIslands(_ context.Context, m *module) (findings diag.List) {
	for islands := m.floor.Islands(); len(islands) > 0; {
		row := islands[0].Row
		count := slices.IndexFunc(islands, func(p floor.Region) bool { return p.Row != row })
		if count < 0 {
			count = len(islands)
		}
		findings.Add(islandFinding(m.rooms[row].Name, islands[:count]).In(row))
		islands = islands[count:]
	}
	return findings
}

func islandFinding(subject string, islands []floor.Region) diag.Finding {
	total := 0.0
	for _, patch := range islands {
		total += patch.Area
	}
	return island.New(subject, "%.1f square metres of its floor, in %s, cannot be walked onto or off", total, diag.Plural(len(islands), "piece")).Near(islands[0].At)
}

package rules

import (
	"context"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// checkShadows finds the game's files that it would use in place of the module's.
func checkShadows(_ context.Context, m *module) (findings diag.List) {
	inst := m.Installation
	if inst == nil {
		return nil
	}
	stronger := res.Chain{inst.Override(), inst.Patch()}
	for _, own := range m.Own.Entries() {
		types := []res.Type{own.Type}
		if texture.IsImage(own.Type) {
			types = texture.Types
		}
		if winner, ok := stronger.Find(own.Name, types...); ok {
			if !res.SameBytes(own, winner) {
				findings.Add(shadowed.New(own.String(), "the game uses %s from %s instead", winner.ID, winner.Origin))
			}
		} else if own.Type == res.TGA || own.Type == res.DDS {
			if winner, ok := inst.TexturePacks().Find(own.Name, res.TPC); ok {
				findings.Add(shadowed.New(own.String(), "the game uses %s from %s instead, since a packed TPC beats a module's %s", winner.ID, winner.Origin, strings.ToUpper(own.Type.String())).
					WithRemedy("Give the texture a name of its own, or store it as a TPC."))
			}
		}
	}
	return findings
}

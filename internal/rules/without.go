package rules

import (
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
)

// ShadowedID is the id of the finding for a file that the game's own beats.
var ShadowedID = shadowed.ID

// Without returns the findings that are not among known, which may be about another
// version of the module.
func Without(findings, known diag.List) diag.List {
	return slices.DeleteFunc(slices.Clone(findings), func(f diag.Finding) bool {
		return slices.ContainsFunc(known, func(k diag.Finding) bool {
			// A message may count rooms or name a file that has changed, but the place stays.
			samePlace := k.At != nil && f.At != nil && geom.Distance(*k.At, *f.At) < 0.01
			return k.ID == f.ID && k.Subject == f.Subject && (samePlace || k.Message == f.Message)
		})
	})
}

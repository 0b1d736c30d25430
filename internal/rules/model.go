package rules

import (
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
)

// modelFindings returns one finding for each part of a model that has flaws.
func modelFindings(subject string, flaws []mdl.Flaw) (findings diag.List) {
	for flaws = slices.Clone(flaws); len(flaws) > 0; {
		first, count := flaws[0], len(flaws)
		flaws = slices.DeleteFunc(flaws, func(f mdl.Flaw) bool { return f.Part == first.Part })
		message := first.String()
		if others := count - len(flaws) - 1; others > 0 {
			message += fmt.Sprintf(", like %s", diag.Plural(others, "other part"))
		}
		if first.Part == mdl.PartSignature {
			findings.Add(wrongGame.New(subject, "%s", message))
		} else {
			findings.Add(unsoundModel.New(subject, "%s", message))
		}
	}
	return findings
}

package rules

import (
	"context"
	"path"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// checkKitFiles finds files that are missing or needless, and names used twice.
func checkKitFiles(_ context.Context, k *surveyedKit) (findings diag.List) {
	for _, file := range k.Missing() {
		findings.Add(errorIf(path.Ext(file) != ".png", brokenKitFile.New(path.Join(k.ID, file), "the file is missing")))
	}
	ids := map[string]bool{}
	for _, c := range k.Components {
		if ids[res.Fold(c.ID)] {
			findings.Add(warning(brokenKitFile.New(c.String(), "two components have this id, and so the same files")).
				WithRemedy("Give each component an id and files of its own."))
		}
		ids[res.Fold(c.ID)] = true
	}
	var copies []string
	for _, model := range k.Models(kit.Models) {
		if file, _ := k.File(kit.Models, model.Name+".mdl"); slices.ContainsFunc(k.Components, func(c *kit.Component) bool { return isModelOf(c, file) }) {
			copies = append(copies, model.Name)
		}
	}
	if copies != nil {
		findings.Add(unusedFile.New(k.ID, "its models folder repeats %s: %s", diag.Plural(len(copies), "room"), diag.Some(copies)))
	}
	return findings
}

func isModelOf(c *kit.Component, file kit.File) bool {
	own, ok := c.Kit.File(kit.Root, c.ID+".mdl")
	return ok && res.SameBytes(own, file)
}

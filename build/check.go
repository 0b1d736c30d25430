package build

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/rules"
)

// Check returns all that is wrong with a map: what [Compile] finds, and what the
// rules for any module find in the result that a build has no time to look for.
// It writes nothing. The error is only ctx's.
func Check(ctx context.Context, options Options) (diag.List, error) {
	_, findings, err := Inspect(ctx, options)
	return findings, err
}

// Inspect is [Check], and also returns the module, unless the map does not build.
func Inspect(ctx context.Context, options Options) (*Module, diag.List, error) {
	options.DryRun = true
	module, findings, err := Compile(ctx, options)
	if err != nil {
		return nil, append(findings, diag.From(err)).Sorted(), ctx.Err()
	}
	var more diag.List
	if module.file.Original != nil {
		more, _, err = module.surveyExtension(ctx, module.mounted(options.Game), false)
	} else {
		more, err = rules.Module(ctx, module.mounted(options.Game), &rules.Built{}, options.Progress)
	}
	return module, append(findings, module.inMap(more)...).Sorted(), err
}

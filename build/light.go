package build

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/lighting"
)

// light returns the level with the project's baked lightmaps. What those do not
// cover is baked now, roughly, and not stored. A dry run casts no ray.
func (j job) light(ctx context.Context, l *level.Level) (*level.Level, diag.List, error) {
	options := lighting.Options{Store: lighting.StoreOf(j.Map.ProjectDir()), Quality: lighting.Draft, Progress: j.Progress}
	if j.DryRun {
		options.Quality = lighting.None
	}
	lit, err := lighting.Light(ctx, l, options)
	if err != nil {
		return nil, nil, err
	}
	if len(lit.Unbaked) > 0 {
		lit.Findings.Add(lighting.NotBaked.New(j.Map.Path, "the light of %s is not baked yet, so a build gives it draft quality", diag.Plural(len(lit.Unbaked), "room")))
	}
	return lit.Level, lit.Findings, nil
}

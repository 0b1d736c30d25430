package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/lighting"
)

func (a *app) bakeCommand() *cobra.Command {
	var files mapFiles
	var quality lighting.Quality
	command := &cobra.Command{
		Use:   "bake MAP",
		Short: "Bake a map's lamps into lightmaps",
		Long: `Bake the light of a map's lamps, and keep the lightmaps in the map's project
folder for later builds. Only rooms whose light can have changed are baked again.

Lamps are added to a room's own lightmaps. A room that has none, or that the map
sets to "relight", is lit afresh. Light is blended where two rooms meet. Ctrl+C
keeps the rooms that are finished.`,
		Example: `  kotorkit bake base.indoor
  kotorkit bake base.indoor --quality best`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeMaps,
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			files.input = args[0]
			return a.bake(ctx, files, quality)
		}),
	}
	command.Flags().TextVar(&quality, "quality", lighting.Good, "the `level`: draft, good or best, each three to five times as slow as the one before")
	kitsFlag(command, &files.kits)
	return command
}

func (a *app) bake(ctx context.Context, files mapFiles, quality lighting.Quality) (result, diag.List, error) {
	layout, findings, err := a.openLayout(ctx, files)
	if err != nil {
		return nil, findings, err
	}
	inst, err := a.gameFor(layout.Map.Target)
	if err != nil {
		return nil, findings, err
	}
	l, more, err := arrange.Level(ctx, layout, arrange.TargetOf(layout.Map, inst))
	findings.Add(more...)
	if err = cmp.Or(err, more.Err()); err != nil {
		return nil, findings, err
	}
	baked := bakedMap{Map: layout.Map.Path, Quality: quality, Folder: lighting.StoreOf(layout.Map.ProjectDir())}
	baked.Report, more, err = lighting.Bake(ctx, l, baked.Folder, quality, a.progress())
	if findings.Add(more...); err != nil {
		return nil, findings, err
	}
	return baked, findings, nil
}

type bakedMap struct {
	Map     string           `json:"map"`
	Quality lighting.Quality `json:"quality"`
	Folder  lighting.Store   `json:"folder"`
	lighting.Report
}

func (b bakedMap) print(out *printer) {
	switch {
	case b.Baked+b.Unchanged == 0:
		out.line("The rooms of %s keep their own lightmaps, and builds will now blend them at the doorways.", b.Map)
		out.line(`To change its light, place a lamp, or set a room to "relight".`)
		return
	case b.Baked == 0:
		out.line("The light of %s is up to date.", b.Map)
	case b.Unchanged == 0:
		out.line("Baked %s at %s quality.", diag.Plural(b.Baked, "room"), b.Quality)
	default:
		out.line("Baked %s at %s quality, and kept the light of %d more.", diag.Plural(b.Baked, "room"), b.Quality, b.Unchanged)
	}
	out.line("%s holds %s, %s. Builds take them from there.", b.Folder, diag.Plural(b.Lightmaps, "lightmap"), megabytes(b.Bytes))
}

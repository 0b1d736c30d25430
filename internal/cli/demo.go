package cli

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/tour"
)

func (a *app) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Try kotorkit on a tiny game of its own",
		Long: `Try kotorkit on a tiny game of its own. Neither KotOR is needed.

It writes the demo game into DIR (default: kotorkit-demo), extracts a kit from it,
lays out a map, and builds and checks a module. A kit or a map that is there
already is kept, so running it again builds what you have made of them.`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			dir := "kotorkit-demo"
			if len(args) > 0 {
				dir = args[0]
			}
			done, findings, err := tour.Run(ctx, dir, a.progress())
			if err != nil {
				return nil, findings, err
			}
			return demoResult{done}, findings, nil
		}),
	}
}

type demoResult struct{ *tour.Result }

func (t demoResult) print(out *printer) {
	made := func(path, verb string) string {
		if slices.Contains(t.Kept, path) {
			return "Kept"
		}
		return verb
	}
	out.line("Wrote the demo game %s.", t.Game)
	out.line("%s the kit %s.", made(t.Kit, "Extracted"), t.Kit)
	out.line("%s the map %s.", made(t.Map, "Laid out"), t.Map)
	out.line("Built and checked %s: %s, %s.", t.Module.Path, diag.Plural(t.Module.Rooms, "room"), diag.Plural(t.Module.Doors, "door"))

	beside := func(name string) string { return quoted(filepath.Join(filepath.Dir(t.Map), name)) }
	out.line("")
	out.line("Try next:")
	for _, next := range [][2]string{
		{"Change the map, and walk through it", "edit " + quoted(t.Map) + " --game " + quoted(t.Game)},
		{"Draw its floor plan", "export " + quoted(t.Map) + " -o " + beside("plan.png")},
		{"Have a larger map laid out", "generate --kit " + demo.Outpost + " --rooms 30 --loops 2 --kits " + quoted(t.Kits) + " -o " + beside("maze.indoor")},
		{"List the areas of your own game, to extract a kit from one", "modules"},
	} {
		out.line("  %s:", next[0])
		out.line("    kotorkit %s", next[1])
	}
}

// quoted returns a path as it is typed into any of the usual shells.
func quoted(path string) string {
	if strings.ContainsAny(path, " '&()[];,#") {
		return `"` + path + `"`
	}
	return path
}

package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/fix"
)

func (a *app) fixCommand() *cobra.Command {
	var options fix.Options
	command := &cobra.Command{
		Use:   "fix MODULE",
		Short: "Repair any module: links, walkmeshes, VIS, paths, minimap and more",
		Long: `Repair any module, whoever built it, and leave all else in it as it is.

MODULE is a module's file, or the name of one of the game's. Without -o it is
repaired in place. Whatever is replaced is first copied to kotorkit-backups.`,
		Example: `  kotorkit fix mybase.mod --dry-run
  kotorkit fix mybase.mod -o fixed/mybase.mod
  kotorkit fix mybase --rules links,vis`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeModules,
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			module, err := a.module(args[0])
			if err != nil {
				return nil, nil, err
			}
			outcome, findings, err := fix.Module(ctx, module, options)
			if outcome == nil {
				return nil, findings, err
			}
			return fixed{outcome, args[0], options.DryRun}, findings, err
		}),
	}
	flags := command.Flags()
	flags.StringVarP(&options.Output, "output", "o", "", "the .mod `FILE` to write (default: in place)")
	flags.StringSliceVar(&options.Rules, "rules", nil, "make only these repairs, by `NAME`: "+strings.Join(fix.Rules(), ", "))
	flags.BoolVar(&options.DryRun, "dry-run", false, "list what would change, and write nothing")
	return command
}

type fixed struct {
	*fix.Result
	Module string `json:"module"`
	DryRun bool   `json:"dry_run"`
}

func (f fixed) print(out *printer) {
	for _, change := range f.Changes {
		out.line("%s: %s [%s]", change.Subject, change.What, change.Rule)
	}
	switch {
	case len(f.Changes) == 0:
		out.line("There is nothing to repair in %s. `kotorkit check` looks for faults that fix cannot repair.", f.Module)
	case f.DryRun:
		out.line("%s would be made. Nothing was written.", diag.Plural(len(f.Changes), "change"))
	}
	for _, path := range f.Written {
		out.line("Wrote %s", path)
	}
	for _, path := range f.Backups {
		out.line("Kept the old file as %s", path)
	}
}

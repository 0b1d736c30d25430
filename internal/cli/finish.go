package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/generate"
)

func (a *app) finishCommand() *cobra.Command {
	var options generate.Options
	var files mapFiles
	command := &cobra.Command{
		Use:   "finish MAP",
		Short: "End every open corridor of a map in a room",
		Long: `Puts a room at each open doorway of a corridor, other than exits to other
modules. A map that is replaced is kept beside it as .bak.`,
		Example: "  kotorkit finish base.indoor",
		Args:    cobra.ExactArgs(1),
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			files.input = args[0]
			layout, findings, err := a.openLayout(ctx, files)
			if err != nil {
				return nil, findings, err
			}
			finished, more, err := generate.Finish(ctx, layout, options)
			findings.Add(more...)
			if err != nil {
				return nil, findings, err
			}
			saved, more, err := files.save(ctx, finished, 0)
			if findings.Add(more...); err != nil {
				return nil, findings, err
			}
			return saved, findings, nil
		}),
	}
	files.flags(command, "the map `file` to write (default: MAP itself)")
	roomChoiceFlags(command, &files, &options.Kits, &options.Exclude, "those of the map")
	seedAndSizeFlags(command, &options)
	return command
}

package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/res"
)

func (a *app) uninstallCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "uninstall ID",
		Short: "Take a module out of the game, and put back what it replaced",
		Long: `Takes a module that kotorkit built out of the game, with the files that it put
in Override, and puts back what they replaced. The module is kept in the game's
kotorkit-backups folder.`,
		Example:           "  kotorkit uninstall mybase",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeModules,
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			inst, err := a.gameWith(args[0])
			if err != nil {
				return nil, nil, err
			}
			done, findings, err := modfile.Uninstall(ctx, inst, args[0])
			if err != nil {
				return nil, findings, err
			}
			return uninstalled{done}, findings, nil
		}),
	}
}

// gameWith returns the game that was named, or else one that has the module.
func (a *app) gameWith(module string) (*game.Installation, error) {
	if a.namedGame() == "" && res.IsPlainName(res.Fold(module)) {
		if found, err := game.FindModule(module); err == nil && found.Installation != nil {
			return found.Installation, nil
		}
	}
	return a.game()
}

type uninstalled struct{ *modfile.Uninstalled }

func (u uninstalled) print(out *printer) {
	for _, path := range u.Removed {
		out.line("Removed %s.", path)
	}
	for _, path := range u.Restored {
		out.line("Put %s back as it was.", path)
	}
	if u.Backup != "" {
		out.line("The module is kept as %s.", u.Backup)
	}
	out.line("A saved game that has visited %s keeps its own copy of it.", u.Module)
}

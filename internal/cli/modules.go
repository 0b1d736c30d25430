package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/res"
)

func (a *app) modulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "modules",
		Short: "List the game's modules with their titles",
		Args:  cobra.NoArgs,
		Run: a.run(func(ctx context.Context, _ []string) (result, diag.List, error) {
			inst, err := a.game()
			if err != nil {
				return nil, nil, err
			}
			modules, findings, err := inst.Modules(ctx)
			if err != nil {
				return nil, nil, err
			}
			return moduleList{inst.Game, inst.Dir, modules}, append(findings, inst.Findings()...), nil
		}),
	}
}

type moduleList struct {
	Game    res.Game          `json:"game"`
	Path    string            `json:"path"`
	Modules []game.ModuleInfo `json:"modules"`
}

func (l moduleList) print(out *printer) {
	if len(l.Modules) == 0 {
		out.line("The game in %s has no modules.", l.Path)
		return
	}
	rows := [][]string{{"MODULE", "TITLE", "FILES"}}
	for _, m := range l.Modules {
		rows = append(rows, []string{m.Name, m.Title, strings.Join(m.Files, " ")})
	}
	out.table(rows)
}

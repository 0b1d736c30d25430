package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
)

func (a *app) gamesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "games",
		Short: "List the installations that are found",
		Long: `Lists the Steam, GOG and disc installations on this computer, after the one that
--game or KOTORKIT_GAME names. Other commands use the first.`,
		Args: cobra.NoArgs,
		Run: a.run(func(context.Context, []string) (result, diag.List, error) {
			found := game.Find()
			if a.namedGame() == "" {
				return gameList{found}, nil, nil
			}
			inst, err := a.game()
			if err != nil {
				return gameList{found}, nil, err
			}
			named := game.Location{Dir: inst.Dir, Game: inst.Game, Edition: "named"}
			if i := slices.IndexFunc(found, func(l game.Location) bool { return l.Dir == inst.Dir }); i >= 0 {
				named.Edition = found[i].Edition
				found = slices.Delete(found, i, i+1)
			}
			return gameList{slices.Insert(found, 0, named)}, inst.Findings(), nil
		}),
	}
}

type gameList struct {
	Games []game.Location `json:"games"`
}

func (l gameList) print(out *printer) {
	if len(l.Games) == 0 {
		out.line("No game was found. Name the folder that holds chitin.key with --game or KOTORKIT_GAME, or try `kotorkit demo`.")
		return
	}
	rows := [][]string{{"GAME", "EDITION", "PATH"}}
	for _, g := range l.Games {
		rows = append(rows, []string{strings.ToUpper(g.Game.String()), g.Edition, g.Dir})
	}
	out.table(rows)
}

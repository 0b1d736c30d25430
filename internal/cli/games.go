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
	var codePage int
	var command *cobra.Command
	command = &cobra.Command{
		Use:   "games",
		Short: "List the installations that are found",
		Long: `Lists the Steam, GOG and disc installations on this computer, after the one that
--game or KOTORKIT_GAME names. Other commands use the first.

If a translated game's titles look garbled, set its code page once. It is kept
in kotorkit.json in the game's folder.`,
		Example: "  kotorkit games --code-page 1251",
		Args:    cobra.NoArgs,
		Run: a.run(func(ctx context.Context, _ []string) (result, diag.List, error) {
			if command.Flags().Changed("code-page") {
				return a.setCodePage(ctx, codePage)
			}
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
	command.Flags().IntVar(&codePage, "code-page", 0, "set the game's Windows code page to this `number`: 1251 for Russian, 0 for the usual one")
	return command
}

func (a *app) setCodePage(ctx context.Context, codePage int) (result, diag.List, error) {
	inst, err := a.game()
	if err == nil {
		err = inst.SetCodePage(ctx, codePage)
	}
	if err != nil {
		return nil, nil, err
	}
	return codePageSet{inst.Dir, codePage}, nil, nil
}

type codePageSet struct {
	Dir      string `json:"dir"`
	CodePage int    `json:"code_page"`
}

func (s codePageSet) print(out *printer) {
	if s.CodePage == 0 {
		out.line("The game in %s now uses the usual code page of its language.", s.Dir)
	} else {
		out.line("The game in %s now uses code page %d.", s.Dir, s.CodePage)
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

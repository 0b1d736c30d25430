package cli

import (
	"cmp"
	"os"
	"slices"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/res"
)

// namedGame returns the folder that --game or KOTORKIT_GAME names, or "".
func (a *app) namedGame() string { return cmp.Or(a.gameDir, os.Getenv("KOTORKIT_GAME")) }

// optionalGame opens the game that was named, or else one that is found, K1 first.
// Without either it returns nil.
func (a *app) optionalGame() (*game.Installation, error) { return a.gameFor(res.K1) }

// gameFor is optionalGame that, of the games that are found, prefers target, or K1 for none.
func (a *app) gameFor(target res.Game) (*game.Installation, error) {
	if dir := a.namedGame(); dir != "" {
		return game.Open(dir)
	}
	found := game.Find()
	if len(found) == 0 {
		return nil, nil
	}
	preferred := slices.IndexFunc(found, func(l game.Location) bool { return l.Game == cmp.Or(target, res.K1) })
	return game.Open(found[max(0, preferred)].Dir)
}

// game is optionalGame for a command that cannot do without one.
func (a *app) game() (*game.Installation, error) { return requireGame(a.optionalGame()) }

func requireGame(inst *game.Installation, err error) (*game.Installation, error) {
	if inst == nil && err == nil {
		err = game.NotAGame.New("", "no game was found on this computer").
			WithRemedy("Name the folder that holds chitin.key with --game, or try `kotorkit demo`, which needs no game.")
	}
	return inst, err
}

// module opens a module by name or path, in the game that was named. If none
// was, it takes the game that the module belongs to.
func (a *app) module(nameOrPath string) (*game.Module, error) {
	dir := a.namedGame()
	if dir == "" {
		return game.FindModule(nameOrPath)
	}
	inst, err := game.Open(dir)
	if err != nil {
		return nil, err
	}
	return game.OpenModule(inst, nameOrPath)
}

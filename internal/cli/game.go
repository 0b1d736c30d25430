package cli

import (
	"cmp"
	"os"

	"github.com/kotorkit/kotorkit/game"
)

// namedGame returns the folder that --game or KOTORKIT_GAME names, or "".
func (a *app) namedGame() string { return cmp.Or(a.gameDir, os.Getenv("KOTORKIT_GAME")) }

// optionalGame opens the game that was named, or else the first that is found.
// Without either it returns nil.
func (a *app) optionalGame() (*game.Installation, error) {
	if dir := a.namedGame(); dir != "" {
		return game.Open(dir)
	}
	if found := game.Find(); len(found) > 0 {
		return game.Open(found[0].Dir)
	}
	return nil, nil
}

// game is optionalGame for a command that cannot do without one.
func (a *app) game() (*game.Installation, error) {
	inst, err := a.optionalGame()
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

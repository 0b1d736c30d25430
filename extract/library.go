package extract

import (
	"context"
	"sync"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/kit"
)

// Modules returns a function for [kit.Library.Modules], by which maps name the
// game's modules as kits. open is called only for a map that does.
func Modules(open func() (*game.Installation, error)) func(context.Context, string) (*kit.Kit, error) {
	open = sync.OnceValues(open)
	return func(ctx context.Context, name string) (*kit.Kit, error) {
		inst, err := open()
		if err != nil {
			return nil, err
		}
		module, err := inst.Module(name)
		if err != nil {
			return nil, err
		}
		// A build reports what is missing from the rooms that it uses.
		k, _, err := Kit(ctx, module, Options{})
		return k, err
	}
}

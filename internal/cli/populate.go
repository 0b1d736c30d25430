package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/populate"
	"github.com/kotorkit/kotorkit/kit"
)

// populate returns a generated map as a dungeon.
func (a *app) populate(ctx context.Context, m *indoor.Map, kits *kit.Library, options populate.Options, seed uint64) (*indoor.Map, diag.List, error) {
	inst, err := a.gameFor(m.Target)
	if err != nil {
		return nil, nil, err
	}
	project, _, err := modfile.Open(m) // a build tells what is wrong with its files
	if err != nil {
		return nil, nil, err
	}
	return populate.Map(ctx, m, kits, options, seed, inst, project)
}

// dungeonFlags adds the flags that fill the rooms. The words after --enemies or
// --loot all belong to it, so the command takes no other arguments.
func dungeonFlags(command *cobra.Command, options *populate.Options) {
	flags := command.Flags()
	type start struct {
		list *[]string
		at   int // how many arguments came before the flag
	}
	var starts []start
	list := func(list *[]string, name, usage string) {
		flags.Func(name, usage, func(value string) error {
			*list, starts = append(*list, strings.Split(value, ",")...), append(starts, start{list, flags.NArg()})
			return nil
		})
	}
	flags.BoolVar(&options.Furnish, "furnish", false, "bring the placeables and sounds that stood in each room")
	list(&options.Enemies, "enemies", "the `templates` of creatures to fight, each NAME or MODULE/NAME")
	list(&options.Loot, "loot", "the `items` to find in the dead ends, each NAME or MODULE/NAME")
	flags.IntVar(&options.Locks, "locks", 0, "the `number` of locks, each with its key on the near side")
	command.Args = func(command *cobra.Command, args []string) error {
		for _, s := range slices.Backward(starts) {
			*s.list, args = append(*s.list, args[s.at:]...), args[:s.at]
		}
		return cobra.NoArgs(command, args)
	}
}

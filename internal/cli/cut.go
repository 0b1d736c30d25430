package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/roomedit"
)

func (a *app) cutCommand() *cobra.Command {
	var files mapFiles
	var near string
	var at geom.Vec3
	var width float64
	command := &cobra.Command{
		Use:   "cut MAP ROOM --near X,Y",
		Short: "Cut a new doorway in a room's wall",
		Long: `Cuts a doorway through the wall of one placed room, as near as one fits to a point
of the world, or says why none does. The point must be within 4 m of that wall.
Rooms are counted from 0.
The kit does not change. A map that is replaced is kept beside it as .bak.`,
		Example: `  kotorkit cut base.indoor 3 --near 12.5,-4
  kotorkit cut base.indoor 3 --near 12.5,-4 --width 2`,
		Args: func(_ *cobra.Command, args []string) error {
			values := numbers(near, ",")
			if len(args) != 2 || len(values) != 2 {
				return errors.New("name a map and a room's number, and give --near as X,Y, such as 12.5,-4")
			}
			at = geom.Vec2(values).Vec3(0)
			return nil
		},
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			files.input = args[0]
			return a.changeRoom(ctx, files, func(m *indoor.Map, layout *indoor.Layout) (room, hook int, err error) {
				if room, err = findRoom(layout, args[1]); err == nil {
					hook, err = roomedit.Cut(ctx, m, layout, room, at, width)
				}
				return room, hook, err
			})
		}),
	}
	files.flags(command, "the map `file` to write (default: MAP itself)")
	command.Flags().StringVar(&near, "near", "", "the `place` in the world, as X,Y in metres")
	command.Flags().Float64Var(&width, "width", 0, "the doorway's width in `metres` (default: that of the room's own, or less if need be)")
	return command
}

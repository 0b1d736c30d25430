package cli

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/populate"
	"github.com/kotorkit/kotorkit/internal/text"
)

func (a *app) generateCommand() *cobra.Command {
	options := generate.Options{Branching: new(float64)}
	var files mapFiles
	var dungeon populate.Options
	var id, name string
	command := &cobra.Command{
		Use:   "generate",
		Short: "Lay out a whole map from one or more kits, or grow one",
		Long: `Lays out a map of exactly so many rooms and loops. The same seed gives the same
map on every system. With --from it adds to a map at its open doorways, and
leaves the rest alone. A map that is replaced is kept beside it as .bak.`,
		Example: `  kotorkit generate --kit sithbase --rooms 40 --loops 3 --seed 7 -o base.indoor
  kotorkit generate --from base.indoor --rooms 60 -o larger.indoor
  kotorkit generate --kit tar_m09aa --rooms 30 --furnish --enemies tar_m09aa/tar09_sith092 --locks 3 -o dungeon.indoor`,
		Run: a.run(func(ctx context.Context, _ []string) (result, diag.List, error) {
			options.Progress = a.progress()
			return a.generateMap(ctx, files, options, dungeon, id, name)
		}),
	}
	flags := command.Flags()
	files.flags(command, "the map `file` to write (default: the one that is grown)")
	roomChoiceFlags(command, &files, &options.Kits, &options.Exclude, "those of the map that is grown")
	seedAndSizeFlags(command, &options)
	flags.StringVar(&files.input, "from", "", "the map `file` to grow")
	flags.IntVar(&options.Rooms, "rooms", 0, "the `number` of rooms that the map has in the end, connectors included")
	flags.IntVar(&options.Loops, "loops", 0, "the `number` of loops to add")
	flags.Float64Var(options.Branching, "branching", 0.5, "a `number` from 0, one long route, to 1, as bushy as can be")
	flags.StringSliceVar(&options.Include, "include", nil, "a `room` that must appear, as COMPONENT or KIT/COMPONENT; may be repeated")
	dungeonFlags(command, &dungeon)
	flags.StringVar(&id, "id", "", "the module's `id` (default: from the file's name)")
	flags.StringVar(&name, "name", "", "the area's `name`, as the player sees it (default: from the file's name)")
	_ = command.MarkFlagRequired("rooms") // fails only for a flag that is not there
	command.MarkFlagsOneRequired("kit", "from")
	command.MarkFlagsOneRequired("output", "from")
	return command
}

func (a *app) generateMap(ctx context.Context, files mapFiles, options generate.Options, dungeon populate.Options, id, name string) (result, diag.List, error) {
	layout, findings, err := a.openLayout(ctx, files)
	if err != nil {
		return nil, findings, err
	}
	if id != "" {
		layout.Map.ID = id
		if _, err := layout.Map.ModuleName(); err != nil {
			return nil, findings, err
		}
	}
	if name != "" {
		layout.Map.Name = indoor.NewName(name)
	}
	grown, more, err := generate.Grow(ctx, layout, options)
	findings.Add(more...)
	if err != nil {
		return nil, findings, err
	}
	if !dungeon.IsZero() {
		grown.Map, more, err = a.populate(ctx, grown.Map, layout.Kits, dungeon, options.Seed)
		if findings.Add(more...); err != nil {
			return nil, findings, err
		}
	}
	if files.input == "" { // one seed gives one file
		encoded, err := grown.Map.Encode()
		if err != nil {
			return nil, findings, err
		}
		grown.Map.Settings.Identity = text.Hash(string(encoded), 12)
	}
	saved, more, err := files.save(ctx, grown, options.Loops)
	if findings.Add(more...); err != nil {
		return nil, findings, err
	}
	return saved, findings, nil
}

// roomChoiceFlags adds the flags that choose the rooms to use.
func roomChoiceFlags(command *cobra.Command, files *mapFiles, kits, exclude *[]string, usualKits string) {
	command.Flags().StringSliceVar(kits, "kit", nil, "the `id` of a kit to use; may be repeated (default: "+usualKits+")")
	command.Flags().StringSliceVar(exclude, "exclude", nil, "a `room` not to use, as COMPONENT or KIT/COMPONENT; may be repeated")
	_ = command.RegisterFlagCompletionFunc("kit", completeKits(&files.kits)) // fails only for a flag that is not there
}

// seedAndSizeFlags adds --seed and --size.
func seedAndSizeFlags(command *cobra.Command, options *generate.Options) {
	command.Flags().Uint64Var(&options.Seed, "seed", 1, "any whole `number`; another gives another layout")
	command.Flags().Var((*planSize)(&options.Size), "size", "the most that the plan may measure in metres, as 200 or 300x150")
}

// A planSize is the value of --size.
type planSize geom.Vec2

func (*planSize) Type() string { return "metres" }

func (*planSize) String() string { return "" }

func (s *planSize) Set(text string) error {
	width, depth, _ := strings.Cut(strings.ToLower(text), "x")
	for i, side := range []string{width, cmp.Or(depth, width)} {
		var err error
		if s[i], err = strconv.ParseFloat(strings.TrimSpace(side), 64); err != nil || !(s[i] > 0) {
			return errors.New("give a size in metres, such as 200 or 300x150")
		}
	}
	return nil
}

package cli

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
)

func (a *app) buildCommand() *cobra.Command {
	var dirs []string
	var slim slimFlag
	var options build.Options
	command := &cobra.Command{
		Use:   "build MAP",
		Short: "Build a module from a map",
		Long: `Build a module from a map, and check it. A build with errors writes nothing.

Every file in the project's folder, NAME.files beside NAME.indoor, goes into the
module. What other tools have changed in the built or the installed module is
first taken into that folder.`,
		Example: `  kotorkit build base.indoor
  kotorkit build base.indoor --install
  kotorkit build base.indoor -o release/base.mod --target k2 --compress`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeMaps,
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			return a.build(ctx, args[0], dirs, options, slim)
		}),
	}
	flags := command.Flags()
	flags.StringVarP(&options.Output, "output", "o", "", "the .mod `file` to write (default: the map's id, beside the map)")
	flags.BoolVar(&options.Install, "install", false, "also put the module in the game, keeping a backup of what it replaces")
	slim.add(command)
	flags.BoolVar(&options.Compress, "compress", false, "store colour textures as DXT")
	flags.BoolVar(&options.Force, "force", false, "replace a file that was not built from this map, keeping a backup")
	flags.BoolVar(&options.Fresh, "fresh", false, "drop the changes that other tools made to the module, keeping a backup")
	flags.StringVar(&options.Prefer, "prefer", "", "the `path` of the module or project folder whose edits win where two conflict")
	kitsFlag(command, &dirs)
	targetFlag(command, &options.Target)
	return command
}

// A slimFlag is --slim, whose default holds only where the target game is at hand.
type slimFlag struct {
	value bool
	flags *pflag.FlagSet
}

func (f *slimFlag) add(command *cobra.Command) {
	f.flags = command.Flags()
	f.flags.BoolVar(&f.value, "slim", true, "leave to the target game, if it is at hand, the textures that it has; --slim=false makes a self-contained module")
}

func (f *slimFlag) isSet(options build.Options) bool {
	return f.value && (f.flags.Changed("slim") || options.HasTargetGame())
}

// targetFlag adds --target to a command.
func targetFlag(command *cobra.Command, target *res.Game) {
	command.Flags().TextVar(target, "target", res.Game(0), "the `game` to build for, k1 or k2 (default: the map's, then the one at hand, then k1)")
}

func (a *app) build(ctx context.Context, path string, dirs []string, options build.Options, slim slimFlag) (result, diag.List, error) {
	var findings diag.List
	var err error
	if options.Map, options.Kits, findings, err = a.openMap(ctx, path, dirs, options.Target); err != nil {
		return nil, findings, err
	}
	if options.Game, err = a.gameFor(options.TargetGame()); err != nil {
		return nil, findings, err
	}
	options.Slim, options.Progress = slim.isSet(options), a.progress()
	built, more, err := build.Build(ctx, options)
	findings.Add(more...)
	if built == nil {
		return nil, findings, err
	}
	return builtModule{built}, findings, err
}

func printCost(out *printer, cost build.Cost) { out.line("The game loads: %s.", cost) }

type builtModule struct{ *build.Result }

func (m builtModule) print(out *printer) {
	out.line("Built %s for %s: %s, %s, %s.", m.Path, m.Target, diag.Plural(m.Rooms, "room"), diag.Plural(m.Doors, "door"), megabytes(m.Bytes))
	printCost(out, m.Cost)
	if m.Shift != (geom.Vec2{}) {
		out.line("Shift: add (%g, %g) to the map's X and Y to get the game's.", m.Shift[0], m.Shift[1])
	}
	if m.Installed != "" {
		out.line("Installed as %s.", m.Installed)
	}
	if m.Backup != "" {
		out.line("What it replaced is kept as %s.", m.Backup)
	}
	out.line("To play it:")
	for i, step := range m.Instructions() {
		out.line("  %d. %s", i+1, step)
	}
}

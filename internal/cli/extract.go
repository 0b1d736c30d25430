package cli

import (
	"context"
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
)

func (a *app) extractCommand() *cobra.Command {
	var options extract.Options
	var dir string
	var all bool
	command := &cobra.Command{
		Use:   "extract MODULE...",
		Short: "Make a kit of a module's rooms, doors and textures",
		Long: `Makes a kit of each module. MODULE is a name from "kotorkit modules", a name with
an extension, or the path of a .mod, .rim, .erf, .hak or .sav file. To pick one of
the modules in a saved game, add a colon and its name.`,
		Example: `  kotorkit extract danm13
  kotorkit extract tar_m09aa.rim --id sithbase --name "Sith Base"
  kotorkit extract "saves/000002 - Game1/SAVEGAME.sav:danm13"
  kotorkit extract --all -o kits`,
		Args: func(_ *cobra.Command, args []string) error {
			switch {
			case all && len(args) > 0:
				return errors.New("name modules or give --all, but not both")
			case !all && len(args) == 0:
				return errors.New("name a module, or give --all")
			case len(args) != 1 && options.ID+options.Name != "":
				return errors.New("--id and --name are for one module only")
			}
			return nil
		},
		ValidArgsFunction: a.completeModules,
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			options.Progress = a.progress()
			if all {
				return a.extractAll(ctx, dir, options)
			}
			return a.extractEach(ctx, args, dir, options)
		}),
	}
	flags := command.Flags()
	flags.StringVarP(&dir, "output", "o", "kits", "the `folder` of kits to write in")
	_ = command.MarkFlagDirname("output") // fails only for a flag that is not there
	flags.BoolVar(&all, "all", false, "extract every module of the game")
	flags.BoolVar(&options.TexturesOnly, "textures-only", false, "take only the textures and lightmaps")
	flags.BoolVar(&options.Force, "force", false, "replace a kit of the same id, keeping your changes to it")
	kitNameFlags(command, &options)
	return command
}

func kitNameFlags(command *cobra.Command, options *extract.Options) {
	command.Flags().StringVar(&options.ID, "id", "", "the kit's `id` (default: the module's name)")
	command.Flags().StringVar(&options.Name, "name", "", "the kit's `name` for people (default: the area's title)")
}

func (a *app) extractAll(ctx context.Context, dir string, options extract.Options) (result, diag.List, error) {
	inst, err := a.game()
	if err != nil {
		return nil, nil, err
	}
	kits, findings, err := extract.All(ctx, inst, dir, options)
	return extracted{kits}, append(findings, inst.Findings()...), err
}

// extractEach opens all the modules first, so that a mistyped name stops the job
// before anything is written.
func (a *app) extractEach(ctx context.Context, names []string, dir string, options extract.Options) (result, diag.List, error) {
	modules := make([]*game.Module, len(names))
	for i, name := range names {
		var err error
		if modules[i], err = a.module(name); err != nil {
			return nil, nil, err
		}
	}
	kits, findings, err := extract.Several(ctx, modules, dir, options)
	for _, module := range modules {
		if module.Installation != nil {
			findings.Add(module.Installation.Findings()...)
		}
	}
	return extracted{kits}, findings, err
}

type extracted struct {
	Kits []*extract.Summary `json:"kits"`
}

func (e extracted) print(out *printer) {
	if len(e.Kits) == 1 {
		printKit(out, e.Kits[0])
	} else if len(e.Kits) > 1 {
		rows := [][]string{{"KIT", "NAME", "ROOMS", "DOORS", "SKIES", "TEXTURES", "LIGHTMAPS"}}
		for _, k := range e.Kits {
			row := []string{k.Path, k.Name}
			for _, count := range []int{len(k.Components), k.Doors, len(k.Skyboxes), k.Textures, k.Lightmaps} {
				row = append(row, strconv.Itoa(count))
			}
			rows = append(rows, row)
		}
		out.table(rows)
	}
}

func printKit(out *printer, k *extract.Summary) {
	out.line("The kit %s (%s) has %s, %s, %s and %s.", k.Path, k.Name, diag.Plural(len(k.Components), "room"),
		diag.Plural(k.Doors, "door"), diag.Plural(k.Textures, "texture"), diag.Plural(k.Lightmaps, "lightmap"))
}

package cli

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/res"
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
the modules in a saved game, add a colon and its name. A name with * or ? stands for
all that match. With --id, several modules make one kit.`,
		Example: `  kotorkit extract danm13
  kotorkit extract tar_m09aa.rim --id sithbase --name "Sith Base"
  kotorkit extract "saves/000002 - Game1/SAVEGAME.sav:danm13"
  kotorkit extract "tar_m0*" --id taris
  kotorkit extract --all -o kits`,
		Args: func(_ *cobra.Command, args []string) error {
			switch {
			case all && len(args) > 0:
				return errors.New("name modules or give --all, but not both")
			case !all && len(args) == 0:
				return errors.New("name a module, or give --all")
			case all && options.ID+options.Name != "":
				return errors.New("--id and --name are not for --all")
			case len(args) > 1 && options.Name != "" && options.ID == "":
				return errors.New("--name is for one kit: give --id too")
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
	names, err := a.matchModules(names)
	if err != nil {
		return nil, nil, err
	}
	modules := make([]*game.Module, len(names))
	for i, name := range names {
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

// matchModules puts in place of each pattern the game's modules, or the files, that match it.
func (a *app) matchModules(patterns []string) (names []string, err error) {
	for _, pattern := range patterns {
		matches := []string{pattern}
		switch {
		case !strings.ContainsAny(pattern, "*?") || disk.Exists(pattern):
		case filepath.Base(pattern) != pattern || filepath.Ext(pattern) != "":
			matches = matchFiles(pattern)
		default:
			inst, err := a.game()
			if err != nil {
				return nil, err
			}
			matches = slices.DeleteFunc(inst.ModuleNames(), func(name string) bool {
				fits, _ := path.Match(res.Fold(pattern), res.Fold(name))
				return !fits
			})
		}
		if len(matches) == 0 {
			return nil, game.UnknownModule.New(pattern, "no module matches this")
		}
		for _, name := range matches {
			if len(matches) == 1 && name == pattern || !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names, nil
}

// matchFiles is [filepath.Glob] in any letter case, and for a folder such as
// "KOTOR [GOG]", whose brackets Windows has no way to escape.
func matchFiles(pattern string) (paths []string) {
	dirs := []string{filepath.Dir(pattern)}
	if !disk.IsDir(dirs[0]) && dirs[0] != pattern {
		dirs = matchFiles(dirs[0])
	}
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir) // what cannot be listed, like a malformed pattern, matches nothing
		for _, entry := range entries {
			if fits, _ := path.Match(res.Fold(filepath.Base(pattern)), res.Fold(entry.Name())); fits {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return paths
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

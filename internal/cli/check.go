package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/rules"
	"github.com/kotorkit/kotorkit/kit"
)

func (a *app) checkCommand() *cobra.Command {
	var dirs []string
	var options build.Options
	command := &cobra.Command{
		Use:   "check PATH",
		Short: "Tell what is wrong with a kit, a map or any module",
		Long: `Tell what is wrong with a kit, a map or any module, whoever built it.

PATH is a kit's folder or JSON file, an .indoor map, a module's file, or the name
of one of the game's modules. A map is built in memory, and nothing is written.
The exit status is 1 if there are errors, and 0 if there are only warnings.`,
		Example: `  kotorkit check kits/sithbase
  kotorkit check base.indoor
  kotorkit check mybase.mod
  kotorkit check danm13`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeModules,
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			var findings diag.List
			var cost build.Cost
			var err error
			kind := kindOf(args[0])
			switch kind {
			case "kit":
				findings, err = a.checkKit(ctx, args[0])
			case "map":
				findings, cost, err = a.checkMap(ctx, args[0], dirs, options)
			default:
				findings, cost, err = a.checkModule(ctx, args[0])
			}
			if err != nil {
				return nil, findings, err
			}
			findings = findings.Sorted()
			return checked{args[0], kind, findings.Count(diag.Error), findings.Count(diag.Warning), findings.Count(diag.Note), cost}, findings, nil
		}),
	}
	kitsFlag(command, &dirs)
	targetFlag(command, &options.Target)
	return command
}

// kindOf tells from a path whether it stands for a kit, a map or a module.
func kindOf(path string) string {
	info, err := os.Stat(path)
	switch ext := strings.ToLower(filepath.Ext(path)); {
	case err == nil && info.IsDir(), ext == ".json", ext == ".zip", ext == ".7z", ext == ".rar":
		return "kit"
	case ext == ".indoor":
		return "map"
	}
	return "module"
}

func (a *app) checkKit(ctx context.Context, path string) (diag.List, error) {
	k, err := kit.Load(ctx, path)
	if err != nil {
		return nil, err
	}
	inst, err := a.optionalGame()
	if err != nil {
		return nil, err
	}
	findings, err := check.Kit(ctx, k, inst)
	return append(findings, jsonfile.CheckKeys(k.Path, k)...), err
}

func (a *app) checkMap(ctx context.Context, path string, dirs []string, options build.Options) (findings diag.List, cost build.Cost, err error) {
	if options.Map, options.Kits, findings, err = a.openMap(ctx, path, dirs, options.Target); err != nil {
		return nil, cost, err
	}
	if options.Game, err = a.gameFor(options.TargetGame()); err != nil {
		return findings, cost, err
	}
	options.Progress = a.progress()
	module, more, err := build.Inspect(ctx, options)
	if module != nil {
		cost = module.Cost
	}
	return append(findings, more...), cost, err
}

func (a *app) checkModule(ctx context.Context, nameOrPath string) (diag.List, build.Cost, error) {
	module, err := a.module(nameOrPath)
	if err != nil {
		return nil, build.Cost{}, err
	}
	return rules.Survey(ctx, check.Opened(module), nil, a.progress())
}

type checked struct {
	Path     string     `json:"path"`
	Kind     string     `json:"kind"`
	Errors   int        `json:"errors"`
	Warnings int        `json:"warnings"`
	Notes    int        `json:"notes"`
	Cost     build.Cost `json:"cost,omitzero"`
}

func (c checked) print(out *printer) {
	if c.Cost.Rows > 0 {
		printCost(out, c.Cost)
	}
	if c.Errors+c.Warnings == 0 {
		out.line("Nothing is wrong with the %s %s.", c.Kind, c.Path)
		return
	}
	out.line("The %s %s has %s and %s.", c.Kind, c.Path, diag.Plural(c.Errors, "error"), diag.Plural(c.Warnings, "warning"))
}

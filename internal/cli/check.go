package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/kit"
)

var _ = register((*app).checkCommand)

func (a *app) checkCommand() *cobra.Command {
	var dirs []string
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
			kind, judge := a.checkerFor(args[0])
			findings, err := judge(ctx, args[0], dirs)
			if err != nil {
				return nil, findings, err
			}
			findings = findings.Sorted()
			return checked{args[0], kind, findings.Count(diag.Error), findings.Count(diag.Warning), findings.Count(diag.Note)}, findings, nil
		}),
	}
	kitsFlag(command, &dirs)
	return command
}

type checker func(ctx context.Context, path string, kitDirs []string) (diag.List, error)

// checkerFor tells from a path what it stands for.
func (a *app) checkerFor(path string) (kind string, judge checker) {
	info, err := os.Stat(path)
	switch ext := strings.ToLower(filepath.Ext(path)); {
	case err == nil && info.IsDir(), ext == ".json":
		return "kit", a.checkKit
	case ext == ".indoor":
		return "map", a.checkMap
	}
	return "module", a.checkModule
}

func (a *app) checkKit(ctx context.Context, path string, _ []string) (diag.List, error) {
	k, err := kit.Load(ctx, path)
	if err != nil {
		return nil, err
	}
	inst, err := a.optionalGame()
	if err != nil {
		return nil, err
	}
	return check.Kit(ctx, k, inst)
}

func (a *app) checkMap(ctx context.Context, path string, kitDirs []string) (diag.List, error) {
	m, kits, findings, err := a.openMap(ctx, path, kitDirs)
	if err != nil {
		return nil, err
	}
	layout, more, err := indoor.Resolve(ctx, m, kits)
	if findings.Add(more...); err != nil {
		return findings, err
	}
	more, err = check.Layout(ctx, layout)
	return append(findings, more...), err
}

func (a *app) checkModule(ctx context.Context, nameOrPath string, _ []string) (diag.List, error) {
	module, err := a.module(nameOrPath)
	if err != nil {
		return nil, err
	}
	return check.Module(ctx, check.Opened(module), a.progress())
}

type checked struct {
	Path     string `json:"path"`
	Kind     string `json:"kind"`
	Errors   int    `json:"errors"`
	Warnings int    `json:"warnings"`
	Notes    int    `json:"notes"`
}

func (c checked) print(out *printer) {
	if c.Errors+c.Warnings == 0 {
		out.line("Nothing is wrong with the %s %s.", c.Kind, c.Path)
		return
	}
	out.line("The %s %s has %s and %s.", c.Kind, c.Path, diag.Plural(c.Errors, "error"), diag.Plural(c.Warnings, "warning"))
}

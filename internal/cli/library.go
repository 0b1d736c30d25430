package cli

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/editor/folders"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// kitsFlag adds --kits to a command.
func kitsFlag(command *cobra.Command, dirs *[]string) {
	command.Flags().StringArrayVar(dirs, "kits", nil, "a `folder` of kits; may be repeated (default: the usual kit folders)")
	_ = command.MarkFlagDirname("kits") // fails only for a flag that is not there
}

// homeDir returns the folder in which the editor keeps a person's kits and maps.
func homeDir() string {
	if dir := os.Getenv("KOTORKIT_HOME"); dir != "" {
		return dir
	}
	home, _ := os.UserHomeDir() // without one, the current folder serves
	return filepath.Join(home, "kotorkit")
}

// kitFolders returns the folders that --kits named, or else the usual ones that
// exist: kits beside the map, kits in the current folder, and the editor's,
// so that a map that was made there builds here.
func kitFolders(named []string, mapPath string) []string {
	if len(named) > 0 {
		return named
	}
	usual := []string{filepath.Join(filepath.Dir(mapPath), "kits"), "kits", filepath.Join(homeDir(), "kits")}
	chosen, _ := folders.Open(homeDir()) // the editor tells of a damaged file
	usual = append(usual, chosen.Choices().Kits...)
	return slices.DeleteFunc(slices.Compact(usual), func(dir string) bool { return !disk.IsDir(dir) })
}

// library opens the kits for a command. mapPath may be empty, and target zero.
func (a *app) library(ctx context.Context, named []string, mapPath string, target res.Game) (*kit.Library, diag.List) {
	library, findings := kit.Open(ctx, kitFolders(named, mapPath)...)
	library.Modules = a.moduleKits(target)
	return library, findings
}

// moduleKits finds the modules that a map names as kits: in the game that it is
// for, and then in the other, since rooms of one game can be built for the other.
func (a *app) moduleKits(target res.Game) func(context.Context, string) (*kit.Kit, error) {
	in := func(wanted res.Game) func(context.Context, string) (*kit.Kit, error) {
		return extract.Modules(func() (*game.Installation, error) { return requireGame(a.gameFor(wanted)) })
	}
	first, second := in(res.K1), in(res.K2)
	if target == res.K2 {
		first, second = second, first
	}
	return func(ctx context.Context, module string) (*kit.Kit, error) {
		k, err := first(ctx, module)
		if game.UnknownModule.Matches(err) {
			if k, err := second(ctx, module); !game.UnknownModule.Matches(err) {
				return k, err
			}
		}
		return k, err
	}
}

// openMap loads a map and the kits for it. target is that of --target, or zero.
func (a *app) openMap(ctx context.Context, path string, named []string, target res.Game) (*indoor.Map, *kit.Library, diag.List, error) {
	m, err := indoor.Load(path)
	if err != nil {
		return nil, nil, nil, err
	}
	kits, findings := a.library(ctx, named, path, cmp.Or(m.Target, target))
	return m, kits, findings, nil
}

package cli

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kotorkit/kotorkit/kit"
)

// withCompletions stops the shell from offering files where a command takes
// none. What a flag takes is the word in backquotes in its usage.
func withCompletions(command *cobra.Command) *cobra.Command {
	if command.ValidArgsFunction == nil && !strings.Contains(command.Use, " ") {
		command.ValidArgsFunction = cobra.NoFileCompletions
	}
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		complete := cobra.NoFileCompletions
		switch takes, _ := pflag.UnquoteUsage(flag); takes {
		case "", "file", "folder", "map":
			return
		case "game":
			complete = cobra.FixedCompletions([]cobra.Completion{"k1", "k2"}, cobra.ShellCompDirectiveNoFileComp)
		}
		_ = command.RegisterFlagCompletionFunc(flag.Name, complete) // fails for a flag that has its own, which stays
	})
	return command
}

// completeMaps offers the files that end in .indoor.
var completeMaps = cobra.FixedCompletions([]cobra.Completion{"indoor"}, cobra.ShellCompDirectiveFilterFileExt)

// startingWith returns the names that begin as typed does, in any letter case.
// They keep what was typed, since shells match by case and the game does not.
func startingWith(typed string, names []string) []cobra.Completion {
	var matches []cobra.Completion
	for _, name := range names {
		if len(name) >= len(typed) && strings.EqualFold(name[:len(typed)], typed) {
			matches = append(matches, printable(typed+name[len(typed):]))
		}
	}
	return matches
}

// namesOrPaths completes an argument that is one of the names, or a path.
func namesOrPaths(typed string, names []string) ([]cobra.Completion, cobra.ShellCompDirective) {
	matches := startingWith(typed, names)
	if len(matches) == 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	// A shell that is offered any name looks for no files itself.
	entries, _ := os.ReadDir(".")
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, typed) && name[0] != '.' {
			matches = append(matches, printable(name))
		}
	}
	slices.Sort(matches)
	return slices.Compact(matches), cobra.ShellCompDirectiveNoFileComp
}

func (a *app) moduleNames() []string {
	var names []string
	if inst, _ := a.optionalGame(); inst != nil {
		for _, name := range inst.ModuleNames() {
			names = append(names, strings.ToLower(name))
		}
	}
	return names
}

// completeModules offers the game's modules, and paths.
func (a *app) completeModules(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return namesOrPaths(typed, a.moduleNames())
}

// kitsAtHand returns the kits that a command without a map would find.
func kitsAtHand(ctx context.Context, named []string) []*kit.Kit {
	library, _ := kit.Open(ctx, kitFolders(named, "")...)
	return library.Kits()
}

// completeKits offers the ids of kits.
func completeKits(named *[]string) cobra.CompletionFunc {
	return func(command *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		var ids []cobra.Completion
		for _, k := range kitsAtHand(command.Context(), *named) {
			ids = append(ids, cobra.CompletionWithDesc(printable(k.ID), printable(k.Name)))
		}
		return ids, cobra.ShellCompDirectiveNoFileComp
	}
}

// completeSubjects offers modules, kits and paths, and after "KIT/" its rooms.
func (x *exportRun) completeSubjects(command *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	names := x.moduleNames()
	for _, k := range kitsAtHand(command.Context(), x.kitDirs) {
		names = append(names, k.ID)
		if strings.Contains(typed, "/") {
			for _, c := range k.Components {
				names = append(names, c.String())
			}
		}
	}
	return namesOrPaths(typed, names)
}

// completeComponents offers the rooms of the kit that the argument names.
func (x *exportRun) completeComponents(command *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var ids []string
	if len(args) > 0 {
		if k, _, err := x.kit(command.Context(), args[0]); err == nil {
			for _, c := range k.Components {
				ids = append(ids, c.ID)
			}
		}
	}
	return startingWith(typed, ids), cobra.ShellCompDirectiveNoFileComp
}

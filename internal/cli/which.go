package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/res"
)

func (a *app) whichCommand() *cobra.Command {
	var module string
	var id res.ID
	command := &cobra.Command{
		Use:   "which NAME.EXT",
		Short: "Show every place that holds a resource, the winner first",
		Long: `Shows every place in the game that holds a resource, in look-up order. The first
is the one that extract uses. For a texture, every format is listed.`,
		Example: "  kotorkit which genericdoors.2da\n  kotorkit which lsi_chair.tpc --module tar_m09aa",
		Args: cobra.MatchAll(cobra.ExactArgs(1), func(_ *cobra.Command, args []string) error {
			var ok bool
			if id, ok = res.ParseID(args[0]); !ok {
				return fmt.Errorf("%q is not a resource's name with one of the game's extensions, such as lda_wall01.tpc", args[0])
			}
			return nil
		}),
		ValidArgsFunction: cobra.NoFileCompletions,
		Run:               a.run(func(context.Context, []string) (result, diag.List, error) { return a.which(id, module) }),
	}
	command.Flags().StringVar(&module, "module", "", "also look in this `module`")
	_ = command.RegisterFlagCompletionFunc("module", a.completeModules) // fails only for a flag that is not there
	return command
}

func (a *app) which(id res.ID, moduleName string) (result, diag.List, error) {
	var inst *game.Installation
	var module *game.Module
	var err error
	if moduleName != "" {
		if module, err = a.module(moduleName); err != nil {
			return nil, nil, err
		}
		inst = module.Installation
	}
	if inst == nil {
		if inst, err = a.game(); err != nil {
			return nil, nil, err
		}
	}
	answer, findings := copies{Resource: id.String()}, inst.Findings()
	for _, entry := range inst.Which(id, module) {
		size, err := entry.Size()
		if err != nil {
			findings.Add(unreadableCopy.Wrap(entry.String(), err))
		}
		answer.Places = append(answer.Places, resourceCopy{entry.Origin, entry.String(), size})
	}
	if len(answer.Places) == 0 {
		return answer, findings, notInGame(inst, module, id)
	}
	return answer, findings, nil
}

func notInGame(inst *game.Installation, module *game.Module, id res.ID) error {
	var known []string
	for _, other := range inst.IDs(module) {
		if other.Type == id.Type || other.Name == id.Name {
			known = append(known, other.String())
		}
	}
	f := unknownResource.New(id.String(), "the game does not have it")
	if module != nil {
		f = unknownResource.New(id.String(), "neither the game nor %s has it", module.Name).WithRemedy("Check the name and its extension.")
	}
	return f.Suggest(id.String(), known)
}

var (
	unknownResource = diag.Kind{
		ID: "unknown-resource", Severity: diag.Error,
		Meaning: "`which` found the resource nowhere.",
		Remedy:  "A module's own files are searched only when you name it with --module.",
	}
	unreadableCopy = diag.Kind{
		ID: "unreadable-copy", Severity: diag.Warning,
		Meaning: "The game lists a resource, but the file that should hold it is absent or damaged.",
		Remedy:  "Have Steam or GOG verify the game's files.",
	}
)

type copies struct {
	Resource string         `json:"resource"`
	Places   []resourceCopy `json:"places"`
}

type resourceCopy struct {
	Source string `json:"source"`
	File   string `json:"file"`
	Size   int64  `json:"size"`
}

func (c copies) print(out *printer) {
	var rows [][]string
	for i, place := range c.Places {
		verdict := "hidden"
		if i == 0 {
			verdict = "wins"
		}
		rows = append(rows, []string{verdict, place.Source, place.File, strconv.FormatInt(place.Size, 10) + " bytes"})
	}
	out.table(rows)
}

package cli

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
)

func (a *app) kitsCommand() *cobra.Command {
	var dirs []string
	command := &cobra.Command{
		Use:   "kits",
		Short: "List the kits that are found, with their missing files",
		Args:  cobra.NoArgs,
		Run: a.run(func(ctx context.Context, _ []string) (result, diag.List, error) {
			library, findings := a.library(ctx, dirs, "", 0)
			kits, err := parallel.Map(ctx, library.Kits(), summariseKit)
			if err != nil {
				return nil, findings, err
			}
			return kitList{kits}, findings, nil
		}),
	}
	kitsFlag(command, &dirs)
	return command
}

type kitList struct {
	Kits []kitSummary `json:"kits"`
}

type kitSummary struct {
	ID         string   `json:"id"`
	Name       string   `json:"name"`
	Path       string   `json:"path"`
	Components []string `json:"components"`
	Doors      int      `json:"doors"`
	Skyboxes   []string `json:"skyboxes"`
	Missing    []string `json:"missing"`
}

func summariseKit(k *kit.Kit) (kitSummary, error) {
	summary := kitSummary{ID: k.ID, Name: k.Name, Path: k.Path, Doors: len(k.Doors), Missing: k.Missing()}
	for _, c := range k.Components {
		summary.Components = append(summary.Components, c.ID)
	}
	for _, sky := range k.Models(kit.Skyboxes) {
		summary.Skyboxes = append(summary.Skyboxes, sky.Name)
	}
	return summary, nil
}

func (l kitList) print(out *printer) {
	if len(l.Kits) == 0 {
		out.line("No kits were found. Make one with `kotorkit extract MODULE`, or name their folder with --kits.")
		return
	}
	rows := [][]string{{"ID", "NAME", "ROOMS", "DOORS", "SKIES", "PATH"}}
	for _, k := range l.Kits {
		rows = append(rows, []string{k.ID, k.Name, strconv.Itoa(len(k.Components)), strconv.Itoa(k.Doors), strconv.Itoa(len(k.Skyboxes)), k.Path})
	}
	out.table(rows)
	for _, k := range l.Kits {
		for _, file := range k.Missing {
			out.line("%s lacks %s", k.ID, file)
		}
	}
}

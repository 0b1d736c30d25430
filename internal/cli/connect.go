package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/kit"
)

func (a *app) connectCommand() *cobra.Command {
	var options generate.ConnectOptions
	var files mapFiles
	var pick int
	command := &cobra.Command{
		Use:   "connect MAP [ROOM:DOORWAY ROOM:DOORWAY]",
		Short: "Join two open doorways of a map by a run of rooms",
		Long: `Finds the shortest runs of rooms between two open doorways. Where none fits
exactly, a generated corridor bridges the last stretch. Without doorways it
lists the open ones. A map that is replaced is kept beside it as .bak.`,
		Example: `  kotorkit connect base.indoor
  kotorkit connect base.indoor 3:1 12:0 --pick 2 -o ring.indoor`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 && len(args) != 3 {
				return errors.New("name a map and two doorways, or only a map to list its open doorways")
			}
			if pick < 1 || pick > generate.MaxAlternatives {
				return fmt.Errorf("--pick counts from 1 to %d", generate.MaxAlternatives)
			}
			return nil
		},
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			files.input = args[0]
			layout, findings, err := a.openLayout(ctx, files)
			if err != nil {
				return nil, findings, err
			}
			if len(args) == 1 {
				return listOpenDoorways(layout), findings, nil
			}
			outcome, more, err := connectDoorways(ctx, layout, args[1:], files, options, pick)
			return outcome, append(findings, more...), err
		}),
	}
	flags := command.Flags()
	files.flags(command, "the map `file` to write (default: MAP itself)")
	roomChoiceFlags(command, &files, &options.Kits, &options.Exclude, "all")
	flags.IntVar(&pick, "pick", 1, "the `number` of the alternative to take")
	flags.IntVar(&options.MaxRooms, "max-rooms", 0, "the most rooms to add, as a `number` (default: 6, and more over long distances)")
	flags.BoolVar(&options.NoConnector, "no-connector", false, "use only rooms of kits")
	return command
}

func connectDoorways(ctx context.Context, layout *indoor.Layout, names []string, files mapFiles, options generate.ConnectOptions, pick int) (result, diag.List, error) {
	var ends [2]*indoor.Doorway
	for i, name := range names {
		var err error
		if ends[i], err = findDoorway(layout, name); err != nil {
			return nil, nil, err
		}
	}
	if pick > generate.UsualAlternatives {
		options.Alternatives = pick
	}
	alternatives, findings, err := generate.Connect(ctx, layout, ends[0], ends[1], options)
	if err != nil {
		return nil, findings, err
	}
	if pick > len(alternatives) {
		return nil, findings, generate.NoConnection.New("--pick", "the search found only %s", diag.Plural(len(alternatives), "alternative")).
			WithRemedy("Pick a lower number.")
	}
	connected := connectedMap{Picked: pick}
	for _, alternative := range alternatives {
		var rooms []string
		for _, room := range alternative.Map.Rooms[len(layout.Rooms):] {
			if room.Kit == kit.EmbeddedID {
				rooms = append(rooms, "connector")
			} else {
				rooms = append(rooms, room.Kit+"/"+room.Component)
			}
		}
		connected.Alternatives = append(connected.Alternatives, rooms)
	}
	var more diag.List
	connected.savedMap, more, err = files.save(ctx, alternatives[pick-1], 0)
	if findings.Add(more...); err != nil {
		return nil, findings, err
	}
	return connected, findings, nil
}

var unknownDoorway = diag.Kind{
	ID: "unknown-doorway", Severity: diag.Error,
	Meaning: "The command line names a doorway that the map lacks.",
	Remedy:  "`kotorkit connect MAP` lists the open doorways as ROOM:DOORWAY, both counted from 0.",
}

func findDoorway(layout *indoor.Layout, name string) (*indoor.Doorway, error) {
	for d := range layout.Doorways() {
		if doorwayName(d) == name {
			return d, nil
		}
	}
	return nil, unknownDoorway.New(name, "the map has no such doorway")
}

func doorwayName(d *indoor.Doorway) string { return fmt.Sprintf("%d:%d", d.Room.Index, d.Hook) }

type connectedMap struct {
	savedMap
	Picked       int        `json:"picked"`
	Alternatives [][]string `json:"alternatives"`
}

func (m connectedMap) print(out *printer) {
	for i, rooms := range m.Alternatives {
		taken := ""
		if i+1 == m.Picked {
			taken = "  (taken)"
		}
		out.line("%d. %s%s", i+1, strings.Join(rooms, ", "), taken)
	}
	m.savedMap.print(out)
}

type openDoorways struct {
	Doorways []openDoorway `json:"doorways"`
}

type openDoorway struct {
	Name      string    `json:"doorway"`
	Component string    `json:"component"`
	At        geom.Vec3 `json:"at"`
	Heading   float64   `json:"heading"`
}

func listOpenDoorways(layout *indoor.Layout) openDoorways {
	var list openDoorways
	for _, d := range layout.Open() {
		list.Doorways = append(list.Doorways, openDoorway{doorwayName(d), d.Room.Component.String(), geom.RoundVec(d.Position, 1), geom.Wrap(geom.Round(d.Heading, 0))})
	}
	return list
}

func (l openDoorways) print(out *printer) {
	if len(l.Doorways) == 0 {
		out.line("The map has no open doorway.")
		return
	}
	rows := [][]string{{"DOORWAY", "ROOM", "AT", "FACING"}}
	for _, d := range l.Doorways {
		rows = append(rows, []string{d.Name, d.Component, fmt.Sprintf("%g, %g, %g", d.At[0], d.At[1], d.At[2]), strconv.Itoa(int(d.Heading)) + " degrees"})
	}
	out.table(rows)
}

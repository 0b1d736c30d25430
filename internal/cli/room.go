package cli

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/roomedit"
)

// roomFlags are the choices of `room`.
type roomFlags struct {
	size, outline string
	drawing       indoor.Drawing
	given         func(flag string) bool
}

func (a *app) roomCommand() *cobra.Command {
	var files mapFiles
	var choices roomFlags
	command := &cobra.Command{
		Use:   "room MAP ROOM:DOORWAY --size WxLxH",
		Short: "Draw a new room, stair or ramp at an open doorway",
		Long: `Adds a room in the style of the one that it leads from, or of the one that --like
names. It gets a doorway wherever another meets it. With --rise its floor climbs,
and it gets a doorway at its far end. To change a room that was drawn, name it
without a doorway. A map that is replaced is kept beside it as .bak.`,
		Example: `  kotorkit room base.indoor 3:1 --size 10x14x5
  kotorkit room base.indoor 3:1 --size 6x12 --rise 3 --like sithbase/hall_1
  kotorkit room base.indoor 3:1 --outline "-4,0 4,0 4,6 12,6 12,14 -4,14"
  kotorkit room base.indoor 7 --size 12x14x6`,
		Args: func(command *cobra.Command, args []string) error {
			choices.given = command.Flags().Changed
			if len(args) != 2 {
				return errors.New("name a map, and an open doorway as ROOM:DOORWAY")
			}
			if strings.Contains(args[1], ":") && choices.size+choices.outline == "" {
				return errors.New("give the room's --size, such as 8x12x4, or its --outline")
			}
			return choices.parse()
		},
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			files.input = args[0]
			return a.changeRoom(ctx, files, func(m *indoor.Map, layout *indoor.Layout) (room, hook int, err error) {
				room, err = choices.draw(ctx, m, layout, args[1])
				return room, -1, err
			})
		}),
	}
	flags := command.Flags()
	files.flags(command, "the map `file` to write (default: MAP itself)")
	flags.StringVar(&choices.size, "size", "", "width, length and height in `metres`, as 8x12x4 (default height: that of its style)")
	flags.StringVar(&choices.outline, "outline", "", "the `corners` of its walls in metres; the doorway is at 0,0, and Y leads in")
	flags.Float64Var(&choices.drawing.Height, "height", 0, "its height in `metres`, for --outline")
	flags.Float64Var(&choices.drawing.Rise, "rise", 0, "how many `metres` its floor climbs, or falls if negative")
	flags.BoolVar(&choices.drawing.Stairs, "stairs", false, "make steps even where a ramp would not be too steep")
	flags.StringVar(&choices.drawing.Like, "like", "", "the `room` whose style it takes, as KIT/COMPONENT")
	command.MarkFlagsMutuallyExclusive("size", "outline")
	return command
}

// numbers returns the numbers in a text, between blanks and any of the separators,
// or nil if it holds anything else.
func numbers(text, separators string) []float64 {
	var values []float64
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || strings.ContainsRune(separators, r) }) {
		value, err := strconv.ParseFloat(word, 64)
		if err != nil || !(math.Abs(value) <= geom.Reach) {
			return nil
		}
		values = append(values, value)
	}
	return values
}

func (f *roomFlags) parse() error {
	if f.size != "" {
		sides := numbers(f.size, "xX×")
		if len(sides) != 2 && len(sides) != 3 || slices.Min(sides) <= 0 {
			return errors.New("give --size in metres, such as 8x12x4 or 7.5x10")
		}
		if f.drawing.Outline = roomedit.Rectangle(sides[0], sides[1]); len(sides) == 3 {
			f.drawing.Height = sides[2]
		}
	}
	if f.outline != "" {
		values := numbers(f.outline, ",;")
		if len(values) < 6 || len(values)%2 != 0 {
			return errors.New(`give --outline as three or more corners, such as "-4,0 4,0 0,9"`)
		}
		for corner := range slices.Chunk(values, 2) {
			f.drawing.Outline = append(f.drawing.Outline, geom.Vec2(corner))
		}
	}
	return nil
}

func (f *roomFlags) draw(ctx context.Context, m *indoor.Map, layout *indoor.Layout, name string) (int, error) {
	if strings.Contains(name, ":") {
		doorway, err := findDoorway(layout, name)
		if err != nil {
			return 0, err
		}
		return roomedit.DrawAt(ctx, m, layout, doorway, f.drawing)
	}
	room, err := findRoom(layout, name)
	if err != nil {
		return 0, err
	}
	d := *cmp.Or(roomedit.DrawingOf(m, room), &f.drawing)
	d.Height, d.Like = cmp.Or(f.drawing.Height, d.Height), cmp.Or(f.drawing.Like, d.Like)
	if f.drawing.Outline != nil {
		d.Outline = f.drawing.Outline
	}
	if f.given("rise") {
		d.Rise = f.drawing.Rise
	}
	if f.given("stairs") {
		d.Stairs = f.drawing.Stairs
	}
	return room, roomedit.Redraw(ctx, m, layout.Kits, room, d)
}

var unknownRoom = diag.Kind{
	ID: "unknown-room-number", Severity: diag.Error,
	Meaning: "The command line names a room that the map lacks.",
	Remedy:  "Rooms are counted from 0, in the order of the map file. The editor shows a room's number.",
}

func findRoom(layout *indoor.Layout, name string) (int, error) {
	room, err := strconv.Atoi(name)
	if err != nil || room < 0 || room >= len(layout.Rooms) {
		return 0, unknownRoom.New(name, "the map has no such room: it has %s", diag.Plural(len(layout.Rooms), "room"))
	}
	return room, nil
}

// changeRoom makes a change to one room of a map, and saves the map. The change
// returns the room, and the hook of a doorway that it cut or else -1.
func (a *app) changeRoom(ctx context.Context, files mapFiles, change func(*indoor.Map, *indoor.Layout) (room, hook int, err error)) (result, diag.List, error) {
	layout, findings, err := a.openLayout(ctx, files)
	if err != nil {
		return nil, findings, err
	}
	m := layout.Map.Clone()
	room, hook, err := change(m, layout)
	if err == nil {
		err = roomedit.Fit(ctx, m, layout.Kits)
	}
	if err == nil {
		layout, _, err = indoor.Resolve(ctx, m, layout.Kits)
	}
	if err == nil && hook < 0 {
		err = roomedit.CheckClear(ctx, layout, room)
	}
	if err != nil {
		return nil, findings, err
	}
	changed := changedRoom{Map: cmp.Or(files.output, files.input), Room: room}
	for _, d := range layout.Rooms[room].Doorways {
		if hook < 0 || d.Hook == hook {
			entry := roomDoorway{Name: doorwayName(d), At: geom.RoundVec(d.Position, 3), Heading: geom.Round(d.Heading, 2), Width: geom.Round(d.Width(), 2)}
			if d.Other != nil {
				entry.Joins = doorwayName(d.Other)
			}
			changed.Doorways = append(changed.Doorways, entry)
		}
	}
	backup, more, err := modfile.ReplaceMap(ctx, m, changed.Map)
	if findings.Add(more...); err != nil {
		return nil, findings, err
	}
	changed.Backup = backup
	return changed, findings, nil
}

type changedRoom struct {
	Map      string        `json:"map"`
	Room     int           `json:"room"`
	Doorways []roomDoorway `json:"doorways"`
	Backup   string        `json:"backup,omitzero"`
}

type roomDoorway struct {
	Name    string    `json:"doorway"`
	At      geom.Vec3 `json:"at"`
	Heading float64   `json:"heading"`
	Width   float64   `json:"width"`
	Joins   string    `json:"joins,omitzero"`
}

func (c changedRoom) print(out *printer) {
	out.line("Room %d is saved in %s.", c.Room, c.Map)
	for _, d := range c.Doorways {
		state := "is open"
		if d.Joins != "" {
			state = "joins " + d.Joins
		}
		out.line("Its doorway %s, %g m wide at %.1f, %.1f, %.1f, %s.", d.Name, d.Width, d.At[0], d.At[1], d.At[2], state)
	}
	printBackup(out, c.Backup)
}

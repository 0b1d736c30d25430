package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/look"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/kit"
)

type lookFlags struct {
	mapFiles
	look.Edit
	tint     string
	copies   []string
	addFloor bool
}

func (a *app) lookCommand() *cobra.Command {
	var f lookFlags
	var moods []string
	for _, mood := range look.Moods() {
		moods = append(moods, mood.Name)
	}
	command := &cobra.Command{
		Use:   "look MAP [ROOM]",
		Short: "Replace textures, tint the light or hide meshes, in a map or one room",
		Long: `Changes the look of the whole map, or of one placed room, counted from 0. The kit
does not change. Without a change, it lists the textures and their meshes. A map
that is replaced is kept beside it as .bak.`,
		Example: `  kotorkit look base.indoor 3
  kotorkit look base.indoor --tint night --like sithbase
  kotorkit look base.indoor 3 --texture lsi_wall01=rust.png --hide Box12 --open-floor`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 && len(args) != 2 {
				return errors.New("name a map, and a room's number unless you mean all rooms")
			}
			if f.OpenFloor && len(f.Hide) == 0 {
				return errors.New("--open-floor goes with --hide")
			}
			if i := slices.Index(moods, strings.ToLower(f.tint)); i >= 0 {
				f.Tint = &look.Moods()[i].Tint
			} else if values := numbers(f.tint, ","); len(values) == 3 {
				f.Tint = (*indoor.Color)(values)
			} else if f.NoTint = f.tint == "none"; f.tint != "" && !f.NoTint {
				return fmt.Errorf("give --tint as red, green and blue, such as 1,0.3,0.3, or as one of %s", strings.Join(moods, ", "))
			}
			return nil
		},
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			f.input = args[0]
			return a.look(ctx, &f, args[1:])
		}),
	}
	kitsFlag(command, &f.kits)
	flags := command.Flags()
	flags.StringToStringVar(&f.Textures, "texture", nil, "`OLD=NEW`, where NEW is an image in the project, a texture, KIT/TEXTURE, or nothing to undo it")
	flags.StringSliceVar(&f.copies, "copy", nil, "a `texture` to copy into the project as a PNG, which then takes its place")
	flags.StringVar(&f.Like, "like", "", "a `kit` whose floors, walls and ceilings to take")
	flags.StringVar(&f.tint, "tint", "", "a `colour` as R,G,B, none, "+strings.Join(moods, ", "))
	flags.StringSliceVar(&f.Hide, "hide", nil, "a `mesh` not to draw; may be repeated")
	flags.BoolVar(&f.OpenFloor, "open-floor", false, "make the floor walkable that those meshes blocked")
	flags.StringSliceVar(&f.Show, "show", nil, "a hidden `mesh` to draw again")
	flags.BoolVar(&f.addFloor, "add-floor", false, "generate a floor where none is drawn")
	flags.BoolVar(&f.Reset, "reset", false, "remove the look first")
	return command
}

func (f *lookFlags) changesNothing() bool {
	return len(f.Textures)+len(f.tint)+len(f.Like)+len(f.Hide)+len(f.Show)+len(f.copies) == 0 && !f.addFloor && !f.Reset
}

func (a *app) look(ctx context.Context, f *lookFlags, room []string) (result, diag.List, error) {
	layout, findings, err := a.openLayout(ctx, f.mapFiles)
	if err != nil {
		return nil, findings, err
	}
	m := layout.Map.Clone()
	target, rooms := &m.Settings.Look, layout.Rooms
	if len(room) > 0 {
		i, err := findRoom(layout, room[0])
		if err != nil {
			return nil, findings, err
		}
		target, rooms = &m.Rooms[i].Extra.Look, rooms[i:i+1]
	}
	done := changedLook{Map: f.input, Look: *target}
	if f.changesNothing() {
		done.Textures, err = look.Uses(ctx, indoor.Components(rooms))
		return done, findings, err
	}
	inst, err := a.gameFor(m.Target) // without one, the names of its textures are taken on trust
	if err != nil {
		return nil, findings, err
	}
	if f.addFloor {
		f.AddFloor = &f.addFloor
	}
	if *target, err = f.Apply(ctx, *target, layout.Kits, indoor.Components(rooms)); err == nil {
		findings, err = checkLook(ctx, m, layout.Kits, inst)
	}
	for _, name := range f.copies {
		var file string
		if err == nil {
			file, err = arrange.TextureSources(layout, inst).CopyOut(ctx, indoor.Components(rooms), target.Over(m.Settings.Look), name)
		}
		*target, done.Copies = target.WithTextures(map[string]string{name: file}), append(done.Copies, filepath.Join(m.ProjectDir(), file))
	}
	if err != nil {
		return nil, findings, err
	}
	var more diag.List
	done.Look, done.saved = *target, true
	done.Backup, more, err = modfile.ReplaceMap(ctx, m, f.input)
	if findings.Add(more...); err != nil {
		return nil, findings, err
	}
	return done, findings, nil
}

// checkLook returns what a build would say of a map's looks.
func checkLook(ctx context.Context, m *indoor.Map, kits *kit.Library, inst *game.Installation) (diag.List, error) {
	layout, findings, err := indoor.Resolve(ctx, m, kits)
	if err != nil {
		return nil, err
	}
	_, more, err := arrange.Level(ctx, layout, arrange.TargetOf(m, inst))
	findings.Add(slices.DeleteFunc(more, func(f diag.Finding) bool { return !strings.HasPrefix(f.Target.Key, "look") })...)
	return findings, cmp.Or(err, findings.Err())
}

type changedLook struct {
	Map      string      `json:"map"`
	Look     indoor.Look `json:"look"`
	Textures []look.Use  `json:"textures,omitempty"`
	Copies   []string    `json:"copies,omitempty"`
	Backup   string      `json:"backup,omitzero"`

	saved bool
}

func (c changedLook) print(out *printer) {
	for _, use := range c.Textures {
		out.line("%-16s %-7s %7.1f m²  %s", cmp.Or(use.Texture, "(none)"), use.Role, use.Area, strings.Join(use.Meshes, " "))
	}
	for _, old := range slices.Sorted(maps.Keys(c.Look.Textures)) {
		out.line("%s is replaced by %s.", old, c.Look.Textures[old])
	}
	if c.Look.Tint != nil {
		out.line("The light is tinted by %v.", *c.Look.Tint)
	}
	if len(c.Look.Hide) > 0 {
		out.line("Hidden: %s.", strings.Join(c.Look.Hide, ", "))
	}
	for _, file := range c.Copies {
		out.line("Paint %s, and build again.", file)
	}
	if c.saved {
		out.line("The look is saved in %s.", c.Map)
	}
	printBackup(out, c.Backup)
}

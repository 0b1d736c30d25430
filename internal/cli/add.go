package cli

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/roomfile"
	"github.com/kotorkit/kotorkit/res"
)

func (a *app) addCommand() *cobra.Command {
	var options roomfile.Options
	var dirs []string
	command := &cobra.Command{
		Use:   "add FILE... --kit ID",
		Short: "Make components of rooms of your own: MDL or glTF",
		Long: `Adds each file to a kit as a component named after it, with its doorways, its
walkmesh and its textures. FILE is a binary MDL with its MDX beside it, a text
MDL, a .glb or a .gltf, or a map for its drawn rooms. A kit that does not exist
yet is made.`,
		Example: `  kotorkit add vault.glb --kit mine
  kotorkit add m10aa_01a.mdl m10aa_02a.mdl --kit mine --force`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 || options.ID == "" {
				return errors.New("name a room's file, and its kit with --kit")
			}
			return nil
		},
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			return a.addRooms(ctx, args, dirs, options)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&options.ID, "kit", "", "the `id` of the kit to add to")
	flags.StringVarP(&options.Dir, "output", "o", "", "the `folder` of kits in which to make a new one (default: the first of --kits, or kits)")
	flags.BoolVar(&options.Force, "force", false, "replace a component of the same id, and keep a copy of it")
	kitsFlag(command, &dirs)
	// These fail only for a flag that is not there.
	_ = command.MarkFlagDirname("output")
	_ = command.RegisterFlagCompletionFunc("kit", completeKits(&dirs))
	return command
}

// addRooms reads all the files first, so that a bad one stops the job before anything is written.
func (a *app) addRooms(ctx context.Context, paths, dirs []string, options roomfile.Options) (result, diag.List, error) {
	if options.Dir == "" {
		options.Dir = append(dirs, "kits")[0]
	}
	folders := []string{options.Dir}
	for _, dir := range kitFolders(dirs, "") {
		if !disk.Same(dir, options.Dir) {
			folders = append(folders, dir)
		}
	}
	if !disk.Exists(options.Dir) {
		folders = folders[1:]
	}
	var findings diag.List
	options.Kits, findings = a.library(ctx, folders, "", 0)
	var others res.Chain
	for _, k := range options.Kits.Kits() {
		others = append(others, k)
	}
	if inst, err := a.optionalGame(); err != nil {
		return nil, findings, err
	} else if inst != nil {
		others = append(others, inst)
	}
	var rooms []*roomfile.Room
	for _, path := range paths {
		if strings.EqualFold(filepath.Ext(path), ".indoor") {
			drawn, more, err := a.drawnRooms(ctx, path, dirs)
			if findings.Add(more...); err != nil {
				return nil, findings, err
			}
			rooms = append(rooms, drawn...)
			continue
		}
		room, more, err := roomfile.Read(ctx, path, others)
		if findings.Add(more...); err != nil {
			return nil, findings, err
		}
		rooms = append(rooms, room)
	}
	added, more, err := roomfile.Add(ctx, rooms, options)
	if findings.Add(more...); err != nil {
		return nil, findings, err
	}
	return addedRooms{added}, findings, nil
}

func (a *app) drawnRooms(ctx context.Context, path string, dirs []string) ([]*roomfile.Room, diag.List, error) {
	layout, findings, err := a.openLayout(ctx, mapFiles{input: path, kits: dirs})
	if err != nil {
		return nil, findings, err
	}
	rooms, err := roomfile.Drawn(layout)
	return rooms, findings, err
}

type addedRooms struct{ *roomfile.Result }

func (r addedRooms) print(out *printer) {
	for _, c := range r.Components {
		out.line("%s/%s has %s.", r.Kit, c.ID, diag.Plural(c.Doorways, "doorway"))
	}
	out.line("The kit is %s.", r.Path)
	if r.Backup != "" {
		out.line("The files that were replaced are in %s.", r.Backup)
	}
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/kit"
)

// An exportRun is one use of the export command.
type exportRun struct {
	*app
	slim              slimFlag
	output, component string
	kitDirs           []string
	options           export.Options
	findings          diag.List
}

func (a *app) exportCommand() *cobra.Command {
	x := &exportRun{app: a}
	command := &cobra.Command{
		Use:   "export PATH... -o FILE",
		Short: "Export a map, a module, a kit or a room as .glb, .png or .zip",
		Long: `Export a map, a module, a kit or one of its rooms. FILE's extension says how:

  .glb  a model for Blender and other engines
  .png  a textured floor plan; of a kit, a contact sheet
  .zip  a package that HoloPatcher and TSLPatcher install

PATH is an .indoor map, a module's file or name, a kit's folder, JSON file or id,
or a room as KIT/COMPONENT. Several maps or modules make one package.`,
		Example: `  kotorkit export base.indoor -o base.zip
  kotorkit export upper.indoor lower.indoor -o base.zip
  kotorkit export danm13 -o enclave.glb
  kotorkit export kits/sithbase -o sheet.png
  kotorkit export sithbase/hall_1 -o hall.glb`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: x.completeSubjects,
		PreRunE: func(command *cobra.Command, _ []string) error {
			if err := command.ValidateRequiredFlags(); err != nil {
				return err
			}
			if _, err := export.FormatOf(x.output); err != nil {
				return errors.New("the name after -o must end in .glb, .png or .zip")
			}
			return nil
		},
		Run: a.run(x.export),
	}
	flags := command.Flags()
	flags.StringVarP(&x.output, "output", "o", "", "the `file` to write: .glb, .png or .zip")
	_ = command.MarkFlagRequired("output") // fails only for a flag that is not there
	flags.StringVar(&x.component, "component", "", "of a kit, export only the room with this `id` or name")
	flags.IntVar(&x.options.Size, "size", 0, "the longer side of a picture, in `pixels` (default: to suit what it shows)")
	flags.TextVar(&x.options.Target, "target", x.options.Target, "the `game` to package a map for: k1 or k2")
	x.slim.add(command)
	flags.BoolVar(&x.options.Compress, "compress", false, "store the colour textures of a map's package as DXT")
	kitsFlag(command, &x.kitDirs)
	_ = command.RegisterFlagCompletionFunc("component", x.completeComponents) // fails only for a flag that is not there
	return command
}

func (x *exportRun) export(ctx context.Context, args []string) (result, diag.List, error) {
	subject, err := x.subjects(ctx, args)
	if err == nil && x.options.Game == nil {
		x.options.Game, err = x.gameFor(x.options.Target)
	}
	if err != nil {
		return nil, x.findings, err
	}
	x.options.Slim = x.slim.isSet(build.Options{Map: new(indoor.Map), Game: x.options.Game, Target: x.options.Target})
	x.options.Progress = x.progress()
	more, err := export.Save(ctx, x.output, subject, x.options)
	x.findings.Add(more...)
	if err != nil {
		return nil, x.findings, err
	}
	info, err := os.Stat(x.output)
	if err != nil {
		return nil, x.findings, err
	}
	format, _ := export.FormatOf(x.output) // Save has taken the name
	return exported{x.output, format, info.Size()}, x.findings, nil
}

func (x *exportRun) subjects(ctx context.Context, paths []string) (export.Subject, error) {
	subjects := make([]export.Subject, len(paths))
	for i, path := range paths {
		var err error
		if subjects[i], err = x.subject(ctx, path); err != nil {
			return nil, err
		}
	}
	if len(subjects) == 1 {
		return subjects[0], nil
	}
	return export.Several(subjects...), nil
}

// subject tells from PATH what it stands for. A bare name is a module's before
// it is a kit's, since an extracted kit is named after its module.
func (x *exportRun) subject(ctx context.Context, path string) (export.Subject, error) {
	ext := strings.ToLower(filepath.Ext(path))
	folder, base := filepath.Split(filepath.Clean(path))
	switch {
	case x.component != "" || ext == ".json" || ext == ".zip" || disk.IsDir(path):
		return x.ofKit(ctx, path, x.component)
	case ext == ".indoor":
		m, kits, findings, err := x.openMap(ctx, path, x.kitDirs, x.options.Target)
		x.findings.Add(findings...)
		if err != nil {
			return nil, err
		}
		x.options.Target = cmp.Or(x.options.Target, m.Target)
		return export.Map(m, kits), nil
	case ext == ".mdl" || ext == ".wok":
		return x.ofKit(ctx, filepath.Dir(path), strings.TrimSuffix(base, filepath.Ext(base)))
	}
	module, err := x.module(path)
	if err == nil {
		x.options.Game = module.Installation
		kits, _ := x.library(ctx, x.kitDirs, path, x.options.Target) // they matter only to a way back, which names one that it lacks
		return export.Module(module, kits), nil
	}
	if ext != "" || !game.UnknownModule.Matches(err) && !game.NotAGame.Matches(err) {
		return nil, err
	}
	if folder != "" {
		return x.ofKit(ctx, filepath.Clean(folder), base)
	}
	if subject, kitErr := x.ofKit(ctx, path, ""); kitErr == nil {
		return subject, nil
	}
	return nil, err
}

// ofKit returns a kit, given by its path or id, or else its component with a name.
func (x *exportRun) ofKit(ctx context.Context, pathOrID, component string) (export.Subject, error) {
	k, kits, err := x.kit(ctx, pathOrID)
	if err != nil || component == "" {
		return export.Kit(k), err
	}
	c, err := k.Component(component)
	return export.Component(c, kits), err
}

// kit finds a kit by its path or id, among those that may lend it pictures.
func (x *exportRun) kit(ctx context.Context, pathOrID string) (*kit.Kit, *kit.Library, error) {
	dirs := x.kitDirs
	if disk.IsDir(pathOrID) || strings.EqualFold(filepath.Ext(pathOrID), ".json") {
		k, err := kit.Load(ctx, pathOrID)
		if err != nil {
			return nil, nil, err
		}
		dirs, pathOrID = append([]string{k.Path, filepath.Dir(k.Dir)}, dirs...), k.ID
	}
	kits, _ := x.library(ctx, dirs, "", 0) // what is wrong with other kits does not matter here
	k, err := kits.Kit(pathOrID)
	return k, kits, err
}

type exported struct {
	Path   string        `json:"path"`
	Format export.Format `json:"format"`
	Bytes  int64         `json:"bytes"`
}

func (e exported) print(out *printer) {
	out.line("Wrote %s (%s).", e.Path, megabytes(e.Bytes))
	if e.Format != export.ZIP {
		return
	}
	out.line("Players unzip it, put HoloPatcher or TSLPatcher beside its tslpatchdata folder, and run that. Its README says which.")
}

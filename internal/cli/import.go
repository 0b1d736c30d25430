package cli

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/res"
)

func (a *app) importCommand() *cobra.Command {
	var options extract.Options
	var path, kits string
	var content, extend bool
	command := &cobra.Command{
		Use:   "import MODULE",
		Short: "Turn a module into a kit, and the map that puts every room back",
		Long: `Extracts a module's kit, and writes the map that puts every room back with its
doors, light, fog, music, sky and entry point. Change the map and build it to
remix the area. From a module that kotorkit built, it recovers the original map
and its project, unless --content or --extend asks for a new map.

With --content the copy has all that stands in the module, and its project has
the scripts, dialogues and blueprints.

With --extend the map stands for the module itself. Join rooms at its dummy doors
or change its objects: a build keeps all else as it is.`,
		Example:           "  kotorkit import danm13 -o enclave.indoor",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeModules,
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			if options.Progress = a.progress(); extend {
				options.Mode = extract.Extend
			} else if content {
				options.Mode = extract.Content
			}
			return a.importModule(ctx, args[0], path, kits, options)
		}),
	}
	flags := command.Flags()
	flags.StringVarP(&path, "output", "o", "", "the map `file` to write (default: the module's name with .indoor)")
	flags.StringVar(&kits, "kits", "", "the `folder` of kits to write in (default: kits beside the map)")
	_ = command.MarkFlagDirname("kits") // fails only for a flag that is not there
	flags.BoolVar(&options.Force, "force", false, "replace the map, and extract the kit again")
	flags.BoolVar(&extend, "extend", false, "make a map that adds to the module itself")
	flags.BoolVar(&content, "content", false, "copy its objects, scripts and dialogues too")
	command.MarkFlagsMutuallyExclusive("content", "extend")
	kitNameFlags(command, &options)
	return command
}

func (a *app) importModule(ctx context.Context, name, path, kits string, options extract.Options) (result, diag.List, error) {
	module, err := a.module(name)
	if err != nil {
		return nil, nil, err
	}
	path = cmp.Or(path, cmp.Or(res.Slug(module.Name), "map")+".indoor")
	kits = cmp.Or(kits, filepath.Join(filepath.Dir(path), "kits"))
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, nil, mapInTheWay.New(path, "this is a folder").WithRemedy("Name a file with -o, such as %s.", filepath.Join(path, "area.indoor"))
	} else if err == nil && !options.Force {
		return nil, nil, mapInTheWay.New(path, "the file already exists")
	}
	imported, findings, err := extract.Import(ctx, module, kits, options)
	if module.Installation != nil {
		findings.Add(module.Installation.Findings()...)
	}
	if err != nil {
		return nil, findings, err
	}
	saved := importedMap{Map: path, ID: imported.Map.ID, Rooms: len(imported.Map.Rooms), Recovered: imported.Kit == nil, Kit: imported.Kit}
	var more diag.List
	if saved.Recovered {
		saved.Backup, more, err = modfile.Recover(ctx, imported.Map, module, path)
	} else {
		saved.Extends, saved.Files = options.Mode == extract.Extend, len(imported.Files)
		saved.Backup, more, err = modfile.Start(ctx, imported.Map, path, module, imported.Files)
	}
	if findings.Add(more...); err != nil {
		return nil, findings, err
	}
	return saved, findings, nil
}

var mapInTheWay = diag.Kind{
	ID: "import-would-replace", Severity: diag.Error,
	Meaning: "A file is already where `import` would write its map, and was left as it is.",
	Remedy:  "Name another file with -o, or replace this one with --force.",
}

type importedMap struct {
	Map       string           `json:"map"`
	ID        string           `json:"id"`
	Rooms     int              `json:"rooms"`
	Recovered bool             `json:"recovered"`
	Extends   bool             `json:"extends,omitzero"`
	Files     int              `json:"files,omitzero"`
	Kit       *extract.Summary `json:"kit,omitzero"`
	Backup    string           `json:"backup,omitzero"`
}

func (m importedMap) print(out *printer) {
	if m.Backup != "" {
		out.line("The map that was there is now %s.", m.Backup)
	}
	if m.Recovered {
		out.line("Recovered the map %s, of %s. Building it needs the kits that it was made from.", m.Map, diag.Plural(m.Rooms, "room"))
		return
	}
	if printKit(out, m.Kit); m.Extends {
		out.line("The map %s extends %s. Change it with `kotorkit edit`, then try it with `kotorkit build --install`.", m.Map, m.ID)
		return
	}
	if m.Files > 0 {
		out.line("The map's project folder has %s of the module.", diag.Plural(m.Files, "file"))
	}
	out.line("The map %s puts the rooms back, as the module %s. Change it with `kotorkit edit`, or build it with `kotorkit build`.", m.Map, m.ID)
}

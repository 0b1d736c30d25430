// Package build turns a map and its kits into a module that the game plays.
//
// [Compile] makes the module's resources and checks them. [Build] also writes the
// file, keeping what people have added to the one that it replaces, and can
// install it in the game.
package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// Options say what to build. Only Map and Kits are needed.
type Options struct {
	Map  *indoor.Map
	Kits *kit.Library
	// Game, if it is the target, supplies door rows, is what the module is
	// checked against, and is where it is installed.
	Game *game.Installation
	// Target is the game to build for; see [Options.TargetGame].
	Target res.Game
	// Slim leaves out the pictures and files that Game has already.
	Slim bool
	// Compress stores colour textures as DXT, where they keep their looks.
	Compress bool
	Progress diag.Progress

	// The rest is for [Build] alone.

	// Output is the .mod file, or a folder for it. It defaults to the map's folder.
	Output string
	// Install puts the module in Game as well.
	Install bool
	// Force replaces a file that kotorkit did not build.
	Force bool
	// Fresh drops the changes that other tools have made to the module.
	Fresh bool
}

// TargetGame returns Target, or else the map's target, or else the game that is
// at hand, or else K1.
func (o Options) TargetGame() res.Game {
	if o.Game != nil {
		return cmp.Or(o.Target, o.Map.Target, o.Game.Game, res.K1)
	}
	return cmp.Or(o.Target, o.Map.Target, res.K1)
}

// A Result tells what a build wrote.
type Result struct {
	Path   string   `json:"path"`
	Module string   `json:"module"`
	Area   string   `json:"area"`
	Target res.Game `json:"target"`
	Rooms  int      `json:"rooms"`
	Doors  int      `json:"doors"`
	Bytes  int64    `json:"bytes"`
	// Kept names the changes by other tools that were carried over.
	Kept []string `json:"kept"`
	// Installed is the copy in the game, and Backup what it replaced.
	Installed string `json:"installed,omitzero"`
	Backup    string `json:"backup,omitzero"`
	// Warp is the console command that takes the player there.
	Warp string `json:"warp"`
}

// Instructions returns the steps from the built file to standing in the area.
func (r *Result) Instructions() []string {
	var steps []string
	if r.Installed == "" {
		steps = append(steps, fmt.Sprintf("Put the file in the game's modules folder as %s.mod, or build with --install.", r.Module))
	}
	settings, console := "swkotor.ini", "press the ` key"
	if r.Target == res.K2 {
		settings, console = "swkotor2.ini", "press the ` key (no console shows; type blind)"
	}
	return append(steps,
		fmt.Sprintf("In %s, put EnableCheats=1 under [Game Options].", settings),
		"Load a save from before your first visit: a save keeps its own copy of each area it has seen.",
		fmt.Sprintf("In the game, %s and enter: %s", console, r.Warp))
}

// Compile makes a map's module and checks it, without writing anything. If the
// findings hold an error, the error result is the first of them.
func Compile(ctx context.Context, options Options) (*Module, diag.List, error) {
	j, findings, err := resolve(ctx, options)
	if err != nil {
		return nil, findings.Sorted(), err
	}
	c, more, err := j.gather(ctx)
	if findings.Add(more...); err != nil {
		return nil, findings.Sorted(), err
	}
	module, more, err := j.encode(ctx, c, nil)
	if findings.Add(more...); err != nil {
		return nil, findings.Sorted(), err
	}
	more, err = j.verify(ctx, module)
	if findings.Add(more...); err != nil {
		return nil, findings.Sorted(), err
	}
	return module, findings.Sorted(), nil
}

// Build compiles a map and writes its module. A build with errors writes
// nothing, and its error result is the first of them. If only installing fails,
// the result still tells of the file that was built.
func Build(ctx context.Context, options Options) (*Result, diag.List, error) {
	b := &builder{}
	err := b.build(ctx, options)
	return b.result, b.findings.Sorted(), err
}

// A builder writes the files of a job.
type builder struct {
	job
	content   content
	findings  diag.List
	installer *installer // nil unless the module is to be installed
	module    *Module
	history   []string // of the built file; see record.Earlier
	result    *Result
}

func (b *builder) build(ctx context.Context, options Options) (err error) {
	if b.job, b.findings, err = resolve(ctx, options); err != nil {
		return err
	}
	path := b.outputPath()
	if b.Install {
		if b.installer, err = b.newInstaller(ctx, path); err != nil {
			return err
		}
	}
	var findings diag.List
	b.content, findings, err = b.gather(ctx)
	if b.findings.Add(findings...); err != nil {
		return err
	}
	result := &Result{
		Path: path, Module: b.name, Area: b.area, Target: b.target,
		Rooms: len(b.layout.Rooms), Doors: len(b.content.level.Doors), Warp: "warp " + b.name,
	}
	if b.installer != nil && b.installer.isOutput {
		err = b.installer.replace(ctx, result, func(file *os.File, old *previous) error { return b.writeOutput(ctx, file, old, result) })
	} else {
		err = safefile.Write(ctx, path, func(file *os.File) error {
			old, err := readPrevious(ctx, path, b.Options)
			if err != nil {
				return err
			}
			return b.writeOutput(ctx, file, old, result)
		})
	}
	if err != nil {
		return err
	}
	b.result = result
	if b.installer == nil || b.installer.isOutput {
		return nil
	}
	return b.installer.replace(ctx, result, func(file *os.File, old *previous) error { return b.writeInstalled(ctx, file, old, result) })
}

func (b *builder) outputPath() string {
	path := cmp.Or(b.Output, filepath.Dir(b.Map.Path))
	if disk.IsDir(path) || os.IsPathSeparator(path[len(path)-1]) {
		return filepath.Join(path, b.name+".mod")
	}
	return path
}

// writeOutput makes the module that succeeds old, which may be nil, and writes it.
func (b *builder) writeOutput(ctx context.Context, file *os.File, old *previous, result *Result) (err error) {
	if old != nil {
		b.history = old.record.history()
	}
	edited := old.isEdited()
	repainted := map[string]bool{}
	if b.installer != nil && b.installer.edited != nil {
		b.installer.edited.addRepainted(repainted)
	}
	if edited {
		old.addRepainted(repainted)
	}
	var findings diag.List
	b.module, findings, err = b.encode(ctx, b.content, repainted)
	if b.findings.Add(findings...); err != nil {
		return err
	}
	if edited {
		if b.module, err = b.keep(b.module, old, old.record.Generated, result); err != nil {
			return err
		}
		b.module.output, b.module.earlier = b.module, b.history
	}
	if err := b.writeChecked(ctx, file, b.module); err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil {
		result.Bytes = info.Size()
	}
	return err
}

// writeInstalled writes the built module again, with the edits that only its
// installed copy has.
func (b *builder) writeInstalled(ctx context.Context, file *os.File, old *previous, result *Result) error {
	if !old.isEdited() {
		return b.module.Write(ctx, file, b.Progress)
	}
	base := old.record.Generated
	if old.record.Output != nil && slices.Contains(b.history, old.record.Output.digest()) {
		base = old.record.Output
	}
	module, err := b.keep(b.module, old, base, result)
	if err != nil {
		return err
	}
	return b.writeChecked(ctx, file, module)
}

func (b *builder) keep(module *Module, old *previous, base *snapshot, result *Result) (*Module, error) {
	merged, kept, findings, err := module.keeping(old, base)
	result.Kept = append(result.Kept, kept...)
	b.findings.Add(findings...)
	return merged, err
}

// writeChecked writes a module while it checks it. The caller discards the file
// on an error.
func (b *builder) writeChecked(ctx context.Context, file *os.File, module *Module) error {
	var group errgroup.Group
	group.Go(func() error { return module.Write(ctx, file, b.Progress) })
	findings, checked := b.verify(ctx, module)
	b.findings.Add(findings...)
	return cmp.Or(group.Wait(), checked)
}

// Package build turns a map and its kits into a module that the game plays.
//
// [Compile] makes the module's resources and checks them. [Build] also writes the
// file, and can install it in the game. Both add the map's project, the folder
// NAME.files beside it, and what other tools have changed in an earlier build.
package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/modfile"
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
	// Slim leaves out the textures and files that Game has already. The command and
	// the editor set it where [Options.HasTargetGame].
	Slim bool
	// Compress stores colour textures as DXT, where they keep their looks.
	Compress bool
	Progress diag.Progress

	// The rest is for [Build] alone.

	// Output is the .mod file, or a folder for it. It defaults to the map's folder.
	Output string
	// Install puts the module in Game as well.
	Install bool
	// Force replaces a file that was not built from this map, and backs it up.
	Force bool
	// Fresh drops the changes that other tools have made to the module.
	Fresh bool
	// Prefer is the copy of the module, or the project's folder, whose edits win
	// where two have changed one thing in different ways.
	Prefer string
	// DryRun does all but write.
	DryRun bool
}

// TargetGame returns Target, or else the map's target, or else the game that is
// at hand, or else K1.
func (o Options) TargetGame() res.Game {
	if o.Game != nil {
		return cmp.Or(o.Target, o.Map.Target, o.Game.Game, res.K1)
	}
	return cmp.Or(o.Target, o.Map.Target, res.K1)
}

// HasTargetGame reports whether Game is the game that the module is for.
func (o Options) HasTargetGame() bool {
	return o.Game != nil && (o.Game.Game == 0 || o.Game.Game == o.TargetGame())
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
	// Shift is what was added to every X and Y of the map; see [Module].
	Shift geom.Vec2 `json:"shift"`
	Cost  Cost      `json:"cost"`
	// Kept names the files and the other edits that came from the map's project.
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
	files, more, err := modfile.Begin(ctx, modfile.Options{Map: j.Map, Game: j.Game, Fresh: j.Fresh, Prefer: j.Prefer, ReadOnly: true})
	if findings.Add(more...); err != nil {
		return nil, findings.Sorted(), err
	}
	defer files.Close()
	module, more, err := j.compile(ctx, files)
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
	j, findings, err := resolve(ctx, options)
	if err == nil && j.Install {
		err = j.checkGame()
	}
	if err != nil {
		return nil, findings.Sorted(), err
	}
	files, more, err := modfile.Begin(ctx, modfile.Options{
		Map: j.Map, Game: j.Game, Output: j.outputPath(), Install: j.Install,
		Force: j.Force, Fresh: j.Fresh, Prefer: j.Prefer, ReadOnly: j.DryRun, Progress: j.Progress,
	})
	if findings.Add(more...); err != nil {
		return nil, findings.Sorted(), err
	}
	defer files.Close()
	module, more, err := j.compile(ctx, files)
	if findings.Add(more...); err != nil {
		return nil, findings.Sorted(), err
	}
	result, more, err := j.write(ctx, module)
	return result, append(findings, more...).Sorted(), err
}

// checkGame fails, before any work is done, for a module that cannot be installed.
func (j job) checkGame() error {
	switch {
	case j.Game == nil:
		return modfile.CannotInstall.New(j.name, "no game was found to install it in").WithRemedy("Name the game's folder with --game.")
	case j.game == nil:
		return modfile.CannotInstall.New(j.Game.Dir, "this is %s, and the module is for %s", j.Game.Game.Title(), j.target.Title()).
			WithRemedy("Name the other game's folder with --game, or build for this one with --target %s.", j.Game.Game)
	}
	return nil
}

func (j job) outputPath() string {
	path := cmp.Or(j.Output, filepath.Dir(j.Map.Path))
	if disk.IsDir(path) || os.IsPathSeparator(path[len(path)-1]) {
		return filepath.Join(path, j.name+".mod")
	}
	return path
}

// write writes a module while it verifies it.
func (j job) write(ctx context.Context, m *Module) (*Result, diag.List, error) {
	var verified diag.List
	written, findings, err := m.files.Write(ctx, m.file, func() (err error) {
		verified, err = j.verify(ctx, m)
		return err
	})
	if findings.Add(verified...); written == nil {
		return nil, findings, err
	}
	doors := gamefile.GIT{File: m.file.Documents[res.GIT]}.Objects(gamefile.Door)
	result := &Result{
		Path: m.files.Output, Module: m.Name, Area: m.Area, Target: m.Target, Rooms: len(m.Layout.Rooms), Doors: len(doors),
		Shift: m.Shift, Cost: m.Cost, Bytes: written.Bytes, Installed: written.Installed, Backup: written.Backup, Warp: "warp " + m.Name,
	}
	for _, edit := range m.files.Project.Edits() {
		result.Kept = append(result.Kept, edit.String())
	}
	return result, findings, err
}

// Package fix repairs any module, whoever built it, and leaves all else in it as
// it is: links, walkmeshes, the VIS, paths, the minimap, the layout's text, the
// archive, fields and the entry point.
package fix

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/rules"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// Options say what to repair, and where the result goes.
type Options struct {
	// Output is the .mod file to write, or a folder for it. Empty means in place.
	// Whatever is replaced is backed up first.
	Output string
	// Rules are the repairs to make, of [Rules]. None means all.
	Rules []string
	// DryRun lists the changes and writes nothing.
	DryRun bool
}

// Rules returns the names of the repairs, in the order in which they are made.
func Rules() []string { return rules.RepairNames() }

// A Change is one thing that was repaired.
type Change = rules.Change

// A Result tells what was changed.
type Result struct {
	Changes []Change `json:"changes"`
	// Written has the paths of the files that were written, the module's first.
	Written []string `json:"written"`
	// Backups has the paths of the copies of what those replaced.
	Backups []string `json:"backups"`
}

var (
	unknownRule = diag.Kind{
		ID: "unknown-repair", Severity: diag.Error,
		Meaning: "A repair was asked for by a name that none has.",
		Remedy:  "Use the names that `kotorkit fix --help` lists.",
	}
	wrongOutput = diag.Kind{
		ID: "wrong-repair-output", Severity: diag.Error,
		Meaning: "The repaired module would take the place of a file that is not the one being repaired, or get a name that the game does not load.",
		Remedy:  "Name a .mod file with -o, or a folder with a slash at its end.",
	}
	overridden = diag.Kind{
		ID: "repair-overridden", Severity: diag.Warning,
		Meaning: "A repaired file is in the new module, but Override has the broken one, which the game prefers.",
		Remedy:  "Remove it from Override, or run `kotorkit fix` without -o to repair it where it is.",
	}
)

// Module repairs a module. In place, a file that the game takes from Override is
// repaired there, and a module of .rim files gets a .mod beside them.
func Module(ctx context.Context, module *game.Module, options Options) (*Result, diag.List, error) {
	for _, name := range options.Rules {
		if !slices.Contains(Rules(), name) {
			return nil, nil, unknownRule.New(name, "there is no such repair").Suggest(name, Rules())
		}
	}
	path, inPlace, err := outputPath(module, options.Output)
	if err != nil && !options.DryRun {
		return nil, nil, err
	}
	files, changes, err := rules.Repair(ctx, check.Opened(module), options.Rules)
	if err != nil {
		return nil, nil, err
	}
	result := &Result{Changes: changes}
	if options.DryRun || inPlace && len(changes) == 0 {
		return result, nil, nil
	}
	var findings diag.List
	var inModule []res.Entry
	loose := map[string]res.Data{}
	// A module stays as it is if only Override's own versions of its files are at fault.
	rewrite := !inPlace || slices.ContainsFunc(changes, func(c Change) bool { return c.Rule == "archive" })
	for _, file := range files {
		winner, isLoose := inOverride(module, file.ID)
		if isLoose && inPlace {
			loose[winner] = file.Data
		} else if isLoose {
			findings.Add(overridden.New(file.String(), "the game takes %s instead of the repaired one", winner))
		}
		own, isOwn := module.Own().Find(file.Name, file.Type)
		if isOwn || !isLoose || !inPlace {
			inModule = append(inModule, file)
		}
		rewrite = rewrite || !isLoose || isOwn && res.SameBytes(own, res.File(winner))
	}
	if rewrite {
		entries, err := modfile.Repaired(ctx, module.Files[0], module.Own(), inModule)
		if err != nil {
			return nil, findings, err
		}
		if err := result.write(ctx, module, path, func(file *os.File) error { return erf.Write(file, erf.MOD, entries) }); err != nil {
			return nil, findings, err
		}
	}
	for _, path := range slices.Sorted(maps.Keys(loose)) {
		if err := result.write(ctx, module, path, func(file *os.File) error { _, err := loose[path].WriteTo(file); return err }); err != nil {
			return result, findings, err
		}
	}
	return result, findings, nil
}

func outputPath(module *game.Module, output string) (path string, inPlace bool, err error) {
	own := module.Files[0]
	if !strings.EqualFold(filepath.Ext(own), ".mod") {
		own = filepath.Join(filepath.Dir(own), module.Name+".mod")
	}
	if output != "" && (disk.IsDir(output) || os.IsPathSeparator(output[len(output)-1])) {
		output = filepath.Join(output, filepath.Base(own))
	}
	switch {
	case output != "" && !strings.EqualFold(filepath.Ext(output), ".mod"):
		return "", false, wrongOutput.New(output, "a repaired module is always a .mod file")
	case output == "" && disk.Exists(own) && !disk.Same(own, module.Files[0]):
		return "", false, wrongOutput.New(own, "the game loads this file instead of %s, whose repair would replace it", filepath.Base(module.Files[0])).
			WithRemedy("Repair this file, or name another place with -o.")
	}
	return cmp.Or(output, own), output == "" || disk.Same(output, own), nil
}

// inOverride returns the path of the game's loose copy of a resource, if it has one.
func inOverride(module *game.Module, id res.ID) (string, bool) {
	if module.Installation == nil {
		return "", false
	}
	entry, _ := module.Installation.Override().Find(id.Name, id.Type)
	path, ok := entry.Data.(res.File)
	return string(path), ok
}

// write replaces a file, once the new one is whole and the old one has been backed up.
func (r *Result) write(ctx context.Context, module *game.Module, path string, fill func(*os.File) error) error {
	err := safefile.Write(ctx, path, func(file *os.File) error {
		if err := fill(file); err != nil || !disk.Exists(path) {
			return err
		}
		backup, err := safefile.Backup(ctx, backupDir(module.Installation, path), filepath.Base(path), res.File(path))
		if err == nil {
			r.Backups = append(r.Backups, backup)
		}
		return err
	})
	if err == nil {
		r.Written = append(r.Written, path)
	}
	return err
}

// backupDir returns the folder for a copy of a file. In a game it is outside
// modules and Override, where the game would load the copy too.
func backupDir(inst *game.Installation, path string) string {
	dir, _ := disk.Abs(filepath.Dir(path))
	if strings.EqualFold(filepath.Base(dir), "modules") {
		dir = filepath.Dir(dir)
	} else if inst != nil {
		if root, _ := filepath.Abs(inst.Dir); strings.HasPrefix(dir, root+string(filepath.Separator)) {
			dir = root
		}
	}
	return filepath.Join(dir, safefile.BackupFolder)
}

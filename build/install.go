package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// backupFolder is in the game's folder. In modules/, the game would take a
// backup for a module, since it reads a file's name only up to the first dot.
const backupFolder = "kotorkit-backups"

// An installer puts a module in the game.
type installer struct {
	options  Options
	path     string // of the module in the game
	isOutput bool   // the module is built straight to there
	// edited is the installed copy, if it has edits that bear on what is built.
	edited *previous
}

// newInstaller fails, before any work is done, for a module that cannot be installed.
func (b *builder) newInstaller(ctx context.Context, output string) (*installer, error) {
	switch inst := b.Options.Game; {
	case inst == nil:
		return nil, cannotInstall.New(b.name, "no game was found to install it in").WithRemedy("Name the game's folder with --game.")
	case b.game == nil:
		return nil, cannotInstall.New(inst.Dir, "this is %s, and the module is for %s", inst.Game.Title(), b.target.Title()).
			WithRemedy("Name the other game's folder with --game, or build for this one with --target %s.", inst.Game)
	}
	dir := b.game.ModulesDir()
	in := &installer{options: b.Options, path: filepath.Join(dir, b.name+".mod")}
	entries, _ := os.ReadDir(dir) // a game need not have the folder
	var hidden string
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.EqualFold(name, b.name+".mod"):
			in.path = filepath.Join(dir, name)
		case strings.EqualFold(name, b.name+".rim"):
			hidden = filepath.Join(dir, name)
		}
	}
	in.isOutput = samePlace(in.path, output)
	if hidden != "" && !b.Options.Force && !disk.Exists(in.path) {
		return nil, NotOurs.New(hidden, "the game has a module of this name, which %s.mod would hide", b.name).
			WithRemedy("Give the map another id, or replace the game's module with --force.")
	}
	return in, in.inspect(ctx)
}

// inspect looks at the installed module, if there is one.
func (in *installer) inspect(ctx context.Context) error {
	old, err := openPrevious(in.path, in.options)
	if old == nil || !in.options.Compress {
		return err
	}
	if old, err = readPrevious(ctx, in.path, in.options); old.isEdited() {
		in.edited = old
	}
	return err
}

// samePlace reports whether two paths name one file, which need not exist.
func samePlace(a, b string) bool {
	return disk.Same(a, b) || strings.EqualFold(filepath.Base(a), filepath.Base(b)) && disk.Same(filepath.Dir(a), filepath.Dir(b))
}

// replace has fill write the successor of the installed module, and backs that
// one up before it goes.
func (in *installer) replace(ctx context.Context, result *Result, fill func(*os.File, *previous) error) error {
	var backup string
	err := safefile.Write(ctx, in.path, func(file *os.File) error {
		old, err := readPrevious(ctx, in.path, in.options)
		if err != nil {
			return err
		}
		if err := fill(file, old); err != nil || !disk.Exists(in.path) {
			return err
		}
		backup = in.backupPath(old != nil)
		return safefile.WriteData(ctx, backup, res.File(in.path))
	})
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		return cannotInstall.New(filepath.Dir(in.path), "the game's folder is read-only for you, or the game has the module open: %s", diag.From(err).Message).
			WithRemedy("Close the game. If it is under Program Files, run kotorkit as administrator, or copy %s there yourself.", filepath.Base(in.path))
	}
	if err == nil {
		result.Installed, result.Backup = in.path, backup
	}
	return err
}

// backupPath returns where the installed module is to be kept. One that lives on
// in its successor is kept until the next install, and any other for good.
func (in *installer) backupPath(succeeded bool) string {
	stem := filepath.Join(in.options.Game.Dir, backupFolder, res.Fold(strings.TrimSuffix(filepath.Base(in.path), filepath.Ext(in.path))))
	if succeeded {
		return stem + "-previous.mod"
	}
	for n := 1; ; n++ {
		if path := fmt.Sprintf("%s-%d.mod", stem, n); !disk.Exists(path) {
			return path
		}
	}
}

package modfile

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/checksum"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// Uninstalled tells what [Uninstall] did.
type Uninstalled struct {
	Module string `json:"module"`
	// Removed are the files that are gone from the game, and Restored those that
	// are back as they were before the install.
	Removed  []string `json:"removed"`
	Restored []string `json:"restored"`
	// Backup is where the module is kept.
	Backup string `json:"backup,omitzero"`

	findings diag.List
}

// Uninstall takes a module that kotorkit built out of a game, with its files in
// Override, and puts back what they replaced. It deletes nothing without a copy
// that a build could not make again.
func Uninstall(ctx context.Context, inst *game.Installation, module string) (*Uninstalled, diag.List, error) {
	u := &Uninstalled{Module: strings.TrimSuffix(res.Fold(module), ".mod")}
	if !res.IsPlainName(u.Module) {
		return nil, nil, notInstalled.New(module, "this is not a module's id")
	}
	path, m := installedPath(inst, u.Module), readManifest(inst, u.Module)
	c, err := openCopy(path)
	switch isThere := disk.Exists(path); {
	case !isThere && !m.exists:
		return nil, nil, notInstalled.New(module, "%s has no %s.mod", inst.ModulesDir(), u.Module)
	case errors.Is(err, errNotBuilt) && (!m.exists || m.Replaced == "" || !res.SameBytes(res.File(path), res.File(filepath.Join(gameBackupDir(inst), m.Replaced)))),
		err != nil && !m.exists:
		return nil, nil, notInstalled.New(path, "%v", err).WithRemedy("Remove it in the way that it was installed.")
	case isThere:
		isAsBuilt := c != nil && err == nil && c.read(ctx) == nil && !c.isEdited()
		if err := u.backUp(ctx, inst, path, isAsBuilt && m.exists, m.Map); err != nil {
			return nil, u.findings, explainInstall(path, err)
		}
	}
	if !m.exists {
		m.Replaced = replacedWithoutManifest(inst, u.Module)
	}
	if err := u.undo(ctx, inst, path, m); err != nil {
		return nil, u.findings, explainInstall(path, err)
	}
	return u, u.findings, nil
}

// backUp keeps the module until the next install if its map is there to build it
// again, and otherwise for good.
func (u *Uninstalled) backUp(ctx context.Context, inst *game.Installation, path string, isAsBuilt bool, mapPath string) (err error) {
	if isAsBuilt && disk.Exists(mapPath) {
		u.Backup = previousPath(inst, u.Module)
		return safefile.WriteData(ctx, u.Backup, res.File(path))
	}
	if u.Backup, err = safefile.Backup(ctx, gameBackupDir(inst), u.Module+".mod", res.File(path)); err == nil {
		u.findings.Add(backedUp.New(path, "it may hold changes that no project has, and is kept as %s", u.Backup).
			WithRemedy("To take them into the project, build its map with --prefer \"%s\".", u.Backup))
	}
	return err
}

func (u *Uninstalled) undo(ctx context.Context, inst *game.Installation, path string, m *manifest) error {
	if err := safefile.CheckNotOpen(path); err != nil {
		return err
	}
	for _, file := range m.Override {
		if err := u.removeOverride(ctx, inst, file); err != nil {
			return err
		}
	}
	if err := u.remove(ctx, inst, path, m.Replaced); err != nil {
		return err
	}
	if m.Previous != nil {
		return m.Previous.save(ctx, inst, u.Module)
	}
	return safefile.Remove(manifestPath(inst, u.Module))
}

func (u *Uninstalled) removeOverride(ctx context.Context, inst *game.Installation, file overrideFile) error {
	path := file.path(inst)
	if file.isMoved() && disk.Exists(path) {
		return nil // a later mod has put its own there
	}
	if found, err := checksum.Of(res.File(path)); disk.Exists(path) && (err != nil || found.String() != file.Checksum) {
		if strings.EqualFold(filepath.Ext(file.Name), ".mod") {
			return nil // a module that shares the area, and now holds another mod's work
		}
		backup, err := safefile.Backup(ctx, gameBackupDir(inst), file.Name, res.File(path))
		if err != nil {
			return err
		}
		u.findings.Add(backedUp.New(path, "it had been changed since it was installed, and is kept as %s", backup))
	}
	return u.remove(ctx, inst, path, file.Replaced)
}

// remove puts the backup with this name in the place of a file, or else deletes that.
func (u *Uninstalled) remove(ctx context.Context, inst *game.Installation, path, replaced string) error {
	backup := filepath.Join(gameBackupDir(inst), replaced)
	if replaced != "" && disk.Exists(backup) {
		u.Restored = append(u.Restored, path)
		return safefile.WriteData(ctx, path, res.File(backup))
	}
	if replaced != "" {
		u.findings.Add(unreadableCopy.New(backup, "this backup is gone, so what %s replaced cannot be put back", filepath.Base(path)).
			WithRemedy("Install the mod that it came from again."))
	}
	if disk.Exists(path) {
		u.Removed = append(u.Removed, path)
	}
	return safefile.Remove(path)
}

// replacedWithoutManifest returns the latest backup of a module that kotorkit did
// not build. An install from before manifests left nothing else to go by.
func replacedWithoutManifest(inst *game.Installation, module string) (name string) {
	for n := 1; ; n++ {
		path := filepath.Join(gameBackupDir(inst), fmt.Sprintf("%s-%d.mod", module, n))
		if !disk.Exists(path) {
			return name
		}
		if _, err := openCopy(path); errors.Is(err, errNotBuilt) {
			name = filepath.Base(path)
		}
	}
}

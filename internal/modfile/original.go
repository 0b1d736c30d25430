package modfile

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// NoOriginal is the kind of finding for an extension that has nothing to be built on.
var NoOriginal = diag.Kind{
	ID: "no-original-module", Severity: diag.Error,
	Meaning: "The map extends a module, and no copy of that module without the map's changes is at hand.",
	Remedy:  "Name the game that has the module with --game.",
}

// An Original is the module that a map extends, as it was before kotorkit installed
// any extension of it. It is a source with the whole look-up order.
type Original struct {
	res.Source
	// Own is what its archives hold.
	Own *res.Set

	game *game.Installation // may be nil
	// moved are the files that an install has taken out of Override.
	moved []overrideFile
}

// originalFile is where a project keeps a module that is not the game's.
const originalFile = "original.mod"

// keepOriginal stores in the project of a saved map the module that it extends,
// unless that is the game's own, which each build reads anew.
func keepOriginal(ctx context.Context, m *indoor.Map, module *game.Module) error {
	if inst := module.Installation; inst != nil {
		if own, err := inst.Module(module.Name); err == nil && disk.Same(own.Files[0], module.Files[0]) {
			return nil
		}
	}
	return safefile.Write(ctx, (&Project{Dir: m.ProjectDir()}).ownPath(originalFile), func(file *os.File) error {
		return erf.Write(file, erf.MOD, module.Own().Entries())
	})
}

// OpenOriginal returns the module that a map extends. inst may be nil.
func OpenOriginal(m *indoor.Map, inst *game.Installation) (o *Original, err error) {
	name := res.Fold(m.Settings.Extends.Module)
	o = &Original{game: inst}
	kept := (&Project{Dir: m.ProjectDir()}).ownPath(originalFile)
	switch {
	case m.ProjectDir() != "" && disk.Exists(kept):
		if o.Own, err = erf.Open(kept); err != nil {
			return nil, NoOriginal.Wrap(kept, err).WithRemedy("Put a copy of %s.mod there.", name)
		}
	case inst == nil:
		return nil, NoOriginal.New(name, "the map extends this module, and no copy of the game that it is for was found")
	default:
		if o.Own, err = originalIn(inst, name); err != nil {
			return nil, err
		}
	}
	if o.Source = o.Own; inst == nil {
		return o, nil
	}
	moved := new(res.Set)
	for _, file := range readManifest(inst, name).Override {
		if id, ok := res.ParseID(file.Name); ok && file.isMoved() {
			backup := filepath.Join(gameBackupDir(inst), file.Replaced)
			moved.Add(res.Entry{ID: id, Data: res.File(backup), Origin: backup})
			o.moved = append(o.moved, file)
		}
	}
	o.Source = res.Chain{inst.Override(), moved, inst.Patch(), o.Own, inst}
	return o, nil
}

// originalIn returns what a module's archives held before it was extended.
func originalIn(inst *game.Installation, name string) (*res.Set, error) {
	module, err := inst.Module(name)
	if err != nil {
		return nil, err
	}
	path := module.Files[0]
	if !isExtension(path) {
		return module.Own(), nil
	}
	var archives []string
	for m := readManifest(inst, name); m != nil && m.Replaced != "" && archives == nil; m = m.Previous {
		if backup := filepath.Join(gameBackupDir(inst), m.Replaced); !isExtension(backup) {
			archives = append(archives, backup)
		}
	}
	if len(module.Files) > 1 {
		archives = append(archives, module.Files[1]) // a .rim brings its companions
	}
	if archives == nil {
		return nil, NoOriginal.New(path, "it is a build of an extension, and the module that it replaced is gone").WithRemedy("Put the original back in its place.")
	}
	own := new(res.Set)
	for _, path := range archives {
		archive, err := game.OpenModule(nil, path)
		if err != nil {
			return nil, NoOriginal.New(path, "this copy of the module from before it was extended cannot be read: %s", diag.From(err).Message).
				WithRemedy("Delete %s, and install again the mods that had changed it.", module.Files[0])
		}
		for _, entry := range archive.Own().Entries() {
			own.Add(entry)
		}
	}
	return own, nil
}

// isExtension reports whether a file was built from a map that extends a module.
func isExtension(path string) bool {
	if !strings.EqualFold(filepath.Ext(path), ".mod") {
		return false
	}
	c, err := openCopy(path)
	if c == nil || err != nil {
		return false
	}
	stored, err := c.storedMap()
	return err == nil && stored.Settings.Extends != nil
}

// encode returns a document as the original has it, byte for byte, unless it has changed.
func (o *Original) encode(id res.ID, d Documents) res.Data {
	if o != nil {
		if entry, ok := o.Own.Find(id.Name, id.Type); ok {
			// A copy in Override is the one that was loaded.
			winner, _ := o.Find(id.Name, id.Type)
			if was, err := gamefile.Read(winner); err == nil && was.Equal(d[id.Type]) {
				return entry.Data
			}
		}
	}
	return res.Memory(d[id.Type].Encode())
}

// Changes returns the resources of an extension that its original lacks, or has otherwise.
func (m *Module) Changes() []res.Entry {
	return slices.DeleteFunc(append(m.documentEntries(), m.Files...), func(file res.Entry) bool {
		was, ok := m.Original.Own.Find(file.Name, file.Type)
		return ok && res.SameBytes(was, file)
	})
}

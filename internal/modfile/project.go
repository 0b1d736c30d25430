package modfile

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// What kotorkit keeps in a project is in one folder, which does not go into the module.
const (
	ownFolder      = "kotorkit"
	rememberedFile = "map.json" // see [indoor.Map.Remember]
	editsFile      = "edits.gff"
	backupFolder   = "backups"
)

// A Project is the folder beside a map, as it was when it was opened. As a
// [res.Source] it has the folder's files.
type Project struct {
	// Dir need not exist. It is empty for a map that has no file.
	Dir string

	edits edits
	// taken has each file as it came from a copy of the module, where it did.
	taken edits
	names []moduleName
}

// Open reads the project of a map.
func Open(m *indoor.Map) (*Project, diag.List, error) {
	p := &Project{Dir: m.ProjectDir(), edits: edits{}, taken: edits{}}
	if !disk.IsDir(p.Dir) {
		return p, nil, nil
	}
	if err := p.readEdits(); err != nil {
		return nil, nil, badProject.Wrap(p.ownPath(editsFile), err)
	}
	findings, err := p.readFiles(m)
	return p, findings, err
}

func (p *Project) ownPath(names ...string) string {
	return filepath.Join(append([]string{p.Dir, ownFolder}, names...)...)
}

func (p *Project) readEdits() error {
	data, err := res.ReadUpTo(res.File(p.ownPath(editsFile)), gff.MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	file, err := gff.Decode(data)
	if err != nil {
		return err
	}
	all, err := decodeEdits(file.Root.List("Edits"))
	for key, e := range all {
		if e.Action == PutFile {
			p.taken[key] = e
		} else {
			p.edits[key] = e
		}
	}
	for _, s := range file.Root.List("BuiltAs") {
		p.names = append(p.names, moduleName{s.Text("Module"), s.Text("Area")})
	}
	return err
}

// saveEdits writes all that is not a file of the folder.
func (p *Project) saveEdits(ctx context.Context) error {
	all := edits{}
	for key, e := range p.edits {
		if e.Action != PutFile {
			all[key] = e
		} else if p.taken[key] != nil {
			all[key] = p.taken[key]
		}
	}
	names := gff.List{}
	for _, name := range p.names {
		names = append(names, &gff.Struct{Fields: []gff.Field{{Label: "Module", Value: gff.String(name.module)}, {Label: "Area", Value: gff.String(name.area)}}})
	}
	return safefile.Update(ctx, p.ownPath(editsFile), encodeEdits(all, gff.Field{Label: "BuiltAs", Value: names}))
}

// Find implements [res.Source]. An image that the game cannot read is found as a TGA.
func (p *Project) Find(name string, types ...res.Type) (res.Entry, bool) {
	for _, t := range types {
		if id := res.NewID(name, t); p.edits[fileKey(id)] != nil && p.edits[fileKey(id)].Action == PutFile {
			return res.Entry{ID: id, Data: p.edits[fileKey(id)].data, Origin: p.Dir}, true
		}
	}
	return res.Entry{}, false
}

// Entries returns the folder's files, in the order of their names.
func (p *Project) Entries() (entries []res.Entry) {
	for _, e := range p.Edits() {
		if id, ok := res.ParseID(filepath.Base(e.Path)); ok {
			if entry, ok := p.Find(id.Name, id.Type); ok {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// Edits returns the project's files and its other edits, in the order of their keys.
func (p *Project) Edits() []*Edit { return p.edits.sorted() }

// describe says where a person finds an edit.
func (p *Project) describe(e *Edit) string {
	if id, ok := e.File(); ok && e.Action == PutFile {
		return cmp.Or(e.Path, filepath.Join(p.Dir, fileName(id)))
	}
	return p.ownPath(editsFile)
}

// Drop takes the edits with these keys out of a map's project, and returns the
// folder in which a copy of them is kept.
func Drop(ctx context.Context, m *indoor.Map, keys ...string) (backups string, err error) {
	unlock, err := safefile.Lock(ctx, m.ProjectDir())
	if err != nil {
		return "", err
	}
	defer unlock()
	p, _, err := Open(m) // under the lock, or what a build takes in meanwhile would be lost
	if err != nil {
		return "", err
	}
	saved := maps.Clone(p.edits)
	for _, key := range keys {
		delete(p.edits, key)
	}
	return p.ownPath(backupFolder), p.save(ctx, saved)
}

// save makes the folder, which holds the edits saved, hold the project's. What
// that replaces or removes is backed up first.
func (p *Project) save(ctx context.Context, saved edits) error {
	changed := changedKeys(saved, p.edits)
	if slices.ContainsFunc(changed, func(key string) bool { return saved[key] != nil && saved[key].Action != PutFile }) && disk.Exists(p.ownPath(editsFile)) {
		if _, err := p.backUp(ctx, p.ownPath(editsFile)); err != nil {
			return err
		}
	}
	for _, key := range changed {
		if err := p.saveFile(ctx, saved[key], p.edits[key]); err != nil {
			return err
		}
	}
	return p.saveEdits(ctx)
}

func (p *Project) backUp(ctx context.Context, path string) (string, error) {
	return safefile.Backup(ctx, p.ownPath(backupFolder), filepath.Base(path), res.File(path))
}

// put writes a file in the folder, and returns the backup of a different one that was there, if any.
func (p *Project) put(ctx context.Context, path string, data res.Data) (backup string, err error) {
	if disk.Exists(path) && !res.SameBytes(res.File(path), data) {
		if backup, err = p.backUp(ctx, path); err != nil {
			return "", err
		}
	}
	return backup, safefile.WriteData(ctx, path, data)
}

// saveFile replaces the file of one edit by that of another. Either may be nil, or no file.
func (p *Project) saveFile(ctx context.Context, old, e *Edit) error {
	dir, oldPath := p.Dir, ""
	if old != nil && old.Path != "" {
		dir, oldPath = filepath.Dir(old.Path), old.Path
		if _, err := p.backUp(ctx, oldPath); err != nil {
			return err
		}
	}
	if e != nil && e.Action == PutFile {
		id, _ := e.File()
		if e.Path = filepath.Join(dir, fileName(id)); strings.EqualFold(e.Path, oldPath) {
			e.Path, oldPath = oldPath, ""
		}
		// A file that stays out of the module, such as a look's texture, may have this path.
		if _, err := p.put(ctx, e.Path, e.data); err != nil {
			return err
		}
		p.taken[e.Key] = e
	}
	if oldPath == "" {
		return nil
	}
	return safefile.Remove(oldPath)
}

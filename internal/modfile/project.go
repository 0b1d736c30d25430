package modfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/checksum"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/internal/texture"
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

// walk visits the files in dir and below it, but not hidden ones. Projects come
// from strangers, so it follows no link.
func walk(dir string, visit func(path string, entry fs.DirEntry) error) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := name != "." && err == nil && strings.HasPrefix(entry.Name(), "."); {
		case err != nil:
			return badProject.Wrap(filepath.Join(dir, name), err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
			return nil
		}
		return visit(filepath.Join(dir, name), entry)
	})
}

func (p *Project) readFiles(m *indoor.Map) (findings diag.List, err error) {
	screen := filepath.Join(filepath.Dir(m.Path), filepath.FromSlash(strings.ReplaceAll(m.Settings.LoadScreen, `\`, "/")))
	own := strings.ToLower(p.ownPath()) + string(filepath.Separator)
	err = walk(p.Dir, func(path string, entry fs.DirEntry) error {
		name := strings.ToLower(entry.Name())
		if strings.HasPrefix(strings.ToLower(path), own) || name == "thumbs.db" || name == "desktop.ini" || strings.EqualFold(path, screen) {
			return nil
		}
		e, skipped, err := readFile(path, entry)
		switch {
		case err != nil:
			return badProject.Wrap(path, err)
		case skipped != "":
			findings.Add(skippedFile.New(path, "%s", skipped))
		case p.edits[e.Key] != nil && p.edits[e.Key].Action == PutFile:
			findings.Add(skippedFile.New(path, "the module gets %s from %s instead", e, p.edits[e.Key].Path))
		default:
			if taken := p.taken[e.Key]; taken != nil {
				e.was = taken.was
			}
			p.edits[e.Key] = e
		}
		return nil
	})
	return findings, err
}

// readFile returns the edit that a file of the folder is, or else why it is none.
func readFile(path string, entry fs.DirEntry) (e *Edit, skipped string, err error) {
	id, ok := resourceOf(entry.Name())
	switch {
	case entry.Type()&fs.ModeSymlink != 0 || !disk.IsFileMode(entry.Type()):
		return nil, "it is a link or a device, not a file", nil
	case !ok || id.Type == res.MOD || id == recordID || id == indoor.Stored:
		return nil, "a module cannot hold a file of this name or type", nil
	case len(id.Name) > res.MaxNameLength:
		return nil, fmt.Sprintf("its name has %d characters, and a ResRef has at most %d", len(id.Name), res.MaxNameLength), nil
	}
	file := res.Entry{ID: id, Data: res.File(path)}
	if texture.IsImage(id.Type) {
		image := texture.FromImage(file)
		if info, err := image.Info(); id.Type == res.PNG || err == nil && info.Foreign {
			converted, err := image.ModuleFiles(texture.Changes{})
			if err != nil {
				return nil, "", err
			}
			file = converted[0]
		}
	}
	sum, err := checksum.Of(file.Data)
	return &Edit{Key: fileKey(file.ID), Action: PutFile, Path: path, value: gff.String(sum.String()), data: checksum.Known(file.Data, sum)}, "", err
}

// fileName returns the name that a resource has in the folder. A module may hold
// ResRefs that no system takes as a file's name, and those are percent-encoded.
func fileName(id res.ID) string {
	if name := id.String(); safefile.IsPortable(name) && !strings.ContainsFunc(id.Name, func(r rune) bool { return r == '%' || r == '.' || r > '~' }) {
		return name
	}
	var name strings.Builder
	for _, b := range []byte(id.Name) {
		fmt.Fprintf(&name, "%%%02x", b)
	}
	return name.String() + "." + id.Type.String()
}

// resourceOf is the inverse of [fileName].
func resourceOf(name string) (res.ID, bool) {
	plain, err := url.PathUnescape(name)
	id, ok := parseFileName(plain)
	return id, ok && err == nil && id.Name != "" && strings.Count(name, ".") == 1 && !strings.ContainsFunc(name, func(r rune) bool { return r > '~' })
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

// Edits returns the project's files and its other edits, in the order of their keys.
func (p *Project) Edits() []*Edit { return p.edits.sorted() }

// describe says where a person finds an edit.
func (p *Project) describe(e *Edit) string {
	if id, ok := e.File(); ok && e.Action == PutFile {
		return cmp.Or(e.Path, filepath.Join(p.Dir, fileName(id)))
	}
	return p.ownPath(editsFile)
}

// Drop takes the edits with these keys out of the project, and returns the
// folder in which a copy of them is kept.
func (p *Project) Drop(ctx context.Context, keys ...string) (backups string, err error) {
	unlock, err := safefile.Lock(ctx, p.Dir)
	if err != nil {
		return "", err
	}
	defer unlock()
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
		if err := safefile.WriteData(ctx, e.Path, e.data); err != nil {
			return err
		}
		p.taken[e.Key] = e
	}
	if oldPath == "" {
		return nil
	}
	return os.Remove(oldPath)
}

package modfile

import (
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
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

// walk visits the files in dir and below it, but not hidden ones. Projects come
// from strangers, so it follows no link.
func walk(dir string, visit func(path string, entry fs.DirEntry) error) error {
	top := dir + string(filepath.Separator) // dir itself may be one
	return filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		switch hidden := path != top && err == nil && strings.HasPrefix(entry.Name(), "."); {
		case err != nil:
			return badProject.Wrap(filepath.Clean(path), err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
			return nil
		}
		return visit(path, entry)
	})
}

func (p *Project) readFiles(m *indoor.Map) (findings diag.List, err error) {
	screen := filepath.Join(filepath.Dir(m.Path), filepath.FromSlash(strings.ReplaceAll(m.Settings.LoadScreen, `\`, "/")))
	own := strings.ToLower(p.ownPath()) + string(filepath.Separator)
	// A look's textures go in under names of their own, so that they reach only its rooms.
	ofLooks := map[string]bool{}
	for _, file := range m.LookFiles() {
		ofLooks[strings.ToLower(filepath.Join(p.Dir, file))] = true
	}
	err = walk(p.Dir, func(path string, entry fs.DirEntry) error {
		name := strings.ToLower(entry.Name())
		if strings.HasPrefix(strings.ToLower(path), own) || name == "thumbs.db" || name == "desktop.ini" || strings.EqualFold(path, screen) || ofLooks[strings.ToLower(path)] {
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
	case !ok || id.Type == res.MOD || id == recordFile || id == indoor.Stored:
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

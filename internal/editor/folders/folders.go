// Package folders knows which folders a person has chosen, remembers them from
// run to run, and keeps the editor inside them.
package folders

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/safefile"
)

// mostRecent is how many maps are remembered.
const mostRecent = 8

// Choices are what is remembered.
type Choices struct {
	Game   string   `json:"game,omitzero"`
	Kits   []string `json:"kits,omitempty"`
	Recent []string `json:"recent,omitempty"` // maps, the latest first
}

// Folders is the set of chosen folders. It is safe for concurrent use.
type Folders struct {
	home string

	mu      sync.Mutex
	choices Choices
	chosen  []string // with links resolved
}

// Open returns the folders for a home, which is the first of them. The error
// says why earlier choices are forgotten; the result serves all the same.
func Open(home string) (*Folders, error) {
	f := &Folders{home: home}
	f.Choose(home)
	choices, err := f.stored()
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	}
	if err != nil {
		return f, forgotten.Wrap(f.choicesPath(), err)
	}
	f.choices = choices
	for _, path := range f.choices.Recent {
		f.ChooseFile(path)
	}
	return f, nil
}

func (f *Folders) choicesPath() string { return filepath.Join(f.home, "editor.json") }

func (f *Folders) stored() (choices Choices, err error) {
	data, err := jsonfile.Read(f.choicesPath())
	if err == nil {
		err = jsonfile.Decode(data, &choices)
	}
	return choices, err
}

// Home returns the folder that holds a person's work unless they choose another.
func (f *Folders) Home() string { return f.home }

// Maps returns the usual folder for maps.
func (f *Folders) Maps() string { return filepath.Join(f.home, "maps") }

// Kits returns the usual folder for kits.
func (f *Folders) Kits() string { return filepath.Join(f.home, "kits") }

// Choices returns what is remembered. Callers must not change it.
func (f *Folders) Choices() Choices {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.choices
}

// Remember changes the choices and saves them. They hold for this run even if
// that fails. change is made to the saved choices too, which another running
// editor may have added to.
func (f *Folders) Remember(ctx context.Context, change func(*Choices)) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.choices.Kits, f.choices.Recent = slices.Clone(f.choices.Kits), slices.Clone(f.choices.Recent)
	change(&f.choices)
	err := safefile.Write(ctx, f.choicesPath(), func(file *os.File) error {
		choices := f.choices
		if stored, err := f.stored(); err == nil {
			change(&stored)
			choices = stored
		}
		data, err := jsonfile.Encode(choices)
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	})
	if err != nil {
		return forgotten.Wrap(f.choicesPath(), err)
	}
	return nil
}

// Used puts a map first among the recent ones.
func (c *Choices) Used(path string) {
	c.Recent = slices.Insert(slices.DeleteFunc(c.Recent, func(other string) bool { return other == path }), 0, path)
	c.Recent = c.Recent[:min(len(c.Recent), mostRecent)]
}

// Choose lets the editor read and write maps and what is made from them in dir
// and below it, for this run.
func (f *Folders) Choose(dir string) {
	dir = resolved(dir)
	f.mu.Lock()
	defer f.mu.Unlock()
	if !slices.Contains(f.chosen, dir) {
		f.chosen = append(f.chosen, dir)
	}
}

// ChooseFile chooses the folder of a file that a person has named.
func (f *Folders) ChooseFile(path string) { f.Choose(filepath.Dir(path)) }

// Allow returns path as it is spelled on disk, if it has one of these extensions and,
// wherever its links lead, lies in a chosen folder.
func (f *Folders) Allow(path string, extensions ...string) (string, error) {
	if path = filepath.Clean(path); !filepath.IsAbs(path) {
		return "", outside.New(path, "this is not a full path")
	}
	path = disk.Spelled(path)
	if !HasExtension(path, extensions) {
		return "", badName.New(path, "the name must end in %s", strings.Join(extensions, " or "))
	}
	if !safefile.IsPortable(filepath.Base(path)) {
		return "", badName.New(path, "not every system can have a file of this name")
	}
	if name := filepath.Base(path); strings.TrimSpace(strings.TrimSuffix(name, filepath.Ext(name))) == "" {
		return "", badName.New(path, "the file needs a name before its extension")
	}
	return f.inside(path)
}

// inside returns path if, wherever its links lead, it lies in a chosen folder.
func (f *Folders) inside(path string) (string, error) {
	target := resolved(path)
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, dir := range f.chosen {
		if inner, err := filepath.Rel(dir, target); err == nil && filepath.IsLocal(inner) {
			return path, nil
		}
	}
	return "", outside.New(target, "this lies outside the folders that you have chosen")
}

// HasExtension reports whether a name ends in one of the extensions, in any case.
func HasExtension(name string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// resolved follows the links in a path whose end need not exist yet.
func resolved(path string) string {
	const mostLinks = 40
	rest := ""
	for links := 0; links < mostLinks; {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return filepath.Join(target, rest)
		}
		parent := filepath.Dir(path)
		if target, err := os.Readlink(path); err == nil { // a link to nothing, so far
			links++
			if !filepath.IsAbs(target) {
				target = filepath.Join(resolved(parent), target)
			}
			path = target
		} else if parent != path {
			path, rest = parent, filepath.Join(filepath.Base(path), rest)
		} else {
			break
		}
	}
	return filepath.Join(path, rest)
}

var (
	outside = diag.Kind{
		ID: "outside-folders", Severity: diag.Error,
		Meaning: "The editor was asked to read or write a file outside the folders that were chosen.",
		Remedy:  "Go to the file's own folder in the editor's file window, and choose it there.",
	}
	badName = diag.Kind{
		ID: "bad-file-name", Severity: diag.Error,
		Meaning: "A file's name has the wrong extension, or is one that Windows does not allow.",
		Remedy:  "Use letters, digits, spaces, dashes and underscores.",
	}
	unlisted = diag.Kind{
		ID: "unlisted-folder", Severity: diag.Error,
		Meaning: "The editor's file window could not list a folder.",
		Remedy:  "Check the path, or go there step by step.",
	}
	forgotten = diag.Kind{
		ID: "choices-forgotten", Severity: diag.Warning,
		Meaning: "The editor could not read or write the file in which it remembers folders and recent maps.",
		Remedy:  "Delete the file, or set KOTORKIT_HOME to a folder that you may write in.",
	}
)

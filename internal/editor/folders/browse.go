package folders

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/safefile"
)

// A Listing is the names in one folder, for choosing a folder or a file.
type Listing struct {
	Path    string  `json:"path"`
	Parent  string  `json:"parent"` // empty at the top
	Entries []Entry `json:"entries"`
	// Places are good folders to start from.
	Places []Entry `json:"places"`
}

// An Entry is a folder or a file.
type Entry struct {
	Name   string `json:"name"`
	Path   string `json:"path"`
	Folder bool   `json:"folder"`
}

// Browse lists the folders in dir, and the files with these extensions. It
// opens no file. dir is as a person typed or pasted it, and may name a file.
func (f *Folders) Browse(dir string, extensions []string) (Listing, error) {
	dir, err := filepath.Abs(cmp.Or(withHome(strings.Trim(dir, "\" \t")), f.Maps()))
	if err != nil {
		return Listing{}, unlisted.Wrap(dir, err)
	}
	if dir == f.Maps() || dir == f.home {
		_ = os.MkdirAll(dir, 0o777) // a failure shows in the listing
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return Listing{}, unlisted.New(dir, "this folder does not exist, or you may not look into it")
	}
	listing := Listing{Path: dir, Places: f.places()}
	if parent := filepath.Dir(dir); parent != dir {
		listing.Parent = parent
	}
	var files []Entry
	for _, entry := range entries {
		name := entry.Name()
		switch path := filepath.Join(dir, name); {
		case strings.HasPrefix(name, "."):
		case !entry.Type().IsRegular() && disk.IsDir(path):
			listing.Entries = append(listing.Entries, Entry{name, path, true})
		case HasExtension(name, extensions):
			files = append(files, Entry{name, path, false})
		}
	}
	listing.Entries = append(byName(listing.Entries), byName(files)...)
	return listing, nil
}

// withHome spells out a leading "~" as the user's folder.
func withHome(path string) string {
	rest, ok := strings.CutPrefix(path, "~")
	if user, err := os.UserHomeDir(); ok && err == nil && (rest == "" || os.IsPathSeparator(rest[0])) {
		return filepath.Join(user, rest)
	}
	return path
}

// Make adds a folder to one that was chosen, and returns its path.
func (f *Folders) Make(parent, name string) (string, error) {
	if name = strings.TrimSpace(name); !safefile.IsPortable(name) || strings.HasPrefix(name, ".") {
		return "", badName.New(name, "a folder cannot have this name")
	}
	path, err := f.inside(filepath.Join(parent, name))
	if err != nil {
		return "", err
	}
	return path, os.MkdirAll(path, 0o777)
}

func byName(entries []Entry) []Entry {
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return entries
}

func (f *Folders) places() []Entry {
	var places []Entry
	if user, err := os.UserHomeDir(); err == nil {
		places = append(places, Entry{"Home", user, true})
		for _, name := range []string{"Desktop", "Documents", "Downloads"} {
			places = append(places, Entry{name, filepath.Join(user, name), true})
		}
	}
	if runtime.GOOS == "windows" {
		// Windows often keeps the desktop and the documents there instead.
		places = append(places, Entry{"OneDrive", os.Getenv("OneDrive"), true})
		for drive := 'C'; drive <= 'Z'; drive++ {
			places = append(places, Entry{string(drive) + ":", string(drive) + `:\`, true})
		}
	} else {
		places = append(places, Entry{"Computer", "/", true})
	}
	places = slices.DeleteFunc(places, func(place Entry) bool { return !disk.IsDir(place.Path) })
	return slices.Insert(places, 0, Entry{"My maps", f.Maps(), true})
}

package game

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
)

// A folder is a listing in which names match in any letter case, as the game's
// do. Going through listings also keeps a path from a key file inside the game.
type folder struct {
	place
	names    map[string]string // by their lower-case form
	replaced map[string]place  // likewise, those that lie elsewhere; see withWorkshop
	findings diag.List
}

// A place is a file or a folder.
type place struct {
	path  string // for the system
	label string // for people: from the game's folder, with forward slashes
}

func (p place) child(name string) place {
	return place{filepath.Join(p.path, name), path.Join(p.label, name)}
}

// readDir is [os.ReadDir] without the sorting, which a large Override would feel.
func readDir(dir string) ([]fs.DirEntry, error) {
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.ReadDir(-1)
}

func list(p place) *folder {
	f := &folder{place: p, names: map[string]string{}}
	entries, err := readDir(p.path)
	if err != nil {
		f.findings.Add(unreadableFolder.Wrap(p.path, err))
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return compareTwins(a.Name(), b.Name()) })
	for _, entry := range entries {
		lower := strings.ToLower(entry.Name())
		if winner, taken := f.names[lower]; taken {
			f.findings.Add(twins(p, winner, entry.Name()))
		} else {
			f.names[lower] = entry.Name()
		}
	}
	return f
}

// compareTwins puts first the spelling that counts: the one in lower case, which
// is what the Linux edition reads.
func compareTwins(a, b string) int { return strings.Compare(b, a) }

func twins(parent place, winner, loser string) diag.Finding {
	return caseTwins.New(parent.child(loser).label, "its name differs only in letter case from %s, which is used instead", winner)
}

// child returns the place of a name, whether or not anything is there.
func (f *folder) child(name string) place {
	if other, ok := f.replaced[strings.ToLower(name)]; ok {
		return other
	}
	return f.place.child(name)
}

// find returns the file or folder with this name.
func (f *folder) find(name string) (place, bool) {
	actual, ok := f.names[strings.ToLower(name)]
	if !ok {
		return place{}, false
	}
	return f.child(actual), true
}

func (f *folder) has(name string) bool {
	_, ok := f.find(name)
	return ok
}

// sub lists the folder at a path with forward slashes. An absent one is empty.
func (f *folder) sub(path string) *folder {
	for name := range strings.SplitSeq(path, "/") {
		if name == "." {
			continue
		}
		if found, ok := f.find(name); ok {
			f = list(found)
		} else {
			f = &folder{place: f.child(name)}
		}
	}
	return f
}

// sorted returns the lower-case names in order.
func (f *folder) sorted() []string { return slices.Sorted(maps.Keys(f.names)) }

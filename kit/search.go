package kit

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/safefile"
)

// searchDepth lets a kit lie in a folder of its own, and one too deep after unzipping.
const searchDepth = 2

// A search collects the kits that [Open] finds on disk.
type search struct {
	kits     []*Kit
	zipped   []zipped
	findings diag.List
}

func (s *search) path(ctx context.Context, path string) {
	if name := filepath.Base(path); name == "." || name == ".." {
		path, _ = filepath.Abs(path) // the JSON beside a folder goes by the folder's real name
	}
	_, _ = readDir(ctx, filepath.Dir(path)) // path may be one kit, and half swapped
	switch beside := path + ".json"; {
	case isJSON(path) && !disk.IsDir(path):
		s.files(ctx, []string{path})
	case isZipped(path) && disk.Exists(path) && !disk.IsDir(path):
		s.addZipped(path)
	case disk.IsDir(path) && disk.Exists(beside) && s.takeOwner(beside, path):
	default:
		s.folder(ctx, path, searchDepth)
	}
}

// takeOwner adds the kit of the JSON file if dir is that kit's folder.
func (s *search) takeOwner(file, dir string) bool {
	k, err := readKit(file)
	if notAKit.Matches(err) || err == nil && !disk.Same(k.Dir, dir) && !disk.Same(filepath.Dir(k.Dir), dir) {
		return false
	}
	s.add(k, err)
	return true
}

func (s *search) folder(ctx context.Context, dir string, depth int) {
	entries, err := readDir(ctx, dir)
	if err != nil {
		s.findings.Add(unreadableKit.Wrap(dir, err).WithRemedy("Name a folder that holds kits."))
		return
	}
	var files []string
	for _, entry := range entries {
		if isJSON(entry.Name()) && !entry.IsDir() {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	taken := s.files(ctx, files)
	if depth == 0 || taken[dir] {
		return
	}
	for _, entry := range entries {
		sub := filepath.Join(dir, entry.Name())
		if isZipped(sub) && entry.Type().IsRegular() {
			s.addZipped(sub)
		} else if !entry.Type().IsRegular() && !taken[sub] && !strings.HasPrefix(entry.Name(), ".") && disk.IsDir(sub) {
			s.folder(ctx, sub, depth-1)
		}
	}
}

// files adds the kits of JSON files, and returns the folders that are theirs.
func (s *search) files(ctx context.Context, paths []string) map[string]bool {
	kits := make([]*Kit, len(paths))
	errs, err := parallel.Try(ctx, len(paths), func(i int) (err error) {
		kits[i], err = readKit(paths[i])
		return err
	})
	if err != nil {
		return nil
	}
	taken := map[string]bool{}
	for i, k := range kits {
		s.add(k, errs[i])
		// A JSON whose folder is lost takes nothing, lest it hide its neighbours.
		if k != nil && (k.Dir != filepath.Dir(k.Path) || sameName(filepath.Base(k.Dir), k.ID)) {
			taken[k.Dir] = true
		}
	}
	return taken
}

func (s *search) add(k *Kit, err error) {
	if err != nil {
		s.findings.Add(diag.From(err))
		return
	}
	i := slices.IndexFunc(s.kits, func(other *Kit) bool { return sameName(other.ID, k.ID) })
	if i < 0 {
		s.kits = append(s.kits, k)
		s.findings.Add(jsonfile.CheckKeys(k.Path, k)...)
	} else if !disk.Same(s.kits[i].Path, k.Path) {
		s.findings.Add(duplicateKit.New(k.Path, "the kit %s is taken from %s instead", k.ID, s.kits[i].Path))
	}
}

func (s *search) addZipped(path string) {
	if z, ok := readZipped(path); ok {
		s.zipped = append(s.zipped, z)
	}
}

// library ends the search. An archive whose kit was unpacked too is no fault.
func (s *search) library() (*Library, diag.List) {
	library := NewLibrary(s.kits...)
	for _, z := range s.zipped {
		if !slices.ContainsFunc(s.kits, func(k *Kit) bool { return z.holds(k.ID) }) {
			library.zipped = append(library.zipped, z)
			s.findings.Add(z.finding())
		}
	}
	return library, s.findings
}

func isJSON(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".json") && !strings.HasPrefix(filepath.Base(name), ".")
}

// readDir lists a kits folder, after making whole any kit whose saving was cut short.
func readDir(ctx context.Context, dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	if changed, err := safefile.Recover(ctx, dir, entries); err != nil || !changed {
		return entries, err
	}
	return os.ReadDir(dir)
}

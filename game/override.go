package game

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/res"
)

// maxOverrideDepth is how many levels of subfolders are searched.
const maxOverrideDepth = 16

// Override is the loose files of the Override folder and its subfolders, as one
// [res.Source]. Of two files with one name, the one at the top level wins, and
// then the one whose folder comes first by name. In K2, the Override folders of
// Steam Workshop items come before all of those.
type Override struct {
	game     res.Game
	folders  []place
	files    map[res.ID]looseFile
	shadowed []looseFile
	findings diag.List
}

// A looseFile stays this small because a modded game has tens of thousands.
type looseFile struct {
	folder int
	name   string
}

func readOverride(game res.Game, root *folder, workshop []*folder) *Override {
	o := &Override{game: game}
	for _, item := range workshop {
		if top, ok := item.find("Override"); ok {
			o.addFolder(top) // the game reads no subfolders here
		}
	}
	if top, ok := root.find("Override"); ok {
		o.walk(top, map[string]bool{}, maxOverrideDepth)
	}
	slices.SortFunc(o.shadowed, compareLoose)
	for _, loser := range o.shadowed {
		id, _ := looseID(loser.name)
		if winner := o.files[id]; winner.folder == loser.folder && strings.EqualFold(winner.name, loser.name) {
			o.findings.Add(twins(o.folders[loser.folder], winner.name, loser.name))
		}
	}
	return o
}

func looseID(fileName string) (res.ID, bool) {
	id, ok := res.ParseID(fileName)
	id.Name = cut(id.Name)
	return id, ok
}

func compareLoose(a, b looseFile) int {
	return cmp.Or(a.folder-b.folder, compareTwins(a.name, b.name))
}

func (o *Override) walk(dir place, visited map[string]bool, depth int) {
	// A link may lead back to a folder above it.
	target, err := filepath.EvalSymlinks(dir.path)
	if err != nil {
		target = dir.path // Windows cannot resolve paths on every kind of drive
	}
	if visited[target] {
		return
	}
	visited[target] = true
	subfolders := o.addFolder(dir)
	slices.SortFunc(subfolders, func(a, b string) int {
		return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), compareTwins(a, b))
	})
	for _, name := range subfolders {
		if depth == 0 {
			o.findings.Add(unreadableFolder.New(dir.child(name).label, "it lies over %d folders deep", maxOverrideDepth).
				WithRemedy("Move its files nearer to the top of Override."))
			continue
		}
		o.walk(dir.child(name), visited, depth-1)
	}
}

// addFolder adds the files of one folder, and returns the names of its subfolders.
func (o *Override) addFolder(dir place) (subfolders []string) {
	entries, err := readDir(dir.path)
	if err != nil {
		o.findings.Add(unreadableFolder.Wrap(dir.label, err))
	}
	if o.files == nil {
		o.files = make(map[res.ID]looseFile, len(entries))
	}
	o.folders = append(o.folders, dir)
	for _, entry := range entries {
		name := entry.Name()
		id, isResource := looseID(name)
		switch {
		case strings.HasPrefix(name, "."):
		case entry.IsDir() || !isResource && !entry.Type().IsRegular() && disk.IsDir(dir.child(name).path): // a link or a junction
			subfolders = append(subfolders, name)
		case isResource:
			o.add(id, looseFile{len(o.folders) - 1, name})
		}
	}
	return subfolders
}

func (o *Override) add(id res.ID, file looseFile) {
	if other, taken := o.files[id]; taken {
		if compareLoose(other, file) < 0 {
			file, other = other, file
		}
		o.shadowed = append(o.shadowed, other)
	}
	o.files[id] = file
}

func (o *Override) entry(id res.ID, file looseFile) res.Entry {
	dir := o.folders[file.folder]
	return res.Entry{ID: id, Data: res.File(filepath.Join(dir.path, file.name)), Origin: dir.label}
}

// Find implements [res.Source]. It gives a text model in its binary form.
func (o *Override) Find(name string, types ...res.Type) (res.Entry, bool) {
	for _, t := range types {
		id := res.NewID(cut(name), t)
		if entry, ok := o.compiled(id); ok {
			return entry, true
		}
		if file, ok := o.files[id]; ok {
			return o.entry(id, file), true
		}
	}
	return res.Entry{}, false
}

// losers returns the files with this identity that another in Override hides.
func (o *Override) losers(id res.ID) []res.Entry {
	var entries []res.Entry
	for _, file := range o.shadowed {
		if other, _ := looseID(file.name); other == id {
			entries = append(entries, o.entry(id, file))
		}
	}
	return entries
}

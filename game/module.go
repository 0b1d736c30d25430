package game

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/res"
)

// A Module is a module's archives mounted in a game: a [res.Source] with the
// whole look-up order. It is safe for concurrent use.
type Module struct {
	// Name is the module's file name without extension, as warp takes it.
	Name string
	// Files are the paths of its archives, in look-up order.
	Files []string
	// Installation is nil for a module that was opened without a game.
	Installation *Installation

	own     []*res.Set
	beneath []*res.Set // for a saved module, the game's module of that name
	sources res.Chain
}

// stacked are the endings of the archives that make up a module, in look-up order.
var stacked = []string{".mod", ".rim", "_s.rim", "_dlg.erf"}

// single are the extensions of archives that can stand for a module on their own.
var single = []string{".erf", ".hak", ".sav"}

// OpenModule mounts a module in inst, which may be nil. nameOrPath is the name
// of one of the game's modules or the path of an archive. Without an extension
// it mounts all the module's archives; with one, only that archive and a .rim's
// companions. A module in a saved game is picked as in "SAVEGAME.sav:danm13".
func OpenModule(inst *Installation, nameOrPath string) (*Module, error) {
	path, picked := splitSave(unquote(nameOrPath))
	name, files, err := findArchives(inst, path)
	if err != nil {
		return nil, err
	}
	return mount(inst, name, files, picked)
}

// Module mounts the game's module with this name. Unlike [OpenModule] it takes
// no path, so the name may come from anyone's file.
func (inst *Installation) Module(name string) (*Module, error) {
	stem, files := archivesOf(inst.modules(), name)
	if len(files) == 0 {
		return nil, inst.lacks(name)
	}
	return mount(inst, stem, files, "")
}

func (inst *Installation) lacks(name string) error {
	return UnknownModule.New(name, "the game in %s has no such module", inst.Dir).Suggest(stemOf(name), inst.ModuleNames())
}

func mount(inst *Installation, name string, files []place, picked string) (m *Module, err error) {
	m = &Module{Name: name, Installation: inst}
	for _, file := range files {
		m.Files = append(m.Files, file.path)
	}
	if m.own, err = readArchives(files); err != nil {
		return nil, err
	}
	if err := m.enterSave(files[0], picked); err != nil {
		return nil, err
	}
	if m.sources = chain(m.own); inst != nil {
		m.sources = inst.sources(m.mounted())
	}
	return m, nil
}

func readArchives(files []place) ([]*res.Set, error) {
	sets := make([]*res.Set, len(files))
	for i, file := range files {
		var err error
		if sets[i], err = readArchive(res.File(file.path), file); err != nil {
			return nil, err
		}
	}
	return sets, nil
}

// findArchives returns a module's name and files, of which there is at least one.
func findArchives(inst *Installation, path string) (string, []place, error) {
	if disk.IsDir(path) {
		if save, ok := list(place{path: path}).find(saveFile); ok {
			path = save.path
		}
	}
	parent, name := filepath.Split(path)
	var dir *folder
	switch {
	case parent != "" || inst == nil || filepath.Ext(name) != "" && disk.Exists(path) && !disk.IsDir(path):
		dir = list(place{path: filepath.Clean(parent)})
		if inst != nil && disk.Same(dir.path, inst.ModulesDir()) {
			dir.label = inst.modules().label
		}
	default:
		dir = inst.modules()
	}
	if stem, files := archivesOf(dir, name); len(files) > 0 {
		return stem, files, nil
	}
	unknown := UnknownModule.New(path, "there is no such file").WithRemedy("Name a .mod, .rim, .erf, .hak or .sav file, or one of the game's modules.")
	switch {
	case parent != "":
	case inst == nil:
		unknown = unknown.WithRemedy("To use one of the game's modules, name the game's folder with --game.")
	default:
		return "", nil, inst.lacks(name)
	}
	return "", nil, unknown.Suggest(stemOf(name), moduleNames(dir))
}

// archivesOf returns the module that a file name or a bare name stands for.
func archivesOf(dir *folder, name string) (stem string, files []place) {
	with := func(stem string, endings ...string) (found []place) {
		for _, ending := range endings {
			if file, ok := dir.find(stem + ending); ok && !disk.IsDir(file.path) {
				found = append(found, file)
			}
		}
		return found
	}
	stem = stemOf(name)
	switch ext := strings.ToLower(filepath.Ext(name)); {
	case ext == ".rim" && dir.has(name):
		if main, ok := strings.CutSuffix(strings.ToLower(stem), "_s"); ok && dir.has(main+".rim") {
			stem = main
		}
		files = with(stem, stacked[1:]...)
	case ext != "" && dir.has(name):
		// Of two that differ only in case, the one that was typed is meant.
		if files = with(name, ""); len(files) > 0 && disk.Exists(dir.child(name).path) && !disk.Same(files[0].path, dir.child(name).path) {
			files[0] = dir.child(name)
		}
	case dir.has(name+".mod") || dir.has(name+".rim"):
		files = with(name, stacked...)
	default:
		files = with(name, single...)
		files = files[:min(1, len(files))]
	}
	if len(files) == 0 {
		return "", nil
	}
	return stemOf(filepath.Base(files[0].path)), files
}

func stemOf(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

// moduleNames returns the modules of a folder in order, spelled as their files are.
func moduleNames(dir *folder) []string {
	var names []string
	for _, file := range dir.sorted() {
		stem, ext := stemOf(file), filepath.Ext(file)
		// The last two are the Xbox edition's.
		isCompanion := slices.ContainsFunc([]string{"_s", "_a", "_adx"}, func(ending string) bool {
			main, ok := strings.CutSuffix(stem, ending)
			return ok && (ending == "_s" || dir.has(main+".rim"))
		})
		if !strings.HasPrefix(file, ".") && (ext == ".mod" || ext == ".rim" && !isCompanion && !dir.has(stem+".mod")) {
			names = append(names, stemOf(dir.names[file]))
		}
	}
	return names
}

// ModuleNames returns the names of the game's modules in order, without opening any.
func (inst *Installation) ModuleNames() []string { return moduleNames(inst.modules()) }

// Find implements [res.Source].
func (m *Module) Find(name string, types ...res.Type) (res.Entry, bool) {
	return m.sources.Find(cut(name), types...)
}

// Own returns what the module's own archives hold, without the game around them.
func (m *Module) Own() *res.Set {
	if len(m.own) == 1 {
		return m.own[0]
	}
	all := new(res.Set)
	for _, set := range m.own {
		for _, entry := range set.Entries() {
			all.Add(entry)
		}
	}
	return all
}

func (m *Module) mounted() []*res.Set {
	if m == nil {
		return nil
	}
	return slices.Concat(m.own, m.beneath)
}

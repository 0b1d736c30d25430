// Package blueprint finds the blueprints that a map's objects name, in the
// project, the game and its modules, and makes the files that a module needs for
// them: what is borrowed from other modules, blueprints with an object's own
// settings, and keys.
package blueprint

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// A Finder looks templates up. It keeps the modules and tables that it has
// opened, and is safe for concurrent use.
type Finder struct {
	game    *game.Installation // nil if none is at hand
	project res.Source
	// shared is where a plain name is sought: the project, then the game.
	shared res.Chain
	tables *tables
	// within is the module that the objects are for, if that exists already.
	within string

	appearances sync.Map // by appearanceKey

	mutex   sync.Mutex
	modules map[string]func() (*res.Set, error)
}

// NewFinder returns a finder for a game and a project's files. Either may be nil.
func NewFinder(inst *game.Installation, project res.Source) *Finder {
	if project == nil {
		project = res.Chain{}
	}
	f := &Finder{game: inst, project: project, shared: res.Chain{project}, modules: map[string]func() (*res.Set, error){}}
	if inst != nil {
		f.shared = append(f.shared, inst)
	}
	f.tables = newTables(f.shared)
	return f
}

// NewFinderIn is [NewFinder] for objects of an existing module, which has own.
// Nothing of that needs to be borrowed.
func NewFinderIn(inst *game.Installation, project res.Source, module string, own res.Source) *Finder {
	f := NewFinder(inst, res.Chain{project, own})
	f.within = module
	return f
}

// module returns what the archives of one of the game's modules hold.
func (f *Finder) module(name string) (*res.Set, error) {
	if f.game == nil {
		return nil, noGame.New(name, "nothing can be taken from this module without a copy of the game that the map is built for")
	}
	f.mutex.Lock()
	open := f.modules[name]
	if open == nil {
		open = sync.OnceValues(func() (*res.Set, error) { return openModule(f.game, name) })
		f.modules[name] = open
	}
	f.mutex.Unlock()
	return open()
}

func openModule(inst *game.Installation, name string) (*res.Set, error) {
	module, err := inst.Module(name)
	if err != nil {
		return nil, err
	}
	own := module.Own()
	// The engine mounts a module's lip movements with it.
	if lips, err := game.OpenModule(nil, filepath.Join(inst.Dir, "lips", module.Name+"_loc.mod")); err == nil {
		own = res.NewSet(slices.Concat(own.Entries(), lips.Own().Entries()))
	}
	return own, nil
}

// Source returns where the names in a template's blueprint are sought.
func (f *Finder) Source(template string) (res.Source, error) {
	module, _ := gamefile.SplitTemplate(template)
	if module == "" || module == f.within {
		return f.shared, nil
	}
	own, err := f.module(module)
	return res.Chain{own, f.game}, err
}

// Find returns the resource that a plain name or MODULE/NAME stands for.
func (f *Finder) Find(template string, t res.Type) (res.Entry, error) {
	module, name := gamefile.SplitTemplate(template)
	if name == "" {
		return res.Entry{}, unknownTemplate.New(template, "the name of the %s is missing", strings.ToUpper(t.String())).WithRemedy("Write NAME, or MODULE/NAME for one of another module.")
	}
	source, err := f.Source(template)
	if err != nil {
		return res.Entry{}, err
	}
	if entry, ok := source.Find(name, t); ok {
		return entry, nil
	}
	id := res.NewID(name, t)
	switch {
	case module != "" && f.game != nil:
		return res.Entry{}, unknownTemplate.New(template, "neither the module %s nor the game has %s", module, id).Suggest(name, f.namesIn(module, t))
	case f.game == nil:
		return res.Entry{}, noGame.New(template, "the project has no %s, and no copy of the game that the map is built for is at hand", id)
	}
	return res.Entry{}, unknownTemplate.New(template, "neither the project nor the game has %s", id).Suggest(name, f.namesIn("", t))
}

// IsOwn reports whether a name stands for a file of the project.
func (f *Finder) IsOwn(name string, t res.Type) bool {
	_, ok := f.project.Find(name, t)
	return ok
}

// namesIn returns the names of one type in the game, and in a module unless that is "".
func (f *Finder) namesIn(module string, t res.Type) []string {
	var mounted *game.Module
	if module != "" {
		mounted, _ = f.game.Module(module)
	}
	var names []string
	for _, id := range f.game.IDs(mounted) {
		if id.Type == t {
			names = append(names, id.Name)
		}
	}
	return names
}

// Read returns a new copy of a template's blueprint.
func (f *Finder) Read(kind gamefile.Kind, template string) (*gff.File, error) {
	t, _ := kind.Type()
	entry, err := f.Find(template, t)
	if err != nil {
		return nil, err
	}
	return gamefile.Read(entry)
}

func isBorrowed(name string) bool { return strings.Contains(name, "/") }

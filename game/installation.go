// Package game finds and opens installations of the two games, and looks
// resources up in them and in their modules.
//
// The look-up order is Override with its subfolders, patch.erf, the one mounted
// module, the interface pack, the best texture pack, and the BIFs. K2's Steam
// Workshop items beat the game's own Override, modules and talk table. Only
// directories are read, and the large ones only when a look-up needs them.
package game

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/keybif"
	"github.com/kotorkit/kotorkit/internal/format/rim"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/res"
)

// An Installation is one copy of a game, and a [res.Source] with no module
// mounted. It is safe for concurrent use. It lists each folder once, so open the
// game again to see files that were added since.
type Installation struct {
	Dir  string   // the folder that holds chitin.key
	Game res.Game // zero if nothing in the folder tells

	root     *folder
	workshop []*folder // the strongest first
	key      *keybif.Index
	patches  []*res.Set // searched before the module
	global   []*res.Set // searched after it
	packs    []*res.Set
	override func() *Override
	modules  func() *folder
	talk     func() (*tlk.Table, error)
	settings settings
	findings diag.List
}

// Open opens the game at path, which is anything that [Locate] takes.
func Open(path string) (*Installation, error) {
	dir, err := Locate(path)
	if err != nil {
		return nil, err
	}
	root := list(place{path: dir})
	inst := &Installation{Dir: dir, root: root, findings: root.findings}
	if inst.key, err = readKey(root); err != nil {
		return nil, err
	}
	if inst.Game = identify(root, inst.key); inst.Game == 0 {
		inst.findings.Add(unknownEdition.New(dir, "it has neither game's program nor its usual data files"))
	}
	if inst.patches, err = inst.mount(root, "patch.erf"); err != nil {
		return nil, err
	}
	// The models of the first have their vertices in the second.
	if inst.global, err = inst.mount(root.sub("rims"), "global.rim", "globaldx.rim"); err != nil {
		return nil, err
	}
	if inst.packs, err = inst.mount(root.sub("TexturePacks"), "swpc_tex_gui.erf", "swpc_tex_tpa.erf"); err != nil {
		return nil, err
	}
	if inst.Game == res.K2 {
		inst.workshop = workshopItems(dir)
	}
	inst.override = sync.OnceValue(func() *Override { return readOverride(inst.Game, root, inst.workshop) })
	inst.modules = sync.OnceValue(func() *folder { return inst.withWorkshop("modules") })
	inst.readSettings()
	inst.talk = sync.OnceValues(func() (*tlk.Table, error) {
		file, _ := inst.withWorkshop(".").find("dialog.tlk")
		talk, err := tlk.Read(res.File(file.path))
		if err == nil {
			talk.CodePage = inst.settings.CodePage
		}
		return talk, err
	})
	return inst, nil
}

func readKey(root *folder) (*keybif.Index, error) {
	file, _ := root.find(keyFile)
	key, err := keybif.Read(res.File(file.path), func(bif string) (res.Data, error) {
		dir, name := root.sub(path.Dir(bif)), path.Base(bif)
		if found, ok := dir.find(name); ok && !strings.EqualFold(path.Ext(name), ".bzf") {
			return res.File(found.path), nil
		}
		if found, ok := dir.find(strings.TrimSuffix(name, path.Ext(name)) + ".bzf"); ok {
			return keybif.Compressed{Data: res.File(found.path)}, nil
		}
		return nil, fs.ErrNotExist
	})
	if err != nil {
		return nil, damagedArchive.Wrap(file.path, err)
	}
	return key, nil
}

// Damage returns the error to stop a job with if err, from reading a resource,
// means that a whole archive of the game is damaged. Otherwise it returns nil.
func Damage(err error) error {
	if bif, ok := errors.AsType[*keybif.Error](err); ok && !errors.Is(bif, fs.ErrNotExist) {
		return damagedArchive.Wrap(bif.BIF, bif.Err)
	}
	return nil
}

// identify tells the games apart. The key, which may be nil, is the best sign:
// macOS and Linux have no .exe.
func identify(root *folder, key *keybif.Index) res.Game {
	lists := func(name string) bool {
		return key != nil && slices.ContainsFunc(key.BIFs(), func(bif string) bool { return strings.EqualFold(path.Base(bif), name) })
	}
	switch {
	case lists("dialogs.bif"):
		return res.K2
	case lists("party.bif") || lists("player.bif"):
		return res.K1
	case slices.ContainsFunc([]string{"swkotor2.exe", "swkotor2.ini", "streamvoice"}, root.has):
		return res.K2
	case slices.ContainsFunc([]string{"swkotor.exe", "swkotor.ini", "streamwaves", "patch.erf", "rims"}, root.has):
		return res.K1
	case slices.ContainsFunc(root.sub("modules").sorted(), func(name string) bool { return strings.HasSuffix(name, "_dlg.erf") }):
		return res.K2
	}
	return 0
}

// mount reads those of the named archives that dir has.
func (inst *Installation) mount(dir *folder, names ...string) ([]*res.Set, error) {
	if dir != inst.root {
		inst.findings.Add(dir.findings...)
	}
	var sets []*res.Set
	for _, name := range names {
		if file, ok := dir.find(name); ok {
			set, err := readArchive(res.File(file.path), file)
			if err != nil {
				return nil, err
			}
			sets = append(sets, set)
		}
	}
	return sets, nil
}

func readArchive(data res.Data, file place) (*res.Set, error) {
	read := erf.Read
	if strings.EqualFold(filepath.Ext(file.path), ".rim") {
		read = rim.Read
	}
	set, err := read(data, file.label)
	if err != nil {
		return nil, damagedArchive.Wrap(file.path, err)
	}
	return set, nil
}

// sources returns the look-up order with a module's archives in their place.
func (inst *Installation) sources(module []*res.Set) res.Chain {
	return append(res.Chain{lazySource(inst.override)}, inst.packed(module)...)
}

func (inst *Installation) packed(module []*res.Set) res.Chain {
	return append(chain(inst.patches, module, inst.global, inst.packs), inst.key)
}

func chain(groups ...[]*res.Set) res.Chain {
	var sources res.Chain
	for _, set := range slices.Concat(groups...) {
		sources = append(sources, set)
	}
	return sources
}

type lazySource func() *Override

func (s lazySource) Find(name string, types ...res.Type) (res.Entry, bool) {
	return s().Find(name, types...)
}

// Find implements [res.Source].
func (inst *Installation) Find(name string, types ...res.Type) (res.Entry, bool) {
	return inst.sources(nil).Find(cut(name), types...)
}

// cut shortens a name as the engine does. A model has room for longer ones.
func cut(name string) string { return name[:min(len(name), res.MaxNameLength)] }

// Override returns the game's loose files, which beat those of any module.
func (inst *Installation) Override() *Override { return inst.override() }

// Patch returns patch.erf, which also beats any module.
func (inst *Installation) Patch() res.Source { return chain(inst.patches) }

// TexturePacks returns the interface pack and the best texture pack. In the game
// a TPC of theirs beats a TGA of the same name in a .mod.
func (inst *Installation) TexturePacks() res.Source { return chain(inst.packs) }

// Shipped returns what every copy of the game has: all but Override and the modules.
func (inst *Installation) Shipped() res.Source { return inst.packed(nil) }

// ModulesDir returns the folder of the modules, spelled as it is on disk.
func (inst *Installation) ModulesDir() string { return inst.modules().path }

// OverrideDir returns the Override folder, spelled as it is on disk. It may not exist.
func (inst *Installation) OverrideDir() string {
	found, _ := inst.root.find("Override")
	return cmp.Or(found.path, filepath.Join(inst.Dir, "override"))
}

// Findings returns what is odd about the game's folders, such as two names that
// differ only in letter case.
func (inst *Installation) Findings() diag.List {
	return slices.Concat(inst.findings, inst.modules().findings, inst.override().findings)
}

// Text returns the text with this number in the game's talk table, if it has one.
func (inst *Installation) Text(number int) (string, bool) {
	talk, err := inst.talk()
	if err != nil {
		return "", false
	}
	text, err := talk.Text(number)
	return text, err == nil && text != ""
}

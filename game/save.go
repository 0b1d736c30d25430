package game

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/res"
)

// saveFile is the archive in the folder of a saved game.
const saveFile = "SAVEGAME.sav"

// splitSave parts "SAVEGAME.sav:danm13" into the save and the module picked.
func splitSave(path string) (save, picked string) {
	at := strings.LastIndexByte(path, ':')
	if at < 2 || strings.ContainsAny(path[at:], `/\`) || disk.Exists(path) { // "C:" is a drive
		return path, ""
	}
	return unquote(path[:at]), path[at+1:]
}

// enterSave replaces an archive that holds modules by the one that was picked,
// or by the only one.
func (m *Module) enterSave(file place, picked string) error {
	var inner []res.Entry
	var names []string
	if _, isModule := m.own[0].Find("module", res.IFO); !isModule {
		for _, entry := range m.own[0].Entries() {
			if entry.Type == res.SAV || entry.Type == res.MOD {
				inner, names = append(inner, entry), append(names, entry.Name)
			}
		}
	}
	at := slices.Index(names, res.Fold(stemOf(picked)))
	slices.Sort(names)
	switch {
	case len(inner) == 0 && (picked == "" || strings.EqualFold(picked, m.Name)):
		return m.mountBeneath(file)
	case len(inner) == 0:
		return UnknownModule.New(file.path, "it holds no other modules, so %q cannot be picked from it", picked).WithRemedy("Name just the file.")
	case picked == "" && len(inner) == 1:
		at = 0
	case picked == "":
		return SeveralModules.New(file.path, "this save holds %d modules: %s", len(names), strings.Join(names, ", ")).
			WithRemedy("Pick one with a colon, as in %s:%s.", filepath.Base(file.path), names[0])
	case at < 0:
		return UnknownModule.New(file.path, "this save has no module %q", picked).
			WithRemedy("It holds %s.", strings.Join(names, ", ")).Suggest(picked, names)
	}
	set, err := readArchive(inner[at].Data, place{file.path + ":" + inner[at].String(), file.label + ":" + inner[at].String()})
	if err != nil {
		return err
	}
	m.Name, m.own = inner[at].Name, []*res.Set{set}
	return m.mountBeneath(file)
}

// mountBeneath mounts the game's module below a saved one, as the engine does:
// a save has only the area's state, not its blueprints or a mod's rooms.
func (m *Module) mountBeneath(file place) (err error) {
	if m.Installation != nil && strings.EqualFold(filepath.Ext(file.path), ".sav") {
		_, files := archivesOf(m.Installation.modules(), m.Name)
		m.beneath, err = readArchives(files)
	}
	return err
}

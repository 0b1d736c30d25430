package game

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/res"
)

// A Location is an installation that was found on this computer.
type Location struct {
	Dir     string   `json:"path"`
	Game    res.Game `json:"game"`
	Edition string   `json:"edition"` // Steam, GOG, Amazon or disc
}

// Find returns the installations on this computer, those of K1 first. If
// KOTORKIT_SEARCH names a folder, it looks only there.
func Find() []Location {
	if dir := os.Getenv("KOTORKIT_SEARCH"); dir != "" {
		return within(dir).find()
	}
	home, _ := os.UserHomeDir()
	return computer{system: runtime.GOOS, home: home, getenv: os.Getenv, registry: readRegistry}.find()
}

// FindModule opens a module when no game was named: in the game whose folder
// holds it, or else in the first installation that has it, or else on its own.
func FindModule(nameOrPath string) (*Module, error) { return findModule(nameOrPath, Find) }

func findModule(nameOrPath string, find func() []Location) (*Module, error) {
	path, _ := splitSave(unquote(nameOrPath))
	var games []Location
	if dir, err := Locate(filepath.Dir(path)); err == nil {
		games = []Location{{Dir: dir}}
	} else if games = find(); len(games) == 0 {
		return OpenModule(nil, nameOrPath)
	}
	var unknown error
	var roomless *Module
	for _, location := range games {
		inst, err := Open(location.Dir)
		if err != nil {
			return nil, err
		}
		switch m, err := OpenModule(inst, nameOrPath); {
		case UnknownModule.Matches(err):
			unknown = cmp.Or(unknown, err)
		case err != nil || m.findsItsLayout():
			return m, err
		default:
			roomless = cmp.Or(roomless, m)
		}
	}
	if roomless != nil {
		return roomless, nil
	}
	return nil, unknown
}

// findsItsLayout tells whether a module from elsewhere is mounted in its own game.
func (m *Module) findsItsLayout() bool {
	return slices.ContainsFunc(m.Own().Entries(), func(entry res.Entry) bool {
		if entry.Type != res.ARE {
			return false
		}
		_, found := m.Find(entry.Name, res.LYT)
		return found
	})
}

// A computer is what the search depends on, so that tests can stand in for any system.
type computer struct {
	system   string
	home     string
	getenv   func(name string) string
	registry func(key, value string) []string // every copy of a value below SOFTWARE
}

// within returns a computer whose home folder and system drive are dir, and that has no registry.
func within(dir string) computer {
	dir, _ = filepath.Abs(dir) // without a working folder, nothing is found
	getenv := func(name string) string { return map[string]string{"SystemDrive": dir}[name] }
	return computer{home: dir, system: "windows", getenv: getenv, registry: func(_, _ string) []string { return nil }}
}

// A product is how the shops and the disc's installer know one of the games.
type product struct {
	game                  res.Game
	steamID, steamFolder  string
	gogID, gogFolder      string
	discKey, discFolder   string
	amazonFolder, macName string
}

var products = []product{
	{
		game: res.K1, steamID: "32370", steamFolder: "swkotor", gogID: "1207666283", gogFolder: "Star Wars - KotOR",
		discKey: `BioWare\SW\KOTOR`, discFolder: "SWKotOR",
		amazonFolder: "Star Wars - Knights of the Old", macName: "Knights of the Old Republic.app",
	},
	{
		game: res.K2, steamID: "208580", steamFolder: "Knights of the Old Republic II", gogID: "1421404581", gogFolder: "Star Wars - KotOR2",
		discKey: `LucasArts\KotOR2`, discFolder: "SWKotOR2",
		amazonFolder: "Star Wars - Knights of the Old Republic II", macName: "KOTOR2.app",
	},
}

func (c computer) find() []Location {
	var found []Location
	libraries := c.steamLibraries()
	for _, p := range products {
		for _, candidate := range c.candidates(p, libraries) {
			// Registries and manifests outlive the games, so only the folder counts.
			dir, ok := rootBelow(candidate.Dir)
			if !ok || slices.ContainsFunc(found, func(l Location) bool { return disk.Same(l.Dir, dir) }) {
				continue
			}
			root := list(place{path: dir})
			key, _ := readKey(root)
			found = append(found, Location{dir, cmp.Or(identify(root, key), p.game), candidate.Edition})
		}
	}
	slices.SortStableFunc(found, func(a, b Location) int { return int(a.Game - b.Game) })
	return found
}

// candidates returns every folder in which the product may be.
func (c computer) candidates(p product, steamLibraries []*folder) []Location {
	var all []Location
	add := func(edition string, dirs ...string) {
		for _, dir := range dirs {
			if filepath.IsAbs(dir) {
				all = append(all, Location{Dir: disk.Spelled(dir), Edition: edition})
			}
		}
	}
	under := func(edition, path string, parents ...string) {
		for _, parent := range parents {
			if filepath.IsAbs(parent) {
				add(edition, list(place{path: parent}).sub(path).path)
			}
		}
	}
	for _, library := range steamLibraries {
		add("Steam", steamGame(library, p))
	}
	add("Steam", c.registry(`Microsoft\Windows\CurrentVersion\Uninstall\Steam App `+p.steamID, "InstallLocation")...)
	add("GOG", c.registry(`GOG.com\Games\`+p.gogID, "PATH")...)
	add("disc", c.registry(p.discKey, "Path")...)
	add("disc", c.registry(p.discKey, "InternalPath")...)
	for _, drive := range c.drives() {
		under("GOG", "GOG Games/"+p.gogFolder, drive)
		under("Amazon", "Amazon Games/Library/"+p.amazonFolder, drive)
		for _, programs := range []string{"Program Files (x86)", "Program Files"} {
			under("GOG", programs+"/GOG Galaxy/Games/"+p.gogFolder, drive)
			under("disc", programs+"/LucasArts/"+p.discFolder, drive)
		}
	}
	under("GOG", "GOG Games/"+p.gogFolder, c.home)
	if c.system == "darwin" {
		under("App Store", "Applications/"+p.macName, "/", c.home)
	}
	return all
}

// drives returns the tops of the drives on which Windows programs are installed.
func (c computer) drives() []string {
	if c.system == "windows" {
		return []string{cmp.Or(c.getenv("SystemDrive"), "C:") + string(filepath.Separator)}
	}
	return []string{filepath.Join(cmp.Or(c.getenv("WINEPREFIX"), filepath.Join(c.home, ".wine")), "drive_c")}
}

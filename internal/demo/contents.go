package demo

import (
	"io"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/keybif"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/rim"
	"github.com/kotorkit/kotorkit/res"
)

// The archives of a game, other than those of its modules.
const (
	tablesBIF     = "data/2da.bif"
	layoutsBIF    = "data/layouts.bif"
	lightmapsBIF  = "data/lightmaps.bif"
	modelsBIF     = "data/models.bif"
	templatesBIF  = "data/templates.bif"
	texturePack   = "TexturePacks/swpc_tex_tpa.erf"
	interfacePack = "TexturePacks/swpc_tex_gui.erf"
)

// contents holds a game's resources by archive. It is safe for concurrent use,
// and the order in which resources arrive does not show in the files.
type contents struct {
	game     res.Game
	mutex    sync.Mutex
	archives map[string][]res.Entry
}

func (c *contents) addData(archive, name string, t res.Type, data res.Data) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.archives[archive] = append(c.archives[archive], res.Entry{ID: res.NewID(name, t), Data: data})
}

func (c *contents) add(archive, name string, t res.Type, data []byte) {
	c.addData(archive, name, t, res.Memory(data))
}

func (c *contents) addModel(m *mdl.Model) {
	c.add(modelsBIF, m.Name, res.MDL, m.MDL())
	c.add(modelsBIF, m.Name, res.MDX, m.MDX())
}

// A file is one file of a game that is yet to be written.
type file struct {
	path  string // from the game's folder, with forward slashes
	write func(io.Writer) error
}

func plainFile(path string, data []byte) file {
	return file{path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

// files returns all of the game. The key, by which a folder is known as a game,
// comes last.
func (c *contents) files() []file {
	// Tools tell the games apart by these names. The programs are empty.
	program := map[res.Game]string{res.K1: "swkotor", res.K2: "swkotor2"}[c.game]
	files := []file{
		plainFile(program+".exe", nil),
		plainFile(program+".ini", []byte("[Game Options]\r\nEnableCheats=1\r\n")),
		plainFile("dialog.tlk", talkTable()),
	}
	var bifs []keybif.BIF
	for _, name := range slices.Sorted(maps.Keys(c.archives)) {
		entries := slices.SortedFunc(slices.Values(c.archives[name]), func(a, b res.Entry) int { return a.Compare(b.ID) })
		switch path.Ext(name) {
		case ".bif":
			number := len(bifs)
			bifs = append(bifs, keybif.BIF{Path: name, Entries: entries})
			files = append(files, file{name, func(w io.Writer) error { return keybif.WriteBIF(w, bifs, number) }})
		case ".rim":
			files = append(files, file{name, func(w io.Writer) error { return rim.Write(w, entries) }})
		default:
			files = append(files, file{name, func(w io.Writer) error { return erf.Write(w, erf.ERF, entries) }})
		}
	}
	return append(files, file{"chitin.key", func(w io.Writer) error { return keybif.WriteKey(w, bifs) }})
}

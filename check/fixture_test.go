package check_test

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/keybif"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/twoda"
	"github.com/kotorkit/kotorkit/internal/format/vis"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/minimap"
	"github.com/kotorkit/kotorkit/res"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// files is content by file name or path.
type files map[string][]byte

func (f files) entries() (entries []res.Entry) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		id, _ := res.ParseID(name)
		entries = append(entries, res.Entry{ID: id, Data: res.Memory(f[name])})
	}
	return entries
}

func (f files) write(t testing.TB, dir string) {
	t.Helper()
	for name, content := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func written(write func(io.Writer) error) []byte {
	var out bytes.Buffer
	return must(&out, write(&out)).Bytes()
}

func (f files) packed(kind erf.Kind) []byte {
	return written(func(w io.Writer) error { return erf.Write(w, kind, f.entries()) })
}

func (f files) replace(name, old, replacement string) {
	f[name] = bytes.ReplaceAll(f[name], []byte(old), []byte(replacement))
}

func (f files) editGFF(name string, edit func(*gff.File)) {
	file := must(gff.Decode(f[name]))
	edit(file)
	f[name] = file.Encode()
}

func (f files) editWOK(name string, edit func(*bwm.Mesh)) {
	mesh := must(bwm.Decode(f[name]))
	edit(mesh)
	f[name] = mesh.Encode()
}

// putModel adds a model that draws the floor of mesh and has a copy of it.
func (f files) putModel(name string, game res.Game, mesh *bwm.Mesh, edits ...func(*mdl.Spec)) {
	spec := mdl.Spec{Name: "room", Game: game, Meshes: []mdl.MeshSpec{{Name: "ground", Texture: "stone"}}, Collision: mesh}
	for i := range mesh.Faces {
		t := mesh.Triangle(i)
		spec.Meshes[0].AddPolygon(mdl.Vertex{Position: t[0]}, mdl.Vertex{Position: t[1]}, mdl.Vertex{Position: t[2]})
	}
	for _, edit := range edits {
		edit(&spec)
	}
	model := must(mdl.New(spec))
	f[name+".mdl"], f[name+".mdx"] = model.MDL(), model.MDX()
}

// strip returns a floor from y = -5 to 5 that has these widths at even steps.
// Edge 0 is its south end, and northEnd gives the other.
func strip(widths ...float64) *bwm.Mesh {
	mesh := &bwm.Mesh{}
	for i, width := range widths {
		y := -5 + 10*float64(i)/float64(len(widths)-1)
		mesh.Vertices = append(mesh.Vertices, geom.Vec3{-width / 2, y, 0}, geom.Vec3{width / 2, y, 0})
		if v := 2*i - 2; i > 0 {
			mesh.AddFloor(bwm.NewFace(v, v+1, v+3, bwm.Stone))
			mesh.AddFloor(bwm.NewFace(v, v+3, v+2, bwm.Stone))
		}
	}
	return mesh
}

// walled gives a strip walls along its sides, without which no neck stops a body.
func walled(strip *bwm.Mesh) *bwm.Mesh {
	for v := range len(strip.Vertices) - 2 {
		strip.AddWall(geom.Triangle{strip.Vertices[v], strip.Vertices[v+2], strip.Vertices[v].Add(geom.Vec3{0, 0, 0.3})})
	}
	return strip
}

func northEnd(strip *bwm.Mesh) int { return 3*(strip.Walkable-1) + 1 }

// addIsland adds a table top beside a strip.
func addIsland(mesh *bwm.Mesh) {
	a, b, c := mesh.AddVertex(geom.Vec3{3, 0, 0}), mesh.AddVertex(geom.Vec3{6, 0, 0}), mesh.AddVertex(geom.Vec3{3, 3, 0})
	mesh.AddFloor(bwm.NewFace(a, b, c, bwm.Stone))
}

func plainTGA(width, height int) []byte {
	return tga.Encode(bitmap.From(image.NewGray(image.Rect(0, 0, width, height))))
}

// A site is a sound module, "hut", in a tiny K1 game. Its rooms hut_0 to hut_2
// are strips in a row, centred on y = 0, 10 and 20. A static door closes the
// south end, and a plain one stands at y = 5.
type site struct {
	files           // of the module
	shipped   files // in the game's BIF
	installed files // by their path in the game
	noGame    bool
	patchMod  func(mod []byte)
}

func newSite() *site {
	table := &twoda.Table{Columns: []string{"modelname"}, Rows: []twoda.Row{{Label: "0", Cells: []string{"dor_plain"}}, {Label: "1", Cells: []string{"dor_lost"}}}}
	s := &site{files: files{"stone.tga": plainTGA(4, 4)}, shipped: files{"genericdoors.2da": must(table.Encode())}, installed: files{}}
	s.shipped.putModel("dor_plain", res.K1, strip(1, 1))

	layout, names := &lyt.Layout{DoorHooks: []lyt.DoorHook{{Room: "hut_0", Name: "door"}}}, []string{"hut_0", "hut_1", "hut_2"}
	var meshes []*bwm.Mesh
	for row, name := range names {
		meshes = append(meshes, s.putRoom(row, strip(4, 4)))
		layout.Rooms = append(layout.Rooms, lyt.Room{Name: name, Position: geom.Vec3{0, 10 * float64(row), 0}})
	}
	are, git, static := gamefile.NewARE(res.K1, "hut", names), gamefile.NewGIT(), gamefile.NewUTD(res.K1, "shut", 0)
	drawing, minimap := minimap.Draw(floor.New(meshes), nil, res.K1)
	are.SetMinimap(minimap)
	static.SetStatic(true)
	git.Add(door("shut", -5), door("open", 5))
	maps.Copy(s.files, files{
		"module.ifo": gamefile.NewIFO("hut").Encode(), "hut.are": are.Encode(), "hut.git": git.Encode(), "hut.lyt": layout.Encode(),
		"hut.vis":  vis.Table{{Name: "hut_0", Sees: names[1:]}, {Name: "hut_1", Sees: names[2:]}}.Encode(),
		"shut.utd": static.Encode(), "open.utd": gamefile.NewUTD(res.K1, "open", 0).Encode(),
		"lbl_maphut.tga": tga.Encode(bitmap.From(drawing)),
	})
	s.putPaths(geom.Vec3{-1, 0, 0}, geom.Vec3{0, 10, 0}, geom.Vec3{1, 20, 0})
	return s
}

func door(template string, y float64) gamefile.Object {
	o := gamefile.NewObject(res.K1, gamefile.Door, template, geom.Pose{Position: geom.Vec3{0, y, 0}, Facing: 90})
	o.SetTag(template)
	return o
}

// putRoom makes a strip the room of a row, linked to its neighbours.
func (s *site) putRoom(row int, mesh *bwm.Mesh, edits ...func(*bwm.Mesh)) *bwm.Mesh {
	if row > 0 {
		mesh.SetLink(0, row-1)
	}
	if row < 2 {
		mesh.SetLink(northEnd(mesh), row+1)
	}
	for _, edit := range edits {
		edit(mesh)
	}
	name, placed := fmt.Sprint("hut_", row), mesh.Placed(geom.Placement{Position: geom.Vec3{0, 10 * float64(row), 0}})
	s.putModel(name, res.K1, mesh)
	s.files[name+".wok"] = placed.Encode()
	return placed
}

// putPaths makes the PTH a chain of points.
func (s *site) putPaths(points ...geom.Vec3) {
	var links [][2]int
	for i := 1; i < len(points); i++ {
		links = append(links, [2]int{i - 1, i})
	}
	s.files["hut.pth"] = gamefile.NewPTH(points, links).Encode()
}

func (s *site) editGIT(edit func(gamefile.GIT)) {
	s.editGFF("hut.git", func(f *gff.File) { edit(gamefile.GIT{File: f}) })
}

func (s *site) editMinimap(edit func(*gamefile.Minimap)) {
	s.editGFF("hut.are", func(f *gff.File) {
		minimap := gamefile.ARE{File: f}.Minimap()
		edit(&minimap)
		gamefile.ARE{File: f}.SetMinimap(minimap)
	})
}

func (s *site) setEntry(x, y, z float64) {
	s.editGFF("module.ifo", func(f *gff.File) { gamefile.IFO{File: f}.SetEntry(geom.Pose{Position: geom.Vec3{x, y, z}}) })
}

// moveToGame leaves files to the game, as its own modules do.
func (s *site) moveToGame(prefixes ...string) {
	for name, content := range s.files {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			s.shipped[name] = content
			delete(s.files, name)
		}
	}
}

// install writes the game with the module in it, and returns its folder.
func (s *site) install(t testing.TB) string {
	t.Helper()
	dir, bifs, mod := t.TempDir(), []keybif.BIF{{Path: "data/party.bif", Entries: s.shipped.entries()}}, s.packed(erf.MOD)
	if s.patchMod != nil {
		s.patchMod(mod)
	}
	files{
		"chitin.key":      written(func(w io.Writer) error { return keybif.WriteKey(w, bifs) }),
		"data/party.bif":  written(func(w io.Writer) error { return keybif.WriteBIF(w, bifs, 0) }),
		"modules/hut.mod": mod,
	}.write(t, dir)
	s.installed.write(t, dir)
	return dir
}

func (s *site) check(t testing.TB) diag.List {
	t.Helper()
	dir := s.install(t)
	if s.noGame {
		return checkModule(t, nil, filepath.Join(dir, "modules", "hut.mod"))
	}
	return checkModule(t, must(game.Open(dir)), "hut")
}

func checkModule(t testing.TB, inst *game.Installation, nameOrPath string) diag.List {
	t.Helper()
	return must(check.Module(t.Context(), check.Opened(must(game.OpenModule(inst, nameOrPath))), nil))
}

// expect demands exactly these kinds of finding, each given as "severity id",
// and that one of the findings says text.
func expect(t testing.TB, findings diag.List, text string, want ...string) {
	t.Helper()
	// A site has floors and no walls, so the void always shows.
	findings = slices.DeleteFunc(slices.Clone(findings), func(f diag.Finding) bool { return f.ID == "void-shows" && !slices.Contains(want, "note void-shows") })
	var got, lines []string
	for _, f := range findings {
		got, lines = append(got, fmt.Sprint(f.Severity, " ", f.ID)), append(lines, fmt.Sprint(f.Severity, " ", f.ID, ": ", f))
		if f.Message == "" || f.Remedy == "" || f.Subject == "" {
			t.Errorf("%s lacks a subject, a message or a remedy", f.ID)
		}
	}
	all := strings.Join(lines, "\n")
	if !slices.Equal(slices.Compact(slices.Sorted(slices.Values(got))), slices.Sorted(slices.Values(want))) || !strings.Contains(all, text) {
		t.Errorf("want %q saying %q, got\n%s", want, text, all)
	}
}

package extract_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/keybif"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// A fixture is a small K1 game with one module, "site", that a test can change
// before it is written.
type fixture struct {
	module, base map[string][]byte // by file name
	layout       lyt.Layout
	ifo          gamefile.IFO
	are          gamefile.ARE
	git          gamefile.GIT
}

// newFixture returns three rooms in a row along +Y, each 4 m wide and 10 m long,
// from (100, 200, 5). A door stands 0.4 m past the first seam; the second has none.
func newFixture() *fixture {
	s := &fixture{
		module: map[string][]byte{}, base: map[string][]byte{},
		ifo: gamefile.NewIFO("place"), are: gamefile.NewARE(res.K1, "place", nil), git: gamefile.NewGIT(),
	}
	s.addRoom("south", geom.Box{Min: geom.Vec3{100, 200, 5}, Max: geom.Vec3{104, 210, 5}}, bwm.NoLink, 1)
	s.addRoom("middle", geom.Box{Min: geom.Vec3{100, 210, 5}, Max: geom.Vec3{104, 220, 5}}, 0, 2)
	s.addRoom("north", geom.Box{Min: geom.Vec3{100, 220, 5}, Max: geom.Vec3{104, 230, 5}}, 1, bwm.NoLink)
	s.base["stone.tpc"], s.base["glow.tga"] = blankTPC(tpc.DXT1, ""), tga.Encode(bitmap.New(4, 4))
	s.base["genericdoors.2da"] = []byte("2DA V2.0\n\nmodelname\n0 dor_absent\n1 DOR_A\n")
	s.base["placeables.2da"] = []byte("2DA V2.0\n\nmodelname\n0 plc_a\n")
	s.addModel(s.base, mdl.Spec{Name: "dor_a", Class: mdl.ClassDoor}, geom.Box{Min: geom.Vec3{-2, -0.1, 0}, Max: geom.Vec3{2, 0.1, 2.75}})
	for state := range 3 {
		s.base[fmt.Sprintf("dor_a%d.dwk", state)] = (&bwm.Mesh{Object: true}).Encode()
	}
	s.module["gate.utd"] = gamefile.NewUTD(res.K1, "gate", 1).Encode()
	s.addDoor("gate", geom.Vec3{102, 210.4, 5})
	s.ifo.SetEntry(geom.Pose{Position: geom.Vec3{101, 222, 5}, Facing: 270})
	return s
}

func blankTPC(encoding tpc.Encoding, text string) []byte {
	return must(tpc.Encode(bitmap.New(8, 8), encoding, []byte(text)))
}

// addRoom adds a level room whose south and north ends lead to these rows. Its
// model's origin is 50 m from its floor.
func (s *fixture) addRoom(name string, floor geom.Box, south, north int) {
	a, c := floor.Min, floor.Max
	b, d := geom.Vec3{c[0], a[1], a[2]}, geom.Vec3{a[0], c[1], a[2]}
	mesh := bwm.New([]geom.Triangle{{a, b, c}, {a, c, d}}, []bwm.Material{bwm.Stone, bwm.Stone})
	mesh.SetLink(0, south)
	mesh.SetLink(4, north)
	s.base[name+".wok"] = mesh.Encode()
	origin := a.Add(geom.Vec3{50, 0, 0})
	s.addModel(s.base, mdl.Spec{Name: name, Meshes: drawnFloor(mesh, origin)}, geom.Box{Min: a.Sub(origin), Max: c.Sub(origin).Add(geom.Vec3{0, 0, 3})})
	s.layout.Rooms = append(s.layout.Rooms, lyt.Room{Name: name, Position: origin})
}

// addModel adds a model that has, beside what spec lists, a mesh that spans box.
func (s *fixture) addModel(to map[string][]byte, spec mdl.Spec, box geom.Box) {
	spec.Game, spec.Meshes = res.K1, append(spec.Meshes, sheet("main", "stone", "glow", box))
	model := must(mdl.New(spec))
	to[spec.Name+".mdl"], to[spec.Name+".mdx"] = model.MDL(), model.MDX()
}

func sheet(name, texture, lightmap string, box geom.Box) mdl.MeshSpec {
	mesh := mdl.MeshSpec{Name: name, Texture: texture, Lightmap: lightmap}
	mesh.AddPolygon(mdl.Vertex{Position: box.Min}, mdl.Vertex{Position: geom.Vec3{box.Max[0], box.Min[1], box.Min[2]}}, mdl.Vertex{Position: box.Max})
	return mesh
}

// drawnFloor returns the mesh that shows a walkmesh, for a model at origin.
func drawnFloor(walkmesh *bwm.Mesh, origin geom.Vec3) []mdl.MeshSpec {
	mesh := mdl.MeshSpec{Name: "floor"}
	for face := range walkmesh.Walkable {
		t := walkmesh.Triangle(face)
		mesh.AddPolygon(mdl.Vertex{Position: t[0].Sub(origin)}, mdl.Vertex{Position: t[1].Sub(origin)}, mdl.Vertex{Position: t[2].Sub(origin)})
	}
	return []mdl.MeshSpec{mesh}
}

var unit = geom.Box{Max: geom.Vec3{1, 1, 1}}

// addMeshes gives the south room more meshes.
func (s *fixture) addMeshes(meshes ...mdl.MeshSpec) {
	south := s.layout.Rooms[slices.IndexFunc(s.layout.Rooms, func(r lyt.Room) bool { return r.Name == "south" })]
	s.addModel(s.base, mdl.Spec{Name: "south", Meshes: append(meshes, drawnFloor(must(bwm.Decode(s.base["south.wok"])), south.Position)...)}, unit)
}

func (s *fixture) addFloorless(name string, box geom.Box) {
	s.addModel(s.base, mdl.Spec{Name: name}, geom.Box{Max: box.Size()})
	s.layout.Rooms = append(s.layout.Rooms, lyt.Room{Name: name, Position: box.Min})
}

func (s *fixture) addDoor(template string, at geom.Vec3) gamefile.Object {
	door := gamefile.NewObject(res.K1, gamefile.Door, template, geom.Pose{Position: at, Facing: 90})
	s.git.Add(door)
	return door
}

func entriesOf(files map[string][]byte) []res.Entry {
	var entries []res.Entry
	for _, name := range slices.Sorted(maps.Keys(files)) {
		dot := len(name) - len(".ext")
		t, _ := res.TypeOf(name[dot+1:])
		entries = append(entries, res.Entry{ID: res.NewID(name[:dot], t), Data: res.Memory(files[name])})
	}
	return entries
}

func archiveOf(files map[string][]byte) []byte {
	var out bytes.Buffer
	return must(&out, erf.Write(&out, erf.MOD, entriesOf(files))).Bytes()
}

func (s *fixture) moduleFiles() map[string][]byte {
	files := map[string][]byte{"module.ifo": s.ifo.Encode(), "place.are": s.are.Encode(), "place.git": s.git.Encode()}
	maps.Copy(files, s.module)
	return files
}

// write writes the game, and returns its folder.
func (s *fixture) write(t testing.TB) string {
	t.Helper()
	s.base["place.lyt"] = s.layout.Encode()
	bifs := []keybif.BIF{{Path: "data/party.bif", Entries: entriesOf(s.base)}}
	var key, bif bytes.Buffer
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "chitin.key"), must(&key, keybif.WriteKey(&key, bifs)).Bytes())
	writeFile(t, filepath.Join(dir, bifs[0].Path), must(&bif, keybif.WriteBIF(&bif, bifs, 0)).Bytes())
	writeFile(t, filepath.Join(dir, "modules", "site.mod"), archiveOf(s.moduleFiles()))
	return dir
}

func (s *fixture) open(t testing.TB) *game.Module { return openModule(t, s.write(t), "site") }

func writeFile(t testing.TB, path string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

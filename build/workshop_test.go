package build_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/keybif"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

const roomHeight = 3

// A design is a room drawn in square cells, north up, with its south-west corner
// at the origin. '#' is floor. '^', 'v', '<' and '>' are floor with a doorway on
// that side, and become hooks in reading order.
type design struct {
	cells []string
	cell  float64 // metres; 4 if zero
	// change may alter the model's parts before it is made.
	change func(*mdl.Spec)
}

var (
	hall   = design{cells: []string{"^", "#", "v"}} // hook 0 is north, hook 1 south
	corner = design{cells: []string{"##>", "#  ", "v  "}}
)

func (d design) has(x, y int) bool {
	row := len(d.cells) - 1 - y
	return row >= 0 && row < len(d.cells) && x >= 0 && x < len(d.cells[row]) && d.cells[row][x] != ' '
}

func quad(mesh *mdl.MeshSpec, a, b, c, d geom.Vec3) {
	mesh.AddPolygon(
		mdl.Vertex{Position: a}, mdl.Vertex{Position: b, UV: geom.Vec2{1, 0}, LightmapUV: geom.Vec2{1, 0}},
		mdl.Vertex{Position: c, UV: geom.Vec2{1, 1}, LightmapUV: geom.Vec2{1, 1}}, mdl.Vertex{Position: d, UV: geom.Vec2{0, 1}, LightmapUV: geom.Vec2{0, 1}})
}

// spec returns the room's model, with the texture "wall" and the lightmap "lm0", and its hooks.
func (d design) spec(name string) (mdl.Spec, []kit.Hook) {
	size, up := d.cell, geom.Vec3{0, 0, roomHeight}
	if size == 0 {
		size = 4
	}
	spec, shell := mdl.Spec{Name: name, Game: res.K1}, mdl.MeshSpec{Name: "shell", Texture: "wall", Lightmap: "lm0"}
	var hooks []kit.Hook
	var ground []geom.Triangle
	for row, cells := range d.cells {
		for x, cell := range cells {
			y := len(d.cells) - 1 - row
			if cell == ' ' {
				continue
			}
			at := func(dx, dy int) geom.Vec3 { return geom.Vec3{float64(x+dx) * size, float64(y+dy) * size} }
			c := [4]geom.Vec3{at(0, 0), at(1, 0), at(1, 1), at(0, 1)}
			quad(&shell, c[0], c[1], c[2], c[3])
			quad(&shell, c[3].Add(up), c[2].Add(up), c[1].Add(up), c[0].Add(up))
			ground = append(ground, geom.Triangle{c[0], c[1], c[2]}, geom.Triangle{c[0], c[2], c[3]})
			for side, beyond := range [4][2]int{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
				from, to := c[side], c[(side+1)%4]
				if cell == rune("v>^<"[side]) {
					hook := kit.Hook{Rotation: geom.Heading(to.Sub(from)), Edge: 20 + len(hooks)}
					hook.SetPosition(geom.Lerp(from, to, 0.5))
					hooks = append(hooks, hook)
				} else if !d.has(x+beyond[0], y+beyond[1]) {
					quad(&shell, to, from, from.Add(up), to.Add(up))
				}
			}
		}
	}
	spec.Meshes = []mdl.MeshSpec{shell}
	spec.Collision = bwm.New(ground, slices.Repeat([]bwm.Material{bwm.Stone}, len(ground)))
	if d.change != nil {
		d.change(&spec)
	}
	return spec, hooks
}

// newKit returns a kit with one door, the texture "wall" and the lightmap "lm0",
// both of one shade, and a "hall".
func newKit(id string, shade byte) *kit.Kit {
	k := kit.New(id, strings.ToUpper(id))
	addDoor(k, 4, 1)
	k.Put(kit.Textures, "wall.tga", flat(shade))
	k.Put(kit.Lightmaps, "lm0.tga", flat(shade+1))
	k.Put(kit.Lightmaps, "lm0.txi", res.Memory("islightmap 1\r\n"))
	addRoom(k, "hall", hall)
	return k
}

// addDoor adds a door of this width, which has this row in K1 and the next in K2.
func addDoor(k *kit.Kit, width float64, row int) {
	name := fmt.Sprint("door", len(k.Doors))
	door := &kit.Door{UTDK1: name + "_k1", UTDK2: name + "_k2", Width: width, Height: roomHeight}
	k.AddDoor(door)
	k.Put(kit.Root, door.UTDK1+".utd", res.Memory(gamefile.NewUTD(res.K1, name, row).Encode()))
	k.Put(kit.Root, door.UTDK2+".utd", res.Memory(gamefile.NewUTD(res.K2, name, row+1).Encode()))
}

func addRoom(k *kit.Kit, id string, d design) *kit.Component {
	spec, hooks := d.spec(id)
	putModel(k, kit.Root, spec)
	mesh := spec.Collision
	for edge := range 3 * mesh.Walkable {
		for _, hook := range hooks {
			if geom.Distance(mesh.Edge(edge).At(0.5), hook.Position()) < 0.001 {
				mesh.SetLink(edge, hook.Edge)
			}
		}
	}
	k.Put(kit.Root, id+".wok", res.Memory(mesh.Encode()))
	c := &kit.Component{ID: id, Name: "The " + id, Hooks: hooks}
	k.AddComponent(c)
	return c
}

func putModel(k *kit.Kit, folder kit.Folder, spec mdl.Spec) {
	model := must(mdl.New(spec))
	k.Put(folder, spec.Name+".mdl", res.Memory(model.MDL()))
	k.Put(folder, spec.Name+".mdx", res.Memory(model.MDX()))
}

// sheet returns a model of one upright square with a texture.
func sheet(name, texture string) mdl.Spec {
	mesh := mdl.MeshSpec{Texture: texture}
	quad(&mesh, geom.Vec3{-2, 0, 0}, geom.Vec3{2, 0, 0}, geom.Vec3{2, 0, 3}, geom.Vec3{-2, 0, 3})
	return mdl.Spec{Name: name, Game: res.K1, Meshes: []mdl.MeshSpec{mesh}}
}

func flatImage(shade byte) *bitmap.Image {
	image := bitmap.New(8, 8)
	copy(image.Pix, bytes.Repeat([]byte{shade, shade, shade, 255}, 64))
	return image
}

// flat returns a TGA of one shade of grey.
func flat(shade byte) res.Memory { return tga.Encode(flatImage(shade)) }

func entry(fileName string, content []byte) res.Entry {
	id, _ := res.ParseID(fileName)
	return res.Entry{ID: id, Data: res.Memory(content)}
}

func writeFile(t testing.TB, path string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

func writeArchive(t testing.TB, path string, kind erf.Kind, entries []res.Entry) {
	t.Helper()
	var archive bytes.Buffer
	if err := erf.Write(&archive, kind, entries); err != nil {
		t.Fatal(err)
	}
	writeFile(t, path, archive.Bytes())
}

// newGame returns an installation that ships these resources and nothing else.
func newGame(t testing.TB, which res.Game, shipped ...res.Entry) *game.Installation {
	t.Helper()
	dir := t.TempDir()
	var key bytes.Buffer
	if err := keybif.WriteKey(&key, nil); err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(dir, "chitin.key"), key.Bytes())
	writeFile(t, filepath.Join(dir, map[res.Game]string{res.K1: "swkotor.exe", res.K2: "swkotor2.exe"}[which]), nil)
	writeArchive(t, filepath.Join(dir, "TexturePacks", "swpc_tex_tpa.erf"), erf.ERF, shipped)
	if err := os.Mkdir(filepath.Join(dir, "Modules"), 0o777); err != nil {
		t.Fatal(err)
	}
	return must(game.Open(dir))
}

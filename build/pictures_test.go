package build_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// wearing returns a hall with another texture.
func wearing(name string) design {
	return design{cells: hall.cells, change: func(spec *mdl.Spec) { spec.Meshes[0].Texture = name }}
}

// shadeOf returns the shade of a flat picture in the module, or -1 without it.
func (b *built) shadeOf(name string) int {
	found, ok := texture.Find(b.own, name)
	if !ok {
		return -1
	}
	return int(must(found.Look(0)).Image.Pix[1])
}

// named returns the first picture that a picture's text names.
func (b *built) named(name string) string {
	found, _ := texture.Find(b.own, name)
	return must(found.Info()).References[0]
}

func packed(shade byte, text string) []byte {
	return must(tpc.Encode(flatImage(shade), tpc.RGBA, []byte(text)))
}

func TestPicturesAreSoughtInOtherKitsAndThenLeftToTheGame(t *testing.T) {
	k, lender := newKit("one", 100), newKit("lender", 50)
	lender.Put(kit.Textures, "LENT.tga", flat(9))
	lender.Put(kit.Textures, "wall.txi", res.Memory("blending additive")) // for the lender's wall alone
	k.Put(kit.Textures, "unused.tga", flat(1))
	lent, absent := addRoom(k, "lent", wearing("lent")), addRoom(k, "absent", wearing("lts_wall01"))
	p := newProject(t, k, lender)
	p.addHall(k)
	p.attach(lent)
	p.attach(absent)
	module := p.build()
	equal(t, "the lent picture", module.shadeOf(module.shell(1).Texture), 9)
	equal(t, "the game's picture", module.shell(2).Texture, "lts_wall01")
	equal(t, "the wall's text", string(module.file(module.shell(0).Texture+".txi")), "")
	equal(t, "pictures: wall, lent, lightmap and minimap", module.count(res.TGA)-module.pieceLightmaps(), 4)
}

func TestEqualImagesDifferByWhatTheirTextsName(t *testing.T) {
	var kits []*kit.Kit
	for i, shine := range []byte{7, 8, 7} {
		k := newKit(string(rune('a'+i)), 100)
		k.Put(kit.Textures, "wall.txi", res.Memory("envmaptexture shine"+strings.Repeat("\n", i)))
		k.Put(kit.Textures, "shine.tga", flat(shine))
		kits = append(kits, k)
	}
	p := newProject(t, kits...)
	for _, k := range kits {
		p.addHall(k)
	}
	module := p.build()
	for row, shine := range []int{7, 8, 7} {
		equal(t, "the reflection", module.shadeOf(module.named(module.shell(row).Texture)), shine)
	}
	equal(t, "the third kit's wall", module.shell(2).Texture, module.shell(0).Texture)
}

func TestTextsAndModelsMayNameEachOtherInACircle(t *testing.T) {
	k := newKit("one", 100)
	k.Put(kit.Textures, "wall.txi", res.Memory("envmaptexture shine"))
	k.Put(kit.Textures, "shine.tpc", res.Memory(packed(7, "envmaptexture wall\r\n")))
	k.Put(kit.Textures, "leaf.tga", flat(9))
	tree := sheet("tree", "leaf")
	tree.References = []mdl.ReferenceSpec{{Model: "tree"}}
	putModel(k, kit.Models, tree)
	c := addRoom(k, "garden", design{cells: hall.cells, change: func(spec *mdl.Spec) {
		spec.References = []mdl.ReferenceSpec{{Model: "tree"}, {Model: "the_games"}}
	}})
	p := newProject(t, k)
	p.Map.Add(c, geom.Placement{})
	p.Target = res.K2
	module := p.build()

	wall := module.shell(0).Texture
	equal(t, "the reflection", module.shadeOf(module.named(wall)), 7)
	equal(t, "what the reflection names", module.named(module.named(wall)), wall)
	shown := must(module.Rooms[0].Model.Load()).References()
	equal(t, "the game's model", shown[1], "the_games")
	model := must(gamefile.ReadModel(module.own, shown[0]))
	equal(t, "the tree's game", model.Game, res.K2)
	equal(t, "what the tree shows", model.References()[0], shown[0])
	equal(t, "its texture", module.shadeOf(model.Textures()[0].Name), 9)
}

func TestComputedTextureNeedsNoImage(t *testing.T) {
	k := newKit("one", 100)
	k.Put(kit.Textures, "pool.txi", res.Memory("proceduretype water\r\nenvmaptexture wall\r\n"))
	p := newProject(t, k)
	p.Map.Add(addRoom(k, "pool", wearing("pool")), geom.Placement{})
	module := p.build()
	equal(t, "the reflection", module.shadeOf(txi.References(module.file(module.shell(0).Texture + ".txi"))[0]), 100)
}

func TestAlwaysFolder(t *testing.T) {
	one, two, unused := newKit("one", 100), newKit("two", 50), newKit("unused", 20)
	for i, k := range []*kit.Kit{one, two} {
		k.Put(kit.Textures, "wall.txi", res.Memory("bumpmaptexture bumps"))
		k.Put(kit.Always, "Bumps.tpc", res.Memory(packed(byte(7+i), "isbumpmap 1\r\n")))
		k.Put(kit.Always, "same.ncs", res.Memory("same"))
		k.Put(kit.Always, "differs.ncs", res.Memory(k.ID))
	}
	one.Put(kit.Always, "Thumbs.db", res.Memory("x"))
	one.Put(kit.Always, "module.ifo", res.Memory("x"))
	one.Put(kit.Always, "spare.tga", flat(3))
	one.Put(kit.Always, "spare.txi", res.Memory("envmaptexture wall"))
	one.Put(kit.Always, "ripple.txi", res.Memory("proceduretype water"))
	unused.Put(kit.Always, "unused.ncs", res.Memory("x"))
	p := newProject(t, one, two, unused)
	p.addHall(one)
	p.addHall(two)
	module := p.build()
	equal(t, "the first kit's bumps", module.named(module.shell(0).Texture), "bumps")
	equal(t, "their bytes", bytes.Equal(module.file("bumps.tpc"), packed(7, "isbumpmap 1\r\n")), true)
	equal(t, "the second kit's bumps", module.shadeOf(module.named(module.shell(1).Texture)), 8)
	equal(t, "a picture that nothing names", module.shadeOf("spare"), 3)
	equal(t, "what its text names", module.named("spare"), module.shell(0).Texture)
	equal(t, "a text alone", string(module.file("ripple.txi")), "proceduretype water")
	equal(t, "scripts", module.count(res.NCS), 2)
	equal(t, "the script that both want", string(module.file("differs.ncs")), "one")
	module.expect("skipped-kit-file", 3)
}

func TestDamagedPictureIsLeftToTheGame(t *testing.T) {
	k := newKit("one", 100)
	k.Put(kit.Textures, "wall.tga", flat(1)[:40])
	module := halls(t, 1, k).build()
	equal(t, "the subject", module.expect("damaged-kit-picture", 1)[0].Subject, "one/wall")
	equal(t, "the texture", module.shell(0).Texture, "wall")
}

func TestSlim(t *testing.T) {
	for name, test := range map[string]struct {
		game     res.Entry
		text     string // of the kit's wall
		override bool
		leftOut  bool
	}{
		"the same file":             {game: entry("wall.tga", flat(100)), leftOut: true},
		"the TPC it was made of":    {game: entry("wall.tpc", packed(100, "decal 1\r\n")), text: "decal 1\n", leftOut: true},
		"other pixels":              {game: entry("wall.tpc", packed(99, ""))},
		"another text":              {game: entry("wall.tpc", packed(100, "decal 1\r\n"))},
		"another name":              {game: entry("other.tga", flat(100))},
		"changed in Override":       {game: entry("wall.tga", flat(100)), override: true},
		"names one of the module's": {game: entry("wall.tpc", packed(100, "envmaptexture lm0\r\n")), text: "envmaptexture lm0\r\n"},
	} {
		t.Run(name, func(t *testing.T) {
			k := newKit("one", 100)
			k.Put(kit.Textures, "wall.txi", res.Memory(test.text))
			k.Put(kit.Always, "stock.ncs", res.Memory("stock"))
			p := halls(t, 1, k)
			p.Game, p.Slim = newGame(t, res.K1, test.game, entry("stock.ncs", []byte("stock"))), true
			if test.override {
				writeFile(t, filepath.Join(p.Game.Dir, "Override", "wall.tga"), flat(5))
				p.reopenGame()
			}
			module := p.build()
			equal(t, "the wall keeps its name", module.shell(0).Texture == "wall", test.leftOut)
			equal(t, "the wall is absent", module.shadeOf(module.shell(0).Texture) < 0, test.leftOut)
			equal(t, "scripts", module.count(res.NCS), 0)
		})
	}
}

func TestATextureGoesInAsTheTPCThatItCameFrom(t *testing.T) {
	for _, target := range []res.Game{res.K1, res.K2} {
		k := newKit("one", 100)
		k.Put(kit.Textures, "wall.txi", res.Memory("decal 1\r\n"))
		p := halls(t, 1, k)
		p.Game, p.Target = newGame(t, res.K1, entry("wall.tpc", packed(100, "blending additive\r\n"))), target
		module := p.build()
		stored, ok := module.own.Find(module.shell(0).Texture, res.TPC, res.TGA)
		if !ok || stored.Type != res.TPC || !res.SameBytes(stored, res.Memory(packed(100, "decal 1\r\n"))) {
			t.Errorf("for %s, the wall is %v, want the game's TPC with the kit's text", target, stored.ID)
		}
	}
}

func TestSlimNeedsTheTargetGame(t *testing.T) {
	p := halls(t, 1, newKit("one", 100))
	p.Game, p.Target, p.Slim = newGame(t, res.K1, entry("wall.tga", flat(100))), res.K2, true
	module := p.build()
	module.expect("not-slimmed", 1)
	equal(t, "the wall", module.shadeOf(module.shell(0).Texture), 100)
}

func TestCompressSparesLightmaps(t *testing.T) {
	p := halls(t, 1, newKit("one", 130))
	p.Compress = true
	module := p.build()
	equal(t, "the wall's encoding", must(tpc.Open(res.Memory(module.file(module.shell(0).Texture+".tpc")))).Encoding, tpc.DXT1)
	equal(t, "the lightmap is as it was", bytes.Equal(module.file(module.shell(0).Lightmap+".tga"), flat(131)), true)
}

func TestTheGamesTextureBeatsAnotherKits(t *testing.T) {
	k, other := newKit("one", 100), newKit("other", 50)
	other.Put(kit.Textures, "stock.tga", flat(9))
	other.Put(kit.Textures, "lent.tga", flat(8))
	stock, lent := addRoom(k, "stock", wearing("stock")), addRoom(k, "lent", wearing("lent"))
	p := newProject(t, k, other)
	p.addHall(k)
	p.attach(stock)
	p.attach(lent)
	p.Game = newGame(t, res.K1, entry("stock.tga", flat(1)))
	module := p.build()
	equal(t, "the game's texture", module.shell(1).Texture, "stock")
	equal(t, "its copy in the module", module.shadeOf("stock"), -1)
	equal(t, "the borrowed texture", module.shadeOf(module.shell(2).Texture), 8)
	module.expect("borrowed-texture", 1)
	equal(t, "the finding names it and its kit", strings.Contains(fmt.Sprint(module.findings), "lack lent, so the module has the kit other's"), true)
}

func TestPNGAndDDSReplaceAKitsTGA(t *testing.T) {
	bioware := slices.Concat([]byte("\x04\x00\x00\x00\x04\x00\x00\x00\x03\x00\x00\x00\x08\x00\x00\x00\x00\x00\x80\x3f"), []byte{0xe0, 0x07, 0, 0, 0, 0, 0, 0})
	for file, content := range map[string][]byte{"wall.png": texture.PNG(flatImage(255).NRGBA()), "WALL.DDS": bioware} {
		for _, folder := range []kit.Folder{kit.Textures, kit.Always} {
			k := newKit("one", 100)
			k.Put(folder, file, res.Memory(content))
			module := halls(t, 1, k).build()
			equal(t, "the shade from "+file, module.shadeOf(module.shell(0).Texture), 255)
			equal(t, "files that the game cannot read", module.count(res.PNG)+module.count(res.DDS), 0)
			module.expect("skipped-kit-file", 0)
		}
	}
}

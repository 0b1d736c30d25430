package check_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/rim"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// A fault is planted in a sound site. want is every kind of finding that follows,
// and one of them says text.
type fault struct {
	name  string
	plant func(*site)
	text  string
	want  string // "severity id", parted by commas
}

func kinds(want string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(want, ", ", ","), func(r rune) bool { return r == ',' })
}

func plantEach(t *testing.T, faults []fault) {
	for _, f := range faults {
		t.Run(f.name, func(t *testing.T) {
			s := newSite()
			f.plant(s)
			expect(t, s.check(t), f.text, kinds(f.want)...)
		})
	}
}

func set(label string, value gff.Value) func(*gff.File) {
	return func(f *gff.File) { f.Root.Set(label, value) }
}

// wokTable returns the table of a WOK whose offset is at this place in the header.
func wokTable(wok []byte, at int) []byte { return wok[binary.LittleEndian.Uint32(wok[at:]):] }

func putFloat(data []byte, value float32) {
	binary.LittleEndian.PutUint32(data, math.Float32bits(value))
}

func TestSoundModule(t *testing.T) {
	expect(t, newSite().check(t), "")
}

var archiveFaults = []fault{
	{"wrong kind", func(s *site) { s.patchMod = func(mod []byte) { copy(mod, "ERF ") } }, `"MOD "`, "error unsound-archive"},
	{"wrong key number", func(s *site) { s.patchMod = func(mod []byte) { mod[160+16] = 3 } }, "has the number 3", "error unsound-archive"},
	{"rim behind the mod", func(s *site) {
		s.installed["modules/hut.rim"] = written(func(w io.Writer) error { return rim.Write(w, files{"talk.dlg": {1}}.entries()) })
	}, "only they have talk.dlg", "warning unread-resource"},
	{"start-up table", func(s *site) { s.files["genericdoors.2da"] = s.shipped["genericdoors.2da"] }, "before it opens", "warning unread-resource"},
	{"override", func(s *site) { s.installed["Override/STONE.tga"] = plainTGA(8, 8) }, "from Override", "warning shadowed"},
	{"equal override", func(s *site) { s.installed["Override/stone.tga"] = s.files["stone.tga"] }, "", ""},
	{"texture pack", func(s *site) {
		s.installed["TexturePacks/swpc_tex_tpa.erf"] = files{"stone.tpc": {1}}.packed(erf.ERF)
	}, "swpc_tex_tpa.erf", "warning shadowed"},
}

var fileFaults = []fault{
	{"no IFO", func(s *site) { delete(s.files, "module.ifo") }, "lacks this file", "error no-area"},
	{"wrong header", func(s *site) { s.replace("hut.are", "ARE V3.2", "GFF V3.2") }, `demands "ARE"`, "error damaged-area-file"},
	{"cut-off GIT", func(s *site) { s.files["hut.git"] = s.files["hut.git"][:99] }, "hut.git", "error damaged-area-file"},
	{"no GIT", func(s *site) { delete(s.files, "hut.git") }, "hut.git", "warning missing-resource"},
	{"other entry area", func(s *site) { s.editGFF("module.ifo", set("Mod_Entry_Area", gff.ResRef("barn"))) }, "barn", "error wrong-field"},
	{"entry as a double", func(s *site) { s.editGFF("module.ifo", set("Mod_Entry_X", gff.Double(1))) }, "unless it is float", "error wrong-field"},
	{"colour as an int", func(s *site) { s.editGFF("hut.are", set("DynAmbientColor", gff.Int(1))) }, "DynAmbientColor", "warning wrong-field"},
	{"type in a blueprint", func(s *site) { s.editGFF("open.utd", set("Locked", gff.Int(1))) }, "open.utd: Locked", "warning wrong-field"},
	{"no templates", func(s *site) { s.editGFF("hut.git", set("UseTemplates", gff.Byte(0))) }, "UseTemplates", "warning wrong-field"},
	{"struct id", func(s *site) { s.editGIT(func(g gamefile.GIT) { g.Objects(gamefile.Door)[1].ID = 0 }) }, "unless that is 8", "warning wrong-field"},
	{"no blueprint", func(s *site) { delete(s.files, "open.utd") }, "open.utd", "warning missing-resource"},
	{"no door model", func(s *site) { s.editGFF("open.utd", set("GenericType", gff.Byte(1))) }, "dor_lost", "warning missing-resource"},
	{"no door row", func(s *site) { s.editGFF("open.utd", set("GenericType", gff.Byte(9))) }, "row 9", "warning missing-resource"},
	{"no script", func(s *site) { s.editGFF("hut.are", set("OnEnter", gff.ResRef("hello"))) }, "hello.ncs", "warning missing-resource"},
	{"no layout", func(s *site) { delete(s.files, "hut.lyt") }, "hut.lyt", "error no-rooms"},
	{"Unix line ends", func(s *site) { s.replace("hut.lyt", "\r\n", "\n") }, "CRLF", "error unsound-layout"},
	{"room twice", func(s *site) {
		s.replace("hut.lyt", "roomcount 3", "roomcount 4")
		s.replace("hut.lyt", "   trackcount", "hut_2 0 20 0\r\n   trackcount")
	}, "rows 2 and 3", "warning unsound-layout, error broken-link, error room-unreachable, warning rooms-overlap"},
	{"long room name", func(s *site) {
		s.replace("hut.lyt", "roomcount 3", "roomcount 4")
		s.replace("hut.lyt", "   trackcount", "a_long_module_sky 0 0 0\r\n   trackcount")
	}, "first 16", "error name-too-long, error missing-room-file"},
}

var roomFaults = []fault{
	{"no model", func(s *site) { delete(s.files, "hut_2.mdl") }, "hut_2.mdl", "error missing-room-file"},
	{"MDX through Git", func(s *site) { s.files["hut_2.mdx"] = append(s.files["hut_2.mdx"], '\r') }, "hut_2.mdl", "error damaged-area-file"},
	{"other game", func(s *site) { s.putModel("hut_2", res.K2, strip(4, 4)) }, "is for k2", "error model-of-other-game"},
	{"no walkmesh", func(s *site) { delete(s.files, "hut_2.wok") }, "hut_2.wok", "error no-walkmesh"},
	{"cut-off walkmesh", func(s *site) { s.files["hut_2.wok"] = s.files["hut_2.wok"][:150] }, "hut_2.wok", "error unsound-walkmesh"},
	{"wrong adjacency", func(s *site) { copy(wokTable(s.files["hut_2.wok"], 116)[8:], []byte{5, 0, 0, 0}) }, "neighbour", "error unsound-walkmesh"},
	{"wrong perimeter", func(s *site) { s.files["hut_2.wok"][120]-- }, "perimeter lacks", "error unsound-walkmesh"},
	{"floor upside down", func(s *site) {
		s.editWOK("hut_2.wok", func(m *bwm.Mesh) {
			for i := range m.Vertices {
				m.Vertices[i][0] *= -1
			}
		})
	}, "faces down", "error unsound-walkmesh, error room-unreachable, warning paths-off-floor"},
	{"position applied twice", func(s *site) { s.replace("hut.lyt", "0.0 20.0", "0.0 40.0") }, "20.00 m away", "error floor-apart, warning floor-undrawn"},
	{"another room's model", func(s *site) { s.putModel("hut_2", res.K1, strip(0.3, 0.3)) }, "lies on the model", "error floor-apart, warning floor-undrawn"},
	{"a smaller floor by choice", func(s *site) { s.putModel("hut_2", res.K1, strip(4, 6)) }, "", ""},
	{"no texture", func(s *site) { delete(s.files, "stone.tga") }, "ground of hut_0", "warning missing-picture"},
	{"no reflection", func(s *site) { s.files["stone.txi"] = []byte("envmaptexture shine") }, "the TXI of stone", "warning missing-picture"},
	{"TXI that names itself", func(s *site) { s.files["stone.txi"] = []byte("envmaptexture stone") }, "", ""},
	{"cut-off texture", func(s *site) { s.files["stone.tga"] = s.files["stone.tga"][:30] }, "stone.tga", "warning unsound-picture"},
	{"odd size", func(s *site) { s.files["stone.tga"] = plainTGA(3, 4) }, "powers of two", "warning unsound-picture"},
	{"standard DDS", func(s *site) {
		dds := append([]byte("DDS "), make([]byte, 132)...)
		dds[12], dds[16], dds[80] = 4, 4, 4
		copy(dds[84:], "DXT1")
		delete(s.files, "stone.tga")
		s.files["stone.dds"] = dds
	}, "standard DDS", "warning unsound-picture"},
	{"no shown model", func(s *site) {
		s.putModel("hut_2", res.K1, strip(4, 4), func(spec *mdl.Spec) { spec.References = []mdl.ReferenceSpec{{Model: "fan"}} })
	}, "fan.mdl", "warning missing-resource"},
}

var walkFaults = []fault{
	{"entry off the floor", func(s *site) { s.setEntry(9, 0, 0) }, "not on any floor", "error entry-off-floor"},
	{"entry in the air", func(s *site) { s.setEntry(0, 0, 5) }, "height of 5.0", "warning entry-off-floor"},
	{"entry not a number", func(s *site) { s.setEntry(math.NaN(), 0, 0) }, "not a place", "error entry-off-floor"},
	{"one-way link", func(s *site) { s.editWOK("hut_2.wok", (*bwm.Mesh).ClearLinks) }, "no doorway back", "error broken-link"},
	{"link to itself", func(s *site) { s.editWOK("hut_2.wok", func(m *bwm.Mesh) { m.SetLink(4, 2) }) }, "its own room", "error broken-link"},
	{"narrow neck", func(s *site) { s.putRoom(1, walled(strip(4, 0.5, 4))) }, "too narrow", "error room-unreachable, warning paths-incomplete"},
	{"neck behind the door", func(s *site) {
		s.putRoom(2, walled(strip(4, 0.5, 4, 4, 4, 4, 4, 4, 4, 4, 4)))
	}, "only 6% of its floor", "warning room-unreachable, warning paths-off-floor, warning paths-incomplete"},
	{"neck wide enough", func(s *site) { s.putRoom(1, walled(strip(4, 1, 4))) }, "", ""},
	{"neck without walls", func(s *site) { s.putRoom(1, strip(4, 0.5, 4)) }, "", ""},
	{"walkmesh wall across the way", func(s *site) {
		s.editWOK("hut_1.wok", func(m *bwm.Mesh) {
			a, b := m.Vertices[0], m.Vertices[3]
			m.AddWall(geom.Triangle{a, b, b.Add(geom.Vec3{0, 0, 0.2})})
		})
	}, "a wall of the walkmesh", "error room-unreachable"},
	{"gap at a seam", func(s *site) {
		s.editWOK("hut_1.wok", func(m *bwm.Mesh) {
			m.Vertices[0][1], m.Vertices[1][1] = m.Vertices[0][1]+0.0009, m.Vertices[1][1]+0.0009
		})
	}, "0.9 mm short", "warning seam-gap"},
	{"seam within the engine's reach", func(s *site) {
		s.editWOK("hut_1.wok", func(m *bwm.Mesh) { m.Vertices[0][1] += 0.0001 })
	}, "", ""},
	{"no doorway", func(s *site) {
		s.editWOK("hut_2.wok", (*bwm.Mesh).ClearLinks)
		s.editWOK("hut_1.wok", func(m *bwm.Mesh) { m.SetLink(4, bwm.NoLink) })
	}, "hut_2: no doorway", "warning room-not-joined, warning paths-off-floor, error broken-link"},
	{"floors overlap", func(s *site) {
		s.putRoom(2, strip(4, 4), func(m *bwm.Mesh) {
			m.AddFloor(bwm.NewFace(m.AddVertex(geom.Vec3{-2, -14, 0}), m.AddVertex(geom.Vec3{2, -14, 0}), m.AddVertex(geom.Vec3{0, -9, 0}), bwm.Stone))
		})
	}, "hut_2: its floor runs into, over or under that of hut_1", "warning rooms-overlap, note floor-island"},
	{"static door in the way", func(s *site) { s.editGFF("open.utd", set("Static", gff.Byte(1))) }, "never opens", "warning door-stuck"},
	{"creature in the void", func(s *site) {
		s.files["rat.utc"] = gff.New("UTC").Encode()
		s.editGIT(func(g gamefile.GIT) {
			g.Add(gamefile.NewObject(res.K1, gamefile.Creature, "rat", geom.Pose{Position: geom.Vec3{9, 9, 0}}))
		})
	}, "creature rat", "warning object-adrift"},
	{"exit to no module", func(s *site) {
		s.editGIT(func(g gamefile.GIT) { g.Objects(gamefile.Door)[1].SetLink(gamefile.Link{Module: "barn", Tag: "in"}) })
	}, "barn, which is not installed", "warning broken-exit"},
	{"exit to no tag", func(s *site) {
		s.editGIT(func(g gamefile.GIT) { g.Objects(gamefile.Door)[1].SetLink(gamefile.Link{Tag: "attic"}) })
	}, "the tag attic", "warning broken-exit"},
}

var guideFaults = []fault{
	{"a VIS with a byte-order mark", func(s *site) { s.files["hut.vis"] = append([]byte("\uFEFF"), s.files["hut.vis"]...) }, "byte-order mark", "warning unsound-vis"},
	{"no VIS", func(s *site) { delete(s.files, "hut.vis") }, "hut.vis", "warning missing-resource"},
	{"empty VIS", func(s *site) { s.files["hut.vis"] = nil }, "neighbour hut_0", "warning room-hidden"},
	{"stranger in the VIS", func(s *site) { s.replace("hut.vis", "hut_0 2", "barn 0\r\nhut_0 2") }, "barn", "warning unsound-vis"},
	{"neighbour hidden", func(s *site) { s.replace("hut.vis", "hut_1 1\r\n  hut_2\r\n", "") }, "neighbour hut_1", "warning room-hidden"},
	{"sky hidden", func(s *site) {
		s.putModel("sky", res.K1, strip(4, 4), func(spec *mdl.Spec) { spec.Collision = nil })
		s.replace("hut.lyt", "roomcount 3", "roomcount 4")
		s.replace("hut.lyt", "   trackcount", "sky 0 0 50\r\n   trackcount")
	}, "sky: it is not drawn", "warning room-hidden"},
	{"paths past their list", func(s *site) {
		s.editGFF("hut.pth", func(f *gff.File) { f.Root.List("Path_Conections")[0].Set("Destination", gff.Dword(7)) })
	}, "point 7", "error unsound-paths"},
	{"paths unsorted", func(s *site) {
		s.editGFF("hut.pth", func(f *gff.File) { f.Root.List("Path_Points")[0].Set("X", gff.Float(1.5)) })
	}, "sorted by X", "warning unsound-paths"},
	{"one-way path", func(s *site) {
		s.editGFF("hut.pth", func(f *gff.File) { f.Root.List("Path_Points")[0].Set("Conections", gff.Dword(0)) })
	}, "1 link without a way back", "warning unsound-paths"},
	{"path point in the void", func(s *site) {
		s.putPaths(geom.Vec3{}, geom.Vec3{0, 10, 0}, geom.Vec3{0, 20, 0}, geom.Vec3{9, 20, 0})
	}, "1 point off the floor", "warning paths-off-floor"},
	{"paths stop short", func(s *site) { s.putPaths(geom.Vec3{}, geom.Vec3{0, 10, 0}) }, "into hut_2", "warning paths-incomplete"},
	{"no minimap picture", func(s *site) { delete(s.files, "lbl_maphut.tga") }, "lbl_maphut", "warning missing-picture"},
	{"no zoom", func(s *site) { s.editMinimap(func(m *gamefile.Minimap) { m.Zoom = 0 }) }, "MapZoom", "warning wrong-minimap"},
	{"no map on purpose", func(s *site) { s.editMinimap(func(m *gamefile.Minimap) { *m = gamefile.Minimap{} }) }, "", ""},
}

// What is left to the game, or is the game's own, is no error.
var leniencies = []fault{
	{"rooms of the game", func(s *site) { s.moveToGame("hut_", "hut.lyt", "hut.vis", "stone") }, "", ""},
	{"rooms of the game, and no game", func(s *site) {
		s.moveToGame("hut_", "hut.lyt", "hut.vis", "stone", "open")
		s.noGame = true
	}, "hut.lyt", "note not-judged"},
	{"K2's fields in a K1 area, and no game", func(s *site) {
		s.editGFF("hut.are", func(f *gff.File) {
			f.Root.Fields = append(f.Root.Fields, gamefile.NewARE(res.K2, "hut", nil).Root.Fields...)
		})
		s.noGame = true
	}, "", ""},
	{"a flaw in a room of the game", func(s *site) {
		s.editWOK("hut_2.wok", (*bwm.Mesh).ClearLinks)
		s.moveToGame("hut_", "hut.lyt")
	}, "no doorway back", "warning broken-link"},
	{"a cutscene's empty row", func(s *site) {
		s.replace("hut.lyt", "hut_2", "****")
		s.moveToGame("hut.lyt")
		s.setEntry(0, 20, 0)
	}, "which is empty", "warning broken-link, warning entry-off-floor"},
}

// The faults that PyKotor's and the Holocron Toolset's builders are known for.
var builderFaults = []fault{
	{"the kit's markers for links", func(s *site) {
		s.editWOK("hut_2.wok", func(m *bwm.Mesh) { m.SetLink(0, 20) })
	}, "row 20, but the layout has 3 rows", "error broken-link"},
	{"a marker that names a wrong room", func(s *site) {
		s.editWOK("hut_2.wok", func(m *bwm.Mesh) { m.SetLink(4, 0) })
	}, "hut_0, which has no doorway back", "error broken-link"},
	{"link moved to another edge by mirroring", func(s *site) {
		s.editWOK("hut_2.wok", func(m *bwm.Mesh) { m.Faces[0].Links = [3]int{bwm.NoLink, 1, bwm.NoLink} })
	}, "lies elsewhere", "error broken-link"},
	{"tree inside out", func(s *site) {
		root := wokTable(s.files["hut_0.wok"], 104)
		putFloat(root[8:], 10)
		putFloat(root[20:], -10)
	}, "outside the tree's boxes", "error unsound-walkmesh"},
	{"no loops", func(s *site) { s.files["hut_0.wok"][128] = 0 }, "loops", "error unsound-walkmesh"},
	{"black minimap", func(s *site) { s.files["lbl_maphut.tga"] = plainTGA(512, 256) }, "blank", "warning wrong-minimap"},
	{"map points in pixels", func(s *site) {
		s.editMinimap(func(m *gamefile.Minimap) { m.Map[1] = geom.Vec2{435, 256} })
	}, "not pixels", "warning wrong-minimap"},
	{"no padding", func(s *site) { s.putRoom(2, strip(6, 6)) }, "4.0 m wide and meets one of 6.0 m", "warning unpadded-joint"},
	{"no door hooks", func(s *site) {
		s.files["hut.lyt"] = slices.Concat(bytes.Split(s.files["hut.lyt"], []byte("doorhookcount"))[0], []byte("doorhookcount 0\r\ndonelayout\r\n"))
	}, "no door hooks", "note no-door-hooks"},
	{"dead end not static", func(s *site) { s.editGFF("shut.utd", set("Static", gff.Byte(0))) }, "door shut", "warning door-to-nowhere"},
	{"transition to itself", func(s *site) {
		s.editGIT(func(g gamefile.GIT) { g.Objects(gamefile.Door)[1].SetLink(gamefile.Link{Module: "hut", Tag: "open"}) })
	}, "its own module", "warning broken-exit"},
	{"lightmap under its old name", func(s *site) {
		s.files["old_lm0.tga"] = plainTGA(4, 4)
		s.putModel("hut_2", res.K1, strip(4, 4), func(spec *mdl.Spec) { spec.Meshes[0].Lightmap = "hut_lm0" })
	}, "hut_lm0: this lightmap", "warning missing-picture, note unused-file"},
	{"TGA from the top", func(s *site) { s.files["stone.tga"][17] |= 0x20 }, "flipped", "warning unsound-picture"},
	{"every room dropped", func(s *site) {
		s.files["hut.lyt"] = []byte("beginlayout\r\nroomcount 0\r\ntrackcount 0\r\nobstaclecount 0\r\ndoorhookcount 0\r\ndonelayout\r\n")
		delete(s.files, "hut.vis")
		delete(s.files, "hut.pth")
		delete(s.files, "stone.tga")
		s.editGIT(func(g gamefile.GIT) { g.Root.Delete("Door List") })
	}, "no room with a floor", "error no-rooms"},
	{"two doors in a doorway", func(s *site) { s.editGIT(func(g gamefile.GIT) { g.Add(door("open", 5)) }) }, "same place", "warning double-door"},
	{"mirrored with old bounds and planes", func(s *site) {
		// Moves the corners at x = 2, in both files, and nothing that follows from them.
		for _, name := range []string{"hut_2.mdl", "hut_2.mdx"} {
			s.replace(name, "\x00\x00\x00\x40\x00\x00\xa0\xc0\x00\x00\x00\x00", "\x00\x00\x20\x40\x00\x00\xa0\xc0\x00\x00\x00\x00")
		}
	}, "outside its bounding box", "warning unsound-model"},
	{"no paths", func(s *site) { delete(s.files, "hut.pth") }, "no paths", "warning paths-incomplete"},
}

var moduleFaults = slices.Concat(archiveFaults, fileFaults, roomFaults, walkFaults, guideFaults, builderFaults)

func TestPlantedFaults(t *testing.T) { plantEach(t, moduleFaults) }

func TestNoFalseAlarms(t *testing.T) { plantEach(t, leniencies) }

func TestReportEndlessLoadScreen(t *testing.T) {
	s := newSite()
	s.files["module.ifo"] = gamefile.NewIFO("barn").Encode()
	expect(t, s.check(t), "it names the area barn, but there is no barn.are", "error no-area")
}

func TestReportCompanionsStuckInsideFurniture(t *testing.T) {
	s := newSite()
	s.putRoom(1, strip(4, 4), addIsland)
	findings := s.check(t)
	expect(t, findings, "4.5 square metres", "note floor-island")
	if f := findings[0]; geom.Distance(*f.At, geom.Vec3{4, 11, 0}) > 0.01 || !slices.Equal(f.Rooms, []int{1}) {
		t.Errorf("the island is at %v in rooms %v", f.At, f.Rooms)
	}
	s.setEntry(4, 11, 0)
	expect(t, s.check(t), "cut off from the rest of hut_1", "error entry-off-floor", "note floor-island", "warning paths-incomplete")
}

func TestReportVoidRoundTheCorner(t *testing.T) {
	s := newSite()
	s.replace("hut.vis", "hut_0 2\r\n  hut_1\r\n  hut_2", "hut_0 1\r\n  hut_1")
	expect(t, s.check(t), "it is not drawn from hut_0, although a line of sight joins them", "warning room-hidden")
}

func TestReportPlayerMarkerOffTheMinimap(t *testing.T) {
	s := newSite()
	s.editMinimap(func(m *gamefile.Minimap) { m.World[0][0], m.World[1][0] = m.World[0][0]+3, m.World[1][0]+3 })
	expect(t, s.check(t), "on the minimap's drawing for only", "warning wrong-minimap")
}

func TestReportDoorsAtTheWrongAngle(t *testing.T) {
	s := newSite()
	// The mistake is degrees where the file wants radians.
	s.editGIT(func(g gamefile.GIT) { g.Objects(gamefile.Door)[1].Set("Bearing", gff.Float(180)) })
	expect(t, s.check(t), "turned by 53 degrees", "warning door-askew")
}

func TestModuleInMemory(t *testing.T) {
	s := newSite()
	delete(s.files, "hut_2.mdx")
	delete(s.files, "stone.tga")
	mounted := check.Mounted{Name: "hut", Own: res.NewSet(s.entries())}
	// A game may have a stone, but no room that is named after this area.
	expect(t, must(check.Module(t.Context(), mounted, nil)), "hut_2.mdx", "error missing-room-file", "note not-judged")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := check.Module(ctx, mounted, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled check returned %v", err)
	}
}

// FuzzModule replaces one file of a sound module.
func FuzzModule(f *testing.F) {
	sound := newSite()
	sound.files["lbl_maphut.tga"] = plainTGA(8, 4)
	entries := sound.entries()
	for i, entry := range entries {
		f.Add(uint(i), must(entry.Bytes()))
	}
	f.Fuzz(func(t *testing.T, which uint, data []byte) {
		changed := slices.Clone(entries)
		changed[which%uint(len(changed))].Data = res.Memory(data)
		for _, finding := range must(check.Module(t.Context(), check.Mounted{Name: "hut", Own: res.NewSet(changed)}, nil)) {
			if finding.At != nil && math.IsNaN(finding.At.Len()) {
				t.Errorf("%s is at %v, which JSON cannot hold", finding.ID, finding.At)
			}
		}
	})
}

package check_test

import (
	"path/filepath"
	"testing"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/minimap"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

const kitJSON = `{"name": "Base", "id": "base",
	"doors": [{"utd_k1": "door0_k1", "utd_k2": "door0_k2", "width": 4, "height": 3}],
	"components": [{"name": "Hall", "id": "hall", "doorhooks": [
		{"x": 0, "y": -5, "z": 0, "rotation": 180, "door": 0, "edge": 20},
		{"x": 0, "y": 5, "z": 0, "rotation": 0, "door": 0, "edge": 21}]}]}`

// newKit returns the files of a sound kit, "base", whose one room is a strip.
func newKit() files {
	f := files{
		"base.json":          []byte(kitJSON),
		"textures/stone.tga": plainTGA(4, 4),
		"door0_k1.utd":       gamefile.NewUTD(res.K1, "door", 0).Encode(),
		"door0_k2.utd":       gamefile.NewUTD(res.K2, "door", 1).Encode(),
	}
	f.putHall(strip(4, 4))
	return f
}

func (f files) putHall(mesh *bwm.Mesh, edits ...func(*bwm.Mesh)) {
	mesh.SetLink(0, 20)
	mesh.SetLink(northEnd(mesh), 21)
	for _, edit := range edits {
		edit(mesh)
	}
	f["hall.wok"], f["hall.png"] = mesh.Encode(), minimap.Component(mesh)
	f.putModel("hall", res.K1, mesh)
}

func (f files) loadKit(t testing.TB) *kit.Kit {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "base")
	f.write(t, dir)
	return must(kit.Load(t.Context(), dir))
}

var kitFaults = []struct {
	name       string
	plant      func(files)
	text, want string
}{
	{"sound", func(files) {}, "", ""},
	{"no model", func(f files) { delete(f, "hall.mdx") }, "base/hall.mdx", "error broken-kit"},
	{"no picture", func(f files) { delete(f, "hall.png") }, "base/hall.png", "warning broken-kit"},
	{"cut-off model", func(f files) { f["hall.mdl"] = f["hall.mdl"][:200] }, "base/hall.mdl", "error broken-kit"},
	{"cut-off walkmesh", func(f files) { f["hall.wok"] = f["hall.wok"][:150] }, "base/hall.wok", "error unsound-walkmesh"},
	{"cut-off door", func(f files) { f["door0_k2.utd"] = []byte("UTD V3.2") }, "door 0 for k2", "error broken-kit"},
	{"no texture", func(f files) { delete(f, "textures/stone.tga") }, "ground of base/hall", "warning missing-picture"},
	{"no such door", func(f files) { f.replace("base.json", `"door": 0, "edge": 21`, `"door": 3, "edge": 21`) }, "hook 1 names door 3", "warning wrong-hook-door"},
	{"hook off its doorway", func(f files) { f.replace("base.json", `"y": 5,`, `"y": 5.49,`) }, "0.49 m from the rim", "warning hook-adrift"},
	{"hook in the void", func(f files) { f.replace("base.json", `"y": 5,`, `"y": 15,`) }, "nowhere near", "warning hook-adrift"},
	{"hook turned", func(f files) { f.replace("base.json", `"rotation": 0`, `"rotation": 90`) }, "turned by 90", "warning loose-hook"},
	{"doorway cut off", func(f files) { f.putHall(walled(strip(4, 4, 4, 0.5, 4))) }, "to hook 1", "warning room-unreachable"},
	{"island", func(f files) { f.putHall(strip(4, 4), addIsland) }, "4.5 square metres", "note floor-island"},
	{"picture of another room", func(f files) { f["hall.png"] = minimap.Component(strip(0.5, 0.5)) }, "shows only", "warning wrong-plan-picture"},

	// The faults that PyKotor's extractor is known for.
	{"walkmesh re-centred alone", func(f files) {
		f.putModel("hall", res.K1, strip(4, 4).Placed(geom.Placement{Position: geom.Vec3{0, 0.2, 0}}))
	}, "0.20 m away", "warning floor-apart"},
	{"door from the transition", func(f files) {
		f.editWOK("hall.wok", func(m *bwm.Mesh) { m.Faces[0].Links[0], m.Faces[1].Links[1] = 0, 7 })
		f.replace("base.json", `"height": 3}`, `"height": 3}, {"utd_k1": "door0_k1", "utd_k2": "door0_k2", "width": 4, "height": 3}`)
		f.replace("base.json", `"door": 0, "edge": 20`, `"door": 0, "edge": 0`)
		f.replace("base.json", `"door": 0, "edge": 21`, `"door": 1, "edge": 4`)
	}, "layout row of the room behind it", "warning wrong-hook-door"},
	{"edge is a side of a face", func(f files) { f.replace("base.json", `"edge": 21`, `"edge": 1`) }, "neither the number nor the marker", "warning loose-hook"},
	{"a hook for each edge", func(f files) {
		f.replace("base.json", `"edge": 21}`, `"edge": 21}, {"x": 1, "y": 5, "z": 0, "rotation": 0, "door": 0, "edge": 21}`)
	}, "hook 2 is on the same doorway as hook 1", "warning loose-hook"},
	{"doors not measured", func(f files) { f.replace("base.json", `"width": 4`, `"width": 2`) }, "2 by 3", "warning doubtful-door"},
	{"K2 door copied", func(f files) { f["door0_k2.utd"] = f["door0_k1.utd"] }, "copy of the K1", "warning doubtful-door"},
	{"door with its story", func(f files) { f.editGFF("door0_k1.utd", set("OnOpen", gff.ResRef("k_alarm"))) }, "still on door 0", "warning doubtful-door"},
	{"sky as a component", func(f files) {
		f["hall.wok"] = new(bwm.Mesh).Encode()
		f.putModel("hall", res.K1, strip(4, 4), func(spec *mdl.Spec) { spec.Collision = nil })
		f["base.json"] = []byte(`{"id": "base", "doors": [], "components": [{"id": "hall", "doorhooks": []}]}`)
	}, "no floor", "warning component-without-floor"},
	{"rooms copied into models", func(f files) { f["models/m01.mdl"], f["models/m01.mdx"] = f["hall.mdl"], f["hall.mdx"] }, "repeats 1 room", "note unused-file"},
	{"tree inside out", func(f files) { putFloat(wokTable(f["hall.wok"], 104)[8:], 10) }, "tree", "warning unsound-walkmesh"},
}

func TestPlantedKitFaults(t *testing.T) {
	inst := must(game.Open(newSite().install(t)))
	for _, fault := range kitFaults {
		t.Run(fault.name, func(t *testing.T) {
			f := newKit()
			fault.plant(f)
			expect(t, must(check.Kit(t.Context(), f.loadKit(t), inst)), fault.text, kinds(fault.want)...)
		})
	}
}

func TestKitWithoutAGame(t *testing.T) {
	f := newKit()
	delete(f, "textures/stone.tga")
	expect(t, must(check.Kit(t.Context(), f.loadKit(t), nil)), "1 texture left to the game: stone", "note not-judged")
}

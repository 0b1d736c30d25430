package check_test

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/keybif"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// listRooms makes the ARE list these rooms.
func (s *site) listRooms(names ...string) {
	s.editGFF("hut.are", set("Rooms", gamefile.NewARE(res.K1, "hut", names).Root.List("Rooms")))
}

// has returns the findings of one kind, each as "severity: message".
func has(findings diag.List, id string) (found []string) {
	for _, f := range findings {
		if f.ID == id {
			found = append(found, fmt.Sprint(f.Severity, ": ", f.Message))
		}
	}
	return found
}

func wantOne(t *testing.T, findings diag.List, id, start string) {
	t.Helper()
	if found := has(findings, id); start == "" && found != nil || start != "" && (len(found) != 1 || !strings.HasPrefix(found[0], start)) {
		t.Errorf("of %s there is %q, want %q", id, found, start)
	}
}

func TestEngineLimits(t *testing.T) {
	plantEach(t, []fault{
		{"a point far south", func(s *site) {
			s.putPaths(geom.Vec3{-1, 0, 0}, geom.Vec3{0, 10, 0}, geom.Vec3{1, 20, 0}, geom.Vec3{2, -263, 0})
		},
			"1 point too far south-west", "error path-point-unsafe, warning paths-off-floor"},
		{"a long list of rooms", func(s *site) { s.listRooms(slices.Repeat([]string{"hut_0"}, 2892)...) }, "49164 bytes", "error room-list-too-long"},
		{"a list that just fits", func(s *site) { s.listRooms(slices.Repeat([]string{"hut_0"}, 2891)...) }, "", ""},
		{"K1 with one room listed", func(s *site) { s.listRooms("hut_2") }, "", ""},
		{"a load screen in the module alone", func(s *site) { s.files["load_hut.tga"] = plainTGA(4, 4) }, "module alone", "warning load-screen-not-installed"},
		{"a load screen in Override too", func(s *site) {
			s.files["load_hut.tga"], s.installed["Override/load_hut.tga"] = plainTGA(4, 4), plainTGA(4, 4)
		}, "", ""},
	})
}

func (s *site) checkAs(t *testing.T, which res.Game) diag.List {
	return must(check.Module(t.Context(), check.Mounted{Name: "hut", Own: res.NewSet(s.entries()), Game: which}, nil))
}

func TestK2ListsAllRoomsOrNone(t *testing.T) {
	for listed, want := range map[string]string{
		"": "", "hut_2 hut_0 hut_1": "", "hut_2": "error: it lists only 1 room", "hut_0 hut_1": "warning: it does not list hut_2",
	} {
		s := newSite()
		s.listRooms(strings.Fields(listed)...)
		wantOne(t, s.checkAs(t, res.K2), "room-list-too-short", want)
	}
}

func TestTooManyTexturesForK1(t *testing.T) {
	corpus.Slow(t)
	s, spec := newSite(), mdl.Spec{Name: "hut_0", Game: res.K1}
	for i := range 4501 {
		mesh := mdl.MeshSpec{Texture: fmt.Sprint("t", i)}
		mesh.AddPolygon(mdl.Vertex{}, mdl.Vertex{Position: geom.Vec3{1, 0, 0}}, mdl.Vertex{Position: geom.Vec3{0, 1, 0}})
		spec.Meshes = append(spec.Meshes, mesh)
	}
	model := must(mdl.New(spec))
	s.files["hut_0.mdl"], s.files["hut_0.mdx"] = model.MDL(), model.MDX()
	wantOne(t, s.checkAs(t, res.K1), "too-many-textures", "error: it has 4502")
	wantOne(t, s.checkAs(t, res.K2), "too-many-textures", "")
}

func TestAHeavyArea(t *testing.T) {
	s, large := newSite(), plainTGA(2048, 2048)
	for i := range 19 {
		wantOne(t, s.checkAs(t, res.K1), "area-heavy", "")
		s.files[fmt.Sprint("large", i, ".tga")] = large
	}
	wantOne(t, s.checkAs(t, res.K1), "area-heavy", "warning: it loads all at once: layout rows 3 (the largest retail area has 53)")
}

func TestAWorkshopItemHidesAModule(t *testing.T) {
	s, steam := newSite(), filepath.Join(t.TempDir(), "steamapps")
	key := written(func(w io.Writer) error { return keybif.WriteKey(w, []keybif.BIF{{Path: "data/dialogs.bif"}}) })
	const own, item = "common/k2/modules/hut.mod", "workshop/content/208580/7/modules/hut.mod"
	files{"common/k2/chitin.key": key, own: s.packed(erf.MOD), item: s.packed(erf.MOD)}.write(t, steam)
	inst := must(game.Open(filepath.Join(steam, "common/k2")))
	wantOne(t, checkModule(t, inst, filepath.Join(steam, own)), "hidden-by-workshop", "warning: the game loads "+filepath.Join(steam, item))
	wantOne(t, checkModule(t, inst, "hut"), "hidden-by-workshop", "")
}

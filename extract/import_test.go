package extract_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// importModule returns the map as a later run would read it from disk, with its kit.
func importModule(t *testing.T, module *game.Module) (*indoor.Layout, diag.List) {
	t.Helper()
	kits, path := t.TempDir(), filepath.Join(t.TempDir(), "map.indoor")
	imported, findings, err := extract.Import(t.Context(), module, kits, extract.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if err := imported.Map.Save(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	library, _ := kit.Open(t.Context(), kits)
	return resolve(t, must(indoor.Load(path)), library), findings
}

func resolve(t *testing.T, m *indoor.Map, library *kit.Library) *indoor.Layout {
	t.Helper()
	layout, findings, err := indoor.Resolve(t.Context(), m, library)
	if err != nil || len(findings) > 0 {
		t.Fatal(err, findings)
	}
	return layout
}

func text(s string) gff.LocString {
	localized, _ := gamefile.LocalizeText(tlk.Locale{}, "", s)
	return localized
}

func TestImportBringsSettingsAlong(t *testing.T) {
	s := newFixture()
	settings := gamefile.Settings{
		Lighting: gamefile.Color{0.2, 0.4, 1}, Fog: &gamefile.Fog{Color: gamefile.Color{1, 0, 0}, Near: 10, Far: 40},
		Audio:      gamefile.Audio{Music: 3, BattleMusic: 4, Ambient: 5, Volume: 60},
		Atmosphere: gamefile.Atmosphere{Grass: gamefile.Grass{Texture: "turf", Density: 4, Size: 0.8, Shares: [4]float64{1}}, Weather: gamefile.Weather{Wind: 1}, Camera: 1},
	}
	settings.Apply(s.are, s.git)
	s.are.SetName(text("Café"))
	s.addFloorless("heaven", geom.Box{Min: geom.Vec3{-500, -500, -50}, Max: geom.Vec3{500, 500, 400}})
	note := gamefile.NewObject(res.K1, gamefile.Waypoint, "", geom.Pose{Position: geom.Vec3{102, 205, 5}, Facing: 90})
	note.Set("HasMapNote", gff.Byte(1))
	note.Set("MapNote", text("Bar"))
	note.SetTag("bar")
	s.git.Add(note, gamefile.NewObject(res.K1, gamefile.Creature, "guard", geom.Pose{}))

	layout, findings := importModule(t, s.open(t))
	m := layout.Map
	if diff := cmp.Diff(settings, gamefile.Settings{Lighting: m.Lighting, Fog: m.Settings.Fog, Audio: m.Settings.Sound, Atmosphere: m.Settings.Atmosphere}); diff != "" {
		t.Error(diff)
	}
	if m.ID != "my_place" || m.Name.String() != "Café" || m.Target != res.K1 || m.Skybox != "heaven" || m.Settings.SkyPosition != (geom.Vec3{-500, -500, -50}) {
		t.Errorf("got %+v", m)
	}
	if diff := cmp.Diff(&indoor.Entry{Spot: indoor.Spot{Position: geom.Vec3{-1, -3, 0}, Facing: 270}}, m.Rooms[2].Extra.Entry); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]indoor.Object{{ID: 1, Kind: "waypoint", Pose: indoor.Spot{Facing: 90}, Tag: "bar", Note: "Bar"}}, m.Rooms[0].Extra.Objects); diff != "" {
		t.Error(diff)
	}
	wantFinding(t, findings, "not-imported", "site", "1 creature")
}

func TestImportBringsDoorsAlong(t *testing.T) {
	s := newFixture()
	s.addRoom("north", geom.Box{Min: geom.Vec3{100, 220, 5}, Max: geom.Vec3{104, 230, 5}}, 1, 9)
	locked := gamefile.NewUTD(res.K1, "gate", 1)
	locked.SetLocked(true)
	locked.Root.Set("KeyRequired", gff.Byte(0))
	s.module["gate.utd"] = locked.Encode()
	locked.Root.Set("KeyRequired", gff.Byte(1))
	s.module["vault.utd"] = locked.Encode()
	s.addDoor("vault", geom.Vec3{102, 230, 5}).SetLink(gamefile.Link{Module: "Town", Tag: "square", Label: text("To town")})

	layout, findings := importModule(t, s.open(t))
	if len(layout.Joints) != 2 || !layout.Setting(layout.Joints[0].A).Locked || !layout.Setting(layout.Joints[1].A).IsDefault() {
		t.Errorf("got %+v", layout.Map.Rooms)
	}
	exits := layout.Exits()
	if len(exits) != 1 || exits[0].Exit != (indoor.Exit{Module: "town", Waypoint: "square", Label: "To town"}) || layout.Setting(exits[0].Doorway).Locked {
		t.Errorf("got %+v", exits)
	}
	wantFinding(t, findings, "not-imported", "vault.utd", "unlocked")
}

func TestImportJoinsUnevenSeams(t *testing.T) {
	s := newFixture()
	s.layout.Rooms = s.layout.Rooms[:2]
	s.addRoom("north", geom.Box{Min: geom.Vec3{100, 220, 5}, Max: geom.Vec3{110, 230, 5}}, 1, bwm.NoLink)
	if layout, findings := importModule(t, s.open(t)); len(layout.Joints) != 2 || len(findings) > 0 {
		t.Errorf("%d joints, %v", len(layout.Joints), findings)
	}
	s.layout.Rooms = s.layout.Rooms[:2]
	s.addRoom("north", geom.Box{Min: geom.Vec3{100, 222, 5}, Max: geom.Vec3{104, 230, 5}}, 1, bwm.NoLink)
	if _, findings := importModule(t, s.open(t)); len(withID(findings, "seam-not-imported")) != 2 {
		t.Errorf("for a seam with a gap: %v", findings)
	}
}

func TestImportKeepsAKitThatIsThere(t *testing.T) {
	s, kits := newFixture(), t.TempDir()
	if _, _, err := extract.Save(t.Context(), s.open(t), kits, extract.Options{}); err != nil {
		t.Fatal(err)
	}
	mine := filepath.Join(kits, "site", "textures", "mine.tga")
	writeFile(t, mine, nil)
	_, findings, err := extract.Import(t.Context(), s.open(t), kits, extract.Options{})
	if _, statErr := os.Stat(mine); err != nil || statErr != nil || len(withID(findings, "kit-reused")) != 1 {
		t.Errorf("got %v, %v, %v", err, statErr, findings)
	}
	s.layout.Rooms = s.layout.Rooms[:2]
	s.addRoom("north", geom.Box{Min: geom.Vec3{100, 220, 5}, Max: geom.Vec3{104, 240, 5}}, 1, bwm.NoLink)
	if _, _, err := extract.Import(t.Context(), s.open(t), kits, extract.Options{}); !kit.Exists.Matches(err) {
		t.Errorf("with another kit of that id: %v", err)
	}
}

func TestModuleAsAKit(t *testing.T) {
	dir := newFixture().write(t)
	library := kit.NewLibrary()
	library.Modules = extract.Modules(func() (*game.Installation, error) { return game.Open(dir) })
	m := indoor.New("test", "")
	m.Rooms = []indoor.Room{
		{Kit: "SITE - A title", Component: "MIDDLE_1"},           // placed by the middle of its floor
		{Kit: "site", Component: "middle_1", ModuleRoot: "site"}, // placed by its model's origin
	}
	layout := resolve(t, m, library)
	if a, b := layout.Rooms[0].Box.Min, layout.Rooms[1].Box.Min; !near(a, geom.Vec3{-2, -5, 0}) || !near(b, geom.Vec3{-50, 0, 0}) {
		t.Errorf("the rooms start at %v and %v", a, b)
	}
	m.Rooms = []indoor.Room{{Kit: "site", Component: "hall_1"}}
	if _, findings, _ := indoor.Resolve(t.Context(), m, library); !kit.UnknownKit.Matches(findings.Err()) {
		t.Errorf("for an imported map without its kit: %v", findings)
	}
	if _, err := library.Module(t.Context(), filepath.Join(dir, "modules", "site.mod")); !game.UnknownModule.Matches(err) {
		t.Errorf("a map named a file: %v", err)
	}
}

func TestCorpusMapsWithModulesAsKits(t *testing.T) {
	library, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	library.Modules = extract.Modules(func() (*game.Installation, error) { return game.Open(corpus.Path(t, "k1")) })
	// Of the modules that these maps name, the corpus's game has only danm13.
	for name, model := range map[string]string{"sith_indoor_4b6": "m13aa_03a", "test": "m13aa_02a", "test_metal": "m13aa_11a"} {
		layout, _, err := indoor.Resolve(t.Context(), must(indoor.Load(corpus.Path(t, "maps", name+".indoor"))), library)
		if err != nil || !slices.ContainsFunc(layout.Rooms, func(r *indoor.Placed) bool {
			return r.Component != nil && r.Component.Extra.Source.Model == model
		}) {
			t.Errorf("%s has no %s (%v)", name, model, err)
		}
	}
}

package extract_test

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func TestSmallModule(t *testing.T) {
	k, findings := saveAndLoad(t, newFixture().open(t), extract.Options{})
	if len(findings) > 0 {
		t.Error(findings)
	}
	wantFiles(t, k, kit.Root, "door0_k1.utd door0_k2.utd dor_a0.dwk dor_a1.dwk dor_a2.dwk hall_1.mdl hall_1.mdx hall_1.png hall_1.wok "+
		"room_1.mdl room_1.mdx room_1.png room_1.wok room_2.mdl room_2.mdx room_2.png room_2.wok")
	wantFiles(t, k, kit.Textures, "stone.tga stone.txi")
	wantFiles(t, k, kit.Lightmaps, "glow.tga glow.txi")
	wantFiles(t, k, kit.Models, "dor_a.mdl dor_a.mdx")
	want := []kit.Hook{
		{Y: -5, Rotation: 0, Edge: 0, Extra: kit.HookExtra{Width: 4, DoorOffset: -0.4}},
		{Y: 5, Rotation: 180, Edge: 4, Extra: kit.HookExtra{Width: 4, Doorless: true}},
	}
	if diff := cmp.Diff(want, componentOf(t, k, "middle").Hooks); diff != "" {
		t.Error(diff)
	}
	if door := k.Doors[0]; door.Width != 4 || door.Height != 2.75 || door.Extra.Model != "dor_a" {
		t.Errorf("got %+v", door)
	}
}

func TestReportPictureAndRoomApart(t *testing.T) {
	k, _ := saveAndLoad(t, newFixture().open(t), extract.Options{})
	c := componentOf(t, k, "south")
	floor, drawn := must(c.Walkmesh()).Box(), must(mdl.Inspect(content(t, k, kit.Root, c.ID+".mdl"))).Box()
	if !near(floor.Min, geom.Vec3{-2, -5, 0}) || !near(drawn.Min, floor.Min) || !near(c.Hooks[0].Position(), geom.Vec3{0, 5, 0}) {
		t.Errorf("floor %v, model %v, hook %v", floor, drawn, c.Hooks[0].Position())
	}
	plan := must(png.Decode(bytes.NewReader(content(t, k, kit.Root, c.ID+".png"))))
	inside, _, _, _ := plan.At(128+18, 128-48).RGBA()
	if _, _, _, outside := plan.At(128+22, 128).RGBA(); inside != 0xffff || outside != 0 {
		t.Errorf("the picture has %x on the floor and %x beside it", inside, outside)
	}
}

func TestReportAbsentLightmap(t *testing.T) {
	s := newFixture()
	s.addMeshes(sheet("Wall07", "stone", "south_lm9", unit))
	k, findings := saveAndLoad(t, s.open(t), extract.Options{})
	wantFinding(t, findings, "picture-not-in-game", "south_lm9", "lightmap", "Wall07 in south")
	if len(k.Components) != 3 || findings.Err() != nil {
		t.Errorf("%d components, %v", len(k.Components), findings)
	}
}

func TestReportOneOddMesh(t *testing.T) {
	s := newFixture()
	s.addMeshes(sheet("bare", "", "glow", unit))
	if k, findings := saveAndLoad(t, s.open(t), extract.Options{}); len(k.Components) != 3 || len(findings) > 0 {
		t.Errorf("%d components, %v", len(k.Components), findings)
	}
}

func TestReportMaterialsLost(t *testing.T) {
	const text = "envmaptexture Shine\r\nbumpmaptexture bumps\r\nblending additive\r\n"
	s := newFixture()
	s.base["stone.tpc"] = blankTPC(tpc.DXT5, text)
	s.base["shine.tpc"] = blankTPC(tpc.DXT1, "envmaptexture stone\r\nbumpmaptexture ripple\r\n") // a cycle
	s.base["bumps.tpc"] = blankTPC(tpc.RGBA, "isbumpmap 1\r\n")
	s.base["ripple.txi"] = []byte("proceduretype water\r\n")
	k, findings := saveAndLoad(t, s.open(t), extract.Options{})
	wantFiles(t, k, kit.Textures, "ripple.txi shine.tga shine.txi stone.tga stone.txi")
	wantFiles(t, k, kit.Always, "bumps.tpc")
	if got := string(content(t, k, kit.Textures, "stone.txi")); got != text || len(findings) > 0 {
		t.Errorf("got %q, %v", got, findings)
	}
}

func TestReportSkyShowsRoundADummyDoor(t *testing.T) {
	s := newFixture()
	s.addFloorless("black", geom.Box{Min: geom.Vec3{100, 230, 5}, Max: geom.Vec3{104, 233, 8}})
	s.addFloorless("shell", geom.Box{Min: geom.Vec3{99, 199, 4}, Max: geom.Vec3{105, 231, 9}})
	s.addFloorless("heaven", geom.Box{Min: geom.Vec3{-500, -500, -50}, Max: geom.Vec3{500, 500, 400}})
	k, _ := saveAndLoad(t, s.open(t), extract.Options{})
	wantFiles(t, k, kit.Skyboxes, "heaven.mdl heaven.mdx")
	for room, want := range map[string]kit.Scenery{
		"north":  {Model: "black", Position: geom.Vec3{-2, 5, 0}},
		"middle": {Model: "shell", Position: geom.Vec3{-3, -16, -1}},
	} {
		if diff := cmp.Diff([]kit.Scenery{want}, componentOf(t, k, room).Extra.Scenery); diff != "" {
			t.Error(diff)
		}
	}
	if len(k.Missing()) > 0 {
		t.Error(k.Missing())
	}
}

func TestLooseFilesAndReferences(t *testing.T) {
	s := newFixture()
	s.addModel(s.base, mdl.Spec{Name: "south", References: []mdl.ReferenceSpec{{Model: "lamp"}, {Model: "gone"}}}, unit)
	s.addModel(s.base, mdl.Spec{Name: "lamp", References: []mdl.ReferenceSpec{{Model: "lamp"}}}, unit)
	s.addModel(s.module, mdl.Spec{Name: "dome"}, geom.Box{Max: geom.Vec3{600, 600, 300}})
	s.addModel(s.module, mdl.Spec{Name: "statue"}, unit)
	s.addModel(s.base, mdl.Spec{Name: "plc_a"}, unit)
	s.base["plc_a.pwk"], s.module["crate.utp"] = []byte("as it is"), gamefile.NewUTP(res.K1, "crate", 0).Encode()
	s.module["odd.utp"] = gamefile.NewUTP(res.K1, "odd", 77).Encode()
	s.module["poster.tpc"], s.module["attic_lm0.tga"] = blankTPC(tpc.DXT1, ""), tga.Encode(bitmap.New(2, 2))
	k, findings := saveAndLoad(t, s.open(t), extract.Options{})
	wantFiles(t, k, kit.Models, "dor_a.mdl dor_a.mdx lamp.mdl lamp.mdx plc_a.mdl plc_a.mdx statue.mdl statue.mdx")
	wantFiles(t, k, kit.Skyboxes, "dome.mdl dome.mdx")
	wantFiles(t, k, kit.Textures, "poster.tga poster.txi stone.tga stone.txi")
	wantFiles(t, k, kit.Lightmaps, "attic_lm0.tga attic_lm0.txi glow.tga glow.txi")
	wantFinding(t, findings, "resource-not-in-game", "gone.mdl", "south")
	wantFinding(t, findings, "unknown-model-row", "placeables.2da", "row 77", "odd.utp")
	if got := string(content(t, k, kit.Root, "plc_a.pwk")); got != "as it is" {
		t.Errorf("the PWK is %q", got)
	}
}

func TestDamagedResourcesLeaveTheRest(t *testing.T) {
	for file, wantRooms := range map[string]int{
		"south.mdl": 2, "south.mdx": 2, "south.wok": 2, "stone.tpc": 3, "glow.tga": 3, "dor_a.mdl": 3,
		"gate.utd": 3, "place.git": 3, "place.are": 3, "module.ifo": 3, "place.lyt": 0,
	} {
		s := newFixture()
		s.module[file] = []byte("nonsense")
		k, findings := saveAndLoad(t, s.open(t), extract.Options{})
		name, _, _ := strings.Cut(file, ".")
		bad := withID(findings, "unreadable-resource")
		if len(k.Components) != wantRooms || len(k.Missing()) > 0 || findings.Err() != nil || len(bad) != 1 || !strings.HasPrefix(bad[0].Subject, name) {
			t.Errorf("%s: %d components, %v", file, len(k.Components), findings)
		}
	}
}

func TestCutOffBIFStopsTheJob(t *testing.T) {
	dir, kits := newFixture().write(t), filepath.Join(t.TempDir(), "kits")
	bif := filepath.Join(dir, "data", "party.bif")
	if err := os.Truncate(bif, must(os.Stat(bif)).Size()-2000); err != nil {
		t.Fatal(err)
	}
	_, _, err := extract.Save(t.Context(), openModule(t, dir, "site"), kits, extract.Options{})
	if f := diag.From(err); f.ID != "damaged-archive" || f.Subject != "data/party.bif" {
		t.Errorf("got %v", err)
	}
	if left, _ := os.ReadDir(kits); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestNamesStayInsideTheKit(t *testing.T) {
	s := newFixture()
	for _, name := range []string{"../../up", `..\up`, "nul", "c:x", ".hidden"} {
		s.module[name+".tpc"] = blankTPC(tpc.DXT1, "")
	}
	k, findings := saveAndLoad(t, s.open(t), extract.Options{ID: "../My Kit-2"})
	wantFiles(t, k, kit.Textures, "stone.tga stone.txi")
	if k.ID != "my_kit-2" || len(withID(findings, "unreadable-resource")) != 5 {
		t.Errorf("got %q, %v", k.ID, findings)
	}
	if k, _ := saveAndLoad(t, s.open(t), extract.Options{ID: "CON"}); k.ID != "con_kit" {
		t.Errorf("got %q", k.ID)
	}
}

func TestLongNamesAreCutAsInTheGame(t *testing.T) {
	s := newFixture()
	s.addMeshes(sheet("wall", "sixteen_letters_", "", unit))
	s.base["south.mdl"] = bytes.Replace(s.base["south.mdl"], []byte("letters_\x00\x00\x00\x00\x00\x00\x00\x00"), []byte("letters_and_more"), 1)
	s.base["sixteen_letters_.tpc"] = blankTPC(tpc.DXT1, "")
	if k, findings := saveAndLoad(t, s.open(t), extract.Options{}); len(findings) > 0 || len(content(t, k, kit.Textures, "sixteen_letters_and_more.tga")) == 0 {
		t.Error(findings)
	}
}

func TestComponentNamesDoNotDependOnTheOrderOfRows(t *testing.T) {
	s := newFixture()
	slices.Reverse(s.layout.Rooms)
	s.layout.Rooms = append(s.layout.Rooms, lyt.Room{Name: lyt.Placeholder}, s.layout.Rooms[0])
	for _, s := range []*fixture{newFixture(), s} {
		k, _ := saveAndLoad(t, s.open(t), extract.Options{})
		if got := componentOf(t, k, "north"); got.ID != "room_1" || got.Name != "Room 1" || len(k.Components) != 3 || len(got.Extra.Scenery) > 0 {
			t.Errorf("got %s, %q, with %v", got.ID, got.Name, got.Extra.Scenery)
		}
	}
}

func TestShapes(t *testing.T) {
	// Edges 0, 1 and 4 are the south, east and north ends of a square.
	for want, edges := range map[string][]int{"hall_2": {0, 4}, "corner_1": {0, 1}, "junction_1": {0, 1, 4}, "room_3": {0}} {
		s := newFixture()
		s.addRoom("square", geom.Box{Max: geom.Vec3{4, 4, 0}}, bwm.NoLink, bwm.NoLink)
		mesh := must(bwm.Decode(s.base["square.wok"]))
		for _, edge := range edges {
			mesh.SetLink(edge, 10+edge)
		}
		s.base["square.wok"] = mesh.Encode()
		if k, _ := saveAndLoad(t, s.open(t), extract.Options{}); componentOf(t, k, "square").ID != want {
			t.Errorf("got %s, want %s", componentOf(t, k, "square").ID, want)
		}
	}
}

func TestDoorsLoseTheirStoryAndGetBothGamesRows(t *testing.T) {
	s := newFixture()
	s.base["genericdoors.2da"] = []byte("2DA V2.0\n\nmodelname\n" + strings.Repeat("0 dor_a\n", 48) + "48 dor_lhr01\n")
	story := gamefile.NewUTD(res.K1, "gate", 48)
	story.SetLocked(true)
	story.Root.Set("OnOpen", gff.ResRef("k_trap"))
	s.module["gate.utd"] = story.Encode()
	k, findings := saveAndLoad(t, s.open(t), extract.Options{})
	for target, row := range map[res.Game]int{res.K1: 48, res.K2: 58} {
		if utd := must(gamefile.DecodeUTD(must(k.Doors[0].Blueprint(target)))); utd.Row() != row || utd.HasStory() {
			t.Errorf("%v: row %d, story %v", target, utd.Row(), utd.HasStory())
		}
	}
	wantFinding(t, findings, "resource-not-in-game", "dor_lhr01.mdl", "gate.utd")
	if door := k.Doors[0]; door.Width != 2 || door.Height != 3 {
		t.Errorf("a door without a model measures %g x %g", door.Width, door.Height)
	}
}

func TestHooksGetADoorWhereTheModuleHasNone(t *testing.T) {
	s := newFixture()
	s.git = gamefile.NewGIT()
	delete(s.module, "gate.utd")
	if k, findings := saveAndLoad(t, s.open(t), extract.Options{}); len(k.Doors) != 1 || k.Doors[0].Extra.Model != "dor_a" || len(findings) > 0 {
		t.Errorf("got %v, %v", k.Doors, findings)
	}
}

func TestDoorInAWallBecomesScenery(t *testing.T) {
	s := newFixture()
	s.addDoor("gate", geom.Vec3{104, 225, 5}).SetPose(geom.Pose{Position: geom.Vec3{104, 225, 5}})
	s.addDoor("gate", geom.Vec3{102, 205, 5}) // across the middle of a floor
	k, findings := saveAndLoad(t, s.open(t), extract.Options{})
	wantFinding(t, findings, "door-at-no-doorway", "site", "1 became scenery and 1 were left out")
	scenery := componentOf(t, k, "north").Extra.Scenery
	if len(scenery) != 1 || !near(scenery[0].Position, geom.Vec3{2, 0, 0}) {
		t.Fatalf("got %v", scenery)
	}
	if size := must(mdl.Inspect(content(t, k, kit.Models, scenery[0].Model+".mdl"))).Box().Size(); !near(size, geom.Vec3{0.2, 4, 2.75}) {
		t.Errorf("the door does not lie along the wall: %v", size)
	}
}

func TestModuleInASave(t *testing.T) {
	s := newFixture()
	dir := s.write(t)
	door := s.git.Objects(gamefile.Door)[0]
	door.Delete("TemplateResRef")
	door.Set("GenericType", gff.Byte(1))
	delete(s.module, "gate.utd")
	save := filepath.Join(t.TempDir(), "SAVEGAME.sav")
	writeFile(t, save, archiveOf(map[string][]byte{"site.sav": archiveOf(s.moduleFiles()), "other.sav": archiveOf(nil)}))
	k, findings := saveAndLoad(t, openModule(t, dir, save+":site"), extract.Options{})
	if hook := componentOf(t, k, "south").Hooks[0]; k.ID != "site" || hook.Extra.Doorless || k.Door(hook.Door).Width != 4 || len(findings) > 0 {
		t.Errorf("got %q, %+v, %v", k.ID, hook, findings)
	}
}

func TestTextureOnlyKits(t *testing.T) {
	k, _ := saveAndLoad(t, newFixture().open(t), extract.Options{TexturesOnly: true})
	wantFiles(t, k, kit.Root, "")
	wantFiles(t, k, kit.Models, "")
	wantFiles(t, k, kit.Textures, "stone.tga stone.txi")
	if len(k.Components)+len(k.Doors) > 0 {
		t.Errorf("got %v and %v", k.Components, k.Doors)
	}
	pack := filepath.Join(t.TempDir(), "Pack.hak")
	writeFile(t, pack, archiveOf(map[string][]byte{"poster.tpc": blankTPC(tpc.DXT1, "")}))
	k, findings := saveAndLoad(t, must(game.OpenModule(nil, pack)), extract.Options{})
	wantFiles(t, k, kit.Textures, "poster.tga poster.txi")
	wantFinding(t, findings, "no-components", "Pack")
}

func TestWithoutAGame(t *testing.T) {
	s := newFixture()
	retail := filepath.Join(s.write(t), "modules", "site.mod")
	if _, _, err := extract.Kit(t.Context(), must(game.OpenModule(nil, retail)), extract.Options{}); diag.From(err).ID != "module-needs-game" {
		t.Errorf("got %v", err)
	}
	// A pack of rooms needs no IFO either.
	pack := filepath.Join(t.TempDir(), "rooms.erf")
	writeFile(t, pack, archiveOf(s.base))
	if k, _ := saveAndLoad(t, must(game.OpenModule(nil, pack)), extract.Options{}); len(k.Components) != 3 || k.Extra.Game != res.K1 {
		t.Errorf("%d components for %v", len(k.Components), k.Extra.Game)
	}
}

func TestAllGoesOnPastABadModule(t *testing.T) {
	dir, kits := newFixture().write(t), t.TempDir()
	good := must(os.ReadFile(filepath.Join(dir, "modules", "site.mod")))
	writeFile(t, filepath.Join(dir, "modules", "broken.mod"), good[:len(good)/2])
	writeFile(t, filepath.Join(dir, "modules", "twin a.mod"), good)
	writeFile(t, filepath.Join(dir, "modules", "twin_a.mod"), good)
	inst := must(game.Open(dir))
	saved, findings, err := extract.All(t.Context(), inst, kits, extract.Options{})
	if err != nil || len(saved) != 2 || saved[0].ID != "site" || findings.Count(diag.Error) != 2 || len(withID(findings, "unusable-kit-id")) != 1 {
		t.Errorf("got %v, %v, %v", saved, findings, err)
	}
	saved, findings, _ = extract.All(t.Context(), inst, kits, extract.Options{})
	if skipped := withID(findings, kit.Exists.ID); len(saved) > 0 || skipped.Count(diag.Warning) != 2 {
		t.Errorf("the second time: %v, %v", saved, findings)
	}
}

func TestCancelledJobWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	kits := t.TempDir()
	stopWhileWriting := func(stage string, done, _ int) {
		if strings.HasPrefix(stage, "Writing") && done == 3 {
			cancel()
		}
	}
	_, _, err := extract.Save(ctx, newFixture().open(t), kits, extract.Options{Progress: stopWhileWriting})
	if left := must(os.ReadDir(kits)); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("got %v, and left %v", err, left)
	}
}

// FuzzImport replaces one file of a module. Whatever comes out must load again.
func FuzzImport(f *testing.F) {
	s := newFixture()
	dir := s.write(f)
	files := s.moduleFiles()
	maps.Copy(files, s.base)
	entries := entriesOf(files)
	for i, entry := range entries {
		f.Add(uint8(i), must(entry.Bytes()))
	}
	inst := must(game.Open(dir))
	f.Fuzz(func(t *testing.T, which uint8, content []byte) {
		changed, work := s.moduleFiles(), t.TempDir()
		changed[entries[int(which)%len(entries)].String()] = content
		writeFile(t, filepath.Join(work, "site.mod"), archiveOf(changed))
		imported, _, err := extract.Import(t.Context(), must(game.OpenModule(inst, filepath.Join(work, "site.mod"))), work, extract.Options{})
		if err != nil {
			if diag.From(err).ID != "nothing-to-import" {
				t.Fatal(err)
			}
			return
		}
		if _, err := kit.Load(t.Context(), imported.Kit.Path); err != nil {
			t.Fatal(err)
		}
		if _, err := imported.Map.Encode(); err != nil || imported.Map.Validate() != nil {
			t.Fatal(err, imported.Map.Validate())
		}
	})
}

func TestDDSInOverrideIsExtracted(t *testing.T) {
	dir := newFixture().write(t)
	// BioWare's header for 4 x 4 pixels of DXT1, and a green block.
	writeFile(t, filepath.Join(dir, "Override", "stone.dds"), []byte("\x04\x00\x00\x00\x04\x00\x00\x00\x03\x00\x00\x00\x08\x00\x00\x00\x00\x00\x80\x3f\xe0\x07\x00\x00\x00\x00\x00\x00"))
	writeFile(t, filepath.Join(dir, "Override", "glow.png"), []byte("the game ignores this"))
	k, findings := saveAndLoad(t, openModule(t, dir, "site"), extract.Options{})
	wantFiles(t, k, kit.Textures, "stone.tga stone.txi")
	if got := must(tga.Decode(content(t, k, kit.Textures, "stone.tga"))); !bytes.Equal(got.Pix, bytes.Repeat([]byte{0, 255, 0, 255}, 16)) || len(withID(findings, "unreadable-resource")) > 0 {
		t.Errorf("the texture is %v, with %v", got.Pix, findings)
	}
}

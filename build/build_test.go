package build_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/derive"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func TestSettingsReachTheArea(t *testing.T) {
	k := newKit("one", 100)
	k.Components[0].Extra.Reverb = 12
	putModel(k, kit.Skyboxes, sheet("Dusk", "wall"))
	p := halls(t, 2, k)
	p.Map.Name, p.Map.Lighting, p.Map.Skybox = indoor.NewName("Café"), gamefile.Color{0.8, 0.5, 0.2}, "DUSK"
	p.Map.Settings = indoor.Settings{
		SkyPosition: geom.Vec3{1, 2, 30},
		Fog:         &gamefile.Fog{Color: gamefile.Color{0, 0, 1}, Near: 10, Far: 60},
		Sound:       gamefile.Audio{Music: 5, BattleMusic: 6, Ambient: 7, Volume: 40},
		Atmosphere:  gamefile.Atmosphere{Weather: gamefile.Weather{Wind: 2}, Camera: 1},
	}
	p.Map.SetEntry(1, indoor.Spot{Position: geom.Vec3{1, 10, 0.3}, Facing: 180})
	module := p.build()

	equal(t, "the ambient light", module.ARE.Root.Dword("DynAmbientColor"), 0x337FCC)
	equal(t, "the fog", *module.Settings().Fog, *p.Map.Settings.Fog)
	equal(t, "the sound", module.Settings().Audio, p.Map.Settings.Sound)
	equal(t, "the atmosphere", module.Settings().Atmosphere, p.Map.Settings.Atmosphere)
	equal(t, "the reverb", module.reverb(module.Rooms[1].Name), 12)
	equal(t, "the French name", module.ARE.Name().Substrings[1], gff.Substring{ID: 2, Text: "Caf\xe9"})
	near(t, "the entry", module.IFO.Entry().Position, geom.Vec3{1, 10, 0})
	near(t, "its facing", geom.Toward(module.IFO.Entry().Facing), geom.Vec3{-1, 0, 0})
	sky := len(module.Rooms) - 1
	near(t, "the sky", module.Rooms[sky].Placement.Position, geom.Vec3{1, 2, 30})
	equal(t, "both rooms see it", module.sees(0, sky) && module.sees(1, sky), true)
	equal(t, "the stored map", string(module.file(indoor.Stored.String())), string(must(p.Map.Encode())))

	p.Map.Skybox = "dusck"
	equal(t, "the near name is suggested", strings.Contains(p.refuse("unknown-sky"), "Dusk"), true)
}

func TestEntryOffTheFloorMovesIntoItsRoom(t *testing.T) {
	p := halls(t, 2, newKit("one", 100))
	p.Map.Add(p.layout().Rooms[0].Component, geom.Placement{Position: geom.Vec3{28, 0, -20}})
	for _, at := range []geom.Vec3{{15, 10, 0}, {30, 10, 0}} { // over nothing, and over a lower storey
		p.Map.SetEntry(1, indoor.Spot{Position: at})
		module := p.build()
		module.expect("entry-moved", 1)
		near(t, "the entry", module.IFO.Entry().Position, geom.Vec3{0, 12, 0})
	}
}

func TestObjectsMoveWithTheirRoom(t *testing.T) {
	p := halls(t, 1, newKit("one", 100))
	at := indoor.Spot{Position: geom.Vec3{1, 2, 0.4}, Facing: 0}
	p.Map.AddObject(0, indoor.Object{Kind: "creature", Template: "C_Bantha", Pose: at})
	p.Map.AddObject(0, indoor.Object{Kind: "placeable", Template: "footlker001", Pose: at})
	p.Map.AddObject(0, indoor.Object{Kind: "sound", Template: "hum", Pose: at})
	p.Map.AddObject(0, indoor.Object{Kind: "waypoint", Tag: "wp", Note: "Cantina", Pose: at})
	p.Map.Transform(geom.Placement{Position: geom.Vec3{10, 0, 5}, Rotation: 90}, 0)
	git := p.build().GIT
	for kind, height := range map[gamefile.Kind]float64{gamefile.Creature: 5, gamefile.Waypoint: 5, gamefile.Placeable: 5.4, gamefile.Sound: 5.4} {
		near(t, kind.String(), git.Objects(kind)[0].Pose().Position, geom.Vec3{8, 1, height})
	}
	creature, waypoint := git.Objects(gamefile.Creature)[0], git.Objects(gamefile.Waypoint)[0]
	near(t, "the creature's facing", geom.Toward(creature.Pose().Facing), geom.Vec3{0, 1, 0})
	equal(t, "its template", creature.ResRef("TemplateResRef"), "c_bantha")
	note, _ := waypoint.MapNote()
	equal(t, "the waypoint", waypoint.Tag()+" "+gamefile.Texts(tlk.Locale{}, note)[0], "wp Cantina")
}

func TestNamesFitAndBelongToOneModule(t *testing.T) {
	owners := map[res.ID]string{}
	for _, id := range []string{"a", "ninechars", "my_long_module_1", "my_long_module_2"} {
		p := halls(t, 101, newKit("one", 100))
		p.Map.ID = id
		module := p.build()
		equal(t, "the file", filepath.Base(module.Result.Path), id+".mod")
		equal(t, "the area has the module's name", module.Name == id, len(id) <= 9)
		equal(t, "the minimap is there", module.file("lbl_map"+module.Name+".tga") != nil, true)
		for _, e := range module.own.Entries() {
			if owner := owners[e.ID]; !res.IsPlainName(e.Name) || owner != "" && e.Type != res.IFO && e.Type != res.TXT {
				t.Errorf("%s has %s, which is no good name or is one of %q", id, e.ID, owner)
			}
			owners[e.ID] = id
		}
	}
}

func TestTheSameBytesEveryWay(t *testing.T) {
	fresh := func() *project {
		one, two := newKit("one", 100), newKit("two", 50)
		p := newProject(t, one, two)
		for i := range 12 {
			p.addHall([]*kit.Kit{one, two}[i%2])
		}
		return p
	}
	p := fresh()
	want := corpus.Read(t, p.build().Result.Path)
	equal(t, "built over itself", bytes.Equal(corpus.Read(t, p.build().Result.Path), want), true)

	module, _, err := build.Compile(t.Context(), fresh().Options)
	var streamed bytes.Buffer
	if err = must(module, err).Write(t.Context(), &streamed, nil); err != nil {
		t.Fatal(err)
	}
	equal(t, "streamed", bytes.Equal(streamed.Bytes(), want), true)

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 8} {
		runtime.GOMAXPROCS(cores)
		equal(t, "on other cores", bytes.Equal(corpus.Read(t, fresh().build().Result.Path), want), true)
	}
}

func TestBuildWithErrorsWritesNothing(t *testing.T) {
	for id, spoil := range map[string]func(*project, *kit.Kit){
		"no-floor":         func(p *project, _ *kit.Kit) { p.Map.Rooms = nil },
		"bad-module-id":    func(p *project, _ *kit.Kit) { p.Map.ID = "../up" },
		"damaged-kit-file": func(_ *project, k *kit.Kit) { k.Put(kit.Root, "hall.mdx", res.Memory("cut")) },
		"damaged-kit-door": func(_ *project, k *kit.Kit) { k.Put(kit.Root, "door0_k1.utd", res.Memory("cut")) },
		"bad-load-screen":  func(p *project, _ *kit.Kit) { p.Map.Settings.LoadScreen = "absent.png" },
		"cannot-install":   func(p *project, _ *kit.Kit) { p.Install = true },
		// The hooks touch, but the second hall stands at a right angle.
		"unwalkable-joint": func(p *project, _ *kit.Kit) {
			p.Map.Transform(indoor.About(geom.Vec3{0, 6, 0}, geom.Placement{Rotation: 90}), 1)
		},
		// This one is found only in the finished module: the joint is too narrow to pass.
		"room-unreachable": func(p *project, k *kit.Kit) {
			p.attach(addRoom(k, "crack", design{cells: hall.cells, cell: 0.4}))
			p.attach(k.Components[0])
		},
	} {
		t.Run(id, func(t *testing.T) {
			k := newKit("one", 100)
			p := halls(t, 2, k)
			spoil(p, k)
			p.refuse(id)
			p.expectNothingWritten()
		})
	}
}

func TestCancellingAtAnyStepKeepsTheOldModule(t *testing.T) {
	k := newKit("one", 100)
	p := halls(t, 1, k)
	path := p.build().Result.Path
	old := corpus.Read(t, path)
	p.addHall(k)
	for steps := 0; ; steps++ {
		ctx, cancel := context.WithCancel(t.Context())
		left := steps
		p.Progress = func(string, int, int) {
			if left--; left < 0 {
				cancel()
			}
		}
		_, _, err := build.Build(ctx, p.Options)
		if cancel(); err == nil && steps > 10 {
			return
		}
		if files := must(os.ReadDir(filepath.Dir(path))); !errors.Is(err, context.Canceled) || len(files) != 2 || !bytes.Equal(corpus.Read(t, path), old) {
			t.Fatalf("after %d steps: %v, leaving %v", steps, err, files)
		}
	}
}

func TestLoadScreen(t *testing.T) {
	photo := image.NewNRGBA(image.Rect(0, 0, 30, 20))
	for i := range 30 * 20 {
		photo.SetNRGBA(i%30, i/30, color.NRGBA{R: uint8(255 * (1 - i/300)), A: 255}) // red above black
	}
	var asPNG bytes.Buffer
	if err := png.Encode(&asPNG, photo); err != nil {
		t.Fatal(err)
	}
	p := halls(t, 1, newKit("one", 100))
	dir := filepath.Dir(p.Map.Path)
	writeFile(t, filepath.Join(dir, "Art", "Photo.PNG"), asPNG.Bytes())
	writeFile(t, filepath.Join(dir, "screen.tpc"), packed(9, ""))
	writeFile(t, filepath.Join(dir, "text.png"), []byte("no picture"))

	p.Map.Settings.LoadScreen = `art\photo.png`
	screen := must(tga.Decode(p.build().file("load_base.tga"))).NRGBA()
	equal(t, "the size", screen.Rect.Size(), image.Pt(1024, 1024))
	equal(t, "top and bottom", [2]uint8{screen.NRGBAAt(500, 0).R, screen.NRGBAAt(500, 1023).R}, [2]uint8{255, 0})
	p.Map.Settings.LoadScreen = "screen.tpc"
	equal(t, "a TPC", p.build().shadeOf("load_base"), 9)

	outside := filepath.Join(t.TempDir(), "private.png")
	writeFile(t, outside, texture.PNG(photo))
	refused := []string{outside, must(filepath.Rel(dir, outside)), "art/../../x.png", "C:x.png", "art", "text.png"}
	if os.Symlink(outside, filepath.Join(dir, "link.png")) == nil {
		refused = append(refused, "link.png")
	}
	for _, p.Map.Settings.LoadScreen = range refused {
		p.refuse("bad-load-screen")
	}
}

func TestSceneTakesDoorsAndPlaceablesFromTheGame(t *testing.T) {
	p := halls(t, 1, newKit("one", 100))
	p.Map.AddObject(0, indoor.Object{Kind: "placeable", Template: demo.Footlocker})
	plan, _ := p.plan()
	for inst, missing := range map[*game.Installation]bool{demotest.Game(t, res.K1): false, nil: true} {
		world, findings, err := scene.Of(t.Context(), plan, inst)
		props := must(world, err).Instances[len(plan.Rooms):]
		equal(t, "two doors and a placeable", len(props), 3)
		equal(t, "there are findings", len(findings) > 0, missing)
		for _, prop := range props {
			equal(t, prop.Name+" is empty", len(prop.Shape.Meshes) == 0, missing)
		}
	}
}

func TestPlanHoldsWithoutAKit(t *testing.T) {
	k := newKit("one", 100)
	k.Doors[0].Extra.Model = "dor_own"
	putModel(k, kit.Models, sheet("dor_own", "wall"))
	p := halls(t, 3, k)
	p.Map.Rooms[0].Kit = "absent"
	plan, findings := p.plan()
	equal(t, "findings", len(findings), 0)
	equal(t, "the entry's room", plan.Entry.Room, 1)
	equal(t, "what the entry's room sees first", must(derive.Visibility(t.Context(), plan))[1][0], 2)
	equal(t, "there are paths", len(must(derive.Paths(t.Context(), plan)).Links) > 0, true)

	world, findings, err := scene.Of(t.Context(), plan, nil)
	equal(t, "findings of the scene", len(findings), 0)
	hit, _ := must(world, err).Cast(geom.Ray{Origin: geom.Vec3{0, 12, 1}, Direction: geom.Vec3{0, 1, 0}}, 100, scene.Filter{})
	equal(t, "what stands in the joint", hit.Instance.Name, "door_1_0")
	near(t, "where", hit.Point, geom.Vec3{0, 18, 1})
}

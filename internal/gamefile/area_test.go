package gamefile_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func same(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-4), cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}

func source(files map[string][]byte) *res.Set {
	set := new(res.Set)
	for name, content := range files {
		id, _ := res.ParseID(name)
		set.Add(res.Entry{ID: id, Data: res.Memory(content)})
	}
	return set
}

func TestLoad(t *testing.T) {
	wok := bwm.New([]geom.Triangle{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}, []bwm.Material{bwm.Stone})
	a, findings, err := gamefile.Load(source(map[string][]byte{
		"module.ifo": gamefile.NewIFO("M01AA").Encode(),
		"m01aa.are":  gamefile.NewARE(res.K2, "m01aa", []string{"Hall"}).Encode(),
		"m01aa.lyt":  []byte("beginlayout\nroomcount 2\n**** 0 0 0\nHall 1 2 3\ndonelayout"),
		"m01aa.git":  []byte("GIT V3.2"),
		"hall.wok":   wok.Encode(),
	}))
	if err != nil || len(findings) != 1 || findings[0].Subject != "m01aa.git" || findings[0].ID != gamefile.Damaged.ID {
		t.Fatalf("got %v, %v", findings, err)
	}
	same(t, []any{a.Name, a.ARE.Game(), a.ARE.Rooms(), len(a.GIT.All()), len(a.PTH.Points())}, []any{"m01aa", res.K2, []string{"hall"}, 0, 0})
	same(t, []any{a.Layout.Rooms[0].IsPlaceholder(), must(gamefile.ReadWalkmesh(a.Source, "hall")).Walkable}, []any{true, 1})
	if _, err := gamefile.ReadModel(a.Source, "hall"); !gamefile.Absent.Matches(err) {
		t.Errorf("the absent model gives %v", err)
	}
}

func TestLoadWithoutAnArea(t *testing.T) {
	for want, files := range map[string]map[string][]byte{
		"lacks this file": nil,
		"names no area":   {"module.ifo": gff.New("IFO").Encode()},
		"no barn.are":     {"module.ifo": gamefile.NewIFO("barn").Encode()},
		`demands "ARE"`:   {"module.ifo": gamefile.NewIFO("barn").Encode(), "barn.are": gamefile.NewGIT().Encode()},
	} {
		if _, _, err := gamefile.Load(source(files)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBearingIsRadiansFromNorth(t *testing.T) {
	for facing, bearing := range map[float64]float64{90: 0, 180: math.Pi / 2, 0: -math.Pi / 2, -450 + 37: -143 * math.Pi / 180} {
		door := gamefile.NewObject(res.K1, gamefile.Door, "Gate", geom.Pose{Facing: facing})
		same(t, door.Float("Bearing"), bearing)
		same(t, door.Pose().Placement().Point(geom.Vec3{0, 1, 0}), geom.Toward(facing))
	}
}

func TestObjectsOfEveryKind(t *testing.T) {
	git, pose := gamefile.NewGIT(), geom.Pose{Position: geom.Vec3{1, 2, 3}, Facing: 217}
	for _, kind := range gamefile.ListedKinds() {
		git.Add(gamefile.NewObject(res.K2, kind, "Thing", pose))
	}
	read := gamefile.GIT{File: must(gff.Decode(git.Encode()))}
	same(t, gamefile.Mistypes(read.File), []gamefile.Mistype{})
	var ids []uint32
	for _, o := range read.All() {
		ids = append(ids, o.ID)
		want := pose
		if o.Kind == gamefile.Sound || o.Kind == gamefile.Trigger || o.Kind == gamefile.Encounter {
			want.Facing = 0
		}
		same(t, o.Pose(), want)
		template, ok := o.Template()
		if kind, _ := gamefile.KindOf(template.Type); ok == (o.Kind == gamefile.Camera) || ok && (template.Name != "thing" || kind != o.Kind) {
			t.Errorf("the %s has the template %v", o.Kind, template)
		}
	}
	same(t, ids, []uint32{4, 8, 7, 0, 6, 11, 1, 5, 9, 14})
}

func TestTransitionTrigger(t *testing.T) {
	trigger := gamefile.NewObject(res.K1, gamefile.Trigger, "way", geom.Pose{Position: geom.Vec3{10, 0, 0}})
	if _, ok := trigger.Link(); ok {
		t.Error("a new trigger leads somewhere")
	}
	corners, link := []geom.Vec3{{10, 0, 0}, {12, 0, 0}, {10, 2, 1}}, gamefile.Link{Module: "danm13", Tag: "WP", Label: gff.LocString{StrRef: 7}}
	trigger.SetOutline(corners)
	trigger.SetLink(link)
	got, _ := trigger.Link()
	second := trigger.List("Geometry")[1]
	same(t, []any{got, trigger.Outline(), trigger.Byte("LinkedToFlags"), second.ID, second.Float("PointX")}, []any{link, corners, 2, uint32(3), 2.0})
}

func TestMistypes(t *testing.T) {
	git := gamefile.NewGIT()
	git.Add(gamefile.NewObject(res.K1, gamefile.Door, "a", geom.Pose{}), gamefile.NewObject(res.K1, gamefile.Door, "b", geom.Pose{}))
	git.Objects(gamefile.Door)[1].Set("Bearing", gff.Double(1))
	git.Root.Struct("AreaProperties").Set("MusicDay", gff.Byte(1))
	git.Root.Set("FromAnotherTool", gff.Int(1))
	var got [][4]string
	for _, m := range gamefile.Mistypes(git.File) {
		got = append(got, [4]string{m.Path, m.Label, m.Is, m.Want})
	}
	same(t, got, [][4]string{{"AreaProperties/MusicDay", "MusicDay", "byte", "int"}, {"Door List/1/Bearing", "Bearing", "double", "float"}})
}

func TestNewFilesShareNothing(t *testing.T) {
	before := gamefile.NewARE(res.K1, "a", nil).Encode()
	are := gamefile.NewARE(res.K1, "a", nil)
	are.SetMinimap(gamefile.NewMinimap(res.K1, geom.Vec2{}, 1))
	are.Root.Append("Expansion_List", &gff.Struct{})
	same(t, gamefile.NewARE(res.K1, "a", nil).Encode(), before)
}

func TestSettings(t *testing.T) {
	are, git := gamefile.NewARE(res.K1, "a", nil), gamefile.NewGIT()
	gamefile.Settings{Lighting: gamefile.Color{0.8, 0.5, 0.2}, Audio: gamefile.Audio{Ambient: 3}}.Apply(are, git)
	// As the Holocron Toolset has it.
	same(t, are.Root.Dword("DynAmbientColor"), uint32(0x337FCC))
	same(t, gamefile.ReadSettings(are, git).Audio, gamefile.Audio{Ambient: 3, Volume: 64})

	same(t, are.Root.Dword("Flags"), uint32(1))
	meadow := gamefile.Atmosphere{
		Grass:   gamefile.Grass{Texture: "lda_grass2", Density: 4, Size: 0.8, Diffuse: gamefile.Color{1, 1, 0.2}, Shares: [4]float64{0.1, 0.2, 0.3, 0.4}},
		Weather: gamefile.Weather{Wind: 1, Rain: 20}, Reflection: "cm_sky", Camera: 2,
	}
	gamefile.Settings{Atmosphere: meadow}.Apply(are, git)
	same(t, gamefile.ReadSettings(are, git).Atmosphere, meadow)
	same(t, are.Root.Dword("Flags"), uint32(0)) // indoors, it would never rain
	same(t, len(gamefile.Mistypes(are.File)), 0)

	want := gamefile.Settings{Lighting: gamefile.Color{0, 1, 0.2}, Fog: &gamefile.Fog{Color: gamefile.Color{1, 0, 0}, Near: 5, Far: 60}, Audio: gamefile.Audio{Music: 4, BattleMusic: 5, Ambient: 6, Volume: 7}}
	want.Apply(are, git)
	same(t, gamefile.ReadSettings(are, git), want)
	same(t, []any{are.Root.Dword("MoonFogColor"), git.Root.Struct("AreaProperties").Int("MusicNight")}, []any{uint32(0xFF), 4})

	for level := range uint32(256) {
		are.Root.Set("DynAmbientColor", gff.Dword(level))
		gamefile.ReadSettings(are, git).Apply(are, git)
		same(t, are.Root.Dword("DynAmbientColor"), level)
	}
	gamefile.Settings{Lighting: gamefile.Color{7, -1, math.NaN()}}.Apply(are, git)
	same(t, are.Root.Dword("DynAmbientColor"), uint32(0xFF))
}

func TestMinimapPixel(t *testing.T) {
	for game, width := range map[res.Game]float64{res.K1: 440, res.K2: 512} {
		m := gamefile.NewMinimap(game, geom.Vec2{100, 50}, 0.5)
		same(t, m.Pixel(game, geom.Vec3{100, 50, 9}), geom.Vec2{width / 2, 128})
		same(t, m.Pixel(game, geom.Vec3{110, 60, 0}), geom.Vec2{width/2 + 20, 108})
	}
	// The second map point is rounded to pixel (220, 128) before it is used.
	m := gamefile.Minimap{World: [2]geom.Vec2{{0, 0}, {10, 20}}, Map: [2]geom.Vec2{{0, 0}, {0.501, 0.501}}}
	for axis, want := range []geom.Vec2{{110, 32}, {110, 32}, {55, 64}, {55, 64}} {
		m.NorthAxis = axis
		same(t, m.Pixel(res.K1, geom.Vec3{5, 5, 0}), want)
	}
	are := gamefile.NewARE(res.K1, "a", nil)
	if are.Minimap().IsCalibrated() || !m.IsCalibrated() {
		t.Error("IsCalibrated is wrong")
	}
	are.SetMinimap(m)
	same(t, are.Minimap(), m)
}

func TestNewPTHSortsAndMakesLinksTwoWay(t *testing.T) {
	pth := gamefile.NewPTH([]geom.Vec3{{5, 0, 9}, {1, 1, 0}, {3, 2, 0}}, [][2]int{{0, 1}, {1, 0}, {2, 0}, {2, 2}})
	same(t, pth.Points(), []geom.Vec3{{1, 1, 0}, {3, 2, 0}, {5, 0, 0}})
	same(t, must(pth.Links()), [][]int{{2}, {2}, {0, 1}})
	pth.Root.List("Path_Points")[0].Set("Conections", gff.Dword(math.MaxUint32))
	if _, err := pth.Links(); err == nil {
		t.Error("a count past the list is taken")
	}
}

func TestDoorForms(t *testing.T) {
	door := gamefile.NewUTD(res.K2, "Vault", 48)
	door.SetLocked(true)
	door.Root.Set("HP", gff.Short(99))
	door.Root.Set("OnOpen", gff.ResRef("k_alarm"))
	door.Root.Delete("Static")

	clean := door.Clean(res.K1, "plain")
	same(t, []any{door.HasStory(), clean.HasStory(), clean.Row(), clean.Root.Value("HP"), clean.Root.Text("Tag")}, []any{true, false, 48, gff.Short(99), "plain"})
	k1 := door.For(res.K1)
	same(t, []any{k1.Locked(), k1.Root.Value("Static"), k1.Root.Value("OpenState"), k1.For(res.K2).Root.Value("OpenLockDiff")}, []any{true, gff.Byte(0), nil, gff.Byte(1)})
}

func substring(value gff.LocString, id uint32) string {
	if i := slices.IndexFunc(value.Substrings, func(s gff.Substring) bool { return s.ID == id }); i >= 0 {
		return value.Substrings[i].Text
	}
	return ""
}

func TestLocalizeShowsInEveryLanguage(t *testing.T) {
	texts := map[int]string{0: "Cave", 4: "Höhle", 10: "Łódź", 11: "Ona", 256: "굴", 258: "洞", 260: "洞", 262: "洞"}
	value, findings := gamefile.Localize(tlk.Locale{}, "name", -1, texts)
	same(t, len(findings), 0)
	for id, want := range map[uint32]string{
		0: "Cave", 2: "Cave", 4: "H\xf6hle", 6: "Cave", 8: "Cave", 10: "\xa3\xf3d\x9f", 11: "Ona",
		256: "\xb1\xbc", 258: "\xac\x7d", 260: "\xb6\xb4", 262: "\x93\xb4",
	} {
		same(t, substring(value, id), want)
	}
	same(t, gamefile.Texts(tlk.Locale{}, value), texts)

	// dialog.tlk serves the languages that have no text.
	value, _ = gamefile.Localize(tlk.Locale{}, "name", 77, map[int]string{2: "Grotte"})
	same(t, value, gff.LocString{StrRef: 77, Substrings: []gff.Substring{{ID: 2, Text: "Grotte"}}})
}

func TestLocalizeReportsLackingCharacters(t *testing.T) {
	value, findings := gamefile.LocalizeText(tlk.Locale{}, "name", "Łodz")
	if len(findings) != 1 || findings[0].Severity != diag.Warning || !strings.Contains(findings[0].Message, `English game lacks "Ł"`) {
		t.Errorf("got %v", findings)
	}
	same(t, []string{substring(value, 0), substring(value, 10)}, []string{"?odz", "\xa3odz"})

	value, findings = gamefile.LocalizeText(tlk.Locale{}, "name", "Señor")
	if len(findings) != 1 || findings[0].Severity != diag.Note || !strings.Contains(findings[0].Message, "Polish") {
		t.Errorf("got %v", findings)
	}
	same(t, gamefile.Texts(tlk.Locale{}, value), map[int]string{0: "Señor"})
}
